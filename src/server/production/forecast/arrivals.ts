// When the pieces of a job come from the operation before it.
import type { Arrival, Job } from './jobs';
import type { PlantTime } from './plant-time';
import { roundUp } from './work-clock';

/** Of a feeder's batches, at most about this many are looked at. The first and the last two always are. */
const mostBatches = 20;

const isAtSupplier = ({ stage, isStarted }: Job) => isStarted && stage.step.supplierId !== null;

/** How many of the pieces still to come go to the jobs of its operation that are ahead of it. Negative if some wait. */
function piecesAhead(job: Job) {
  const { jobs, waiting } = job.stage;
  const ahead = jobs.slice(0, jobs.indexOf(job)).filter((other) => !isAtSupplier(other));
  return ahead.reduce((total, { left }) => total + left, -waiting);
}

/** Pieces without a plan may be settled with no time at all. Nothing can count on them. */
const delivers = ({ isSettled, doneAt }: Job) => isSettled && doneAt > 0;

/** Enough of its feeders are settled to tell when its pieces come. */
export function canBeSettled(job: Job) {
  const feeders = job.stage.before?.jobs ?? [];
  if (isAtSupplier(job) || feeders.every(({ isSettled }) => isSettled)) return true;
  return feeders.filter(delivers).reduce((total, { left }) => total + left, 0) >= piecesAhead(job) + job.left;
}

/**
 * The size of the batches in which a feeder passes pieces on. Where a job has started, or was planned by hand to start
 * before its feeder ends, pieces evidently go on as they are made.
 */
function batchOf(feeder: Job, job: Job) {
  const { batch, supplierId } = feeder.stage.step;
  if (supplierId !== null || job.stage.step.supplierId !== null) return feeder.left;
  const { plan } = job;
  const overlapsByHand = !job.isMoved && plan?.workSeconds === null && plan.startAt < (feeder.plan?.endAt ?? 0);
  return job.isStarted || overlapsByHand ? 1 : batch || feeder.left;
}

/** Counted back from its end, which is the one time that is known of started and unstarted work alike. */
function madeBy(time: PlantTime, feeder: Job, pieces: number) {
  const { slot, left, doneAt, perPiece } = feeder;
  if (pieces >= left || !slot?.machineId || doneAt === Infinity) return doneAt;
  const clock = time.clock(slot.machineId);
  const at = clock.endAt(roundUp(clock.workedBy(doneAt) - (left - pieces) * perPiece - 0.5, 1000));
  return Math.min(Math.max(at, slot.startAt), doneAt);
}

/**
 * Earliest first. Pieces that already wait have no arrival, and neither have those that no feeder will bring. Unless its
 * feeders pass on batches, a job has just one: it starts when all its pieces are there.
 */
export function arrivalsOf(time: PlantTime, job: Job): Arrival[] {
  if (isAtSupplier(job)) return [];
  const feeders = (job.stage.before?.jobs ?? []).filter(delivers);
  const arrivals: Arrival[] = [];
  // Where the job's own pieces begin, counted in those of the feeder in hand.
  let offset = piecesAhead(job);
  for (const feeder of feeders.sort((a, b) => (a.doneAt === b.doneAt ? 0 : a.doneAt - b.doneAt))) {
    const [first, end] = [Math.max(offset, 0), Math.min(offset + job.left, feeder.left)];
    const batch = batchOf(feeder, job);
    const inBatches = batch < feeder.left || job.isStarted;
    const [firstBatch, lastBatch] = [Math.floor(first / batch), Math.ceil(end / batch) - 1];
    const stride = Math.ceil((lastBatch - firstBatch + 1) / mostBatches);
    for (let index = firstBatch; first < end && index <= lastBatch;) {
      const before = inBatches ? Math.max(index * batch, first) - offset : 0;
      arrivals.push({ at: madeBy(time, feeder, (index + 1) * batch), before });
      index = index >= lastBatch - 1 ? index + 1 : Math.min(index + stride, lastBatch - 1);
    }
    offset -= feeder.left;
  }
  return arrivals;
}
