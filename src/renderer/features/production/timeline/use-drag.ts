// Dragging a bar, by pointer events. A drag-and-drop library renders every draggable when a drag starts, and knows
// targets, where this needs a time.
import { useEffect, useEffectEvent, useRef, useState, type PointerEvent as Press, type RefObject } from 'react';
import { minute } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
import type { Bar, Board, BoardMachine } from '@shared/production/timeline';
import { ApiError } from '@renderer/api/error';
import { feedback } from '@renderer/state/feedback';
import { translate } from '@renderer/state/i18n';
import { wallText } from '../plans/wall-time';
import { isSettled, move, tell } from './edits';
import { choose } from './marks';
import { msOf, snapped, spanOf, workFrom } from './spans';

// In pixels.
const slack = 5;
const magnet = 7;
const scrollZone = 14;
const beyondChart = 56;
/** How long the pointer rests at a side before other days are shown. */
const pagingDelay = 700;

interface Point {
  x: number;
  y: number;
}

interface Grip extends Point {
  bar: Bar;
  machineId: number;
  /** How far into the bar it was taken, in time. */
  offset: number;
}

/** Where a drop would put the bar. */
export interface Aim extends Span {
  machineId: number;
  trouble: 'unable' | 'early' | null;
}

export interface Drag {
  grip: Grip;
  pointer: Point;
  /** Null away from the chart. */
  aim: Aim | null;
  isDropped?: boolean;
}

export const canTake = ({ id, own, enabled }: BoardMachine, { bar, machineId }: Grip) =>
  id === machineId || (own && enabled && (bar.able?.includes(id) ?? true));

interface Options extends Board {
  shown: Span;
  /** The element that scrolls, and the time scale's track within it. */
  scroller: RefObject<HTMLElement | null>;
  scale: RefObject<HTMLElement | null>;
  onPage: (step: 1 | -1) => void;
}

const afterPaint = (run: () => void) => requestAnimationFrame(() => setTimeout(run));

const within = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export function useDrag({ machines, now, shown, scroller, scale, onPage }: Options) {
  const [grip, setGrip] = useState<Grip | null>(null);
  const [drag, setDrag] = useState<Drag | null>(null);
  /** The click that ends a drag is no click. */
  const hasMoved = useRef(false);

  const perPixel = (track: DOMRect) => (shown.until - shown.from) / track.width;
  const timeAt = (track: DOMRect, x: number) => shown.from + within(x - track.left, 0, track.width) * perPixel(track);

  function press(event: Press, bar: Bar, machineId: number) {
    const track = scale.current?.getBoundingClientRect();
    if (!track || event.button !== 0 || drag) return;
    const { from, until } = spanOf(bar);
    const at = timeAt(track, event.clientX);
    setGrip({ bar, machineId, x: event.clientX, y: event.clientY, offset: until > shown.from ? at - from : 0 });
  }

  function aimAt(held: Grip, { x, y }: Point): Aim | null {
    const [track, frame] = [scale.current?.getBoundingClientRect(), scroller.current?.getBoundingClientRect()];
    if (!track || !frame) return null;
    const isAway = x < frame.left - beyondChart || y < frame.top - beyondChart || y > frame.bottom + beyondChart;
    const row = document
      .elementsFromPoint(frame.left + 2, within(y, track.bottom + 2, frame.bottom - 2))
      .find((element) => element.hasAttribute('data-machine'));
    const machine = machines.find(({ id }) => String(id) === row?.getAttribute('data-machine'));
    if (isAway || !machine) return null;

    const { bar } = held;
    const fedAt = bar.fedAt ? msOf(bar.fedAt) : 0;
    const edges = [
      // So that a drag straight up or down keeps its time.
      msOf(bar.startAt),
      fedAt,
      ...machine.bars.flatMap((other) => (other.id === bar.id ? [] : [other.startAt, other.endAt])).map(msOf),
    ];
    const wanted = snapped(timeAt(track, x) - held.offset, edges, magnet * perPixel(track));
    const soonest = Math.max(Math.ceil(msOf(now) / minute) * minute, shown.from);
    const span = workFrom(machine, shown, Math.max(wanted, soonest), bar.seconds * 1000);
    const early = span.from < fedAt ? 'early' : null;
    return { ...span, machineId: machine.id, trouble: canTake(machine, held) ? early : 'unable' };
  }

  /** False if this bar stays where it is. */
  const begin = useEffectEvent(({ bar }: Grip) => {
    choose(bar);
    const cause = isSettled(bar) ? 'schedule.error.done' : bar.hasOutput && 'schedule.error.started';
    if (cause) void feedback().message.info({ key: 'timeline', content: translate(cause) });
    return !cause;
  });

  const follow = useEffectEvent((held: Grip, pointer: Point) =>
    setDrag({ grip: held, pointer, aim: aimAt(held, pointer) }),
  );

  /** Scrolls near the top and bottom, and gives the side that the pointer is at. */
  const scrollAt = useEffectEvent(({ x, y }: Point) => {
    const [track, frame] = [scale.current?.getBoundingClientRect(), scroller.current?.getBoundingClientRect()];
    if (!track || !frame) return 0;
    const depth = Math.max(y - (frame.bottom - scrollZone), 0) + Math.min(y - track.bottom, 0);
    scroller.current?.scrollBy(0, within(depth, -30, 30));
    if (x < track.left) return shown.from > msOf(now) ? -1 : 0;
    return x > track.right - 2 ? 1 : 0;
  });

  const page = useEffectEvent(onPage);

  const drop = useEffectEvent(async (held: Grip, pointer: Point) => {
    const start = performance.now();
    const aim = aimAt(held, pointer);
    if (!aim || (aim.machineId === held.machineId && aim.from === msOf(held.bar.startAt))) return setDrag(null);
    setDrag({ grip: held, pointer, aim, isDropped: true });
    try {
      // Also where trouble is foreseen: the server knows best, and gives the cause.
      const outcome = await move(held.bar, { machineId: aim.machineId, startAt: wallText(aim.from) });
      afterPaint(() => {
        performance.measure('timeline-drop', { start });
        tell(outcome);
      });
    } catch (error) {
      // The request layer has shown it.
      if (!(error instanceof ApiError)) throw error;
    } finally {
      setDrag(null);
    }
  });

  useEffect(() => {
    if (!grip) return undefined;
    let stage: 'pressed' | 'dragging' | 'givenUp' = 'pressed';
    let pointer: Point = grip;
    let atSideSince = Infinity;

    function giveUp() {
      stage = 'givenUp';
      setDrag(null);
    }
    function onMove({ clientX: x, clientY: y }: PointerEvent) {
      pointer = { x, y };
      if (!grip) return;
      if (stage === 'pressed' && Math.hypot(x - grip.x, y - grip.y) > slack) {
        hasMoved.current = true;
        stage = begin(grip) ? 'dragging' : 'givenUp';
      }
      if (stage === 'dragging') follow(grip, pointer);
    }
    function onEnd({ type }: Event) {
      if (stage === 'dragging' && type === 'pointerup' && grip) void drop(grip, pointer);
      else giveUp();
      stage = 'givenUp';
      setGrip(null);
      setTimeout(() => (hasMoved.current = false));
    }
    function onKey(event: KeyboardEvent) {
      if (event.key !== 'Escape' || stage !== 'dragging') return;
      event.stopPropagation();
      giveUp();
    }
    const timer = setInterval(() => {
      if (stage !== 'dragging') return;
      const side = scrollAt(pointer);
      atSideSince = side === 0 ? Infinity : Math.min(atSideSince, performance.now());
      if (side !== 0 && performance.now() - atSideSince > pagingDelay) {
        atSideSince = Infinity;
        page(side);
      }
      follow(grip, pointer);
    }, 40);

    // On the window, since the bar itself is gone once other days are shown.
    const listeners = new AbortController();
    const { signal } = listeners;
    window.addEventListener('pointermove', onMove, { signal });
    for (const type of ['pointerup', 'pointercancel', 'blur']) window.addEventListener(type, onEnd, { signal });
    window.addEventListener('keydown', onKey, { signal, capture: true });
    return () => {
      clearInterval(timer);
      listeners.abort();
    };
  }, [grip]);

  return { drag, press, isClick: () => !hasMoved.current };
}
