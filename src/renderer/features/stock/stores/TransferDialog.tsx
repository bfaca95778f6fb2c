import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { stores } from '@shared/stock/stores';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PostingHint } from '../ledger/posting';
import { PileQuantities } from '../ledger/PileQuantities';

export function TransferDialog({ piles }: { piles: readonly PileRow[] }) {
  const t = useT();
  const can = useCan();
  return (
    <DialogForm
      compact
      route={stores.transfer}
      title={t('action.transfer')}
      okText={t('action.transfer')}
      initial={{ piles: piles.map((pile) => pileOf(pile)) }}
      fields={(field) => [
        field.custom('piles', <PileQuantities rows={piles} />, { label: '' }),
        field.picker('storeroomId', stockLookups.storerooms, { label: t('stores.toStoreroom') }),
        field.picker('slotId', stockLookups.slots.unused, { label: t('stores.toSlot') }),
        field.text('note'),
        can('cutter:movement:backdate') &&
          field.dateTime('occurredAt', { hint: <PostingHint>{t('stores.lateHint')}</PostingHint> }),
      ]}
      success={({ tools, place }) => t('stores.transferred', { count: tools.length, place })}
    />
  );
}
