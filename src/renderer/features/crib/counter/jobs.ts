// Which job each take on the counter's list is for. The tool lists settle most, and a key settles the rest.
import { productionPlans, type JobOfTake } from '@shared/production/plans';
import { call, newKey } from '@renderer/api/call';
import { lacksReason, type Line, type LineJob } from './lines';
import type { CounterState } from './state';

export const jobKeys = ['F6', 'F7', 'F8'];
export const noJobKey = 'F9';

export const asLineJob = ({ stepId, orderId, machineId, machineEnabled, ...names }: JobOfTake): LineJob => ({
  stepId,
  orderId,
  machineId: machineEnabled ? machineId : null,
  name: `${names.machineName} · ${names.partName} ${names.operation}`,
  orderCode: names.orderCode,
});

export const isSameJob = (a: LineJob | null | undefined, b: LineJob | null | undefined) =>
  a?.stepId === b?.stepId && a?.machineId === b?.machineId;

/** The job that was chosen, or else the one that the server would charge. Undefined while that is unclear. */
export const jobOn = ({ job, jobs }: Line) => (job === undefined ? jobs?.usual : job);

export const lacksJob = (line: Line) => !!line.jobs && jobOn(line) === undefined;

/** The line that F6 to F9 work on: the last, or a take that still asks once the returns have their reasons. */
export function keyedLine(lines: readonly Line[]) {
  return (!lines.some(lacksReason) && lines.findLast(lacksJob)) || lines.at(-1);
}

/** The job that a key stands for. The last job key steps through any further ones. */
export function jobOfKey(offered: readonly LineJob[], chosen: LineJob | null | undefined, index: number) {
  if (index >= jobKeys.length) return null;
  if (index < jobKeys.length - 1) return offered[index];
  const rest = offered.slice(index);
  return rest[(rest.findIndex((job) => isSameJob(job, chosen)) + 1) % rest.length];
}

export const withJob = (lines: readonly Line[], target: Line, job: LineJob | null | undefined) =>
  lines.map((line) => (line === target && job !== undefined ? { ...line, job, key: newKey() } : line));

/** Asks the server about each take that is new, or whose machine or order has changed. A kit's lines have their job. */
export async function withJobsLookedUp({ person, machineId, orderId, lines }: CounterState) {
  const askedFor = `${machineId} ${orderId}`;
  async function lookUp(line: Line): Promise<Line> {
    const { action, pile, jobs, job } = line;
    const isTake = action === 'take' || action === 'issue';
    if (!isTake || jobs?.askedFor === askedFor || (job && !jobs)) return line;
    const named = { machineId: machineId ?? undefined, orderId: orderId ?? undefined };
    const asked = { ...named, userId: person?.id, productId: pile.productId };
    // Without an answer the take is booked as one that names nothing.
    const answer =
      orderId === null ? undefined : await call(productionPlans.running, asked, { quiet: true }).catch(() => undefined);
    const usual = answer?.unclear ? undefined : answer?.plan ? asLineJob(answer.plan) : null;
    const offered = (answer?.jobs ?? []).map(asLineJob);
    const stillChosen = job === null || offered.some((one) => isSameJob(one, job));
    return { ...line, jobs: { askedFor, offered, usual }, job: stillChosen && offered.length > 0 ? job : undefined };
  }
  return Promise.all(lines.map(lookUp));
}
