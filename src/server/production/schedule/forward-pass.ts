// The schedule proper: orders by rank, each operation in its turn on the machine that finishes it first.
import { Draft } from '../forecast/draft';
import { inTurns } from '../forecast/in-turns';
import { freshTimes, isKept, type Job, type Stage } from '../forecast/jobs';
import type { machineChooser, Order, Plan } from '../forecast/shop';

export type MachinesFor = ReturnType<typeof machineChooser>;

export const machinesOf = (machinesFor: MachinesFor, { stage, plan }: Job) =>
  machinesFor(stage.order, stage.step, plan?.machineId);

/**
 * Frees the started jobs whose machine is down now, if another would finish their rest sooner. That is judged beside the
 * started and pinned work alone, since they go ahead of everything else.
 */
export function freeInterrupted(draft: Draft, jobs: readonly Job[], machinesFor: MachinesFor) {
  const { time, soonest, opening } = draft;
  const isInterrupted = ({ isStarted, plan }: Job) =>
    isStarted &&
    !!plan &&
    !plan.pinned &&
    time.downIn(plan.machineId, { from: soonest, until: opening + 1 }).length > 0;
  const interrupted = new Set(jobs.filter(isInterrupted).map(({ plan }) => plan));
  if (interrupted.size === 0) return [];

  const trial = new Draft(draft.shop);
  trial.hold(trial.jobs().filter(isKept));
  const freed = new Set<Plan | null>();
  for (const job of trial.jobs().filter(({ plan }) => interrupted.has(plan))) {
    const others = machinesOf(machinesFor, job).filter((id) => id !== job.plan?.machineId);
    const elsewhere = trial.bestFit(job, others, opening);
    if (!elsewhere || elsewhere.endAt >= (job.running?.until ?? job.doneAt)) continue;
    trial.bookings.take(elsewhere);
    freed.add(job.plan);
  }
  return jobs
    .filter(({ plan }) => freed.has(plan))
    .map((job) => Object.assign(job, { isStarted: false, running: null }));
}

/** Pieces without a plan join the operation's last plan that may move, so that they need no second set-up. */
function joinUnplanned(stage: Stage) {
  const [extra, host] = [stage.jobs.at(-1), stage.jobs.findLast((job) => job.plan && !isKept(job))];
  if (!host || !extra || extra.plan) return;
  host.quantity += extra.quantity;
  host.left += extra.left;
  stage.jobs.pop();
}

function placeOrder(draft: Draft, order: Order, machinesFor: MachinesFor) {
  for (const stage of draft.stages.get(order) ?? []) {
    joinUnplanned(stage);
    for (const job of stage.jobs) {
      const stays = isKept(job);
      if (!stays && stage.step.supplierId === null && !job.isPaced)
        Object.assign(job, freshTimes(draft.time, stage, job.plan));
      job.isMoved = !stays;
      draft.awaitPieces(job);
      if (stays) draft.leave(job);
      else if (stage.step.supplierId !== null) draft.place(job, draft.fit(job, null, draft.opening));
      else draft.place(job, draft.bestFit(job, machinesOf(machinesFor, job), draft.opening));
    }
  }
}

/**
 * Places these orders around their own kept jobs and the `others`. An order whose work was interrupted, or that has to
 * feed a pinned job, goes first.
 */
export async function forwardPass(
  draft: Draft,
  orders: ReadonlySet<Order>,
  others: readonly Job[],
  machinesFor: MachinesFor,
) {
  const ranked = [...draft.stages.keys()].filter((order) => orders.has(order));
  const jobs = ranked.flatMap((order) => draft.jobsOf(order));
  const pressing = new Set(
    [
      ...freeInterrupted(draft, jobs, machinesFor),
      ...jobs.filter(({ plan, stage }) => plan?.pinned && stage.before?.jobs.some((feeder) => !isKept(feeder))),
    ].map(({ stage }) => stage.order),
  );
  draft.hold([...others, ...jobs.filter(isKept)]);
  const inOrder = ranked.toSorted((a, b) => Number(pressing.has(b)) - Number(pressing.has(a)));
  await inTurns(inOrder, (order) => placeOrder(draft, order, machinesFor));
}
