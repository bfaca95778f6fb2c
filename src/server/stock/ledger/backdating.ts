import { sql } from 'kysely';
import { isStock, stockStatuses } from '@shared/stock/tool-flow';
import type { Db } from '@server/core/db/schema';
import type { Position } from './position';

/** A slip's time has whole seconds, so it may stand for any moment of its second. */
export const endOfSecond = (time: number) => time - (time % 1000) + 999;

/**
 * The fewest pieces of a product that the books have had in a position at the end of any second from `time` until now.
 * All stock in one place counts together, set aside or not.
 */
export async function lowestBalance(db: Db, productId: number, { status, place, placeId }: Position, time: number) {
  const statuses = isStock(status) ? stockStatuses : [status];
  const { present } = await db
    .selectFrom('toolTotal')
    .select(sql<number>`coalesce(sum(quantity), 0)`.as('present'))
    .where((eb) => eb.and({ productId, place, placeId: placeId ?? 0 }))
    .where('status', 'in', statuses)
    .executeTakeFirstOrThrow();

  const moved = (end: 'from' | 'to') => sql`case when ${sql.ref(`${end}Place`)} = ${place}
    and coalesce(${sql.ref(`${end}PlaceId`)}, 0) = ${placeId ?? 0}
    and ${sql.ref(`${end}Status`)} in (${sql.join(statuses)}) then quantity else 0 end`;
  const second = sql`"occurredAt" / 1000`;
  const changes = await db
    .selectFrom('movement')
    .select(sql<number>`sum(${moved('to')} - ${moved('from')})`.as('change'))
    .where('productId', '=', productId)
    .where('occurredAt', '>', endOfSecond(time))
    .groupBy(second)
    .orderBy(second, 'desc')
    .execute();

  let [balance, lowest] = [present, present];
  for (const { change } of changes) lowest = Math.min(lowest, (balance -= change));
  return lowest;
}
