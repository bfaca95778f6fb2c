import { expect, test } from 'vitest';
import { productImport } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { day, hour } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { losses } from '@shared/crib/losses';
import { movements } from '@shared/crib/movements';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { regrinding } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { tools } from '@shared/crib/tools';
import { months } from '@shared/plant/months';
import { consignment, consignmentEntries } from '@shared/purchasing/consignment';
import { purchaseOrders } from '@shared/purchasing/orders';
import { loading } from '@shared/stock/loading';
import { hasConsignment } from '@shared/stock/lookups';
import { pileOf } from '@shared/stock/piles';
import { productStock } from '@shared/stock/product-stock';
import { bindingImport } from '@shared/stock/slot-import';
import { slots } from '@shared/stock/slots';
import { statement } from '@shared/stock/statement';
import { stockCheck } from '@shared/stock/stock-check';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { startApprovalsShop } from '../../../support/approvals';
import { startLinkedShop } from '../../../support/cabinet';
import type { Client } from '../../../support/client';
import { fileOf, readSheet } from '../../../support/sheets';

async function markConsigned(admin: Client) {
  const [dealer] = (await admin.call(suppliers.list, {})).rows;
  await admin.call(suppliers.edit, { ...dealer, consigned: true });
  return dealer.id;
}

/** A slot with `own` of our pieces at 12.50, and then `theirs` of the dealer's at 20. */
async function startConsigned({ own = 0, theirs = 6, product = {} } = {}) {
  const shop = await startApprovalsShop({ onHand: own, product });
  const { admin, slotId, clock } = shop;
  const supplierId = await markConsigned(admin);
  clock.advance(hour);
  if (theirs > 0) await admin.call(loading.load, { slotId, quantity: theirs, price: 20 });
  const approveAll = async () => admin.call(approvals.approve, { keys: await shop.openKeys() });

  return {
    ...shop,
    supplierId,
    approveAll,
    figures: () => admin.call(consignment.totals, {}),
    stock: () => admin.call(productStock.totals, {}),
    putBack: async (status: string) =>
      admin.call(returns.putBack, { piles: await shop.returnedPiles({ status }), slotId }),
    voidLatest: async () => admin.call(movements.void, { id: (await shop.latest()).id, note: 'Mistake' }),
    async count(counted: number) {
      clock.advance(hour);
      const count = await shop.startCount();
      await count.enter(counted);
      await count.submit();
      await approveAll();
      clock.advance(hour);
    },
  };
}

test('consigned pieces can be taken but add no value, and a take owes each once, after our own are used up', async () => {
  const shop = await startConsigned({ own: 2 });
  const { admin, figures, stock, supplierId, productId } = shop;
  expect(await stock()).toMatchObject({ quantity: 8, consigned: 6, value: 25 });
  expect((await admin.call(slots.list, { productId })).rows).toMatchObject([{ onHand: 8, value: 25 }]);
  expect(await figures()).toMatchObject({ onHand: 6, onHandValue: 120, received: 6, owed: 0 });

  await shop.take(3);
  expect((await shop.ledger())[0]).toMatchObject({ action: 'take', charge: 45, consignedValue: 20 });
  expect((await admin.call(consignment.list, { supplierId })).rows).toMatchObject([
    { supplierName: 'Dealer', productId, onHand: 5, onHandValue: 100, used: 1, usedAmount: 20, lost: 0, owed: 20 },
  ]);
  expect((await admin.call(consignment.list, { supplierId: supplierId + 1 })).rows).toEqual([]);
  expect(await stock()).toMatchObject({ quantity: 5, value: 0 });

  await shop.voidLatest();
  expect(await figures()).toMatchObject({ onHand: 6, used: 0, owed: 0 });
  expect((await admin.call(consignmentEntries.list, {})).rows).toEqual([]);
  expect(await stock()).toMatchObject({ quantity: 8, value: 25 });
  expect(await shop.worker.attempt(consignment.list, {})).toMatchObject({ code: 403 });
  await shop.expectClean();
});

test('a wrong take that is put back is the supplier’s again, and a used piece that comes back is ours for good', async () => {
  const shop = await startConsigned({ theirs: 2 });
  const { admin, figures, stock, storeroomId, slotId } = shop;
  await shop.cameBack('wrongTake', 1);
  expect(await figures()).toMatchObject({ onHand: 1, used: 1 });
  await shop.expectVoidable(() => shop.putBack('takenIncorrectly'));
  await shop.putBack('takenIncorrectly');
  expect(await figures()).toMatchObject({ onHand: 2, used: 0, owed: 0 });
  expect((await admin.call(consignmentEntries.list, {})).rows).toMatchObject([
    { action: 'putBack', kind: 'used', quantity: -1, amount: -20 },
    { action: 'take', kind: 'used', quantity: 1, amount: 20 },
  ]);

  await shop.cameBack('changeLine', 1);
  await shop.cameBack('grinding', 1);
  await shop.putBack('changeLine');
  await admin.call(regrinding.receiveBack, { piles: await shop.regrindPiles(), storeroomId, cost: 5, size: 'Shorter' });
  await admin.call(loading.load, { slotId, storeroomId, quantity: 1 });
  await shop.cameBack('wrongTake', 2);
  await shop.putBack('takenIncorrectly');
  expect(await stock()).toMatchObject({ quantity: 2, consigned: 0, value: 5 });
  await shop.take(2);
  expect(await figures()).toMatchObject({ onHand: 0, used: 2, owed: 40 });
  await shop.expectClean();
});

test('a lent tool is bought by its first loan, unless that was a wrong take', async () => {
  const shop = await startConsigned({ theirs: 1, product: { kind: 'lent' } });
  const { admin, figures, productId, storeroomId, worker } = shop;
  const held = { productId, storeroomId, userId: worker.id, quantity: 1 };
  await shop.take(1);
  await admin.call(tools.return, { ...held, reason: 'wrongTake' });
  expect(await figures()).toMatchObject({ onHand: 1, owed: 0 });

  for (const reason of [undefined, 'wrongTake'] as const) {
    await admin.call(tools.issue, held);
    await admin.call(tools.return, { ...held, reason });
    expect(await figures()).toMatchObject({ onHand: 0, used: 1, owed: 20 });
  }
  expect(await admin.call(statement.totals, {})).toMatchObject({ inValue: 40, outValue: 20, closingValue: 20 });
  await shop.expectClean();
});

test('a shortage takes our own pieces first, and a later count or a late slip undoes the loss of the others', async () => {
  const shop = await startConsigned({ own: 1 });
  const { admin, figures, stock, slotId, worker } = shop;
  const occurredAt = (await shop.ledger())[0].occurredAt;
  await shop.count(4);
  expect(await figures()).toMatchObject({ onHand: 4, used: 0, lost: 2, lostAmount: 40, owed: 40 });

  await admin.call(tools.take, { slotId, userId: worker.id, quantity: 2, occurredAt });
  expect(await figures()).toMatchObject({ onHand: 4, used: 1, lost: 1, owed: 40 });

  await shop.count(6);
  expect(await figures()).toMatchObject({ onHand: 5, used: 1, lost: 0, owed: 20 });
  expect(await stock()).toMatchObject({ quantity: 6, consigned: 5, value: 12.5 });
  await shop.expectClean();
});

test('an approved loss is owed until the piece is found unused and put back', async () => {
  const shop = await startConsigned({ theirs: 3 });
  const { admin, figures, storeroomId, db } = shop;
  await shop.loseFromSlot(2);
  expect(await figures()).toMatchObject({ onHand: 3, lost: 0 });
  await shop.approveAll();
  expect(await figures()).toMatchObject({ onHand: 1, lost: 2, lostAmount: 40 });

  const lost = await db.selectFrom('tool').select('code').where('status', '=', 'lost').orderBy('id').execute();
  for (const [index, reason] of (['wrongTake', 'scrap'] as const).entries())
    await admin.call(losses.found, { code: lost[index].code, storeroomId, reason });
  await admin.call(approvals.pass, { keys: await shop.openKeys() });
  await shop.putBack('takenIncorrectly');
  expect(await figures()).toMatchObject({ onHand: 2, used: 0, lost: 1, owed: 20 });
  await shop.expectClean();
});

test('a delivery is consigned as its supplier usually is or as it says, and sending it back owes nothing', async () => {
  const shop = await startConsigned({ theirs: 0 });
  const { admin, figures, productId, storeroomId, supplierId, given } = shop;
  const delivery = (quantity: number) => ({ storeroomId, lines: [{ productId, quantity, price: 10 }] });
  await admin.call(stores.receive, delivery(4));
  await admin.call(stores.receive, { ...delivery(1), consigned: false });
  await admin.call(stores.receive, { ...delivery(2), supplierName: 'Other', consigned: true });
  await admin.call(stores.opening, { ...delivery(8), status: 'unused' });
  await admin.call(stores.opening, { ...delivery(16), status: 'unused', consigned: true });
  await admin.call(stores.receive, delivery(32));
  await shop.voidLatest();

  const piles = (await admin.call(stores.list, {})).rows;
  expect(piles).toMatchObject([
    { consignorId: supplierId, quantity: 20, value: 0 },
    { consignorId: null, quantity: 9, value: 90 },
    { consignorName: 'Other', quantity: 2, value: 0 },
  ]);
  expect((await admin.call(storerooms.list, {})).rows).toMatchObject([{ quantity: 31, value: 90 }]);
  await admin.call(stores.sendBack, { piles: [pileOf(piles[2])], reason: 'Not needed' });
  expect(await figures()).toMatchObject({ onHand: 20, received: 22, sentBack: 2, owed: 0 });
  expect(await admin.call(statement.totals, {})).toMatchObject({ sentBackQty: 2, sentBackValue: 0, closingValue: 90 });

  const used = { ...delivery(1), status: 'unused', condition: 'used', consigned: true } as const;
  expect((await admin.attempt(stores.opening, used)).fields).toHaveProperty('consigned');
  const nobodys = await given.product({ supplierName: '', supplierContact: '' });
  const lines = [{ productId: nobodys.id, quantity: 1 }];
  expect(await shop.refusal(stores.receive, { storeroomId, lines, consigned: true })).toBe(
    'stores.error.consignedByWhom',
  );
  await shop.expectClean();
});

test('a receipt against an order is consigned too', async () => {
  const { admin, figures, stock, productId, storeroomId, supplierId } = await startConsigned({ theirs: 0 });
  const lines = [{ productId, quantity: 4 }];
  const order = await admin.call(purchaseOrders.add, { supplierId, lines: [{ ...lines[0], price: 9 }] });
  await admin.call(stores.receive, { storeroomId, purchaseOrderId: order.id, lines });
  expect(await figures()).toMatchObject({ onHand: 4, onHandValue: 36, owed: 0 });
  expect(await stock()).toMatchObject({ quantity: 4, onOrder: 0, value: 0 });
});

test('a closed month keeps its stock value and what it owed, and a void counts in the next', async () => {
  const shop = await startConsigned({ own: 2 });
  await shop.take(3);
  const [take] = await shop.ledger();
  const month = take.occurredAt.slice(0, 7);
  const open = await shop.admin.call(statement.totals, { month });
  expect(open).toMatchObject({ inQty: 8, inValue: 25, outQty: 3, outValue: 25, closingQty: 5, closingValue: 0 });

  shop.clock.advance(31 * day);
  const admin = await shop.as(shop.admin.id);
  await admin.call(months.close, { month });
  await admin.call(movements.void, { id: take.id, note: 'Mistake' });
  expect(await admin.call(statement.totals, { month })).toEqual(open);
  expect(await admin.call(statement.totals, {})).toMatchObject({ openingValue: 0, closingQty: 8, closingValue: 25 });
  const before = { beginTime: `${month}-01`, endTime: `${month}-28` };
  expect(await admin.call(consignment.totals, before)).toMatchObject({ used: 1, owed: 20 });
  expect(await admin.call(consignment.totals, {})).toMatchObject({ onHand: 6, used: -1, owed: -20 });
  expect((await admin.call(stockCheck, {})).differences).toEqual([]);
});

test('the stock check reports a consigned piece that is neither on hand nor owed', async () => {
  const { admin, act, db } = await startConsigned();
  const differences = async () => (await admin.call(stockCheck, {})).differences;
  await act(({ tx }) => tx.updateTable('toolTotal').set({ consigned: 5 }).execute());
  expect(await differences()).toMatchObject([{ kind: 'consignment', recorded: '5', ledger: '6' }]);

  const { id } = await db.selectFrom('tool').select('id').executeTakeFirstOrThrow();
  await act(({ tx }) => tx.updateTable('tool').set({ consigned: 0 }).where('id', '=', id).execute());
  expect(await differences()).toContainEqual(
    expect.objectContaining({ kind: 'consignment', recorded: '5 / 100.00', ledger: '6 / 120.00' }),
  );
});

test('what a cabinet reports and a refill order loads is consigned, and a repeated take is owed once', async () => {
  const { admin, device, slot, operator, kept } = await startLinkedShop({ onHand: 0 });
  const { slotId } = slot;
  expect(await admin.call(hasConsignment, {})).toBe(false);
  await markConsigned(admin);
  expect(await admin.call(hasConsignment, {})).toBe(true);

  const take = { seq: 2, type: 'take', slot: slotId, person: operator.id, quantity: 2 };
  for (const event of [{ ...take, seq: 1, type: 'load', quantity: 5 }, take, take]) {
    device.sendEvent(event);
    await device.next('stored');
  }
  expect(await kept()).toEqual([]);
  const lines = [{ slotId, quantity: 4 }];
  const [{ id }] = (await admin.call(newOrders.replenish, { name: 'Refill', receiverId: admin.id, lines })).orders;
  for (const step of [orderSteps.accept, orderSteps.start]) await admin.call(step, { id });
  const lineId = (await admin.call(cabinetOrders.get, { id })).lines[0].id;
  await admin.call(orderSteps.load, { id, lineId, quantity: 4, source: 'supplier' });
  expect(await admin.call(consignment.totals, {})).toMatchObject({ received: 9, onHand: 7, used: 2, owed: 25 });
});

test('both imports enter consigned opening stock, and the export lists it', async () => {
  const { admin, cabinet, takeSlots, storeroom } = await startConsigned({ theirs: 0 });
  const products = (...rows: unknown[][]) => ({
    file: fileOf([['Name', 'Specification', 'Category', 'Brand', 'Price', 'Supplier', 'Stock', '寄售'], ...rows]),
    storeroomId: storeroom.id,
  });
  const refused = await admin.attempt(productImport.upload, products(['Tap', 'M6', 'Taps', 'Acme', 10, '', 3, '是']));
  expect(JSON.stringify(refused)).toContain('has no supplier');
  await admin.call(
    productImport.upload,
    products(['Tap', 'M6', 'Taps', 'Acme', 10, 'Other', 3, '是'], ['Tap', 'M8', 'Taps', 'Acme', 10, 'Other', 5, '']),
  );
  const slotRows = [
    ['Cabinet name', 'Position', 'Material code', 'Stock', 'Consigned'],
    [cabinet.name, takeSlots[0].position, '', 4, 'Yes'],
  ];
  await admin.call(bindingImport.upload, { file: fileOf(slotRows) });

  expect(await admin.call(productStock.totals, {})).toMatchObject({ quantity: 12, consigned: 7, value: 50 });
  const { rows } = readSheet(await admin.download(consignment.export, {}));
  expect(rows).toMatchObject([
    { Supplier: 'Dealer', 'Here now': 4, 'Their value': 50 },
    { Supplier: 'Other', 'Here now': 3, 'Their value': 30 },
    { 'Here now': 7, 'Their value': 80 },
  ]);
});
