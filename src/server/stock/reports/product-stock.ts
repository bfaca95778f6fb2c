import { sql, type RawBuilder } from 'kysely';
import { productStock } from '@shared/stock/product-stock';
import { listing, type Needed } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { hooksOf } from '@server/core/module';
import { ofProduct, stockTotals } from '../ledger/totals';
import { byName, describedProducts, inCategory, orZero, piecesWhere } from './by-product';

declare module '@server/core/module' {
  interface Hooks {
    /** What placed purchase orders still await of the query's `product`, for the whole factory. */
    piecesOnOrder: () => RawBuilder<number>;
  }
}

const rows = listing(productStock.list, {
  async query(reading, { categoryId }, { keys }: Needed) {
    const stock = stockTotals(reading, keys)
      .select([
        'total.productId',
        sql<number>`sum(total.quantity)`.as('quantity'),
        sql<number>`sum(total.consigned)`.as('consigned'),
        sql<number>`sum(total.value)`.as('value'),
      ])
      .select(piecesWhere(sql`total.place = 'slot'`).as('inSlots'))
      .select(piecesWhere(sql`total.place <> 'slot'`).as('inStorerooms'))
      .groupBy('total.productId');
    const isInStock = sql<boolean>`exists ${stockTotals(reading).select('total.productId').where(ofProduct)}`;
    const onOrder = hooksOf(reading, 'piecesOnOrder')[0]?.() ?? sql.lit(0);
    return describedProducts(reading.db)
      .leftJoin(stock.as('stock'), 'stock.productId', 'product.id')
      .select([orZero('stock.inSlots').as('inSlots'), orZero('stock.inStorerooms').as('inStorerooms')])
      .select([orZero('stock.quantity').as('quantity'), orZero('stock.value').as('value'), 'product.minStock'])
      .select(orZero('stock.consigned').as('consigned'))
      .select(sql<number>`case when ${isInStock} then 1 else 0 end`.as('inStock'))
      .select(onOrder.as('onOrder'))
      .where((eb) => eb.or([eb('product.enabled', '=', 1), isInStock, eb(onOrder, '>', 0)]))
      .where(await inCategory(reading.db, categoryId));
  },
  ...byName,
  narrow: true,
});

export const productStockEndpoints = serveReport(productStock, rows);
