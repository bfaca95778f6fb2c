import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { returns } from '@shared/crib/returns';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { PileQuantities } from '@renderer/features/stock/ledger/PileQuantities';
import { WithStoreroom } from '@renderer/features/stock/stores/Prepared';

export const canCollect = ({ place, status, claimed }: PileRow) =>
  place === 'slot' && status !== 'replenishmentMistake' && !claimed;

export function CollectPilesDialog({ rows }: { rows: PileRow[] }) {
  const t = useT();
  return (
    <WithStoreroom title={t('action.collect')}>
      {(storeroomId) => (
        <DialogForm
          compact
          route={returns.collect}
          title={t('action.collect')}
          okText={t('action.collect')}
          lead={t('returns.collectHint')}
          initial={{ piles: rows.map((row) => pileOf(row)), storeroomId }}
          fields={(field) => [
            field.picker('storeroomId', stockLookups.storerooms),
            field.custom('piles', <PileQuantities rows={rows} />, { label: '' }),
            field.note('note'),
          ]}
          success={({ tools, place }) => t('returns.collected', { count: tools.length, place })}
        />
      )}
    </WithStoreroom>
  );
}
