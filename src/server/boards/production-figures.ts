// Production's headline figures within the caller's scope, for every board that shows them.
import { sql, type SqlBool } from 'kysely';
import { percent } from '@shared/percent';
import { openOrderStatuses, orderStatus } from '@shared/production/flow';
import { plannedBetween, productionDayAt } from '@shared/production/production-day';
import { formatDate } from '@shared/time';
import type { Reading } from '@server/core/context';
import { found } from '@server/core/refusal';
import { enabledShifts } from '@server/crib/catalogue/shifts';
import { orderInScope, orderOrOwn } from '@server/production/orders/order-access';
import { isDone } from '@server/production/plans/plan-done';
import { visibleOrders } from '@server/production/queues';

type Looking = Pick<Reading, 'db' | 'scope' | 'now' | 'settings'>;

const total = (amount: ReturnType<typeof sql>) => sql<number>`coalesce(sum(${amount}), 0)`;

const isLastStep = sql<SqlBool>`not exists (
  select 1 from "orderStep" later where later."orderId" = "orderStep"."orderId" and later.sequence > "orderStep".sequence
)`;

export const yieldOf = (worked: number, scrap: number) => (worked === 0 ? null : percent(worked - scrap, worked, 1));

/**
 * `count` production days, oldest first, up to the one that `last` falls in.
 * - `output`: the good pieces of last operations.
 * - `planned`: the day's part of every last operation's plan. An order that was cancelled, or finished before the day
 *   began, asks for nothing. `plannedByNow` is the part of that which is due already.
 * - `yieldPercent`: of the pieces worked at any operation, those scrapped neither there nor at inspection. Null if none.
 */
export async function outputByDay(looking: Looking, count: number, last = looking.now) {
  const { db, scope, now, settings } = looking;
  const calendar = { shifts: await enabledShifts(db), timeZone: settings.timeZone };
  const dayBefore = (days: number) => productionDayAt(calendar, last, days);
  const [first, latest] = [dayBefore(count - 1), dayBefore(0)];

  const made = await db
    .selectFrom('productionOrder')
    .innerJoin('outputReport', 'outputReport.orderId', 'productionOrder.id')
    .leftJoin('lot', 'lot.reportId', 'outputReport.id')
    .select([
      'outputReport.day',
      total(sql`"outputReport".good * "outputReport"."isFinal"`).as('output'),
      total(sql`"outputReport".good + "outputReport".scrap`).as('worked'),
      total(sql`"outputReport".scrap + coalesce(lot.rejected, 0)`).as('scrap'),
    ])
    .where('outputReport.voidedAt', 'is', null)
    .where((eb) => eb.between('outputReport.day', first.day, latest.day))
    .where(orderOrOwn(scope, 'outputReport.operatorId'))
    .groupBy('outputReport.day')
    .execute();
  const plans = await db
    .selectFrom('productionOrder')
    .innerJoin('productionPlan', 'productionPlan.orderId', 'productionOrder.id')
    .innerJoin('orderStep', 'orderStep.id', 'productionPlan.stepId')
    .select(['productionPlan.startAt', 'productionPlan.endAt', 'productionPlan.quantity', 'productionOrder.closedAt'])
    .where('productionOrder.status', '!=', orderStatus.cancelled)
    .where('productionPlan.endAt', '>', first.from)
    .where('productionPlan.startAt', '<', latest.until)
    .where(isLastStep)
    .where(orderOrOwn(scope, 'productionPlan.operatorId'))
    .execute();

  return Array.from({ length: count }, (_, index) => {
    const { day, from, until } = dayBefore(count - 1 - index);
    const { output = 0, worked = 0, scrap = 0 } = made.find((row) => row.day === day) ?? {};
    const asking = plans.filter(({ closedAt }) => closedAt === null || closedAt >= from);
    const plannedBy = (end: number) =>
      asking.reduce((sum, plan) => sum + plannedBetween(calendar, plan, { from, until: end }), 0);
    return {
      day,
      output,
      planned: plannedBy(until),
      plannedByNow: plannedBy(Math.min(now, until)),
      worked,
      scrap,
      yieldPercent: yieldOf(worked, scrap),
    };
  });
}

export const openOrders = (looking: Looking) =>
  visibleOrders(looking).where('productionOrder.status', 'in', openOrderStatuses);

/** Still open after their due date, by the calendar. */
const lateOrders = (looking: Looking) =>
  openOrders(looking).where('productionOrder.dueDate', '<', formatDate(looking.now, looking.settings.timeZone));

/**
 * Each enabled machine, with the unfinished plan that it is on or else the one that comes next. It is `running` a plan
 * of an order underway that has begun, by the clock or by a report, and `overrunning` once that plan's time is up.
 * `job` is null if there is no plan, or if its order is outside the scope.
 */
export async function machineActivity({ db, scope, now }: Looking) {
  const inScope = scope.filter(sql<number>`machine."orgId"`);
  const machines = await db
    .selectFrom('machine')
    .select(['id', 'code', 'name'])
    .where('enabled', '=', 1)
    .where(inScope)
    .orderBy('code')
    .execute();
  const plans = await db
    .selectFrom('productionPlan as plan')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .innerJoin('orderStep', 'orderStep.id', 'plan.stepId')
    .innerJoin('user', 'user.id', 'plan.operatorId')
    .select(['plan.machineId', 'plan.startAt', 'plan.endAt', 'plan.quantity', 'plan.good', 'plan.scrap'])
    .select(['productionOrder.status', 'productionOrder.code as orderCode', 'part.name as partName'])
    .select(['orderStep.name as operation', 'user.nickName as operatorName'])
    .select(sql<number>`case when ${orderInScope(scope)} then 1 else 0 end`.as('visible'))
    .where('productionOrder.status', 'in', openOrderStatuses)
    .where((eb) => eb.not(isDone('plan', now)))
    .where(inScope)
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .execute();

  const stateOf = (plan: (typeof plans)[number]) => {
    if (plan.status === orderStatus.toPlan || (plan.startAt > now && plan.good + plan.scrap === 0)) return 'idle';
    if (plan.status === orderStatus.paused) return 'paused';
    return plan.endAt > now ? 'running' : 'overrunning';
  };
  const byMachine = Map.groupBy(plans, (plan) => plan.machineId);
  return machines.map(({ id, code, name }) => {
    const [plan] = (['running', 'overrunning', 'paused', 'idle'] as const).flatMap(
      (state) => byMachine.get(id)?.find((candidate) => stateOf(candidate) === state) ?? [],
    );
    return { id, code, name, state: plan ? stateOf(plan) : 'idle', job: plan?.visible ? plan : null } as const;
  });
}

/** Today's figures as `outputByDay` gives them, the counts of orders and machines, and the last `dayCount` days. */
export async function productionFigures(looking: Looking, dayCount: number) {
  const days = await outputByDay(looking, dayCount);
  const machines = await machineActivity(looking);
  const countOf = async (orders: ReturnType<typeof openOrders>) =>
    (await orders.select((eb) => eb.fn.countAll<number>().as('count')).executeTakeFirstOrThrow()).count;
  return {
    ...found(days.at(-1)),
    openOrders: await countOf(openOrders(looking)),
    lateOrders: await countOf(lateOrders(looking)),
    machinesRunning: machines.filter(({ state }) => state === 'running' || state === 'overrunning').length,
    machineCount: machines.length,
    days,
    machines,
  };
}
