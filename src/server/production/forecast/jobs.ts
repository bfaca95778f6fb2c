// The work that an order has left, as jobs: one for each unfinished plan, each lot at a supplier, and the pieces that have neither.
import { day, hour, minute } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
import { neededAt } from '@shared/production/quantities';
import { assumedHours, type TimeBasis } from '@shared/production/schedule';
import type { PlantTime } from './plant-time';
import type { Order, Plan, Step } from './shop';
import { roundUp } from './work-clock';

/** `machineId` is null at a supplier. */
export interface Slot {
  machineId: number | null;
  startAt: number;
  endAt: number;
}

/** In milliseconds of working time. */
export interface Times {
  setup: number;
  perPiece: number;
  basis: TimeBasis;
}

/** A job's pieces from the `before`th on arrive at `at`. */
export interface Arrival {
  at: number;
  before: number;
}

export interface Job extends Times {
  stage: Stage;
  plan: Plan | null;
  quantity: number;
  /** The pieces that it still has to work. */
  left: number;
  slot: Slot | null;
  /** Output is reported on it, its time has come and nothing was in its way, or it is at its supplier. */
  isStarted: boolean;
  /** Set while it is taken to be going on. `isSilent` once a report is overdue. */
  running: { until: number; isSilent: boolean } | null;
  /** Its time per piece is that of its own reports. */
  isPaced: boolean;
  /** When its last piece should be done. Unlike its slot, this follows the reports. */
  doneAt: number;
  arrivals: readonly Arrival[];
  /** Its place is final for this run. */
  isSettled: boolean;
  /** This run gave it its slot. */
  isMoved: boolean;
}

/** One operation of an order. */
export interface Stage {
  order: Order;
  step: Step;
  before: Stage | null;
  next: Stage | null;
  /** The good pieces that it still has to pass on, with those that were scrapped further on. */
  left: number;
  /** Made by the operation before, and not worked yet. Those that await an inspection are taken to pass it. */
  waiting: number;
  /** In the order in which they get pieces. */
  jobs: Job[];
}

export const spanOf = ({ startAt, endAt }: Omit<Slot, 'machineId'>): Span => ({ from: startAt, until: endAt });

export const hasOutput = ({ plan }: Job) => !!plan && plan.good + plan.scrap > 0;

/** Started and pinned work stays where it is. */
export const isKept = (job: Job) => job.isStarted || !!job.plan?.pinned;

/** A machine that has already made pieces of the job is set up for it. */
export const setupOn = (job: Job, machineId: number) =>
  job.plan?.reports.at(-1)?.machineId === machineId ? 0 : job.setup;

// Half a millisecond off first, since a time per piece that was divided out does not multiply back exactly.
const inWholeSeconds = (time: number) => Math.max(roundUp(time - 0.5, 1000), 1000);

export const lengthOn = (job: Job, machineId: number) =>
  inWholeSeconds(setupOn(job, machineId) + job.left * job.perPiece);

/** What its plan stores: the working time of its whole quantity. */
export const workSecondsOf = ({ setup, quantity, perPiece }: Job) => inWholeSeconds(setup + quantity * perPiece) / 1000;

export const leadTimeOf = ({ leadDays }: Step) => Math.max(leadDays, 1) * day;

/** A plan made by hand takes the working time between its start and end, or the clock's if it lies outside the calendar. */
function timesAsPlanned(time: PlantTime, step: Step, plan: Plan): Times {
  const work =
    plan.workSeconds === null
      ? time.shiftClock(plan.machineId).workedIn(spanOf(plan)) || plan.endAt - plan.startAt
      : plan.workSeconds * 1000;
  const setup = step.setupMinutes * minute < work ? step.setupMinutes * minute : 0;
  return { setup, perPiece: (work - setup) / plan.quantity, basis: plan.basis };
}

/** The operation's cycle time; or else what a planner gave it by hand; or else its last run's; or else an assumed one. */
export function freshTimes(time: PlantTime, { order, step }: Pick<Stage, 'order' | 'step'>, own?: Plan | null): Times {
  const setup = step.setupMinutes * minute;
  if (step.seconds > 0) return { setup, perPiece: step.seconds * 1000, basis: 'standard' };
  const byHand = [own, ...step.plans].find((plan) => plan?.basis === 'hand');
  if (byHand) return timesAsPlanned(time, step, byHand);
  if (step.lastRun) return { setup, perPiece: step.lastRun.seconds * 1000, basis: 'lastRun' };
  return { setup, perPiece: (assumedHours * hour) / order.quantity, basis: 'assumed' };
}

/** The first few pieces say little, so a plan has a pace of its own only from a tenth of its quantity. */
function paceOf({ quantity, good, scrap, reports }: Plan, setup: number) {
  const worked = reports.reduce((total, { time }) => total + time, -setup);
  return good + scrap >= quantity / 10 && worked > 0 ? worked / (good + scrap) : undefined;
}

export const newJob = (stage: Stage, pieces: number, times: Times): Job => ({
  stage,
  plan: null,
  quantity: pieces,
  left: pieces,
  slot: null,
  isStarted: false,
  running: null,
  isPaced: false,
  doneAt: 0,
  arrivals: [],
  isSettled: false,
  isMoved: false,
  setup: times.setup,
  perPiece: times.perPiece,
  basis: times.basis,
});

function jobOfPlan(time: PlantTime, stage: Stage, plan: Plan): Job {
  const { machineId, startAt, endAt, quantity, good } = plan;
  const job = newJob(stage, quantity, timesAsPlanned(time, stage.step, plan));
  const pace = paceOf(plan, job.setup);
  if (pace) Object.assign(job, { perPiece: pace, isPaced: true });
  Object.assign(job, { plan, left: quantity - good, slot: { machineId, startAt, endAt } });
  return Object.assign(job, { isStarted: hasOutput(job) });
}

function jobsOnMachines(time: PlantTime, stage: Stage) {
  const { order, step, left } = stage;
  const jobs = step.plans
    .filter(({ isMet }) => !isMet)
    .map((plan) => jobOfPlan(time, stage, plan))
    .sort((a, b) => Number(b.isStarted) - Number(a.isStarted) || (a.slot?.startAt ?? 0) - (b.slot?.startAt ?? 0));
  const missing = jobs.reduce((pieces, job) => pieces - job.left, left);
  if (missing <= 0) return jobs;
  const last = jobs.at(-1);
  const isWhollyPlanned = step.plans.reduce((total, { quantity }) => total + quantity, 0) >= order.quantity;
  // A plan that is still open makes up for scrap as it goes.
  if (last && isWhollyPlanned) last.left += missing;
  else jobs.push(newJob(stage, missing, freshTimes(time, stage)));
  return jobs;
}

const atSupplier: Times = { setup: 0, perPiece: 0, basis: 'lead' };

/** A lot that is overdue is expected a day from now. */
function jobsAtSupplier(stage: Stage, now: number) {
  const jobs = stage.step.dispatches.map(({ pieces, sentAt, dueAt }) =>
    Object.assign(newJob(stage, pieces, atSupplier), {
      slot: { machineId: null, startAt: sentAt, endAt: dueAt },
      isStarted: true,
      running: { until: dueAt > now ? dueAt : roundUp(now, hour) + day, isSilent: dueAt <= now },
    }),
  );
  const toSend = jobs.reduce((pieces, job) => pieces - job.left, stage.left);
  return toSend > 0 ? [...jobs, newJob(stage, toSend, atSupplier)] : jobs;
}

export function stagesOf(time: PlantTime, order: Order, now: number) {
  const stages: Stage[] = [];
  for (const [index, step] of order.steps.entries()) {
    const before = stages.at(-1) ?? null;
    const left = Math.max(neededAt(order, order.steps, index) - step.good, 0);
    const waiting = before ? before.step.good - before.step.rejected - step.good - step.scrap - step.piecesOut : 0;
    const stage: Stage = { order, step, before, next: null, left, waiting, jobs: [] };
    stage.jobs = step.supplierId === null ? jobsOnMachines(time, stage) : jobsAtSupplier(stage, now);
    if (before) before.next = stage;
    stages.push(stage);
  }
  return stages;
}
