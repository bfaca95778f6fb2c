import { dateFormat, wallClock } from '../core/time';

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
const covers = (shift: ShiftTimes, minute: number) =>
  (minute - minutesOf(shift.startTime) + minutesInDay) % minutesInDay < shiftLength(shift);

export const shiftsOverlap = (a: ShiftTimes, b: ShiftTimes) =>
  covers(a, minutesOf(b.startTime)) || covers(b, minutesOf(a.startTime));

/**
 * The shift that an instant falls in, and its production day (`yyyy-MM-dd`): the day on which that shift began.
 * Between shifts there is none, and the day is the calendar's.
 */
export function shiftAt<Shift extends ShiftTimes>(shifts: readonly Shift[], instant: number, timeZone: string) {
  const wall = wallClock(instant, timeZone);
  const minute = wall.hour() * 60 + wall.minute();
  const shift = shifts.find((candidate) => covers(candidate, minute));
  const beganYesterday = shift !== undefined && minute < minutesOf(shift.startTime);
  return { shift, productionDay: wall.subtract(beganYesterday ? 1 : 0, 'day').format(dateFormat) };
}
