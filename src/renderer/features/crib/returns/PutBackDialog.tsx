import { Select } from 'antd';
import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { putBackStatuses, returns, type SuitableSlot } from '@shared/crib/returns';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { PileQuantities } from '@renderer/features/stock/ledger/PileQuantities';
import { Prepared, WithStoreroom } from '@renderer/features/stock/stores/Prepared';

/** Stands for the storeroom in the list of slots. */
const noSlot = 0;

export const canPutBack = ({ status, claimed }: PileRow) => !claimed && putBackStatuses.some((one) => one === status);

interface FormProps {
  rows: PileRow[];
  /** Left out for several products, which can only go to a storeroom together. */
  suitable?: SuitableSlot[];
  storeroomId?: number;
}

function PutBackForm({ rows, suitable, storeroomId }: FormProps) {
  const t = useT();
  const slots = suitable?.filter(({ own, room }) => own || room > 0) ?? [];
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
    suitable && slots.length === 0 && t('returns.noSlotRoom'),
  ];

  return (
    <DialogForm
      compact
      route={returns.putBack}
      title={t('action.putBack')}
      okText={t('action.putBack')}
      lead={hints.filter(Boolean).join(' ')}
      initial={{ piles: rows.map((row) => pileOf(row)), slotId: best?.id ?? noSlot, storeroomId }}
      toInput={(values) => (values.slotId ? { ...values, storeroomId: null } : { ...values, slotId: null })}
      fields={(field, values) => [
        field.custom('piles', <PileQuantities rows={rows} />, { label: '' }),
        slots.length > 0 &&
          field.custom('slotId', <Select options={options} popupMatchSelectWidth={false} />, {
            label: t('returns.putBackTo'),
            required: true,
          }),
        !values.slotId && field.picker('storeroomId', stockLookups.storerooms, { required: true }),
        field.note('note'),
      ]}
      success={({ tools, place }) => t('returns.putBackDone', { count: tools.length, place })}
    />
  );
}

export function PutBackDialog({ rows }: { rows: PileRow[] }) {
  const title = useT()('action.putBack');
  const oneProduct = new Set(rows.map(({ productId }) => productId)).size === 1;
  return (
    <WithStoreroom optional title={title}>
      {(storeroomId) =>
        oneProduct ? (
          <Prepared title={title} route={returns.suitableSlots} input={{ toolId: rows[0]?.id ?? 0 }}>
            {(_, suitable) => <PutBackForm rows={rows} suitable={suitable} storeroomId={storeroomId} />}
          </Prepared>
        ) : (
          <PutBackForm rows={rows} storeroomId={storeroomId} />
        )
      }
    </WithStoreroom>
  );
}
