import { describe, expect, test } from 'vitest';
import type { Layout, SheetRequest } from '@server/core/excel/layout';
import { loadXlsx } from '@server/core/excel/library';
import { readSheet } from '@server/core/excel/read-sheet';
import { bookOf, inBig5, inGbk, sheetOf, workbookOf, type Rows } from '../support/sheets';

await loadXlsx();

const column = (key, kind, label: string, more = {}) => ({
  key,
  kind,
  label,
  names: [label],
  required: false,
  aliases: [],
  labels: [],
  choices: '',
  ...more,
});
const layout: Layout = [
  column('name', 'text', '产品名称', { required: true, aliases: ['品名', '名称', 'Description'] }),
  column('size', 'text', '规格', { aliases: ['规格型号', '型号', 'Description'] }),
  column('code', 'code', '物料编码', { aliases: ['Part number', 'P/N'] }),
  column('price', 'money', '价格', { aliases: ['单价'], decimals: 4 }),
  column('time', 'decimal', '工时', { units: /分钟?|min/ }),
];

const read = (file: Rows | Buffer, request?: SheetRequest) =>
  readSheet(Buffer.isBuffer(file) ? file : workbookOf(file), layout, request);
const valuesOf = async (file: Rows | Buffer, request?: SheetRequest) =>
  (await read(file, request)).rows.map(({ values }) => values);
const under = (headers: string[], request?: SheetRequest) => read([headers, headers.map(() => 1)], request);

test.each([
  ['型号/规格', 'size'],
  ['規格型號', 'size'],
  ['规格／型号', 'size'],
  ['单价(元)', 'price'],
  ['單價/元', 'price'],
  ['Part No.', 'code'],
  ['PART #', 'code'],
  ['p/n', 'code'],
  ['物料編碼', 'code'],
  ['工时(分)', 'time'],
  ['P/O', null],
  ['No.', null],
])('the header %s is read as %s', async (header, key) => {
  expect(await under(['品名', header])).toMatchObject({ columns: [{ key: 'name' }, { key }], problems: [] });
});

test('a unit that the import does not convert is refused, also in a column that was matched by hand', async () => {
  const refused = { problems: [{ key: 'excel.error.otherUnit' }] };
  expect(await under(['品名', '工时(小时)'])).toMatchObject(refused);
  expect(await under(['品名', '进价(万元)'], { matching: { columns: { B: 'price' } } })).toMatchObject(refused);
});

test('the better of two headers is read, and the other is passed over or takes the column that is left', async () => {
  expect((await under(['名称', '型号', '品名', '规格型号'])).columns).toMatchObject([
    { key: null, isPassedOver: true },
    { key: null, isPassedOver: true },
    { key: 'name' },
    { key: 'size' },
  ]);
  expect((await under(['Description', '品名'])).letters).toEqual({ size: 'A', name: 'B' });
});

test.each(['Description', '名称/规格'])(
  '%s fits two columns, and is read as neither until one is chosen',
  async (header) => {
    const open = await under([header, '单价']);
    expect(open.problems).toMatchObject([{ line: 1, key: 'excel.error.headerUndecided' }]);
    expect([open.columns[0].candidates, open.rows[0].values]).toEqual([['name', 'size'], { price: 1 }]);
    expect(await under([header, '单价'], { matching: { columns: { A: 'name' } } })).toMatchObject({ problems: [] });
  },
);

describe('a sheet whose headers are all unknown', () => {
  const rows = [['仓库盘点表'], [], ['东西', '大小', '钱'], ['钻头', 'D6', 8], ['丝锥', 'M5', 9]];
  const expected = [
    { name: '钻头', price: 8 },
    { name: '丝锥', price: 9 },
  ];
  const matching = { columns: { A: 'name', C: 'price' } };

  test('is described for matching by hand, and read as matched', async () => {
    expect(await read(rows, { isPreview: true })).toMatchObject({
      headerLine: 3,
      columns: [{ header: '东西', key: null }, { header: '大小' }, { header: '钱' }],
      sample: [{ line: 4, typed: { A: '钻头', B: 'D6', C: '8' } }, { line: 5 }],
    });
    expect(await valuesOf(rows, { matching })).toEqual(expected);
  });

  test('is known again by those headers, in any order', async () => {
    const remembered = [(await read(rows, { matching })).choices];
    expect(
      await valuesOf(
        rows.map((row) => row.toReversed()),
        { remembered },
      ),
    ).toEqual(expected);
    await expect(read(rows.with(2, ['东西', '大小', '重量']), { remembered })).rejects.toMatchObject({
      key: 'excel.error.noHeader',
    });
  });

  test('keeps its first row when it has no header at all', async () => {
    expect(await valuesOf(rows.slice(3), { matching })).toEqual(expected);
  });

  test('may repeat its header on each page', async () => {
    expect(await valuesOf([...rows.slice(0, 4), rows[2], rows[4]], { matching })).toEqual(expected);
  });
});

test('of several sheets, a preview shows the first and names the others, and any can be chosen', async () => {
  const sheet = (name: string) =>
    sheetOf([
      ['品名', '单价'],
      [name, 1],
    ]);
  const file = bookOf({ May: sheet('钻头'), June: sheet('丝锥') });
  expect(await read(file, { isPreview: true })).toMatchObject({ sheet: 'May', notChosen: ['June'] });
  expect(await valuesOf(file, { matching: { sheet: 'June', headerLine: 1 } })).toEqual([{ name: '丝锥', price: 1 }]);
});

test.each(['xlsx', 'xlml'] as const)('hidden rows of an %s file are read, and named', async (type) => {
  const sheet = sheetOf([
    ['品名', '单价'],
    ['钻头', 1],
    ['丝锥', 2],
    ['铰刀', 3],
    ['合计', 6],
  ]);
  sheet['!rows'] = [{}, {}, { hidden: true }, {}, { hidden: true }];
  expect(await read(bookOf({ S: sheet }, type))).toMatchObject({ rows: { length: 3 }, hidden: [3] });
});

test.each([
  ['price', '1.2805E+03', 1280.5],
  ['price', '5e-02', 0.05],
  ['code', '1.3800001001E+10', '13800001001'],
  ['price', { t: 'n', v: 100 / 3, f: '100/3' }, 33.3333],
  ['price', { t: 'n', v: 1.000_05, f: '20.001/20' }, 1.0001],
  ['price', '33.3333333333333', 33.3333],
  // Typed, and so left for the field's rule to refuse.
  ['price', 1.000_05, 1.000_05],
  ['time', '1.5', 1.5],
])('a %s of %j is %j', async (key, cell, value) => {
  const { label } = layout.find((one) => one.key === key) ?? {};
  expect(
    await valuesOf([
      ['品名', label],
      ['钻头', cell],
    ]),
  ).toEqual([{ name: '钻头', [key]: value }]);
});

test.each([
  ['Big5, under headers that are listed only in simplified characters', inBig5, '產品名稱,規格', '鑽頭'],
  ['Big5, under English headers', inBig5, 'Name,Size', '中心鑽 大'],
  ['Big5, under unknown headers', inBig5, '東西,大小', '絲攻'],
  ['GBK, in traditional characters', inGbk, '產品名稱,規格', '鑽頭'],
])('a CSV file in %s keeps its characters', async (_, encode, header, name) => {
  const { sample } = await read(encode(`${header}\n${name},D6`), { isPreview: true });
  expect(sample).toEqual([{ line: 2, typed: { A: name, B: 'D6' } }]);
});
