import { Alert, Button } from 'antd';
import { useState, type ComponentType } from 'react';
import { useParams } from 'react-router-dom';
import { minute } from '@shared/core/time';
import { productionOrderStatuses } from '@shared/production/flow';
import { lots } from '@shared/production/lots';
import { productionOrders, type ProductionOrderDetails } from '@shared/production/orders';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { PageLink } from '@renderer/kit/PageLink';
import { Added } from '@renderer/kit/record/Added';
import { Facts, type Fact } from '@renderer/kit/record/Facts';
import { RecordList } from '@renderer/kit/record/RecordList';
import { RecordHeading, RecordPage, RecordSections } from '@renderer/kit/record/RecordPage';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { OrderChecks } from '../checks/OrderChecks';
import { bookingCells } from '../lots/cells';
import { OrderFiles } from '../part-files/OrderFiles';
import { OrderDispatches } from '../outsourcing/OrderDispatches';
import { useOperationsAction } from '../routing/OrderOperationsDialog';
import { demandFacts, DueDate } from './demand';
import { Unfinished, useOrderActions } from './order-actions';
import { OrderWork } from './OrderWork';
import { Outlook } from './Outlook';
import { Stages } from './Stages';
import { TracedHistory } from './TracedHistory';
import { useTravellerAction } from './Traveller';

declare module '@renderer/kit/module' {
  interface Extensions {
    /** Under the answer to whether an order will be late. */
    orderOutlook: ComponentType<{ id: number }>;
    /** Beside a production order's timeline. */
    orderPanels: ComponentType<{ id: number }>;
  }
}

function Heading({ order }: { order: ProductionOrderDetails }) {
  const t = useT();
  const actionsOf = useOrderActions();
  const operations = useOperationsAction();
  const traveller = useTravellerAction();
  const { id, code, status, open, workOrderCode, closedAt, note } = order;
  const reason = order.pauseReason || order.closingReason;
  const facts: Fact[] = [
    ...demandFacts(order, t, <DueDate demand={order} closed={!open} />),
    [t('productionOrder.field.goodParts'), `${formatNumber(order.goodParts)} (${order.progress}%)`],
    [
      t('productionOrder.field.workOrderCode'),
      <PageLink key="workOrder" to="partRequests" filters={{ code: workOrderCode }}>
        {workOrderCode}
      </PageLink>,
    ],
    [t('productionOrder.field.closedAt'), closedAt?.slice(0, 16)],
  ];
  return (
    <RecordHeading
      name={code}
      status={<StatusTag choices={productionOrderStatuses} value={`${status}`} />}
      actions={[...actionsOf(order), operations(order), traveller(id)]}
    >
      {reason && (
        <Alert
          type={open ? 'warning' : 'info'}
          showIcon
          title={t('productionOrder.because', {
            status: { key: productionOrderStatuses.label(`${status}`) },
            reason,
          })}
        />
      )}
      {order.short && (
        <Alert type="warning" showIcon title={t('productionOrder.shortHint', { pieces: order.shortBy })} />
      )}
      {order.unplanned > 0 && (
        <Alert type="warning" showIcon title={t('orderChange.unplannedHint', { pieces: order.unplanned })} />
      )}
      {!open && <Unfinished order={order} title={t('productionOrder.wereLeft')} />}
      <Added to="orderLeftovers" props={{ id }} />
      <Facts facts={facts} note={note} />
      <OrderFiles orderId={id} />
    </RecordHeading>
  );
}

const latestEvents = 8;

function Timeline({ timeline }: Pick<ProductionOrderDetails, 'timeline'>) {
  const t = useT();
  const [whole, setWhole] = useState(false);
  const shown = whole ? timeline : timeline.slice(0, latestEvents);
  return (
    <div className="panel order-timeline">
      <TracedHistory entries={shown} />
      {shown.length < timeline.length && (
        <Button onClick={() => setWhole(true)}>{t('productionOrder.wholeTimeline', { count: timeline.length })}</Button>
      )}
    </div>
  );
}

export default function OrderPage() {
  const t = useT();
  const id = Number(useParams().id);
  // Polled, since the outlook changes with the time alone.
  const query = useRead(productionOrders.get, { id }, { quiet: true, poll: minute });
  return (
    <RecordPage query={query} tabName={({ code }) => code} list="productionOrders">
      {(order) => (
        <>
          <Heading order={order} />
          <Outlook order={order} />
          <Added to="orderOutlook" props={{ id }} />
          <Stages order={order} />
          <OrderDispatches order={order} />
          <OrderWork order={order} />
          <RecordSections>
            <OrderChecks order={order} />
            <RecordList
              wide
              title={t('productionOrder.shippedTo')}
              source={lots.shipments}
              filters={{ orderId: id, voided: false }}
              all={{ to: 'goods', filters: { view: 'history' } }}
              columns={['customer', 'quantity', 'deliveryNote', 'lotCode', 'bookedAt']}
              cells={bookingCells}
            />
            <Added to="orderPanels" props={{ id }} />
            <Timeline timeline={order.timeline} />
          </RecordSections>
        </>
      )}
    </RecordPage>
  );
}
