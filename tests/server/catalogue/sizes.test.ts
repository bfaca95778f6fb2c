import { expect, test } from 'vitest';
import { products } from '@shared/catalogue/products';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

test("sizes follow the specification, unless they are someone's own, and are searched by range", async () => {
  const { admin } = await startShop();
  const add = (specification: string, more = {}) =>
    admin.call(products.add, { productName: '立铣刀', specification, ...more });
  const found = async (filters) =>
    (await admin.call(products.list, { orderByColumn: 'diameter', ...filters })).rows.map((row) => row.specification);
  await add('Φ10×30×100', { flutes: 3, overallLength: 101 });
  await add('D2.5*8*50L 4F');
  await add('D1/16"');
  await add('Φ12', { diameter: null });

  expect(await found({ diameterFrom: 1.5875, diameterTo: 9.99 })).toEqual(['D1/16"', 'D2.5*8*50L 4F']);
  expect(await found({ diameter: 2.5 })).toEqual(['D2.5*8*50L 4F']);
  expect(await found({ flutesFrom: 2.5, flutesTo: 3 })).toEqual(['Φ10×30×100']);
  expect((await admin.attempt(products.list, { diameterFrom: 10, diameterTo: 8 })).msg).toContain('from 10 down to 8');
  expect(readSheet(await admin.download(products.export, { diameterTo: 2 })).rows).toMatchObject([
    { 'Diameter (mm)': 1.5875 },
  ]);

  const [{ id, productName }] = (await admin.call(products.list, { diameter: 10 })).rows;
  await admin.call(products.edit, { id, productName, specification: 'Φ8×24×75' });
  expect(await admin.call(products.get, { id })).toMatchObject({
    diameter: 8,
    cuttingLength: 24,
    overallLength: 101,
    flutes: 3,
  });

  // A program sends back the whole row that it read. In the form, a size that was put back is meant.
  const edit = async (changes: object) =>
    admin.call(products.edit, { ...(await admin.call(products.get, { id })), ...changes });
  expect(await edit({ specification: 'Φ6×18×50' })).toMatchObject({ diameter: 6, cuttingLength: 18, flutes: 3 });
  expect(await edit({ specification: 'Φ5×15×50', isAnother: false })).toMatchObject({ diameter: 6 });
});
