import { Select } from 'antd';
import { loading } from '@shared/stock/loading';
import type { RegrindRow } from '@shared/crib/regrinding';
import { returns, type SuitableSlot } from '@shared/crib/returns';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { PileName } from '@renderer/features/stock/ledger/PileQuantities';
import { Prepared } from '@renderer/features/stock/stores/Prepared';

function LoadForm({ row, suitable }: { row: RegrindRow; suitable: SuitableSlot[] }) {
  const t = useT();
  const { code, placeId, quantity } = row;
  const slots = suitable
    .filter(({ bound }) => bound)
    .map(({ id, name, room, planned }) => ({ id, name, room: room + planned }));
  const options = slots.map((slot) => ({ value: slot.id, label: t('returns.slotWithRoom', slot) }));
  const best = slots.find(({ room }) => room >= quantity) ?? slots[0];
  return (
    <DialogForm
      compact
      route={loading.load}
      title={t('action.load')}
      okText={t('action.load')}
      lead={<PileName pile={row} />}
      initial={{
        slotId: best?.id,
        quantity: Math.min(quantity, best?.room ?? quantity),
        storeroomId: placeId,
        condition: 'reground',
        codes: code ? [code] : null,
      }}
      fields={(field) => [
        field.custom('slotId', <Select options={options} popupMatchSelectWidth={false} />, {
          hint: best ? undefined : t('returns.noSlotRoom'),
        }),
        !code && field.number('quantity', { min: 1 }),
      ]}
      success={({ tools, place }) => t('regrind.loaded', { count: tools.length, place })}
    />
  );
}

export function LoadRegroundDialog({ row }: { row: RegrindRow }) {
  const t = useT();
  return (
    <Prepared title={t('action.load')} route={returns.suitableSlots} input={{ toolId: row.id }}>
      {(_, suitable) => <LoadForm row={row} suitable={suitable} />}
    </Prepared>
  );
}
