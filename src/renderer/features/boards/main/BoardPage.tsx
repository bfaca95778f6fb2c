import { percent } from '@shared/core/percent';
import { productionOrderStatus } from '@shared/production/flow';
import type { LotRow } from '@shared/production/lot-rows';
import { lots } from '@shared/production/lots';
import { productionOrders, type ProductionOrderRow } from '@shared/production/orders';
import { reminderCategories } from '@shared/production/reminders';
import { partRequests, type PartRequestRow } from '@shared/production/part-requests';
import { formatNumber } from '@renderer/kit/format';
import { PageLink } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { HeldTag, LotLink } from '../../production/lots/cells';
import { useLotActions } from '../../production/lots/lot-actions';
import { ShortTag } from '../../production/orders/demand-cells';
import { useOrderActions } from '../../production/orders/order-actions';
import { usePartRequestActions } from '@renderer/features/production/part-requests/part-request-actions';
import { WorkOrderLink } from '@renderer/features/production/part-requests/PartRequestDrawer';
import { Card } from './Card';
import { Lane } from './Lane';
import './board.css';

function WorkOrderCard({ workOrder }: { workOrder: PartRequestRow }) {
  const actionsOf = usePartRequestActions();
  return (
    <Card
      about={workOrder}
      code={<WorkOrderLink id={workOrder.id} code={workOrder.code} />}
      pieces={workOrder.quantity}
      detail={workOrder.customer && <span title={workOrder.customer}>{workOrder.customer}</span>}
      actions={actionsOf(workOrder, ['accept', 'sendBack'])}
    />
  );
}

function OrderCard({ order }: { order: ProductionOrderRow }) {
  const actionsOf = useOrderActions();
  const { id, code, status, customer, quantity, progress } = order;
  return (
    <Card
      about={order}
      code={
        <PageLink to="productionOrder" filters={{ id }}>
          {code}
        </PageLink>
      }
      pieces={quantity}
      detail={
        (customer || order.short) && (
          <>
            <span title={customer}>{customer}</span>
            <ShortTag order={order} />
          </>
        )
      }
      progress={status === productionOrderStatus.toPlan ? undefined : { percent: progress, label: `${progress}%` }}
      actions={actionsOf(order).filter(({ primary }) => primary)}
    />
  );
}

function LotCard({ lot, next }: { lot: LotRow; next: 'inspect' | 'stockIn' }) {
  const t = useT();
  const actions = useLotActions();
  const [pieces, total] = next === 'inspect' ? [lot.awaiting, lot.reported] : [lot.toStock, lot.accepted];
  const done = total - pieces;
  const label = t(`board.done.${next}`, { done: formatNumber(done), total: formatNumber(total) });
  return (
    <Card
      about={lot}
      code={<LotLink code={lot.lotCode} />}
      pieces={pieces}
      detail={
        <>
          <span>
            <PageLink to="productionOrder" filters={{ id: lot.orderId }}>
              {lot.orderCode}
            </PageLink>
          </span>
          <HeldTag lot={lot} />
        </>
      }
      progress={done > 0 ? { percent: percent(done, total), label } : undefined}
      actions={[actions[next](lot)]}
    />
  );
}

const ordersIn = (name: 'toPlan' | 'underway' | 'paused') => (
  <Lane
    name={name}
    source={productionOrders.list}
    to="productionOrders"
    filters={{ status: productionOrderStatus[name] }}
    card={(order) => <OrderCard order={order} />}
    optional={name === 'paused'}
  />
);

/** Work from left to right. A lane shows to those who may open its list, and so agrees with their reminders. */
export default function BoardPage() {
  const t = useT();
  const can = useCan();
  if (!reminderCategories.some(can))
    return (
      <Panel>
        <p className="centred muted">{t('board.noQueues')}</p>
      </Panel>
    );
  return (
    <div className="board">
      {can(partRequests.waiting) && (
        <Lane
          name="toAccept"
          source={partRequests.waiting}
          to="toAccept"
          card={(workOrder) => <WorkOrderCard workOrder={workOrder} />}
        />
      )}
      {can(productionOrders.list) && (
        <>
          {ordersIn('toPlan')}
          <div className="board-stack">
            {ordersIn('underway')}
            {ordersIn('paused')}
          </div>
        </>
      )}
      {can(lots.toInspect) && (
        <Lane
          name="toInspect"
          source={lots.toInspect}
          to="quality"
          card={(lot) => <LotCard lot={lot} next="inspect" />}
        />
      )}
      {can(lots.toStockIn) && (
        <Lane
          name="toStockIn"
          source={lots.toStockIn}
          to="stockIn"
          card={(lot) => <LotCard lot={lot} next="stockIn" />}
        />
      )}
    </div>
  );
}
