// The timeline's arithmetic. Times are the factory's wall clock, held as UTC milliseconds.
import { minute } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
import { lengthOf, lengthOutside } from '@shared/plant/working-time';
import type { Bar, BoardMachine } from '@shared/production/timeline';

/** For the server's own times, which need no checking. `wallMs` would take too long for thousands of bars. */
export const msOf = (text: string) => Date.parse(`${text.replace(' ', 'T')}Z`);

export const spanOf = ({ startAt, endAt }: Pick<Bar, 'startAt' | 'endAt'>): Span => ({
  from: msOf(startAt),
  until: msOf(endAt),
});

const clipped = (spans: readonly Span[], to: Span) =>
  spans
    .map(({ from, until }) => ({ from: Math.max(from, to.from), until: Math.min(until, to.until) }))
    .filter(({ from, until }) => from < until);

/** From 0 at the start of the days shown to 1 at their end. */
export const shareOf = ({ from, until }: Span, ms: number) => Math.min(Math.max((ms - from) / (until - from), 0), 1);

/** Where a span lies in a track. */
export function placeOf(shown: Span, { from, until }: Span) {
  const [left, right] = [shareOf(shown, from), shareOf(shown, until)];
  return { left: `${left * 100}%`, width: `${(right - left) * 100}%` };
}

export const isFinished = ({ state }: Pick<Bar, 'state'>) => state === 'done' || state === 'closed';

export interface LaidBar {
  bar: Bar;
  lane: number;
  /** Its planned time ended before the days shown, and only its overrun reaches into them. */
  isBehind: boolean;
  /** With other unfinished work. */
  overlaps: boolean;
}

/** Each bar goes into the first lane where it covers no other. An overrun takes no lane. */
export function inLanes(bars: readonly Bar[], shown: Span): LaidBar[] {
  const lanes: { until: number; laid: LaidBar }[] = [];
  const timed = bars.map((bar) => ({ bar, ...spanOf(bar) })).sort((a, b) => a.from - b.from);
  return timed.flatMap(({ bar, from, until }) => {
    if (from >= shown.until || (bar.runsUntil ? msOf(bar.runsUntil) : until) <= shown.from) return [];
    const laid = { bar, lane: 0, isBehind: until <= shown.from, overlaps: false };
    if (laid.isBehind) return laid;
    for (const other of lanes)
      if (other.until > from && !isFinished(bar) && !isFinished(other.laid.bar))
        [laid.overlaps, other.laid.overlaps] = [true, true];
    const free = lanes.findIndex((lane) => lane.until <= from);
    laid.lane = free < 0 ? lanes.length : free;
    lanes[laid.lane] = { until, laid };
    return laid;
  });
}

/** The working time that the machine's bars take, and all that it has, in the days shown. Bars that overlap each count. */
export function loadOf({ working, downtimes, bars }: BoardMachine, shown: Span) {
  const [shifts, down] = [clipped(working.map(spanOf), shown), downtimes.map(spanOf)];
  function taken(span: Span) {
    const inShifts = clipped(shifts, span);
    // Work that is planned wholly outside the shifts takes its time by the clock.
    const isOutside = inShifts.length === 0 && span.from >= shown.from && span.until <= shown.until;
    return isOutside ? lengthOf([span]) : lengthOutside(inShifts, down);
  }
  return { planned: bars.reduce((sum, bar) => sum + taken(spanOf(bar)), 0), available: lengthOutside(shifts, down) };
}

/** When work of this length would run, from `start` on. After the days shown, the machine is taken to work on. */
export function workFrom({ working, downtimes }: BoardMachine, shown: Span, start: number, length: number): Span {
  let free = clipped([...working.map(spanOf), { from: shown.until, until: Infinity }], {
    from: start,
    until: Infinity,
  });
  for (const down of downtimes.map(spanOf))
    free = [
      ...clipped(free, { from: -Infinity, until: down.from }),
      ...clipped(free, { from: down.until, until: Infinity }),
    ];
  let [left, end] = [length, start];
  for (const { from, until } of free) {
    end = Math.min(from + left, until);
    left -= end - from;
    if (left <= 0) break;
  }
  return { from: free[0]?.from ?? start, until: end };
}

const quarter = 15 * minute;

/** The nearest of `edges` within `reach`, or else the nearest quarter of an hour. */
export function snapped(time: number, edges: readonly number[], reach: number) {
  const away = (edge: number) => Math.abs(edge - time);
  const [nearest] = edges.filter((edge) => away(edge) <= reach).sort((a, b) => away(a) - away(b));
  return nearest ?? Math.round(time / quarter) * quarter;
}
