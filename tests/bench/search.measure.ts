import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { products } from '@shared/catalogue/products';
import { counterSearch } from '@shared/crib/counter-search';
import { factoryCopy, serve } from './factory';
import { bulkOf } from './factory/bulk';
import { deriveProducts } from './factory/master-data';
import { percentile, report, timed } from './figures';

const [total, rounds, target] = [50_000, 10, 50];

/** From one that finds a single product to one that finds them all. */
const typed = [
  'P00123',
  'ＣＮＭＧ 1204',
  'M8*1.25',
  'H7 Ø10',
  'D10 铣',
  '品牌 7 钻',
  'lxd',
  '10',
  'p',
  'no such thing',
];

/** The large factory, with its catalogue filled up. */
async function largeCatalogue() {
  const folder = await factoryCopy(1);
  using database = new DatabaseSync(join(folder, 'factory.sqlite'));
  const { insert, sizes } = bulkOf(database, 1, 1);
  const byKind = (...values: string[]) =>
    `case i % 5 ${values.map((value, kind) => `when ${kind} then ${value}`).join(' ')} end`;
  const diameter = `'Φ' || (1 + i % 199) || iif(i % 3, '', '.5')`;
  database.exec('begin');
  insert('product', total - sizes.products, {
    productName: byKind("'四刃立铣刀'", "'机用铰刀'", "'内冷钻头'", "'螺旋槽丝锥'", "'车刀片'"),
    initials: byKind("'srlxd'", "'jyjd'", "'nlzt'", "'lxcsz'", "'cdp'"),
    specification: byKind(
      `${diameter} || '×' || (i % 61) || '×100'`,
      `${diameter} || ' H7'`,
      `${diameter} || ' 5D'`,
      `'M' || (3 + i % 37) || '×1.25 6H'`,
      `'CNMG' || (120000 + i % 997)`,
    ),
    categoryId: '1 + i % 20',
    brandId: '1 + i % 29',
    materialCode: `printf('P%05d', ${sizes.products} + i)`,
    kind: "'returnable'",
  });
  deriveProducts(database);
  database.exec('commit');
  return serve('--data', folder);
}

test('A search among 50,000 products', async () => {
  const { admin } = await largeCatalogue();
  expect((await admin.call(products.list, { keyword: 'p' })).total).toBe(total);
  const places = {
    list: (keyword: string) => admin.call(products.list, { keyword }),
    picker: (keyword: string) => admin.call(products.options, { keyword }),
    counter: (text: string) => admin.call(counterSearch.find, { text, mode: 'take', userId: 2 }),
  };
  for (const [place, search] of Object.entries(places)) {
    const times = new Map(typed.map((text) => [text, [] as number[]]));
    // The first round prepares the statements.
    for (let round = 0; round <= rounds; round += 1)
      for (const text of typed) {
        const { time } = await timed(() => search(text));
        if (round > 0) times.get(text).push(time);
      }
    const all = [...times.values()].flat();
    const [[slowest]] = [...times].sort(([, a], [, b]) => percentile(b, 0.5) - percentile(a, 0.5));
    const beside = `median ${percentile(all, 0.5).toFixed(1)} ms; slowest "${slowest}"`;
    report(`Search among 50,000 products: ${place}`, percentile(all, 0.95), target, 'ms', beside);
  }
});
