import { sql, type Expression, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { dateFormat, instantOf, parseWallClock } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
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

type Figures = 'id' | 'machineId' | 'startAt' | 'endAt' | 'quantity' | 'made' | 'good' | 'scrap';
type Plan = Record<Figures, number> & { machineName: string };
type WorkElsewhere = Awaited<ReturnType<ReturnType<typeof workElsewhere>['execute']>>[number];

/** A plan as each machine has it: the work done elsewhere stays there, and the rest is its present machine's. */
function barsOf<P extends Plan>(plan: P, elsewhere: readonly WorkElsewhere[], movedAt = 0) {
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

type Days = Parsed<typeof productionPlans.timeline>;

export function daysShown({ settings }: Reading, { firstDay, days }: Days) {
  const first = found(parseWallClock(firstDay));
  return {
    from: instantOf(first, settings.timeZone),
    until: instantOf(first.add(days, 'day'), settings.timeZone),
    // A report's day is within two days of any of its hours.
    ofReports: [first.subtract(2, 'day').format(dateFormat), first.add(days + 2, 'day').format(dateFormat)] as const,
  };
}

const overdue = ['late', 'reopened'] as const;

/** Of the plans that lie in these days or are overdue in them, and of those `besides`. Some bars may lie outside. */
export async function barsIn<P extends Plan>(
  { db, now }: Reading,
  { from, until }: Span,
  besides: readonly Expression<SqlBool>[],
  read: (which: Expression<SqlBool>) => Promise<P[]>,
) {
  const isOverdue = now > from ? sql`or (${orderIsOpen()} and ${stateAt(now)} in (${sql.join(overdue)}))` : sql``;
  const planned = sql<SqlBool>`plan."startAt" < ${until} and (plan."endAt" > ${from} ${isOverdue})`;
  const byId = new Map<number, P>();
  for (const which of [planned, ...besides])
    for (const plan of await read(sql`${which} and "productionOrder".status <> ${productionOrderStatus.cancelled}`))
      byId.set(plan.id, plan);

  const plans = [...byId.values()];
  const stints: WorkElsewhere[] = [];
  for (const ids of batches([...byId.keys()]))
    stints.push(...(await workElsewhere(db).where('report.planId', 'in', ids).execute()));
  const [stintsOf, moves] = [Map.groupBy(stints, ({ planId }) => planId), await movesOf(db, plans)];
  return plans
    .flatMap((plan) => barsOf(plan, stintsOf.get(plan.id) ?? [], moves(plan).at(-1)?.until))
    .sort((a, b) => a.startAt - b.startAt || a.id - b.id);
}

/** The caller's machines in service, and any other that has one of these bars. */
export async function withMachines<Bar extends { machineId: number }>({ db, scope }: Reading, bars: Bar[]) {
  const byMachine = Map.groupBy(bars, ({ machineId }) => machineId);
  const machines = await db
    .selectFrom('machine')
    .innerJoin('org', 'org.id', 'machine.orgId')
    .leftJoin('machineGroup', 'machineGroup.id', 'machine.groupId')
    .selectAll('machine')
    .select(['org.name as orgName', 'machineGroup.name as groupName'])
    .orderBy((eb) => naturally(eb.ref('machine.code')))
    .orderBy('machine.code')
    .execute();
  return machines
    .filter((machine) => (scope.covers(machine) && machine.enabled) || byMachine.has(machine.id))
    .map((machine) => Object.assign(machine, { plans: byMachine.get(machine.id) ?? [] }));
}

export async function timeline(reading: Reading, input: Days) {
  const { db, now } = reading;
  const days = daysShown(reading, input);
  // A plan may since have been moved to other days.
  const reported = workElsewhere(db).where((eb) => eb.between('report.day', ...days.ofReports));
  const worked = sql<SqlBool>`plan.id in ${db.selectFrom(reported.as('stint')).select('stint.planId')}`;
  const bars = await barsIn(reading, days, [worked], (which) => visiblePlans(reading).where(which).execute());
  const shown = bars.filter(
    ({ startAt, endAt, state }) =>
      startAt < days.until && (endAt > days.from || (now > days.from && overdue.some((one) => one === state))),
  );
  return { now, machines: await withMachines(reading, shown) };
}

export const planDetails = async (reading: Reading, { id }: { id: number }) => ({
  ...(await planRows.one(reading, id)),
  elsewhere: await workElsewhere(reading.db).where('report.planId', '=', id).execute(),
});
