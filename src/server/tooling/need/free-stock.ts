// The stock that jobs can count on, in the whole factory.
import { sql, type SqlBool } from 'kysely';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { isBarred } from '@server/stock/gauges/state';
import { isOpenSlot } from '@server/stock/slots/slot-access';

/** What is set aside for a planned fill is on its way to a slot, and so counts. */
export const shelfStatuses = ['unused', 'repaired', 'prefill'] as const;
const onShelf = (table: string) =>
  sql<SqlBool>`${sql.table(table)}.status in (${sql.join(shelfStatuses.map((status) => sql.lit(status)))})`;

/** Of a query on `table` and `product`. */
const canBeTaken = (table: string) => sql<SqlBool>`product.enabled = 1 and ${onShelf(table)}
  and case ${sql.table(table)}.place
    when 'slot' then exists (select 1 from slot join cabinet on cabinet.id = slot."cabinetId"
      where slot.id = ${sql.table(table)}."placeId" and ${isOpenSlot})
    when 'storeroom' then exists (select 1 from storeroom
      where storeroom.id = ${sql.table(table)}."placeId" and storeroom.enabled = 1)
    else 1 = 0 end`;

/** Frozen, kept for a cabinet order, or out of calibration. These are few, and each kind is found by an index. */
const withheld = (reading: Reading) => sql<{ productId: number; quantity: number }>`
  select tool."productId", count(*) as quantity
  from (
    select "toolId" as id from "requestTool"
      where "requestId" in (select id from "approvalRequest" where status = 'unapproved' and "ofStock" = 1)
    union select id from tool where "reservedFor" is not null
    union select id from tool where "planId" is not null
      and "planId" in (select id from "fillPlan" where status = 'open' and "workOrderId" is not null)
    union select tool.id from product cross join tool
      where product."calibrationMonths" > 0 and ${onShelf('tool')} and tool."productId" = product.id and ${isBarred(reading)}
  ) as kept cross join tool join product on product.id = tool."productId"
  where tool.id = kept.id and ${canBeTaken('tool')}
  group by tool."productId"`;

export async function freeStockOf(reading: Reading, productIds: readonly number[]) {
  const { db } = reading;
  const stock = new Map<number, number>();
  for (const ids of batches(productIds)) {
    const totals = await db
      .selectFrom('toolTotal as total')
      .innerJoin('product', 'product.id', 'total.productId')
      .select(['total.productId', sql<number>`sum(total.quantity)`.as('quantity')])
      .where('total.productId', 'in', ids)
      .where(canBeTaken('total'))
      .groupBy('total.productId')
      .execute();
    for (const { productId, quantity } of totals) stock.set(productId, quantity);
  }
  for (const { productId, quantity } of (await withheld(reading).execute(db)).rows)
    stock.set(productId, Math.max((stock.get(productId) ?? 0) - quantity, 0));
  return stock;
}
