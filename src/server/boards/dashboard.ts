import { sql } from 'kysely';
import { dashboard } from '@shared/boards/dashboard';
import { startOfDay } from '@shared/core/time';
import { productLabelSql } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import type { Db, TableWithId } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { total } from '@server/production/figures';
import { shortProducts, usableStock } from '@server/stock/ledger/minimums';
import { notVoided, visibleMovements } from '@server/stock/ledger/movements';
import { inUseTotals, stockTotals } from '@server/stock/ledger/totals';
import { slotInScope, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { isLow } from '@server/stock/slots/slot-figures';

export const stockSlots = ({ db, scope }: Reading) =>
  slotsWithCabinet(db).where('slot.productId', 'is not', null).where(slotInScope(scope));

export const slotTotals = [
  total(sql`slot."onHand"`).as('onHand'),
  total(sql`slot."maxQty"`).as('maxQty'),
  total(sql`case when ${isLow} then 1 else 0 end`).as('low'),
] as const;

async function shortagesOf(reading: Reading, most: number) {
  const rows = await (
    await shortProducts(reading)
  )
    .select(['product.id as productId', productLabelSql.as('name'), 'minStock', usableStock.as('inStock')])
    .select(sql<number>`count(*) over ()`.as('total'))
    .orderBy(sql`${usableStock} * 1000 / "minStock"`)
    .orderBy('minStock', 'desc')
    .orderBy('product.id')
    .limit(most)
    .execute();
  return { belowMinimum: rows[0]?.total ?? 0, shortages: rows };
}

async function hasCabinets({ db, scope }: Reading) {
  const cabinets = await db.selectFrom('cabinet').select('orgId').distinct().where('enabled', '=', 1).execute();
  return cabinets.some((cabinet) => scope.covers(cabinet));
}

/** The crib's headline figures, within the caller's scope. */
export async function cribFigures(reading: Reading, mostShortages = 8) {
  const { now, settings } = reading;
  const { onHand, maxQty, low } = await stockSlots(reading).select(slotTotals).executeTakeFirstOrThrow();
  const { inUse } = await inUseTotals(reading)
    .select(total(sql`quantity`).as('inUse'))
    .executeTakeFirstOrThrow();
  const today = await visibleMovements(reading)
    .select(total(sql`case when action = 'take' then quantity end`).as('takenToday'))
    .select(total(sql`case when action = 'return' then quantity end`).as('returnedToday'))
    .where(notVoided)
    .where('occurredAt', '>=', startOfDay(now, settings.timeZone))
    .executeTakeFirstOrThrow();
  const stored = await stockTotals(reading)
    .select(total(sql`quantity`).as('inStorerooms'))
    .where('total.place', '=', 'storeroom')
    .executeTakeFirstOrThrow();
  return {
    onHand,
    inUse,
    lowCount: low,
    ...today,
    ...stored,
    ...(await shortagesOf(reading, mostShortages)),
    hasCabinets: maxQty > 0 || (await hasCabinets(reading)),
  };
}

async function firstSteps(db: Db) {
  const hasAny = async (table: TableWithId) => !!(await db.selectFrom(table).select('id').limit(1).executeTakeFirst());
  return {
    org: !!(await db.selectFrom('org').select('id').where('parentId', 'is not', null).limit(1).executeTakeFirst()),
    category: await hasAny('category'),
    brand: await hasAny('brand'),
    product: await hasAny('product'),
    storeroom: await hasAny('storeroom'),
    receipt: await hasAny('tool'),
    cabinet: await hasAny('cabinet'),
    binding: !!(await db
      .selectFrom('slot')
      .select('id')
      .where('productId', 'is not', null)
      .limit(1)
      .executeTakeFirst()),
    fill: !!(await db.selectFrom('movement').select('id').where('toPlace', '=', 'slot').limit(1).executeTakeFirst()),
    recipient: await hasAny('recipient'),
  };
}

export const dashboardEndpoint = read(
  dashboard,
  async (reading) => ({
    ...(await cribFigures(reading)),
    ...(await stockTotals(reading)
      .select(total(sql`total.value`).as('stockValue'))
      .executeTakeFirstOrThrow()),
    steps: await firstSteps(reading.db),
  }),
  { shared: true },
);
