import { expect } from 'vitest';
import { productImport, products } from '@shared/catalogue/products';
import { stores } from '@shared/stock/stores';
import { importerOf, type Rows } from './sheets';
import { startShop } from './shop';

/** An empty factory, with ways to import products and to read them and their stock. */
export async function startProductImport() {
  const shop = await startShop();
  const { admin } = shop;
  const importer = importerOf(admin, productImport);

  /** As the dialog does it: what is proposed is accepted, and the other questions get these answers in turn. */
  async function confirm(rows: Rows | Buffer, given: (string | number)[] = [], more = {}) {
    const { questions } = await importer.preview(rows, more);
    const answers = Object.fromEntries(questions.map(({ id, answer }) => [id, answer ?? given.shift()]));
    const preview = await importer.preview(rows, { ...more, matching: { answers } });
    for (const { id, answer } of preview.questions) answers[id] = answer;
    const result = await importer.run(rows, { ...more, matching: { answers, previewed: preview.fingerprint } });
    expect(result.notes).toEqual(expect.arrayContaining(preview.notes));
    return result;
  }
  const all = async (filters = {}) =>
    (await admin.call(products.list, { orderByColumn: 'materialCode', pageSize: 50, ...filters })).rows;
  const stock = async () =>
    (await admin.call(stores.list, { pageSize: 50 })).rows
      .map(({ specification, placeName, bins, quantity, value }) => [specification, placeName, bins, quantity, value])
      .sort((a, b) => a.join().localeCompare(b.join()));
  return { ...shop, ...importer, confirm, all, stock };
}
