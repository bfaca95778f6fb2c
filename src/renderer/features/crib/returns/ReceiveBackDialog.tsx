import { stockLookups } from '@shared/stock/lookups';
import { pileOf } from '@shared/stock/piles';
import { regrinding, type RegrindRow } from '@shared/crib/regrinding';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PostingHint } from '@renderer/features/stock/ledger/posting';
import { PileQuantities } from '@renderer/features/stock/ledger/PileQuantities';
import { WithStoreroom } from '@renderer/features/stock/stores/Prepared';

export function ReceiveBackDialog({ rows }: { rows: RegrindRow[] }) {
  const t = useT();
  const can = useCan();
  const theirStoreroomId = rows.find(({ place }) => place === 'storeroom')?.placeId;
  return (
    <WithStoreroom title={t('action.receiveBack')}>
      {(onlyId) => (
        <DialogForm
          compact
          route={regrinding.receiveBack}
          title={t('action.receiveBack')}
          okText={t('action.receiveBack')}
          lead={rows.some(({ stage }) => stage === 'waiting') && t('regrind.inHouseHint')}
          initial={{ piles: rows.map((row) => pileOf(row)), storeroomId: theirStoreroomId ?? onlyId }}
          fields={(field) => [
            field.custom('piles', <PileQuantities rows={rows} />, { label: '' }),
            field.text('size', { placeholder: t('regrind.sizeHint') }),
            field.money('cost', { hint: t('regrind.costHint') }),
            field.picker('storeroomId', stockLookups.storerooms),
            can('cutter:movement:backdate') &&
              field.dateTime('occurredAt', { hint: <PostingHint>{t('regrind.lateHint')}</PostingHint> }),
            field.note('note'),
          ]}
          success={({ tools, place }) => t('regrind.received', { count: tools.length, place })}
        />
      )}
    </WithStoreroom>
  );
}
