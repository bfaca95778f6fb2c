// Production's calendar. A night shift belongs to the day on which it began, so a day ends when its night shift does.
import dayjs from 'dayjs';
import { dateFormat, day as dayLength, instantOf, minute, wallClock } from '../core/time';

/** `HH:mm` on the factory's clock. A shift that ends before it starts runs past midnight. */
export interface ShiftTimes {
  startTime: string;
  endTime: string;
}

const minutesInDay = 24 * 60;

const minutesOf = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

/** In minutes. */
export function shiftLength({ startTime, endTime }: ShiftTimes): number {
  const difference = minutesOf(endTime) - minutesOf(startTime);
  return difference < 0 ? difference + minutesInDay : difference;
}

export const endsNextDay = (shift: ShiftTimes) => minutesOf(shift.startTime) + shiftLength(shift) > minutesInDay;

/** A shift has its first minute and not its last, so one may start as another ends. */
const covers = (shift: ShiftTimes, minuteOfDay: number) =>
  (minuteOfDay - minutesOf(shift.startTime) + minutesInDay) % minutesInDay < shiftLength(shift);

export const shiftsOverlap = (a: ShiftTimes, b: ShiftTimes) =>
  covers(a, minutesOf(b.startTime)) || covers(b, minutesOf(a.startTime));

/**
 * The shift that an instant falls in, and its production day (`yyyy-MM-dd`): the day on which that shift began.
 * Between shifts there is none, and the day is the calendar's.
 */
export function shiftAt<Shift extends ShiftTimes>(shifts: readonly Shift[], instant: number, timeZone: string) {
  const wall = wallClock(instant, timeZone);
  const minuteOfDay = wall.hour() * 60 + wall.minute();
  const shift = shifts.find((candidate) => covers(candidate, minuteOfDay));
  const beganYesterday = shift !== undefined && minuteOfDay < minutesOf(shift.startTime);
  return { shift, productionDay: wall.subtract(beganYesterday ? 1 : 0, 'day').format(dateFormat) };
}

export type Shift = ShiftTimes & { name: string };

/** The enabled shifts and the time zone that hold from the start of one production day until the next period's. */
export interface CalendarPeriod {
  firstDay: string;
  from: number;
  shifts: readonly Shift[];
  timeZone: string;
}

/** Oldest first. The first period has no beginning, and the last no end. */
export type Calendar = readonly [CalendarPeriod, ...CalendarPeriod[]];

/** `from` belongs to it and `until` does not. */
export interface Span {
  from: number;
  until: number;
}

const sinceMidnight = (time: string) => minutesOf(time) * minute;

export const addDays = (day: string, days: number) => dayjs.utc(day).add(days, 'day').format(dateFormat);

export const periodAt = (calendar: Calendar, instant: number) =>
  calendar.findLast(({ from }) => from <= instant) ?? calendar[0];

function startOf(calendar: Calendar, day: string) {
  const { firstDay, from, shifts, timeZone } = calendar.findLast((period) => period.firstDay <= day) ?? calendar[0];
  const start = dayjs.utc(day).add(sinceMidnight(shifts.find(endsNextDay)?.endTime ?? '00:00'), 'millisecond');
  // A period's first day starts where the day before it ended, so that no hour is lost or counted twice.
  return day === firstDay ? from : Math.max(from, instantOf(start, timeZone));
}

export const productionDay = (calendar: Calendar, day: string) => ({
  day,
  from: startOf(calendar, day),
  until: startOf(calendar, addDays(day, 1)),
});

/** The production day that an instant falls in, and its shift if it is in one. */
export function productionDayAt(calendar: Calendar, instant: number) {
  const { firstDay, shifts, timeZone } = periodAt(calendar, instant);
  const { shift, productionDay: day } = shiftAt(shifts, instant, timeZone);
  return { ...productionDay(calendar, day < firstDay ? firstDay : day), shift };
}

/** When a shift that begins on `day` starts and ends. */
export function turnOn(shift: ShiftTimes, day: string, timeZone: string): Span {
  const start = dayjs.utc(day).add(sinceMidnight(shift.startTime), 'millisecond');
  return { from: instantOf(start, timeZone), until: instantOf(start.add(shiftLength(shift), 'minute'), timeZone) };
}

/** The last time that a shift began, up to `instant`, and when it then ends. */
export function latestTurnOf(shift: ShiftTimes, instant: number, timeZone: string): Span {
  const wall = wallClock(instant, timeZone);
  const today = wall.startOf('day').add(sinceMidnight(shift.startTime), 'millisecond');
  return turnOn(shift, wall.subtract(today.isAfter(wall) ? 1 : 0, 'day').format(dateFormat), timeZone);
}

/** A clock that runs only during shifts. Only the difference between two of its readings means anything. */
function shiftClock({ shifts, timeZone }: CalendarPeriod, instant: number) {
  const wall = wallClock(instant, timeZone).valueOf();
  return shifts.reduce((total, shift) => {
    const [since, length] = [wall - sinceMidnight(shift.startTime), shiftLength(shift) * minute];
    const days = Math.floor(since / dayLength);
    return total + days * length + Math.min(since - days * dayLength, length);
  }, 0);
}

/** The time of a span that falls in shifts, by those that hold at its end. */
export function shiftTimeIn(calendar: Calendar, { from, until }: Span) {
  const period = periodAt(calendar, until);
  return shiftClock(period, until) - shiftClock(period, from);
}

/** How much of a span has passed at `instant`, from 0 to 1: in shift time, or in clock time if no shift falls in it. */
function sharePassed(period: CalendarPeriod, { from, until }: Span, instant: number) {
  const inShifts = (end: number) => shiftClock(period, end) - shiftClock(period, from);
  return inShifts(until) > 0 ? inShifts(instant) / inShifts(until) : (instant - from) / (until - from);
}

interface Planned {
  startAt: number;
  endAt: number;
  quantity: number;
}

/** Each period spreads what is left of the plan as if its shifts held to the end, so a later one changes no earlier day. */
function dueBy(calendar: Calendar, { startAt, endAt, quantity }: Planned, instant: number) {
  if (instant >= endAt) return quantity;
  let due = 0;
  for (const [index, period] of calendar.entries()) {
    const [from, until] = [Math.max(startAt, period.from), Math.min(instant, calendar[index + 1]?.from ?? Infinity)];
    if (from < until) due += (quantity - due) * sharePassed(period, { from, until: endAt }, until);
  }
  return Math.round(due);
}

/**
 * The pieces of a plan that are due in a span. Its quantity is spread evenly over the shift time between its start and
 * end. Running totals are rounded, so its days add up to its quantity.
 */
export const plannedBetween = (calendar: Calendar, plan: Planned, { from, until }: Span) =>
  from < until ? dueBy(calendar, plan, until) - dueBy(calendar, plan, from) : 0;
