import type { Received } from '@shared/core/api/route';
import type { dashboard } from '@shared/boards/dashboard';
import type { LinkedPage } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '@renderer/features/crib/links';
import { Checklist } from './Checklist';

type Steps = Received<typeof dashboard>['steps'];

/** Each step's page, with the permission that doing the step takes. */
const pages: Record<keyof Steps, LinkedPage> = {
  org: { path: '/system/dept', permission: 'system:dept:add' },
  category: { ...cribLinks.categories, permission: 'cutter:category:add' },
  brand: { ...cribLinks.brands, permission: 'cutter:brand:add' },
  product: { ...cribLinks.products, permission: 'cutter:product:add' },
  storeroom: { ...cribLinks.storerooms, permission: 'cutter:storeroom:add' },
  receipt: { ...cribLinks.stores, permission: 'cutter:stores:receive' },
  cabinet: { ...cribLinks.cabinets, permission: 'cutter:cabinet:add' },
  binding: { ...cribLinks.slots, permission: 'cutter:slot:bind' },
  fill: { ...cribLinks.slots, permission: 'cutter:tool:load' },
  recipient: { path: '/system/messages', permission: 'cutter:recipient:add' },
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
        to: pages[step],
        done: steps[step],
      }))}
    />
  );
}
