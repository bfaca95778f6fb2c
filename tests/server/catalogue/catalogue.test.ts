import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { products } from '@shared/catalogue/products';
import { tools } from '@shared/crib/tools';
import { dropFill, addFill } from '@server/stock/fills/fills';
import { startShop } from '../../support/shop';

test('a product without a material code is given the next free one', async () => {
  const shop = await startShop();
  await shop.given.product({ materialCode: 'DJ00002' });

  const codes = [(await shop.given.product()).materialCode, (await shop.given.product()).materialCode];

  expect(codes).toEqual(['DJ00001', 'DJ00003']);
  await expect(shop.given.product({ materialCode: 'DJ00003' })).rejects.toMatchObject({
    fields: { materialCode: expect.stringContaining('already in use') },
  });
});

test('prices are yuan with four decimals, and are never rounded quietly', async () => {
  const shop = await startShop();

  expect((await shop.given.product({ price: 19.99 })).price).toBe(19.99);
  await expect(shop.given.product({ price: 1.00005 })).rejects.toMatchObject({
    fields: { price: 'Price can have at most four decimals' },
  });
});

test("an edit based on an older version is refused rather than overwriting a colleague's", async () => {
  const shop = await startShop();
  const product = await shop.given.product();
  await shop.admin.call(products.edit, { ...product, price: 30 });

  expect(await shop.admin.attempt(products.edit, { ...product, price: 40 })).toMatchObject({
    error: 'common.error.stale',
  });
  expect((await shop.admin.call(products.get, { id: product.id })).price).toBe(30);
  expect((await shop.admin.call(products.edit, { ...product, version: undefined, price: 50 })).price).toBe(50);
});

test('of two simultaneous brands with one name, the second is told which field is taken', async () => {
  const shop = await startShop();

  const replies = await Promise.all(
    [1, 2, 3, 4].map(() => shop.admin.attempt(brands.add, { name: 'Twin', contact: '555', sort: 0 })),
  );

  expect(replies.filter(({ code }) => code === 200)).toHaveLength(1);
  expect(replies.filter(({ fields }) => fields?.name)).toHaveLength(3);
});

test('what is in use or has history is not deleted, and nor is anything else in the same request', async () => {
  const shop = await startShop();
  const spare = await shop.given.product();
  const { product } = await shop.given.stockedSlot();

  expect(await shop.admin.attempt(products.remove, { ids: [spare.id, product.id] })).toMatchObject({
    error: 'common.error.hasHistory',
  });
  expect(await shop.admin.attempt(brands.remove, { ids: [product.brandId] })).toMatchObject({
    error: 'brand.error.inUse',
  });
  expect(await shop.admin.attempt(categories.remove, { ids: [product.categoryId] })).toMatchObject({
    error: 'category.error.inUse',
  });
  expect((await shop.admin.call(products.list, {})).total).toBe(2);
});

test('a category includes those below it, and cannot be moved below itself', async () => {
  const shop = await startShop();
  const top = await shop.admin.call(categories.add, { name: 'Mills', sort: 0 });
  const below = await shop.admin.call(categories.add, { name: 'Ball nose', parentId: top.id, sort: 0 });
  const { id, brandId } = await shop.given.product({ categoryId: below.id });
  await shop.given.product();

  expect((await shop.admin.call(categories.list, {})).rows.map(({ productCount }) => productCount)).toEqual([
    1, 1, 0, 1,
  ]);
  expect((await shop.admin.call(brands.get, { id: brandId })).productCount).toBe(1);
  expect((await shop.admin.call(products.list, { productId: id })).rows).toMatchObject([{ id }]);
  expect((await shop.admin.call(products.list, { categoryId: top.id })).rows).toMatchObject([
    { categoryName: 'Ball nose' },
  ]);
  expect(await shop.admin.attempt(categories.edit, { ...top, parentId: below.id })).toMatchObject({
    error: 'common.error.cycle',
  });
});

test('search ignores letter case, also of Φ, and treats % and _ as text', async () => {
  const shop = await startShop();
  for (const specification of ['Φ10 Long', '100%', 'a_b', 'axb', 'Q\uffff', 'Q\ufffd'])
    await shop.given.product({ specification });
  const found = async (specification) =>
    (await shop.admin.call(products.list, { specification })).rows.map((row) => row.specification);

  expect(await found('φ10 lONG')).toEqual(['Φ10 Long']);
  expect(await found('q\ufffd')).toEqual(['Q\ufffd']);
  expect(await found('%')).toEqual(['100%']);
  expect(await found('a_b')).toEqual(['a_b']);
});

test('a picker finds a product by pinyin initials and specification together, and leaves out disabled ones', async () => {
  const shop = await startShop();
  const { brandName } = await shop.given.product({ productName: '球头刀', specification: 'R3' });
  await shop.given.product({ productName: '球头刀', specification: 'R4' });
  const disabled = await shop.given.product({ productName: '球头刀', specification: 'R3 old', enabled: false });

  expect(await shop.admin.call(products.options, { keyword: 'QTD r3' })).toMatchObject([
    { label: `球头刀 R3 (${brandName})` },
  ]);
  expect(await shop.admin.call(products.options, { ids: [disabled.id] })).toMatchObject([
    { label: `球头刀 R3 old (${disabled.brandName})` },
  ]);
});

test('lists sort only by their own columns, and page up to a limit', async () => {
  const shop = await startShop();
  for (const price of [3, 1, 2]) await shop.given.product({ price });

  const page = await shop.admin.call(products.list, { orderByColumn: 'price', isAsc: 'desc', pageSize: 2, pageNum: 2 });

  expect(page).toMatchObject({ total: 3, rows: [{ price: 1 }] });
  expect(await shop.admin.attempt(products.list, { orderByColumn: 'price; drop table product' })).toMatchObject({
    code: 400,
  });
  expect(await shop.admin.attempt(products.list, { pageSize: 1001 })).toMatchObject({
    fields: { pageSize: 'pageSize must be at most 1000' },
  });
});

test('a product is not edited so that its tools have no way on', async () => {
  const { admin, given, act } = await startShop();
  const { product, slotId } = await given.stockedSlot({ onHand: 3 });
  const edit = (changes) => admin.attempt(products.edit, { ...product, version: null, ...changes });

  expect(await edit({ marked: true })).toMatchObject({ fields: { marked: expect.stringContaining('(3)') } });
  expect(await edit({ kind: 'consumable' })).toMatchObject({ code: 200 });
  expect(await edit({ kind: 'returnable' })).toMatchObject({ code: 200 });
  await admin.call(tools.take, { slotId, quantity: 2 });
  expect(await edit({ kind: 'consumable' })).toMatchObject({ fields: { kind: expect.stringContaining('(2)') } });

  const plan = await act((work) => addFill(work, { slotId, quantity: 4 }));
  expect(await edit({ enabled: false })).toMatchObject({ fields: { enabled: expect.stringContaining('(4)') } });
  await act((work) => dropFill(work, plan.id));
  expect(await edit({ enabled: false, price: 99, loanDays: 1 })).toMatchObject({ code: 200 });

  expect(await admin.attempt(products.edit, { ...(await given.product()), marked: true })).toMatchObject({ code: 200 });
});
