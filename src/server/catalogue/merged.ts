// How a product that was merged into another is read. Its row stays, because the ledger names it and never changes.
// Whatever reads the ledger by product goes through `survivorOf` or `withMerged`.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { batches } from '@server/core/db/rows';
import type { Db, Tx } from '@server/core/db/schema';
import { MergedMeanwhile, Refusal } from '@server/core/refusal';

/** A subquery for each merged `productId` and the `intoId` that stands for it, at the end of any chain. */
export type Merges = RawBuilder<unknown>;

export const mergesToday: Merges = sql`(select id as "productId", "mergedIntoId" as "intoId"
  from product where "mergedIntoId" is not null)`;

/** For a query on `product`: it has not been merged into another. */
export const isUnmerged = sql<SqlBool>`product."mergedIntoId" is null`;

/** The product that stands for the one in a column, which is named with its table. Few rows need the look-up. */
export function survivorOf(column: `${string}.${string}`, merges = mergesToday) {
  const id = sql.ref(column);
  return sql<number>`(case when ${id} in (select gone."productId" from ${merges} as gone)
    then (select gone."intoId" from ${merges} as gone where gone."productId" = ${id}) else ${id} end)`;
}

/** These products, and those that were merged into them. */
export async function withMerged(db: Db, ids: readonly number[], merges = mergesToday) {
  const all = [...ids];
  for (const some of batches(ids)) {
    const { rows } = await sql<{ productId: number }>`
      select "productId" from ${merges} as gone where "intoId" in (${sql.join(some)})`.execute(db);
    all.push(...rows.map(({ productId }) => productId));
  }
  return all;
}

/** The same for the product in a column, as a subquery. Unlike `survivorOf`, it lets the ledger's indexes be used. */
export const withMergedIn = (column: `${string}.${string}`) =>
  sql`(select ${sql.ref(column)} union all select gone.id from product as gone where gone."mergedIntoId" = ${sql.ref(column)})`;

export async function survivorId(db: Db, id: number) {
  const product = await db.selectFrom('product').select('mergedIntoId').where('id', '=', id).executeTakeFirst();
  return product?.mergedIntoId ?? id;
}

/** For what cannot sensibly be done to the survivor instead, such as an edit. */
export async function requireUnmerged(db: Db, id: number) {
  const merged = await db
    .selectFrom('product')
    .innerJoin('product as survivor', 'survivor.id', 'product.mergedIntoId')
    .select(['product.materialCode as code', 'survivor.productName as name', 'survivor.materialCode as into'])
    .where('product.id', '=', id)
    .executeTakeFirst();
  if (merged) throw new Refusal('merge.error.gone', merged);
}

/** Merged products must not keep a brand or a category from being deleted, so they pass to their survivors' own. */
export async function releaseFromMerged(tx: Tx, column: 'brandId' | 'categoryId', id: number) {
  const ofSurvivor = sql<number>`(select ${sql.id(column)} from product as survivor where survivor.id = product."mergedIntoId")`;
  await tx
    .updateTable('product')
    .set(column, ofSurvivor)
    .where(column, '=', id)
    .where('mergedIntoId', 'is not', null)
    .execute();
}

/** Tells since when each product has been one with this one. */
export async function mergeTimes(db: Db, id: number) {
  const merges = await db
    .selectFrom('productMerge')
    .selectAll()
    .where('productId', 'in', await withMerged(db, [await survivorId(db, id)]))
    .orderBy('id')
    .execute();
  const groups = new Map<number, number[]>();
  const groupOf = (member: number) => groups.get(member) ?? [member];
  const since = new Map([[id, 0]]);
  for (const { productId, intoId, mergedAt } of merges) {
    const group = [...groupOf(intoId), ...groupOf(productId)];
    groups.set(intoId, group);
    if (group.includes(id)) for (const member of group) if (!since.has(member)) since.set(member, mergedAt);
  }
  return since;
}

/** For whoever stores a product's id without locking it: waits for a merge under way, and holds up any that follows. */
export async function holdProducts(tx: Tx, ids: readonly number[]) {
  for (const some of batches([...new Set(ids)])) {
    const held = tx.selectFrom('product').select('mergedIntoId').where('id', 'in', some).orderBy('id').forKeyShare();
    if ((await held.execute()).some(({ mergedIntoId }) => mergedIntoId !== null)) throw new MergedMeanwhile();
  }
}

/** Every object within an input that names a product. */
function namingProducts(value: unknown): { productId: number }[] {
  if (Array.isArray(value)) return value.flatMap(namingProducts);
  if (!value || typeof value !== 'object' || Object.getPrototypeOf(value) !== Object.prototype) return [];
  const within = Object.values(value).flatMap(namingProducts);
  return 'productId' in value && typeof value.productId === 'number'
    ? [value as { productId: number }, ...within]
    : within;
}

/** A caller may have kept a product's id from before its merge. Any `productId` in an input then means the survivor. */
export async function followMerges(db: Db, input: object) {
  for (const some of batches(namingProducts(input))) {
    const ids = some.map(({ productId }) => productId);
    const merged = await db
      .selectFrom('product')
      .select(['id', 'mergedIntoId'])
      .where('id', 'in', ids)
      .where('mergedIntoId', 'is not', null)
      .execute();
    const survivors = new Map(merged.map(({ id, mergedIntoId }) => [id, mergedIntoId]));
    for (const named of some) named.productId = survivors.get(named.productId) ?? named.productId;
  }
}
