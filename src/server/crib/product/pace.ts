import { sql } from 'kysely';
import { day } from '@shared/core/time';
import { productPage } from '@shared/crib/product-page';
import { forecastWindow } from '@shared/crib/refill';
import { productStock } from '@shared/stock/product-stock';
import { withMerged } from '@server/catalogue/merged';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { isBelowMinimum, usableStock } from '@server/stock/ledger/minimums';
import { notVoided, visibleMovements } from '@server/stock/ledger/movements';
import { dailyUseOf, daysLeftOf } from '@server/stock/ledger/pace';
import { sumWhere } from '@server/stock/reports/by-product';
import { coversFactory, routeScope } from '@server/system/access/data-scope';

/** A product that is younger than the window is judged by the days since its first booking. */
async function recentTakes(reading: Reading, productId: number) {
  const { db, now } = reading;
  // A whole second, as the link to the ledger has it.
  const since = now - (now % 1000) - forecastWindow * day;
  const isRecentTake = sql`action = 'take' and "occurredAt" >= ${since}`;
  const { taken, first } = await visibleMovements(reading)
    .select(sumWhere(isRecentTake, sql`quantity`).as('taken'))
    .select(sql<number | null>`min("occurredAt")`.as('first'))
    .where('productId', 'in', await withMerged(db, [productId]))
    .where(notVoided)
    .executeTakeFirstOrThrow();
  const days = first === null ? 0 : Math.min(Math.max(Math.ceil((now - first) / day), 1), forecastWindow);
  return { taken, days, since };
}

export const paceEndpoint = read(productPage.pace, async (reading, { productId }) => {
  const { db, actor, scope } = reading;
  const { taken, days, since } = await recentTakes(reading, productId);
  const [pieces, period] = [sql.lit(taken), sql.lit(days || 1)];
  const { kind, dailyUse, daysLeft, ...supply } = found(
    await db
      .selectFrom('product')
      .select(['kind', 'minStock', usableStock.as('usable')])
      .select(sql<number>`case when ${isBelowMinimum} then 1 else 0 end`.as('isBelowMinimum'))
      .select([dailyUseOf(pieces, period).as('dailyUse'), daysLeftOf(usableStock, pieces, period).as('daysLeft')])
      .where('id', '=', productId)
      .executeTakeFirst(),
  );

  // The purchase list tells the factory's stock of whatever is below its minimum.
  const knowsSupply =
    (await coversFactory(db, await routeScope(db, actor, productStock.list))) ||
    (!!supply.isBelowMinimum && can(actor, 'cutter:purchase:list'));
  const [isWhole, isLent] = [await coversFactory(db, scope), kind === 'lent'];
  return {
    taken,
    days,
    since,
    dailyUse,
    isLent: Number(isLent),
    isWhole: Number(isWhole),
    supply: knowsSupply ? supply : null,
    daysLeft: knowsSupply && isWhole && !isLent && taken > 0 ? daysLeft : null,
  };
});
