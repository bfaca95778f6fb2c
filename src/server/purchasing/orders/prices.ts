// What the catalogue asks of the orders that were placed.
import { amountOf } from '@shared/core/unit-prices';
import { mostPricesPaid, type PricePaid } from '@server/catalogue/prices/history';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

const placedLines = (db: Db) =>
  db
    .selectFrom('purchaseOrderLine as line')
    .innerJoin('purchaseOrder', 'purchaseOrder.id', 'line.purchaseOrderId')
    .where('placedAt', 'is not', null)
    .where('status', '<>', 'cancelled');

export async function pricesOrdered(db: Db, productIds: readonly number[]): Promise<PricePaid[]> {
  const lines = await placedLines(db)
    .select(['line.id', 'supplierId', 'placedAt', 'quantity', 'price', 'code as reference', 'buyerName as actorName'])
    .where('productId', 'in', productIds)
    .orderBy('line.id', 'desc')
    .limit(mostPricesPaid)
    .execute();
  return lines.map(({ placedAt, ...line }) => ({
    ...line,
    source: 'order',
    at: placedAt ?? 0,
    amount: amountOf(line.quantity, line.price),
  }));
}

/** The supplier has an order whose tax was worked out from the answer. */
export async function orderWithTax(db: Db) {
  const order = await placedLines(db)
    .select('code')
    .where('taxRate', '>', 0)
    .orderBy('line.id')
    .limit(1)
    .executeTakeFirst();
  return order && new Refusal('tax.error.orderPlaced', order, { field: 'side' });
}
