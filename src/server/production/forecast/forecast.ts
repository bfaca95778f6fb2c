// When each open order should be finished: its plans in their order on each machine, put off by what the reports and the
// calendar say. Pieces without a plan go into the time that is left. docs/scheduling.md gives the rules.
import { minute } from '@shared/core/time';
import { forecastTopics } from '@shared/production/schedule';
import { everything } from '@server/core/auth/scope';
import type { Reading } from '@server/core/context';
import { Draft } from './draft';
import { inTimeOrder } from './in-time-order';
import type { Job } from './jobs';
import { loadShop } from './load-shop';
import { isPaused, machineChooser, type Order, type Shop } from './shop';
import { waitsIn, type Wait } from './waits';

/** Later than any plan, so that work without one goes last, in the order of its orders. */
const afterAllPlans = Number.MAX_SAFE_INTEGER;

export interface Forecast {
  draft: Draft;
  /** A paused order has none. */
  orders: ReadonlyMap<number, { order: Order; finishAt: number | null; jobs: readonly Job[] }>;
  /** The open orders that it leaves out. */
  paused: readonly Order[];
  /** By the id of each unfinished plan. A job's `slot` is where it is expected, and `doneAt` when it should end. */
  plans: ReadonlyMap<number, Job>;
  waitOf: (job: Job) => Wait | null;
}

export async function forecastFor(shop: Shop): Promise<Forecast> {
  const orders = shop.orders.filter((order) => !isPaused(order));
  const draft = new Draft({ ...shop, orders });
  const machinesFor = machineChooser(shop, everything());
  const jobs = draft.jobs();
  for (const job of jobs) {
    if (!job.running || !job.slot) continue;
    job.slot = { ...job.slot, startAt: Math.min(job.slot.startAt, shop.now), endAt: job.running.until };
    job.doneAt = job.running.until;
    draft.bookings.take(job.slot);
  }

  function startOf(job: Job) {
    if (job.running || job.stage.step.supplierId !== null) return 0;
    return job.slot ? Math.max(job.slot.startAt, draft.fedFrom(job, job.slot.machineId)) : afterAllPlans;
  }

  await inTimeOrder(draft, jobs, startOf, (job) => {
    const { slot, stage } = job;
    if (job.running) draft.leave(job);
    else if (stage.step.supplierId !== null) draft.place(job, draft.fit(job, null, draft.opening));
    else if (!slot) draft.place(job, draft.bestFit(job, machinesFor(stage.order, stage.step), draft.opening));
    else if (draft.hasItsTime(job) && draft.isFed(job) && draft.bookings.isFree(slot)) draft.place(job, slot);
    else draft.place(job, draft.fit(job, slot.machineId, Math.max(slot.startAt, draft.soonest)));
  });

  return {
    draft,
    orders: new Map(
      orders.map((order) => [order.id, { order, finishAt: draft.finishOf(order), jobs: draft.jobsOf(order) }]),
    ),
    paused: shop.orders.filter(isPaused),
    plans: new Map(jobs.flatMap((job) => (job.plan ? [[job.plan.id, job]] : []))),
    waitOf: waitsIn(draft),
  };
}

const shared = { path: 'forecast', watches: forecastTopics };

/** Of the whole factory, whoever asks. Callers share it until something changes, and must not change it. */
export function forecastOf(reading: Reading): Promise<Forecast> {
  const compute = async () => forecastFor(await loadShop(reading));
  return reading.share?.(shared, `${Math.floor(reading.now / minute)}`, compute) ?? compute();
}
