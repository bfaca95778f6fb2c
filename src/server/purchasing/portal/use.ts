import { sql } from 'kysely';
import { dateFormat, instantOf, wallClock } from '@shared/core/time';
import { monthsOfUse, portalDays, portalMonths } from '@shared/purchasing/portal';
import { survivorOf } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { notVoided } from '@server/stock/ledger/movements';
import { sumWhere } from '@server/stock/reports/by-product';
import { periodOf, type Period } from '@server/stock/reports/period';
import { isOwn, ownProducts } from './own';

/** The days or months that a period touches, the latest first. */
function spansOf({ begin, end }: Period, unit: 'day' | 'month', timeZone: string) {
  const last = wallClock(end - 1, timeZone).startOf(unit);
  const length = last.diff(wallClock(begin, timeZone).startOf(unit), unit) + 1;
  return Array.from({ length }, (_, back) => {
    const first = last.subtract(back, unit);
    return { name: first.format(unit === 'day' ? dateFormat : 'YYYY-MM'), begin: instantOf(first, timeZone) };
  });
}

/** Pieces, by when they were taken. A wrong take counts against them when it is refunded, and a loan is no use. */
function usageIn(reading: Reading, period: Period, unit: 'day' | 'month') {
  const spans = spansOf(period, unit, reading.settings.timeZone);
  const cases = spans.map(({ name, begin }) => sql`when "occurredAt" >= ${sql.lit(begin)} then ${sql.lit(name)}`);
  const [isTake, isRefund] = [sql<boolean>`(action = 'take' and lent = 0)`, sql<boolean>`charge < 0`];
  const productId = survivorOf('movement.productId');
  const own = reading.db.selectFrom('product').select('product.id').where(isOwn(reading, 'product.supplierId'));
  const sums = reading.db
    .selectFrom('movement')
    .select([productId.as('productId'), sql<string>`case ${sql.join(cases, sql` `)} end`.as('span')])
    .select([sumWhere(isTake, sql`quantity`).as('taken'), sumWhere(isRefund, sql`quantity`).as('putBack')])
    .select(({ fn }) => fn.min('movement.id').as('id'))
    .where('occurredAt', '>=', period.begin)
    .where('occurredAt', '<', period.end)
    .where((eb) => eb.and([eb.or([isTake, isRefund]), eb(productId, 'in', own), notVoided]))
    .groupBy(sql`1, 2`);
  return ownProducts(reading)
    .innerJoin(sums.as('sums'), 'sums.productId', 'product.id')
    .select(['sums.id', 'taken', 'putBack', sql<number>`taken - "putBack"`.as('used')]);
}

const span = sql<string>`sums.span`;

const days = listing(portalDays.list, {
  query(reading, { beginTime, endTime }) {
    const { timeZone } = reading.settings;
    const last = wallClock(endTime === undefined ? reading.now : endTime - 1, timeZone).startOf('day');
    const asked = { beginTime: beginTime ?? instantOf(last.subtract(30, 'day'), timeZone), endTime };
    return usageIn(reading, periodOf(reading, asked), 'day').select(span.as('day'));
  },
  countsInPage: true,
  order: ['day desc', 'productName', 'specification', 'id'],
});

const months = listing(portalMonths.list, {
  query(reading) {
    const { timeZone } = reading.settings;
    const next = wallClock(reading.now, timeZone).startOf('month').add(1, 'month');
    const period = { begin: instantOf(next.subtract(monthsOfUse, 'month'), timeZone), end: instantOf(next, timeZone) };
    return usageIn(reading, period, 'month').select(span.as('month'));
  },
  countsInPage: true,
  order: ['month desc', 'productName', 'specification', 'id'],
});

export const portalUseEndpoints = [...days.endpoints(portalDays.export), ...months.endpoints(portalMonths.export)];
