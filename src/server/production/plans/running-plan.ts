// What a take is for: the machine and the order that it names, or else those of the taker's running plan.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { openProductionOrderStatuses, productionOrderStatuses } from '@shared/production/flow';
import { productionPlans } from '@shared/production/plans';
import type { Reading, Work } from '@server/core/context';
import { chosenRow, findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { inService } from '@server/plant/machines';
import { routeScope } from '@server/system/access/data-scope';
import { personActedFor } from '@server/system/users/person';
import { ownerOf } from '../order-access';
import { followedOrders } from '../queues';
import { bookedJob, chooseJob } from './job-choice';
import { machineAt, type Named, type NearbyPlan } from './nearby-plans';
import { isOpenTo } from './open-plans';

/** The names of a plan, as the counter shows it. */
const described = ({ db }: Reading, { stepId, machineId }: NearbyPlan) =>
  db
    .selectFrom(['orderStep as step', 'productionOrder', 'part', 'machine'])
    .select(['step.id as stepId', 'step.name as operation', 'step.orderId', 'productionOrder.code as orderCode'])
    .select(['part.name as partName', 'machine.id as machineId', 'machine.name as machineName'])
    .select('machine.enabled as machineEnabled')
    .where((eb) => eb.and({ 'step.id': stepId, 'machine.id': machineId }))
    .whereRef('productionOrder.id', '=', 'step.orderId')
    .whereRef('part.id', '=', 'productionOrder.partId')
    .executeTakeFirstOrThrow();

export async function showRunningPlan(reading: Reading, input: Parsed<typeof productionPlans.running>) {
  const { db } = reading;
  const { userId, slotId, ...named } = input;
  const person = await personActedFor(reading, userId);
  const productId = slotId ? (await findRow(db, 'slot', slotId))?.productId : named.productId;
  const { chosen, offered, isUnclear } = await chooseJob(reading, person.id, { ...named, productId });
  const isOwn = (plan: NearbyPlan | undefined) => !plan || plan.operatorId === person.id;
  if (named.machineId && ![chosen, ...offered].every(isOwn)) {
    // As the take would be refused, so its default does not tell what runs on another workshop's machine.
    const scope = await routeScope(db, reading.actor, { ...productionPlans.running, scope: 'serving' });
    if (!scope.covers(found(await findRow(db, 'machine', named.machineId)))) return { plan: null };
  }
  const plan = chosen ? await described(reading, chosen) : null;
  if (offered.length === 0) return { plan };
  const jobs = [];
  for (const one of offered) jobs.push(await described(reading, one));
  return { plan, jobs, unclear: Number(!!isUnclear) };
}

export async function requireOrder(
  { tx, scope }: Work,
  orderId: number,
  takerId: number,
  at?: number | null,
  field = 'orderId',
) {
  const order = await chosenRow(tx, 'productionOrder', orderId, field);
  const planned = tx.selectFrom('productionPlan as plan').select('id').where('orderId', '=', orderId);
  const followed = followedOrders({ db: tx, scope }).select('productionOrder.id');
  const isOffered =
    (await planned.where((eb) => eb('operatorId', '=', takerId).or(isOpenTo(takerId))).executeTakeFirst()) ??
    (await followed.where('productionOrder.id', '=', orderId).executeTakeFirst());
  if (!isOffered) scope.require(ownerOf(order));
  const isOpen = openProductionOrderStatuses.some((status) => status === order.status);
  if (isOpen || (at != null && at <= (order.closedAt ?? 0))) return order;
  throw new Refusal(
    'productionPlan.error.orderClosed',
    { code: order.code, status: { key: productionOrderStatuses.label(`${order.status}`) } },
    { field },
  );
}

/** The machines of an operation's plans. One with pieces left to make comes first, then the taker's own, then the earliest. */
export async function machinesOfStep({ db }: Reading, step: Row<'orderStep'>, takerId: number, at: number) {
  const planned = sql<{ machineId: number }>`
    select ${machineAt(at)} as "machineId" from "productionPlan" as plan
    where plan."orderId" = ${step.orderId} and plan."stepId" = ${step.id}
    order by case when plan.good < plan.quantity then 0 else 1 end,
      case when plan."operatorId" = ${takerId} then 0 else 1 end, plan."startAt", plan.id`;
  return (await planned.execute(db)).rows.map((plan) => plan.machineId);
}

async function purposeOfStep(work: Work, takerId: number, stepId: number, { machineId, orderId, occurredAt }: Named) {
  const { tx } = work;
  const step = await chosenRow(tx, 'orderStep', stepId, 'stepId');
  if (orderId !== undefined && orderId !== step.orderId)
    throw new Refusal('productionPlan.error.stepOfOtherOrder', {}, { field: 'stepId' });
  await requireOrder(work, step.orderId, takerId, occurredAt);
  const machineIds = await machinesOfStep(work, step, takerId, occurredAt ?? work.now);
  if (machineId && !machineIds.includes(machineId))
    work.scope.require(await chosenRow(tx, 'machine', machineId, 'machineId'));
  return {
    machineId: machineId === undefined ? await inService(tx, machineIds[0]) : machineId,
    orderId: step.orderId,
    stepId,
  };
}

export async function purposeOfTake(work: Work, takerId: number, named: Named) {
  if (named.stepId) return purposeOfStep(work, takerId, named.stepId, named);
  const { machineId, orderId, occurredAt } = named;
  const choice = await chooseJob(work, takerId, named);
  if (machineId) {
    const machine = await chosenRow(work.tx, 'machine', machineId, 'machineId');
    const isOwn = (plan: NearbyPlan | undefined) => plan?.operatorId === takerId;
    if (![choice.chosen, ...choice.offered].some(isOwn)) work.scope.require(machine);
  }
  if (orderId) await requireOrder(work, orderId, takerId, occurredAt);
  return bookedJob(work, choice, named);
}
