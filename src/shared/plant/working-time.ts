// When the factory and each machine work: the shifts, on the days that the week and the dated entries allow.
import { day as dayLength } from '../core/time';
import { addDays, productionDay, turnOn, type Calendar, type Span } from './production-day';

/** Sorted, with those that touch or overlap joined. */
function merged(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const { from, until } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.until) last.until = Math.max(last.until, until);
    else if (from < until) result.push({ from, until });
  }
  return result;
}

const dayNumber = (instant: number) => Math.floor(instant / dayLength);

export function workingTimeOf(calendar: Calendar) {
  const days = new Map<number, Span[]>();
  function spansOn(number: number) {
    const day = addDays('1970-01-01', number);
    const { shifts, timeZone } = calendar.findLast(({ firstDay }) => firstDay <= day) ?? calendar[0];
    const spans =
      shifts.length > 0 ? shifts.map((shift) => turnOn(shift, day, timeZone)) : [productionDay(calendar, day)];
    days.set(number, spans);
    return spans;
  }

  return (_machineId: number | null, { from, until }: Span) => {
    const spans: Span[] = [];
    // The margin allows for any time zone, and for a night that began the day before.
    for (let number = dayNumber(from) - 2; number <= dayNumber(until) + 1; number++)
      for (const span of days.get(number) ?? spansOn(number))
        spans.push({ from: Math.max(from, span.from), until: Math.min(until, span.until) });
    return merged(spans.filter((span) => span.from < span.until));
  };
}
