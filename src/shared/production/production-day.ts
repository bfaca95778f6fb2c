// Production's calendar. A night shift belongs to the day on which it began, so a day ends when its night shift does.
import dayjs from 'dayjs';
import { endsNextDay, shiftAt, shiftLength, type ShiftTimes } from '../crib/shift-times';
import { dateFormat, day as dayLength, instantOf, minute, wallClock } from '../time';

interface Calendar {
  /** The enabled shifts. */
  shifts: readonly ShiftTimes[];
  timeZone: string;
}

/** `from` belongs to the day and `until` to the next. */
interface ProductionDay {
  day: string;
  from: number;
  until: number;
}

const sinceMidnight = (time: string) => (Number(time.slice(0, 2)) * 60 + Number(time.slice(3))) * minute;

/** The production day that an instant falls in, or the one so many days before it. */
export function productionDayAt({ shifts, timeZone }: Calendar, instant: number, daysBefore = 0): ProductionDay {
  const date = dayjs.utc(shiftAt(shifts, instant, timeZone).productionDay).subtract(daysBefore, 'day');
  const start = date.add(sinceMidnight(shifts.find(endsNextDay)?.endTime ?? '00:00'), 'millisecond');
  return {
    day: date.format(dateFormat),
    from: instantOf(start, timeZone),
    until: instantOf(start.add(1, 'day'), timeZone),
  };
}

/** A clock that runs only during shifts. Only the difference between two of its readings means anything. */
function shiftClock({ shifts, timeZone }: Calendar, instant: number) {
  const wall = wallClock(instant, timeZone).valueOf();
  return shifts.reduce((total, shift) => {
    const [since, length] = [wall - sinceMidnight(shift.startTime), shiftLength(shift) * minute];
    const days = Math.floor(since / dayLength);
    return total + days * length + Math.min(since - days * dayLength, length);
  }, 0);
}

/**
 * The pieces of a plan that are due in a period. Its quantity is spread evenly over the shift time between its start and
 * end, or over all of that time if no shift falls in it. Running totals are rounded, so its days add up to its quantity.
 */
export function plannedBetween(
  calendar: Calendar,
  plan: { startAt: number; endAt: number; quantity: number },
  { from, until }: Omit<ProductionDay, 'day'>,
) {
  const inShifts = shiftClock(calendar, plan.endAt) > shiftClock(calendar, plan.startAt);
  const elapsed = (instant: number) =>
    inShifts ? shiftClock(calendar, instant) - shiftClock(calendar, plan.startAt) : instant - plan.startAt;
  const dueBy = (instant: number) => {
    if (instant <= plan.startAt) return 0;
    return instant >= plan.endAt ? plan.quantity : Math.round((plan.quantity * elapsed(instant)) / elapsed(plan.endAt));
  };
  return dueBy(until) - dueBy(from);
}
