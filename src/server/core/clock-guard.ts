// A workshop PC's clock can be wrong. It is compared with the latest times in the database, so all replicas agree.
import { sql } from 'kysely';
import { longestHoliday, smallCorrection, formatTime, minute, type ClockTrouble } from '@shared/core/time';
import type { Db, Tx } from './db/schema';
import type { Change } from './events';
import type { HasModules } from './module';
import { Refusal } from './refusal';

export interface ClockReading {
  clock: number;
  bookedAt: number;
  seenAt: number;
  trouble: ClockTrouble | null;
}

const lanes = 16;

const latest = sql<{ bookedAt: number | null; seenAt: number | null }>`
  select max("bookedAt") as "bookedAt", max("seenAt") as "seenAt" from "booksTime"`;

export async function setBooksTime(tx: Tx, times: { bookedAt: number; seenAt: number }) {
  await tx
    .insertInto('booksTime')
    .values(Array.from({ length: lanes }, (_, lane) => ({ lane, ...times })))
    .onConflict((conflict) => conflict.column('lane').doUpdateSet(times))
    .execute();
}

export async function judgeClock(db: Db, clock: number): Promise<ClockReading> {
  const [row] = (await latest.execute(db)).rows;
  const [bookedAt, seenAt] = [row?.bookedAt ?? 0, row?.seenAt ?? clock];
  const reading = { clock, bookedAt, seenAt };
  if (clock < bookedAt - smallCorrection) return { ...reading, trouble: 'behind' };
  return { ...reading, trouble: clock > seenAt + longestHoliday ? 'ahead' : null };
}

/** The time that the clock is in conflict with. */
export const booksAt = ({ trouble, bookedAt, seenAt }: ClockReading) => (trouble === 'behind' ? bookedAt : seenAt);

/** The time for a log entry. Dated by a clock that is a year behind, it would be purged the next night. */
export async function logTime(db: Db, now: number) {
  const { trouble, bookedAt } = await judgeClock(db, now);
  return trouble === 'behind' ? bookedAt : now;
}

export class WrongClock extends Refusal {
  constructor(trouble: ClockTrouble, reading: ClockReading, timeZone: string) {
    const shown = (time: number) => formatTime(time, timeZone).slice(0, -3);
    super(`clock.error.${trouble}`, { now: shown(reading.clock), booksAt: shown(booksAt(reading)) });
  }
}

/** The time for a booking. After a small correction it goes on from the last one, so that the two stay in order. */
export function bookingTime(reading: ClockReading, timeZone: string) {
  if (reading.trouble) throw new WrongClock(reading.trouble, reading, timeZone);
  return reading.clock < reading.bookedAt ? reading.bookedAt + 1 : reading.clock;
}

/** `uptime` counts milliseconds whatever the clock is set to. */
export function createClockGuard(clock: () => number, uptime: () => number, { modules }: HasModules) {
  const upkeep = modules.flatMap(({ upkeepTopics = [] }) => upkeepTopics);
  let lastGood: (ClockReading & { uptime: number }) | undefined;
  let lane = Math.floor(Math.random() * lanes);

  /** A gap that this server's uptime explains is no clock jump, unless the stored times have been set back since. */
  function sawItPass({ clock: now, seenAt }: ClockReading) {
    if (!lastGood || seenAt < lastGood.seenAt) return false;
    return now <= lastGood.clock + (uptime() - lastGood.uptime) + longestHoliday;
  }

  async function read(db: Db) {
    const reading = await judgeClock(db, clock());
    if (reading.trouble === 'ahead' && sawItPass(reading)) reading.trouble = null;
    if (!reading.trouble) lastGood = { ...reading, uptime: uptime() };
    return reading;
  }

  /** Notes a transaction's time. This must be its last lock, so that it is held briefly and cannot deadlock. */
  async function note(tx: Tx, { bookedAt, seenAt }: ClockReading, now: number, changes: readonly Change[]) {
    const isBooking = changes.some(({ topic }) => !upkeep.includes(topic));
    if (isBooking ? now <= bookedAt : now < seenAt + minute) return;
    lane = (lane + 1) % lanes;
    const booked = isBooking ? now : 0;
    await sql`update "booksTime" set "bookedAt" = case when "bookedAt" < ${booked} then ${booked} else "bookedAt" end,
      "seenAt" = case when "seenAt" < ${now} then ${now} else "seenAt" end where lane = ${lane}`.execute(tx);
    if (isBooking && lastGood) lastGood.bookedAt = now;
  }

  /** The time for a read. After a small correction it does not lie before what has just been booked. */
  function readingTime() {
    const [now, bookedAt] = [clock(), lastGood?.bookedAt ?? 0];
    return now < bookedAt - smallCorrection ? now : Math.max(now, bookedAt);
  }

  return { read, note, readingTime };
}

export type ClockGuard = ReturnType<typeof createClockGuard>;
