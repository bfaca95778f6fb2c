import { readFileSync } from 'node:fs';
import { encrypt } from 'officecrypto-tool';
import { describe, expect, test } from 'vitest';
import type { Layout } from '@server/core/excel/layout';
import { loadXlsx } from '@server/core/excel/library';
import { readSheet } from '@server/core/excel/read-sheet';
import { bookOf, inGbk, sheetOf, withSheetXml, workbookOf, type Rows } from '../support/sheets';

await loadXlsx();

const column = (key, kind, names: string[], required = false) => ({
  key,
  kind,
  names,
  required,
  label: names.at(-1),
  aliases: [],
  labels: [],
  choices: '',
});
const layout: Layout = [
  column('name', 'text', ['名称', '名稱', 'Name'], true),
  column('code', 'code', ['编码', '編碼', 'Material code']),
  column('phone', 'phone', ['电话', '電話', 'Phone']),
  column('quantity', 'whole', ['数量', '數量', 'Quantity'], true),
  column('price', 'money', ['价格', '價格', 'Price']),
  column('due', 'date', ['交期', 'Due']),
  column('supplier', 'text', ['供应商', '供應商', 'Supplier'], true),
];

const header = ['名称', '编码', '电话', '数量', '价格', '交期', '供应商'];
const mill = ['立铣刀 D10', '00123', '13800001001', 1200, 1234.5, '2026-01-05', '株洲刀具'];
const drill = ['鑽頭 Φ6.8', '00456', '13900002002', 3, 8, '2026-12-25', '株洲刀具'];
const clean = [header, mill, drill];
const expected = [mill, drill].map((row) => Object.fromEntries(layout.map(({ key }, at) => [key, row[at]])));

const fixture = (name: string) => readFileSync(`tests/fixtures/workbooks/${name}`);
const separated = (mark: string, rows: Rows = clean) => rows.map((row) => row.join(mark)).join('\r\n');
const html = `<html><meta charset="gbk"><style>td{}</style><h1>清单</h1><table>
  <thead><tr>${header.map((name) => `<th class="h">${name}</th>`).join('')}</tr></thead>
  <tr><td><b>立铣刀</b>&nbsp;D10<td>00123<td>13800001001<td>1,200<td>&yen;1,234.50<td>2026/1/5<td rowspan=2>株洲刀具
  <tr><td>&#x947D;頭 &Phi;6.8<td>00456<td>13900002002<td>3<td>8<td>2026/12/25</table>`;

/** The clean file with another cell in the first record. */
const withCell = (key: string, cell: unknown) => [
  header,
  mill.with(
    layout.findIndex((one) => one.key === key),
    cell as string,
  ),
  drill,
];
const withHeader = (...names: string[]) => [names, mill, drill];
const bytesOf = (file: Rows | Buffer) => (Buffer.isBuffer(file) ? file : workbookOf(file));

describe('a sheet that a person would call correct gives the same rows as the clean one', () => {
  const forms: Record<string, Rows | Buffer> = {
    '.xlsx': clean,
    '.xls': workbookOf(clean, 'biff8'),
    '.xlsx from LibreOffice, with a title, formats, a formula, merged cells and totals': fixture('libreoffice.xlsx'),
    'the same as .xls': fixture('libreoffice.xls'),
    'an .xlsx whose structure is protected': encrypt(workbookOf(clean), {
      password: 'VelvetSweatshop',
      type: 'standard',
    }),
    "Excel 2003's XML": workbookOf(clean, 'xlml'),
    'an HTML table': Buffer.from(html),
    'an HTML table in GBK': inGbk(html),
    'HTML with a table for the header and for each page': Buffer.from(
      clean.map((row) => `<table><tr><td>${row.join('<td>')}</table>`).join(''),
    ),
    'CSV under a title that starts like another format': Buffer.from(`TABLE 1\n${separated(',')}`),
    'CSV in UTF-8': Buffer.from(separated(',')),
    'CSV in UTF-8 with a byte order mark': Buffer.from(`\uFEFF${separated(',')}`),
    'CSV in GBK': inGbk(separated(',')),
    'CSV with semicolons, under a title': Buffer.from(`刀具清单\n\n${separated(';')}\n`),
    'CSV with quoted thousands and a guarded code': Buffer.from(
      separated(',').replace('1200', '"1,200"').replace('00123', '="00123"'),
    ),
    "Excel's Unicode text": Buffer.from(`\uFEFF${separated('\t')}`, 'utf16le'),
    'title rows': [['刀具清单'], ['供应商', '株洲刀具'], [], ...clean],
    'empty rows and columns': [[], [null, ...header], [null, ...mill], [' ', ' '], [], [null, ...drill]],
    'a totals row': [...clean, ['合 计：', null, null, 1203, 1242.5]],
    'a totals row in English, under a column of its own': [
      ['No.', ...header],
      [1, ...mill],
      [2, ...drill],
      ['Total', '-', '-', '-', 1203],
    ],
    'a totals row without a label': [...clean, [null, null, null, { t: 'n', v: 1203, f: 'SUM(D2:D3)' }]],
    'a subtotal, the header again, and a footnote': [
      header,
      mill,
      ['小计', null, null, 1200],
      header,
      drill,
      ['制表人：张三'],
    ],
    'totals without a label or a formula': Buffer.from(separated(',', [...clean, ['', '', '', 1203, '1242.50']])),
    "the rows of Excel's Subtotal command": [
      ...clean,
      [null, null, null, { t: 'n', v: 1203, f: 'SUBTOTAL(9,D2:D3)' }, null, null, '株洲刀具 汇总'],
    ],
    'a totals row that counts the records': [...clean, ['合计', null, null, 1203, null, null, '2项']],
    'a line of signatures': [...clean, ['制表人：张三', null, null, null, null, null, '审核人：李四']],
    'a signature in two cells': [...clean, ['制表人：', null, null, null, null, null, '张三']],
    'a form above the header that was left blank': [['供应商：', null, '电话：'], ['某某公司', '采购部'], ...clean],
    'a footnote of several rows': [...clean, ['以下空白'], ['说明：'], ['1. 价格含税'], ['2. 月结']],
    'the header in a second language under the first': [header, layout.map(({ label }) => label), mill, drill],
    'two languages in each header': withHeader(...layout.map(({ names }) => `${names[0]}\n${names.at(-1)}`)),
    'a row that says what is required': [header, header.map((_, at) => (at ? '选填' : '必填')), mill, drill],
    'tabs, and more commas than tabs': Buffer.from(
      separated('\t', [[...header, '备注'], [...mill, ','.repeat(40)], drill]),
    ),
    'CSV whose records end in a comma': Buffer.from(separated(',', [header, [...mill, ''], [...drill, '']])),
    'CSV that names its separator': Buffer.from(`sep=;\r\n${separated(';')}`),
    'CSV with a quoted note of two lines': Buffer.from(
      separated(',', [[...header, '备注'], [...mill, '"""a"",\nb"'], drill]),
    ),
    'a phone whose dashes are a format': withCell('phone', { t: 'n', v: 13_800_001_001, z: '000\\-0000\\-0000' }),
    'a price shown in units of 10,000': withCell('price', { t: 'n', v: 1234.5, z: '0\\.0,"万"' }),
    'a price in an accounting format': withCell('price', { t: 'n', v: 1234.5, z: '_ "¥"* #,##0.00_ ;\\(0\\)' }),
    'columns reordered, with extra ones': clean.map((row, at) => [
      at ? 'x' : '备注',
      ...row.toReversed(),
      at ? 9 : '库位',
    ]),
    'traditional Chinese headers': withHeader('名稱', '編碼', '電話', '數量', '價格', '交期', '供應商'),
    'English headers in other cases and spacings': withHeader(
      ' NAME ',
      'materialcode',
      'Phone:',
      'quantity',
      'PRICE',
      'due',
      'Sup plier',
    ),
    'headers with stars, units and line breaks': withHeader(
      '*名称',
      '编码＊',
      '电\n话',
      '数量（把）',
      '价格(元)*',
      '交期【必填】',
      '供应商',
    ),
    'a header of two rows': bookOf({
      S: sheetOf(
        [['名称', '刀具资料', null, '数量'], [null, '编码', '电话', null, ...header.slice(4)], mill, drill],
        ['A1:A2', 'B1:C1', 'D1:D2'],
      ),
    }),
    'data on a later sheet': bookOf({
      Cover: sheetOf([['名称', '年度清单']]),
      Blank: sheetOf([header]),
      Data: sheetOf(clean),
    }),
    'an older copy on a hidden sheet': bookOf({ Old: sheetOf([header, drill]), New: sheetOf(clean) }, 'xlsx', {
      Sheets: [{ Hidden: 1 }, { Hidden: 0 }],
    }),
    'merged cells': bookOf({ S: sheetOf([header, mill, drill.slice(0, -1)], ['G2:G3']) }),
    'a formula with its saved value': withCell('price', { t: 'n', v: 1234.5000000000002, f: '823*1.5' }),
    'a formula that gives text': withCell('name', { t: 's', v: '立铣刀 D10', f: 'H1&" D10"' }),
    'full-width digits and stray spaces': [
      header,
      [
        '\u3000立铣刀  Ｄ１０ ',
        '００１２３\u200b',
        '１３８ 0000 1001',
        ' １２００',
        '１，２３４．５',
        '２０２６／１／５',
        '株洲刀具\u00a0',
      ],
      drill,
    ],
    'a number stored as text': withCell('quantity', '1200'),
    'thousands separators': withCell('quantity', '1,200.00'),
    'a unit after a count': withCell('quantity', '1200 把'),
    'a price with ¥': withCell('price', '¥1,234.50'),
    'a price with ￥ and 元': withCell('price', '￥ 1234.5元'),
    'a phone stored as a number': withCell('phone', 13_800_001_001),
    'a phone shown in scientific notation': withCell('phone', { t: 'n', v: 13_800_001_001, z: '0.00E+00' }),
    'a phone shown with decimals': withCell('phone', { t: 'n', v: 13_800_001_001, z: '0.00' }),
    'leading zeros that are a format': withCell('code', { t: 'n', v: 123, z: '00000' }),
    'a date cell': withCell('due', { t: 'n', v: 46_027, z: 'm/d/yy' }),
    'a date cell with a time': withCell('due', { t: 'n', v: 46_027.99, z: 'yyyy-mm-dd hh:mm' }),
    'a date cell of the 1904 epoch': bookOf(
      { S: sheetOf(withCell('due', { t: 'n', v: 44_565, z: 'yyyy-mm-dd' })) },
      'xlsx',
      { WBProps: { date1904: true } },
    ),
    'the same in an .xls': bookOf({ S: sheetOf(withCell('due', { t: 'n', v: 44_565, z: 'm/d/yy' })) }, 'biff8', {
      WBProps: { date1904: true },
    }),
    ...Object.fromEntries(
      ['2026/1/5', '2026.1.5', '2026年1月5日', '2026-01-05 08:30:00', 20_260_105, '5 Jan 2026', 'January 5, 2026'].map(
        (day) => [`the date ${day}`, withCell('due', day)],
      ),
    ),
    'a date that has only one reading': [header, mill, drill.with(5, '25/12/2026')],
  };

  test.each(Object.entries(forms))('%s', async (_, file) => {
    const { rows, problems } = await readSheet(bytesOf(file), layout);
    expect({ rows: rows.map(({ values }) => values), problems }).toEqual({ rows: expected, problems: [] });
  });

  test('a small sheet whose formatting runs to row 1,048,576', async () => {
    const formatted = Array.from(
      { length: 1_048_573 },
      (_, at) => `<row r="${at + 4}"><c r="A${at + 4}" s="0"/></row>`,
    );
    const file = withSheetXml(workbookOf(clean), (xml) =>
      xml.replace('A1:G3', 'A1:G1048576').replace('</sheetData>', `${formatted.join('')}</sheetData>`),
    );
    expect((await readSheet(file, layout)).rows.map(({ values }) => values)).toEqual(expected);
  });
});

test.each([
  ['GBK', 'c3fbb3c62ccafdc1bf2cb9a9d3a6c9cc0ad7eacdb72c312cd6ead6de', '钻头'],
  ['Big5', 'a657bad92cbcc6b6712ca8d1c0b3b0d30ac670c0592c312caee8ac77', '鑽頭'],
])('a CSV file of one short row in %s is read', async (_, hex, name) => {
  const { rows } = await readSheet(Buffer.from(hex, 'hex'), layout);
  expect(rows).toEqual([{ line: 2, values: { name, quantity: 1, supplier: '株洲' } }]);
});

test.each([
  ['Φ10', 'a6b53130'],
  ['立铣刀', 'c1a2cfb3b5b6'],
])('%s in GBK under English headers is not taken for Big5', async (name, hex) => {
  const file = Buffer.concat([Buffer.from('Name,Quantity,Supplier\n'), Buffer.from(hex, 'hex'), Buffer.from(',1,OSG')]);
  expect((await readSheet(file, layout)).rows).toEqual([{ line: 2, values: { name, quantity: 1, supplier: 'OSG' } }]);
});

test.each([';', '\t'])('two columns separated by %j are read under a title', async (mark) => {
  const twoColumns = layout.filter(({ key }) => key === 'name' || key === 'quantity');
  const { rows } = await readSheet(Buffer.from(`清单\n名称${mark}数量\n钻头${mark}1\n`), twoColumns);
  expect(rows).toEqual([{ line: 3, values: { name: '钻头', quantity: 1 } }]);
});

test('a short CSV file with semicolons is read under a title and empty lines', async () => {
  const { rows } = await readSheet(Buffer.from('清单\n\n名称;数量;供应商\n钻头, 加长;1;株洲\n'), layout);
  expect(rows).toEqual([{ line: 4, values: { name: '钻头, 加长', quantity: 1, supplier: '株洲' } }]);
});

test('a record may be called Total, and a note may be a date', async () => {
  const { rows } = await readSheet(
    workbookOf([header, mill.with(0, 'Total').with(6, { t: 'n', v: 46_027, z: 'yyyy/m/d' } as never)]),
    layout,
  );
  expect(rows[0].values).toMatchObject({ name: 'Total', supplier: '2026-01-05' });
});

test.each([
  ['name', 10, '"Φ"General', 'Φ10'],
  ['name', 6.8, 'Φ0.0', 'Φ6.8'],
  ['name', 6.85, '0.0"mm"', '6.85mm'],
  ['name', 6.85, '0.0', '6.85'],
  ['name', 6, '0.0', '6.0'],
  ['name', 90, '0°', '90°'],
  ['name', 13_800_001_001, '0.00_ ', '13800001001'],
  ['code', 123_456_789_012, 'G/通用格式', '123456789012'],
  ['code', 123_456_789_012, '@', '123456789012'],
  ['code', 12, '"M"G/通用格式', 'M12'],
  ['code', 1, '0.0', '1.0'],
  ['code', 123, '0.00', '123'],
  ['code', 123, 'X0', '123'],
])('a %s of %d in the format %s is %s', async (key, v, z, shown) => {
  const { rows } = await readSheet(workbookOf(withCell(key, { t: 'n', v, z })), layout);
  expect(rows[0].values[key]).toBe(shown);
});

test('an .xls whose structure is protected is read without a password', async () => {
  const { rows } = await readSheet(fixture('protected.xls'), [column('name', 'text', ['产品名称']), layout[4]]);
  expect(rows).toEqual([{ line: 2, values: { name: '保护刀', price: 5 } }]);
});

test('a dash or 无 is no code', async () => {
  const { rows } = await readSheet(workbookOf([header, mill.with(1, '/'), drill.with(1, '无')]), layout);
  expect(rows.map(({ values }) => values.code)).toEqual([undefined, undefined]);
});

test('the rows and the sheets that were left out are named', async () => {
  const file = bookOf({ May: sheetOf([...clean, ['合计']]), June: sheetOf(clean.map((row) => row.slice(0, -1))) });
  expect(await readSheet(file, layout)).toMatchObject({ skipped: [4], otherSheets: ['June'] });
});

test.each<[string, Rows | Buffer, number, string]>([
  ['a second table in another order', [header, mill, header.toReversed(), drill.toReversed()], 3, 'secondHeader'],
  ['a narrower table above', [header.with(1, ''), mill, [], header, drill], 4, 'secondHeader'],
  ['a comma without quotes', Buffer.from('名称,供应商,数量\na,b,1\nc,d,1,200'), 3, 'shifted'],
  ['the same before an empty cell', Buffer.from('名称,供应商,数量,价格\na,b,1,\nc,d,1,200,'), 3, 'shifted'],
])('%s is not read as if its columns were in place', async (_, file, line, cause) => {
  expect((await readSheet(bytesOf(file), layout)).problems).toContainEqual(
    expect.objectContaining({ line, key: `excel.error.${cause}` }),
  );
});

test.each([',', ';', '\t', '|'])(
  'quotes within a CSV cell are part of its text, with %j between cells',
  async (mark) => {
    const names = ['"A" type', '1/2" drill', '"A" or "B"', `"A${mark} B" type`, '3/4"'];
    const lines = [
      ['名称', '数量', '供应商'],
      ...names.map((name) => [name, 1, name]),
      [`"a${mark}""b"" c"`, 1, '"d"'],
    ];
    const { rows, problems } = await readSheet(Buffer.from(separated(mark, lines)), layout);
    expect(problems).toEqual([]);
    const read = [...names.map((name) => [name, name]), [`a${mark}"b" c`, 'd']];
    expect(rows.map(({ values }) => [values.name, values.supplier])).toEqual(
      read.map((cells) => cells.map((cell) => cell.replace(/\s+/g, ' '))),
    );
  },
);

test.each(['"c,d,1\ne,f,1', '"c,d,1\n1/2" drill,f,1', '"c,d,1\n"e",f,1', '"c,"d",1\ne,f,1'])(
  'a quote that is left open in %j is refused with its row, whatever quotes follow',
  async (rest) => {
    await expect(readSheet(Buffer.from(`名称,供应商,数量\n"A" type,b,1\n${rest}`), layout)).rejects.toMatchObject({
      key: 'excel.error.openQuote',
      params: { line: 3 },
    });
  },
);

test('rows and columns are numbered as Excel shows them', async () => {
  const rows = [['清单'], [], [null, ...header], [], [null, ...mill.with(3, 'many')]];
  for (const file of [workbookOf(rows), workbookOf(rows, 'biff8'), Buffer.from(separated(',', rows))])
    expect(await readSheet(file, layout)).toMatchObject({
      headerLine: 3,
      letters: { quantity: 'E' },
      problems: [{ line: 5, column: 'quantity' }],
    });
});

describe('a cell that could mean two things, or nothing, gets its cause and no value', () => {
  test.each([
    ['due', '01/02/2026', 'ambiguousDate'],
    ['due', '26/1/5', 'ambiguousDate'],
    ['due', '1月5日', 'ambiguousDate'],
    ['due', 2026.1, 'ambiguousDate'],
    ['due', '2026-02-30', 'notADate'],
    ['due', 46_027, 'notADate'],
    ['due', 'next week', 'notADate'],
    ['price', '12,5', 'ambiguousNumber'],
    ['price', '1.234,50', 'ambiguousNumber'],
    ['price', '$12', 'notANumber'],
    ['price', '1.2万', 'notANumber'],
    ['price', { t: 'n', v: 46_027, z: 'yyyy-mm-dd' }, 'becameDate'],
    ['quantity', '1.200', 'ambiguousNumber'],
    ['quantity', 2.5, 'fraction'],
    ['quantity', { t: 'n', v: 2.5, z: '0' }, 'fraction'],
    ['quantity', '2.5', 'fraction'],
    ['quantity', '3-5', 'notANumber'],
    ['quantity', { t: 'e', v: 42 }, 'errorCell'],
    ['name', { t: 'e', v: 23, f: 'X1' }, 'errorCell'],
    ['name', '#DIV/0!', 'errorCell'],
    ['name', { t: 'n', v: 46_024, z: 'd-mmm' }, 'becameDate'],
    ['code', 1.234_567_890_123_45e17, 'digitsLost'],
    ['phone', '1.38E+10', 'digitsLost'],
    ['supplier', '1.38E+10', 'digitsLost'],
    ['price', { t: 'n', v: 1.2, z: '0.00"万元"' }, 'notANumber'],
    ['price', { t: 'n', v: 12, z: '[$€-2]\\ #,##0.00' }, 'notANumber'],
    ['quantity', { t: 'n', v: 3, z: '0"盒"' }, 'notANumber'],
  ])('%s %j: %s', async (key, cell, cause) => {
    const { rows, problems } = await readSheet(workbookOf(withCell(key, cell)), layout);
    expect(problems).toMatchObject([{ line: 2, column: key, key: `excel.error.${cause}` }]);
    expect(rows[0].values).not.toHaveProperty(key);
  });
});

test.each([
  ['missing', header.with(3, '数目'), 'quantity', 'columnMissing'],
  ['there twice', [...header, '价格（含税）'], 'price', 'columnTwice'],
  ['in another unit', header.with(4, '价格（万元）'), 'price', 'otherUnit'],
  ['in another currency', header.with(4, 'Price (USD)'), 'price', 'otherUnit'],
])('a column that is %s is named, and not read', async (_, names, key, cause) => {
  const { rows, problems } = await readSheet(workbookOf(withHeader(...names)), layout);
  expect(problems).toMatchObject([{ line: 1, column: key, key: `excel.error.${cause}` }]);
  expect(rows[0].values).not.toHaveProperty(key);
});

test('a formula that was saved without its value is not taken for an empty cell', async () => {
  for (const cell of ['<f>A1*2</f>', '<f>A1*2</f><v></v>', '<f>A1*2</f><v/>']) {
    const file = withSheetXml(workbookOf(clean), (xml) => xml.replace('<v>1234.5</v>', cell));
    expect((await readSheet(file, layout)).problems, cell).toMatchObject([
      { line: 2, key: 'excel.error.noSavedValue' },
    ]);
  }
});

describe('a file that cannot be imported is refused with its cause', () => {
  const good = workbookOf(clean);
  const manyRows = (count: number) =>
    Array.from({ length: count }, (_, at) => `<row r="${at + 4}"><c r="D${at + 4}"><v>1</v></c></row>`).join('');
  function wipedXls() {
    const bytes = workbookOf([...clean, ...Array.from({ length: 20 }, () => mill), [0.123]], 'biff8');
    const at = bytes.indexOf(new Uint8Array(Float64Array.of(0.123).buffer));
    return bytes.fill(0, at - 512, at + 8);
  }
  const sheetAt = good.indexOf('sheet1.xml') + 60;

  test.each<[string, () => Buffer, string]>([
    ['no bytes', () => Buffer.alloc(0), 'empty'],
    ['no cells', () => workbookOf([[]]), 'empty'],
    ['only a header', () => workbookOf([header]), 'noRows'],
    ['no header', () => workbookOf([mill, drill]), 'noHeader'],
    ['rows on two sheets', () => bookOf({ May: sheetOf(clean), June: sheetOf(clean) }), 'severalSheets'],
    ['a password on an .xlsx', () => fixture('password.xlsx'), 'passwordProtected'],
    ['a password on an .xls', () => fixture('password.xls'), 'passwordProtected'],
    ['half an .xlsx', () => good.subarray(0, good.length / 2), 'damaged'],
    ['half an .xls', () => fixture('libreoffice.xls').subarray(0, 3000), 'damaged'],
    ['a changed byte', () => Buffer.from(good.with(sheetAt, good[sheetAt] ^ 1)), 'damaged'],
    ['a quote that is never closed', () => Buffer.from(separated(',').replace('株洲', '"株洲')), 'openQuote'],
    ['half an HTML table', () => Buffer.from(html.slice(0, html.lastIndexOf('<tr>'))), 'damaged'],
    ["half of Excel 2003's XML", () => workbookOf(clean, 'xlml').subarray(0, -200), 'damaged'],
    ['an .xls whose last rows were wiped', wipedXls, 'damaged'],
    ['text with a zero byte', () => Buffer.from(separated(',').replace('D10', 'D10\0')), 'damaged'],
    ['a picture', () => readFileSync('resources/icon.png'), 'damaged'],
    ['too much when unpacked', () => withSheetXml(good, (xml) => xml + ' '.repeat(129 * 2 ** 20)), 'unpacksTooLarge'],
    [
      'too many rows in an .xlsx',
      () => withSheetXml(good, (xml) => xml.replace('</sheetData>', `${manyRows(60_000)}$&`)),
      'tooManyRows',
    ],
    ['one row too many in a CSV', () => Buffer.from(`${header.join()}\n${'a,,,1\n'.repeat(50_001)}`), 'tooManyRows'],
  ])('%s', async (_, file, cause) => {
    await expect(readSheet(file(), layout)).rejects.toMatchObject({ key: `excel.error.${cause}` });
  });
});
