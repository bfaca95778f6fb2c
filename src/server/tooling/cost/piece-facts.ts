// A period's charges and output, by month and operation.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { formatDate } from '@shared/core/time';
import { usualMonths, type pieceCostDetail } from '@shared/tooling/piece-cost';
import type { Reading } from '@server/core/context';
import { monthCalendarOf, shiftMonth, type Month } from '@server/plant/months';
import { total } from '@server/production/figures';
import { chargedTo, isChargedTo } from '@server/stock/ledger/charged-to';
import { bookedAction, isCharged, netOfVoids } from '@server/stock/ledger/movements';
import { inMonthBounds, periodOf, postingsIn, type Period } from '@server/stock/reports/period';
import { ratesIn, type Rate } from './list-rates';

type Filters = Parsed<typeof pieceCostDetail>;

export interface Selection extends Pick<Filters, 'partId' | 'operationId' | 'without'> {
  period: Period;
  months: Month[];
  firstDay: string;
  lastDay: string;
}

export async function selectionOf(reading: Reading, filters: Filters): Promise<Selection> {
  const { db, now, settings } = reading;
  const { operationId, without, month } = filters;
  const calendar = await monthCalendarOf(reading);
  const usualBegin = calendar.named(shiftMonth(calendar.at(now).name, 1 - usualMonths)).beginAt;
  const typed = periodOf(reading, {
    ...filters,
    beginTime: filters.beginTime ?? (filters.endTime ? undefined : usualBegin),
  });
  const whole = inMonthBounds(calendar, typed);
  const { beginAt = whole.begin, endAt = whole.end } = month ? calendar.named(month) : {};
  const period = { begin: Math.max(whole.begin, beginAt), end: Math.min(whole.end, endAt) };
  const months = calendar.between(period.begin, period.end);
  const operation = db
    .selectFrom('operation')
    .select('partId')
    .where('id', '=', operationId ?? 0);
  return {
    partId: filters.partId ?? (await operation.executeTakeFirst())?.partId,
    operationId,
    without,
    period,
    months,
    firstDay: formatDate(period.begin, months[0]?.timeZone ?? settings.timeZone),
    lastDay: formatDate(period.end - 1, months.at(-1)?.timeZone ?? settings.timeZone),
  };
}

/** The movements that the period's tool cost adds up, each with the job that it counts for. */
export function chargesOf(reading: Reading, { period, months, partId, operationId, without }: Selection) {
  const month = sql<string>`case ${sql.join(
    months.map(({ name, endAt }) => sql`when coalesce("postedAt", "occurredAt") < ${endAt} then ${sql.lit(name)}`),
    sql` `,
  )} end`;
  let postings = postingsIn(reading, period).where(isCharged);
  if (partId)
    postings = postings.where(
      isChargedTo('orderId', sql`(select id from "productionOrder" where "partId" = ${partId})`),
    );
  const charges = postings
    .select(['id', 'productId', 'holderId', 'occurredAt', 'charge as cost'])
    .select((months.length > 0 ? month : sql<string>`''`).as('month'))
    .select([chargedTo('orderId').as('orderId'), chargedTo('stepId').as('stepId')])
    .select(sql<number>`case when ${bookedAction} = 'take' then ${netOfVoids('quantity')} else 0 end`.as('taken'));

  let jobs = reading.db
    .selectFrom(charges.as('charge'))
    .leftJoin('productionOrder as made', 'made.id', 'charge.orderId')
    .leftJoin('orderStep as step', 'step.id', 'charge.stepId');
  if (operationId) jobs = jobs.where('step.operationId', '=', operationId);
  if (without) jobs = jobs.where(without === 'order' ? 'made.id' : 'step.operationId', 'is', null);
  return jobs;
}

export const chargeSums = [total(sql`charge.taken`).as('taken'), total(sql`charge.cost`).as('cost')] as const;

/** A workshop's pieces are those of its machines, as its charges are those of its people. */
function outputOf({ db, scope }: Reading, { firstDay, lastDay, partId, operationId }: Selection) {
  const good = sql<number>`(report.good - report.rejected - coalesce(lot.rejected, 0))`;
  let reports = db
    .selectFrom('outputReport as report')
    .innerJoin('orderStep as step', 'step.id', 'report.stepId')
    .innerJoin('productionOrder as made', 'made.id', 'report.orderId')
    .leftJoin('lot', 'lot.reportId', 'report.id')
    .where('report.day', '>=', firstDay)
    .where('report.day', '<=', lastDay)
    .where('report.voidedAt', 'is', null)
    .where(scope.filter(sql<number>`report."orgId"`, sql<number | null>`report."operatorId"`));
  if (partId) reports = reports.where('made.partId', '=', partId);
  if (operationId) reports = reports.where('step.operationId', '=', operationId);
  return reports
    .select([sql<string>`substr(report.day, 1, 7)`.as('month'), 'made.partId', 'step.operationId'])
    .select([total(good).as('good'), total(sql`${good} * report."isFinal"`).as('parts')])
    .select(total(sql`case when report."dispatchId" is null then ${good} else 0 end`).as('cut'))
    .groupBy(sql`1, 2, 3`)
    .orderBy(sql`1, 2, 3`)
    .execute();
}

/** Either charges or output. `partId` is null for the takes that named no order. */
export interface Fact {
  month: string;
  partId: number | null;
  operationId: number | null;
  taken: number;
  cost: number;
  good: number;
  /** Those of `good` that finished a part, and those that were made here and not by a supplier. */
  parts: number;
  cut: number;
  rates?: Rate[];
}

export async function factsOf(reading: Reading, selection: Selection): Promise<Fact[]> {
  const charges = await chargesOf(reading, selection)
    .select(['charge.month', 'made.partId', 'step.operationId', ...chargeSums])
    .groupBy(sql`1, 2, 3`)
    .execute();
  const output = await outputOf(reading, selection);
  const rates = await ratesIn(reading, selection.months, output);
  return [
    ...charges.map((row) => ({ ...row, good: 0, parts: 0, cut: 0 })),
    ...output.map((row) => ({ ...row, taken: 0, cost: 0, rates: rates(row.month, row.operationId) })),
  ];
}
