import { likenesses, lookAlikes } from '@shared/catalogue/merging';
import type { Parsed } from '@shared/core/api/route';
import { searchKey } from '@shared/core/search-text';
import type { Reading, Work } from '@server/core/context';
import { batches, findRow, lockRows } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { exportRows } from '@server/core/lists/export';
import { hooksOf } from '@server/core/module';
import { found, Refusal } from '@server/core/refusal';
import { candidateOf, likenessOf, matchesAmong, type Match } from './likeness';
import { isUnmerged, survivorId } from './merged';
import { distinctFrom, fullName, markDistinct, named, twinsOf } from './twins';

export interface Use {
  stock: number;
  lastTakenAt: number | null;
}

declare module '@server/core/module' {
  interface Hooks {
    /** What helps to choose between two look-alikes. A product that has neither stock nor takes may be left out. */
    productUse: (reading: Reading, productIds: readonly number[]) => Promise<Map<number, Use>>;
  }
}

export async function usageOf(reading: Reading, productIds: readonly number[]) {
  // Without a product, there is nothing that a scope could hide.
  reading.scope.consulted ||= productIds.length === 0;
  const [hook] = hooksOf(reading, 'productUse');
  const uses = await found(hook)(reading, productIds);
  return (id: number): Use => uses.get(id) ?? { stock: 0, lastTakenAt: null };
}

async function allMatches(db: Db) {
  const brands = await db.selectFrom('brand').select(['id', 'name', 'isFallback']).execute();
  const brandKeys = new Map(brands.map(({ id, name, isFallback }) => [id, isFallback ? '' : searchKey(name)]));
  const products = await db
    .selectFrom('product')
    .select(['id', 'nameKey', 'specificationKey', 'initials', 'brandId'])
    .where(isUnmerged)
    .orderBy('id')
    .execute();
  const pairs = await db.selectFrom('distinctPair').selectAll().execute();
  const distinct = new Set(pairs.map(({ productId, otherId }) => `${productId} ${otherId}`));
  const rank = ({ likeness }: Match) => likenesses.values.indexOf(likeness);
  return matchesAmong(
    products.map((product) => Object.assign(product, { brandKey: brandKeys.get(product.brandId) ?? '' })),
    (firstId, secondId) => distinct.has(`${firstId} ${secondId}`),
  ).sort((a, b) => rank(a) - rank(b) || a.firstId - b.firstId || a.secondId - b.secondId);
}

async function rowsOf(reading: Reading, matches: readonly Match[]) {
  const ids = [...new Set(matches.flatMap(({ firstId, secondId }) => [firstId, secondId]))];
  const products = new Map<number, Row<'product'>>();
  for (const some of batches(ids))
    for (const product of await reading.db.selectFrom('product').selectAll().where('id', 'in', some).execute())
      products.set(product.id, product);
  const usage = await usageOf(reading, ids);
  return matches.flatMap((match) => {
    const [first, second] = [products.get(match.firstId), products.get(match.secondId)];
    if (!first || !second) return [];
    return {
      ...match,
      key: `${first.id}-${second.id}`,
      firstName: fullName(first),
      firstCode: first.materialCode,
      firstStock: usage(first.id).stock,
      firstTakenAt: usage(first.id).lastTakenAt,
      secondName: fullName(second),
      secondCode: second.materialCode,
      secondStock: usage(second.id).stock,
      secondTakenAt: usage(second.id).lastTakenAt,
    };
  });
}

async function twinsOfForm({ db }: Reading, { id, ...typed }: Parsed<typeof lookAlikes.twins>) {
  const fallback = await db.selectFrom('brand').select('name').where('isFallback', '=', 1).executeTakeFirst();
  const product = {
    nameKey: searchKey(typed.productName),
    specificationKey: searchKey(typed.specification),
    brandLabel: typed.brandName === fallback?.name ? '' : typed.brandName,
  };
  return (await twinsOf(db, product, id ? await findRow(db, 'product', id) : undefined)).map(named);
}

async function ofProduct({ db }: Reading, { id }: { id: number }) {
  const product = found(await findRow(db, 'product', await survivorId(db, id)));
  const { specificationKey, specificationOrder, nameKey } = product;
  const ofSize = await db
    .selectFrom('product')
    .selectAll()
    .where((eb) => eb.or({ specificationKey, specificationOrder }))
    .$if(!specificationKey, (query) => query.where('nameKey', '=', nameKey))
    .where(isUnmerged)
    .orderBy('id')
    .execute();
  const settled = new Set([product.id, ...(await distinctFrom(db, product.id))]);
  const alike = ofSize.flatMap((other) => {
    const likeness = !settled.has(other.id) && likenessOf(candidateOf(product), candidateOf(other));
    return likeness ? { ...named(other), likeness } : [];
  });
  const merged = await db
    .selectFrom('product')
    .innerJoin('productMerge', 'productMerge.productId', 'product.id')
    .selectAll('product')
    .select(['actorName', 'mergedAt'])
    .where('mergedIntoId', '=', product.id)
    .orderBy('productMerge.id')
    .execute();
  return { alike: alike.slice(0, 20), merged: merged.map((other) => ({ ...other, ...named(other) })) };
}

async function dismiss(work: Work, { firstId, secondId }: Parsed<typeof lookAlikes.dismiss>) {
  if (firstId === secondId) throw new Refusal('merge.error.itself', {}, { field: 'secondId' });
  await lockRows(work.tx, 'product', [firstId, secondId]);
  await markDistinct(work, firstId, [secondId]);
}

export const lookAlikeEndpoints = [
  read(lookAlikes.list, async (reading, { pageNum, pageSize }) => {
    const matches = await allMatches(reading.db);
    const page = matches.slice((pageNum - 1) * pageSize, pageNum * pageSize);
    return { total: matches.length, rows: await rowsOf(reading, page) };
  }),
  read(
    lookAlikes.export,
    async (reading, query) =>
      exportRows(reading, lookAlikes.list, query, await rowsOf(reading, await allMatches(reading.db))),
    { inWorker: true },
  ),
  read(lookAlikes.count, async ({ db }) => ({ total: (await allMatches(db)).length }), { shared: true }),
  read(lookAlikes.twins, twinsOfForm),
  read(lookAlikes.ofProduct, ofProduct),
  write(lookAlikes.dismiss, dismiss),
];
