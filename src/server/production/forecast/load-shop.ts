// Reads what the schedule needs, in several short queries, so that other requests get their turn between them.
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import { day, formatDate } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { lastStates } from '@server/plant/states/state-log';
import { workCalendarOf, type WorkCalendar } from '@server/plant/work-calendar';
import { orgTree } from '@server/system/access/data-scope';
import { orderIsOpen } from '../order-access';
import { idleIn, lastRuns } from '../last-runs';
import { piecesOut } from '../pieces-out';
import { metPlan } from '../plan-done';
import type { Order, Plan, Shop, Step } from './shop';

/** The machines that have done an operation of the same name, for any part, are those of so many days. */
const recentDays = 90;

const openOrders = (db: Db) =>
  db
    .selectFrom('productionOrder')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .select(['productionOrder.id', 'productionOrder.version', 'code', 'status', 'workOrderId', 'partId', 'customer'])
    .select(['quantity', 'rejected', 'dueDate', 'priority', 'orgId', 'originatorId', 'part.name as partName'])
    .where(orderIsOpen())
    .orderBy('productionOrder.id')
    .execute();

async function stepsOf(db: Db, orderIds: number[]) {
  const steps = await db
    .selectFrom('orderStep')
    .selectAll()
    .where('orderId', 'in', orderIds)
    .orderBy('sequence')
    .execute();
  const named = await db
    .selectFrom('stepMachine')
    .innerJoin('orderStep', 'orderStep.id', 'stepMachine.stepId')
    .select(['stepId', 'machineId'])
    .where('orderId', 'in', orderIds)
    .execute();
  const namedBy = Map.groupBy(named, ({ stepId }) => stepId);
  return steps.map((step) => Object.assign(step, { machines: namedBy.get(step.id) ?? [] }));
}

const unworked = { good: 0, scrap: 0, accepted: 0, rework: 0, rejected: 0, piecesOut: 0, goodAtCut: 0 };

/** The steps that an order for the part would get. */
async function stepsOfPart(db: Db, { id: orderId, partId }: Omit<Order, 'steps'>): ReturnType<typeof stepsOf> {
  const operations = await db
    .selectFrom('operation')
    .selectAll()
    .where('partId', '=', partId)
    .orderBy('sequence')
    .execute();
  const named = await db
    .selectFrom('operationMachine')
    .selectAll()
    .where('operationId', 'in', db.selectFrom('operation').select('id').where('partId', '=', partId))
    .execute();
  return operations.map(({ id, ...operation }) => ({
    ...operation,
    ...unworked,
    id: -id,
    orderId,
    operationId: id,
    machines: named
      .filter(({ operationId }) => operationId === id)
      .map(({ machineId }) => ({ stepId: -id, machineId })),
  }));
}

async function plansOf({ db, now }: Reading, calendar: WorkCalendar, orderIds: number[]): Promise<Plan[]> {
  const plans = await db
    .selectFrom('productionPlan as plan')
    .selectAll()
    .select(sql<number>`case when ${metPlan('plan', now)} then 1 else 0 end`.as('isMet'))
    .where('orderId', 'in', orderIds)
    .orderBy('id')
    .execute();
  const reports = [];
  for (const ids of batches(plans.flatMap(({ id, isMet, good, scrap }) => (!isMet && good + scrap > 0 ? id : []))))
    reports.push(
      ...(await db
        .selectFrom('outputReport')
        .select(['planId', 'machineId', 'startAt', 'endAt'])
        .where('planId', 'in', ids)
        .where('voidedAt', 'is', null)
        .orderBy('endAt')
        .orderBy('id')
        .execute()),
    );
  const timed = reports.map((one) => Object.assign(one, { time: one.endAt - one.startAt - idleIn(calendar, one) }));
  const reportsOf = Map.groupBy(timed, ({ planId }) => planId);
  return plans.map((plan) => Object.assign(plan, { reports: reportsOf.get(plan.id) ?? [] }));
}

/** The jobs that are on their machines, by their plans' ids. */
async function startedJobs(reading: Reading) {
  const freeAt = sql`(select other."endAt" from "machineState" as other
    where other."machineId" = "machineState"."machineId" and other."endAt" is not null
      and coalesce(other."planId", 0) <> "machineState"."planId" order by other."endAt" desc limit 1)`;
  const since = sql<number>`(select min(own."startAt") from "machineState" as own where own."planId" = "machineState"."planId"
    and own."machineId" + 0 = "machineState"."machineId" and own."startAt" >= coalesce(${freeAt}, 0))`;
  const runs = await lastStates(reading)
    .select(since.as('since'))
    .where(sql`coalesce("planId", 0)`, '>', 0)
    .execute();
  return new Map(runs.map((run) => [run.planId, { since: run.since, holds: run.holds }]));
}

/** By the operation's name, the busiest machine first. */
async function recentMachines({ db, now, settings }: Reading) {
  const rows = await db
    .selectFrom('outputReport as report')
    .innerJoin('orderStep as step', 'step.id', 'report.stepId')
    .select(['step.name', 'report.machineId'])
    .where('report.day', '>=', formatDate(now - recentDays * day, settings.timeZone))
    .where('report.voidedAt', 'is', null)
    .groupBy(['step.name', 'report.machineId'])
    .orderBy(sql`count(*)`, 'desc')
    .orderBy('report.machineId')
    .execute();
  const byName = Map.groupBy(rows, ({ name }) => name);
  return new Map([...byName].map(([name, its]) => [name, its.flatMap(({ machineId }) => machineId ?? [])]));
}

/** `newOrder` is one that a preview is about. It gets its part's operations as they are now. */
export async function loadShop(reading: Reading, newOrder?: Omit<Order, 'steps'>): Promise<Shop> {
  const { db, now, settings } = reading;
  const calendar = await workCalendarOf(reading);
  const stored = await openOrders(db);
  const heads = newOrder ? [...stored, newOrder] : stored;
  const steps = newOrder ? await stepsOfPart(db, newOrder) : [];
  const plans: Plan[] = [];
  for (const ids of batches(
    stored.map(({ id }) => id),
    200,
  )) {
    await setImmediate();
    steps.push(...(await stepsOf(db, ids)));
    plans.push(...(await plansOf(reading, calendar, ids)));
  }
  const started = await startedJobs(reading);
  for (const plan of plans) if (started.has(plan.id)) plan.run = started.get(plan.id);
  const runs = new Map<string, Awaited<ReturnType<typeof lastRuns>>[number]>();
  for (const ids of batches([...new Set(heads.map(({ partId }) => partId))], 100)) {
    await setImmediate();
    for (const run of await lastRuns(db, calendar, ids)) runs.set(`${run.partId} ${run.name}`, run);
  }

  const machines = await db
    .selectFrom('machine')
    .select(['id', 'name', 'orgId', 'model', 'groupId', 'enabled'])
    .orderBy('id')
    .execute();
  const suppliers = await db.selectFrom('supplier').select(['id', 'name']).execute();
  const supplierNames = new Map<number | null, string>(suppliers.map(({ id, name }) => [id, name]));
  const groups = Map.groupBy(machines, ({ groupId }) => groupId);
  const stepsByOrder = Map.groupBy(steps, ({ orderId }) => orderId);
  const plansByStep = Map.groupBy(plans, ({ stepId }) => stepId);
  const dispatches = Map.groupBy(await piecesOut(reading), ({ stepId }) => stepId);
  let recent: Map<string, number[]> | undefined;

  async function described(step: (typeof steps)[number], partId: number): Promise<Step> {
    const run = runs.get(`${partId} ${step.name}`);
    const inGroup = step.machineGroupId === null ? null : (groups.get(step.machineGroupId) ?? []);
    const named = [...step.machines.map(({ machineId }) => machineId), ...(inGroup ?? []).map(({ id }) => id)];
    const namesAny = inGroup !== null || named.length > 0;
    const isUnknown = !namesAny && !run && step.supplierId === null;
    if (isUnknown) recent ??= await recentMachines(reading);
    return Object.assign(step, {
      supplierName: supplierNames.get(step.supplierId) ?? '',
      named: namesAny ? named : null,
      ranOn: (isUnknown ? recent?.get(step.name) : run?.machineIds) ?? [],
      lastRun: run ?? null,
      plans: plansByStep.get(step.id) ?? [],
      dispatches: dispatches.get(step.id) ?? [],
    });
  }

  const orders: Order[] = [];
  for (const head of heads) {
    const own = [];
    for (const step of stepsByOrder.get(head.id) ?? []) own.push(await described(step, head.partId));
    orders.push({ ...head, steps: own });
  }
  return {
    now,
    timeZone: settings.timeZone,
    orders,
    machines: new Map(machines.map((machine) => [machine.id, machine])),
    orgs: await orgTree(db),
    calendar,
  };
}
