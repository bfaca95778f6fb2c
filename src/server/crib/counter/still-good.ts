// The counter's word on still-good tools: their remaining life, and where one lies that was not asked for.
import { sql, type SqlBool } from 'kysely';
import { whereIs } from '@shared/stock/piles';
import type { Reading } from '@server/core/context';
import { binsOf } from '@server/stock/ledger/bin-names';
import { withLifeLeft } from '@server/stock/ledger/life-left';
import { isClaimed, toolInScope, toolPlaceName, toolsWithPlace } from '@server/stock/ledger/piles';

/** The still-good piece of a product that has been in stock longest, anywhere in the caller's scope. */
export async function stillGoodOf(reading: Reading, productId: number) {
  const pieces = await toolsWithPlace(reading.db)
    .select(['tool.id as stillGoodId', toolPlaceName.as('placeName')])
    .select(binsOf('storeroom.id', 'product.id').as('bins'))
    .where('tool.productId', '=', productId)
    .where(sql<SqlBool>`tool.wear = 'good' and tool.status = 'unused'`)
    .where(isClaimed, '=', 0)
    .where(toolInScope(reading.scope))
    .orderBy('tool.id')
    .limit(1)
    .execute();
  const [piece] = await withLifeLeft(reading, pieces);
  return piece && { place: whereIs(piece), lifeLeft: piece.lifeLeft };
}

interface Offered {
  productId: number;
  status: string;
  stillGoodId: number | null;
}

/** Piles with their remaining life. Stock of a product that has no still-good piece among them points to one. */
export async function withStillGood<Pile extends Offered>(reading: Reading, piles: Pile[]) {
  const stock = piles.filter(({ status }) => status === 'unused' || status === 'repaired');
  const elsewhere = new Map<number, Awaited<ReturnType<typeof stillGoodOf>>>();
  for (const [productId, own] of Map.groupBy(stock, (pile) => pile.productId))
    if (own.every(({ stillGoodId }) => stillGoodId === null))
      elsewhere.set(productId, await stillGoodOf(reading, productId));
  return (await withLifeLeft(reading, piles)).map((pile) =>
    Object.assign(pile, { stillGood: stock.includes(pile) ? elsewhere.get(pile.productId) : undefined }),
  );
}
