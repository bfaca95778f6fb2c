// An order as its supplier gets it.
import { productTitle } from '@shared/catalogue/products';
import { priceField, purchaseOrderStatuses } from '@shared/purchasing/order-flow';
import { purchaseOrders, type PurchaseOrderDetails, type PurchaseOrderLine } from '@shared/purchasing/orders';
import { useRead } from '@renderer/api/queries';
import { formatMoney, formatNumber, formatUnitPrice } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { SheetHeading } from '@renderer/kit/print/SheetHeading';
import { Facts } from '@renderer/kit/record/Facts';
import { useT } from '@renderer/state/i18n';
import './orders.css';

function Lines({ order }: { order: PurchaseOrderDetails }) {
  const t = useT();
  const { lines, withTax } = order;
  const label = (key: string) => t.field('purchaseOrder', key);
  const figure = (key: string, of: (line: PurchaseOrderLine) => string, total = '') => ({ key, of, total });
  const money = (key: 'amount' | 'net' | 'tax' | 'gross') =>
    figure(key, (line) => formatMoney(line[key]), formatMoney(order[key]));
  const figures = [
    figure('quantity', ({ quantity, pieceUnit }) => `${formatNumber(quantity)} ${pieceUnit}`),
    ...(order.closedShort > 0 ? [figure('closedShort', ({ closedShort }) => formatNumber(closedShort))] : []),
    figure(priceField(withTax), ({ price }) => formatUnitPrice(price)),
    ...(withTax === null
      ? [money('amount')]
      : [money('net'), figure('taxRate', ({ taxRate }) => String(taxRate)), money('tax'), money('gross')]),
  ];
  return (
    <table>
      <thead>
        <tr>
          <th>#</th>
          <th>{t('field.productName')}</th>
          {figures.map(({ key }) => (
            <th key={key} data-figure>
              {label(key)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map((line, index) => (
          <tr key={line.id}>
            <td data-figure>{index + 1}</td>
            <td>
              {productTitle(line)}
              <small>
                {[
                  line.materialCode,
                  line.supplierCode && `${label('supplierCode')} ${line.supplierCode}`,
                  line.promisedOn && `${label('promisedOn')} ${line.promisedOn}`,
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </small>
            </td>
            {figures.map(({ key, of }) => (
              <td key={key} data-figure>
                {of(line)}
              </td>
            ))}
          </tr>
        ))}
        <tr>
          <th colSpan={2}>{t('kit.totals')}</th>
          {figures.map(({ key, total }) => (
            <td key={key} data-figure>
              <b>{total}</b>
            </td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}

const printed = [
  'companyName',
  'supplierName',
  'supplierContact',
  'placedAt',
  'promisedOn',
  'buyerName',
  'approverName',
] as const;

function Sheet({ order }: { order: PurchaseOrderDetails }) {
  const t = useT();
  const { code, status, placedAt, note } = order;
  const facts = { ...order, placedAt: placedAt?.slice(0, 10) };
  return (
    <article className="order-sheet">
      <SheetHeading code={code} label={t('purchaseOrder.field.code')}>
        <h2>{`${t('purchaseOrder.one')} ${code}`}</h2>
        <Facts facts={printed.map((key) => [t.field('purchaseOrder', key), facts[key]])} note={note} />
      </SheetHeading>
      {(!placedAt || status === 'cancelled') && (
        <p className="order-invalid">
          {t('purchaseOrder.notValid', { status: t(purchaseOrderStatuses.label(status)) })}
        </p>
      )}
      <Lines order={order} />
      <p>{t('purchaseOrder.quoteCode', { code })}</p>
      <footer>
        <span>{t('purchaseOrder.buyerSigns')}</span>
        <span>{t('purchaseOrder.supplierSigns')}</span>
      </footer>
    </article>
  );
}

export function OrderSheet({ id }: { id: number }) {
  const t = useT();
  const query = useRead(purchaseOrders.get, { id });
  return (
    <PrintDialog title={t('purchaseOrder.one')} disabled={!query.data}>
      <Loaded query={query}>{(order) => <Sheet order={order} />}</Loaded>
    </PrintDialog>
  );
}
