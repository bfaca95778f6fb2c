import { expect, test } from 'vitest';
import { categories } from '@shared/catalogue/categories';
import { suppliers } from '@shared/catalogue/suppliers';
import { startProductImport } from '../../support/product-import';
import { bookOf, counted, sheetOf, type Rows } from '../../support/sheets';

const named = ['编码', '名称', '规格'];
const insert = (code: string, ...rest: unknown[]) => [code, '刀片', code, ...rest];
const merged = (rows: Rows, merges: string) => bookOf({ S: sheetOf(rows, merges.split(' ')) });

test('a price, a minimum and a stock are each in the unit that their cell, header or row names', async () => {
  const { preview, errors, confirm, run, all, stock } = await startProductImport();
  const header = ['编码', '名称', '规格', '单位', '包装数量', '单价', '库存', '安全库存'];
  const rows = [
    header,
    insert('A', '盒', '10片/盒', 380, '12盒', '2盒'),
    insert('B', '盒', 10, 380, '25片', '5片'),
    insert('C', '片', 10, '380元/盒', { t: 'n', v: 2, z: '0"盒"' }, 4),
    insert('D', '盒(5片)', null, 100, 2, 1),
  ];
  await run(rows);
  await run([[...named, '单位', '包装数量', '单价(元/片)', '库存(片)'], insert('E', '盒', 10, 38, 25)]);
  await confirm([[...named, '单价', '库存'], [null, null, null, '(元/盒)', '(盒)'], insert('F', 380, 3)], [10]);

  const open = [[...named, '单价', '库存'], insert('G', 380, '4盒')];
  expect(await preview(open)).toMatchObject({
    outcomes: [{ outcome: 'asked', total: 1 }],
    questions: [
      { text: expect.stringContaining('How many pieces') },
      { text: expect.stringContaining('“单价” names no unit') },
    ],
  });
  await confirm(open, [10, 'packs']);
  await run([[...named, '每盒数量', '单价', '库存'], insert('H', 10, 380, 2)], {
    matching: { answers: { 'per price': 'packs', 'per stock': 'packs' } },
  });

  const quantities = (await stock()).map((row) => row.slice(3));
  expect((await all()).map(({ price, minStock }, index) => [price, minStock, ...quantities[index]])).toEqual([
    [38, 20, 120, 4560],
    [38, 5, 25, 950],
    [38, 4, 20, 760],
    [20, 5, 10, 200],
    [38, 0, 25, 950],
    [38, 0, 30, 1140],
    [38, 0, 40, 1520],
    [38, 0, 20, 760],
  ]);
  expect(await run(rows, { updateSupport: true })).toMatchObject(counted(0, 0, 4));
  expect(await errors([header, insert('X', '盒', 10, 380, '2箱')])).toEqual([
    expect.stringContaining('both 盒 and 箱'),
  ]);
});

test('a size may have its sign, but not another unit than millimetres', async () => {
  const { errors, run, all } = await startProductImport();
  await run([[...named, '直径', 'R角', '总长', '刃数'], insert('A', 'Φ10', 'R0.5', '75L', '4刃')]);
  expect(await all()).toMatchObject([{ diameter: 10, cornerRadius: 0.5, overallLength: 75, flutes: 4 }]);
  for (const header of ['Diameter (in)', 'OAL (inch)', '总长(cm)'])
    expect(await errors([[...named, header], insert('B', 2)])).toEqual([expect.stringContaining('another unit')]);
});

test("a ledger's closing stock is read, under a header in two rows too, and two prices are asked about", async () => {
  const { preview, run, stock } = await startProductImport();
  const ledger = (code: string) => [
    [...named, '期初', null, '入库', null, '结存', null, null],
    [null, null, null, '数量', '金额', '数量', '金额', '金额', '单价', '数量'],
    insert(code, 1, 10, 5, 50, 60, 10, 6),
  ];
  await run(merged(ledger('A'), 'A1:A2 B1:B2 C1:C2 D1:E1 F1:G1 H1:J1'));
  await run(Buffer.from(ledger('B').join('\n')));
  await run([[...named, '期初数量', '期末数量', '单价'], insert('C', 1, 6, 10)]);
  expect(await stock()).toEqual(['A', 'B', 'C'].map((size) => [size, 'Tool crib', '', 6, 60]));

  for (const headers of [
    [[...named, '期初库存', '结存数量']],
    [[...named, '含税单价', '未税单价']],
    [[...named, '单价', '含税单价']],
    [
      [...named, '价格', null],
      [null, null, null, '含税', '未税'],
    ],
  ])
    expect((await preview([...headers, insert('D', 1, 2)])).doubts).toMatchObject([
      { options: [{ letter: 'D' }, { letter: 'E' }] },
    ]);
});

test('stock in several bins is booked once, and one figure for several products is refused', async () => {
  const { errors, run, stock } = await startProductImport();
  const header = [...named, '库存', '货位', '单位', '包装数量'];
  const file = merged(
    [
      header,
      insert('A', 10, 'A1'),
      [null, null, null, null, 'A2'],
      insert('B', 7, 'B1、B2'),
      insert('C', 1, 'C1', '盒', 10),
      ['C', null, null, 2, 'C2'],
    ],
    'A2:A3 B2:B3 C2:C3 D2:D3',
  );
  expect(await run(file)).toMatchObject(counted(3, 0, 0));
  expect(await run(file, { updateSupport: true })).toMatchObject(counted(0, 0, 3));
  expect((await stock()).map((row) => row.slice(2, 4))).toEqual([
    ['A1, A2', 10],
    ['B1, B2', 7],
    ['C1, C2', 30],
  ]);
  expect(await errors(merged([header, insert('X', 10), insert('Y')], 'D2:D3'))).toEqual([
    expect.stringMatching(/^3 D .*merged with the row above/),
  ]);
  expect(await errors([header, insert('X', 1, 'X'.repeat(31))])).toEqual([
    expect.stringMatching(/^2 E .*30 characters/),
  ]);
});

test('dashes, ditto marks and headings make no records, and stock below zero is asked about', async () => {
  const { admin, errors, confirm, all, stock } = await startProductImport();
  const file = merged(
    [
      [...named, '品牌', '供应商', '单位', '仓库', '库存', '货位'],
      ['一、刀片'],
      insert('A', '—', '无', '-', '/', 2, 'A1'),
      insert('B', '甲牌', '-', '-', '-', -3, '同上'),
      ['C', '同上', 'C', '〃', '-', '-', '-', 1, '同上'],
      Array(9).fill('-'),
      [null, null, '-'],
    ],
    'A2:I2',
  );
  expect(await errors(file)).toEqual([expect.stringMatching(/^4 H .*below zero/)]);
  expect((await confirm(file)).notes).toContain('Rows with stock below zero, for which none is booked (1): 4');
  expect((await all()).map((one) => [one.productName, one.brandLabel, one.pieceUnit])).toEqual([
    ['刀片', '', ''],
    ['刀片', '甲牌', ''],
    ['刀片', '甲牌', ''],
  ]);
  expect(await stock()).toEqual([
    ['A', 'Tool crib', 'A1', 2, 0],
    ['C', 'Tool crib', 'A1', 1, 0],
  ]);
  expect((await admin.call(suppliers.list)).total).toBe(0);
});

test("a category's path makes its levels if the user says so, and finds them again", async () => {
  const { admin, confirm, run } = await startProductImport();
  const header = [...named, '类别'];
  const rows = [header, insert('A', '刀具/铣刀'), insert('B', '刀具 > 其他'), insert('C', '辅料\\其他')];
  await confirm(rows);
  expect(await run(rows, { updateSupport: true })).toMatchObject(counted(0, 0, 3));
  await run([header, insert('D', '钻头/铰刀')]);
  expect((await admin.call(categories.list)).rows.map(({ name, parentName }) => [parentName, name])).toEqual([
    [null, '刀具'],
    ['刀具', '铣刀'],
    ['刀具', '其他'],
    [null, '辅料'],
    ['辅料', '辅料/其他'],
    [null, '钻头/铰刀'],
  ]);
});
