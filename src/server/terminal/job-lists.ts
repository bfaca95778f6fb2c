// The jobs that a terminal offers: a person's, a machine's, an order's, and those that a scanned code leads to.
import { sql, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { hour } from '@shared/core/time';
import { productionOrderStatus, productionOrderStatuses } from '@shared/production/flow';
import type { terminalJobs } from '@shared/terminal/jobs';
import type { Reading } from '@server/core/context';
import { found, Refusal } from '@server/core/refusal';
import { downReason } from '@server/plant/down-machines';
import { lastStates } from '@server/plant/states/state-log';
import { reasonLabel } from '@server/plant/states/stop-reasons';
import { machinesAround, personOf } from '@server/production/plans/open-plans';
import { ownPlans } from '@server/production/plans/own-plans';
import { awaitsOutput, describedPlans, visiblePlans } from '@server/production/plans/plan-rows';
import { meaningOf } from '@server/system/codes/owners';

type Plan = Awaited<ReturnType<ReturnType<typeof describedPlans>['execute']>>[number];

async function statesOn(reading: Reading, machineIds: readonly number[]) {
  const states = await lastStates(reading)
    .leftJoin('user', 'user.id', 'machineState.operatorId')
    .select(['user.nickName', reasonLabel(reading).as('label')])
    .where('machineState.machineId', 'in', [0, ...new Set(machineIds)])
    .execute();
  return states.map(({ machineId, planId, holds, state, label, startAt, nickName, actorName, operatorId }) => ({
    machineId,
    planId,
    state: holds ? state : ('unknown' as const),
    reason: holds ? label : '',
    since: startAt,
    operatorName: nickName ?? actorName,
    isOwn: Number(operatorId === personOf(reading.actor)),
  }));
}

export async function asCards<Job extends Plan>(reading: Reading, plans: readonly Job[]) {
  const machineIds = plans.map(({ machineId }) => machineId);
  const states = await statesOn(reading, machineIds);
  return plans.map((plan) => ({
    ...plan,
    left: plan.state === 'done' ? 0 : Math.max(plan.quantity - plan.made, 0),
    run: states.find(({ planId }) => planId === plan.id) ?? null,
  }));
}

/** In a shop that reports no states, a person is taken to be still on the job that they reported within a shift. */
async function lastReported({ db, now, actor }: Reading) {
  const last = await db
    .selectFrom('outputReport as report')
    .select('report.planId')
    .select(sql<number>`(select count(*) from "machineState" where "planId" = report."planId")`.as('states'))
    .where('report.operatorId', '=', personOf(actor))
    .where('report.startAt', '>', now - 36 * hour)
    .where('report.endAt', '>', now - 12 * hour)
    .where('report.voidedAt', 'is', null)
    .orderBy('report.endAt', 'desc')
    .orderBy('report.id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return last?.states === 0 ? last.planId : null;
}

export async function myJobs(reading: Reading) {
  const begun = await describedPlans(reading)
    .innerJoin('machineState as run', (join) =>
      join
        .onRef('run.machineId', '=', 'plan.machineId')
        .onRef('run.planId', '=', 'plan.id')
        .on('run.endAt', 'is', null),
    )
    .where('run.operatorId', '=', personOf(reading.actor))
    .orderBy('run.id', 'desc')
    .execute();
  const offered = (await ownPlans(reading)).filter(({ id }) => !begun.some((plan) => plan.id === id));
  const jobs = await asCards(reading, [...begun, ...offered]);
  const currentId = begun[0]?.id ?? (await lastReported(reading));
  return { currentId: jobs.some(({ id }) => id === currentId) ? currentId : null, jobs };
}

const isOnItsMachine = sql<SqlBool>`exists (select 1 from "machineState" as run
  where run."machineId" = plan."machineId" and run."endAt" is null and run."planId" = plan.id)`;

const openJobs = (reading: Reading) =>
  visiblePlans(reading).where((eb) => eb.or([awaitsOutput(reading.now), isOnItsMachine]));

/** The schedule gives a machine weeks of plans. */
const nextJobs = 8;

export async function machineJobs(reading: Reading, { id }: { id: number }) {
  const { db, now, scope, actor } = reading;
  const machine = found(
    await db
      .selectFrom('machine')
      .select(['name', 'orgId', downReason(now).as('downFor')])
      .select(sql<number>`case when id in ${machinesAround(personOf(actor))} then 1 else 0 end`.as('isNear'))
      .where('id', '=', id)
      .executeTakeFirst(),
  );
  const plans = await openJobs(reading)
    .where('plan.machineId', '=', id)
    .orderBy(sql`case when ${isOnItsMachine} then 0 else 1 end`)
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .limit(nextJobs)
    .execute();
  if (plans.length === 0 && !machine.isNear && !scope.covers(machine))
    throw new Refusal('terminalJob.error.otherWorkshop', {}, { code: 403 });
  const [state = null] = await statesOn(reading, [id]);
  return { ...machine, state, hasJob: Number(!!state?.planId), jobs: await asCards(reading, plans) };
}

export async function orderJobs(reading: Reading, { id }: { id: number }) {
  const plans = openJobs(reading).where('plan.orderId', '=', id);
  return { jobs: await asCards(reading, await plans.orderBy('step.sequence').orderBy('plan.id').execute()) };
}

export const whyClosed = ({ orderCode: code, orderStatus }: Plan) =>
  orderStatus === productionOrderStatus.underway
    ? undefined
    : { code, status: { key: productionOrderStatuses.label(`${orderStatus}`) } };

async function refuseOrder(reading: Reading, { id, code }: { id: number; code: string }): Promise<never> {
  const seen = await visiblePlans(reading).where('plan.orderId', '=', id).limit(1).executeTakeFirst();
  const closed = seen && whyClosed(seen);
  if (closed) throw new Refusal('terminalJob.error.orderClosed', closed);
  throw new Refusal(seen ? 'terminalJob.error.allMade' : 'terminalJob.error.noJob', { code });
}

export async function scanForJob(reading: Reading, { text }: Parsed<typeof terminalJobs.scan>) {
  const owner = await meaningOf(reading, text, ({ kind }) => kind === 'machine' || kind === 'order');
  if (!owner) throw new Refusal('terminalJob.error.foreignCode');
  const kind = owner.kind === 'machine' ? ('machine' as const) : ('order' as const);
  const { jobs } = await (kind === 'machine' ? machineJobs : orderJobs)(reading, owner);
  if (kind === 'order' && jobs.length === 0) await refuseOrder(reading, owner);
  const begun = jobs.filter(({ run }) => (kind === 'machine' ? run : run?.isOwn));
  const [meant, another] = begun.length > 0 ? begun : jobs;
  return { kind, id: owner.id, planId: meant && !another ? meant.id : null };
}
