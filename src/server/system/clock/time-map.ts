// Works out when the records that are dated in the future were really made.
import { sql } from 'kysely';
import { longestHoliday, day } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import { declaredTimes, type TimeColumn } from './time-columns';

/** A record was made after `after` and before `before`. */
interface Bounds {
  after: number;
  before: number;
}

type Dated = { was: number } & Partial<Bounds>;

/** For each future time in a journal, the rightly dated entries on either side of it. */
async function boundsInJournals({ db, now, modules }: Reading) {
  const journals = [
    ...declaredTimes({ modules }, 'journals').map(([table, column]) => ({ table, column, counts: sql`true` })),
    // A refusal is not dated by a clock that is behind.
    { table: 'operationLog', column: 'at', counts: sql`ok = 1` },
  ];
  const bounds = new Map<number, Bounds>();
  for (const { table, column, counts } of journals) {
    const [at, rows] = [sql.id(column), sql`from ${sql.id(table)} where ${counts}`];
    const first = sql`(select min(id) ${rows} and ${at} > ${now})`;
    const earlier = await sql<{ at: number | null }>`select max(${at}) as at ${rows} and id < ${first}`.execute(db);
    const since = await sql<{ at: number }>`select ${at} as at ${rows} and id >= ${first} order by id`.execute(db);

    let after = earlier.rows[0]?.at ?? 0;
    let unbounded: Bounds[] = [];
    for (const entry of since.rows) {
      if (entry.at > now) {
        const known = bounds.get(entry.at) ?? { after, before: now + 1 };
        known.after = Math.max(known.after, after);
        bounds.set(entry.at, known);
        unbounded.push(known);
      } else if (entry.at >= after) {
        for (const known of unbounded) known.before = Math.min(known.before, entry.at);
        [after, unbounded] = [entry.at, []];
      }
    }
  }
  return bounds;
}

async function futureTimes({ db, now }: Reading, columns: readonly TimeColumn[]) {
  const times = new Set<number>();
  for (const [table, column] of columns) {
    const at = sql.id(column);
    const { rows } = await sql<{
      at: number;
    }>`select distinct ${at} as at from ${sql.id(table)} where ${at} > ${now}`.execute(db);
    for (const row of rows) times.add(row.at);
  }
  return [...times].sort((a, b) => a - b);
}

/**
 * Groups the times into periods of wrong clock, since it may have been wrong more than once and by different amounts.
 * A time that no journal holds, such as a paper slip's date, joins the period of the booking after it.
 */
function wrongPeriodsOf(times: readonly Dated[]) {
  const periods: Dated[][] = [];
  let hasBounds = false;
  for (const time of times) {
    const period = periods.at(-1);
    if (period && (!hasBounds || time.was - (period.at(-1)?.was ?? 0) <= longestHoliday)) period.push(time);
    else {
      periods.push([time]);
      hasBounds = false;
    }
    hasBounds ||= time.after !== undefined;
  }
  return periods;
}

/** A clock is mostly wrong by whole years or days. Such a shift keeps the time of day, and so the shifts worked. */
function likeliestShift(first: number, least: number, most: number) {
  const yearsBack = (years: number) => first - new Date(first).setUTCFullYear(new Date(first).getUTCFullYear() - years);
  const years = Math.floor(least / (365 * day));
  const candidates = [yearsBack(years), yearsBack(years + 1), Math.ceil(least / day) * day];
  // With no record before it, any number of years would fit.
  return candidates.find((shift) => shift >= least && shift <= Math.min(most, least + longestHoliday)) ?? least;
}

/** Shifts one period as a whole, and squeezes it where it does not fit between its neighbours. */
function place(period: readonly Dated[], now: number): number[] {
  let [least, most, after, before] = [0, Infinity, Infinity, 0];
  for (const time of period) {
    if (time.after === undefined || time.before === undefined) continue;
    [least, most] = [Math.max(least, time.was - time.before + 1), Math.min(most, time.was - time.after)];
    [after, before] = [Math.min(after, time.after), Math.max(before, time.before)];
  }
  const [first, last] = [period[0]?.was ?? now, period.at(-1)?.was ?? now];
  if (before === 0) [least, after, before] = [last - now, 0, now + 1];
  const shift = likeliestShift(first, least, most);

  const capped = period
    .toReversed()
    .map((time) => (before = Math.min(time.was - shift, before - 1, (time.before ?? Infinity) - 1)));
  return capped.reverse().map((at, index) => (after = Math.max(at, after + 1, (period[index]?.after ?? 0) + 1)));
}

export async function timeMapOf(reading: Reading, columns: readonly TimeColumn[]) {
  const { now } = reading;
  const bounds = await boundsInJournals(reading);
  const times = await futureTimes(reading, columns);
  const places = wrongPeriodsOf(times.map((was) => ({ was, ...bounds.get(was) }))).flatMap((period) =>
    place(period, now),
  );
  const moves = new Map(times.map((was, index) => [was, places[index] ?? now]));

  /** A time that no column holds moves as far as the nearest one that does. */
  function trueTime(was: number) {
    const known = was <= now ? was : moves.get(was);
    if (known !== undefined) return known;
    const nearest = times.reduce((a, b) => (Math.abs(b - was) < Math.abs(a - was) ? b : a), times[0] ?? was);
    return Math.min(was - nearest + (moves.get(nearest) ?? now), now);
  }

  return { moves, trueTime, first: times[0] ?? now, last: times.at(-1) ?? now };
}

export type TimeMap = Awaited<ReturnType<typeof timeMapOf>>;
