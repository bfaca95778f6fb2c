import { expect, test } from 'vitest';
import { merging } from '@shared/catalogue/merging';
import { priceImport, supplierPrices } from '@shared/catalogue/prices';
import { productImport, products } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { splitTax, taxBasis } from '@shared/catalogue/tax';
import { day } from '@shared/core/time';
import { months } from '@shared/plant/months';
import { purchaseOrders } from '@shared/purchasing/orders';
import { loading } from '@shared/stock/loading';
import { stores } from '@shared/stock/stores';
import { find } from '@shared/system/find';
import { applyPrices } from '@server/catalogue/prices/price-book';
import { counted, importerOf, readSheet } from '../../support/sheets';
import { startStores } from '../../support/stores';

/** An insert at 10 yuan from Acme, in boxes of ten, and a second supplier. */
async function startPrices() {
  const insert = {
    productName: 'Insert',
    specification: 'CNMG120408',
    materialCode: 'A1',
    packSize: 10,
    packUnit: '盒',
  };
  const shop = await startStores({ onHand: 0, product: { ...insert, price: 10, supplierName: 'Acme' } });
  const { admin, productId, clock } = shop;
  const product = () => admin.call(products.get, { id: productId });
  const acme = (await product()).supplierId as number;
  const { id: best } = await admin.call(suppliers.add, { name: 'Best', leadDays: 3 });
  return {
    ...shop,
    acme,
    best,
    product,
    dayIn: (days: number) => new Date(clock.now + days * day + 8 * 3_600_000).toISOString().slice(0, 10),
    save: (supplierId: number, form: object) => admin.call(supplierPrices.save, { supplierId, productId, ...form }),
    offers: async () => (await admin.call(supplierPrices.list, { productId })).rows,
    history: (supplierId?: number) => admin.call(supplierPrices.history, { productId, supplierId }),
  };
}

test('net and tax add up to gross, and a return mirrors its receipt', () => {
  expect(splitTax(10_000, 1300, false)).toEqual({ net: 10_000, tax: 1300, gross: 11_300 });
  expect(splitTax(10_000, 1300, true)).toEqual({ net: 8850, tax: 1150, gross: 10_000 });
  expect([splitTax(50, 1300, false).tax, splitTax(-50, 1300, false).tax]).toEqual([7, -7]);
});

test("a product's price is its usual supplier's, whichever of the two is changed", async () => {
  const shop = await startPrices();
  const { admin, productId, acme, best, product, save, offers, history, dayIn } = shop;
  const prices = async () => [(await product()).price, ...(await offers()).map(({ price }) => price)];
  const edit = async (changes: object) => admin.call(products.edit, { ...(await product()), ...changes });

  expect((await admin.call(suppliers.list)).rows).toMatchObject([
    { id: acme, name: 'Acme' },
    { id: best, name: 'Best' },
  ]);
  expect(await offers()).toMatchObject([{ supplierName: 'Acme', isUsual: true, price: 10, leadDays: 7, net: null }]);
  await save(best, { price: 95, perPack: true, supplierCode: 'B-7' });
  expect((await offers())[1]).toMatchObject({ price: 9.5, supplierCode: 'B-7', leadDays: 3, validFrom: dayIn(0) });

  const stale = await product();
  await save(acme, { price: 11 });
  expect(await prices()).toEqual([11, 11, 9.5]);
  expect((await admin.attempt(products.edit, stale)).code).not.toBe(200);
  await edit({ price: 12 });
  await importerOf(admin, productImport).run(
    [
      ['Material code', 'Price'],
      ['A1', 13.2],
    ],
    { updateSupport: true },
  );
  expect(await prices()).toEqual([13.2, 13.2, 9.5]);
  expect(await history(acme)).toMatchObject([
    { price: 13.2, source: 'product', state: 'holds', change: 10 },
    { price: 12, source: 'product', state: null },
    { price: 11, source: 'list' },
    { price: 10, validFrom: null },
  ]);
  await admin.call(supplierPrices.withdraw, { priceId: (await history(acme))[0].priceId as number });
  expect(await prices()).toEqual([12, 12, 9.5]);

  await edit({ supplierName: 'Best', price: undefined });
  expect(await prices()).toEqual([9.5, 12, 9.5]);
  await edit({ supplierName: 'Acme', price: 9.5 });
  expect(await prices()).toEqual([9.5, 9.5, 9.5]);
  await save(best, { price: 8 });
  await admin.call(supplierPrices.makeUsual, { supplierId: best, productId });
  expect(await prices()).toEqual([8, 9.5, 8]);

  await save(best, { price: 8.4, validFrom: dayIn(1) });
  expect((await offers())[1]).toMatchObject({ price: 8, nextPrice: 8.4, nextFrom: dayIn(1) });
  await applyPrices(shop as never);
  expect((await product()).price).toBe(8);
  shop.clock.advance(day);
  await applyPrices(shop as never);
  expect(await shop.db.selectFrom('product').select('price').execute()).toEqual([{ price: 84_000 }]);
});

test("a delivery without a price takes its supplier's, and another price shows in the history until it is voided", async () => {
  const shop = await startPrices();
  const { admin, productId, storeroomId, slotId, acme, best, save, history, refusal, given } = shop;
  const receive = async (supplierName?: string, line = {}) =>
    (await admin.call(stores.receive, { storeroomId, supplierName, lines: [{ productId, quantity: 3, ...line }] }))
      .value;

  await save(best, { price: 9.3333 });
  await save(best, { price: 50, validFrom: shop.dayIn(5) });
  expect([await receive(), await receive('Best'), await receive('Corner shop')]).toEqual([30, 28, 30]);
  await admin.call(loading.load, { slotId, quantity: 3, supplierName: 'best' });
  expect((await shop.latest('load')).value).toBe(2800);
  expect(await admin.call(supplierPrices.holding, { productId, supplierName: 'BEST' })).toEqual({ price: 9.3333 });
  expect(await history(best)).toMatchObject([{ state: 'coming' }, { state: 'holds' }]);

  await receive('Acme', { price: 12 });
  const { id } = await admin.call(purchaseOrders.add, {
    supplierId: acme,
    lines: [{ productId, quantity: 5, price: 9 }],
  });
  const others = async () =>
    (await history(acme)).map(({ source, price, change }) => `${source} ${price} ${change}`).sort();
  expect(await others()).toEqual(['order 9 -10', 'product 10 null', 'receipt 12 20']);
  expect((await shop.product()).price).toBe(10);
  await shop.undo(await shop.latest('receive'));
  await admin.call(purchaseOrders.cancel, { id, reason: 'Mistake' });
  expect(await others()).toEqual(['product 10 null']);

  const other = await given.product({ specification: 'X' });
  expect(await refusal(supplierPrices.save, { supplierId: best, productId: other.id })).toBe(
    'supplierPrice.error.noPrice',
  );
  expect(await refusal(supplierPrices.remove, { supplierId: acme, productId })).toBe('supplierPrice.error.usual');
  await admin.call(suppliers.edit, { id: best, name: 'Best', enabled: false });
  expect(await refusal(supplierPrices.save, { supplierId: best, productId, price: 1 })).toBe('supplier.error.disabled');
  expect(await admin.call(suppliers.get, { id: best })).toMatchObject({ leadDays: 3 });
  expect(await admin.call(find.search, { text: 'best' })).toMatchObject([{ kind: 'supplier', hits: [{ id: best }] }]);
  await admin.call(supplierPrices.remove, { supplierId: best, productId });
  expect(await shop.offers()).toHaveLength(1);
});

test('the first tax rate asks what amounts mean, which changes none, and can be corrected until something rests on it', async () => {
  const shop = await startPrices();
  const { admin, db, productId, storeroomId, acme, best, save, offers, refusal, given } = shop;
  await given.received(storeroomId, productId, 2);
  const stored = () =>
    Promise.all(
      (['product', 'tool', 'movement', 'toolTotal'] as const).map((table) =>
        db.selectFrom(table).selectAll().execute(),
      ),
    );
  const before = await stored();
  const rated = { id: acme, name: 'Acme', taxRate: 13 };

  expect(await refusal(suppliers.edit, rated)).toBe('tax.error.unsaid');
  const attendant = await given.user({ role: 'attendant' });
  expect(await refusal(suppliers.edit, { ...rated, taxBasis: 'net' }, attendant)).toBe('tax.error.askSupervisor');
  await admin.call(suppliers.edit, { ...rated, taxBasis: 'gross' });
  expect(await offers()).toMatchObject([{ price: 10, net: 8.8496, tax: 1.1504, gross: 10, taxRate: 13 }]);
  await admin.call(taxBasis.say, { side: 'net', usualRate: 3 });
  await admin.call(suppliers.edit, { ...rated, taxBasis: 'gross' });
  expect(await offers()).toMatchObject([{ price: 10, net: 10, tax: 1.3, gross: 11.3 }]);
  expect(await stored()).toEqual(before);

  await save(acme, { price: 35, quoted: 'gross' });
  expect((await offers())[0]).toMatchObject({ net: 30.9735, tax: 4.0265, gross: 35 });
  await save(best, { price: 103, quoted: 'gross', perPack: true });
  expect((await offers())[1]).toMatchObject({ price: 10, taxRate: 3, gross: 10.3 });
  const sheet = [
    ['Material code', '含税单价'],
    ['A1', 11.3],
  ];
  expect((await importerOf(admin, productImport).errors(sheet)).join()).toContain('is not what the factory');

  const turned = { side: 'gross', usualRate: 3 };
  const { id } = await admin.call(purchaseOrders.add, { supplierId: acme, lines: [{ productId, quantity: 5 }] });
  expect(await refusal(taxBasis.say, turned)).toBe('tax.error.orderPlaced');
  await admin.call(purchaseOrders.cancel, { id, reason: 'Mistake' });
  expect((await admin.call(taxBasis.get)).fixedBecause).toBe('');

  const month = shop.dayIn(0).slice(0, 7);
  shop.clock.advance(32 * day);
  const later = await given.user({ role: 'supervisor' });
  await later.call(months.close, { month });
  expect(await refusal(taxBasis.say, turned, later)).toBe('tax.error.monthClosed');
  await later.call(taxBasis.say, { side: 'net', usualRate: 13 });
  expect(await later.call(taxBasis.get)).toMatchObject({
    side: 'net',
    usualRate: 13,
    fixedBecause: expect.stringContaining(month),
  });
});

test("a supplier's quotation imports as it was sent, and an export comes back with its edits", async () => {
  const shop = await startPrices();
  const { admin, acme, best, given, offers, dayIn } = shop;
  await given.product({ productName: 'Drill', specification: 'D8', materialCode: 'A2', supplierName: null });
  const { run, preview, errors } = importerOf(admin, priceImport, { updateSupport: true });
  const quotation = [
    ['Best 报价单'],
    ['序号', '品名', '规格型号', '订货号', '单位', '含税单价', '税率', '交期'],
    [1, '数控刀片', 'CNMG 120408', 'B-7', '盒', 101.7, 0.13, '5天'],
    [2, 'Drill', 'Φ8', 'B-8', '支', '¥22.60', '13%', ''],
    [3, 'Reamer', 'Φ8', 'B-9', '支', 80, 13, ''],
  ];
  expect((await errors(quotation))[0]).toContain('names no supplier');
  const { questions } = await preview(quotation, { supplierId: best });
  expect(questions.map(({ id }) => id)).toEqual(['taxBasis', 'unknownProducts']);
  const answered = { supplierId: best, matching: { answers: { taxBasis: 'net', unknownProducts: 'leaveOut' } } };
  expect(await run(quotation, answered)).toMatchObject(counted(2, 0, 1));
  expect(await run(quotation, answered)).toMatchObject(counted(0, 0, 3));
  expect((await admin.call(supplierPrices.list, { supplierId: best })).rows).toMatchObject([
    { productName: 'Drill', net: 20, gross: 22.6, supplierCode: 'B-8', leadDays: 3 },
    { productName: 'Insert', net: 9, taxRate: 13, supplierCode: 'B-7', leadDays: 5 },
  ]);

  const pasted = Buffer.from(`货号\t未税单价\t生效日期\nB-7\t9.5\t${dayIn(9)}\n`);
  expect(await run(pasted, { supplierId: best })).toMatchObject(counted(0, 1, 0));
  expect((await offers())[1]).toMatchObject({ price: 9, nextPrice: 9.5 });
  const wrong = [
    ['Supplier', 'Material code', 'Net', 'Gross', 'Tax rate', 'Unit'],
    ['Best', 'A1', 7, 11.3, 13, ''],
    ['Best', 'A2', 7, '', 3, ''],
    ['Acme', 'A2', 7, '', '', 'box'],
  ];
  expect(await errors(wrong)).toEqual(
    ['do not agree', 'has one rate', 'not bought in'].map((text) => expect.stringContaining(text)),
  );

  const exported = await admin.download(supplierPrices.export, { columns: 'all' });
  expect(await run(exported)).toMatchObject(counted(0, 0, 3));
  const { headers, rows } = readSheet(exported);
  Object.assign(rows[0], { Price: 10.5 });
  Object.assign(rows[1], { Gross: 33.9 });
  expect(await run([headers, ...rows.map((row) => headers.map((header) => row[header]))])).toMatchObject(
    counted(0, 2, 1),
  );
  expect((await admin.call(supplierPrices.list)).rows.map(({ price }) => price)).toEqual([10.5, 30, 9]);
  expect(await shop.product()).toMatchObject({ supplierId: acme, price: 10.5 });
});

test("a merge brings the other product's suppliers along, and leaves the survivor's price", async () => {
  const { admin, given, productId, acme, offers, history, product } = await startPrices();
  const twin = await given.product({ productName: 'Insert', specification: 'CNMG 12', price: 7, supplierName: 'Best' });
  await admin.call(supplierPrices.save, { productId: twin.id, supplierId: acme, price: 15, supplierCode: 'X' });
  await admin.call(merging.merge, { fromId: twin.id, intoId: productId });
  expect((await product()).price).toBe(10);
  expect(await offers()).toMatchObject([
    { supplierName: 'Acme', price: 10, supplierCode: 'X' },
    { supplierName: 'Best', price: 7 },
  ]);
  expect(await history(acme)).toMatchObject([
    { price: 15, state: null },
    { price: 10, state: 'holds' },
  ]);
});
