import { sql } from 'kysely';
import { categories } from '@shared/catalogue/categories';
import type { Parsed } from '@shared/core/api/route';
import { withDescendants } from '@shared/core/tree';
import type { Work } from '@server/core/context';
import { chosenRow, insertRow, isReferenced, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { isUnmerged, releaseFromMerged } from './merged';

type CategoryForm = Parsed<typeof categories.add>;

export const categoryTree = (db: Db) => db.selectFrom('category').select(['id', 'parentId']).orderBy('id');

const withParent = (db: Db) =>
  db.selectFrom('category').leftJoin('category as parent', 'parent.id', 'category.parentId');

/** With those of the categories below, as the product list finds them. */
const productCount = sql<number>`(
  with recursive below (id) as (
    select category.id union select child.id from category as child join below on child."parentId" = below.id
  )
  select count(*) from product where "categoryId" in (select id from below) and ${isUnmerged})`;

const rows = listing(categories.list, {
  query: ({ db }) =>
    withParent(db)
      .selectAll('category')
      .select(['parent.name as parentName', productCount.as('productCount')]),
  order: ['sort', 'id'],
});

async function checked(work: Work, form: CategoryForm, except?: number) {
  await requireUnique(work, { area: 'category', table: 'category', except }, { name: form.name });
  if (form.parentId) await chosenRow(work.tx, 'category', form.parentId, 'parentId');
  work.changed('category');
  return { ...form, initials: await initialsOf(form.name) };
}

export async function addCategory(work: Work, form: CategoryForm) {
  const values = await checked(work, form);
  return insertRow(work.tx, 'category', values);
}

export const categoryEndpoints = [
  ...serveResource(categories, rows, {
    add: addCategory,
    async edit(work, { id, version, ...form }) {
      // The whole tree is locked, or two moves that are each valid could together make a cycle.
      const below = withDescendants(await categoryTree(work.tx).forNoKeyUpdate().execute(), id);
      if (form.parentId && below.includes(form.parentId))
        throw new Refusal('common.error.cycle', {}, { field: 'parentId' });
      await saveEdit(work.tx, 'category', { id, version }, await checked(work, form, id));
    },
    async remove({ tx, changed }, id) {
      const { name } = await lockRow(tx, 'category', id);
      if (await isReferenced(tx, 'category', 'parentId', id)) throw new Refusal('common.error.hasChildren', { name });
      await releaseFromMerged(tx, 'categoryId', id);
      if (await isReferenced(tx, 'product', 'categoryId', id)) throw new Refusal('category.error.inUse', { name });
      await tx.deleteFrom('category').where('id', '=', id).execute();
      changed('category');
    },
  }),
  serveOptions(categories.options, ({ db }) =>
    withParent(db)
      .select(['category.id as value', 'category.name as label', 'category.initials as terms'])
      .select((eb) => [sql<string>`coalesce(parent.name, '')`.as('hint'), eb.lit(1).as('enabled')]),
  ),
];
