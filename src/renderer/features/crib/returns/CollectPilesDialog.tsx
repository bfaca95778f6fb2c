import { cribLookups } from '@shared/crib/lookups';
import type { PileRow } from '@shared/crib/piles';
import { returns } from '@shared/crib/returns';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { PilesInput, wholePiles } from './PilesInput';
import { useOnlyStoreroom } from './use-storeroom';

export const canCollect = ({ place, status, claimed }: PileRow) =>
  place === 'slot' && status !== 'replenishmentMistake' && !claimed;

export function CollectPilesDialog({ rows }: { rows: PileRow[] }) {
  const t = useT();
  const { ready, storeroomId } = useOnlyStoreroom();
  if (!ready) return null;
  return (
    <DialogForm
      compact
      route={returns.collect}
      title={t('action.collect')}
      okText={t('action.collect')}
      lead={t('returns.collectHint')}
      initial={{ piles: wholePiles(rows), storeroomId }}
      fields={(field) => [
        field.custom('piles', <PilesInput rows={rows} />),
        field.picker('storeroomId', cribLookups.storerooms),
        field.note('note'),
      ]}
      success={({ tools, place }) => t('returns.collected', { count: tools.length, place })}
    />
  );
}
