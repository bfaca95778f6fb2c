import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { read } from 'xlsx';
import { exportProgress } from '@shared/core/files';
import { headers } from '@shared/core/api/route';
import { brands } from '@shared/catalogue/brands';
import { movements } from '@shared/crib/movements';
import { productImport, products } from '@shared/catalogue/products';
import { signInLog } from '@shared/system/logs';
import { counted, importerOf, readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

test('numbers, money and times are typed cells, and codes and phone numbers are text', async () => {
  const { admin, given } = await startShop();
  await given.stockedSlot({ product: { materialCode: '00123', supplierContact: '013800001001', price: 1234.5 } });

  const { cell, sheet, headers: names } = readSheet(await admin.download(products.export));
  expect([cell(0, 'Price'), cell(0, 'Pack size'), cell(0, 'Material code'), cell(0, 'Supplier contact')]).toMatchObject(
    [
      { t: 'n', v: 1234.5, w: '1,234.50' },
      { t: 'n', v: 1 },
      { t: 's', v: '00123', z: '@' },
      { t: 's', v: '013800001001' },
    ],
  );
  expect(sheet['!autofilter']).toEqual({ ref: sheet['!ref'] });
  expect(sheet['!cols']?.map(({ wch = 0 }, at) => wch > names[at].length)).toEqual(names.map(() => true));
  expect(readSheet(await admin.download(movements.export)).cell(0, 'Time')).toMatchObject({
    t: 'n',
    w: '2026-03-10 10:00:00',
  });
});

test("users' text stays text in both scripts, and comes back as it left", async () => {
  const { admin, given } = await startShop();
  const names = [
    '=1+1',
    '@SUM(A1)',
    '立铣刀 鑽頭 𠮷',
    'a\u0007b\uffff',
    '_x0041_',
    '<b>&amp;',
    '（粗）Ｄ１０',
    'Total',
  ];
  for (const productName of names) await given.product({ productName });

  const bytes = await admin.download(products.export, { orderByColumn: 'specification', pageSize: 2 });
  const { cell } = readSheet(bytes);

  const exported = names.map((_, row) => cell(row, 'Product name'));
  expect(new Set(exported.map(({ v }) => v))).toEqual(new Set(names));
  expect(exported.filter(({ t, f }) => t !== 's' || f)).toEqual([]);
  expect(await importerOf(admin, productImport).run(bytes, { updateSupport: true })).toEqual({
    ...counted(0, 0, names.length),
    notes: [],
  });
});

test('an export has the filtered rows in their order, in the language asked for, and only a header if there are none', async () => {
  const { admin } = await startShop();
  for (const name of ['Kyocera', 'OSG', 'Korloy']) await admin.call(brands.add, { name, contact: '1', sort: 0 });

  const sorted = readSheet(await admin.download(brands.export, { name: 'k', orderByColumn: 'name', isAsc: 'asc' }));
  const none = await admin.download(brands.export, { name: 'z' }, { 'accept-language': 'zh-TW' });

  expect(sorted.rows.map((row) => row[sorted.headers[0]])).toEqual(['Korloy', 'Kyocera']);
  expect([read(none).SheetNames, readSheet(none).rows, readSheet(none).headers.length]).toEqual([
    ['品牌'],
    [],
    sorted.headers.length,
  ]);
});

test('while a large export runs, its progress can be asked, a small one goes ahead, and one too large is refused', async () => {
  const { promise: held, resolve: release } = Promise.withResolvers<void>();
  let launched = 0;
  const { admin, given, db, clock } = await startShop({ beforeJob: () => ((launched += 1) === 1 ? held : undefined) });
  const addSignIns = (count: number, userName: string) =>
    sql`with recursive n(i) as (select 1 union all select i + 1 from n where i < ${count})
      insert into "signInLog" ("userName", ok, event, at) select ${userName}, 1, 'account.event.signedIn', ${sql.lit(clock.now)} from n`.execute(
      db,
    );
  await addSignIns(5001, 'some');
  await addSignIns(195_000, 'more');
  const watched = (key: string) =>
    admin.download(signInLog.export, { userName: 'some' }, { [headers.progressKey]: key });
  const progress = (key: string, client = admin) => client.call(exportProgress, { key });

  const first = watched('first');
  await expect.poll(() => progress('first')).toEqual({ waiting: false, fraction: 0 });
  const second = watched('second');
  await expect.poll(() => progress('second')).toEqual({ waiting: true, fraction: 0 });
  expect(await progress('first', await given.user())).toBeNull();
  expect((await admin.attempt(signInLog.export)).msg).toMatch(
    /200001 rows is more than the 200000 .* Narrow the filters/,
  );
  expect(readSheet(await admin.download(brands.export)).rows).toEqual([]);

  release();
  expect(readSheet(await first).rows).toHaveLength(5001);
  await second;
  expect(await progress('first')).toBeNull();
});
