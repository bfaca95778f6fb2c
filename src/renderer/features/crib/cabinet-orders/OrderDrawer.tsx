import { PrinterOutlined } from '@ant-design/icons';
import { Alert, Flex, QRCode, Steps } from 'antd';
import {
  abnormalCauses,
  cabinetOrderActions,
  orderPaths,
  cabinetOrderStatuses,
  cabinetOrderTypes,
} from '@shared/crib/order-flow';
import { cabinetOrders, type CabinetOrderDetails } from '@shared/crib/cabinet-orders';
import { minute } from '@shared/core/time';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { History } from '@renderer/kit/History';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PageLink, pagePermission } from '@renderer/kit/PageLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { nextStepOf } from './next-step';
import { useOrderActions } from './order-actions';
import { OrderFacts } from './order-facts';
import { OrderLines } from './OrderLines';
import { PickList } from './PickList';

/** An order that was given up shows how far it came. */
function OrderSteps({ order: { type, status, events } }: { order: CabinetOrderDetails }) {
  const t = useT();
  const path = orderPaths[type];
  const reached = events.findLast((event) => path.includes(event.status))?.status ?? 'pending';
  const givenUp = !path.includes(status);
  const steps = givenUp ? [...path.slice(0, path.indexOf(reached) + 1), status] : path;
  return (
    <Steps
      size="small"
      titlePlacement="vertical"
      current={steps.indexOf(status)}
      status={givenUp ? 'error' : status === 'settled' ? 'finish' : 'process'}
      items={steps.map((step) => ({ title: t(cabinetOrderStatuses.label(step)) }))}
    />
  );
}

function OrderBody({ order }: { order: CabinetOrderDetails }) {
  const t = useT();
  const { abnormalCause, abnormalNote, qrCode, qrExpired, qrExpiresAt } = order;
  const entries = order.events.toReversed().map(({ id, action, cause, subject, quantity, note, actorName, at }) => {
    const named = action === 'add' || action === 'reassign' ? t('workOrder.givenTo', { person: subject }) : subject;
    const about = [cause && t(abnormalCauses.label(cause)), quantity ? `${named} × ${quantity}` : named, note];
    const what = t(action === 'add' ? 'workOrder.create' : cabinetOrderActions.label(action));
    return { id, at, who: actorName, what, note: about.filter(Boolean).join(' · ') };
  });
  const nextStep = nextStepOf(order, t);
  return (
    <Flex vertical gap={16}>
      {abnormalCause && (
        <Alert
          type="error"
          showIcon
          title={[t(abnormalCauses.label(abnormalCause)), abnormalNote].filter(Boolean).join(' · ')}
        />
      )}
      <OrderSteps order={order} />
      {nextStep && <Alert type="info" role="status" showIcon title={nextStep} />}
      <div className="order-heading">
        <OrderFacts order={order} />
        {order.open && (
          <figure className="order-code" data-expired={qrExpired}>
            <QRCode type="svg" size={104} bordered={false} value={qrCode} aria-label={t('workOrder.qrCode')} />
            <figcaption className="muted">
              {qrExpired ? t('workOrder.expired') : t('workOrder.validUntil', { at: qrExpiresAt.slice(5, 16) })}
            </figcaption>
          </figure>
        )}
      </div>
      <OrderLines order={order} />
      <History entries={entries} />
    </Flex>
  );
}

function OrderFooter({ order }: { order: CabinetOrderDetails }) {
  const t = useT();
  const { show } = usePage();
  const { next, others, renew } = useOrderActions()(order, order);
  const print = {
    label: t('workOrder.pickList'),
    icon: <PrinterOutlined />,
    run: () => show(<PickList order={order} />),
  };
  return (
    <Flex justify="space-between" gap={8} wrap>
      <ActionButtons actions={[...next, print, renew]} />
      <ActionButtons actions={others} />
    </Flex>
  );
}

export function OrderDrawer({ id }: { id: number }) {
  const t = useT();
  // No event says that a code has expired.
  const query = useRead(cabinetOrders.get, { id }, { poll: minute });
  const order = query.data;
  const movements = useCan()(pagePermission('ledger')) && (
    <PageLink to="ledger" filters={{ documentKind: 'workOrder', documentId: id }}>
      {t('workOrder.movements')}
    </PageLink>
  );
  const title = order && (
    <Flex gap={8} align="center">
      {order.code}
      <StatusTag choices={cabinetOrderTypes} value={order.type} />
      <StatusTag choices={cabinetOrderStatuses} value={order.status} />
    </Flex>
  );
  return (
    <Drawer
      size={860}
      title={title ?? t('workOrder.title')}
      extra={order && movements}
      footer={order && <OrderFooter order={order} />}
    >
      <Loaded query={query}>{(loaded) => <OrderBody order={loaded} />}</Loaded>
    </Drawer>
  );
}
