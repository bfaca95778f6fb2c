import { sql, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { formatTime } from '@shared/core/time';
import { jobRuns } from '@shared/production/job-runs';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { downReason } from '@server/plant/down-machines';
import { confirmState, lockState, setState } from '@server/plant/states/state-log';
import { stopFor, stopReasonsOf } from '@server/plant/states/stop-reasons';
import { announceToWorkshops, ownerOf, requireAllowed, userIdOf } from '../order-access';
import { machinesAround, personOf } from '../plans/open-plans';
import { describedPlans } from '../plans/plan-rows';
import { hasPiecesLeft } from './follow-plans';

type OnPlan = Parsed<typeof jobRuns.start>;
type Locked = Awaited<ReturnType<typeof lockState>>;

/** A machine is worked by its workshop's people, whatever their data scope, and by whoever its job is given to. */
async function requireAtMachine({ tx, scope, actor }: Work, machine: Row<'machine'>, operatorIds: (number | null)[]) {
  if (scope.covers(machine) || operatorIds.includes(personOf(actor))) return;
  const near = tx.selectFrom('machine').select('id').where('id', '=', machine.id);
  if (!(await near.where(sql<SqlBool>`machine.id in ${machinesAround(personOf(actor))}`).executeTakeFirst()))
    throw new Refusal('jobRun.error.otherWorkshop', {}, { code: 403 });
}

async function lockJob(work: Work, planId: number) {
  const { tx } = work;
  const order = await lockRow(tx, 'productionOrder', found(await findRow(tx, 'productionPlan', planId)).orderId);
  const plan = found(await findRow(tx, 'productionPlan', planId));
  const { machine, last } = await lockState(work, plan.machineId);
  await requireAtMachine(work, machine, [plan.operatorId, last?.planId === planId ? last.operatorId : null]);
  work.changed('production', ownerOf(order));
  work.changed('production', { orgId: machine.orgId, ownerId: userIdOf(work) });
  await announceToWorkshops(work, order);
  return { order, machine, last };
}

/** What has lapsed stands in nobody's way. */
async function requireFree(work: Work, { machine, last }: Locked, { planId, takeOver }: OnPlan) {
  if (takeOver || !last?.holds || last.planId === null) return;
  const isOwn = last.operatorId === userIdOf(work);
  if (isOwn && last.planId === planId) return;
  const job = await describedPlans(work).where('plan.id', '=', last.planId).executeTakeFirstOrThrow();
  const facts = {
    machine: machine.name,
    order: job.orderCode,
    person: (await findRow(work.tx, 'user', last.operatorId ?? 0))?.nickName ?? last.actorName,
    time: formatTime(last.startAt, work.settings.timeZone).slice(11, 16),
  };
  throw new Refusal(isOwn ? 'jobRun.error.otherJob' : 'jobRun.error.taken', facts, { data: { canTakeOver: true } });
}

async function requireInService({ tx, now }: Work, { id, name, enabled }: Row<'machine'>) {
  if (!enabled) throw new Refusal('jobRun.error.disabled', { machine: name });
  const down = tx.selectFrom('machine').select(downReason(now).as('reason')).where('id', '=', id);
  const { reason } = await down.executeTakeFirstOrThrow();
  if (reason !== null) throw new Refusal('jobRun.error.down', { machine: name, reason });
}

const begin = (state: 'setup' | 'running') => async (work: Work, form: OnPlan) => {
  const { planId } = form;
  const { order, machine, last } = await lockJob(work, planId);
  requireAllowed(order, 'report');
  if (!(await hasPiecesLeft(work, planId))) throw new Refusal('jobRun.error.done', { order: order.code });
  await requireInService(work, machine);
  await requireFree(work, { machine, last }, form);
  const operatorId = userIdOf(work);
  const isSame = last?.holds && last.state === state && last.planId === planId && last.operatorId === operatorId;
  if (isSame) await confirmState(work, machine.id, work.now, work.now);
  else await setState(work, machine.id, { state, source: 'person', planId, operatorId });
};

async function stop(work: Work, { machineId, reason, note }: Parsed<typeof jobRuns.stop>) {
  const { machine, last } = await lockState(work, machineId);
  const { planId = null, operatorId = null } = last ?? {};
  await requireAtMachine(work, machine, [operatorId]);
  if (planId !== null) work.changed('production', { orgId: machine.orgId, ownerId: operatorId });
  await setState(work, machineId, { ...(await stopFor(work, reason)), note, source: 'person', planId, operatorId });
}

async function finish(work: Work, form: OnPlan) {
  const { machine, last } = await lockJob(work, form.planId);
  // Its last piece has taken it off the machine already.
  if (last?.planId !== form.planId) return;
  await requireFree(work, { machine, last }, form);
  const { state, reason, note } = last;
  const next = last.holds && state === 'fault' ? { state, reason, note } : ({ state: 'idle' } as const);
  await setState(work, machine.id, { ...next, source: 'person' });
}

async function ready(work: Work, { machineId }: Parsed<typeof jobRuns.ready>) {
  const { machine, last } = await lockState(work, machineId);
  await requireAtMachine(work, machine, []);
  await requireInService(work, machine);
  if (last?.planId) throw new Refusal('jobRun.error.hasJob', { machine: machine.name });
  await setState(work, machineId, { state: 'idle', source: 'person' });
}

export const jobRunEndpoints = [
  write(jobRuns.setUp, begin('setup')),
  write(jobRuns.start, begin('running')),
  write(jobRuns.stop, stop),
  write(jobRuns.finish, finish),
  write(jobRuns.ready, ready),
  read(jobRuns.stopReasons, stopReasonsOf),
];
