// How forms ask where a return goes, and how they and the counter say what became of it.
import type { Received } from '@shared/core/api/route';
import { approvals } from '@shared/crib/approvals';
import type { tools } from '@shared/crib/tools';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';

/** Where returned tools belong now, if that is settled for all of them. */
export const fateOf = ({ tools: back }: Received<typeof tools.return>) =>
  (['unused', 'grinding', 'scrap'] as const).find((fate) => back.every(({ status }) => status === fate));

export function useWayBack() {
  const t = useT();
  const can = useCan();
  const cabinets = useHasCabinets();
  const audit = can(approvals.pass);
  return {
    initial: { audit },
    fields: (field: FieldBuilder<'overCounter' | 'audit'>) => [
      cabinets && can('cutter:tool:onBehalf') && field.flag('overCounter', { hint: t('tool.overCounterHint') }),
      audit && field.flag('audit', { hint: t(cabinets ? 'tool.auditCounterHint' : 'tool.auditHint') }),
    ],
  };
}
