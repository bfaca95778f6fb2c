import { sql } from 'kysely';
import { purchaseList } from '@shared/crib/purchase';
import { stockStatuses } from '@shared/crib/tool-flow';
import { listing } from '@server/core/lists/listing';
import { byName, describedProducts, inCategory, orZero } from './by-product';
import { serveReport } from './serve-report';

const lacking = sql<number>`(product."minStock" - ${orZero('stock.quantity')} - ${orZero('plan.quantity')})`;
const packs = sql<number>`((${lacking} + product."packSize" - 1) / product."packSize")`;
const quantity = sql<number>`(${packs} * product."packSize")`;

const rows = listing(purchaseList.list, {
  async query({ db }, { categoryId }) {
    const stock = db
      .selectFrom('tool')
      .select(['productId', sql<number>`count(*)`.as('quantity')])
      .where('status', 'in', stockStatuses)
      .groupBy('productId');
    // A fill from a storeroom only moves what the factory has. One without a storeroom is on its way from a supplier.
    // The cast keeps PostgreSQL's division whole.
    const awaited = db
      .selectFrom('fillPlan')
      .select(['productId', sql<number>`cast(sum(quantity - loaded) as integer)`.as('quantity')])
      .where('status', '=', 'open')
      .where('storeroomId', 'is', null)
      .groupBy('productId');
    return describedProducts(db)
      .leftJoin(stock.as('stock'), 'stock.productId', 'product.id')
      .leftJoin(awaited.as('plan'), 'plan.productId', 'product.id')
      .select(['supplierName', 'supplierContact', 'minStock', 'packSize', 'price'])
      .select([orZero('stock.quantity').as('inStock'), orZero('plan.quantity').as('awaited'), lacking.as('lacking')])
      .select([packs.as('packs'), quantity.as('quantity'), sql<number>`${quantity} * product.price`.as('cost')])
      .where('product.enabled', '=', 1)
      .where(lacking, '>', 0)
      .where(await inCategory(db, categoryId));
  },
  order: [['supplierName', 'asc'], ...byName],
});

export const purchaseEndpoints = serveReport(purchaseList, rows, { printed: true });
