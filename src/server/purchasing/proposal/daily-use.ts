// How fast each product leaves the stock for good, in the whole factory.
import { sql } from 'kysely';
import { day, startOfDay } from '@shared/core/time';
import { paceOf, useWindow, type DayOfUse } from '@shared/purchasing/reorder';
import { survivorOf, withMerged } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { notVoided } from '@server/stock/ledger/movements';

/** A wrong take, and a tool that was still good, go back on the shelf. Putting back a wrong fill undoes no take. */
const isUse = sql`(movement.action = 'take' or movement.action = 'putBack' and movement."fromStatus" <> 'replenishmentMistake')`;

/** Of these products, or of all. A loan is no use. */
async function pacesOf(db: Db, tomorrow: number, productIds?: readonly number[]) {
  const isAsked = productIds ? sql`product.id in (${sql.join(productIds.map((id) => sql.lit(id)))})` : sql`1 = 1`;
  // SQLite reads the tables in this order: a few products by their own index, and all of them by time.
  const tables = productIds ? sql`product cross join movement` : sql`movement cross join product`;
  const daysAgo = (time: string) => sql<number>`((${sql.lit(tomorrow - 1)} - ${sql.ref(time)}) / ${sql.lit(day)})`;
  const { rows } = await sql<DayOfUse & { productId: number }>`
    select coalesce(product."mergedIntoId", product.id) as "productId", ${daysAgo('movement.occurredAt')} as "daysAgo",
      sum(case movement.action when 'take' then movement.quantity else -movement.quantity end) as quantity
    from ${tables}
    where movement."occurredAt" >= ${tomorrow - useWindow * day} and movement."occurredAt" < ${tomorrow}
      and movement.action in ('take', 'putBack') and ${isUse} and movement.lent = 0 and ${notVoided}
      and product.id = movement."productId" and ${isAsked}
    group by 1, 2`.execute(db);

  const firstBookings = await sql<{ productId: number; daysAgo: number | null }>`
    select coalesce(product."mergedIntoId", product.id) as "productId",
      (select ${daysAgo('movement.occurredAt')} from movement
        where movement.id = (select min(id) from movement where "productId" = product.id)) as "daysAgo"
    from product where ${isAsked}`.execute(db);
  const ages = new Map<number, number>();
  // A late entry may be older than the first booking.
  for (const { productId, daysAgo: first } of [...firstBookings.rows, ...rows])
    ages.set(productId, Math.max(ages.get(productId) ?? 0, (first ?? 0) + 1));

  const byProduct = Map.groupBy(rows, ({ productId }) => productId);
  return new Map([...byProduct].map(([productId, history]) => [productId, paceOf(history, ages.get(productId) ?? 0)]));
}

/** It outlasts a booking, since one changes the pace of its own product alone. */
const shared = { path: 'dailyUse', watches: ['product'] } as const;

/** The pace of each product that has been taken lately, by its id. */
export async function dailyUseOf({ db, now, settings, share }: Reading) {
  const tomorrow = startOfDay(now, settings.timeZone) + day;
  async function ofAll() {
    const last = await db.selectFrom('movement').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
    return { lastId: last?.id ?? 0, paces: await pacesOf(db, tomorrow) };
  }
  const known = await (share?.(shared, `${tomorrow}`, ofAll) ?? ofAll());
  const since = await db
    .selectFrom('movement')
    .select(survivorOf('movement.productId').as('productId'))
    .where('id', '>', known.lastId)
    .execute();
  const paces = new Map(known.paces);
  if (since.length === 0) return paces;

  const booked = await withMerged(db, [...new Set(since.map(({ productId }) => productId))]);
  for (const id of booked) paces.delete(id);
  for (const [id, pace] of await pacesOf(db, tomorrow, booked)) paces.set(id, pace);
  return paces;
}
