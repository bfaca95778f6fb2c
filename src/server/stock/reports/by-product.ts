import { sql, type Expression, type SqlBool } from 'kysely';
import { withDescendants } from '@shared/core/tree';
import { categoryTree } from '@server/catalogue/categories';
import { productNameColumns } from '@server/catalogue/products';
import type { Db } from '@server/core/db/schema';

/** The fields of `productFields`, for a report to join its figures to. */
export const describedProducts = (db: Db) =>
  db
    .selectFrom('product')
    .innerJoin('category', 'category.id', 'product.categoryId')
    .select(['product.id', 'product.id as productId', ...productNameColumns])
    .select(['product.materialCode', 'category.name as categoryName'])
    .select(['product.nameOrder', 'product.specificationOrder']);

export async function inCategory(db: Db, categoryId: number | undefined) {
  if (!categoryId) return sql<SqlBool>`1 = 1`;
  const ids = withDescendants(await categoryTree(db).execute(), categoryId);
  return sql<SqlBool>`product."categoryId" in (${sql.join([categoryId, ...ids])})`;
}

export const byName = {
  order: ['productName', 'specification', 'id'],
  sortKeys: { productName: 'nameOrder', specification: 'specificationOrder' },
} as const;

export const sumWhere = (test: Expression<unknown>, amount: Expression<unknown>) =>
  sql<number>`coalesce(sum(case when ${test} then ${amount} end), 0)`;

/** Over rows of `toolTotal`. */
export const piecesWhere = (test: Expression<unknown>) => sumWhere(test, sql`total.quantity`);

export const orZero = (column: string) => sql<number>`coalesce(${sql.ref(column)}, 0)`;
