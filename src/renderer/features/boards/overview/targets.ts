import { productionLinks } from '../../production/links';
import type { Target } from '../dashboard/Entry';
import type { Days } from '../dashboard/Stat';

/** Its totals row has the output and the yield. */
export const inSummary = (days: Days): Target => ({
  to: productionLinks.output,
  filters: { view: 'summary', ...days },
});

export const oneDay = (day: string): Days => ({ beginTime: day, endTime: day });

export const onTimeline: Target = { to: productionLinks.plans, filters: { view: 'timeline' } };
