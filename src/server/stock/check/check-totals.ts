import { sql } from 'kysely';
import type { Difference } from '@shared/stock/stock-check';
import type { Reading } from '@server/core/context';
import { productLabel } from '@server/catalogue/products';
import { inYuan } from './check-tools';
import { keyInSql, totalKey } from '../ledger/totals';

/** The totals that reports read must be those of the tools. They belong to no one organization. */
export async function checkTotals({ db, scope }: Reading): Promise<Difference[]> {
  if (!scope.isEverything) return [];
  const key = sql.join(totalKey.map((column) => sql.id(column)));
  type Uneven = { id: number; productName: string; specification: string } & Record<
    'kept' | 'keptValue' | 'real' | 'realValue',
    number
  >;
  const { rows } = await sql<Uneven>`
    select product.id, "productName", specification, sum(kept) as kept, sum("keptValue") as "keptValue",
      sum(counted) as real, sum(cost) as "realValue"
    from (
      select ${key}, quantity as kept, value as "keptValue", 0 as counted, 0 as cost from "toolTotal"
      union all
      select ${keyInSql}, 0, 0, 1, cost from tool where place <> 'gone'
    ) as sides join product on product.id = "productId"
    group by product.id, ${key} having sum(kept) <> sum(counted) or sum("keptValue") <> sum(cost)
    order by ${key}`.execute(db);
  return rows.map((row) => ({
    kind: 'productTotal',
    id: row.id,
    subject: productLabel(row),
    recorded: `${row.kept} / ${inYuan(row.keptValue)}`,
    ledger: `${row.real} / ${inYuan(row.realValue)}`,
  }));
}
