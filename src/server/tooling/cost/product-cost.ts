import { sql } from 'kysely';
import { productToolCost } from '@shared/tooling/cost';
import { withMerged } from '@server/catalogue/merged';
import { read } from '@server/core/endpoint';
import { monthCalendarOf, shiftMonth } from '@server/plant/months';
import { isCharged } from '@server/stock/ledger/movements';
import { postingsIn } from '@server/stock/reports/period';
import { netCost } from './cost';

const monthsShown = 12;

export const productCostEndpoint = read(productToolCost, async (reading, { productId }) => {
  const calendar = await monthCalendarOf(reading);
  const latest = calendar.at(reading.now);
  const period = { begin: calendar.named(shiftMonth(latest.name, 1 - monthsShown)).beginAt, end: latest.endAt };
  const months = calendar.between(period.begin, period.end);
  const monthOfPosting = sql<string>`case ${sql.join(
    months.map(({ name, endAt }) => sql`when coalesce("postedAt", "occurredAt") < ${endAt} then ${sql.lit(name)}`),
    sql` `,
  )} end`;
  const sums = await postingsIn(reading, period)
    .where('productId', 'in', await withMerged(reading.db, [productId]))
    .where(isCharged)
    .select([monthOfPosting.as('month'), netCost.as('cost')])
    .groupBy(sql`1`)
    .execute();

  const costs = new Map(sums.map(({ month, cost }) => [month, cost]));
  const first = months.findIndex(({ name }) => costs.has(name));
  return first < 0 ? [] : months.slice(first).map(({ name }) => ({ month: name, cost: costs.get(name) ?? 0 }));
});
