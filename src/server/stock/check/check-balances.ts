import { sql } from 'kysely';
import type { Difference } from '@shared/stock/stock-check';
import type { Reading } from '@server/core/context';
import { monthCalendarOf } from '@server/plant/months';
import { productLabel } from '@server/catalogue/products';
import { inYuan } from './check-tools';
import { isStockAt } from '../ledger/postings';

type Uneven = { id: number; productName: string; specification: string } & Record<
  'stored' | 'storedValue' | 'posted' | 'postedValue',
  number
>;

/** The last closed month's balances must be the sum of everything that was posted before its end. */
export async function checkMonthBalances(reading: Reading): Promise<Difference[]> {
  const { lastClosed } = await monthCalendarOf(reading);
  if (!reading.scope.isEverything || !lastClosed) return [];
  const sign = sql`case when ${isStockAt('to')} then 1 else -1 end`;
  const { rows } = await sql<Uneven>`
    select product.id, "productName", specification, sum(kept) as stored, sum("keptValue") as "storedValue",
      sum(moved) as posted, sum("movedValue") as "postedValue"
    from (
      select "productId", quantity as kept, value as "keptValue", 0 as moved, 0 as "movedValue"
      from "monthStock" where "monthId" = ${lastClosed.id} and part = 'closing'
      union all
      select "productId", 0, 0, ${sign} * quantity, ${sign} * value from movement
      where ${isStockAt('from')} <> ${isStockAt('to')} and coalesce("postedAt", "occurredAt") < ${lastClosed.endAt}
    ) as sides join product on product.id = "productId"
    group by product.id having sum(kept) <> sum(moved) or sum("keptValue") <> sum("movedValue")
    order by product.id`.execute(reading.db);
  return rows.map((row) => ({
    kind: 'monthBalance',
    id: row.id,
    subject: `${lastClosed.name} ${productLabel(row)}`,
    recorded: `${row.stored} / ${inYuan(row.storedValue)}`,
    ledger: `${row.posted} / ${inYuan(row.postedValue)}`,
  }));
}
