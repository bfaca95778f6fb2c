// The factory's months. One that has ended keeps its bounds once they are stored, and the next begins where it ended.
import dayjs from 'dayjs';
import { day, instantOf, wallClock, formatDate, startOfDay } from '@shared/core/time';
import { monthFormat } from '@shared/plant/months';
import type { Reading } from '@server/core/context';
import type { Db, Row } from '@server/core/db/schema';
import { hooksOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';

declare module '@server/core/module' {
  interface Hooks {
    /** The date of the earliest booking that counts in a month's figures, if there is one. */
    earliestPosting: (db: Db) => Promise<number | undefined>;
  }
}

/** `id` is null until its bounds are stored. */
export type Month = Omit<Row<'month'>, 'id'> & { id: number | null };

const firstDayOf = (name: string) => dayjs.utc(`${name}-01`);
export const shiftMonth = (name: string, by: number) => firstDayOf(name).add(by, 'month').format(monthFormat);
const nameAt = (instant: number, timeZone: string) => wallClock(instant, timeZone).format(monthFormat);

function calendarMonth(name: string, timeZone: string): Month {
  const first = firstDayOf(name);
  const [beginAt, endAt] = [instantOf(first, timeZone), instantOf(first.add(1, 'month'), timeZone)];
  return { id: null, name, beginAt, endAt, timeZone, closedAt: null, closedBy: '', heldOpen: 0 };
}

const monthAfter = ({ name, endAt }: Month, timeZone: string): Month => ({
  ...calendarMonth(shiftMonth(name, 1), timeZone),
  beginAt: endAt,
});

/** Every month, stored or not. They follow one another without a gap or an overlap. */
export async function monthCalendarOf({ db, settings: { timeZone } }: Pick<Reading, 'db' | 'settings'>) {
  const stored = await db.selectFrom('month').selectAll().orderBy('endAt').execute();
  const byName = new Map(stored.map((month) => [month.name, month]));
  const [first, last] = [stored[0], stored.at(-1)];

  function named(name: string): Month {
    if (first && name < first.name) return calendarMonth(name, first.timeZone);
    if (last && name === shiftMonth(last.name, 1)) return monthAfter(last, timeZone);
    return byName.get(name) ?? calendarMonth(name, timeZone);
  }

  function at(instant: number): Month {
    const near = named(nameAt(instant, timeZone));
    if (instant < near.beginAt) return named(shiftMonth(near.name, -1));
    return instant < near.endAt ? near : named(shiftMonth(near.name, 1));
  }

  /** The months that `[begin, end)` touches, in order. */
  function between(begin: number, end: number): Month[] {
    const found = [];
    for (let month = at(begin); month.beginAt < end; month = named(shiftMonth(month.name, 1))) found.push(month);
    return found;
  }

  /** A time that was typed in today's zone, as it was meant in the zone of its month. */
  function asTyped(instant: number): number {
    // Where clocks change at midnight, a month's first instant does not read as 00:00.
    const next = nameAt(instant + day, timeZone);
    if (instant === calendarMonth(next, timeZone).beginAt) return named(next).beginAt;
    const month = named(nameAt(instant, timeZone));
    const meant = month.timeZone === timeZone ? instant : instantOf(wallClock(instant, timeZone), month.timeZone);
    return Math.min(Math.max(meant, month.beginAt), month.endAt);
  }

  return { first, lastClosed: stored.findLast(({ closedAt }) => closedAt !== null), named, at, between, asTyped };
}

export type MonthCalendar = Awaited<ReturnType<typeof monthCalendarOf>>;

/** The earliest that anything was entered, whatever date it was given. */
async function foundedAt(db: Db, now: number) {
  const org = await db.selectFrom('org').select('createdAt').orderBy('createdAt').limit(1).executeTakeFirst();
  const first = await db.selectFrom('movement').select('recordedAt').orderBy('id').limit(1).executeTakeFirst();
  return Math.min(org?.createdAt ?? now, first?.recordedAt ?? now, now);
}

/** The month that a request names, or else this one. */
export function askedMonth(calendar: MonthCalendar, now: number, name: unknown): Month {
  const month = typeof name === 'string' ? calendar.named(name) : calendar.at(now);
  if (month.beginAt > now && month.closedAt === null)
    throw new Refusal('statement.error.future', {}, { field: 'month' });
  return month;
}

/** Until a month is closed, the books grow backwards with whatever is dated earlier. */
async function beginningOf(reading: Reading, { first, lastClosed }: MonthCalendar, founded: number) {
  if (first && lastClosed) return first.beginAt;
  let begin = Math.min(founded, first?.beginAt ?? founded);
  for (const hook of hooksOf(reading, 'earliestPosting')) begin = Math.min(begin, (await hook(reading.db)) ?? begin);
  return begin;
}

/** The months that the books cover, and which of them closes next and when. */
export async function booksOf(reading: Reading) {
  const { db, now, settings } = reading;
  const calendar = await monthCalendarOf(reading);
  const founded = await foundedAt(db, now);
  const founding = calendar.at(founded);
  const begin = await beginningOf(reading, calendar, founded);
  const months = calendar.between(begin, Math.max(now + 1, calendar.lastClosed?.endAt ?? 0));
  const open = months.filter(({ closedAt }) => closedAt === null);
  const reopened = open.find(({ heldOpen }) => heldOpen);

  /** Opening balances are entered over the first weeks, so the months before the founding wait for that one. */
  function dueAt(month: Month) {
    if (!open.some(({ name }) => name === month.name) || (reopened && month.name >= reopened.name)) return null;
    const { name, endAt } = month.name < founding.name ? founding : month;
    const closingDay = firstDayOf(name).add(1, 'month').date(settings.closingDay);
    return Math.max(endAt, instantOf(closingDay, settings.timeZone));
  }

  /** Months close in order. The founding month takes those before it along, unless one of them was reopened. */
  const isNext = ({ name }: Month) =>
    name === open[0]?.name || (name === founding.name && founding.closedAt === null && !reopened);

  return { calendar, months, open, dueAt, isNext };
}

export type Books = Awaited<ReturnType<typeof booksOf>>;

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
