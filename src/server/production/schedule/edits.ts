// What a planner does to one bar of the timeline: move it, split it, pin it.
import type { Parsed } from '@shared/core/api/route';
import { formatTime } from '@shared/core/time';
import { horizonYears, type schedule } from '@shared/production/schedule';
import type { Work } from '@server/core/context';
import { chosenRow, findRow, requireVersion } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { lockOrder, ownerOf, requireAllowed } from '../order-access';
import { Draft } from '../forecast/draft';
import { requireAble } from '../plans/able-machines';
import { machinesOf } from './forward-pass';
import { hasOutput, isKept, newJob, type Job } from '../forecast/jobs';
import { loadShop } from '../forecast/load-shop';
import { fieldsOf, movesIn } from './moves';
import { push, type Push } from './push';
import { mayMove } from './reschedule';
import { machineChooser } from '../forecast/shop';
import { lockSchedule, lockUnchanged, placedPlans, storeChanges, type Storing } from './store';
import { roundUp } from '../forecast/work-clock';

type Target = Pick<Parsed<typeof schedule.pin>, 'id' | 'version'>;

const toMinute = ({ settings }: Work, instant: number) => formatTime(instant, settings.timeZone).slice(0, 16);

/** The plan's job in a draft of the whole schedule. */
async function openDraft(work: Work, { id, version }: Target) {
  const { tx, scope } = work;
  await lockSchedule(work);
  const row = found(await findRow(tx, 'productionPlan', id));
  const order = found(await findRow(tx, 'productionOrder', row.orderId));
  scope.require(ownerOf(order));
  requireAllowed(order, 'plan');
  requireVersion(row, version);
  const draft = new Draft(await loadShop(work));
  const job = draft.jobs().find(({ plan }) => plan?.id === id);
  if (!job?.plan) throw new Refusal('schedule.error.done');
  return { draft, job, plan: job.plan };
}

async function requireMayGoTo(work: Work, { stage, plan }: Job, machineId: number) {
  const machine = await chosenRow(work.tx, 'machine', machineId, 'machineId');
  if (machineId === plan?.machineId) return;
  work.scope.require(machine);
  await requireAble(work, stage.step, machine);
}

/** Kept work and other workshops' stays. */
function holdOthers({ scope }: Work, draft: Draft, except?: Job) {
  const held = draft
    .jobs()
    .filter((job) => job !== except && job.slot && (isKept(job) || !mayMove(scope, job.stage.order)));
  draft.hold(held);
  return new Set(held);
}

/** Refuses a result in which some work has no end, or a pinned job has lost its pieces. */
function requireSound(draft: Draft) {
  const namesOf = ({ stage }: Job) => ({ operation: stage.step.name, order: stage.order.code, years: horizonYears });
  const moved = new Set(draft.jobs().flatMap(({ isMoved, stage }) => (isMoved ? stage : [])));
  const endless = draft.unplaced.find(({ stage }) => stage.step.supplierId === null);
  if (endless) throw new Refusal('schedule.error.tooLong', namesOf(endless));
  const starved = draft
    .jobs()
    .find(
      (job) =>
        job.plan?.pinned && !job.isStarted && !!job.stage.before && moved.has(job.stage.before) && !draft.isFed(job),
    );
  if (starved) throw new Refusal('schedule.error.pinnedNext', namesOf(starved));
}

async function store(work: Work, draft: Draft, event: Storing['event']) {
  requireSound(draft);
  const changes = movesIn(draft).map(({ job: { stage, plan }, to }) => ({
    order: stage.order,
    stepId: stage.step.id,
    plan,
    to,
  }));
  await lockUnchanged(
    work,
    changes.map(({ order }) => order),
  );
  return storeChanges(work, changes, { event, isUndoable: true });
}

const placeOf = (work: Work, { shop }: Draft, { slot }: Job) => {
  const { machineId, startAt, endAt } = found(slot ?? undefined);
  const machineName = shop.machines.get(machineId ?? 0)?.name ?? '';
  return { machineName, startAt, endAt, start: toMinute(work, startAt) };
};

export async function movePlan(work: Work, { machineId, startAt, ...target }: Parsed<typeof schedule.move>) {
  const { draft, job } = await openDraft(work, target);
  if (hasOutput(job)) throw new Refusal('schedule.error.started');
  await requireMayGoTo(work, job, machineId);
  // Its time may have come, but whoever drags it knows that it has not begun.
  Object.assign(job, { isStarted: false, running: null, isMoved: true });
  const from = Math.max(startAt, draft.soonest);
  const moving: Push = {
    held: holdOthers(work, draft, job),
    displaced: new Map([[job, from]]),
    machinesOf: (one) => (one === job ? [machineId] : undefined),
  };
  await push(draft, moving);

  const { order, step, before } = job.stage;
  const fedAt = draft.fedFrom(job, machineId);
  if (before && fedAt < Infinity && draft.time.clock(machineId).workedIn({ from, until: fedAt }) > 0) {
    const facts = { operation: step.name, feeder: before.step.name, time: toMinute(work, roundUp(fedAt, 60_000)) };
    throw new Refusal('schedule.error.beforeFeeder', facts, { field: 'startAt' });
  }
  const place = placeOf(work, draft, job);
  const facts = { operation: step.name, machine: place.machineName, start: place.start };
  const { plans, moved, undoId } = await store(work, draft, { order, kind: 'moved', facts });
  return { ...place, added: 0, moved: Math.max(moved - 1, 0), undoId, placed: await placedPlans(work, plans) };
}

/** The plan keeps its start and ends sooner. The new one takes free time, so only what it feeds can be pushed. */
export async function splitPlan(work: Work, { quantity, machineId, ...target }: Parsed<typeof schedule.split>) {
  const { draft, job, plan } = await openDraft(work, target);
  const { stage } = job;
  const most = plan.quantity - Math.max(plan.good, 1);
  if (quantity > most) throw new Refusal('schedule.error.splitTooMany', { most }, { field: 'quantity' });
  if (machineId) await requireMayGoTo(work, job, machineId);
  const machineIds = machineId ? [machineId] : machinesOf(machineChooser(draft.shop, work.scope), job);
  if (machineIds.length === 0) throw new Refusal('schedule.error.noMachine', { operation: stage.step.name });

  const clock = draft.time.clock(plan.machineId);
  const shortened = (end: number) =>
    Math.min(end, clock.endAt(roundUp(clock.workedBy(end) - quantity * job.perPiece - 0.5, 1000)));
  Object.assign(job, { quantity: job.quantity - quantity, left: job.left - quantity, isMoved: true });
  const byShare = plan.startAt + roundUp(((plan.endAt - plan.startAt) * job.quantity) / plan.quantity, 1000);
  const endAt = shortened(plan.endAt) > plan.startAt ? shortened(plan.endAt) : byShare;
  job.slot = { machineId: plan.machineId, startAt: plan.startAt, endAt };
  if (job.running) job.running.until = Math.max(shortened(job.running.until), draft.soonest);
  const part = newJob(stage, quantity, job);
  stage.jobs.splice(stage.jobs.indexOf(job) + 1, 0, part);

  const ofOrder = (other: Job) => other.stage.order === stage.order && other.stage.step.sequence > stage.step.sequence;
  const held = draft.jobs().filter((other) => other.slot && (isKept(other) || !ofOrder(other)));
  draft.hold(held);
  await push(draft, {
    held: new Set(held),
    displaced: new Map([[part, Math.max(plan.startAt, draft.opening)]]),
    machinesOf: (one) => (one === part ? machineIds : undefined),
  });
  requireSound(draft);
  const place = placeOf(work, draft, part);
  const facts = { operation: stage.step.name, quantity, machine: place.machineName };
  const { plans, added, moved, undoId } = await store(work, draft, { order: stage.order, kind: 'split', facts });
  const placed = await placedPlans(work, plans);
  return { ...place, planId: found(added[0]).id, added: 1, moved: moved - 1, undoId, placed };
}

export async function pinPlan(work: Work, { id, version, pinned }: Parsed<typeof schedule.pin>) {
  const { tx } = work;
  await lockSchedule(work);
  const order = await lockOrder(work, found(await findRow(tx, 'productionPlan', id)).orderId);
  const plan = found(await findRow(tx, 'productionPlan', id));
  requireAllowed(order, 'plan');
  requireVersion(plan, version);
  const facts = {
    operation: found(await findRow(tx, 'orderStep', plan.stepId)).name,
    machine: found(await findRow(tx, 'machine', plan.machineId)).name,
  };
  const changes =
    plan.pinned === pinned ? [] : [{ order, stepId: plan.stepId, plan, to: { ...fieldsOf(plan), pinned } }];
  const event = { order, kind: pinned ? 'pinned' : 'unpinned', facts } as const;
  const { plans, undoId } = await storeChanges(work, changes, { event, isUndoable: true });
  return { added: 0, moved: 0, undoId, placed: await placedPlans(work, plans) };
}
