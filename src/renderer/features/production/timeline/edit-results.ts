// Draws an edit from its own answer. Reading the whole timeline again takes a new forecast, and follows behind.
import type { Received } from '@shared/core/api/route';
import type { schedule } from '@shared/production/schedule';
import { timeline, type Bar, type Board } from '@shared/production/timeline';
import { queryClient } from '@renderer/api/queries';
import { useMarks } from './marks';
import { msOf } from './spans';

type Result = Pick<Received<typeof schedule.undo>, 'placed'> & { removed?: readonly number[] };

/** `splitFrom` is the plan that a new one was a part of. A bar that is newer than the answer stays. */
function withResult(board: Board, { placed, removed = [] }: Result, splitFrom?: number): Board {
  const present = board.machines.flatMap(({ bars }) => bars.filter(({ plannedOn }) => plannedOn === null));
  const byId = new Map(present.map((bar) => [bar.id, bar]));
  const source = byId.get(splitFrom ?? 0);
  const arriving = placed.flatMap(({ machineId, ...now }) => {
    const known = byId.get(now.id);
    const before = known ?? (source && source.orderId === now.orderId && { ...source, made: 0, hasOutput: false });
    if (!before || (known && known.version >= now.version)) return [];
    const isAhead = now.startAt > board.now && !before.hasOutput && before.state !== 'paused';
    const bar: Bar = { ...before, ...now, ...(isAhead && { state: 'upcoming', runsUntil: null }) };
    return { machineId, bar };
  });
  const leaving = new Set([...removed, ...arriving.map(({ bar }) => bar.id)]);
  const machines = board.machines.map((machine) => {
    const staying = machine.bars.filter(({ id, plannedOn }) => plannedOn !== null || !leaving.has(id));
    const added = arriving.filter(({ machineId }) => machineId === machine.id).map(({ bar }) => bar);
    if (added.length === 0 && staying.length === machine.bars.length) return machine;
    return { ...machine, bars: [...staying, ...added].sort((a, b) => msOf(a.startAt) - msOf(b.startAt)) };
  });
  return { ...board, machines };
}

export function drawResult(result: Result, splitFrom?: number) {
  queryClient.setQueriesData<Board>(
    { queryKey: [timeline.board.path], type: 'active' },
    (board) => board && withResult(board, result, splitFrom),
  );
  useMarks.setState(({ chosen, edits }) => ({
    chosen: chosen && result.removed?.includes(chosen.id) ? null : chosen,
    changed: new Set(result.placed.map(({ id }) => id)),
    edits: edits + 1,
  }));
}
