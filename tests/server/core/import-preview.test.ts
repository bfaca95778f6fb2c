import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { productImport, products } from '@shared/catalogue/products';
import { machineImport, machines } from '@shared/plant/machines';
import { bindingImport, replenishmentImport } from '@shared/stock/slot-import';
import { listenTo } from '../../support/events';
import { bookOf, counted, fileOf, importerOf, sheetOf } from '../../support/sheets';
import { startShop } from '../../support/shop';
import { startStores } from '../../support/stores';

const productHeader = ['产品名称', '刀具规格', '分类', '品牌', '价格', '供应商名称', '供应商联系方式'];
const drill = ['钻头', 'D6', '钻头', 'OSG', 8, '五金店', '555'];

async function start() {
  const shop = await startShop();
  const org = 'Milling';
  await shop.given.org(org);
  const listed = async () => (await shop.admin.call(machines.list, { orderByColumn: 'code' })).rows;
  return { ...shop, ...importerOf(shop.admin, machineImport), org, listed };
}

test('a preview leaves no trace: no row in any table, no number used up and no event', async () => {
  const { admin, db, slot } = await startStores({ onHand: 5, stored: 30 });
  const { cabinet, product } = slot;
  async function everything() {
    // These two only note that somebody is at work.
    const tables = (await db.introspection.getTables()).filter(({ name }) => !['session', 'booksTime'].includes(name));
    const rowsOf = async (name: string) => (await sql`select * from ${sql.table(name)}`.execute(db)).rows;
    return Promise.all(
      tables.map(async ({ name }) => [name, (await rowsOf(name)).map((row) => JSON.stringify(row)).sort()]),
    );
  }
  const [before, nextEvent] = [await everything(), await listenTo(admin)];

  const key = { 'idempotency-key': 'a-preview' };
  const ofProducts = await admin.call(productImport.preview, { file: fileOf([productHeader, drill]) }, key);
  const previews = [
    await importerOf(admin, bindingImport).preview([
      ['刀具柜', '位置', '物料编码', '最大库存', '预警阈值', '期初库存'],
      [cabinet.name, 'A2', product.materialCode, 10, 8, 4],
    ]),
    await importerOf(admin, replenishmentImport, { id: cabinet.id }).preview([
      ['位置', '数量'],
      ['A1', 2],
    ]),
  ];

  expect(ofProducts).toMatchObject({ notes: expect.arrayContaining(['New brands (1): OSG']), errors: [] });
  for (const preview of previews)
    expect(preview).toMatchObject({ outcomes: [{ outcome: 'added', total: 1 }], errors: [] });
  expect(await everything()).toEqual(before);
  await importerOf(admin, machineImport).run([
    ['设备编号', '设备名称'],
    ['M1', 'Lathe'],
  ]);
  expect((await nextEvent())?.filter((topic) => topic !== 'log')).toEqual(['machine']);
});

test('a preview tells how each column and row is read, and what is added, changed and left out', async () => {
  const { run, preview, org } = await start();
  const header = ['設備編號', '设备名称', '车间', '型号', '启用', '行程'];
  const rows = [header, ['M1', 'Lathe', org, 'A'], ['M2', 'Mill', org, 'B']];
  await run(rows);
  const next = [header, rows[1], rows[2].with(3, 'C'), ['Ｍ３', 'Saw', org, null, '否', 800], ['合计']];

  expect(await preview(next, { updateSupport: true })).toMatchObject({
    columns: ['code', 'name', 'orgName', 'model', 'enabled', null].map((key, at) => ({ header: header[at], key })),
    rows: [
      { line: 2, outcome: 'unchanged' },
      { line: 3, outcome: 'updated' },
      { line: 4, outcome: 'added', typed: { E: '否', F: '800' }, understood: { code: 'M3', enabled: 'No' } },
    ],
    outcomes: [
      { outcome: 'unchanged', total: 1 },
      { outcome: 'updated', names: ['M2 Mill (Model)'] },
      { outcome: 'added', names: ['M3 Saw'] },
    ],
    notes: [expect.stringContaining('(1): 行程'), expect.stringContaining('totals or footnotes')],
  });
  expect((await preview(next)).outcomes[1]).toMatchObject({ outcome: 'left', total: 1 });
  expect(await preview([header, rows[1].with(3, 'x'.repeat(200))])).toMatchObject({
    rows: [{ outcome: 'refused', wrong: ['model'] }],
    errors: [{ characteristic: 2, column: 'D Model' }],
    errorTotal: 1,
  });
});

test('unknown headers are matched by hand once, and are then remembered until that is undone', async () => {
  const { run, errors, preview, org, listed } = await start();
  const rows = [
    ['牌号', '叫法'],
    ['M1', 'Lathe'],
  ];
  const matching = { columns: { A: 'code', B: 'name' }, values: { orgName: org, model: 'CK6140' } };

  const first = await preview(rows);
  expect(first).toMatchObject({ remembered: false, errors: [], rows: [{ typed: { A: 'M1', B: 'Lathe' } }] });
  expect(first.fields.filter(({ missing }) => missing).map(({ key }) => key)).toEqual(
    expect.arrayContaining(['code', 'name']),
  );
  expect(
    await errors([...rows, ['M2', 'Mill']], { matching: { ...matching, values: { orgName: org, enabled: 'maybe' } } }),
  ).toEqual([expect.stringMatching(/^1 .*must be Yes or No/)]);
  await preview(rows, { matching });
  expect(await errors(rows)).toEqual([expect.stringContaining('No header row')]);

  expect(await run(rows, { matching })).toEqual({ ...counted(1, 0, 0), notes: [] });
  const reordered = [
    ['叫法', '牌号'],
    ['Mill', 'M2'],
  ];
  expect(await preview(reordered)).toMatchObject({ remembered: true, columns: [{ key: 'name' }, { key: 'code' }] });
  expect(await run(reordered)).toEqual({ ...counted(1, 0, 0), notes: [expect.stringContaining('was chosen')] });
  expect(await listed()).toMatchObject([
    { code: 'M1', name: 'Lathe', orgName: org, model: 'CK6140' },
    { code: 'M2', name: 'Mill', orgName: org, model: 'CK6140' },
  ]);

  expect(await preview(rows, { matching: { forget: true } })).toMatchObject({
    remembered: false,
    columns: [{ key: null }, { key: null }],
  });
  await run(rows, { matching: { ...matching, values: { orgName: org }, forget: true } });
  await run(rows.with(1, ['M3', 'Saw']));
  expect((await listed())[2]).toMatchObject({ code: 'M3', model: '' });
});

test('of two columns for one field neither is read until one is chosen, and the other is named', async () => {
  const { run, errors, preview, org, listed } = await start();
  const rows = [
    ['设备编号', '设备名称', '车间', '型号', '型号(旧)'],
    ['M1', 'Lathe', org, 'new', 'old'],
  ];

  expect((await preview(rows)).doubts).toEqual([
    {
      text: 'Which column is “Model”?',
      options: [
        { label: 'D 型号', letter: 'D', key: 'model' },
        { label: 'E 型号(旧)', letter: 'E', key: 'model' },
      ],
    },
  ]);
  expect(await errors(rows)).toEqual([expect.stringContaining('more than once (D, E)')]);
  expect((await run(rows, { matching: { columns: { E: 'model' } } })).notes).toEqual([
    expect.stringMatching(/not taken.*: 型号$/),
  ]);
  expect(await listed()).toMatchObject([{ model: 'old' }]);
});

test('an import that would no longer do what its preview showed is refused', async () => {
  const { run, errors, preview, org, listed } = await start();
  const rows = [
    ['设备编号', '设备名称', '车间'],
    ['M1', 'Lathe', org],
  ];
  const asPreviewed = async () => ({
    updateSupport: true,
    matching: { previewed: (await preview(rows, { updateSupport: true })).fingerprint },
  });

  const stale = await asPreviewed();
  await run(rows.with(1, ['M1', "A colleague's mill", org]));
  expect(await errors(rows, stale)).toEqual([expect.stringContaining('changed since the preview')]);
  expect(await listed()).toMatchObject([{ name: "A colleague's mill" }]);
  expect(await run(rows, await asPreviewed())).toMatchObject(counted(0, 1, 0));

  for (const matching of ['{', '[]', { headerLine: -1 }, { sheet: 'Other' }])
    expect(await errors(rows, { matching })).toEqual([expect.stringMatching(/matching|headerLine|no visible sheet/)]);
});

test('a CSV file is taken under its own ending, a hidden row is named, and a calculated price is rounded', async () => {
  const { admin } = await startShop();
  for (const [ending, mark] of [
    ['csv', ','],
    ['TSV', '\t'],
    ['txt', '\t'],
  ]) {
    const text = [productHeader, drill.with(1, ending).with(4, '1.2805E+03')].map((row) => row.join(mark)).join('\n');
    expect(await admin.call(productImport.upload, { file: fileOf(Buffer.from(text), `a.${ending}`) })).toMatchObject(
      counted(1, 0, 0),
    );
  }
  const sheet = sheetOf([productHeader, drill.with(4, { t: 'n', v: 100 / 3, f: '100/3' } as never)]);
  sheet['!rows'] = [{}, { hidden: true }];

  expect(await admin.call(productImport.upload, { file: fileOf(bookOf({ S: sheet }, 'xlsm'), 'a.xlsm') })).toEqual({
    ...counted(1, 0, 0),
    notes: ['Rows that are hidden or filtered out in the file, and are imported too (1): 2'],
  });
  const { rows } = await admin.call(products.list, { orderByColumn: 'price' });
  expect(rows.map(({ price }) => price)).toEqual([expect.closeTo(33.33), 1280.5, 1280.5, 1280.5]);
});
