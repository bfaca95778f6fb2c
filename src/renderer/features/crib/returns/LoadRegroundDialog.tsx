import { Select } from 'antd';
import { loading } from '@shared/crib/loading';
import type { RegrindRow } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';

export function LoadRegroundDialog({ row }: { row: RegrindRow }) {
  const t = useT();
  const suitable = useRead(returns.suitableSlots, { toolId: row.id });
  if (!suitable.isFetchedAfterMount) return null;

  const { productName, specification, code, placeId, placeName, quantity } = row;
  const slots = (suitable.data ?? [])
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
      lead={
        <>
          <strong>{`${productName} ${specification} ${code ?? ''}`}</strong>
          <div className="muted">{`${placeName} × ${quantity}`}</div>
        </>
      }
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
