import dayjs, { type Dayjs } from 'dayjs';
import utc from 'dayjs/plugin/utc.js';

dayjs.extend(utc);

export const minute = 60_000;
export const hour = 60 * minute;
export const day = 24 * hour;

export const dateFormat = 'YYYY-MM-DD';
export const timeFormat = 'YYYY-MM-DD HH:mm:ss';

// The offset is worked out from the clock, since a TV's browser cannot name it.
const clockFields = {
  year: 'numeric',
  month: 'numeric',
  day: 'numeric',
  hour: 'numeric',
  minute: 'numeric',
  hour12: false,
} as const;

const zones = new Map<string, { format: Intl.DateTimeFormat; offsets: Map<number, number> }>();

/** Offsets change only on a quarter of an hour, and Intl is slow, so each quarter is asked for once. */
function offsetAt(instant: number, timeZone: string): number {
  let zone = zones.get(timeZone);
  if (!zone || zone.offsets.size > 50_000) {
    zone = { format: new Intl.DateTimeFormat('en-US', { timeZone, ...clockFields }), offsets: new Map() };
    zones.set(timeZone, zone);
  }
  const quarter = Math.floor(instant / (15 * minute));
  let offset = zone.offsets.get(quarter);
  if (offset === undefined) {
    const start = quarter * 15 * minute;
    const parts = zone.format.formatToParts(start);
    const shown = (field: string) => Number(parts.find(({ type }) => type === field)?.value);
    // Midnight may be written as 24.
    offset = Date.UTC(shown('year'), shown('month') - 1, shown('day'), shown('hour') % 24, shown('minute')) - start;
    zone.offsets.set(quarter, offset);
  }
  return offset;
}

/** What a clock on the factory's wall shows at `instant`, held as UTC so that the computer's own zone never counts. */
export const wallClock = (instant: number, timeZone: string): Dayjs => dayjs.utc(instant + offsetAt(instant, timeZone));

/** The inverse of `wallClock`. */
export function instantOf(wall: Dayjs, timeZone: string): number {
  const guess = wall.valueOf() - offsetAt(wall.valueOf(), timeZone);
  return wall.valueOf() - offsetAt(guess, timeZone);
}

/** When summer time ends, an hour is shown twice. For any other time the two are the same. */
export function instantsOf(wall: Dayjs, timeZone: string): [first: number, last: number] {
  const shown = wall.valueOf();
  const [first = instantOf(wall, timeZone), last = first] = [-day, day]
    .map((away) => shown - offsetAt(shown + away, timeZone))
    .filter((instant) => instant + offsetAt(instant, timeZone) === shown);
  return [first, last];
}

// Reports and exports write thousands of these, and dayjs takes ten times as long.
export const formatTime = (instant: number, timeZone: string) =>
  new Date(instant + offsetAt(instant, timeZone)).toISOString().slice(0, timeFormat.length).replace('T', ' ');
export const formatDate = (instant: number, timeZone: string) =>
  formatTime(instant, timeZone).slice(0, dateFormat.length);
export const startOfDay = (instant: number, timeZone: string) =>
  instantOf(wallClock(instant, timeZone).startOf('day'), timeZone);

export const years = { first: 1970, last: 2999 };

/** Reads `yyyy-MM-dd` or `yyyy-MM-dd HH:mm:ss`. A day that does not exist, or is outside `years`, is undefined. */
export function parseWallClock(text: string): Dayjs | undefined {
  const wall = dayjs.utc(text);
  const exists = wall.isValid() && [wall.format(dateFormat), wall.format(timeFormat)].includes(text);
  return exists && wall.year() >= years.first && wall.year() <= years.last ? wall : undefined;
}

export function isTimeZone(name: string): boolean {
  try {
    return Number.isFinite(offsetAt(0, name));
  } catch {
    return false;
  }
}

export const maxRangeMonths = 6;

/** A clock that is set back by no more than this has only been corrected. */
export const smallCorrection = 30 * minute;

/** A New Year shutdown of four weeks, with a week to spare. */
export const longestHoliday = 35 * day;

export const clockTroubles = ['behind', 'ahead'] as const;
export type ClockTrouble = (typeof clockTroubles)[number];
