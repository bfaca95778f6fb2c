// What an order's form and a product's page ask.
import type { Parsed } from '@shared/core/api/route';
import type { purchaseOrders } from '@shared/purchasing/orders';
import { taxBasisOf, termsOf } from '@server/catalogue/prices/terms';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { found } from '@server/core/refusal';
import { awaitedDeliveries, onOrderOf } from './on-order';

export async function offersOf(reading: Reading, { supplierId, ids = [] }: Parsed<typeof purchaseOrders.offers>) {
  const { db, settings } = reading;
  const terms = await termsOf(reading, { productIds: ids, supplierId });
  const products = await db
    .selectFrom('product')
    .select(['id as productId', ...productNameColumns, 'packSize', 'packUnit', 'pieceUnit'])
    .where('id', 'in', [0, ...ids])
    .orderBy('id')
    .execute();
  return {
    approvalAbove: settings.approvalAbove,
    withTax: (await taxBasisOf(db))?.withTax ?? null,
    offers: products.map((product) => Object.assign(product, { price: found(terms.get(product.productId)).price })),
  };
}

export async function productOnOrder(reading: Reading, { productId }: { productId: number }) {
  const { onOrder = 0, drafted = 0 } = (await onOrderOf(reading.db)).get(productId) ?? {};
  const [next] = await awaitedDeliveries(reading, [productId]);
  return { onOrder, drafted, dueOn: next?.dueOn ?? null, promised: !!next?.promised };
}
