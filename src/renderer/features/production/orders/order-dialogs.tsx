import { Alert, Flex } from 'antd';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders, type ProductionOrderDetails } from '@shared/production/orders';
import { betweenOperations, readyFor } from '@shared/production/quantities';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';

interface Props {
  id: number;
  code: string;
}

export function ReasonDialog({ id, code, action }: Props & { action: 'pause' | 'cancel' | 'reopen' }) {
  const t = useT();
  const label = t(`production.verb.${action}`);
  return (
    <DialogForm
      compact
      route={orderActions[action]}
      title={`${label} · ${code}`}
      okText={label}
      lead={t(`productionOrder.lead.${action}`)}
      initial={{ id }}
      fields={(field) => [field.text('reason')]}
    />
  );
}

/** Names the pieces that lie between an order's operations, if any do. */
export function Unfinished({ order, title }: { order: ProductionOrderDetails; title: string }) {
  const t = useT();
  const lines = betweenOperations(order.steps).map((pieces) => t('productionOrder.between', pieces));
  return (
    lines.length > 0 && <Alert type="warning" showIcon title={title} description={lines.join(t('common.separator'))} />
  );
}

/** Says beforehand what would stand in the way. */
export function FinishDialog({ id, code }: Props) {
  const t = useT();
  const { data: order } = useRead(productionOrders.get, { id });
  const label = t('production.verb.finish');
  const short = !!order && order.stocked < order.quantity;
  const queues = order && readyFor(order);
  const lead = order && queues && (
    <Flex vertical gap={8}>
      {t('productionOrder.lead.finish', { stocked: order.stocked, quantity: order.quantity })}
      {queues.inspect + queues.reworked + queues.stockIn > 0 && (
        <Alert type="warning" showIcon title={t('production.error.openQueues', { code, ...queues })} />
      )}
      <Unfinished order={order} title={t('productionOrder.willBeLeft')} />
    </Flex>
  );
  return (
    <DialogForm
      compact
      route={orderActions.finish}
      title={`${label} · ${code}`}
      okText={label}
      lead={lead}
      initial={{ id }}
      fields={(field) => [
        field.text('reason', { required: short, label: t(short ? 'productionOrder.whyShort' : 'field.note') }),
      ]}
      success={() => t('productionOrder.finished', { code })}
    />
  );
}
