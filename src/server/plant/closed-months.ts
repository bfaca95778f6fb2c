// What a booking must know of the months: where the books begin, and what is closed.
import { formatDate, instantOf, startOfDay, wallClock } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { foundedAt, monthAfter, type Month } from './months';

/** Only months that have ended are stored, so for something that happens now there are none. */
const endingAfter = (db: Db, time: number) =>
  db.selectFrom('month').selectAll().where('endAt', '>', time).orderBy('endAt').execute();

/** Refuses a time in a closed month, or before one. */
export async function requireOpenMonth({ db }: Reading, time: number, field: string) {
  const closed = (await endingAfter(db, time)).findLast(({ closedAt }) => closedAt !== null);
  if (closed) throw new Refusal('month.error.closed', { month: closed.name }, { field });
}

/** The time in a month at which something is booked that belongs before it. */
export const postingIn = ({ beginAt, endAt }: Month, now: number) => Math.max(beginAt, Math.min(now, endAt - 1000));

/** For a time in a closed month, or before one, when it is booked in the first open month. */
export async function pastClosedMonths({ db, now, settings }: Reading, time: number) {
  const closed = (await endingAfter(db, time)).findLast(({ closedAt }) => closedAt !== null);
  if (!closed) return undefined;
  const [next] = await endingAfter(db, closed.endAt);
  return postingIn(next ?? monthAfter(closed, settings.timeZone), now);
}

/**
 * The books begin with the month in which the factory was founded, or with an earlier opening balance. That may reach a
 * year further back.
 */
export async function requireBooksBegun({ db, now, settings }: Reading, time: number, isOpening: boolean) {
  const { timeZone } = settings;
  const founding = wallClock(await foundedAt(db, now), timeZone).startOf('month');
  let begin = instantOf(isOpening ? founding.subtract(1, 'year') : founding, timeZone);
  if (time >= begin) return;

  const opening = await db
    .selectFrom('movement')
    .select('occurredAt')
    .where('occurredAt', '<', begin)
    .where('action', '=', 'opening')
    .where((eb) =>
      eb.not(eb.exists(eb.selectFrom('movement as void').select('id').whereRef('void.reversesId', '=', 'movement.id'))),
    )
    .orderBy('occurredAt')
    .limit(1)
    .executeTakeFirst();
  if (opening && !isOpening) begin = startOfDay(opening.occurredAt, timeZone);
  if (time >= begin) return;
  const key = isOpening ? 'month.error.openingTooEarly' : 'month.error.beforeBooks';
  throw new Refusal(key, { date: formatDate(begin, timeZone) }, { field: 'occurredAt' });
}
