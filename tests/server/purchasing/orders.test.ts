import { expect, test } from 'vitest';
import { utils } from 'xlsx';
import { alarms } from '@shared/alarms/alarms';
import { merging } from '@shared/catalogue/merging';
import { suppliers } from '@shared/catalogue/suppliers';
import { taxBasis } from '@shared/catalogue/tax';
import { day } from '@shared/core/time';
import { purchaseOrders } from '@shared/purchasing/orders';
import { productStock } from '@shared/stock/product-stock';
import { stores } from '@shared/stock/stores';
import { find } from '@shared/system/find';
import { sweepAlarms } from '@server/alarms/episodes';
import { draftOrders } from '@server/purchasing/orders/write-orders';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

/** It is 10 March 2026, and orders above 5,000 need approval. */
async function buyingShop() {
  const shop = await startShop();
  const { admin, given } = shop;
  const supplier = await admin.call(suppliers.add, { name: 'Hengfeng' });
  const insert = await given.product({ productName: 'Insert', kind: 'consumable', price: 12.5 });
  const drill = await given.product({ productName: 'Drill', kind: 'consumable', price: 100 });
  const buyer = await given.user({ role: 'storekeeper' });
  const form = (inserts: number, drills = 0, more = {}) => ({
    supplierId: supplier.id,
    lines: [
      { productId: insert.id, quantity: inserts },
      { productId: drill.id, quantity: drills },
    ].filter(({ quantity }) => quantity > 0),
    ...more,
  });
  return {
    ...shop,
    supplier,
    insert,
    drill,
    buyer,
    form,
    onOrder: async () =>
      Object.fromEntries((await admin.call(productStock.list, {})).rows.map((row) => [row.productName, row.onOrder])),
    pending: async (kind) =>
      (await admin.call(alarms.list, { kind, status: 'pending' })).rows.map((one) => one.content),
  };
}

test('an order above the limit waits for an approver, and is not on order until then', async () => {
  const { admin, buyer, form, onOrder, pending, insert, supplier, given } = await buyingShop();
  const small = await buyer.call(purchaseOrders.add, form(400));
  expect(small).toMatchObject({ code: 'CG26030001', status: 'placed', amount: 5000, approverName: '', withTax: null });
  const large = await buyer.call(purchaseOrders.add, form(1, 50));
  expect(large).toMatchObject({
    status: 'awaitingApproval',
    amount: 5012.5,
    placedAt: null,
    contents: expect.stringMatching(/^Insert.* \+1$/),
  });
  expect(await onOrder()).toEqual({ Insert: 400, Drill: 0 });
  expect(await pending('orderToApprove')).toEqual([`${buyer.userName} asks for approval of CG26030002, to Hengfeng.`]);
  const { id } = large;
  await expect(buyer.call(purchaseOrders.approve, { id })).rejects.toThrow(/No permission/);

  expect((await admin.call(purchaseOrders.reject, { id, reason: 'Too many drills' })).status).toBe('draft');
  expect(await pending('orderToApprove')).toEqual([]);
  const again = await buyer.call(purchaseOrders.place, { id });
  await buyer.call(purchaseOrders.edit, { id, ...form(1, 90) });
  await expect(admin.call(purchaseOrders.approve, { id, version: again.version })).rejects.toThrow(/has changed/);
  const approved = await admin.call(purchaseOrders.approve, { id });
  expect(approved).toMatchObject({ status: 'placed', buyerName: buyer.userName, approverName: admin.userName });
  expect(approved.events.map(({ action }) => action).join()).toBe('add,submit,reject,submit,edit,submit,approve');
  expect(await onOrder()).toEqual({ Insert: 401, Drill: 90 });

  expect((await admin.call(purchaseOrders.add, form(0, 70))).status).toBe('placed');
  const unpriced = { supplierId: supplier.id, lines: [{ productId: insert.id, quantity: 9000, price: 0 }] };
  expect((await buyer.call(purchaseOrders.add, unpriced)).status).toBe('awaitingApproval');
  const operator = await given.user({ role: 'operator' });
  await expect(operator.call(purchaseOrders.get, { id })).rejects.toThrow(/No permission/);
  expect(await buyer.call(find.scan, { text: 'cg26030002' })).toMatchObject({ kinds: ['purchaseOrder'], hit: { id } });
  expect(await buyer.call(find.search, { text: '30002' })).toMatchObject([{ kind: 'purchaseOrder', hits: [{ id }] }]);
});

test('a placed order cannot be changed past its approval', async () => {
  const { admin, buyer, form, onOrder, drill, insert, supplier } = await buyingShop();
  const { id } = await buyer.call(purchaseOrders.add, form(100));
  const change = (client, lines) => client.call(purchaseOrders.edit, { id, supplierId: supplier.id, lines });
  const drills = (quantity: number, price?: number) => ({ productId: drill.id, quantity, price });

  expect((await change(buyer, [drills(50)])).amount).toBe(5000);
  await expect(change(buyer, [drills(51)])).rejects.toThrow(/needs approval/);
  expect(await change(admin, [drills(80)])).toMatchObject({ status: 'placed', approverName: admin.userName });
  for (const lines of [[drills(70, 101)], [drills(80, 0)], [drills(60), { productId: insert.id, quantity: 1 }]])
    await expect(change(buyer, lines)).rejects.toThrow(/needs approval/);
  const lowered = await change(buyer, [drills(70, 95)]);
  expect(lowered.events.at(-1)).toMatchObject({
    amount: 6650,
    changes: [{ before: { quantity: 80, price: 100 }, after: { quantity: 70, price: 95 } }],
  });
  expect((await change(buyer, [drills(60)])).lines).toMatchObject([{ price: 95 }]);
  expect(await onOrder()).toEqual({ Insert: 0, Drill: 60 });

  const other = await admin.call(suppliers.add, { name: 'Other' });
  await expect(admin.call(purchaseOrders.edit, { ...form(1), id, supplierId: other.id })).rejects.toThrow(
    /cannot change/,
  );
  await expect(change(admin, [drills(1, 5), drills(1, 6)])).rejects.toThrow(/listed twice/);
  await expect(change(admin, [drills(999_999, 9_999_999)])).rejects.toThrow(/thousand million/);
  await expect(change(admin, [{ productId: 999, quantity: 1 }])).rejects.toThrow(/no product with the id 999/);

  await admin.call(suppliers.edit, { ...supplier, enabled: false });
  await expect(admin.call(purchaseOrders.add, form(1))).rejects.toThrow(/Hengfeng.*disabled/);
  await expect(change(admin, [drills(61)])).rejects.toThrow(/Hengfeng.*disabled/);
  expect(await buyer.call(purchaseOrders.cancel, { id })).toMatchObject({
    status: 'cancelled',
    open: 0,
    closedShort: 60,
  });
  await expect(change(admin, [drills(1)])).rejects.toThrow(/CG26030001 is “Cancelled”/);
  expect(await onOrder()).toEqual({ Insert: 0, Drill: 0 });
});

test('a passed promise raises one alarm, until the pieces come, are promised anew or are given up', async () => {
  const { admin, given, as, clock, services, form, insert, drill, supplier } = await buyingShop();
  const { id: storeroomId } = await given.storeroom();
  const lines = [
    { productId: insert.id, quantity: 20 },
    { productId: drill.id, quantity: 5, promisedOn: '2026-03-20' },
  ];
  const { id } = await admin.call(purchaseOrders.add, form(0, 0, { lines, promisedOn: '2026-03-11' }));
  let client = admin;
  const late = async () =>
    (await client.call(alarms.list, { kind: 'deliveryOverdue', status: 'pending' })).rows.map((one) => one.content);
  async function after(days: number) {
    clock.advance(days * day);
    client = { ...admin, ...(await as(admin.id)) };
    await sweepAlarms({ services, signal: new AbortController().signal });
    return late();
  }
  const receive = (quantity: number) =>
    client.call(stores.receive, { storeroomId, purchaseOrderId: id, lines: [{ productId: insert.id, quantity }] });

  expect(await after(1)).toEqual([]);
  expect(await after(1)).toEqual(['Hengfeng promised CG26030001 for 2026-03-11. Pieces overdue: 20.']);
  await expect(client.call(purchaseOrders.closeShort, { id })).rejects.toThrow(/Cancel one on which nothing has come/);
  await receive(15);
  expect(await late()).toEqual([expect.stringContaining('overdue: 5.')]);
  expect((await client.call(purchaseOrders.list, { overdue: true })).rows).toMatchObject([{ id, dueOn: '2026-03-11' }]);
  await expect(client.call(purchaseOrders.cancel, { id })).rejects.toThrow(/Close a partly received one short/);
  for (const fewer of [form(14, 5), form(0, 5)])
    await expect(client.call(purchaseOrders.edit, { ...fewer, id })).rejects.toThrow(/15 have come already/);

  await client.call(purchaseOrders.promise, { id, promisedOn: '2026-03-13' });
  expect(await late()).toEqual([]);
  expect(await after(2)).toEqual([expect.stringContaining('2026-03-13. Pieces overdue: 10.')]);
  const closed = await client.call(purchaseOrders.closeShort, { id, reason: 'Discontinued' });
  expect(closed).toMatchObject({ status: 'closedShort', quantity: 25, received: 15, open: 0, closedShort: 10 });
  expect(await late()).toEqual([]);
  await expect(receive(1)).rejects.toThrow(/CG26030001 was closed short/);
  expect(await client.call(purchaseOrders.reopen, { id })).toMatchObject({ status: 'partlyReceived', open: 10 });
  await expect(client.call(suppliers.remove, { ids: [supplier.id] })).rejects.toThrow(/has history/);
});

test("one click adds to a supplier's draft, a second one orders nothing twice, and a merge keeps the amount", async () => {
  const { admin, act, supplier, insert, drill, onOrder } = await buyingShop();
  const other = await admin.call(suppliers.add, { name: 'Other' });
  const draft = async (...wanted) => (await act((work) => draftOrders(work, wanted))).map(({ code }) => code);
  const inserts = { supplierId: supplier.id, productId: insert.id, quantity: 30, seenOnOrder: 0 };
  const drills = { supplierId: other.id, productId: drill.id, quantity: 2, seenOnOrder: 0 };

  expect(await draft(inserts, drills)).toEqual(['CG26030001', 'CG26030002']);
  expect(await draft(inserts, drills)).toEqual([]);
  const more = [
    { ...inserts, quantity: 10, seenOnOrder: 30 },
    { ...drills, supplierId: supplier.id, quantity: 12 },
  ];
  expect(await draft(...more)).toEqual(['CG26030001']);
  const [{ id }] = (await admin.call(purchaseOrders.list, { supplierId: supplier.id })).rows;
  const order = await admin.call(purchaseOrders.get, { id });
  expect(order).toMatchObject({ status: 'draft', amount: 1500, lines: [{ quantity: 40 }, { quantity: 10 }] });
  expect(await onOrder()).toEqual({ Insert: 0, Drill: 0 });

  await admin.call(purchaseOrders.place, { id });
  await admin.call(merging.merge, { fromId: drill.id, intoId: insert.id });
  expect(await admin.call(purchaseOrders.get, { id })).toMatchObject({
    amount: 1500,
    lines: [{ productId: insert.id, quantity: 50, price: 30 }],
  });
  expect((await admin.call(purchaseOrders.list, { productId: insert.id })).total).toBe(2);
});

test("the supplier's workbook has tax once the factory names one, and says when it is no order yet", async () => {
  const { admin, form } = await buyingShop();
  const { id } = await admin.call(purchaseOrders.add, form(3, 1, { draft: true, note: 'Gate 2' }));
  const sheet = async () =>
    utils.sheet_to_json<unknown[]>(readSheet(await admin.download(purchaseOrders.workbook, { id })).sheet, {
      header: 1,
    });
  const drafted = await sheet();
  expect(drafted[0].slice(-2)).toEqual(['Unit price', 'Amount']);
  expect(drafted.flat()).toEqual(expect.arrayContaining([137.5, 'Draft: this is not a valid order.', 'Note: Gate 2']));

  await admin.call(taxBasis.say, { side: 'gross', usualRate: 13 });
  const placed = await admin.call(purchaseOrders.place, { id });
  expect(placed).toMatchObject({ amount: 137.5, net: 121.69, tax: 15.81, gross: 137.5, withTax: true });
  const rows = await sheet();
  expect(rows.slice(0, 2).map((row) => row.slice(-5))).toEqual([
    ['Gross price', 'Net', 'Tax (%)', 'Tax', 'Gross'],
    [12.5, 33.19, 13, 4.31, 37.5],
  ]);
  expect(rows.flat().join()).not.toContain('not a valid order');
});
