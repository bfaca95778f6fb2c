import type { Received } from '@shared/core/api/route';
import type { dashboard } from '@shared/boards/dashboard';
import { useT } from '@renderer/state/i18n';
import { Checklist, type StepPage } from './Checklist';

type Steps = Received<typeof dashboard>['steps'];

const pages: Record<keyof Steps, StepPage> = {
  org: ['orgs', 'system:dept:add'],
  category: ['categories', 'cutter:category:add'],
  brand: ['brands', 'cutter:brand:add'],
  product: ['products', 'cutter:product:add'],
  storeroom: ['storerooms', 'cutter:storeroom:add'],
  receipt: ['stores', 'cutter:stores:receive'],
  cabinet: ['cabinets', 'cutter:cabinet:add'],
  binding: ['slots', 'cutter:slot:bind'],
  fill: ['slots', 'cutter:tool:load'],
  recipient: ['messages', 'cutter:recipient:add'],
};

/** A new factory's way to its first take. It goes away once every step that a crib cannot do without is done. */
export function FirstSteps({ steps }: { steps: Steps }) {
  const t = useT();
  // A small shop is one organization, and a supplier may fill its slots directly.
  if (Object.values({ ...steps, org: true, storeroom: true }).every(Boolean)) return null;
  return (
    <Checklist
      title={t('dashboard.firstSteps')}
      steps={(Object.keys(pages) as (keyof Steps)[]).map((step) => ({
        label: t(`dashboard.step.${step}`),
        page: pages[step],
        done: steps[step],
      }))}
    />
  );
}
