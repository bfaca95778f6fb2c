import { sql } from 'kysely';
import { substitutes } from '@shared/catalogue/substitutes';
import type { Parsed } from '@shared/core/api/route';
import type { Reading, Work } from '@server/core/context';
import { chosenRow, lockRows } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';

type Pair = Parsed<typeof substitutes.remove>;

const reversed = ({ productId, substituteId }: Pair): Pair => ({ productId: substituteId, substituteId: productId });

/** The enabled products that may be offered in place of one, in the order in which they were added. */
export const substitutesOf = (db: Db, productId: number) =>
  db
    .selectFrom('productSubstitute as pair')
    .innerJoin('product', 'product.id', 'pair.substituteId')
    .selectAll('product')
    .where('pair.productId', '=', productId)
    .where('product.enabled', '=', 1)
    .orderBy('pair.id')
    .execute();

function pairedWith({ db }: Reading, { productId }: { productId: number }) {
  const pairs = db.selectFrom('productSubstitute');
  const replaces = sql<boolean>`product.id in ${pairs.select('substituteId').where('productId', '=', productId)}`;
  const isReplaced = sql<boolean>`product.id in ${pairs.select('productId').where('substituteId', '=', productId)}`;
  return db
    .selectFrom('product')
    .select(['product.id as productId', 'productName', 'specification', 'brandLabel as brandName'])
    .select(sql<number>`case when ${replaces} then 1 else 0 end`.as('replaces'))
    .select(sql<number>`case when ${isReplaced} then 1 else 0 end`.as('isReplaced'))
    .where((eb) => eb.or([replaces, isReplaced]))
    .orderBy('product.id')
    .execute();
}

async function drop({ tx, changed }: Work, pairs: readonly Pair[]) {
  await tx
    .deleteFrom('productSubstitute')
    .where((eb) => eb.or(pairs.map((pair) => eb.and(pair))))
    .execute();
  changed('product');
}

async function addSubstitute(work: Work, { bothWays, ...pair }: Parsed<typeof substitutes.add>) {
  const { tx } = work;
  await chosenRow(tx, 'product', pair.substituteId, 'substituteId');
  await lockRows(tx, 'product', [pair.productId, pair.substituteId]);
  if (!bothWays) await drop(work, [reversed(pair)]);
  await tx
    .insertInto('productSubstitute')
    .values(bothWays ? [pair, reversed(pair)] : [pair])
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  work.changed('product');
}

/** For a merge. A pair of the two themselves goes, and so does one that the survivor has already. */
export async function passSubstitutes({ tx }: Work, fromId: number, intoId: number) {
  const pairs = await tx
    .deleteFrom('productSubstitute')
    .where((eb) => eb.or({ productId: fromId, substituteId: fromId }))
    .returningAll()
    .execute();
  const survivor = (id: number) => (id === fromId ? intoId : id);
  const passed = pairs
    .map((pair) => ({ ...pair, productId: survivor(pair.productId), substituteId: survivor(pair.substituteId) }))
    .filter(({ productId, substituteId }) => productId !== substituteId);
  if (passed.length > 0)
    await tx
      .insertInto('productSubstitute')
      .values(passed)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
}

export const substituteEndpoints = [
  read(substitutes.ofProduct, pairedWith),
  write(substitutes.add, addSubstitute),
  write(substitutes.remove, (work, pair) => drop(work, [pair, reversed(pair)])),
];
