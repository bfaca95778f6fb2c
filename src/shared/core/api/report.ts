import * as z from 'zod';
import type { Permission } from '../permissions';
import { contractsOf } from './contracts';
import type { AnyListRoute } from './list';

/** A list with sums: its export, the totals over all its pages, and every row at once for a printed sheet. */
export function reportOf<List extends AnyListRoute, Sums extends z.ZodRawShape>(
  list: List,
  exporting: Permission,
  sums: Sums,
) {
  const { route, exportOf } = contractsOf(list.area);
  const { permission, scope, watches, internal } = list;
  const reading = { method: 'GET', permission, scope, watches, internal, input: list.input as List['input'] } as const;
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
