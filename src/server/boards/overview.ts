import { overview } from '@shared/boards/overview';
import { percentShares } from '@shared/core/percent';
import { yieldOf } from '@shared/production/figures';
import { openProductionOrderStatuses, productionOrderStatus } from '@shared/production/flow';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { stepInspections } from '@server/production/checks/check-rows';
import { defectEntries, defectLabel, unvoidedBookings } from '@server/production/lots/lot-rows';
import { followedOrders } from '@server/production/queues';
import { daysOf, periodOf, type Period } from '@server/stock/reports/period';
import { scopeFor } from '@server/system/access/data-scope';
import { machineActivity, outputByDay } from './production-figures';

async function firstSteps({ db }: Reading) {
  const has = async (table: 'part' | 'machine' | 'productionWorkOrder' | 'productionPlan') =>
    !!(await db.selectFrom(table).select('id').limit(1).executeTakeFirst());
  return {
    part: await has('part'),
    machine: await has('machine'),
    workOrder: await has('productionWorkOrder'),
    plan: await has('productionPlan'),
  };
}

/** Seeing output gives no right to see plans, whose scope may also be another. */
async function daysAgainstPlan(reading: Reading, count: number, last?: string) {
  const { db, actor } = reading;
  const made = await outputByDay(reading, count, last);
  if (!can(actor, 'production:plan:list'))
    return made.map((day) => Object.assign({}, day, { planned: null, plannedByNow: null }));
  const scope = await scopeFor(db, actor, 'production:plan:list');
  if (scope.key === reading.scope.key) return made;
  const plans = await outputByDay({ ...reading, scope }, count, last);
  return plans.map(({ planned, plannedByNow }, index) => Object.assign(found(made[index]), { planned, plannedByNow }));
}

async function outputIn(reading: Reading, period: Period) {
  const dates = daysOf(period, reading.settings.timeZone);
  const days = await daysAgainstPlan(reading, dates.length, dates.at(-1));
  const sum = (figureOf: (day: (typeof days)[number]) => number | null) =>
    days.map((day) => figureOf(day) ?? 0).reduce((total, amount) => total + amount, 0);
  const worked = (figure: 'good' | 'scrap' | 'rejected') => sum((day) => day.worked[figure]);
  return {
    days,
    output: sum(({ output }) => output),
    planned: days[0]?.planned === null ? null : sum(({ planned }) => planned),
    yieldPercent: yieldOf({ good: worked('good'), scrap: worked('scrap'), rejected: worked('rejected') }),
  };
}

function withShares<Entry extends { count: number }>(entries: readonly Entry[]) {
  const shares = percentShares(entries.map(({ count }) => count));
  return entries.map((entry, index) => Object.assign(entry, { share: shares[index] ?? 0 }));
}

async function statusesIn(reading: Reading, { begin, end }: Period) {
  const rows = await followedOrders(reading)
    .select((eb) => ['productionOrder.status', eb.fn.countAll<number>().as('count')])
    .where((eb) =>
      eb.or([
        eb('productionOrder.status', 'in', openProductionOrderStatuses),
        eb.between('productionOrder.closedAt', begin, end - 1),
      ]),
    )
    .groupBy('productionOrder.status')
    .execute();
  return withShares(
    [...openProductionOrderStatuses, productionOrderStatus.finished, productionOrderStatus.cancelled].map((status) => ({
      status,
      count: rows.find((row) => row.status === status)?.count ?? 0,
    })),
  );
}

function countedByDefect(rows: readonly { defects: string; count: number }[]) {
  const counts = new Map<string, number>();
  for (const { defects, count } of rows)
    for (const defect of new Set(JSON.parse(defects) as string[]))
      counts.set(defect, (counts.get(defect) ?? 0) + count);
  return counts;
}

async function defectsIn(reading: Reading, { begin, end }: Period) {
  const rows = await unvoidedBookings(reading, 'inspect')
    .select((eb) => ['booking.defects', eb.fn.countAll<number>().as('count')])
    .where((eb) => eb.between('booking.bookedAt', begin, end - 1))
    .groupBy('booking.defects')
    .execute();
  const earlier = await stepInspections(reading)
    .select((eb) => ['done.defects', eb.fn.countAll<number>().as('count')])
    .where((eb) => eb.between('done.checkedAt', begin, end - 1))
    .groupBy('done.defects')
    .execute();
  const [counts, between] = [countedByDefect([...rows, ...earlier]), countedByDefect(earlier)];

  const entries = await defectEntries(reading)
    .select(['dictEntry.id', 'dictEntry.value', defectLabel(reading).as('label')])
    .execute();
  return withShares(
    [...counts]
      .map(([defect, count]) => {
        const entry = entries.find(({ value }) => value === defect);
        return {
          defect,
          defectId: entry?.id ?? null,
          name: entry?.label ?? defect,
          count,
          between: between.get(defect) ?? 0,
        };
      })
      .sort((a, b) => b.count - a.count || (a.defect < b.defect ? -1 : 1)),
  );
}

export const overviewEndpoints = [
  read(overview.steps, firstSteps),
  read(overview.today, async (reading) => found((await daysAgainstPlan(reading, 1))[0])),
  read(overview.output, (reading, query) => outputIn(reading, periodOf(reading, query))),
  read(overview.statuses, (reading, query) => statusesIn(reading, periodOf(reading, query))),
  read(overview.defects, (reading, query) => defectsIn(reading, periodOf(reading, query))),
  read(overview.machines, machineActivity),
];
