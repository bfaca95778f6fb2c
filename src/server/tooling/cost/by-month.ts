// The tool cost of one product, person or machine, month by month.
import { sql, type ExpressionOrFactory, type SqlBool } from 'kysely';
import { formatDate, maxRangeMonths } from '@shared/core/time';
import { productToolCost, toolCostByMonth } from '@shared/tooling/cost';
import { withMerged } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import type { Tables } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { monthCalendarOf, shiftMonth } from '@server/plant/months';
import { isChargedTo } from '@server/stock/ledger/charged-to';
import { isCharged, postedIn } from '@server/stock/ledger/movements';
import { postingsIn, type Period } from '@server/stock/reports/period';
import { netCost } from './cost';

/** The last `count` months, the oldest first. `used` says whether any of these movements is in the month. */
async function costByMonth(
  reading: Reading,
  count: number,
  which: (period: Period) => ExpressionOrFactory<Tables, 'movement', SqlBool>,
) {
  const calendar = await monthCalendarOf(reading);
  const latest = calendar.at(reading.now);
  const period = { begin: calendar.named(shiftMonth(latest.name, 1 - count)).beginAt, end: latest.endAt };
  const months = calendar.between(period.begin, period.end);
  const monthOfPosting = sql<string>`case ${sql.join(
    months.map(({ name, endAt }) => sql`when coalesce("postedAt", "occurredAt") < ${endAt} then ${sql.lit(name)}`),
    sql` `,
  )} end`;
  const sums = await postingsIn(reading, period)
    .where(which(period))
    .where(isCharged)
    .select([monthOfPosting.as('month'), netCost.as('cost')])
    .groupBy(sql`1`)
    .execute();

  const costs = new Map(sums.map(({ month, cost }) => [month, cost]));
  return months.map(({ name, endAt, timeZone }) => ({
    month: name,
    firstDay: `${name}-01`,
    lastDay: formatDate(endAt - 1, timeZone),
    cost: costs.get(name) ?? 0,
    used: costs.has(name),
  }));
}

const productMonths = 12;

export const costByMonthEndpoints = [
  read(productToolCost, async (reading, { productId }) => {
    const ids = await withMerged(reading.db, [productId]);
    const months = await costByMonth(reading, productMonths, () => (eb) => eb('productId', 'in', ids));
    const first = months.findIndex(({ used }) => used);
    return first < 0 ? [] : months.slice(first);
  }),
  read(toolCostByMonth, (reading, { holderId, machineId }) =>
    costByMonth(
      reading,
      maxRangeMonths,
      (period) => (eb) =>
        eb.and([
          eb.and({ holderId }),
          ...(machineId ? [isChargedTo('machineId', machineId, 'movement', postedIn(period))] : []),
        ]),
    ),
  ),
];
