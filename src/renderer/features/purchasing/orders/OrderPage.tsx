import { Alert } from 'antd';
import type { ComponentType } from 'react';
import { useParams } from 'react-router-dom';
import { productTitle } from '@shared/catalogue/products';
import { columnBuilder } from '@shared/core/api/columns';
import type { Translate } from '@shared/core/i18n/messages';
import { priceField, purchaseOrderEvents, purchaseOrderStatuses } from '@shared/purchasing/order-flow';
import { purchaseOrders, type PurchaseOrderDetails, type PurchaseOrderLine } from '@shared/purchasing/orders';
import { useRead } from '@renderer/api/queries';
import { formatMoney, formatNumber, formatUnitPrice } from '@renderer/kit/format';
import { History } from '@renderer/kit/History';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Panel } from '@renderer/kit/Panel';
import { Added } from '@renderer/kit/record/Added';
import { Facts } from '@renderer/kit/record/Facts';
import { RecordHeading, RecordPage, RecordSections } from '@renderer/kit/record/RecordPage';
import { NameIn, RecordLink, Signature } from '@renderer/kit/RecordLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { PromisedDay } from './cells';
import { useOrderActions } from './order-actions';

declare module '@renderer/kit/module' {
  interface Extensions {
    /** On a purchase order's page, between its lines and its timeline. */
    purchaseOrderSections: ComponentType<{ id: number }>;
  }
}

interface Props {
  order: PurchaseOrderDetails;
}

const col = columnBuilder<keyof PurchaseOrderLine>();
const pieces = { width: 80 };

function Lines({ order }: Props) {
  const t = useT();
  const { withTax, placedAt, quantity, received, open, closedShort, amount, net, tax, gross } = order;
  const columns = [
    col.text('productName', { width: 232 }),
    col.number('quantity', pieces),
    ...(placedAt ? [col.number('received', pieces), col.number('open', pieces)] : []),
    col.number('closedShort', { ...pieces, sparse: true }),
    col.unitPrice('price', { width: 90 }),
    ...(withTax === null
      ? [col.money('amount')]
      : [
          col.money('net', { width: 96 }),
          col.number('taxRate', pieces),
          col.money('tax', pieces),
          col.money('gross', { width: 96 }),
        ]),
    col.date('promisedOn', { width: 144 }),
  ];
  const titleOf = (key: string) => t.field('purchaseOrder', key === 'price' ? priceField(withTax) : key);
  function dayOf(line: PurchaseOrderLine) {
    const day = line.promisedOn ?? order.promisedOn;
    if (day || !line.expectedOn || line.open === 0) return <PromisedDay day={day} overdue={line.overdue} />;
    return <span className="muted">{t('purchaseOrder.about', { date: line.expectedOn })}</span>;
  }
  return (
    <Panel title={t('purchaseOrder.field.lines')} className="record-wide">
      <DataTable<PurchaseOrderLine>
        columns={columns.map((column) => Object.assign({ title: titleOf(column.key) }, column))}
        rows={order.lines}
        totals={{ quantity, received, open, closedShort, amount, net, tax, gross }}
        cells={{
          productName: (line) => (
            <RecordLink kind="product" id={line.productId}>
              {productTitle(line)}
            </RecordLink>
          ),
          promisedOn: dayOf,
        }}
      />
    </Panel>
  );
}

type Change = PurchaseOrderDetails['events'][number]['changes'][number];

function wordsFor({ product, before, after }: Change, t: Translate) {
  const figures = (line: Change['before']) =>
    line
      ? `${formatNumber(line.quantity)} × ${formatUnitPrice(line.price)} ${line.promisedOn ?? ''}`.trim()
      : t('purchaseOrder.noLine');
  return t('purchaseOrder.fact', { label: product, value: `${figures(before)} → ${figures(after)}` });
}

function Timeline({ order }: Props) {
  const t = useT();
  const entries = order.events.map(({ id, at, actorName, action, amount, note, changes }) => ({
    id,
    at,
    who: actorName,
    what: [
      t(purchaseOrderEvents.label(action)),
      ['add', 'edit', 'submit', 'approve', 'place'].includes(action) && formatMoney(amount),
    ]
      .filter(Boolean)
      .join(' · '),
    note: (
      <div className="order-changes">
        {[note, ...changes.map((change) => wordsFor(change, t))].filter(Boolean).join('\n')}
      </div>
    ),
  }));
  return (
    <div className="panel record-wide order-history">
      <History entries={entries} />
    </div>
  );
}

function Heading({ order }: Props) {
  const t = useT();
  const actionsOf = useOrderActions();
  const { code, status, events, overdue, dueOn, promisedOn } = order;
  const decision = events.findLast(({ action }) => action === 'reject' || action === 'submit');
  const label = (key: string) => t.field('purchaseOrder', key);
  return (
    <RecordHeading
      name={t('purchaseOrder.one')}
      code={code}
      status={<StatusTag choices={purchaseOrderStatuses} value={status} />}
      actions={actionsOf(order)}
    >
      {status === 'draft' && decision?.action === 'reject' && (
        <Alert
          showIcon
          type="warning"
          title={t('purchaseOrder.rejected', { name: decision.actorName, reason: decision.note })}
        />
      )}
      {overdue && <Alert showIcon type="error" title={t('purchaseOrder.late', { date: dueOn ?? '' })} />}
      <Facts
        facts={[
          [label('supplierName'), <NameIn key="supplier" row={order} field="supplierName" />],
          [label('supplierContact'), order.supplierContact],
          [label('placedAt'), order.placedAt?.slice(0, 10)],
          [label('promisedOn'), promisedOn],
          [label('buyerName'), <Signature key="buyer" name={order.buyerName} />],
          [label('approverName'), order.approverName && <Signature key="approver" name={order.approverName} />],
        ]}
        note={order.note}
      />
    </RecordHeading>
  );
}

export default function OrderPage() {
  const id = Number(useParams().id);
  const query = useRead(purchaseOrders.get, { id }, { quiet: true });
  return (
    <RecordPage query={query} tabName={({ code }) => code} list="purchaseOrders">
      {(order) => (
        <>
          <Heading order={order} />
          <RecordSections>
            <Lines order={order} />
            <Added to="purchaseOrderSections" props={{ id }} />
            <Timeline order={order} />
          </RecordSections>
        </>
      )}
    </RecordPage>
  );
}
