import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { products } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { approvals } from '@shared/crib/approvals';
import { records } from '@shared/crib/records';
import { regrinding } from '@shared/crib/regrinding';
import { loading } from '@shared/stock/loading';
import { purchaseList } from '@shared/purchasing/proposal';
import { stores } from '@shared/stock/stores';
import { startApprovalsShop } from '../../support/approvals';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';
import { startStores } from '../../support/stores';

test('a product needs only a name, and a size or a code', async () => {
  const { admin } = await startShop();
  const add = (form: object) => admin.call(products.add, { productName: 'Drill', ...form });

  await expect(add({})).rejects.toMatchObject({ fields: { specification: 'Give a specification or a material code' } });
  const bare = await add({ specification: 'D8' });
  expect(bare).toMatchObject({ categoryName: 'Uncategorized', brandName: 'No brand', supplierName: '', price: 0 });

  await admin.call(brands.edit, { id: bare.brandId, name: '杂牌', contact: '-', sort: 0 });
  expect(await add({ materialCode: 'X1' })).toMatchObject({ specification: '', brandId: bare.brandId });
  const typed = await add({ specification: 'D9', categoryName: 'Drills', brandName: 'OSG' });
  expect(await add({ specification: 'D10', categoryName: 'drills', brandName: 'ＯＳＧ' })).toMatchObject({
    categoryId: typed.categoryId,
    brandId: typed.brandId,
  });
  expect([(await admin.call(categories.list)).total, (await admin.call(brands.list)).total]).toEqual([2, 2]);

  expect((await admin.call(products.edit, { ...typed, brandId: bare.brandId })).brandName).toBe('杂牌');
  const emptied = { id: typed.id, productName: 'Drill', categoryId: null };
  expect(await admin.call(products.edit, emptied)).toMatchObject({ categoryId: bare.categoryId, specification: 'D9' });
});

test('an edit keeps the units, price and supplier that it leaves out', async () => {
  const { admin, given } = await startShop();
  const own = { packUnit: '盒', pieceUnit: '片', supplierContact: 'Inserts desk' };
  await given.product();
  const { id, brandId } = await given.product({ ...own, price: null, packSize: 3, packPrice: 100 });

  const edited = await admin.call(products.edit, { id, productName: 'Insert', packSize: 3 });

  expect(edited).toMatchObject({ ...own, brandId, price: 33.3333, supplierName: 'Dealer' });
  expect(readSheet(await admin.download(products.export)).rows[0]).toMatchObject({ Price: 33.3333, 'Bought in': '盒' });
  expect((await admin.call(products.list, { price: 33.3333 })).total).toBe(1);
  const cleared = { id, productName: 'Insert', supplierName: '', packUnit: null };
  expect(await admin.call(products.edit, cleared)).toMatchObject({
    supplierId: null,
    supplierContact: '',
    packUnit: '',
  });
});

test('a supplier is one record however it is spelt, and its new name and phone show wherever it does', async () => {
  const shop = await startStores({ onHand: 1, product: { minStock: 50 } });
  const { admin, productId, storeroomId, slotId, refusal } = shop;
  const lines = [{ productId, quantity: 1 }];
  await admin.call(stores.receive, { storeroomId, lines, supplierName: 'ＤＥＡ LER' });
  await admin.call(loading.load, { slotId, quantity: 1, supplierName: '华东刀具' });
  const [dealer, other] = (await admin.call(suppliers.list)).rows;
  expect([dealer, other]).toMatchObject([{ name: 'Dealer', phone: '555', productCount: 1 }, { name: '华东刀具' }]);
  expect(await admin.call(suppliers.options, { keyword: 'hddj' })).toMatchObject([{ value: other.id }]);
  expect(await refusal(suppliers.add, { name: 'dealer' })).toBe('common.error.taken');

  await admin.call(suppliers.edit, { ...dealer, name: 'Tools Ltd', contact: 'Sales', phone: '777' });

  const renamed = { supplierName: 'Tools Ltd', supplierContact: 'Sales 777' };
  const product = await admin.call(products.get, { id: productId });
  expect([product, ...(await admin.call(purchaseList.list)).rows]).toMatchObject([renamed, renamed]);
  expect((await admin.call(loading.supply, { id: slotId })).supplierName).toBe('Tools Ltd');
  const received = async () => (await admin.call(records.list)).rows.map(({ supplierName }) => supplierName);
  expect(await received()).toEqual(['华东刀具', 'Tools Ltd', 'Tools Ltd']);
  expect(await admin.call(products.edit, product)).toMatchObject({ ...renamed, ownContact: '' });

  expect(await refusal(suppliers.remove, { ids: [dealer.id] })).toBe('supplier.error.inUse');
  expect(await refusal(suppliers.remove, { ids: [other.id] })).toBe('common.error.hasHistory');
  await admin.call(suppliers.edit, { id: dealer.id, name: 'Tools Ltd', enabled: false });
  expect(await refusal(stores.receive, { storeroomId, lines, supplierName: 'Tools Ltd' })).toBe(
    'supplier.error.disabled',
  );
  expect(await refusal(products.edit, { ...product, version: null, minStock: 5 })).toBeUndefined();
});

test("the pieces' costs are whole fen, and add up to the amount", async () => {
  const shop = await startStores({ onHand: 1, product: { price: 12.345, minStock: 500, packSize: 7 } });
  const { admin, db, productId, storeroomId, slotId, refusal, companyId: orgId } = shop;
  async function costsOf(booking: Promise<{ tools: { code: string }[] }>) {
    const codes = (await booking).tools.map(({ code }) => code);
    const rows = await db.selectFrom('tool').select('cost').where('code', 'in', codes).orderBy('id').execute();
    return rows.map(({ cost }) => cost);
  }
  const receive = (line: object) =>
    admin.call(stores.receive, { storeroomId, lines: [{ productId, quantity: 3, ...line }] });

  // 499 are lacking, which is 72 packs of 7.
  expect((await admin.call(purchaseList.list)).rows).toMatchObject([{ quantity: 504, price: 12.345, cost: 6221.88 }]);
  expect((await receive({ quantity: 10 })).value).toBe(123.45);
  expect(await costsOf(receive({ price: 33.3333 }))).toEqual([3334, 3333, 3333]);
  expect(await costsOf(receive({ amount: 0.02 }))).toEqual([1, 1, 0]);
  expect((await receive({ quantity: 1000, amount: 1006.5 })).value).toBe(1006.5);
  expect(await costsOf(admin.call(loading.load, { slotId, quantity: 2 }))).toEqual([1235, 1234]);
  expect(await costsOf(admin.call(loading.load, { slotId, quantity: 3, amount: 10 }))).toEqual([334, 333, 333]);
  await expect(receive({ price: 1, amount: 3 })).rejects.toThrow('the unit price or the amount');
  expect(await refusal(loading.load, { slotId, quantity: 1, storeroomId, amount: 1 })).toBeDefined();

  const opening = { status: 'grinding', orgId, lines: [{ productId, quantity: 3, amount: 50 }] } as const;
  expect(await costsOf(admin.call(stores.opening, opening))).toEqual([1667, 1667, 1666]);
  const back = { storeroomId, piles: [{ productId, status: 'grinding', place: 'grinder', quantity: 3 }] } as const;
  await expect(admin.call(regrinding.receiveBack, back)).rejects.toThrow('Cost per piece cannot be empty');
  expect(
    (await costsOf(admin.call(regrinding.receiveBack, { ...back, amount: 20 }))).toSorted((a, b) => a - b),
  ).toEqual([666, 667, 667]);
  await shop.undo(await shop.latest('receiveBack'));
  await shop.expectClean();
});

test("a count's surplus is worth what so many cost at the product's price", async () => {
  const shop = await startApprovalsShop({ product: { price: 33.3333 } });
  const count = await shop.startCount();
  await count.enter(13);
  await count.submit();

  expect(await shop.queue()).toMatchObject([{ quantity: 3, value: 100 }]);
  await shop.admin.call(approvals.approve, { keys: await shop.openKeys() });
  expect(await shop.ledger({ action: 'surplus' })).toMatchObject([{ quantity: 3, value: 100 }]);
  await shop.expectClean();
});
