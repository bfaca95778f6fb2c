import { sql } from 'kysely';
import { searchKey, sizeKey } from '@shared/core/search-text';
import { locksRows } from '@server/core/db/rows';
import type { Tx } from '@server/core/db/schema';
import type { Migration } from '../ddl';

type Stored = { id: number } & Record<
  'productName' | 'specification' | 'materialCode' | 'initials' | 'brand' | 'brandInitials',
  string
>;

const derived = [
  'brandLabel',
  'nameKey',
  'specificationKey',
  'searchText',
  'nameOrder',
  'specificationOrder',
  'codeOrder',
];

async function fillProducts(tx: Tx) {
  for (let after = 0; ;) {
    const { rows } = await sql<Stored>`
      select product.id, "productName", specification, "materialCode", product.initials,
        brand.name as brand, brand.initials as "brandInitials"
      from product join brand on brand.id = "brandId" where product.id > ${after} order by product.id limit 500`.execute(
      tx,
    );
    const last = rows.at(-1);
    if (!last) return;
    after = last.id;
    const values = rows.map(({ id, productName, specification, materialCode, initials, brand, brandInitials }) => {
      const searchText = [specification, productName, materialCode, brand, initials, brandInitials]
        .map(searchKey)
        .join(' ');
      const orders = [productName, specification, materialCode].map(sizeKey);
      return sql`(${sql.lit(id)}, ${sql.join([brand, searchKey(productName), searchKey(specification), searchText, ...orders])})`;
    });
    await sql`with given (id, ${sql.join(derived.map((column) => sql.id(column)))}) as (values ${sql.join(values)})
      update product set ${sql.join(derived.map((column) => sql`${sql.id(column)} = given.${sql.id(column)}`))}
      from given where given.id = product.id`.execute(tx);
  }
}

export const migrate: Migration = async ({ types: c, tx, run, addColumns, index }) => {
  // On SQLite, each connection is given the function as it opens.
  if (locksRows(tx))
    await run(String.raw`create or replace function sort_key(text) returns text language sql immutable parallel safe as $$
      select regexp_replace(regexp_replace(lower($1 collate "C"), '[0-9]+(?:\.[0-9]+)?', '#000000000\&!', 'g'),
        '#0*([0-9]{10})', '#\1', 'g') $$`);

  await addColumns('product', Object.fromEntries(derived.map((column) => [column, c.text])));
  await fillProducts(tx);
  await run('drop index "product_productName_specification"');
  await index('product', 'nameOrder, specificationOrder');
  await index('product', 'specificationOrder');
  await index('product', 'searchText');

  await addColumns('monthProduct', { brandLabel: c.text, nameOrder: c.text, specificationOrder: c.text });
  await run(`update "monthProduct" set "brandLabel" = product."brandLabel", "nameOrder" = product."nameOrder",
    "specificationOrder" = product."specificationOrder" from product where product.id = "productId"`);
  await addColumns('monthName', { brand: c.text });
  await run(`update "monthName" set brand = product."brandLabel"
    from product where "monthName".kind = 'product' and product.id = "namedId"`);
};
