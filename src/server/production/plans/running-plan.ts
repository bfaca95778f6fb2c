// What a take is for: the machine and the order that it names, or else those of the taker's running plan.
import { sql, type Expression, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { openProductionOrderStatuses, productionOrderStatus, productionOrderStatuses } from '@shared/production/flow';
import { productionPlans } from '@shared/production/plans';
import type { Reading, Work } from '@server/core/context';
import { chosenRow, findRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { inService } from '@server/plant/machines';
import { routeScope } from '@server/system/access/data-scope';
import { personActedFor } from '@server/system/users/person';
import { ownerOf } from '../order-access';
import { isDone, ranOutOfWork, toRemake } from '../plan-done';
import { followedOrders } from '../queues';
import { isOpenTo } from './open-plans';

/** Left out, a machine or an order is the running plan's. Null is none. */
interface Named {
  machineId?: number | null;
  orderId?: number | null;
  stepId?: number | null;
  occurredAt?: number | null;
}

const orderIsGoing = sql<SqlBool>`"productionOrder".status
  in (${sql.lit(productionOrderStatus.toPlan)}, ${sql.lit(productionOrderStatus.underway)})`;

const reportedAfter = (at: number) => sql<SqlBool>`exists (
  select 1 from "outputReport" as report
  where report."planId" = plan.id and report."voidedAt" is null and report."endAt" > ${at})`;

const belowQuantityAt = (at: number) => sql<SqlBool>`(plan.quantity > (
    select coalesce(sum(report.good), 0) from "outputReport" as report
    where report."planId" = plan.id and report."voidedAt" is null and report."endAt" <= ${at})
  and (not ${ranOutOfWork('plan', at)} or ${reportedAfter(at)}))`;

const remakingAt = (at: number) => sql<SqlBool>`("productionOrder".rejected > 0 and exists (
    select 1 from lot join "lotBooking" as booking on booking."lotId" = lot.id
    where lot."orderId" = plan."orderId" and booking.rejected > 0 and booking."voidedAt" is null and booking."bookedAt" <= ${at})
  and (${toRemake(at)} > 0 or ${reportedAfter(at)}))`;

/** The same test for a paper slip, from the reports and the order's history up to its time. */
const goingAt = (at: number) => sql<SqlBool>`(${belowQuantityAt(at)} or ${remakingAt(at)})
  and coalesce((
    select event.kind from "productionEvent" as event
    where event."workOrderId" = "productionOrder"."workOrderId" and event.at <= ${at}
      and event.kind in ('accepted', 'paused', 'resumed', 'finished', 'reopened', 'cancelled')
    order by event.id desc limit 1), '') not in ('paused', 'finished', 'cancelled')`;

const machineAt = (at: number) => sql<number>`coalesce((select move."machineId" from "planMove" as move
  where move."planId" = plan.id and move.until > ${at} order by move.until, move.id limit 1), plan."machineId")`;

/** The plans without an operator that a take may be for: those of the machine that it names, or else that of the taker's last report. */
function openPlans(takerId: number, { machineId, orderId, occurredAt }: Named, at: number) {
  if (!machineId)
    return sql`plan.id = (select report."planId" from "outputReport" as report
      where report."operatorId" = ${takerId} and report."startAt" <= ${at} and report."voidedAt" is null
        and ${orderId ?? 0} in (0, report."orderId")
      order by report."startAt" desc, report.id desc limit 1)`;
  const onIt = sql`plan."machineId" = ${machineId}`;
  return occurredAt == null
    ? sql`${onIt} and (plan."startAt" <= ${at} or plan.good + plan.scrap > 0)`
    : sql`plan."startAt" <= ${at} and (${onIt} or plan.id in (select "planId" from "planMove" where "machineId" = ${machineId}))`;
}

/**
 * A plan runs from its start until it is done. Of several, the taker's own comes before one without an operator, one
 * within its dates before a late one, and then the one that started last. A named machine or order leaves only the plans
 * that have it.
 */
async function runningPlan({ db, now }: Reading, operatorId: number, named: Named) {
  const { machineId, orderId, occurredAt } = named;
  const at = occurredAt ?? now;
  const onMachine = machineAt(at);
  async function first(going: Expression<SqlBool>) {
    // With `is null` in place of `coalesce`, SQLite may walk every plan without an operator in that column's index.
    const query = sql<{
      orderId: number;
      stepId: number;
      orderCode: string;
      machineId: number;
      machineName: string;
      operatorId: number | null;
      mayBeDone: number;
    }>`
      select plan."orderId", plan."stepId", plan."operatorId", "productionOrder".code as "orderCode", ${onMachine} as "machineId",
        (select name from machine where id = ${onMachine}) as "machineName",
        case when plan."endAt" > ${at} and plan.good < plan.quantity then 0 else 1 end as "mayBeDone"
      from "productionPlan" as plan join "productionOrder" on "productionOrder".id = plan."orderId"
      where (plan."operatorId" = ${operatorId} and plan."startAt" <= ${at}
          or ${openPlans(operatorId, named, at)} and coalesce(plan."operatorId", 0) = 0)
        and ${going} and ${machineId ?? 0} in (0, ${onMachine}) and ${orderId ?? 0} in (0, plan."orderId")
      order by case when plan."operatorId" is null then 1 else 0 end,
        case when plan."endAt" > ${at} then 0 else 1 end, plan."startAt" desc, plan.id limit 1`;
    return (await query.execute(db)).rows.map(({ mayBeDone, ...plan }) => ({ mayBeDone, plan }))[0];
  }
  if (occurredAt != null) return (await first(goingAt(at)))?.plan;
  // `isDone` is long to build, and never holds for a plan that is within its dates and below its quantity.
  const likely = await first(orderIsGoing);
  return (likely?.mayBeDone ? await first(sql`not ${isDone('plan', now)} and ${orderIsGoing}`) : likely)?.plan;
}

export async function showRunningPlan(reading: Reading, { userId, ...named }: Parsed<typeof productionPlans.running>) {
  const person = await personActedFor(reading, userId);
  const plan = await runningPlan(reading, person.id, named);
  if (named.machineId && plan?.operatorId === null) {
    // As the take would be refused, so its default does not tell what runs on another workshop's machine.
    const scope = await routeScope(reading.db, reading.actor, { ...productionPlans.running, scope: 'serving' });
    if (!scope.covers(found(await findRow(reading.db, 'machine', named.machineId)))) return { plan: null };
  }
  return { plan: plan ? { ...plan, machineEnabled: Number(!!(await inService(reading.db, plan.machineId))) } : null };
}

export async function requireOrder({ tx, scope }: Work, orderId: number, takerId: number, at?: number | null) {
  const order = await chosenRow(tx, 'productionOrder', orderId, 'orderId');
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
    { field: 'orderId' },
  );
}

/** Of an operation's plans, the taker's own comes first, and then the earliest that has pieces left to make. */
async function purposeOfStep(work: Work, takerId: number, stepId: number, { machineId, orderId, occurredAt }: Named) {
  const { tx } = work;
  const step = await chosenRow(tx, 'orderStep', stepId, 'stepId');
  if (orderId !== undefined && orderId !== step.orderId)
    throw new Refusal('productionPlan.error.stepOfOtherOrder', {}, { field: 'stepId' });
  await requireOrder(work, step.orderId, takerId, occurredAt);
  const planned = sql<{ machineId: number }>`
    select ${machineAt(occurredAt ?? work.now)} as "machineId" from "productionPlan" as plan
    where plan."orderId" = ${step.orderId} and plan."stepId" = ${stepId}
    order by case when plan.good < plan.quantity then 0 else 1 end,
      case when plan."operatorId" = ${takerId} then 0 else 1 end, plan."startAt", plan.id`;
  const machineIds = (await planned.execute(tx)).rows.map((plan) => plan.machineId);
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
  const plan = await runningPlan(work, takerId, named);
  if (machineId) {
    const machine = await chosenRow(work.tx, 'machine', machineId, 'machineId');
    if (machineId !== plan?.machineId || plan.operatorId === null) work.scope.require(machine);
  }
  if (orderId) await requireOrder(work, orderId, takerId, occurredAt);
  return {
    machineId: machineId === undefined ? await inService(work.tx, plan?.machineId) : machineId,
    orderId: orderId === undefined ? (plan?.orderId ?? null) : orderId,
    stepId: orderId === null ? null : (plan?.stepId ?? null),
  };
}
