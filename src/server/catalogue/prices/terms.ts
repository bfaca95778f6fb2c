import { sql, type SqlBool } from 'kysely';
import { formatDate } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { found } from '@server/core/refusal';

/** Undefined until the factory has said whether its amounts include tax. There is no tax anywhere till then. */
export async function taxBasisOf(db: Db) {
  const said = await db.selectFrom('taxBasis').selectAll().executeTakeFirst();
  return said && { ...said, withTax: !!said.withTax };
}

/** For a query that has joined or left-joined `supplier`. */
export const taxRateSql = sql<number>`coalesce((select coalesce(supplier."taxRate", "usualRate") from "taxBasis"), 0)`;

/** The price that the joined `supplier` has listed for `product` on a day, or null. */
export const listedPriceSql = (day: string) => sql<number | null>`(
  select listed.price from "supplierPrice" as listed
  where listed."productId" = product.id and listed."supplierId" = supplier.id and listed."validFrom" <= ${day}
  order by listed."validFrom" desc, listed.id desc limit 1)`;

interface Asked {
  /** Left out, every product that was not merged away. */
  productIds?: readonly number[];
  /** Left out, each product's usual supplier, if it has one. */
  supplierId?: number | null;
  at?: number;
}

/** What each product costs and how long it takes to come, by the product's id. */
export async function termsOf(
  { db, settings, now }: Pick<Reading, 'db' | 'settings' | 'now'>,
  { productIds, supplierId, at = now }: Asked = {},
) {
  const rows = await db
    .selectFrom('product')
    .leftJoin('supplier', (join) => join.on('supplier.id', '=', supplierId ?? sql.ref<number>('product.supplierId')))
    .leftJoin('supplierProduct as offer', (join) =>
      join.onRef('offer.productId', '=', 'product.id').onRef('offer.supplierId', '=', 'supplier.id'),
    )
    .select([
      'product.id as productId',
      'supplier.id as supplierId',
      sql<number>`coalesce(nullif(${listedPriceSql(formatDate(at, settings.timeZone))}, 0), product.price)`.as('price'),
      taxRateSql.as('taxRate'),
      sql<number>`coalesce(offer."leadDays", supplier."leadDays", ${sql.lit(settings.leadDays)})`.as('leadDays'),
      sql<number>`coalesce(supplier.consigned, 0)`.as('consigned'),
      sql<string>`coalesce(offer."supplierCode", '')`.as('supplierCode'),
    ])
    .where(
      productIds
        ? sql<SqlBool>`product.id in (${sql.join([0, ...productIds].map((id) => sql.lit(id)))})`
        : sql<SqlBool>`product."mergedIntoId" is null`,
    )
    .execute();
  return new Map(rows.map((row) => [row.productId, row]));
}

/** What one piece of a delivery costs when no price is given. */
export const priceOf = async (reading: Reading, productId: number, asked: Omit<Asked, 'productIds'>) =>
  found((await termsOf(reading, { ...asked, productIds: [productId] })).get(productId)).price;
