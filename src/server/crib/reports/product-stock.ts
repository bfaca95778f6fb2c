import { sql } from 'kysely';
import { productStock } from '@shared/crib/product-stock';
import { listing } from '@server/core/lists/listing';
import { byName, describedProducts, inCategory, orZero, stockTools, sumWhere } from './by-product';
import { serveReport } from './serve-report';

const rows = listing(productStock.list, {
  async query(reading, { categoryId }) {
    const stock = stockTools(reading)
      .select(['tool.productId', sql<number>`count(*)`.as('quantity'), sql<number>`sum(tool.cost)`.as('value')])
      .select(sumWhere(sql`tool.place = 'slot'`).as('inSlots'))
      .select(sumWhere(sql`tool.place <> 'slot'`).as('inStorerooms'))
      .groupBy('tool.productId');
    return describedProducts(reading.db)
      .leftJoin(stock.as('stock'), 'stock.productId', 'product.id')
      .select([orZero('stock.inSlots').as('inSlots'), orZero('stock.inStorerooms').as('inStorerooms')])
      .select([orZero('stock.quantity').as('quantity'), orZero('stock.value').as('value'), 'product.minStock'])
      .select(sql<number>`case when stock.quantity > 0 then 1 else 0 end`.as('inStock'))
      .where((eb) => eb.or([eb('product.enabled', '=', 1), eb('stock.quantity', '>', 0)]))
      .where(await inCategory(reading.db, categoryId));
  },
  order: byName,
});

export const productStockEndpoints = serveReport(productStock, rows);
