// On a factory of the released format, so its products' keys are those that the migration made.
import { expect, test } from 'vitest';
import { products } from '@shared/catalogue/products';
import { isSortable } from '@shared/core/api/columns';
import type { AnyListRoute } from '@shared/core/api/list';
import { hasWords, sizeKey } from '@shared/core/search-text';
import { endpoints } from '@server/app/modules';
import { derivedColumns } from '@server/catalogue/derived';
import { storedFactories, unpackFactory } from '../../fixtures/stored';
import { onPostgres } from '../../support/databases';
import { startShop } from '../../support/shop';
import { copiedToPostgres } from '../faults/stored-factory';

const lists = endpoints
  .map(({ route }) => route as AnyListRoute)
  .filter(({ table }) => table?.columns.some(({ key }) => key === 'productName'));

const fullWidth = (text: string) => text.replace(/[!-~]/g, (one) => String.fromCharCode(one.charCodeAt(0) + 0xfee0));
const respelt = (size: string) =>
  fullWidth(size.replaceAll('Φ', 'D').replaceAll('×', '*')).split(' ').toReversed().join(' ');

test('every list that shows products has their brand, finds them by typed words, and sorts their sizes as numbers', async () => {
  const stored = unpackFactory(storedFactories().at(-1) ?? '');
  const location = onPostgres() ? await copiedToPostgres(stored.file) : stored;
  const { admin, db } = await startShop({ location, adminName: 'reader' });

  const allBrands = await db.selectFrom('brand').selectAll().execute();
  for (const product of await db.selectFrom('product').selectAll().execute())
    expect(product).toMatchObject(
      derivedColumns(
        product,
        allBrands.find(({ id }) => id === product.brandId),
      ),
    );
  const catalogue = (await admin.call(products.list, { pageSize: 1000 })).rows;

  let filled = 0;
  for (const list of lists) {
    const { path, table, input } = list;
    const columns = new Map(table.columns.map((column) => [column.key, column]));
    expect
      .soft([columns.has('specification'), columns.has('brandName'), 'keyword' in input.shape], path)
      .toEqual([true, true, true]);
    const rowsFor = async (query: object) => (await admin.call(list, { ...query, pageSize: 1000 })).rows;
    expect.soft(await rowsFor({ keyword: 'nothing-like-it' }), path).toEqual([]);

    const rows = await rowsFor({});
    const row = rows.findLast(({ specification }) => specification);
    if (!row) continue;
    filled += 1;
    expect.soft(row.brandName, path).toBe(catalogue.find(({ id }) => id === (row.productId ?? row.id)).brandName);
    const size = respelt(row.specification);
    for (const query of [
      { keyword: `${row.brandName} ${size}` },
      { productName: `${size} ${row.productName}` },
      { specification: size },
    ]) {
      const found = await rowsFor(query);
      expect
        .soft(
          found.map((one) => one[table.rowKey]),
          `${path} ${JSON.stringify(query)}`,
        )
        .toContain(row[table.rowKey]);
      if (query.specification)
        expect
          .soft(
            found.filter((one) => !hasWords(one.specification ?? '', size)),
            path,
          )
          .toEqual([]);
    }

    if (!isSortable(columns.get('specification'))) continue;
    const keys = (await rowsFor({ orderByColumn: 'specification' })).map((one) => sizeKey(one.specification ?? ''));
    expect.soft(keys, path).toEqual(keys.toSorted());
  }
  expect(filled).toBeGreaterThanOrEqual(15);
});
