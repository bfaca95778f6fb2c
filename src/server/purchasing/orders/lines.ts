// Turns the lines that were asked for into an order's lines, and says what that changes.
import type { Parsed } from '@shared/core/api/route';
import { day, formatDate } from '@shared/core/time';
import { mostOrdered, type LineChange, type purchaseOrders } from '@shared/purchasing/orders';
import { holdProducts } from '@server/catalogue/merged';
import { taxBasisOf, termsOf } from '@server/catalogue/prices/terms';
import { productLabelSql } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { linesOf, totalOf } from './order';
import type { OrderLine, PurchaseOrder } from './tables';

export type AskedLine = Pick<Parsed<typeof purchaseOrders.add>['lines'][number], 'productId' | 'quantity'> & {
  price?: number;
  promisedOn?: string | null;
};

/** In fen. */
const mostAmount = 99_999_999_999;
const underLines = { field: 'lines' };

export const dayAfterLead = ({ now, settings }: Work, leadDays: number) =>
  formatDate(Date.parse(formatDate(now, settings.timeZone)) + leadDays * day, 'UTC');

/** What a line that is placed now keeps of its supplier's rate. Before the factory has said its tax, 0 means unknown. */
export const keptTaxRate = async ({ tx }: Work, taxRate: number) => ((await taxBasisOf(tx)) ? taxRate : null);

async function productsOf({ tx }: Work, ids: number[]) {
  await holdProducts(tx, ids);
  const rows = tx.selectFrom('product').select(['id', 'enabled', productLabelSql.as('name')]);
  return new Map((await rows.where('id', 'in', ids).execute()).map((product) => [product.id, product]));
}

/** A product that is named twice, as two merged ones are, gets one line if both mentions agree. */
function joined([first, ...others]: readonly AskedLine[], product: string) {
  const line = { ...found(first) };
  for (const other of others) {
    if (other.price !== line.price || (other.promisedOn ?? null) !== (line.promisedOn ?? null))
      throw new Refusal('purchaseOrder.error.twice', { product }, underLines);
    line.quantity += other.quantity;
  }
  if (line.quantity > mostOrdered)
    throw new Refusal('purchaseOrder.error.tooMany', { product, limit: mostOrdered }, underLines);
  return line;
}

type Figures = Pick<OrderLine, 'quantity' | 'price' | 'promisedOn'>;
const figuresOf = ({ quantity, price, promisedOn }: Figures) => ({ quantity, price, promisedOn });

/** Makes these the order's lines. A line keeps the price and day that are left out, unless the supplier is a new one. */
export async function saveLines(work: Work, order: PurchaseOrder, asked: readonly AskedLine[], newSupplier = false) {
  const { tx } = work;
  const isPlaced = order.placedAt !== null;
  const dropped = new Map((await linesOf(tx, order.id)).map((line) => [line.productId, line]));
  const mentions = Map.groupBy(asked, ({ productId }) => productId);
  const products = await productsOf(work, [...mentions.keys(), ...dropped.keys()]);
  const terms = await termsOf(work, { productIds: [...mentions.keys()], supplierId: order.supplierId });
  const changes: LineChange[] = [];
  const added = [];
  const all: Figures[] = [];

  for (const [productId, own] of mentions) {
    const known = products.get(productId);
    if (!known) throw new Refusal('purchaseOrder.error.noProduct', { productId }, underLines);
    const product = known.name;
    const { quantity, price, promisedOn } = joined(own, product);
    const usual = found(terms.get(productId));
    const before = dropped.get(productId);
    dropped.delete(productId);
    if (!known.enabled && quantity > (before?.quantity ?? 0))
      throw new Refusal('purchaseOrder.error.productDisabled', { product }, underLines);
    if (before && quantity < before.received)
      throw new Refusal('purchaseOrder.error.belowReceived', { product, received: before.received }, underLines);

    const kept = newSupplier ? undefined : before;
    const after = {
      quantity,
      price: price ?? kept?.price ?? usual.price,
      promisedOn: promisedOn === undefined ? (kept?.promisedOn ?? null) : promisedOn,
    };
    all.push(after);
    const isChanged = JSON.stringify(after) !== JSON.stringify(before && figuresOf(before));
    if (isChanged) changes.push({ product, before: before ? figuresOf(before) : null, after });
    if (!before) {
      const expectedOn = isPlaced ? dayAfterLead(work, usual.leadDays) : null;
      const taxRate = isPlaced ? await keptTaxRate(work, usual.taxRate) : null;
      added.push({ ...after, purchaseOrderId: order.id, productId, taxRate, expectedOn });
    } else if (isChanged || newSupplier) {
      const closedShort = Math.min(before.closedShort, quantity - before.received);
      const values = { ...after, closedShort };
      await tx.updateTable('purchaseOrderLine').set(values).where('id', '=', before.id).execute();
    }
  }
  if (totalOf(all) > mostAmount) throw new Refusal('purchaseOrder.error.tooMuch', {}, underLines);

  for (const line of dropped.values()) {
    const { name: product } = found(products.get(line.productId));
    if (line.received > 0)
      throw new Refusal('purchaseOrder.error.belowReceived', { product, received: line.received }, underLines);
    await tx.deleteFrom('purchaseOrderLine').where('id', '=', line.id).execute();
    changes.push({ product, before: figuresOf(line), after: null });
  }
  for (const batch of batches(added)) await tx.insertInto('purchaseOrderLine').values(batch).execute();
  return changes;
}
