// A lane is the work that one supply of tools feeds. Leftovers follow a job to whichever machine it runs on next, and
// one person's machines share a box, so a lane is not a machine. But two people who run an operation side by side each
// have a box: pooled, the one's half-full box would count as used up whenever the other draws.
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

/** One order's time on one machine. */
interface Run {
  machineId: number;
  startAt: number;
  endAt: number;
  operatorIds: Set<number>;
}

export interface Lane {
  runs: Run[];
  outputs: Output[];
}

/** Typed times are rough: runs that overlap by less than this followed each other. */
const roughness = hour;

/** `outputs` are in the order of their starts. */
export function lanesOf(outputs: readonly Output[]): Lane[] {
  const lanes: (Lane & { last: Run })[] = [];
  for (const own of Map.groupBy(outputs, ({ stepId, machineId }) => `${stepId} ${machineId}`).values()) {
    const [{ machineId, startAt }] = own as [Output];
    const endAt = own.reduce((latest, output) => Math.max(latest, output.endAt), 0);
    const run = { machineId, startAt, endAt, operatorIds: new Set(own.map((output) => output.operatorId)) };
    const recent = lanes.toSorted((a, b) => b.last.endAt - a.last.endAt);
    const isFree = ({ last }: (typeof lanes)[number]) => last.endAt <= startAt + roughness;
    const lane =
      recent.find(({ last }) => last.machineId === machineId) ??
      recent.find((one) => !isFree(one) && own.some(({ operatorId }) => one.last.operatorIds.has(operatorId))) ??
      recent.find(isFree);
    if (!lane) {
      lanes.push({ runs: [run], outputs: own, last: run });
      continue;
    }
    lane.runs.push(run);
    lane.outputs.push(...own);
    if (endAt >= lane.last.endAt) lane.last = run;
  }
  return lanes;
}

/** How far a time lies outside some work. Tools are fetched before a job rather than after it. */
export const distanceTo = ({ startAt, endAt }: { startAt: number; endAt: number }, at: number) =>
  Math.max(0, startAt - at, 4 * (at - endAt));

/** The lane and the machine that a take fed: the run nearest in time, on the take's machine if it ever ran there. */
export function placeOf(lanes: readonly Lane[], take: { machineId: number | null; at: number }) {
  let best: { lane: Lane; machineId: number; distance: number } | undefined;
  for (const lane of lanes)
    for (const run of lane.runs) {
      const distance = distanceTo(run, take.at) + (run.machineId === take.machineId ? 0 : 72 * hour);
      if (!best || distance < best.distance) best = { lane, machineId: run.machineId, distance };
    }
  return best;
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
