// Spreads a plan's pieces over its machine's working time.
import { day as dayLength } from '../core/time';
import { productionDay, type Span } from './production-day';
import { lengthOf, spansByDay, workingDay, workingTimeOf, type WorkRules } from './working-time';

interface Planned {
  machineId: number;
  startAt: number;
  endAt: number;
  quantity: number;
}

/** A plan with a mistyped year must not cost a walk through centuries, so a longer span is estimated from this much. */
const longestWalk = 731 * dayLength;

const measure =
  (spansIn: ReturnType<typeof spansByDay>) =>
  (machineId: number, { from, until }: Span) =>
    lengthOf(spansIn(machineId, { from, until: Math.min(until, from + longestWalk) })) *
    Math.max(1, (until - from) / longestWalk);

/** The stretches of time between changes to the calendar, each with the calendar as it stood then. */
function stretchesOf(rules: WorkRules) {
  const changedOn = new Set([
    ...[...rules.calendar, ...rules.weeks].map(({ firstDay }) => firstDay),
    ...[...rules.entries.values()].flat().flatMap(({ enteredOn, removedOn }) => [enteredOn, removedOn ?? '']),
  ]);
  return [...changedOn].sort().map((knownOn) => ({
    from: knownOn ? productionDay(rules.calendar, knownOn).from : -Infinity,
    workingTime: measure(workingTimeOf(rules, knownOn)),
    timeOutsideHolidays: measure(
      spansByDay(rules, (machineId, day) =>
        workingDay(rules, machineId, day, knownOn).kind === 'holiday' ? [] : [productionDay(rules.calendar, day)],
      ),
    ),
  }));
}

/**
 * Gives the pieces of a plan that are due in a span. Its quantity is spread evenly over the working time between its
 * start and end. A plan with none was put outside it on purpose, and is spread by the clock, but never over a holiday.
 * Running totals are rounded, so its days add up to its quantity.
 */
export function piecesDueOf(rules: WorkRules) {
  const stretches = stretchesOf(rules);

  /** Each stretch spreads what is left as if its calendar held to the end, so a change alters no earlier day. */
  function dueBy({ machineId, startAt, endAt, quantity }: Planned, instant: number) {
    let due = 0;
    for (const [index, stretch] of stretches.entries()) {
      const from = Math.max(startAt, stretch.from);
      const until = Math.min(instant, endAt, stretches[index + 1]?.from ?? Infinity);
      if (from >= until) continue;
      for (const timeIn of [stretch.workingTime, stretch.timeOutsideHolidays]) {
        const left = timeIn(machineId, { from, until: endAt });
        if (left === 0) continue;
        due += (quantity - due) * (timeIn(machineId, { from, until }) / left);
        break;
      }
    }
    return Math.round(due);
  }

  return (plan: Planned, { from, until }: Span) =>
    Math.max(from, plan.startAt) < Math.min(until, plan.endAt) ? dueBy(plan, until) - dueBy(plan, from) : 0;
}
