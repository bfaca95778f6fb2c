// Each machine's clock and downtime, for one run of the schedule.
import { day } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
import { horizonYears } from '@shared/production/schedule';
import type { WorkCalendar } from '@server/plant/work-calendar';
import { overlap, roundUp, WorkClock } from './work-clock';

const year = 365 * day;

const without = (spans: readonly Span[], gap: Span) =>
  spans.flatMap((span) =>
    overlap(span, gap)
      ? [
          { from: span.from, until: gap.from },
          { from: gap.until, until: span.until },
        ].filter(({ from, until }) => from < until)
      : span,
  );

function remembered<Value>(make: (machineId: number) => Value) {
  const made = new Map<number, Value>();
  return (machineId: number) => {
    const value = made.get(machineId) ?? make(machineId);
    made.set(machineId, value);
    return value;
  };
}

/** `earliestOn` is the start of a machine's oldest unfinished work. Its clock runs from then, or from a year ago. */
export function plantTime(calendar: WorkCalendar, now: number, earliestOn: (machineId: number) => number) {
  // Plans are stored in whole seconds.
  const downtimes = Map.groupBy(
    calendar.downtimes.map((down) => ({ ...down, from: -roundUp(-down.from, 1000), until: roundUp(down.until, 1000) })),
    ({ machineId }) => machineId,
  );
  const downIn = (machineId: number, span: Span) =>
    (downtimes.get(machineId) ?? []).filter((down) => overlap(down, span));
  const rangeOf = (machineId: number) => ({
    from: roundUp(Math.max(Math.min(earliestOn(machineId), now), now - year), day) - day,
    until: roundUp(now + horizonYears * year, day),
  });

  const shiftClock = remembered((id) => new WorkClock(rangeOf(id), (span) => calendar.workingSpans(id, span)));
  const clock = remembered((id) =>
    downtimes.has(id)
      ? new WorkClock(rangeOf(id), (span) => downIn(id, span).reduce(without, calendar.workingSpans(id, span)))
      : shiftClock(id),
  );
  return {
    clock,
    /** As if the machine were never down. */
    shiftClock,
    downIn,
  };
}

export type PlantTime = ReturnType<typeof plantTime>;
