import type { LinkTarget } from '@renderer/kit/PageLink';
import type { Days } from '../dashboard/figures';

/** Its totals row has the output and the yield. */
export const inSummary = (days: Days): LinkTarget => ({
  to: 'output',
  filters: { view: 'summary', ...days },
});

export const oneDay = (day: string): Days => ({ beginTime: day, endTime: day });

export const onTimeline: LinkTarget = { to: 'plans', filters: { view: 'timeline' } };
