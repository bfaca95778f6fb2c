// A lane is the work that one supply of tools feeds. It matters when an operation runs on several machines: taken for
// one supply, one machine's half-full box would count as used up whenever the other draws. Nobody books where leftovers
// go, and shops differ, so there are several ways to lay the lanes out.
import { hour } from '@shared/core/time';

/** An output report of the operation. */
export interface Output {
  stepId: number;
  machineId: number;
  operatorId: number;
  startAt: number;
  endAt: number;
  /** Good and scrap. */
  pieces: number;
  /** Its order's operation is done or closed, so no more is to be reported for it. */
  isComplete: number;
}

export interface Lane {
  outputs: Output[];
  /** The lanes whose leftovers it took over, and when. */
  inherits: { lane: Lane; at: number }[];
}

/** Typed times are rough: runs that overlap by less than this followed each other. */
const roughness = hour;

/** One order's work on one machine. */
export interface Run {
  outputs: Output[];
  machineId: number;
  startAt: number;
  endAt: number;
}

export const lastEnd = (outputs: readonly { endAt: number }[]) =>
  outputs.reduce((latest, { endAt }) => Math.max(latest, endAt), 0);

/** `outputs` are in the order of their starts. */
export const runsOf = (outputs: readonly Output[]): Run[] =>
  [...Map.groupBy(outputs, ({ stepId, machineId }) => `${stepId} ${machineId}`).values()].map((own) => {
    const [{ machineId, startAt }] = own as [Output];
    return { outputs: own, machineId, startAt, endAt: lastEnd(own) };
  });

/**
 * A run that starts takes over whatever the finished ones left, and one that starts beside another has a supply of its
 * own. Of two that start together, the leftovers went to the one that did not begin with a draw.
 */
function followingTheJob(runs: readonly Run[], drewFirst: ReadonlySet<Run | undefined>) {
  const turnOf = (run: Run) => run.startAt + (drewFirst.has(run) ? roughness : 0);
  const lanes: Lane[] = [];
  let live: { lane: Lane; machineId: number; endAt: number }[] = [];
  for (const run of runs.toSorted((a, b) => turnOf(a) - turnOf(b))) {
    const { machineId, startAt } = run;
    const free = live.filter((one) => one.machineId === machineId || one.endAt <= startAt + roughness);
    const [first, ...others] = free;
    const lane = first?.lane ?? { outputs: [], inherits: [] };
    if (!first) lanes.push(lane);
    lane.outputs.push(...run.outputs);
    lane.inherits.push(...others.map((other) => ({ lane: other.lane, at: startAt })));
    const endAt = lastEnd([run, ...free]);
    live = [{ lane, machineId, endAt }, ...live.filter((one) => !free.includes(one))];
  }
  return lanes;
}

/** Leftovers go with the job, stay at the machine, stay with the person, or lie where everyone takes from them. */
export function layoutsOf(runs: readonly Run[], drewFirst: ReadonlySet<Run | undefined>): Lane[][] {
  const outputs = runs.flatMap((run) => run.outputs);
  const by = (key: (output: Output) => number) =>
    [...Map.groupBy(outputs, key).values()].map((own) => ({ outputs: own, inherits: [] }));
  const layouts = [
    followingTheJob(runs, drewFirst),
    by((one) => one.machineId),
    by((one) => one.operatorId),
    by(() => 0),
  ];
  const single = layouts.findIndex((lanes) => lanes.length === 1);
  return layouts.filter((lanes, index) => lanes.length !== 1 || index === single);
}

/** How far a time lies outside some work. Tools are fetched before a job rather than after it. */
export const distanceTo = ({ startAt, endAt }: { startAt: number; endAt: number }, at: number) =>
  Math.max(0, startAt - at, 4 * (at - endAt));

/** The last to start by a time and the first to start after it, of outputs in the order of their starts. */
export function outputsAround(outputs: readonly Output[], at: number) {
  let [low, high] = [0, outputs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((outputs[middle] as Output).startAt <= at) low = middle + 1;
    else high = middle;
  }
  return outputs.slice(Math.max(low - 1, 0), low + 1);
}

/** The pieces made by each of some rising times. A report's are spread evenly over its working time. */
export function madeBy(outputs: readonly Output[], times: readonly number[]) {
  const waiting = outputs.toSorted((a, b) => b.startAt - a.startAt);
  let [done, running] = [0, [] as Output[]];
  return times.map((at) => {
    while ((waiting.at(-1)?.startAt ?? at) < at) running.push(waiting.pop() as Output);
    for (const { endAt, pieces } of running) if (endAt <= at) done += pieces;
    running = running.filter(({ endAt }) => endAt > at);
    return running.reduce((sum, one) => sum + (one.pieces * (at - one.startAt)) / (one.endAt - one.startAt), done);
  });
}
