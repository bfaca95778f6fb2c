import type { Holding } from '@shared/crib/tools';
import { formatNumber } from '@renderer/kit/format';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

/** Says how many, where only some of a holding's pieces are overdue. */
export function OverdueTag({ of: { overduePieces, quantity } }: { of: Holding }) {
  const t = useT();
  const count = formatNumber(overduePieces);
  return (
    <ColourTag colour="red">
      {overduePieces < quantity ? t('tool.holder.count.overdue', { count }) : t('tool.overdue')}
    </ColourTag>
  );
}
