// Makes room for some jobs by putting off only the work that they get in the way of, and what that feeds.
import { Bookings, type Draft } from '../forecast/draft';
import { inTimeOrder } from '../forecast/in-time-order';
import type { Job, Slot } from '../forecast/jobs';

export interface Push {
  /** Their time is already held. They stay. */
  held: ReadonlySet<Job>;
  /** Time that has just been taken, where other work may have been planned. */
  taken?: readonly Slot[];
  /** These are placed anew, from the given time, ahead of work that was to start then. */
  displaced?: ReadonlyMap<Job, number>;
  /** Where a job that has to move may go. By default it stays on its machine. */
  machinesOf?: (job: Job) => readonly number[] | undefined;
}

/** Settles every job that has a plan or is displaced, and is not settled yet. No job is brought forward. */
export async function push(draft: Draft, { held, taken = [], displaced = new Map(), machinesOf }: Push) {
  const fresh = new Bookings(draft.time);
  for (const slot of taken) fresh.take(slot);
  const isOutside = ({ stage }: Job) => stage.step.supplierId !== null;
  const jobs = draft.jobs().filter((job) => !job.isSettled);
  // Pieces without a plan have no time, so nothing waits for them.
  for (const job of jobs) job.isSettled = !job.slot && !isOutside(job) && !displaced.has(job);

  const wasFedLater = (job: Job) => !!job.stage.before?.jobs.some(({ isMoved }) => isMoved);
  function startOf(job: Job) {
    if (held.has(job) || isOutside(job)) return 0;
    const from = displaced.get(job) ?? job.slot?.startAt ?? 0;
    return displaced.has(job) || wasFedLater(job)
      ? Math.max(from, draft.fedFrom(job, job.slot?.machineId ?? null))
      : from;
  }

  const unsettled = [...new Set([...displaced.keys(), ...jobs])].filter(({ isSettled }) => !isSettled);
  await inTimeOrder(draft, unsettled, startOf, (job) => {
    const { slot } = job;
    if (held.has(job)) return draft.leave(job);
    if (isOutside(job)) {
      draft.place(job, draft.fit(job, null, draft.soonest));
      job.isMoved = wasFedLater(job);
      return;
    }
    if (slot && !displaced.has(job) && fresh.isFree(slot) && (!wasFedLater(job) || draft.isFed(job))) {
      draft.hold([job]);
      return draft.leave(job);
    }
    const from = Math.max(displaced.get(job) ?? slot?.startAt ?? 0, draft.soonest);
    const offered = machinesOf?.(job) ?? [];
    draft.place(job, draft.bestFit(job, offered.length > 0 || !slot?.machineId ? offered : [slot.machineId], from));
    if (job.isMoved && job.slot) fresh.take(job.slot);
  });
}
