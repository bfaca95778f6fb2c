import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { dateFormat, instantOf, parseWallClock } from '@shared/core/time';
import { productionOrderStatus } from '@shared/production/flow';
import type { productionPlans } from '@shared/production/plans';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { naturally } from '@server/core/db/text-search';
import { found } from '@server/core/refusal';
import { orderIsOpen } from '../order-access';
import { movesOf, planRows, stateAt, visiblePlans } from './plan-rows';

/** What was reported on other machines than the plan's present one, for each plan and machine. */
const workElsewhere = (db: Db) =>
  db
    .selectFrom('outputReport as report')
    .innerJoin('productionPlan as its', 'its.id', 'report.planId')
    .innerJoin('machine', 'machine.id', 'report.machineId')
    .select(['report.planId', 'report.machineId', 'machine.name as machineName'])
    .$narrowType<{ planId: number; machineId: number }>()
    .select([
      sql<number>`min(report."startAt")`.as('startAt'),
      sql<number>`max(report."endAt")`.as('endAt'),
      sql<number>`sum(report.good)`.as('good'),
      sql<number>`sum(report.scrap)`.as('scrap'),
    ])
    .whereRef('report.machineId', '<>', 'its.machineId')
    .where('report.voidedAt', 'is', null)
    .groupBy(['report.planId', 'report.machineId', 'machine.name'])
    .orderBy('report.planId')
    .orderBy('report.machineId');

type Plan = Awaited<ReturnType<ReturnType<typeof visiblePlans>['execute']>>[number];
type WorkElsewhere = Awaited<ReturnType<ReturnType<typeof workElsewhere>['execute']>>[number];

/** A plan as each machine has it: the work done elsewhere stays there, and the rest is its present machine's. */
function barsOf(plan: Plan, elsewhere: readonly WorkElsewhere[], movedAt = 0) {
  const without = (figure: number, taken: 'good' | 'scrap') =>
    Math.max(
      elsewhere.reduce((left, stint) => left - stint[taken], figure),
      0,
    );
  const rest = {
    ...plan,
    startAt: Math.min(Math.max(plan.startAt, movedAt), plan.endAt),
    quantity: without(plan.quantity, 'good'),
    made: without(plan.made, 'good'),
    good: without(plan.good, 'good'),
    scrap: without(plan.scrap, 'scrap'),
    plannedOn: null,
  };
  const done = { state: 'done', overlapping: 0, toRemake: 0, plannedOn: plan.machineName } as const;
  return [...elsewhere.map((stint) => ({ ...plan, ...stint, ...done, quantity: stint.good, made: stint.good })), rest];
}

export async function timeline(reading: Reading, { firstDay, days }: Parsed<typeof productionPlans.timeline>) {
  const { db, scope, now, settings } = reading;
  const first = found(parseWallClock(firstDay));
  const [begin, end] = [instantOf(first, settings.timeZone), instantOf(first.add(days, 'day'), settings.timeZone)];
  const overdue = now > begin ? (['late', 'reopened'] as const) : [];

  const notCancelled = visiblePlans(reading).where('productionOrder.status', '!=', productionOrderStatus.cancelled);
  const planned = await notCancelled
    .where('plan.startAt', '<', end)
    .where((eb) =>
      eb.or([
        eb('plan.endAt', '>', begin),
        ...(overdue.length > 0 ? [eb.and([orderIsOpen(), eb(stateAt(now), 'in', overdue)])] : []),
      ]),
    )
    .execute();
  // A plan may since have been moved to other days. A report's day is within two days of any of its hours.
  const [from, until] = [first.subtract(2, 'day').format(dateFormat), first.add(days + 2, 'day').format(dateFormat)];
  const reported = workElsewhere(db).where((eb) => eb.between('report.day', from, until));
  const worked = await notCancelled
    .where('plan.id', 'in', db.selectFrom(reported.as('stint')).select('stint.planId'))
    .execute();
  const plans = [...new Map([...planned, ...worked].map((plan) => [plan.id, plan])).values()];

  const stints: WorkElsewhere[] = [];
  for (const ids of batches(plans.map(({ id }) => id)))
    stints.push(...(await workElsewhere(db).where('report.planId', 'in', ids).execute()));
  const [stintsOf, moves] = [Map.groupBy(stints, ({ planId }) => planId), await movesOf(db, plans)];
  const bars = plans
    .flatMap((plan) => barsOf(plan, stintsOf.get(plan.id) ?? [], moves(plan).at(-1)?.until))
    .filter((bar) => bar.startAt < end && (bar.endAt > begin || overdue.some((state) => state === bar.state)))
    .sort((a, b) => a.startAt - b.startAt || a.id - b.id);

  const byMachine = Map.groupBy(bars, ({ machineId }) => machineId);
  const machines = await db
    .selectFrom('machine')
    .selectAll()
    .orderBy((eb) => naturally(eb.ref('code')))
    .orderBy('code')
    .execute();
  return {
    now,
    machines: machines
      .filter((machine) => (scope.covers(machine) && machine.enabled) || byMachine.has(machine.id))
      .map((machine) => Object.assign(machine, { plans: byMachine.get(machine.id) ?? [] })),
  };
}

export const planDetails = async (reading: Reading, { id }: { id: number }) => ({
  ...(await planRows.one(reading, id)),
  elsewhere: await workElsewhere(reading.db).where('report.planId', '=', id).execute(),
});
