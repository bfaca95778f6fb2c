// One run's working copy of the schedule: every job, and the time that is taken on each machine.
import { minute } from '@shared/core/time';
import { arrivalsOf } from './arrivals';
import { hasOutput, leadTimeOf, lengthOn, setupOn, spanOf, stagesOf, type Job, type Slot, type Stage } from './jobs';
import { plantTime, type PlantTime } from './plant-time';
import { isByHandAndClear, markRunning } from './running';
import { byRank, isPaused, type Order, type Shop } from './shop';
import { BusyTime, roundUp } from './work-clock';

function timeOf({ orders, calendar, now }: Shop) {
  const earliest = new Map<number, number>();
  for (const { machineId, startAt } of orders.flatMap(({ steps }) => steps.flatMap(({ plans }) => plans)))
    earliest.set(machineId, Math.min(earliest.get(machineId) ?? now, startAt));
  return plantTime(calendar, now, (machineId) => earliest.get(machineId) ?? now);
}

/** The time that is taken on each machine. */
export class Bookings {
  private readonly machines = new Map<number, BusyTime>();

  constructor(private readonly time: PlantTime) {}

  on(machineId: number) {
    const busy = this.machines.get(machineId) ?? new BusyTime();
    this.machines.set(machineId, busy);
    return busy;
  }

  take({ machineId, startAt, endAt }: Slot) {
    if (machineId === null) return;
    const clock = this.time.clock(machineId);
    this.on(machineId).take({ from: clock.workedBy(startAt), until: clock.workedBy(endAt) });
  }

  isFree({ machineId, startAt, endAt }: Slot) {
    if (machineId === null) return true;
    const clock = this.time.clock(machineId);
    const from = clock.workedBy(startAt);
    return this.on(machineId).firstFree(from, clock.workedBy(endAt) - from) === from;
  }
}

export class Draft {
  readonly time: PlantTime;
  readonly bookings: Bookings;
  /** The most pressing order first. */
  readonly stages: ReadonlyMap<Order, readonly Stage[]>;
  /** Work that is pushed starts from the next minute. */
  readonly soonest: number;
  /** New work starts from the next quarter of an hour, which leaves time to read a preview. */
  readonly opening: number;
  /** The jobs that no time could be found for. */
  readonly unplaced: Job[] = [];

  constructor(readonly shop: Shop) {
    const { orders, now } = shop;
    this.time = timeOf(shop);
    this.bookings = new Bookings(this.time);
    this.stages = new Map(orders.toSorted(byRank).map((order) => [order, stagesOf(this.time, order, now)]));
    [this.soonest, this.opening] = [roundUp(now, minute), roundUp(now, 15 * minute)];
    markRunning(this.time, this.jobs(), now);
  }

  jobsOf(order: Order) {
    return (this.stages.get(order) ?? []).flatMap(({ jobs }) => jobs);
  }

  jobs() {
    return [...this.stages.values()].flatMap((stages) => stages.flatMap(({ jobs }) => jobs));
  }

  /** When the order's last piece should be done. Null if it has no work left, or some that cannot be placed. */
  finishOf(order: Order) {
    // A plan is left over where another has made its pieces too.
    const needed = this.jobsOf(order).filter(({ stage }) => stage.left > 0);
    const finish = needed.reduce((last, { doneAt }) => Math.max(last, doneAt), 0);
    return finish > 0 && finish < Infinity ? finish : null;
  }

  /** Call it once the job's feeders are settled, before asking where it fits. */
  awaitPieces(job: Job) {
    job.arrivals = arrivalsOf(this.time, job).filter(({ at }) => at > this.soonest);
  }

  /** The earliest start at which the job never runs out of pieces. Its set-up waits for the first of them too. */
  fedFrom(job: Job, machineId: number | null) {
    let from = 0;
    for (const { at, before } of job.arrivals) {
      if (before === 0 || machineId === null || at === Infinity) from = Math.max(from, at);
      else {
        const clock = this.time.clock(machineId);
        const worked = clock.workedBy(at) - setupOn(job, machineId) - before * job.perPiece;
        if (worked > clock.workedBy(from)) from = clock.startAt(roundUp(worked - 0.5, 1000));
      }
    }
    return from;
  }

  /** The first free place on a machine, from `from` on. It ends at Infinity if that is beyond the horizon. */
  fit(job: Job, machineId: number | null, from: number): Slot {
    const ready = Math.max(from, this.fedFrom(job, machineId));
    if (machineId === null) return { machineId, startAt: ready, endAt: ready + leadTimeOf(job.stage.step) };
    const [clock, length] = [this.time.clock(machineId), lengthOn(job, machineId)];
    const start = this.bookings.on(machineId).firstFree(clock.workedBy(ready), length);
    return { machineId, startAt: clock.startAt(start), endAt: clock.endAt(start + length) };
  }

  /** On the machine that finishes it first. The earlier one in the list wins a tie. */
  bestFit(job: Job, machineIds: readonly number[], from: number) {
    let best: Slot | undefined;
    for (const machineId of machineIds) {
      const slot = this.fit(job, machineId, from);
      if (slot.endAt < (best?.endAt ?? Infinity)) best = slot;
    }
    return best;
  }

  /** Without a slot that ends, the job is never done, and neither is what it feeds. */
  place(job: Job, slot: Slot | undefined) {
    Object.assign(job, { isSettled: true, doneAt: slot?.endAt ?? Infinity });
    if (!slot || slot.endAt === Infinity) return void this.unplaced.push(job);
    Object.assign(job, { slot, isMoved: true });
    this.bookings.take(slot);
  }

  /** Its plan is still ahead, and the calendar still leaves it the working time that it needs. */
  hasItsTime(job: Job) {
    const { plan } = job;
    if (!plan || plan.startAt < this.shop.now || hasOutput(job)) return false;
    if (plan.workSeconds === null) return isByHandAndClear(this.time, plan);
    return this.time.clock(plan.machineId).workedIn(spanOf(plan)) >= lengthOn(job, plan.machineId);
  }

  isFed(job: Job) {
    return !job.slot || this.fedFrom(job, job.slot.machineId) <= job.slot.startAt;
  }

  /**
   * Takes the time of jobs that stay where they are. Started work holds its machine to its planned end or its expected
   * one, whichever is later. What has output and has stopped gets the first free time for its rest.
   */
  hold(jobs: readonly Job[]) {
    const hasStopped = (job: Job) =>
      job.isStarted && !job.running && !isPaused(job.stage.order) && (job.slot?.startAt ?? 0) <= this.shop.now;
    for (const job of jobs.toSorted((a, b) => Number(hasStopped(a)) - Number(hasStopped(b)))) {
      const { slot, running } = job;
      if (!slot) continue;
      const rest = hasStopped(job) ? this.fit(job, slot.machineId, this.soonest) : undefined;
      if (rest) this.bookings.take(rest);
      if (running && slot.startAt > this.shop.now)
        this.bookings.take({ ...slot, startAt: this.shop.now, endAt: running.until });
      const endAt = Math.max(slot.endAt, running?.until ?? 0);
      this.bookings.take({ ...slot, endAt });
      job.doneAt = Math.max(endAt, rest?.endAt ?? 0);
    }
  }

  /** For a job whose slot stays. It is done later than that says if it is overdue or has to wait for pieces. */
  leave(job: Job) {
    const machineId = job.slot?.machineId;
    job.isSettled = true;
    if (!job.slot || !machineId) return;
    const clock = this.time.clock(machineId);
    if (job.isStarted) {
      for (const { at, before } of job.arrivals)
        job.doneAt = Math.max(job.doneAt, clock.after(at, roundUp((job.left - before) * job.perPiece - 0.5, 1000)));
    } else if (!this.hasItsTime(job) || !this.isFed(job)) {
      const from = Math.max(job.slot.startAt, this.soonest, this.fedFrom(job, machineId));
      job.doneAt = Math.max(job.doneAt, clock.after(from, lengthOn(job, machineId)));
    }
  }
}
