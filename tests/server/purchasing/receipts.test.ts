import { expect, test } from 'vitest';
import { merging } from '@shared/catalogue/merging';
import { suppliers } from '@shared/catalogue/suppliers';
import { movements } from '@shared/crib/movements';
import { orderSteps } from '@shared/crib/order-steps';
import { purchaseOrders } from '@shared/purchasing/orders';
import { receipts } from '@shared/purchasing/receipts';
import { deliveries } from '@shared/stock/deliveries';
import { loading } from '@shared/stock/loading';
import { stores } from '@shared/stock/stores';
import { startOrderShop } from '../../support/cabinet-orders';
import { readSheet } from '../../support/sheets';
import { startStores } from '../../support/stores';

/** The product costs 12.50 at its usual dealer. Orders go to Acme, at 10. */
async function startBuying() {
  const shop = await startStores({ onHand: 0 });
  const { admin, productId, storeroomId } = shop;
  const acme = await admin.call(suppliers.add, { name: 'Acme' });
  const delivery = (purchaseOrderId: number | null, quantity: number, more = {}, line = {}) => ({
    storeroomId,
    purchaseOrderId,
    lines: [{ productId, quantity, ...line }],
    ...more,
  });
  return {
    ...shop,
    acme,
    delivery,
    order: (quantity: number, more = {}) =>
      admin.call(purchaseOrders.add, { supplierId: acme.id, lines: [{ productId, quantity, price: 10 }], ...more }),
    /** Resolves to its ledger entry. */
    async receive(...given: Parameters<typeof delivery>) {
      await admin.call(stores.receive, delivery(...given));
      return shop.latest('receive');
    },
    async sendBack(quantity: number, more = {}, pile = {}) {
      const piles = [shop.storedPile(quantity, pile)];
      return { id: (await admin.call(stores.sendBack, { piles, reason: 'Chipped', ...more })).movementId };
    },
    /** Ordered, received, open and closed short. */
    async figures(id: number) {
      const { status, quantity, received, open, closedShort } = await admin.call(purchaseOrders.get, { id });
      return [status, quantity, received, open, closedShort];
    },
  };
}

test('a receipt takes its supplier and price from the order, and asks before it differs from it', async () => {
  const shop = await startBuying();
  const { admin, productId, delivery, receive, figures } = shop;
  const { id, code } = await shop.order(10);
  const first = await receive(id, 4, { occurredAt: '2026-03-09 08:00:00' });
  expect(await admin.call(movements.get, first)).toMatchObject({ value: 40, documentCode: code });
  expect((await admin.call(deliveries.scan, { text: code.toLowerCase() })).order).toMatchObject({
    supplierName: 'Acme',
    lines: [{ productId, open: 6, price: 10, isUsual: false }],
  });

  const other = await shop.given.product({ productName: 'Drill' });
  const twoBatches = [4, 3].map((quantity) => ({ productId, quantity, batch: `B${quantity}` }));
  for (const [input, field, words] of [
    [delivery(id, 1, { lines: twoBatches }), 'acceptMore', '7 delivered, 6 awaited'],
    [delivery(id, 1, { acceptMore: true }, { price: 11 }), 'acceptPrice', 'delivered at 11.00, ordered at 10.00'],
    [delivery(id, 2, {}, { amount: 20.01 }), 'acceptPrice', 'delivered at 10.005'],
    [delivery(id, 1, {}, { productId: other.id }), 'acceptUnordered', 'Drill'],
    [delivery(id, 1, { supplierName: 'Dealer' }), 'supplierName', 'placed with Acme'],
  ] as const)
    expect((await admin.attempt(stores.receive, input)).fields).toEqual({ [field]: expect.stringContaining(words) });
  expect(await shop.inStoreroom()).toEqual({ unused: 4 });
  expect(await figures(id)).toEqual(['partlyReceived', 10, 4, 6, 0]);

  const unordered = await receive(id, 2, { acceptUnordered: true }, { productId: other.id });
  expect(await figures(id)).toEqual(['partlyReceived', 12, 6, 6, 0]);
  await shop.undo(unordered);
  expect((await admin.call(purchaseOrders.get, { id })).lines).toHaveLength(1);

  await receive(id, 8, { acceptMore: true, acceptPrice: true }, { price: 11 });
  expect(await figures(id)).toEqual(['received', 12, 12, 0, 0]);
  expect((await admin.call(receipts.list, { purchaseOrderId: id })).rows).toMatchObject([
    { supplierName: 'Acme', quantity: 8, price: 11, amount: 88, purchaseOrderCode: code },
    { supplierName: 'Acme', quantity: 4, price: 10, amount: 40, occurredAt: '2026-03-09 08:00:00' },
  ]);

  // The extra pieces were only extra because of the receipt that was wrong.
  await shop.undo(first);
  expect(await figures(id)).toEqual(['partlyReceived', 10, 8, 2, 0]);
  await shop.expectClean();
});

test('an order that is unplaced, closed or with a disabled supplier takes no receipt, and a void leaves it closed', async () => {
  const shop = await startBuying();
  const { admin, acme, order, receive, figures } = shop;
  const accepting = { acceptMore: true, acceptPrice: true, acceptUnordered: true };
  const refusal = (id: number) => shop.refusal(stores.receive, shop.delivery(id, 1, accepting));
  const [draft, cancelled, short, whole, open] = [
    await order(5, { draft: true }),
    await order(5),
    await order(5),
    await order(1),
    await order(5),
  ];
  await admin.call(purchaseOrders.cancel, cancelled);
  await receive(whole.id, 1);
  await receive(short.id, 1);
  const mistake = await receive(short.id, 2);
  await admin.call(purchaseOrders.closeShort, short);

  expect(await refusal(draft.id)).toBe('receipt.error.unplaced');
  expect(await refusal(cancelled.id)).toBe('receipt.error.finished');
  expect(await refusal(whole.id)).toBe('receipt.error.finished');
  expect(await refusal(short.id)).toBe('receipt.error.closedShort');
  expect(await refusal(9999)).toBe('common.error.choiceGone');
  expect(await shop.refusal(deliveries.scan, { text: short.code })).toBe('receipt.error.closedShort');
  expect(await admin.call(deliveries.awaited)).toMatchObject([{ id: open.id }]);

  await shop.undo(mistake);
  expect(await figures(short.id)).toEqual(['closedShort', 5, 1, 0, 4]);

  await admin.call(suppliers.edit, { ...acme, enabled: false });
  expect(await refusal(open.id)).toBe('supplier.error.disabled');
  expect(await shop.inStoreroom()).toEqual({ unused: 2 });
});

test('returned pieces await a replacement or are closed short, and a void or a merge keeps the figures', async () => {
  const shop = await startBuying();
  const { admin, productId, receive, sendBack, figures } = shop;
  const { id } = await shop.order(10);
  await receive(id, 12, { acceptMore: true });

  const beyond = await sendBack(3);
  expect(await figures(id)).toEqual(['closedShort', 10, 9, 0, 1]);
  await shop.undo(beyond);
  expect(await figures(id)).toEqual(['received', 12, 12, 0, 0]);
  await sendBack(2);
  expect(await figures(id)).toEqual(['received', 10, 10, 0, 0]);

  const replaced = await sendBack(4, { awaitsReplacement: true });
  expect(await figures(id)).toEqual(['partlyReceived', 10, 6, 4, 0]);
  const replacement = await receive(id, 4);
  expect(await figures(id)).toEqual(['received', 10, 10, 0, 0]);

  const twin = await shop.given.product();
  await admin.call(merging.merge, { fromId: productId, intoId: twin.id });
  await shop.undo(replaced);
  expect(await figures(id)).toEqual(['received', 14, 14, 0, 0]);
  await shop.undo(replacement);
  expect(await figures(id)).toEqual(['received', 10, 10, 0, 0]);
  await sendBack(1, { awaitsReplacement: true });
  expect(await figures(id)).toEqual(['partlyReceived', 10, 9, 1, 0]);
  expect(await admin.call(receipts.totals, { productId: twin.id })).toEqual({ quantity: 9, amount: 90 });
  await shop.expectClean();
});

test('one return is split by supplier and order, in the list and on its note', async () => {
  const shop = await startBuying();
  const { admin, acme, receive, sendBack, figures } = shop;
  await shop.given.received(shop.storeroomId, shop.productId, 1, 500);
  await receive(null, 2, { note: 'DN-1' });
  const [a, b] = [await shop.order(3), await shop.order(5)];
  await receive(a.id, 3);
  const newest = await receive(b.id, 5, {}, { batch: 'L9' });

  const pileIds = (await admin.call(stores.list)).rows.map(({ id }) => id);
  expect(await admin.call(deliveries.returnable, { pileIds })).toMatchObject([
    { receiptId: newest.id, quantity: 5, supplierName: 'Acme', purchaseOrderCode: b.code },
    { quantity: 3, purchaseOrderCode: a.code },
    { quantity: 2, supplierName: 'Dealer', purchaseOrderCode: null },
    { quantity: 1 },
  ]);
  await expect(sendBack(6, {}, { receiptId: newest.id })).rejects.toMatchObject({ error: 'tool.error.pileTooSmall' });
  await sendBack(1, {}, { receiptId: newest.id });
  expect([await figures(a.id), await figures(b.id)]).toEqual([
    ['received', 3, 3, 0, 0],
    ['closedShort', 5, 4, 0, 1],
  ]);

  shop.clock.advance(1000);
  const mixed = await sendBack(8, { awaitsReplacement: true });
  expect([await figures(a.id), await figures(b.id)]).toEqual([
    ['placed', 3, 0, 3, 0],
    ['partlyReceived', 5, 2, 2, 1],
  ]);
  const { sheets, reason } = await admin.call(deliveries.returnNote, { movementId: mixed.id });
  expect(reason).toBe('Chipped');
  expect(sheets.slice(-2)).toMatchObject([
    { supplierName: 'Dealer', lines: [{ awaitsReplacement: null }] },
    {
      supplierName: 'Acme',
      lines: [
        { purchaseOrderCode: a.code, quantity: 3, awaitsReplacement: true },
        { purchaseOrderCode: b.code, quantity: 2, batches: ['L9'] },
      ],
    },
  ]);

  expect(await admin.call(receipts.totals, { supplierId: acme.id })).toEqual({ quantity: 2, amount: 20 });
  expect(await admin.call(receipts.totals)).toEqual({ quantity: 2, amount: 20 });
  expect((await admin.call(receipts.list, { endTime: '2026-03-01' })).total).toBe(0);
  expect(readSheet(await admin.download(receipts.export, { note: 'DN-1' })).rows[0]).toMatchObject({
    Supplier: 'Dealer',
    Kind: 'Receipt',
    Quantity: 2,
    Amount: 25,
  });
  const operator = await shop.given.user({ role: 'operator' });
  expect(await shop.refusal(receipts.list, {}, operator)).toBe('common.error.forbidden');
});

test('a supplier who loads a slot delivers against their orders: by name, or oldest first on a refill order', async () => {
  const shop = await startOrderShop({ onHand: 0 });
  const { admin, worker, slotId, productId, product } = shop;
  const order = (quantity: number, price: number) =>
    admin.call(purchaseOrders.add, { supplierId: product.supplierId, lines: [{ productId, quantity, price }] });
  const [a, b] = [await order(5, 10), await order(2, 11)];

  const load = { slotId, purchaseOrderId: a.id };
  expect((await admin.attempt(loading.load, { ...load, quantity: 6 })).error).toBe('receipt.error.acceptMore');
  await admin.call(loading.load, { ...load, quantity: 2 });
  const line = await shop.begin(await shop.replenish(6));
  await worker.call(orderSteps.load, { ...line, quantity: 6, source: 'supplier' });

  expect((await admin.call(receipts.list)).rows).toMatchObject([
    { purchaseOrderId: null, quantity: 1, price: 12.5 },
    { purchaseOrderId: b.id, quantity: 2, price: 11 },
    { purchaseOrderId: a.id, quantity: 3, price: 10 },
    { purchaseOrderId: a.id, quantity: 2, price: 10 },
  ]);
  expect(await admin.call(deliveries.awaited)).toEqual([]);
});
