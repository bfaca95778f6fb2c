// How fast each product leaves the stock for good, in the whole factory.
import { sql } from 'kysely';
import { day, startOfDay } from '@shared/core/time';
import { paceOf, useWindow, type DayOfUse } from '@shared/purchasing/reorder';
import type { Reading } from '@server/core/context';
import { notVoided } from '@server/stock/ledger/movements';

/** A wrong take, and a tool that was still good, go back on the shelf. Putting back a wrong fill undoes no take. */
const isUse = sql`(movement.action = 'take' or movement.action = 'putBack' and movement."fromStatus" <> 'replenishmentMistake')`;

/** The pace of each product that has been taken lately, by its id. A loan is no use. */
export async function dailyUseOf({ db, now, settings }: Reading) {
  const tomorrow = startOfDay(now, settings.timeZone) + day;
  const daysAgo = (time: string) => sql<number>`((${sql.lit(tomorrow - 1)} - ${sql.ref(time)}) / ${sql.lit(day)})`;
  const { rows } = await sql<DayOfUse & { productId: number }>`
    select coalesce(product."mergedIntoId", product.id) as "productId", ${daysAgo('movement.occurredAt')} as "daysAgo",
      sum(case movement.action when 'take' then movement.quantity else -movement.quantity end) as quantity
    from movement cross join product
    where movement."occurredAt" >= ${tomorrow - useWindow * day} and movement."occurredAt" < ${tomorrow}
      and movement.action in ('take', 'putBack') and ${isUse} and movement.lent = 0 and ${notVoided}
      and product.id = movement."productId"
    group by 1, 2`.execute(db);

  const firstBookings = await sql<{ productId: number; daysAgo: number | null }>`
    select coalesce(product."mergedIntoId", product.id) as "productId",
      (select ${daysAgo('movement.occurredAt')} from movement
        where movement.id = (select min(id) from movement where "productId" = product.id)) as "daysAgo"
    from product`.execute(db);
  const ages = new Map<number, number>();
  // A late entry may be older than the first booking.
  for (const { productId, daysAgo: first } of [...firstBookings.rows, ...rows])
    ages.set(productId, Math.max(ages.get(productId) ?? 0, (first ?? 0) + 1));

  const byProduct = Map.groupBy(rows, ({ productId }) => productId);
  return new Map([...byProduct].map(([productId, history]) => [productId, paceOf(history, ages.get(productId) ?? 0)]));
}
