// When the factory and each machine work: the shifts, on the days that the week and the dated entries allow.
import { day as dayLength } from '../core/time';
import { periodOn, productionDay, turnOn, type Calendar, type ShiftTimes, type Span } from './production-day';

/** A working week, from `firstDay` until the next one of the same machine. A null `machineId` is the factory. */
interface Week {
  machineId: number | null;
  firstDay: string;
  /** 1 is Monday. Null follows the factory. */
  weekdays: number[] | null;
  /** Null is every shift. */
  shiftIds: number[] | null;
}

/** What is said of one day. Only overtime has times. */
export interface DayEntry extends ShiftTimes {
  machineId: number | null;
  kind: 'holiday' | 'working' | 'overtime';
  note: string;
  /** The production days on which it was entered and taken back. */
  enteredOn: string;
  removedOn: string | null;
}

export interface WorkRules {
  calendar: Calendar;
  /** Oldest first. */
  weeks: readonly Week[];
  /** By day. */
  entries: ReadonlyMap<string, readonly DayEntry[]>;
  /** For each machine with rules of its own, the first that has the same ones. All others share the factory's days. */
  sameAs: ReadonlyMap<number | null, number | null>;
}

export const everyWeekday = [1, 2, 3, 4, 5, 6, 7];
export const weekdayOf = (day: string) => new Date(day).getUTCDay() || 7;

export const weekOn = <W extends Week>(weeks: readonly W[], machineId: number | null, day: string) =>
  weeks.findLast((week) => week.machineId === machineId && week.firstDay <= day);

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

export const lengthOf = (spans: readonly Span[]) => spans.reduce((sum, { from, until }) => sum + until - from, 0);

/** The time of merged `spans` that none of `gaps` covers. */
export const lengthOutside = (spans: readonly Span[], gaps: readonly Span[]) =>
  lengthOf(merged([...spans, ...gaps])) - lengthOf(merged(gaps));

const never = '9999-12-31';

/** An entry that was made after its day corrects the past, so it counts as always known. */
const isKnown = ({ enteredOn, removedOn }: DayEntry, day: string, knownOn: string) =>
  (enteredOn <= knownOn || enteredOn > day) && (removedOn === null || removedOn > knownOn);

/**
 * How a day is worked, and why. A dated entry wins over the week, and a machine's own over the factory's. With
 * `knownOn`, it is as that day saw it: later shifts, weeks and entries are left out.
 */
export function workingDay(rules: WorkRules, machineId: number | null, day: string, knownOn = never) {
  const ruledOn = day < knownOn ? day : knownOn;
  const entries = (rules.entries.get(day) ?? []).filter((entry) => isKnown(entry, day, knownOn));
  const rulesFor = (id: number | null) => ({
    week: weekOn(rules.weeks, id, ruledOn),
    entry: entries.find((entry) => entry.machineId === id && entry.kind !== 'overtime'),
    overtime: entries.filter((entry) => entry.machineId === id && entry.kind === 'overtime'),
  });
  const [factory, own] = [rulesFor(null), rulesFor(machineId)];
  const works = (entry: DayEntry | undefined, weekdays: number[] | null | undefined) =>
    entry ? entry.kind === 'working' : (weekdays ?? everyWeekday).includes(weekdayOf(day));

  const entry = own.entry ?? factory.entry;
  const isWorked = works(entry, own.week?.weekdays ?? factory.week?.weekdays);
  const staysOut = own.entry?.kind === 'holiday' || (!isWorked && works(factory.entry, factory.week?.weekdays));
  const overtime = own.overtime.length > 0 || staysOut ? own.overtime : factory.overtime;

  const period = periodOn(rules.calendar, ruledOn);
  const runs = own.week?.shiftIds;
  const shifts = isWorked ? period.shifts.filter(({ id = 0 }) => runs?.includes(id) ?? true) : [];
  const turnOf = (times: ShiftTimes) => turnOn(times, day, period.timeZone);
  // On a period's first day, the last night of the earlier shifts may still be running.
  const inShifts = shifts.map(turnOf).map(({ from, until }) => ({ from: Math.max(from, period.from), until }));
  const regular = isWorked && period.shifts.length === 0 ? [productionDay(rules.calendar, day)] : inShifts;
  return {
    kind: entry ? (isWorked ? 'working' : 'holiday') : isWorked ? 'usual' : 'rest',
    entry,
    shifts,
    overtime,
    regular,
    /** The day's own, so they may run past midnight. */
    spans: merged([...regular, ...overtime.map(turnOf)]),
  } as const;
}

/** Turns each day's spans into those inside any span. A day is worked out once. */
export function spansByDay(rules: WorkRules, spansOn: (machineId: number | null, day: string) => readonly Span[]) {
  const known = new Map<number | null, Map<number, readonly Span[]>>();
  return (machineId: number | null, { from, until }: Span) => {
    const id = rules.sameAs.get(machineId) ?? null;
    const days = known.get(id) ?? new Map<number, readonly Span[]>();
    known.set(id, days);
    const inside: Span[] = [];
    // The margins allow for any time zone, and for a night that began the day before.
    for (let number = Math.floor(from / dayLength) - 2; number <= until / dayLength + 1; number += 1) {
      const spans = days.get(number) ?? spansOn(id, new Date(number * dayLength).toISOString().slice(0, 10));
      days.set(number, spans);
      for (const span of spans)
        if (span.until > from && span.from < until)
          inside.push({ from: Math.max(from, span.from), until: Math.min(until, span.until) });
    }
    return merged(inside);
  };
}

/** Gives the working time of a machine, or with null of the factory, inside a span. */
export const workingTimeOf = (rules: WorkRules, knownOn?: string) =>
  spansByDay(rules, (machineId, day) => workingDay(rules, machineId, day, knownOn).spans);
