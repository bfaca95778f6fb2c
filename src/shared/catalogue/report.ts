import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import type { AnyListRoute } from '../core/api/list';
import type { ColumnBuilder } from '../core/api/columns';
import { rowId } from '../core/api/values';
import type { Permission } from '../core/permissions';
import { categories } from './categories';
import { products } from './products';

/** A list with sums: its export, the totals over all its pages, and every row at once for a printed sheet. */
export function reportOf<List extends AnyListRoute, Sums extends z.ZodRawShape>(
  list: List,
  exporting: Permission,
  sums: Sums,
) {
  const { route, exportOf } = contractsOf(list.area);
  const { permission, scope, watches } = list;
  const reading = { method: 'GET', permission, scope, watches, input: list.input as List['input'] } as const;
  const path = (last: string) => list.path.replace(/list$/, last);
  const totals = z.object(sums);
  return {
    list,
    export: exportOf(list, exporting),
    totals: route({ ...reading, path: path('totals'), output: totals }),
    sheet: route({ ...reading, path: path('sheet'), output: z.object({ rows: z.array(list.table.row), totals }) }),
  };
}

export type Report<List extends AnyListRoute = AnyListRoute> = ReturnType<
  typeof reportOf<List, Record<string, z.ZodType<number | null, number | null>>>
>;

/** What a row that stands for a product says of it. */
export const productFields = {
  id: rowId,
  productId: rowId,
  productName: z.string(),
  specification: z.string(),
  materialCode: z.string(),
  categoryName: z.string(),
};

/** A category includes those below it. */
export const productFilters = { categoryId: rowId };

export const productColumns = (
  col: ColumnBuilder<'productName' | 'specification' | 'materialCode' | 'categoryName'>,
  { brief = true, width = 130 } = {},
) => [
  col.text('productName', { search: true, width, pick: { field: 'productId', from: products.options } }),
  col.text('specification', { width }),
  col.text('materialCode', { hidden: brief }),
  col.text('categoryName', {
    search: true,
    hidden: brief,
    width: 110,
    pick: { field: 'categoryId', from: categories.options },
  }),
];
