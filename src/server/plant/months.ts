// The factory's months. One that has ended keeps its bounds once they are stored, and the next begins where it ended.
import dayjs from 'dayjs';
import { monthFormat } from '@shared/plant/months';
import { day, instantOf, wallClock } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import type { Db, Row } from '@server/core/db/schema';

/** `id` is null until its bounds are stored. */
export type Month = Omit<Row<'month'>, 'id'> & { id: number | null };

export const firstDayOf = (name: string) => dayjs.utc(`${name}-01`);
export const shiftMonth = (name: string, by: number) => firstDayOf(name).add(by, 'month').format(monthFormat);
const nameAt = (instant: number, timeZone: string) => wallClock(instant, timeZone).format(monthFormat);

function calendarMonth(name: string, timeZone: string): Month {
  const first = firstDayOf(name);
  const [beginAt, endAt] = [instantOf(first, timeZone), instantOf(first.add(1, 'month'), timeZone)];
  return { id: null, name, beginAt, endAt, timeZone, closedAt: null, closedBy: '', heldOpen: 0 };
}

export const monthAfter = ({ name, endAt }: Month, timeZone: string): Month => ({
  ...calendarMonth(shiftMonth(name, 1), timeZone),
  beginAt: endAt,
});

/** Every month, stored or not. They follow one another without a gap or an overlap. */
export async function calendarOf({ db, settings: { timeZone } }: Pick<Reading, 'db' | 'settings'>) {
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

export type Calendar = Awaited<ReturnType<typeof calendarOf>>;

/** The earliest that anything was entered, whatever date it was given. */
export async function foundedAt(db: Db, now: number) {
  const org = await db.selectFrom('org').select('createdAt').orderBy('createdAt').limit(1).executeTakeFirst();
  const first = await db.selectFrom('movement').select('recordedAt').orderBy('id').limit(1).executeTakeFirst();
  return Math.min(org?.createdAt ?? now, first?.recordedAt ?? now, now);
}
