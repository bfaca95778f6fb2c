import { sql } from 'kysely';
import { day, startOfDay } from '@shared/core/time';
import { betterMinimums, setMinimum } from '@shared/purchasing/levels';
import { paceOf } from '@shared/purchasing/reorder';
import { withMergedIn } from '@server/catalogue/merged';
import { saveMinimum } from '@server/catalogue/minimum';
import { termsOf } from '@server/catalogue/prices/terms';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { byName, describedProducts, inCategory } from '@server/stock/reports/by-product';
import { dailyUseOf } from '../proposal/daily-use';
import { adviseMinimum, moneyOf, reasoningTypes } from './advice';

const firstBooking = sql<number | null>`(select min((select "occurredAt" from movement
    where movement."productId" = named.id order by movement.id limit 1))
  from product as named where named.id in ${withMergedIn('product.id')})`;

/** Of the products that have a minimum or are being taken. A lent one is not used up, so its use says nothing. */
async function adviceOf(reading: Reading) {
  const { db, now, settings } = reading;
  const [paces, terms] = [await dailyUseOf(reading), await termsOf(reading)];
  const products = await db
    .selectFrom('product')
    .select(['id', 'minStock', firstBooking.as('firstAt')])
    .where('enabled', '=', 1)
    .where('kind', '<>', 'lent')
    .execute();
  const tomorrow = startOfDay(now, settings.timeZone) + day;
  return products
    .filter(({ id, minStock }) => minStock > 0 || paces.has(id))
    .map(({ id, minStock, firstAt }) => {
      const history = paces.get(id) ?? paceOf([], Math.ceil((tomorrow - (firstAt ?? now)) / day));
      const { used, days, dailyUse } = history;
      const leadDays = terms.get(id)?.leadDays ?? settings.leadDays;
      const advised = adviseMinimum(history, leadDays, minStock);
      const money = moneyOf(minStock, advised.newMinimum, terms.get(id));
      return Object.assign(advised, money, { adviceFor: id, used, days, dailyUse, leadDays });
    });
}

const types = { ...reasoningTypes, adviceFor: 'integer', newMinimum: 'integer' } as const;

const rows = listing(betterMinimums.list, {
  query: async (reading, { categoryId }) =>
    describedProducts(reading.db)
      .innerJoin(selectGiven(reading.db, await adviceOf(reading), types).as('advised'), 'adviceFor', 'product.id')
      .selectAll('advised')
      .select(['product.version', 'product.minStock', 'product.packSize'])
      .where(await inCategory(reading.db, categoryId)),
  countsInPage: true,
  sortKeys: byName.sortKeys,
  order: ['weight desc', ...byName.order],
});

export const minimumEndpoints = [
  ...serveReport(betterMinimums, rows),
  write(setMinimum, async (work, form) => {
    await saveMinimum(work, form);
    return {};
  }),
];
