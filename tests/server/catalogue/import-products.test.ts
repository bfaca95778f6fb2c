import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { productImport, products } from '@shared/catalogue/products';
import { counted, fileOf, importerOf, workbookOf } from '../../support/sheets';
import { startShop } from '../../support/shop';

const header = ['产品名称', '刀具规格', '分类', '品牌', '价格', '材质', '物料编码', '供应商名称', '供应商联系方式'];
const mill = ['立铣刀', 'D10', '铣刀', '株洲钻石', 88.5, '硬质合金', '00123', '苏州五金', 13_800_001_001];
const drill = ['鑽頭', 'Φ6.8', '钻头', '株洲钻石', '¥1,200', null, null, '苏州五金', '王经理'];

async function start() {
  const shop = await startShop();
  const all = async () => (await shop.admin.call(products.list, { orderByColumn: 'price' })).rows;
  return { ...shop, ...importerOf(shop.admin, productImport), all };
}

test('an import adds products in both scripts, numbers those without a code, and says what it created', async () => {
  const { run, all } = await start();

  expect(await run([[...header, '借用天数', '一刀一码', '领用方试'], [...mill, 3, '是', 'x'], drill])).toEqual({
    ...counted(2, 0, 0),
    notes: [
      'New categories (2): 铣刀, 钻头',
      'New brands (1): 株洲钻石',
      'New suppliers (1): 苏州五金',
      'Columns that were not recognized, and so left out (1): 领用方试',
    ],
  });
  expect(await all()).toMatchObject([
    {
      productName: '立铣刀',
      materialCode: '00123',
      price: 88.5,
      supplierContact: '13800001001',
      loanDays: 3,
      marked: true,
    },
    {
      productName: '鑽頭',
      specification: 'Φ6.8',
      materialCode: expect.stringMatching(/\d/),
      price: 1200,
      loanDays: 7,
      enabled: true,
    },
  ]);
});

test('a second click imports nothing twice, even at the same moment, whatever the file is called', async () => {
  const { admin, all } = await start();
  const send = (name: string, type: 'xlsx' | 'biff8') =>
    admin.call(productImport.upload, { file: fileOf(workbookOf([header, mill, drill], type), name) });

  const results = await Promise.all([send('A.XLSX', 'xlsx'), send('b.Xls', 'biff8')]);

  expect(results.toSorted((a, b) => a.added - b.added)).toMatchObject([counted(0, 0, 2), counted(2, 0, 0)]);
  expect(await all()).toHaveLength(2);
});

test('existing products change only when asked, and an empty cell clears nothing', async () => {
  const { admin, run, all } = await start();
  await run([header, mill, drill]);
  const changed = [header, mill.with(0, '平底铣刀').with(3, 'OSG').with(5, null), drill];

  expect(await run(changed)).toEqual({ ...counted(0, 0, 2), notes: [expect.stringContaining('were left: 1')] });
  expect((await admin.call(brands.list)).total).toBe(1);
  expect(await run(changed, { updateSupport: true })).toMatchObject(counted(0, 1, 1));
  expect((await all())[0]).toMatchObject({
    productName: '平底铣刀',
    brandName: 'OSG',
    material: '硬质合金',
    version: 1,
  });
  expect((await admin.call(products.options, { keyword: 'pdxd' })).length).toBe(1);
});

test('every error is listed at once, with its row and column, and nothing is saved', async () => {
  const { admin, errors, all } = await start();

  expect(
    await errors([
      ['Price list'],
      [...header, '包装数量（支/盒）', '领用方式'],
      mill,
      [],
      [...mill.with(0, null).with(4, 1.00005), 2.5, 'Borrowed'],
      drill.with(1, 'x'.repeat(101)).with(4, { t: 'e', v: 42 }),
      drill,
      drill.with(4, -1),
      mill.with(6, null),
      drill.with(0, null),
    ]),
  ).toEqual([
    '5 E Price: Price can have at most four decimals',
    '5 G Material code: “00123” is also in row 3.',
    '5 J Pack size: Pack size must be a whole number, not 2.5.',
    expect.stringMatching(/^5 K Kind: Kind cannot be “Borrowed”. Use one of: \w+, \w+/),
    '6 B Specification: Specification cannot be longer than 100 characters',
    '6 E Price: Price is the error #N/A. Correct the formula.',
    '8 A Product name: “鑽頭 Φ6.8 株洲钻石” is also in row 7.',
    '8 E Price: Price must be at least 0',
    '9 A Product name: “立铣刀 D10 株洲钻石” is also in row 3.',
    '10 A Product name: Product name cannot be empty',
  ]);
  expect([await all(), (await admin.call(brands.list)).rows]).toEqual([[], []]);
});

test('a missing column is listed once, with the errors of the other columns', async () => {
  const { errors } = await start();
  expect(await errors([header.with(0, '叫法').with(6, '号头'), mill.with(4, 'dear'), drill])).toEqual([
    '1 Product name: The column “Product name” is missing.',
    '2 E Price: Price “dear” is not a number.',
  ]);
});

test('an import obeys the rules of an edit, and does not guess between two products', async () => {
  const { given, errors } = await start();
  const { product } = await given.stockedSlot();
  const { productName, specification, categoryName, brandName, categoryId, brandId, materialCode } = product;
  await given.product({ specification, categoryId, brandId, isAnother: true });
  const row = [productName, specification, categoryName, brandName, 1, null, materialCode, 'Dealer', '555', 'Yes'];

  expect(await errors([[...header, 'One code per tool'], row], { updateSupport: true })).toEqual([
    expect.stringMatching(/^2 J One code per tool: .*5/),
  ]);
  expect(await errors([header, row.with(6, null)])).toEqual([expect.stringContaining('Several records match')]);
});

test('a file over 10 MB, or of another type, is refused before it is read', async () => {
  const { admin, errors } = await start();
  expect(await errors(new Uint8Array(10 * 2 ** 20 + 1))).toEqual(['The file cannot be larger than 10M.']);
  expect((await admin.attempt(productImport.upload, { file: fileOf([header, mill], 'a.pdf') })).msg).toContain(
    '.xls or .xlsx',
  );
});
