// Production's calendar. A night shift belongs to the day on which it began, so a day ends when its night shift does.
import dayjs from 'dayjs';
import { dateFormat, instantOf, minute, wallClock } from '../core/time';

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

/** Shifts that were replaced before machines could choose among them were stored without their ids. */
export type Shift = ShiftTimes & { id?: number; name: string };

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

export const periodOn = (calendar: Calendar, day: string) =>
  calendar.findLast(({ firstDay }) => firstDay <= day) ?? calendar[0];

function startOf(calendar: Calendar, day: string) {
  const { firstDay, from, shifts, timeZone } = periodOn(calendar, day);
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
  const start = Date.parse(day) + sinceMidnight(shift.startTime);
  const instantAt = (wall: number) => instantOf(dayjs.utc(wall), timeZone);
  return { from: instantAt(start), until: instantAt(start + shiftLength(shift) * minute) };
}

/** The last time that a shift began, up to `instant`, and when it then ends. */
export function latestTurnOf(shift: ShiftTimes, instant: number, timeZone: string): Span {
  const wall = wallClock(instant, timeZone);
  const today = wall.startOf('day').add(sinceMidnight(shift.startTime), 'millisecond');
  return turnOn(shift, wall.subtract(today.isAfter(wall) ? 1 : 0, 'day').format(dateFormat), timeZone);
}
