import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { products } from '@shared/catalogue/products';
import { sortKey } from '@shared/core/search-text';
import { counterSearch } from '@shared/crib/counter-search';
import { counts } from '@shared/crib/counts';
import { machineOptions, machines } from '@shared/plant/machines';
import { stockLookups } from '@shared/stock/lookups';
import { productStock } from '@shared/stock/product-stock';
import { slots } from '@shared/stock/slots';
import { naturally } from '@server/core/db/text-search';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

const sizesOf = (rows) => rows.map(({ specification }) => specification);

test('a size is found in any spelling, in the list, the picker and at the counter, and the whole number comes first', async () => {
  const { admin, given } = await startShop();
  const { id: brandId } = await admin.call(brands.add, { name: '山特维克', contact: '555', sort: 0 });
  const { categoryId } = await given.product({ productName: '丝锥', specification: 'M8×1.25 6H' });
  for (const [productName, specification] of [
    ['铰刀', 'Φ10 H7'],
    ['立铣刀', 'Φ10×30×100'],
    ['车刀片', 'CNMG120408'],
    ['车刀片', 'WNMG 08 04 08'],
    ['铰刀', 'Φ10.5 H7'],
    ['刀盘', 'Φ100 H7'],
  ])
    await given.product({ productName, specification, brandId, categoryId });

  async function everywhere(typed: string) {
    const listed = async (list, filter: string) => sizesOf((await admin.call(list, { [filter]: typed })).rows);
    const found = await listed(products.list, 'keyword');
    const picked = await admin.call(products.options, { keyword: typed });
    expect(picked, typed).toMatchObject(found.map((size) => ({ label: expect.stringContaining(size) })));
    expect(await listed(productStock.list, 'keyword'), typed).toEqual(found);
    expect(sizesOf((await admin.call(counterSearch.find, { text: typed, mode: 'take' })).products)).toEqual(found);
    return {
      found,
      released: [await listed(products.list, 'productName'), await listed(products.list, 'specification')],
    };
  }

  for (const [spellings, whole, partial] of [
    [['M8x1.25', 'M8*1.25', '6h m8'], ['M8×1.25 6H'], []],
    [['Φ10x30', 'D10*30'], ['Φ10×30×100'], []],
    [
      ['Ø10', '⌀10', 'Φ１０', 'D10', 'φ10'],
      ['Φ10×30×100', 'Φ10 H7'],
      ['Φ100 H7', 'Φ10.5 H7'],
    ],
    [['H7 Φ10', 'ｈ７　ｄ１０'], ['Φ10 H7'], ['Φ100 H7', 'Φ10.5 H7']],
    [['ＣＮＭＧ１２０４０８', 'CNMG 120408'], ['CNMG120408'], []],
    [['Φ cnmg', 'Φ 丝锥'], [], []],
    [['wnmg080408'], ['WNMG 08 04 08'], []],
    [['%', '_', 'H7 M8'], [], []],
  ])
    for (const typed of spellings) {
      const { found, released } = await everywhere(typed);
      expect(found, typed).toEqual([...whole, ...partial]);
      for (const sizes of released) {
        expect(sizes.slice(0, whole.length).toSorted(), typed).toEqual(whole.toSorted());
        expect(sizes.slice(whole.length).toSorted(), typed).toEqual(partial.toSorted());
      }
    }

  const { materialCode } = (await admin.call(products.list, { keyword: '立铣刀' })).rows[0];
  for (const typed of [
    'D10铣',
    'lxd 10',
    '山特 铣',
    'stwk lxd',
    '立铣刀 Φ10×30×100 (山特维克)',
    materialCode.toLowerCase(),
  ])
    expect((await everywhere(typed)).found, typed).toEqual(['Φ10×30×100']);
});

test('a product is found and named by what it and its brand are called today', async () => {
  const { admin, given } = await startShop();
  const { product, cabinet } = await given.stockedSlot({ product: { productName: '钻头', specification: 'Φ5' } });
  const found = async (keyword: string) => (await admin.call(slots.list, { cabinetId: cabinet.id, keyword })).rows;

  await admin.call(brands.edit, { ...(await admin.call(brands.get, { id: product.brandId })), name: '钴领' });
  expect(await found('gl d5')).toMatchObject([{ brandName: '钴领' }]);
  expect(await found(product.brandName)).toEqual([]);

  await admin.call(products.edit, { ...product, productName: '铰刀', specification: 'Ø6' });
  expect(await found('钻头')).toEqual([]);
  expect(await found('钴领 D6 jd')).toHaveLength(1);
  expect(await admin.call(products.options, { ids: [product.id] })).toMatchObject([{ label: '铰刀 Ø6 (钴领)' }]);
  expect(await admin.call(stockLookups.slots.stock, { keyword: 'Φ6 钴领' })).toMatchObject([
    { hint: expect.stringContaining('铰刀 Ø6 (钴领)') },
  ]);

  await admin.call(products.edit, { ...(await admin.call(products.get, product)), brandId: null, brandName: null });
  expect(await found('铰刀')).toMatchObject([{ brandName: '' }]);
  expect(await admin.call(products.options, { ids: [product.id] })).toMatchObject([{ label: '铰刀 Ø6' }]);
});

test('sizes, names and slots sort as numbers in lists, pickers, exports and count sheets', async () => {
  const { admin, given, companyId } = await startShop();
  const sizes = ['Φ2.5', 'Φ3', 'D4', 'Φ10', 'Φ10.25', 'Φ10.5', 'Φ12'];
  const made = [];
  for (const specification of sizes.toSorted()) made.push(await given.product({ specification }));
  const bySize = { orderByColumn: 'specification' };
  expect(sizesOf((await admin.call(products.list, bySize)).rows)).toEqual(sizes);
  expect(sizesOf((await admin.call(products.list, { ...bySize, isAsc: 'desc' })).rows)).toEqual(sizes.toReversed());
  expect(sizesOf((await admin.call(productStock.list, {})).rows)).toEqual(sizes);
  expect((await admin.call(products.options, {})).map(({ label }) => label.split(' ')[2])).toEqual(sizes);
  const exported = readSheet(await admin.download(productStock.export, bySize));
  const [size, brand] = exported.headers.slice(1);
  expect(exported.rows.slice(0, -1).map((row) => row[size])).toEqual(sizes);
  expect(exported.rows[0][brand]).toBe(made.find(({ specification }) => specification === sizes[0]).brandName);

  const codes = ['Z1', 'z2', 'Z10'];
  for (const code of codes.toReversed())
    await admin.call(machines.add, { code, name: `加工中心 ${code}`, orgId: companyId });
  expect((await admin.call(machines.list, {})).rows.map(({ code }) => code)).toEqual(codes);
  expect((await admin.call(machines.list, { name: 'ｚ１ 中心' })).rows.map(({ code }) => code)).toEqual(['Z1', 'Z10']);
  expect((await admin.call(machineOptions, { keyword: 'Ｚ jgzx' })).map(({ hint }) => hint)).toEqual(codes);

  const cabinet = await given.cabinet({ takeX: 10, takeY: 1 });
  const slotIds = [1, 9].map((index) => cabinet.takeSlots[index].id);
  await admin.call(slots.bind, { slotIds, productId: made[0].id, maxQty: 5, threshold: 1 });
  expect((await admin.call(stockLookups.slots.stock, {})).map(({ value }) => value)).toEqual(slotIds);
  const count = await admin.call(counts.start, { cabinetId: cabinet.id });
  expect(await admin.call(counts.sheet, count)).toMatchObject([{ position: 'A2' }, { position: 'A10' }]);
});

test('the database orders text as the program does', async () => {
  const { db } = await startShop();
  const texts = ['A-1-10', 'a-1-2', 'Φ2.50×007', '1.2.10', 'WO202612310001', '#0000000000012!', '0', 'É１ \\1 &', ''];
  const keys = texts.map((text, index) => sql`${naturally(sql.val(text))} as ${sql.id(`key${index}`)}`);
  expect(Object.values((await sql`select ${sql.join(keys)}`.execute(db)).rows[0])).toEqual(texts.map(sortKey));
  expect(sortKey('a-1-2') < sortKey('A-1-10')).toBe(true);
});
