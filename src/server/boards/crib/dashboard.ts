import { sql } from 'kysely';
import { dashboard } from '@shared/boards/dashboard';
import type { Db, TableWithId } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { cribFigures } from './figures';
import { stockTotals } from '@server/stock/ledger/totals';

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
      .select(sql<number>`coalesce(sum(total.value), 0)`.as('stockValue'))
      .executeTakeFirstOrThrow()),
    steps: await firstSteps(reading.db),
  }),
  { shared: true },
);
