// In which month a movement counts. A late entry must not leave any month with negative stock, in pieces or at any cost.
import { sql, type SqlBool } from 'kysely';
import { isStock, stockStatuses } from '@shared/stock/tool-flow';
import { withMerged } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { monthCalendarOf, pastClosedMonths, postingIn } from '@server/plant/months';
import { countsInBooks, isStockAt, postedIn } from './movements';
import type { Position, Tool } from './position';

interface Entry {
  productId: number;
  from: Position | undefined;
  to: Position;
  occurredAt: number;
  /** A void has its original's. */
  postedAt?: number | null;
  reversesId?: number | null;
}

async function latestPosting(db: Db, tools: readonly Tool[]) {
  let latest = 0;
  for (const ids of batches(tools.map(({ id }) => id))) {
    const { postedAt } = await db
      .selectFrom('movementTool as line')
      .innerJoin('movement', 'movement.id', 'line.movementId')
      .select((eb) => eb.fn.max('postedAt').as('postedAt'))
      .where('line.toolId', 'in', ids)
      .where(countsInBooks)
      .executeTakeFirstOrThrow();
    latest = Math.max(latest, postedAt ?? 0);
  }
  return latest;
}

/** Whether a month ended with enough stock in that place at each of these tools' costs, and of their owner. */
async function endedWith(db: Db, endAt: number, { place, placeId }: Position, tools: readonly Tool[]) {
  const isAt = (end: 'from' | 'to') => sql<SqlBool>`(${isStockAt(end)}
    and ${sql.ref(`${end}Place`)} = ${place} and ${sql.ref(`${end}PlaceId`)} = ${placeId})`;
  for (const alike of Map.groupBy(tools, (tool) => `${tool.cost} ${tool.consigned}`).values()) {
    const [{ productId, cost, consigned }] = alike as [Tool];
    const { present } = await db
      .selectFrom('tool')
      .select(({ fn }) => fn.countAll<number>().as('present'))
      .where((eb) => eb.and({ productId, place, placeId, cost, consigned }))
      .where('status', 'in', stockStatuses)
      .executeTakeFirstOrThrow();
    const { gained } = await db
      .selectFrom('movement')
      .innerJoin('movementTool as line', 'line.movementId', 'movement.id')
      .select(sql<number>`coalesce(sum(case when ${isAt('to')} then 1 else -1 end), 0)`.as('gained'))
      .where('movement.productId', 'in', await withMerged(db, [productId]))
      .where('line.cost', '=', cost)
      .where('line.consigned', '=', consigned)
      .where(postedIn({ begin: endAt }))
      .where(sql<SqlBool>`${isAt('to')} <> ${isAt('from')}`)
      .executeTakeFirstOrThrow();
    if (present - gained < alike.length) return false;
  }
  return true;
}

function leavesStock({ from, to }: Entry) {
  const stays = from?.place === to.place && from.placeId === to.placeId && isStock(to.status);
  return from && isStock(from.status) && !stays ? from : undefined;
}

/**
 * When a movement counts in the statement and the tool cost. Null is when it happened. Call it before the tools are
 * moved. The caller holds the product's lock, which keeps a month from closing meanwhile.
 */
export async function postingTime(reading: Reading, entry: Entry, tools: readonly Tool[]): Promise<number | null> {
  const { db, now } = reading;
  const { occurredAt, postedAt: own = null } = entry;
  const postedAt = (await pastClosedMonths(reading, own ?? occurredAt)) ?? own;
  const time = postedAt ?? occurredAt;
  if (time >= now) return postedAt;
  const calendar = await monthCalendarOf(reading);
  const ended = calendar.between(time, now).filter(({ endAt }) => endAt <= now);
  if (!ended[0]) return postedAt;

  // These tools may already have a posting in a later month, made while this one was closed. This one cannot precede it.
  let latest = await latestPosting(db, tools);
  // An unmarked piece that came later can replace only one of the same cost. Without one, the entry moves to a later month.
  const shelf = entry.reversesId ? undefined : leavesStock(entry);
  for (const { endAt } of ended)
    if (shelf && latest < endAt && !(await endedWith(db, endAt, shelf, tools)))
      latest = postingIn(calendar.at(endAt), now);
  return latest >= ended[0].endAt ? latest : postedAt;
}
