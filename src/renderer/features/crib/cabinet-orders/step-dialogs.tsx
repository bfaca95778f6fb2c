import { newOrders } from '@shared/crib/new-orders';
import { orderActions } from '@shared/crib/order-flow';
import { orderSteps } from '@shared/crib/order-steps';
import type { OrderRow } from '@shared/crib/cabinet-orders';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';

export function ReassignDialog({ order }: { order: OrderRow }) {
  const t = useT();
  const label = t(orderActions.label('reassign'));
  return (
    <DialogForm
      compact
      route={orderSteps.reassign}
      title={`${label} · ${order.code}`}
      okText={label}
      lead={t('workOrder.reassignLead', { person: order.receiverName })}
      initial={{ id: order.id }}
      fields={(field) => [field.picker('receiverId', newOrders.receivers)]}
    />
  );
}

export function ReasonDialog({ order, action }: { order: OrderRow; action: 'flag' | 'terminate' }) {
  const t = useT();
  const label = t(orderActions.label(action));
  return (
    <DialogForm
      compact
      route={orderSteps[action]}
      title={`${label} · ${order.code}`}
      okText={label}
      lead={t(`workOrder.${action}Lead`)}
      initial={{ id: order.id }}
      fields={(field) => [field.text('reason')]}
    />
  );
}

export function ClearFlagDialog({ order }: { order: OrderRow }) {
  const t = useT();
  const label = t(orderActions.label('clearFlag'));
  return (
    <DialogForm
      compact
      route={orderSteps.clearFlag}
      title={`${label} · ${order.code}`}
      okText={label}
      lead={t('workOrder.clearLead')}
      initial={{ id: order.id }}
      fields={(field) => [field.text('note')]}
    />
  );
}
