// The times and balances of what is entered later than it happened: a paper slip, or a cabinet's delayed event.
import { sql } from 'kysely';
import { formatTime } from '@shared/core/time';
import { isStock, stockStatuses } from '@shared/stock/tool-flow';
import { withMerged } from '@server/catalogue/merged';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import type { Position } from './position';

/** A paper slip's time has whole seconds, so it can mean any moment of that second. */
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
    .where('productId', 'in', await withMerged(db, [productId]))
    .where('occurredAt', '>', endOfSecond(time))
    .groupBy(second)
    .orderBy(second, 'desc')
    .execute();

  let [balance, lowest] = [present, present];
  for (const { change } of changes) lowest = Math.min(lowest, (balance -= change));
  return lowest;
}

/** When an action is entered. During a cabinet's late event, `now` is when that happened instead. */
export const entryTime = (work: Work) => work.late?.enteredAt ?? work.now;

/** When a late entry happened, by its paper slip or by the cabinet's event. Undefined for what happens now. */
export const backdatedTo = (work: Work, slipTime: number | null | undefined) => slipTime ?? work.late?.happenedAt;

/** 1 for a tool that came to where it is after a paper slip was written, else 0. Sorting by it picks those that were there first. */
export function arrivedAfter({ actor }: Work, occurredAt: number) {
  requirePermission(actor, 'cutter:movement:backdate');
  return sql<number>`case when tool."movedAt" > ${endOfSecond(occurredAt)} then 1 else 0 end`;
}

export const tooFewAtSlipTime = (
  { settings }: Work,
  occurredAt: number,
  counts: { place: string; available: number; wanted: number },
) =>
  new Refusal(
    'tool.error.notThereThen',
    { ...counts, time: formatTime(occurredAt, settings.timeZone) },
    { field: 'occurredAt' },
  );
