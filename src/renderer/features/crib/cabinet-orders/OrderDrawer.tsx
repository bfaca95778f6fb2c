import { PrinterOutlined } from '@ant-design/icons';
import { Alert, Flex, QRCode, Steps, Table, type TableColumnType } from 'antd';
import type { Translate } from '@shared/core/i18n/messages';
import { minute } from '@shared/core/time';
import { cabinetOrders, type CabinetOrderDetails, type CabinetOrderLine } from '@shared/crib/cabinet-orders';
import {
  abnormalCauses,
  cabinetOrderActions,
  cabinetOrderStatuses,
  cabinetOrderTypes,
  nextOrderStatus,
  orderPaths,
} from '@shared/crib/order-flow';
import { useRead } from '@renderer/api/queries';
import { ActionButtons, RowActions } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { History } from '@renderer/kit/History';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PageLink, pagePermission } from '@renderer/kit/PageLink';
import { joined, sentenceWith } from '@renderer/kit/phrases';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { RecordLink, Signature } from '@renderer/kit/RecordLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { inWalkingOrder } from '@renderer/features/stock/fills/PickList';
import { CollectLineDialog, LoadLineDialog } from './line-dialogs';
import { useMayDo, useOrderActions } from './order-actions';
import { lineColumns, OrderFacts } from './order-facts';

const stepsInOrder = [
  'accept',
  'start',
  'load',
  'collect',
  'takeNew',
  'depositOld',
  'deposit',
  'pickUp',
  'finish',
  'settle',
] as const;

/** Says who has to do what next, so that someone without a button knows whom the order waits for. */
function nextStepOf(order: CabinetOrderDetails, t: Translate) {
  const linesDone = order.lines.every(({ left }) => left === 0);
  const step = stepsInOrder
    .filter((one) => !linesDone || (one !== 'load' && one !== 'collect'))
    .find((one) => nextOrderStatus(order, one));
  if (step === 'settle') return t(order.abnormal ? 'workOrder.flagLead' : 'workOrder.next.settle');
  const giver = order.holderName ?? '';
  if (step !== 'deposit' && nextOrderStatus(order, 'deposit'))
    return t('workOrder.next.depositFirst', { giver, person: order.receiverName });
  const person = step === 'deposit' ? giver : order.receiverName;
  return step && t(`workOrder.next.${step}`, { person });
}

function OrderLines({ order }: { order: CabinetOrderDetails }) {
  const t = useT();
  const { show } = usePage();
  const [action, LineDialog] =
    order.type === 'collect' ? (['collect', CollectLineDialog] as const) : (['load', LoadLineDialog] as const);
  const working = useMayDo()(order, action);

  const linked = ({ productId, product }: CabinetOrderLine) => (
    <RecordLink kind="product" id={productId}>
      {product}
    </RecordLink>
  );
  const perform = (line: CabinetOrderLine) => ({
    label: t(cabinetOrderActions.label(action)),
    run: () => show(<LineDialog order={order} line={line} />),
  });
  const columns: TableColumnType<CabinetOrderLine>[] = [
    ...lineColumns(order, t, linked).map(({ key, title, cell, numeric }): TableColumnType<CabinetOrderLine> => {
      return { key, title, align: numeric ? 'right' : 'left', render: (_, line) => cell(line) };
    }),
    {
      dataIndex: 'left',
      title: t('workOrder.inSlotNow'),
      align: 'right',
      hidden: order.type !== 'collect' || !order.open,
    },
    {
      key: 'done',
      title: t('workOrder.doneOfPlanned'),
      align: 'right',
      width: 124,
      render: (_, { done, quantity }) => `${done} / ${quantity}`,
    },
    {
      key: 'actions',
      title: t('kit.actions'),
      width: 80,
      hidden: !working || order.lines.every(({ left }) => left === 0),
      render: (_, line) => <RowActions actions={[line.left > 0 && perform(line)]} />,
    },
  ];
  return <Table size="small" rowKey="id" pagination={false} columns={columns} dataSource={order.lines} />;
}

/** The sheet that goes to the cabinet. What is not yet done is left blank, to be filled in by hand. */
function PickList({ order }: { order: CabinetOrderDetails }) {
  const t = useT();
  const columns = lineColumns(order, t);
  return (
    <PrintDialog title={t('workOrder.pickList')} controls={order.open && order.qrExpired && t('workOrder.renewFirst')}>
      <div className="order-heading">
        <div>
          <h2>{`${t('workOrder.pickList')} · ${t(cabinetOrderTypes.label(order.type))} · ${order.code}`}</h2>
          <OrderFacts order={order} />
        </div>
        {!order.qrExpired && (
          <figure className="order-code">
            <QRCode
              type="svg"
              size={120}
              bordered={false}
              color="#000"
              value={order.qrCode}
              aria-label={t('workOrder.qrCode')}
            />
            <figcaption>
              <div>{order.qrCode}</div>
              {t('workOrder.validUntil', { at: order.qrExpiresAt.slice(0, 16) })}
            </figcaption>
          </figure>
        )}
      </div>
      <table className="order-sheet-lines">
        <thead>
          <tr>
            {columns.map(({ key, title }) => (
              <th key={key}>{title}</th>
            ))}
            <th>{t('workOrder.planned')}</th>
            <th>{t('workOrder.field.done')}</th>
          </tr>
        </thead>
        <tbody>
          {inWalkingOrder(order.lines).map((line) => (
            <tr key={line.id}>
              {columns.map(({ key, cell }) => (
                <td key={key}>{cell(line)}</td>
              ))}
              <td>{line.quantity}</td>
              <td>{line.done > 0 || !order.open ? line.done : null}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="order-signature">{t('workOrder.signature')}</p>
    </PrintDialog>
  );
}

/** An order that was given up shows how far it came. */
function OrderSteps({ order: { type, status, events } }: { order: CabinetOrderDetails }) {
  const t = useT();
  const usual = orderPaths[type];
  const reached = events.findLast((event) => usual.includes(event.status))?.status ?? 'pending';
  // A giver who deposits first passes over the receiver's steps.
  const path = usual.filter(
    (step, index) => index >= usual.indexOf(reached) || events.some((event) => event.status === step),
  );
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
    const named =
      action === 'add' || action === 'reassign'
        ? sentenceWith(<Signature name={subject} />, (person) => t('workOrder.givenTo', { person }))
        : subject;
    const about = [cause && t(abnormalCauses.label(cause)), quantity ? joined([named, quantity], ' × ') : named, note];
    const what = t(action === 'add' ? 'workOrder.create' : cabinetOrderActions.label(action));
    return { id, at, who: actorName, what, note: joined(about) };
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
