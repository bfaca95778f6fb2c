// Production's headline figures within the caller's scope, for every board that shows them.
import { sql, type SqlBool } from 'kysely';
import { piecesDueOf } from '@shared/plant/pieces-due';
import { addDays, productionDay, productionDayAt, type Span } from '@shared/plant/production-day';
import { workingTimeOf } from '@shared/plant/working-time';
import { yieldOf } from '@shared/production/figures';
import { openProductionOrderStatuses, productionOrderStatus } from '@shared/production/flow';
import type { Reading } from '@server/core/context';
import { naturally } from '@server/core/db/text-search';
import { found } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { downReason } from '@server/plant/down-machines';
import { lastStates } from '@server/plant/states/state-log';
import { reasonLabel } from '@server/plant/states/stop-reasons';
import { workRulesOf } from '@server/plant/work-calendar';
import { finishedPieces, isLate, total, workedTotals } from '@server/production/figures';
import { ownerOf, planInScope, reportInScope } from '@server/production/order-access';
import { isDone, made, metPlan } from '@server/production/plan-done';
import { currentJob } from '@server/production/plans/machine-work';
import { movesOf } from '@server/production/plans/plan-rows';
import { followedOrders } from '@server/production/queues';

type BoardContext = Pick<Reading, 'db' | 'scope' | 'now' | 'settings' | 'language'>;

const isLastStep = sql<SqlBool>`not exists (
  select 1 from "orderStep" later where later."orderId" = "orderStep"."orderId" and later.sequence > "orderStep".sequence
)`;

/** The last operations' plans in a span, each with when its order was paused and when it was the scope's work. */
async function plansIn({ db, scope }: BoardContext, { from, until }: Span) {
  const inSpan = db
    .selectFrom('productionOrder')
    .innerJoin('productionPlan as plan', 'plan.orderId', 'productionOrder.id')
    .innerJoin('orderStep', 'orderStep.id', 'plan.stepId')
    .where('productionOrder.status', '!=', productionOrderStatus.cancelled)
    .where('plan.endAt', '>', from)
    .where('plan.startAt', '<', until)
    .where(isLastStep)
    .where(planInScope(scope));
  const plans = await inSpan
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .select([
      'plan.id',
      'plan.machineId',
      'plan.startAt',
      'plan.endAt',
      'plan.quantity',
      'plan.operatorId',
      'machine.orgId as workshopId',
    ])
    .select(['workOrderId', 'closedAt', 'productionOrder.orgId', 'originatorId'])
    .execute();
  const stops = await db
    .selectFrom('productionEvent')
    .select(['workOrderId', 'kind', 'at'])
    .where('workOrderId', 'in', inSpan.select('workOrderId'))
    .where('kind', 'in', ['paused', 'resumed', 'reopened'])
    .orderBy('id')
    .execute();
  const stopsOf = Map.groupBy(stops, ({ workOrderId }) => workOrderId);
  const shared = plans.filter(
    (plan) => !scope.covers(ownerOf(plan)) && !scope.covers({ orgId: null, ownerId: plan.operatorId }),
  );
  const [isShared, moves] = [new Set(shared), await movesOf(db, shared)];

  return plans.map((plan) => {
    // Of another's order, a workshop is asked for what fell due while the plan was on its machines.
    const places = [...moves(plan), { orgId: plan.workshopId, until: Infinity }];
    const ours = places.flatMap((place, index): Span[] =>
      !isShared.has(plan) || scope.covers(place) ? [{ from: places[index - 1]?.until ?? 0, until: place.until }] : [],
    );
    const isPausedAt = (instant: number) =>
      stopsOf.get(plan.workOrderId)?.findLast(({ at }) => at < instant)?.kind === 'paused';
    return Object.assign(plan, { ours, isPausedAt });
  });
}

/**
 * `count` production days, oldest first, up to `lastDay` or else today.
 * - `output`: the good pieces of last operations.
 * - `planned`: the day's part of every last operation's plan. An order asks for nothing if it was cancelled, finished
 *   before the day began, or is paused at the day's end. `plannedByNow` is the part of that which is due already.
 *   Finished pieces from a supplier had no plan. They count as planned when they come, so that they hide no shortfall.
 * - `worked`: what `yieldPercent` is worked out from.
 */
export async function outputByDay(reading: BoardContext, count: number, lastDay?: string) {
  const { db, scope, now } = reading;
  const calendar = await calendarOf(reading);
  const last = lastDay ?? productionDayAt(calendar, now).day;
  const dayBefore = (days: number) => productionDay(calendar, addDays(last, -days));
  const [first, latest] = [dayBefore(count - 1), dayBefore(0)];

  const reported = await db
    .selectFrom('productionOrder')
    .innerJoin('outputReport as report', 'report.orderId', 'productionOrder.id')
    .leftJoin('lot', 'lot.reportId', 'report.id')
    .select(['report.day', finishedPieces.as('output'), ...workedTotals])
    .select(total(sql`case when report."dispatchId" is not null then report.good * report."isFinal" end`).as('outside'))
    .where('report.voidedAt', 'is', null)
    .where((eb) => eb.between('report.day', first.day, latest.day))
    .where(reportInScope(scope))
    .groupBy('report.day')
    .execute();
  const plans = await plansIn(reading, { from: first.from, until: latest.until });
  const since = plans.reduce((earliest, { startAt }) => Math.min(earliest, startAt), first.from);
  const piecesDue = piecesDueOf(await workRulesOf(reading, since));

  return Array.from({ length: count }, (_, index) => {
    const { day, from, until } = dayBefore(count - 1 - index);
    const {
      output = 0,
      outside = 0,
      good = 0,
      scrap = 0,
      rejected = 0,
    } = reported.find((row) => row.day === day) ?? {};
    const asking = plans.filter((plan) => (plan.closedAt ?? from) >= from && !plan.isPausedAt(until));
    const plannedBy = (end: number) =>
      asking
        .flatMap((plan) =>
          plan.ours.map((span) =>
            piecesDue(plan, { from: Math.max(from, span.from), until: Math.min(end, span.until) }),
          ),
        )
        .reduce((sum, pieces) => sum + pieces, outside);
    const worked = { good, scrap, rejected };
    return {
      day,
      output,
      planned: plannedBy(until),
      plannedByNow: plannedBy(Math.min(now, until)),
      worked,
      scrap: scrap + rejected,
      yieldPercent: yieldOf(worked),
    };
  });
}

export const openOrders = (reading: BoardContext) =>
  followedOrders(reading).where('productionOrder.status', 'in', openProductionOrderStatuses);

/** Each enabled machine, with its `currentJob`. Outside its working time it is `off`, unless someone reports otherwise. */
export async function machineActivity(reading: BoardContext) {
  const { db, scope, now } = reading;
  const inScope = scope.filter(sql<number>`machine."orgId"`);
  const machines = await db
    .selectFrom('machine')
    .select(['id', 'code', 'name', downReason(now).as('downReason')])
    .where('enabled', '=', 1)
    .where(inScope)
    .orderBy((eb) => naturally(eb.ref('code')))
    .orderBy('code')
    .execute();
  const plans = await db
    .selectFrom('productionPlan as plan')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .innerJoin('orderStep', 'orderStep.id', 'plan.stepId')
    .leftJoin('user', 'user.id', 'plan.operatorId')
    .select([
      'plan.id',
      'plan.orderId',
      'plan.machineId',
      'plan.startAt',
      'plan.endAt',
      'plan.quantity',
      'plan.good',
      'plan.scrap',
    ])
    .select(['productionOrder.status', 'productionOrder.code as orderCode', 'part.name as partName'])
    .select(['orderStep.name as operation', 'user.nickName as operatorName'])
    .select([made.as('made'), sql<number>`case when ${metPlan('plan', now)} then 1 else 0 end`.as('reopened')])
    .where('productionOrder.status', 'in', openProductionOrderStatuses)
    .where((eb) => eb.not(isDone('plan', now)))
    .where(inScope)
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .execute();

  const byMachine = Map.groupBy(plans, (plan) => plan.machineId);
  const said = await lastStates(reading)
    .leftJoin('user', 'user.id', 'machineState.operatorId')
    .select([reasonLabel(reading).as('label'), 'user.nickName as operatorName'])
    .execute();
  const lastOf = new Map(said.map((last) => [last.machineId, last]));
  const workingSpans = workingTimeOf(await workRulesOf(reading, now));
  return machines.map((machine) => {
    const last = lastOf.get(machine.id);
    const { state, job, isOn, isReported } = currentJob(byMachine.get(machine.id) ?? [], now, last);
    const isDown = machine.downReason !== null;
    const isOff = !isReported && workingSpans(machine.id, { from: now, until: now + 1 }).length === 0;
    const report = isReported && !isDown ? last : undefined;
    if (job && job.id === last?.planId) job.operatorName = last.operatorName;
    return Object.assign(machine, {
      state: isDown ? ('down' as const) : isOff ? ('off' as const) : state,
      since: report?.startAt ?? null,
      stopReason: report?.label ?? '',
      isOnJob: Number(isOn && !isDown && !isOff),
      job,
    });
  });
}

/** Today's figures as `outputByDay` gives them, the counts of orders and machines, and the last `dayCount` days. */
export async function productionFigures(reading: BoardContext, dayCount: number) {
  const days = await outputByDay(reading, dayCount);
  const machines = await machineActivity(reading);
  const countOf = async (orders: ReturnType<typeof openOrders>) =>
    (await orders.select((eb) => eb.fn.countAll<number>().as('count')).executeTakeFirstOrThrow()).count;
  return {
    ...found(days.at(-1)),
    openOrders: await countOf(openOrders(reading)),
    lateOrders: await countOf(followedOrders(reading).where(isLate(reading))),
    machinesRunning: machines.filter(({ state }) => state === 'running').length,
    machinesPlanned: machines.filter(({ state }) => state === 'planned' || state === 'overrunning').length,
    machineCount: machines.length,
    days,
    machines,
  };
}
