import { sql, type SqlBool } from 'kysely';
import { productionOrderStatus } from '@shared/production/flow';
import { productionPlans, type ProductionPlanRow } from '@shared/production/plans';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { listing } from '@server/core/lists/listing';
import { holdsAt } from '@server/plant/states/state-log';
import { forecastOf } from '../forecast/forecast';
import { toolWaitsOf, withToolWait } from '../forecast/tool-waits';
import { waitText } from '../forecast/waits';
import { orderIsOpen, planInScope } from '../order-access';
import { isDone, made, metPlan, toRemake, unfinished } from '../plan-done';
import { isOpenTo, personOf } from './open-plans';

export const awaitsOutput = (now: number) =>
  sql<SqlBool>`(${unfinished(now)} and "productionOrder".status = ${sql.lit(productionOrderStatus.underway)})`;

const runOfPlan = sql`select 1 from "machineState"
  where "machineState"."machineId" = plan."machineId" and "machineState"."endAt" is null and "machineState"."planId" = plan.id`;

export const stateAt = (now: number) => sql<ProductionPlanRow['state']>`case
  when ${isDone('plan', now)} then 'done'
  when not ${orderIsOpen()} then 'closed'
  when "productionOrder".status = ${sql.lit(productionOrderStatus.paused)} then 'paused'
  when ${metPlan('plan', now)} then 'reopened'
  when plan."endAt" <= ${now} then 'late'
  when exists (${runOfPlan} and "machineState".state = 'running' and ${holdsAt(now)}) then 'running'
  when plan."startAt" <= ${now} or plan.good + plan.scrap > 0 or exists (${runOfPlan}) then 'planned'
  else 'upcoming' end`;

const overlapping = (now: number) => sql<number>`case when ${unfinished(now)} and exists (
  select 1 from "productionPlan" as other join "productionOrder" as its on its.id = other."orderId"
  where other."machineId" = plan."machineId" and other.id <> plan.id
    and other."startAt" < plan."endAt" and other."endAt" > plan."startAt"
    and ${orderIsOpen('its')} and not ${isDone('other', now, 'its')}) then 1 else 0 end`;

/** Every plan, whoever may see it. */
export const describedPlans = ({ db, now }: Pick<Reading, 'db' | 'now'>) =>
  db
    .selectFrom('productionPlan as plan')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .innerJoin('orderStep as step', 'step.id', 'plan.stepId')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .leftJoin('user', 'user.id', 'plan.operatorId')
    .selectAll('plan')
    .select([
      'productionOrder.code as orderCode',
      'productionOrder.status as orderStatus',
      'productionOrder.dueDate',
      'part.name as partName',
      'step.sequence',
      'step.name as operation',
      'step.firstPiece',
      'machine.name as machineName',
      'user.nickName as operatorName',
    ])
    .select([
      stateAt(now).as('state'),
      overlapping(now).as('overlapping'),
      made.as('made'),
      toRemake(now).as('toRemake'),
    ]);

export function visiblePlans(reading: Reading) {
  const { scope, actor } = reading;
  const plans = describedPlans(reading);
  return scope.isEverything ? plans : plans.where((eb) => eb.or([planInScope(scope), isOpenTo(personOf(actor))]));
}

export const planRows = listing(
  productionPlans.list,
  {
    query(reading, { busyFrom, busyUntil, toReport, unfinished: wanted }) {
      const isUnfinished = () => unfinished(reading.now);
      let plans = visiblePlans(reading);
      if (busyFrom !== undefined) plans = plans.where(isUnfinished()).where('plan.endAt', '>', busyFrom);
      if (busyUntil !== undefined) plans = plans.where(isUnfinished()).where('plan.startAt', '<', busyUntil);
      if (wanted !== undefined) plans = plans.where(wanted ? isUnfinished() : sql<SqlBool>`not ${isUnfinished()}`);
      return toReport ? plans.where(awaitsOutput(reading.now)) : plans;
    },
    narrow: true,
    order: ['orderId desc', 'stepId', 'id'],
  },
  async (plans, reading) => {
    const isUnfinished = ({ state }: Pick<ProductionPlanRow, 'state'>) => state !== 'done' && state !== 'closed';
    const forecast = plans.some(isUnfinished) ? await forecastOf(reading) : undefined;
    const toolWaits = forecast && (await toolWaitsOf(reading));
    return plans.map((plan) => {
      const job = forecast?.plans.get(plan.id);
      const missingTools = toolWaits?.ofPlan(plan) ?? '';
      return Object.assign(plan, {
        unfinished: Number(isUnfinished(plan)),
        expectedEnd: job && job.doneAt < Infinity ? job.doneAt : null,
        missingTools,
        waitsFor: withToolWait(reading, missingTools, waitText(reading, (job && forecast?.waitOf(job)) ?? null)),
      });
    });
  },
);

const movesOfBatch = (db: Db, planIds: number[]) =>
  db
    .selectFrom('planMove')
    .innerJoin('machine', 'machine.id', 'planMove.machineId')
    .select(['planId', 'machineId', 'until', 'machine.name as machineName', 'machine.orgId'])
    .where('planId', 'in', planIds)
    .orderBy('until')
    .orderBy('planMove.id')
    .execute();

/** Gives, for each of these plans, the machines that it has left. */
export async function movesOf(db: Db, plans: readonly { id: number }[]) {
  const moves: Awaited<ReturnType<typeof movesOfBatch>> = [];
  for (const ids of batches(plans.map(({ id }) => id))) moves.push(...(await movesOfBatch(db, ids)));
  const byPlan = Map.groupBy(moves, ({ planId }) => planId);
  return ({ id }: { id: number }) => byPlan.get(id) ?? [];
}
