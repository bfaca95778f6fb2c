import { stockLookups } from '@shared/stock/lookups';
import { newOrders } from '@shared/crib/new-orders';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { LinePicker } from './LinePicker';

interface Props {
  /** The slots may be in several cabinets. */
  lines: readonly { slotId: number; quantity: number; label: string }[];
  onDone?: () => void;
}

/** Turns proposed fills into one replenishment order for each cabinet. */
export function ReplenishDialog({ lines, onDone }: Props) {
  const t = useT();
  const candidates = lines.map(({ slotId, quantity, label }) => ({ label, line: { slotId, quantity } }));
  return (
    <DialogForm
      route={newOrders.replenish}
      title={t('workOrder.new.replenish')}
      okText={t('workOrder.create')}
      lead={t('workOrder.onePerCabinet')}
      initial={{ name: t('workOrder.type.replenish'), lines: candidates.map(({ line }) => line) }}
      fields={(field) => [
        field.picker('receiverId', newOrders.receivers),
        field.text('name'),
        field.picker('storeroomId', stockLookups.storerooms, { placeholder: t('workOrder.bestStocked') }),
        field.text('note'),
        field.custom('lines', <LinePicker candidates={candidates} keyOf={({ slotId }) => slotId} />, {
          wide: true,
          required: true,
        }),
      ]}
      success={({ orders }) => t('workOrder.created', { code: orders.map(({ code }) => code).join(', ') })}
      onDone={onDone}
    />
  );
}
