import { newOrders } from '@shared/crib/new-orders';
import { cabinetOrderActions } from '@shared/crib/order-flow';
import { orderSteps } from '@shared/crib/order-steps';
import type { CabinetOrderRow } from '@shared/crib/cabinet-orders';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';

export function ReassignDialog({ order }: { order: CabinetOrderRow }) {
  const t = useT();
  const label = t(cabinetOrderActions.label('reassign'));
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

export function ReasonDialog({ order, action }: { order: CabinetOrderRow; action: 'flag' | 'terminate' }) {
  const t = useT();
  const label = t(cabinetOrderActions.label(action));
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

export function ClearFlagDialog({ order }: { order: CabinetOrderRow }) {
  const t = useT();
  const label = t(cabinetOrderActions.label('clearFlag'));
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
