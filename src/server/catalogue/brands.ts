import { sql } from 'kysely';
import { brands } from '@shared/catalogue/brands';
import type { Parsed } from '@shared/core/api/route';
import type { Work } from '@server/core/context';
import { insertRow, isReferenced, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import type { Defaulted, Editable } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { fieldLabel } from '@server/core/field-labels';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { refreshProductsOf } from './derived';
import { isUnmerged, releaseFromMerged } from './merged';

declare module '@server/core/db/schema' {
  interface Tables {
    brand: Editable & {
      name: string;
      initials: Defaulted<string>;
      code: Defaulted<string>;
      logo: Defaulted<string>;
      contact: Defaulted<string>;
      sort: Defaulted<number>;
      /** It holds the products that were given no brand, and is not named beside them. */
      isFallback: Defaulted<number>;
    };
  }
}

type BrandForm = Parsed<typeof brands.add>;

const rows = listing(brands.list, {
  query: ({ db }) =>
    db
      .selectFrom('brand')
      .selectAll()
      .select(
        sql<number>`(select count(*) from product where "brandId" = brand.id and ${isUnmerged})`.as('productCount'),
      ),
  order: ['sort', 'id'],
});

async function checked(work: Work, form: BrandForm, except?: number) {
  await requireUnique(work, { area: 'brand', table: 'brand', except }, { name: form.name, code: form.code });
  work.changed('brand');
  return { ...form, initials: await initialsOf(form.name) };
}

export async function addBrand(work: Work, form: BrandForm) {
  const values = await checked(work, form);
  return insertRow(work.tx, 'brand', values);
}

export const brandEndpoints = [
  ...serveResource(brands, rows, {
    add: addBrand,
    async edit(work, { id, version, ...form }) {
      const before = await lockRow(work.tx, 'brand', id);
      if (before.contact && !form.contact)
        throw new Refusal(
          'brand.error.contactNeeded',
          { field: fieldLabel(work, 'brand', 'contact') },
          { field: 'contact' },
        );
      await saveEdit(work.tx, 'brand', { id, version }, await checked(work, form, id));
      if (form.name === before.name) return;
      await refreshProductsOf(work.tx, id);
      work.changed('product');
    },
    async remove({ tx, changed }, id) {
      const { name } = await lockRow(tx, 'brand', id);
      await releaseFromMerged(tx, 'brandId', id);
      if (await isReferenced(tx, 'product', 'brandId', id)) throw new Refusal('brand.error.inUse', { name });
      await tx.deleteFrom('brand').where('id', '=', id).execute();
      changed('brand');
    },
  }),
  serveOptions(brands.options, ({ db }) =>
    db
      .selectFrom('brand')
      .select((eb) => ['id as value', 'name as label', 'code as hint', 'initials as terms', eb.lit(1).as('enabled')]),
  ),
];
