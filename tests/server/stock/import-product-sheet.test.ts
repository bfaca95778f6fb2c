import { expect, test } from 'vitest';
import { productImport, products } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { tools } from '@shared/crib/tools';
import { stockCheck } from '@shared/stock/stock-check';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { startProductImport } from '../../support/product-import';
import { productSheet } from '../../support/product-sheet';
import { counted, importerOf } from '../../support/sheets';

test("a shop's own stock list brings its products, suppliers, stock and bins, once", async () => {
  const { admin, preview, errors, confirm, run, all, stock } = await startProductImport();

  expect((await preview(productSheet)).questions.map(({ text, answer }) => [text, answer])).toEqual([
    ['How many pieces are in one 盒 of “车刀片 CNMG120408-PM”?', undefined],
    ['How are the products in “刀片” handed out?', 'consumable'],
    ['How are the products in “量具” handed out?', 'lent'],
    ['How are the products in “刀柄” handed out?', 'lent'],
  ]);
  expect(await errors(productSheet)).toEqual([expect.stringMatching(/^21 G Unit: .*How many pieces are in one 盒/)]);
  expect([await all(), (await admin.call(storerooms.list)).total]).toEqual([[], 0]);

  expect(await confirm(productSheet, [10])).toMatchObject({
    ...counted(22, 0, 0),
    notes: expect.arrayContaining(['Opening stock in Tool crib, in pieces: 884', 'New storerooms (1): Tool crib']),
  });
  const [holder, insert, , gauge, mill] = await all();
  expect(insert).toMatchObject({
    price: 38,
    packSize: 10,
    packUnit: '盒',
    minStock: 30,
    kind: 'consumable',
    cornerRadius: 0.8,
  });
  expect(mill).toMatchObject({
    price: 14,
    pieceUnit: '支',
    minStock: 10,
    supplierName: '东街刀具',
    kind: 'returnable',
  });
  expect(mill).toMatchObject({ diameter: 2, cuttingLength: 6, overallLength: 75, flutes: 4 });
  expect([holder.kind, gauge.kind, gauge.thread]).toEqual(['lent', 'lent', 'M6']);
  expect((await admin.call(suppliers.list)).total).toBe(4);
  expect(await stock()).toContainEqual(['CNMG120408-PM', 'Tool crib', 'B-1-1', 120, 4560]);

  const [{ id: storeroomId }] = (await admin.call(storerooms.list)).rows;
  await admin.call(tools.issue, { storeroomId, productId: gauge.id, quantity: 4, userId: admin.id });
  const before = await stock();
  for (const more of [{}, { updateSupport: true }])
    expect(await run(productSheet, more)).toMatchObject(counted(0, 0, 22));
  expect(await stock()).toEqual(before);
  expect((await admin.call(stockCheck)).differences).toEqual([]);
});

test('the headers of ERPs and English lists need no help, and a price can be updated by a code alone', async () => {
  const { run, errors, all, stock } = await startProductImport();
  const row = (code: string) => [code, 'Centre drill', code, 'Drills', 'Sample', 8.5, 'Dealer', '000-0000'];

  for (const [code, header] of [
    ['A', '存货编码,物料名称,型号/规格,物料分类,制造商,采购价,供应商,电话'],
    ['B', 'Part No,Description,Size,Type,Manufacturer,Unit cost,Vendor,Phone'],
    ['C', '刀具編號,存貨名稱,規格型號,類別,廠牌,含稅單價,供應商,聯絡電話'],
  ])
    expect((await run([header.split(','), row(code)])).notes.join()).not.toContain('left out');
  const read = {
    productName: 'Centre drill',
    categoryName: 'Drills',
    brandName: 'Sample',
    price: 8.5,
    supplierContact: '000-0000',
  };
  expect(await all()).toMatchObject(
    ['A', 'B', 'C'].map((code) => ({ ...read, materialCode: code, specification: code })),
  );

  const prices = [
    ['物料编码', '单价'],
    ['b', 12.345],
  ];
  expect(await run(prices, { updateSupport: true })).toMatchObject(counted(0, 1, 0));
  expect((await all())[1]).toMatchObject({ ...read, materialCode: 'B', price: 12.345 });
  expect(await errors([...prices, ['Z', 1]])).toEqual([expect.stringContaining('No product has the code Z')]);
  expect(
    await errors([
      ['名称', '规格'],
      ['钻头', null],
    ]),
  ).toEqual([expect.stringContaining('specification or a material code')]);

  // A program's sheet may list what was ordered, so a bare quantity is stock only if someone says so.
  const order = [
    ['名称', '规格', '数量'],
    ['钻头', 'Φ3', 5],
  ];
  expect(await run(order)).toMatchObject({ ...counted(1, 0, 0), notes: [expect.stringMatching(/not taken.*数量/)] });
  expect([(await all({ productName: '钻头' }))[0].brandLabel, await stock()]).toEqual(['', []]);
  expect(await run(order)).toMatchObject(counted(0, 0, 1));
});

test('totals and signatures under a stock list are no products', async () => {
  const { run } = await startProductImport();
  const header = ['序号', '编码', '名称', '规格', '库存'];
  const foot = [
    [null, null, '合计', null, 5],
    ['制表人：', '张三'],
    ['审核：', '李四', '日期', '2026-01-05'],
  ];
  expect(await run([header, [1, 'Z1', '钻头', 'Φ3', 5], ...foot])).toMatchObject({
    ...counted(1, 0, 0),
    notes: expect.arrayContaining([expect.stringMatching(/totals or footnotes.*3, 4, 5/)]),
  });
});

test('a price with a fraction of a fen adds up to the right amount', async () => {
  const { run, stock } = await startProductImport();
  await run([
    ['名称', '规格', '单价', '库存', '单位', '包装数量'],
    ['刀片', 'A', 12.345, 10],
    ['刀片', 'B', { t: 'n', f: '100/3', v: 100 / 3 }, 3],
    ['刀片', 'C', 380, 2.5, '盒', 6],
  ]);
  expect((await stock()).map((row) => row.slice(3))).toEqual([
    [10, 123.45],
    [3, 100],
    [15, 950],
  ]);
});

test('one product in other spellings, or under an edited code, is named and never doubled', async () => {
  const { errors, confirm, run, all } = await startProductImport();
  const header = ['名称', '规格', '品牌', '编码'];
  const spellings = [header, ...['Φ8×20', 'Φ8x20', 'D8*20', 'Ø8×20'].map((size) => ['铣刀', size, '甲牌'])];

  expect(await errors(spellings)).toEqual(
    [3, 4, 5].map((line) => expect.stringMatching(`^${line} A .* is also in row 2`)),
  );
  expect(await confirm(spellings)).toMatchObject({
    ...counted(1, 0, 0),
    notes: expect.arrayContaining([expect.stringContaining('3 (like 2), 4 (like 2), 5 (like 2)')]),
  });
  const [{ materialCode, diameter, cuttingLength, overallLength }] = await all();
  expect([diameter, cuttingLength, overallLength]).toEqual([8, null, null]);

  const coded = (code: string) => [header, ['铣刀', 'Φ8×20', '甲牌', code]];
  expect(await errors(coded('NEW'))).toEqual([
    expect.stringContaining(`“铣刀 Φ8×20 (甲牌)” exists as ${materialCode}`),
  ]);
  expect(await confirm(coded('NEW'), ['recode'])).toMatchObject(counted(0, 1, 0));
  expect(await confirm(coded('TWIN'), ['another'])).toMatchObject({
    ...counted(1, 0, 0),
    notes: [expect.stringContaining('TWIN = NEW')],
  });
  expect((await all()).map((product) => product.materialCode)).toEqual(['NEW', 'TWIN']);

  await run([header, ['钻头', 'Φ5×52', '甲牌']], { matching: { answers: { length: 'cuttingLength' } } });
  expect(await all({ diameter: 5 })).toMatchObject([{ cuttingLength: 52 }]);
});

test('stock goes to the storeroom that a row names or that is chosen, for whoever may book it there', async () => {
  const { admin, act, given, companyId, errors, confirm, run, stock } = await startProductImport();
  const [own, other] = [await given.org('Own'), await given.org('Other')];
  for (const [name, orgId] of [
    ['North', own],
    ['South', other],
  ] as const)
    await admin.call(storerooms.add, { name, orgId });
  const [north, south] = (await admin.call(storerooms.list)).rows;
  const header = ['编码', '名称', '规格', '单价', '现存量', '库位', '仓库'];
  const drill = (quantity: number, bin?: string, storeroom?: string) => [
    'Z1',
    '钻头',
    'Φ5',
    2,
    quantity,
    bin,
    storeroom,
  ];

  expect(await errors([header, drill(1)])).toEqual([expect.stringContaining('Which storeroom')]);
  const as = async (permissions: string[], orgId = companyId) =>
    importerOf(
      await given.user({ permissions: ['cutter:product:import', ...permissions], orgId, dataScope: '3' }),
      productImport,
    );
  expect(await (await as([])).errors([header, drill(1)])).toEqual([expect.stringMatching(/^2 E /)]);
  const keeper = await as(['cutter:stores:opening'], own);
  expect(await keeper.errors([header, drill(1, undefined, 'South')])).toEqual([
    expect.stringContaining('not among yours'),
  ]);
  // Opening balances everywhere give no right to another workshop's bins.
  const binner = await given.user({ permissions: ['cutter:bin:edit'], orgId: own, dataScope: '3' });
  const roleId = await given.role({ permissions: ['cutter:product:import', 'cutter:stores:opening'] });
  await act(({ tx }) => tx.insertInto('userRole').values({ userId: binner.id, roleId }).execute());
  expect(await importerOf(binner, productImport).errors([header, drill(1, 'A1', 'South')])).toEqual([
    expect.stringMatching(/^2 F .*outside your data scope/),
  ]);
  expect(await stock()).toEqual([]);

  const rows = [header, drill(3, 'A1'), drill(4, 'A2'), drill(5, 'A1', 'south')];
  expect(await run(rows, { storeroomId: north.id })).toMatchObject(counted(1, 0, 0));
  const booked = [
    ['Φ5', 'North', 'A1, A2', 7, 14],
    ['Φ5', 'South', 'A1', 5, 10],
  ];
  const [{ id: productId }] = (await admin.call(products.list)).rows;
  const opening = { status: 'unused', storeroomId: south.id, lines: [{ productId, quantity: 1, bin: 'Z9' }] } as const;
  await expect(binner.call(stores.opening, opening)).rejects.toThrow('outside your data scope');
  expect(await stock()).toEqual(booked);

  const moved = [header, drill(9, 'B7', 'South')];
  expect((await run(moved)).notes).toEqual([
    expect.stringContaining('were left: 1'),
    expect.stringContaining('keep their stock (1)'),
  ]);
  expect(await stock()).toEqual(booked);
  expect(await confirm(moved, [], { updateSupport: true })).toMatchObject(counted(0, 1, 0));
  expect((await stock())[1]).toEqual(['Φ5', 'South', 'B7', 5, 10]);
});

test("a sheet attaches makers' barcodes, and an export brings them along", async () => {
  const { admin, run, errors, all } = await startProductImport();
  const header = ['名称', '规格', '条码', '单位', '包装数量'];

  await run([header, ['刀片', 'A', '2000000000015', '盒', 10]]);
  expect((await all())[0].barcodes).toBe('2000000000015 ×10');
  expect(await errors([header, ['刀片', 'B', '2000000000015']])).toEqual([expect.stringMatching(/^2 C .*刀片 A/)]);

  const another = await startProductImport();
  const exported = await admin.download(products.export);
  await another.run(exported);
  expect(await another.all()).toMatchObject([
    { barcodes: '2000000000015 ×10', packUnit: '盒', packSize: 10, brandLabel: '' },
  ]);
  expect(await another.run(exported, { updateSupport: true })).toMatchObject(counted(0, 0, 1));
});
