import { Alert, App, Flex, QRCode, Table, type TableColumnType } from 'antd';
import { minute } from '@shared/core/time';
import {
  cabinetOrderActions,
  cabinetOrderStatuses,
  nextOrderStatus,
  type CabinetOrderAction,
} from '@shared/crib/order-flow';
import { orderSteps } from '@shared/crib/order-steps';
import { portalRefills, type PortalRefill } from '@shared/purchasing/portal';
import { submit, useRead } from '@renderer/api/queries';
import { command, type Action } from '@renderer/kit/actions/action';
import { ActionButtons, RowActions } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatUnitPrice } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

type Line = PortalRefill['lines'][number];

const mayDo = ({ mine, status }: PortalRefill, action: CabinetOrderAction) =>
  !!mine && !!nextOrderStatus({ type: 'replenish', status }, action);

function LoadDialog({ id, line: { id: lineId, position, product, left } }: { id: number; line: Line }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={orderSteps.load}
      title={t('workOrder.action.load')}
      okText={t('workOrder.action.load')}
      lead={t('workOrder.loadLead', { slot: position, product, left })}
      initial={{ id, lineId, quantity: left, source: 'supplier' }}
      fields={(field) => [field.number('quantity'), field.text('batch')]}
    />
  );
}

function RefillBody({ order }: { order: PortalRefill }) {
  const t = useT();
  const { show } = usePage();
  const { id, open, mine, note, qrCode, qrExpired, lines } = order;
  const load = (line: Line) => ({
    label: t('workOrder.action.load'),
    run: () => show(<LoadDialog id={id} line={line} />),
  });
  const columns: TableColumnType<Line>[] = [
    { dataIndex: 'position', title: t('field.slotId'), width: 80 },
    {
      key: 'product',
      title: t('field.productName'),
      render: (_, { product, consigned }) => (
        <>
          {product} {open && consigned && <ColourTag colour="purple">{t('portal.field.consigned')}</ColourTag>}
        </>
      ),
    },
    {
      key: 'price',
      title: t('field.price'),
      align: 'right',
      // A finished order's prices are on the statement.
      hidden: !open,
      render: (_, { price }) => price !== null && formatUnitPrice(price),
    },
    {
      key: 'done',
      title: t('workOrder.doneOfPlanned'),
      align: 'right',
      render: (_, line) => `${line.done} / ${line.quantity}`,
    },
    {
      key: 'actions',
      title: t('kit.actions'),
      width: 80,
      hidden: !mayDo(order, 'load'),
      render: (_, line) => <RowActions actions={[line.left > 0 && load(line)]} />,
    },
  ];
  return (
    <Flex vertical gap={16}>
      {note && <Alert type="info" role="note" showIcon title={note} />}
      <Table size="small" rowKey="id" pagination={false} columns={columns} dataSource={lines} />
      {open && mine && (
        <Flex gap={16} align="center">
          {!qrExpired && (
            <QRCode type="svg" size={120} bgColor="#fff" value={qrCode} aria-label={t('workOrder.qrCode')} />
          )}
          <span className="muted">{t(qrExpired ? 'workOrder.expired' : 'portal.codeHint')}</span>
        </Flex>
      )}
    </Flex>
  );
}

function RefillFooter({ order }: { order: PortalRefill }) {
  const t = useT();
  const { message } = App.useApp();
  const { id, code, done, quantity, qrExpired } = order;
  const step = (action: 'accept' | 'start' | 'finish' | 'renewCode', more: Partial<Action>) =>
    mayDo(order, action) && command(t(cabinetOrderActions.label(action)), orderSteps[action], { id }, more);

  const waiting = order.lines.filter(({ left }) => left > 0);
  const count = waiting.reduce((total, { left }) => total + left, 0);
  /** Line by line: a refusal stops it there, and what came before stays loaded. */
  async function loadAll() {
    for (const line of waiting)
      await submit(orderSteps.load, { id, lineId: line.id, quantity: line.left, source: 'supplier' });
    message.success(t('workOrder.loadedAll', { count }));
  }
  const primary = true;
  return (
    <ActionButtons
      actions={[
        step('accept', { primary }),
        step('start', { primary }),
        mayDo(order, 'load') &&
          count > 0 && {
            label: t('workOrder.loadAll'),
            primary,
            confirm: t('portal.askLoadAll', { count }),
            run: loadAll,
          },
        step(
          'finish',
          done < quantity ? { confirm: t('workOrder.ask.finishShort', { code, done, quantity }) } : { primary },
        ),
        qrExpired && step('renewCode', {}),
      ]}
    />
  );
}

export function RefillDrawer({ id }: { id: number }) {
  const t = useT();
  // No event says that a code has expired.
  const query = useRead(portalRefills.get, { id }, { poll: minute });
  const order = query.data;
  const title = order && (
    <Flex gap={8} align="center" wrap>
      {`${order.code} · ${order.cabinetName}`}
      <StatusTag choices={cabinetOrderStatuses} value={order.status} />
    </Flex>
  );
  return (
    <Drawer
      size={720}
      title={title ?? t('portal.refills')}
      footer={order?.open && order.mine && <RefillFooter order={order} />}
    >
      <Loaded query={query}>{(loaded) => <RefillBody order={loaded} />}</Loaded>
    </Drawer>
  );
}
