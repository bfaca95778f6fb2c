import { sql } from 'kysely';
import { unitPricesPerFen } from '@shared/core/unit-prices';
import { purchaseList } from '@shared/stock/purchase';
import { supplierContactSql, supplierNameSql } from '@server/catalogue/suppliers';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { isBelowMinimum, usableStock } from '../ledger/minimums';
import { byName, describedProducts, inCategory } from './by-product';

// A planned fill orders nothing from anyone, so it does not lessen what is lacking.
const lacking = sql<number>`(product."minStock" - ${usableStock})`;
const packs = sql<number>`((${lacking} + product."packSize" - 1) / product."packSize")`;
const quantity = sql<number>`(${packs} * product."packSize")`;
/** What is bought singly is bought in its pieces' unit. */
const packUnit = sql<string>`case when "packSize" = 1 and "packUnit" = '' then "pieceUnit" else "packUnit" end`;
// As `amountOf` rounds it.
const cost = sql<number>`((${quantity} * product.price + ${sql.lit(unitPricesPerFen / 2)}) / ${sql.lit(unitPricesPerFen)})`;

const rows = listing(purchaseList.list, {
  async query({ db }, { categoryId }) {
    return describedProducts(db)
      .leftJoin('supplier', 'supplier.id', 'product.supplierId')
      .select(['supplierId', supplierNameSql.as('supplierName'), supplierContactSql.as('supplierContact')])
      .select(['minStock', 'packSize', 'pieceUnit', 'price', packUnit.as('packUnit')])
      .select([usableStock.as('inStock'), lacking.as('lacking')])
      .select([packs.as('packs'), quantity.as('quantity'), cost.as('cost')])
      .where(isBelowMinimum)
      .where(await inCategory(db, categoryId));
  },
  ...byName,
  order: ['supplierName', ...byName.order],
});

export const purchaseEndpoints = serveReport(purchaseList, rows, { printed: true });
