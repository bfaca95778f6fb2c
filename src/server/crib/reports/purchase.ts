import { sql } from 'kysely';
import { purchaseList } from '@shared/crib/purchase';
import { stockStatuses } from '@shared/crib/tool-flow';
import { listing } from '@server/core/lists/listing';
import { byName, describedProducts, inCategory, orZero } from './by-product';
import { serveReport } from './serve-report';

// A planned fill orders nothing from anyone, so it does not lessen what is lacking.
const lacking = sql<number>`(product."minStock" - ${orZero('stock.quantity')})`;
const packs = sql<number>`((${lacking} + product."packSize" - 1) / product."packSize")`;
const quantity = sql<number>`(${packs} * product."packSize")`;

const rows = listing(purchaseList.list, {
  async query({ db }, { categoryId }) {
    const stock = db
      .selectFrom('tool')
      .select(['productId', sql<number>`count(*)`.as('quantity')])
      .where('status', 'in', stockStatuses)
      .groupBy('productId');
    return describedProducts(db)
      .leftJoin(stock.as('stock'), 'stock.productId', 'product.id')
      .select(['supplierName', 'supplierContact', 'minStock', 'packSize', 'price'])
      .select([orZero('stock.quantity').as('inStock'), lacking.as('lacking')])
      .select([packs.as('packs'), quantity.as('quantity'), sql<number>`${quantity} * product.price`.as('cost')])
      .where('product.enabled', '=', 1)
      .where(lacking, '>', 0)
      .where(await inCategory(db, categoryId));
  },
  order: [['supplierName', 'asc'], ...byName],
});

export const purchaseEndpoints = serveReport(purchaseList, rows, { printed: true });
