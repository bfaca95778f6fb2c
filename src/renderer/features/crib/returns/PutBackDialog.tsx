import { Select } from 'antd';
import { cribLookups } from '@shared/crib/lookups';
import type { PileRow } from '@shared/crib/piles';
import { putBackStatuses, returns, type SuitableSlot } from '@shared/crib/returns';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { PilesInput, wholePiles } from './PilesInput';
import { useOnlyStoreroom } from './use-storeroom';

/** Stands for the storeroom in the list of slots. */
const noSlot = 0;

export const canPutBack = ({ status, claimed }: PileRow) => !claimed && putBackStatuses.some((one) => one === status);

/** Rows of one product can go into a slot; several products together only into a storeroom. */
export function PutBackDialog({ rows }: { rows: PileRow[] }) {
  const t = useT();
  const oneProduct = new Set(rows.map(({ productId }) => productId)).size === 1;
  const suitable = useRead(returns.suitableSlots, { toolId: rows[0]?.id ?? 0 }, { enabled: oneProduct });
  const { ready, storeroomId } = useOnlyStoreroom();
  if (!ready || (oneProduct && !suitable.isFetchedAfterMount)) return null;

  const slots = oneProduct ? (suitable.data ?? []).filter(({ own, room }) => own || room > 0) : [];
  const total = rows.reduce((sum, { quantity }) => sum + quantity, 0);
  const best = slots.find(({ own, bound, room }) => own || (bound && room >= total));
  const labelOf = ({ own, bound, name, room }: SuitableSlot) =>
    t(own ? 'returns.ownSlot' : bound ? 'returns.slotWithRoom' : 'returns.orderSlotWithRoom', { name, room });
  const options = [
    ...slots.map((slot) => ({ value: slot.id, label: labelOf(slot) })),
    { value: noSlot, label: t('returns.aStoreroom') },
  ];
  const hints = [
    rows.some(({ status }) => status === 'changeLine') && t('returns.changeLineHint'),
    rows.some(({ status }) => status === 'replenishmentMistake') && t('returns.wrongItemHint'),
    oneProduct && slots.length === 0 && t('returns.noSlotRoom'),
  ];

  return (
    <DialogForm
      compact
      route={returns.putBack}
      title={t('action.putBack')}
      okText={t('action.putBack')}
      lead={hints.filter(Boolean).join(' ')}
      initial={{ piles: wholePiles(rows), slotId: best?.id ?? noSlot, storeroomId }}
      toInput={(values) => (values.slotId ? { ...values, storeroomId: null } : { ...values, slotId: null })}
      fields={(field, values) => [
        field.custom('piles', <PilesInput rows={rows} />),
        slots.length > 0 &&
          field.custom('slotId', <Select options={options} popupMatchSelectWidth={false} />, {
            label: t('returns.putBackTo'),
            required: true,
          }),
        !values.slotId && field.picker('storeroomId', cribLookups.storerooms, { required: true }),
        field.note('note'),
      ]}
      success={({ tools, place }) => t('returns.putBackDone', { count: tools.length, place })}
    />
  );
}
