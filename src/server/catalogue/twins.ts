// Keeps a form from saving a product a second time, and remembers which look-alikes really are different.
import { sql } from 'kysely';
import { productTitle } from '@shared/catalogue/products';
import { searchKey } from '@shared/core/search-text';
import type { Work } from '@server/core/context';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

export const fullName = (product: Row<'product'>) => productTitle({ ...product, brandName: product.brandLabel });

export const named = (product: Row<'product'>) => ({
  id: product.id,
  name: fullName(product),
  materialCode: product.materialCode,
});

type Described = Pick<Row<'product'>, 'nameKey' | 'specificationKey' | 'brandLabel'>;

const isSame = (a: Described, b: Described) =>
  a.nameKey === b.nameKey &&
  a.specificationKey === b.specificationKey &&
  searchKey(a.brandLabel) === searchKey(b.brandLabel);

/** The products that a new or edited one would repeat, under their own names or those merged into them. */
export async function twinsOf(db: Db, product: Described, before?: Row<'product'>) {
  if (before && isSame(product, before)) return [];
  const alike = await db
    .selectFrom('product')
    .select(['nameKey', 'specificationKey', 'brandLabel', sql<number>`coalesce("mergedIntoId", id)`.as('id')])
    .where((eb) => eb.and({ specificationKey: product.specificationKey, nameKey: product.nameKey }))
    .execute();
  const ids = alike.filter((other) => other.id !== before?.id && isSame(other, product)).map(({ id }) => id);
  if (ids.length === 0) return [];
  return db.selectFrom('product').selectAll().where('id', 'in', ids.slice(0, 500)).orderBy('id').limit(20).execute();
}

export async function markDistinct({ tx, changed }: Work, id: number, otherIds: readonly number[]) {
  for (const other of otherIds) {
    await tx
      .insertInto('distinctPair')
      .values({ productId: Math.min(id, other), otherId: Math.max(id, other) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    changed('product');
  }
}

export async function distinctFrom(db: Db, id: number) {
  const pairs = db
    .selectFrom('distinctPair')
    .selectAll()
    .where((eb) => eb.or({ productId: id, otherId: id }));
  return (await pairs.execute()).map(({ productId, otherId }) => (productId === id ? otherId : productId));
}

/**
 * Refuses a twin unless the caller says that it is another product, and then resolves to those that it differs from.
 * A caller that says nothing may save one under a material code of its own.
 */
export async function requireNoTwin(
  { tx }: Work,
  product: Described,
  { isAnother, materialCode }: { isAnother?: boolean | null; materialCode: string },
  before?: Row<'product'>,
) {
  if (isAnother == null && (materialCode || before)) return [];
  const twins = await twinsOf(tx, product, before);
  const [twin] = twins;
  if (twin && !isAnother)
    throw new Refusal('merge.error.twin', { name: fullName(twin), code: twin.materialCode }, { field: 'isAnother' });
  return twins.map(({ id }) => id);
}
