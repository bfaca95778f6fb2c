// Lays a machine's state log over its calendar, and so decides what each moment counts as.
import type { ValueOf } from '@shared/core/api/choices';
import { addDays, periodOn, productionDay, turnOn, type Calendar, type Span } from '@shared/plant/production-day';
import type { timeKinds } from '@shared/production/oee';
import type { StateSpan } from '@server/plant/states/states-of';

/** A shift of one production day, or with an empty name the time between its shifts. */
export type Slot = Span & { day: string; shiftName: string };

export interface Stretch extends Span {
  kind: ValueOf<typeof timeKinds>;
  slot: Slot;
  logged: StateSpan | undefined;
  reason: string;
  /** The whole break, night or planned downtime that it lies in. */
  pause: Span | undefined;
}

/** The days' time, whole and in order. */
export function slotsOf(calendar: Calendar, firstDay: string, lastDay: string) {
  const slots: Slot[] = [];
  for (let day = firstDay; day <= lastDay; day = addDays(day, 1)) {
    const whole = productionDay(calendar, day);
    const { shifts, timeZone } = periodOn(calendar, day);
    let reached = whole.from;
    const add = (shiftName: string, end: number) => {
      const until = Math.min(end, whole.until);
      if (until <= reached) return;
      slots.push({ day, shiftName, from: reached, until });
      reached = until;
    };
    for (const shift of shifts) {
      const turn = turnOn(shift, day, timeZone);
      add('', turn.from);
      add(shift.name, turn.until);
    }
    add('', whole.until);
  }
  return slots;
}

/** Finds the span that holds an instant, among sorted ones, for instants that only rise. */
function cursorOver<S extends Span>(spans: readonly S[]) {
  let index = 0;
  return (instant: number) => {
    while ((spans[index]?.until ?? Infinity) <= instant) index += 1;
    const span = spans[index];
    return span && span.from <= instant ? span : undefined;
  };
}

/** What is left of `whole` outside spans that are sorted by their start. */
function gapsIn(whole: Span, spans: readonly Span[]) {
  const gaps: Span[] = [];
  let from = whole.from;
  for (const span of [...spans, { from: whole.until, until: whole.until }]) {
    if (span.from > from && from < whole.until) gaps.push({ from, until: Math.min(span.from, whole.until) });
    from = Math.max(from, span.until);
  }
  return gaps;
}

export const contains = (outer: Span, inner: Span) => outer.from <= inner.from && inner.until <= outer.until;

interface Facts {
  /** From the first slot to the last. */
  whole: Span;
  now: number;
  slots: readonly Slot[];
  working: readonly Span[];
  downtimes: readonly (Span & { reason: string })[];
  log: readonly StateSpan[];
}

/** Nobody presses Stop for lunch, so a person's word does not cover a pause that lies wholly within it. */
const worksIn = (pause: Span, logged: StateSpan) =>
  (logged.state === 'running' || logged.state === 'setup') && (logged.source === 'machine' || !contains(logged, pause));

/** The machine's time up to now, whole and in order. */
export function stretchesOf({ whole, now, slots, working, downtimes, log }: Facts) {
  const scheduled = working.flatMap((span) => gapsIn(span, downtimes));
  const pauses = gapsIn(whole, scheduled);
  const end = Math.min(now, whole.until);
  const edges = [slots, working, downtimes, log].flat().flatMap(({ from, until }) => [from, until]);
  const cuts = [...new Set([end, ...edges.filter((edge) => edge >= whole.from && edge < end)])].sort((a, b) => a - b);
  const [slotAt, workingAt, pauseAt] = [cursorOver(slots), cursorOver(working), cursorOver(pauses)];
  const [loggedAt, downtimeAt] = [cursorOver(log), cursorOver(downtimes)];

  const stretches: Stretch[] = [];
  for (const [index, from] of cuts.entries()) {
    const [until, slot] = [cuts[index + 1], slotAt(from)];
    if (until === undefined || !slot) break;
    const [logged, pause] = [loggedAt(from), pauseAt(from)];
    if (!pause || (logged && worksIn(pause, logged))) {
      stretches.push({
        from,
        until,
        slot,
        pause,
        logged,
        kind: logged?.state ?? 'unknown',
        reason: logged?.reason ?? '',
      });
      continue;
    }
    const downtime = workingAt(from) && downtimeAt(from);
    stretches.push({
      from,
      until,
      slot,
      pause,
      logged,
      kind: downtime ? 'downtime' : 'off',
      reason: downtime?.reason ?? '',
    });
  }
  return stretches;
}

/** Neighbours that count alike become one. */
export function joined(stretches: readonly Stretch[], isSame: (a: Stretch, b: Stretch) => boolean) {
  const result: Stretch[] = [];
  for (const next of stretches) {
    const last = result.at(-1);
    if (last?.kind === next.kind && last.reason === next.reason && !last.pause === !next.pause && isSame(last, next))
      last.until = next.until;
    else result.push({ ...next });
  }
  return result;
}

export const isExtra = ({ kind, pause }: Stretch) => !!pause && (kind === 'running' || kind === 'setup');
