// Which products live in which bins.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { scanKey } from '@shared/core/scan-text';
import { sortKey } from '@shared/core/search-text';
import type { bins } from '@shared/stock/bins';
import { holdProducts } from '@server/catalogue/merged';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { nextNumbers } from '@server/system/numbering/next-numbers';
import { chosenStoreroom } from '../ledger/piles';

/** `a-1-1`, `A-1-1` and `Ａ－１－１` are one bin. */
export const nameColumns = (name: string) => ({ name, nameKey: scanKey(name) });

/** The lists of stock and the open counts show bins too. */
export function announceBins({ changed }: Work, { orgId }: { orgId: number }) {
  for (const topic of ['bin', 'stock'] as const) changed(topic, { orgId });
}

/** So that a form which still shows a bin's earlier products is refused. */
async function raiseVersions({ tx }: Work, changed: readonly { binId: number }[]) {
  for (const ids of batches([...new Set(changed.map(({ binId }) => binId))]))
    await tx
      .updateTable('bin')
      .set({ version: sql`version + 1` })
      .where('id', 'in', ids)
      .execute();
}

/** Locks the bins, and gives their ids by the keys of their names. */
async function lockNamed({ tx }: Work, storeroomId: number, nameKeys: readonly string[]) {
  const ids = new Map<string, number>();
  for (const keys of batches(nameKeys)) {
    const named = tx.selectFrom('bin').select(['id', 'nameKey']).where('storeroomId', '=', storeroomId);
    for (const { id, nameKey } of await named.where('nameKey', 'in', keys).orderBy('id').forNoKeyUpdate().execute())
      ids.set(nameKey, id);
  }
  return ids;
}

/** Adds the bins that the storeroom lacks, in walking order and as each was first spelt. */
async function ensureBins(work: Work, storeroomId: number, names: readonly string[]) {
  const wanted = new Map(names.toReversed().map((name) => [scanKey(name), name]));
  const known = await lockNamed(work, storeroomId, [...wanted.keys()]);
  const missing = [...wanted]
    .flatMap(([key, name]) => (known.has(key) ? [] : nameColumns(name)))
    .sort((a, b) => (sortKey(a.name) < sortKey(b.name) ? -1 : 1));
  if (missing.length === 0) return { ids: known, created: [] };

  const codes = await nextNumbers(work, 'storeroomBin', missing.length);
  for (const rows of batches(missing.map((bin, index) => ({ ...bin, storeroomId, code: found(codes[index]) }))))
    await work.tx
      .insertInto('bin')
      .values(rows)
      .onConflict((conflict) => conflict.columns(['storeroomId', 'nameKey']).doNothing())
      .execute();
  return { ids: await lockNamed(work, storeroomId, [...wanted.keys()]), created: missing.map(({ name }) => name) };
}

/** Resolves to the pairs that were not there yet. */
export async function addPlacements({ tx }: Work, pairs: readonly { binId: number; productId: number }[]) {
  const added: { binId: number }[] = [];
  await holdProducts(
    tx,
    pairs.map(({ productId }) => productId),
  );
  for (const rows of batches(pairs)) {
    const insert = tx.insertInto('binProduct').values(rows);
    added.push(
      ...(await insert
        .onConflict((conflict) => conflict.doNothing())
        .returning('binId')
        .execute()),
    );
  }
  return added;
}

/**
 * Gives products these bins, beside those that they have. A blank name is passed over; the others must have passed
 * `optionalBinName`. Resolves to the names of the bins that it had to add.
 */
export async function placeInBins(
  work: Work,
  storeroomId: number,
  placements: readonly { productId: number; bin: string }[],
): Promise<string[]> {
  const named = placements.filter(({ bin }) => scanKey(bin) !== '');
  if (named.length === 0) return [];
  const storeroom = await chosenStoreroom(work, storeroomId);
  const names = named.map(({ bin }) => bin);
  const { ids, created } = await ensureBins(work, storeroomId, names);
  const pairs = named.map(({ productId, bin }) => ({ productId, binId: found(ids.get(scanKey(bin))) }));
  await raiseVersions(work, await addPlacements(work, pairs));
  announceBins(work, storeroom);
  return created;
}

/** For a merge: the survivor lives in the bins of both. */
export async function passBins(work: Work, fromId: number, intoId: number) {
  const left = await work.tx.deleteFrom('binProduct').where('productId', '=', fromId).returning('binId').execute();
  await addPlacements(
    work,
    left.map(({ binId }) => ({ binId, productId: intoId })),
  );
  await raiseVersions(work, left);
  work.changed('bin');
}

export async function moveToBins(work: Work, { storeroomId, productId, names }: Parsed<typeof bins.place>) {
  const { tx } = work;
  const storeroom = await chosenStoreroom(work, storeroomId);
  // Of two moves at once, the later must see the bins that the earlier gave.
  if (!(await tx.selectFrom('product').select('id').where('id', '=', productId).forNoKeyUpdate().executeTakeFirst()))
    throw new Refusal('common.error.choiceGone', {}, { field: 'productId' });
  const others = tx
    .selectFrom('bin')
    .select('id')
    .where('storeroomId', '=', storeroomId)
    .$if(names.length > 0, (query) => query.where('nameKey', 'not in', names.map(scanKey)));
  const left = tx.deleteFrom('binProduct').where('productId', '=', productId).where('binId', 'in', others);
  await raiseVersions(work, await left.returning('binId').execute());
  announceBins(work, storeroom);
  const placements = names.map((bin) => ({ productId, bin }));
  return { created: await placeInBins(work, storeroomId, placements) };
}
