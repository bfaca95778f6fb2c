// Holds a delivery against its purchase order.
import { asScanned } from '@shared/core/scan-text';
import { unitPricesPerFen } from '@shared/core/unit-prices';
import { orderAllows, purchaseOrderStatuses, unplacedStatuses } from '@shared/purchasing/order-flow';
import { deliveries, type Acceptance } from '@shared/stock/deliveries';
import { scannedProduct } from '@server/catalogue/barcodes';
import { productLabel } from '@server/catalogue/products';
import type { Reading, Work } from '@server/core/context';
import { chosenRow, findRow, lockRow, lockRows } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { folded } from '@server/core/excel/tidy';
import type { Hooks } from '@server/core/module';
import { found, Refusal } from '@server/core/refusal';
import type { Delivered } from '@server/stock/ledger/ordered';
import { readGs1 } from '@server/system/codes/gs1';
import { spellingsOf } from '@server/system/find/finder';
import { shortList } from '@server/system/users/user-changes';
import { isAwaited, openPieces, orderLines } from '../orders/on-order';
import { linesOf } from '../orders/order';
import type { OrderLine, PurchaseOrder } from '../orders/tables';
import { arrive, countTools, openOf } from './order-figures';

const field = 'purchaseOrderId';

/** Resolves to its supplier. */
async function requireReceivable({ db }: Reading, order: PurchaseOrder) {
  const { code, status } = order;
  if (!orderAllows(order, 'receive')) {
    const cause = unplacedStatuses.includes(status) ? 'unplaced' : status === 'closedShort' ? status : 'finished';
    const params = { code, status: { key: purchaseOrderStatuses.label(status) } };
    throw new Refusal(`receipt.error.${cause}`, params, { field });
  }
  const supplier = found(await findRow(db, 'supplier', order.supplierId));
  if (!supplier.enabled) throw new Refusal('supplier.error.disabled', { name: supplier.name }, { field });
  return supplier;
}

/** An order's price of 0 is not known yet. An amount may differ by the rounding of itself and of each piece's price. */
function agreesInPrice({ quantity, price, amount }: Delivered, ordered: number) {
  if (ordered === 0) return true;
  if (amount == null) return (price ?? ordered) === ordered;
  return Math.abs(amount * unitPricesPerFen - quantity * ordered) <= (unitPricesPerFen + quantity) / 2;
}

const inYuan = (unitPrice: number) => (unitPrice / unitPricesPerFen / 100).toFixed(4).replace(/0{1,2}$/, '');

/** In words, for each way in which a delivery can differ. A product may come on several lines, one for each batch. */
async function differencesOf(work: Work, ordered: ReadonlyMap<number, OrderLine>, lines: readonly Delivered[]) {
  const differences: Record<Acceptance, string[]> = { acceptUnordered: [], acceptMore: [], acceptPrice: [] };
  for (const [productId, delivered] of Map.groupBy(lines, (line) => line.productId)) {
    const product = productLabel(await chosenRow(work.tx, 'product', productId, 'lines'));
    const line = ordered.get(productId);
    if (!line) {
      differences.acceptUnordered.push(product);
      continue;
    }
    const [quantity, open] = [delivered.reduce((sum, one) => sum + one.quantity, 0), openOf(line)];
    if (quantity > open) differences.acceptMore.push(work.t('receipt.moreLine', { product, quantity, open }));
    const other = delivered.find((one) => !agreesInPrice(one, line.price));
    if (!other) continue;
    const price = inYuan(other.price ?? ((other.amount ?? 0) * unitPricesPerFen) / other.quantity);
    differences.acceptPrice.push(work.t('receipt.priceLine', { product, price, ordered: inYuan(line.price) }));
  }
  return Object.entries(differences) as [Acceptance, string[]][];
}

export const beforeDelivery: Hooks['beforeDelivery'] = async (work, claim, lines) => {
  const { id } = await chosenRow(work.tx, 'purchaseOrder', claim.purchaseOrderId ?? 0, field);
  const order = await lockRow(work.tx, 'purchaseOrder', id);
  const { name, nameKey } = await requireReceivable(work, order);
  if (claim.supplierName && folded(claim.supplierName) !== nameKey)
    throw new Refusal('receipt.error.otherSupplier', { code: order.code, name }, { field: 'supplierName' });

  const ordered = new Map((await linesOf(work.tx, id)).map((line) => [line.productId, line]));
  for (const [acceptance, products] of await differencesOf(work, ordered, lines)) {
    if (products.length === 0 || claim[acceptance]) continue;
    const params = { code: order.code, products: shortList(work, products) };
    throw new Refusal(`receipt.error.${acceptance}`, params, { field: acceptance });
  }
  return {
    supplierName: name,
    document: { kind: 'purchaseOrder', id },
    priced: (line) =>
      (line.price ?? line.amount) == null ? { ...line, price: ordered.get(line.productId)?.price || null } : line,
    count: (tools) => countTools(work, id, tools, arrive),
  };
};

const awaitedLines = (db: Db) =>
  orderLines(db)
    .innerJoin('supplier', 'supplier.id', 'purchaseOrder.supplierId')
    .select(['line.purchaseOrderId', 'line.productId', 'line.price', openPieces.as('open')])
    .where(isAwaited)
    .where('supplier.enabled', '=', 1)
    .orderBy('line.purchaseOrderId')
    .orderBy('line.id');

export const ordersAwaiting: Hooks['ordersAwaiting'] = async ({ tx }, delivered) => {
  const awaiting = awaitedLines(tx)
    .select('purchaseOrder.supplierId')
    .where('line.productId', '=', delivered.productId)
    .where((eb) => eb.and({ 'supplier.id': delivered.supplierId ?? undefined }))
    .where('purchaseOrder.placedAt', '<=', delivered.occurredAt);
  const ids = (await awaiting.execute()).map(({ purchaseOrderId }) => purchaseOrderId);
  if (ids.length === 0) return [];
  await lockRows(tx, 'purchaseOrder', ids);
  const lines = await awaiting.execute();
  if (new Set(lines.map(({ supplierId }) => supplierId)).size > 1) return [];
  return lines.filter(({ price }) => agreesInPrice(delivered, price));
};

async function awaitedOrders(db: Db, onlyId?: number) {
  const lines = await awaitedLines(db)
    .innerJoin('product', 'product.id', 'line.productId')
    .select(['purchaseOrder.code', 'purchaseOrder.promisedOn', 'supplier.name as supplierName'])
    .select(['supplier.id as supplierId', 'product.supplierId as usualId'])
    .$if(!!onlyId, (query) => query.where('purchaseOrder.id', '=', onlyId ?? 0))
    .execute();
  return [...Map.groupBy(lines, (line) => line.purchaseOrderId)].map(([id, own]) => {
    const { code, supplierName, promisedOn } = found(own[0]);
    const usual = own.map((line) =>
      Object.assign(line, { isUsual: Number((line.usualId ?? line.supplierId) === line.supplierId) }),
    );
    return { id, code, supplierName, promisedOn, lines: usual };
  });
}

async function readScan(work: Work, { text }: { text: string }) {
  const box = await scannedProduct(work, text);
  if (box) return { box: { ...box, batch: readGs1(text)?.batch ?? '' } };
  const codes = spellingsOf({ text: asScanned(text), idsOf: () => [] });
  const orders = work.tx.selectFrom('purchaseOrder').selectAll();
  const order = await orders.where('code', 'in', codes).orderBy('id').executeTakeFirst();
  if (!order) throw new Refusal('barcode.error.unknown', { text: asScanned(text) });
  await requireReceivable(work, order);
  return { order: (await awaitedOrders(work.tx, order.id))[0] };
}

export const receivingEndpoints = [
  read(deliveries.awaited, ({ db }) => awaitedOrders(db)),
  write(deliveries.scan, readScan),
];
