import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { movements } from '@shared/crib/movements';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { slots } from '@shared/stock/slots';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { takeAgain } from '@server/crib/loans/loans';
import { refusalOf, startOrderShop } from '../../support/cabinet-orders';

test('slots of several cabinets become one order each, or none at all', async () => {
  const { admin, given, heading, slotId, slot, replenish, cabinet } = await startOrderShop();
  const other = await given.stockedSlot({ onHand: 18 });
  const lines = (quantity) => [
    { slotId, quantity: 4 },
    { slotId: other.slotId, quantity },
  ];

  expect(await refusalOf(replenish(0, { lines: lines(3) }))).toBe('plan.error.aboveMaximum');
  expect(await refusalOf(replenish(0, { lines: lines(2), cabinetId: cabinet.id }))).toBe(
    'workOrder.error.otherCabinet',
  );
  expect((await admin.attempt(newOrders.replenish, heading)).msg).toMatch(/no detail data/);
  expect([(await admin.call(cabinetOrders.list)).total, (await slot()).planned]).toEqual([0, 0]);

  const { orders } = await admin.call(newOrders.replenish, { ...heading, lines: lines(2) });
  expect(orders.map(({ code }) => code)).toEqual([expect.stringMatching(/^GD.*0001$/), expect.stringMatching(/0002$/)]);
  expect((await admin.call(cabinetOrders.list)).rows).toMatchObject([
    { cabinetId: other.cabinet.id, quantity: 2, done: 0 },
    { cabinetId: cabinet.id, quantity: 4, done: 0 },
  ]);
  expect(await refusalOf(replenish(1))).toBe('plan.error.alreadyPlanned');
  expect((await admin.call(newOrders.slots, { id: cabinet.id })).toFill).toEqual([]);
});

test('a line is loaded in parts from any source, and finishing short blocks settling until that is cleared', async () => {
  const shop = await startOrderShop();
  const { admin, worker, slotId, read } = shop;
  await shop.given.received(shop.storeroom.id, shop.productId, 4);
  const line = await shop.begin(await shop.replenish(6));
  const { id } = line;
  const load = (quantity, more = {}) => worker.call(orderSteps.load, { ...line, quantity, ...more });
  expect((await read(id)).lines).toMatchObject([{ setAside: 4, left: 6, storeroomName: shop.storeroom.name }]);

  expect(await refusalOf(load(5))).toBe('tool.error.insufficientStock');
  await load(2);
  expect(await refusalOf(load(1, { source: 'supplier', price: 1 }))).toBe('common.error.forbidden');
  await load(2, { source: 'supplier' });
  await admin.call(loading.load, { slotId, quantity: 1 });
  expect(await refusalOf(load(2))).toBe('workOrder.error.aboveLine');
  expect((await read(id)).lines).toMatchObject([{ quantity: 6, done: 5, left: 1, setAside: 1 }]);

  await worker.call(orderSteps.finish, { id });
  await shop.expectNothingClaimed();
  expect(await read(id)).toMatchObject({ status: 'finished', done: 5, abnormalCause: 'shortfall' });
  expect(await refusalOf(admin.call(orderSteps.settle, { id }))).toBe('workOrder.error.abnormal');
  expect(await refusalOf(worker.call(orderSteps.clearFlag, { id }))).toBe('common.error.forbidden');
  await admin.call(orderSteps.clearFlag, { id, note: 'Sold out' });
  await admin.call(orderSteps.settle, { id });

  const { settledAt, events } = await read(id);
  expect(settledAt).toBe('2026-03-10 10:00:00');
  expect(events.map(({ action }) => action).join(' ')).toBe('add accept start load load finish flag clearFlag settle');
  expect((await shop.slot()).onHand).toBe(11);
  expect((await admin.call(stockCheck)).differences).toEqual([]);
});

test('a movement of an open order, or one that used its plan, cannot be voided; later it flags the order', async () => {
  const shop = await startOrderShop();
  const { admin, worker, slotId } = shop;
  await shop.given.received(shop.storeroom.id, shop.productId, 1);
  const voidLatest = async () =>
    admin.call(movements.void, { id: (await admin.call(movements.list)).rows[0].id, note: 'Typo' });
  const line = await shop.begin(await shop.replenish(2));

  expect(await refusalOf(voidLatest())).toBe('workOrder.error.notVoidable');
  await worker.call(orderSteps.load, { ...line, quantity: 1 });
  expect(await refusalOf(voidLatest())).toBe('workOrder.error.notVoidable');
  await admin.call(loading.load, { slotId, quantity: 1 });
  expect(await refusalOf(voidLatest())).toBe('workOrder.error.notVoidable');

  expect(await worker.call(orderSteps.finish, line)).toMatchObject({ abnormal: false });
  await voidLatest();
  expect(await shop.read(line.id)).toMatchObject({ abnormalCause: 'voided', abnormalNote: 'Typo' });
  await shop.expectNothingClaimed();
});

test('voiding the take of a settled replacement shows on the order', async () => {
  const shop = await startOrderShop();
  const { admin, worker } = shop;
  await shop.take(worker);
  const { id } = await shop.begin(await shop.replace());
  await worker.call(orderSteps.takeNew, { id });
  const [take] = (await admin.call(movements.list)).rows;
  await worker.call(orderSteps.depositOld, { id, reason: 'scrap' });
  await worker.call(orderSteps.finish, { id });
  await admin.call(orderSteps.settle, { id });

  await admin.call(movements.void, { id: take.id, note: 'Never handed out' });
  const order = await shop.read(id);
  expect(order).toMatchObject({ status: 'settled', abnormal: true, abnormalCause: 'voided' });
  expect(order.events.at(-1)).toMatchObject({ cause: 'voided', note: 'Never handed out' });
});

test('a replacement keeps its new tool from other takes, and room for the old one from other returns', async () => {
  const shop = await startOrderShop({ onHand: 3, cabinet: { returnX: 1, returnCapacity: 1 } });
  const { worker, giver, productId, codes, tool } = shop;
  expect(await refusalOf(shop.replace())).toBe('workOrder.error.noOldTool');
  await shop.take(worker);
  const machine = await shop.given.machine();
  const { id } = await shop.begin(await shop.replace({ machineId: machine.id }));

  expect(await shop.take(giver)).toEqual([codes[2]]);
  expect(await refusalOf(shop.take(giver))).toBe('tool.error.insufficientStock');
  expect(await refusalOf(shop.replace())).toBe('workOrder.error.noNewTool');
  expect(await refusalOf(giver.call(tools.return, { productId, quantity: 1, reason: 'scrap' }))).toBe(
    'tool.error.noReturnRoom',
  );

  const takes = await Promise.all([1, 2].map(() => worker.attempt(orderSteps.takeNew, { id })));
  expect(takes.map(({ code }) => code).sort((a, b) => a - b)).toEqual([200, 400]);
  await worker.call(orderSteps.depositOld, { id, reason: 'grinding' });
  expect(await worker.call(orderSteps.finish, { id })).toMatchObject({ abnormal: false });

  expect((await shop.read(id)).lines).toMatchObject([
    { newCode: codes[1], oldCode: codes[0], done: 1, oldSlotName: `${shop.cabinet.name} R-A1` },
  ]);
  expect(await tool(codes[1])).toMatchObject({ status: 'inUse', holderId: worker.id });
  expect(await tool(codes[0])).toMatchObject({ status: 'unconfirmed', returnReason: 'grinding' });
  expect((await shop.admin.call(movements.list, { documentKind: 'workOrder', documentId: id })).rows).toMatchObject([
    { action: 'return' },
    { action: 'take', charge: 12.5, machineId: machine.id },
  ]);
});

test('another old tool, or none, flags a replacement; a consumable needs none', async () => {
  const shop = await startOrderShop({ product: { marked: true } });
  const { worker, giver } = shop;
  const [first, second] = await shop.take(giver, 2);
  async function replacing(more) {
    const { id } = await shop.begin(await shop.replace(more));
    await worker.call(orderSteps.takeNew, { id });
    return id;
  }

  const swapped = await replacing({ holderId: giver.id });
  await worker.call(orderSteps.depositOld, { id: swapped, oldCode: second });
  expect(await shop.read(swapped)).toMatchObject({ abnormalCause: 'otherOldTool', lines: [{ oldCode: second }] });
  expect(await shop.tool(shop.codes[2])).toMatchObject({ holderId: giver.id });
  await worker.call(orderSteps.finish, { id: swapped });

  const id = await replacing({ holderId: giver.id });
  await giver.call(tools.return, { code: first, reason: 'scrap' });
  expect(await refusalOf(worker.call(orderSteps.depositOld, { id }))).toBe('workOrder.error.oldToolGone');
  await worker.call(orderSteps.depositOld, { id, missing: true });
  await worker.call(orderSteps.finish, { id });
  expect(await shop.read(id)).toMatchObject({ abnormalCause: 'oldToolMissing', done: 0 });

  const inserts = await shop.given.stockedSlot({ product: { kind: 'consumable' } });
  const insert = await replacing({ newSlotId: inserts.slotId });
  await worker.call(orderSteps.depositOld, { id: insert });
  expect(await shop.read(insert)).toMatchObject({ status: 'replaced', abnormal: false, done: 1 });
  expect((await shop.tool(inserts.codes[0])).status).toBe('consumed');
  await shop.expectNothingClaimed();
});

test('the giver deposits, only the receiver collects, and nobody is charged twice', async () => {
  const shop = await startOrderShop();
  const { admin, worker, giver, handOverSlotId, productId } = shop;
  const held = await shop.take(giver, 3);
  expect(await refusalOf(shop.handOver(4))).toBe('tool.error.pileTooSmall');
  expect(await refusalOf(shop.handOver(1, { receiverId: giver.id }))).toBe('workOrder.error.toOneself');
  expect(await refusalOf(shop.handOver(1, { slotId: shop.slotId }))).toBe('workOrder.error.notAHoldingSlot');
  expect(await refusalOf(shop.handOver(1, { lines: [] }))).toBe('workOrder.error.noLines');
  const { id } = await shop.begin(await shop.handOver(3));
  const colleague = await shop.given.user({ role: 'operator' });
  await shop.take(colleague, 3);
  expect(await refusalOf(shop.handOver(3, { holderId: colleague.id }))).toBe('slot.error.noRoom');

  await giver.call(tools.return, { code: held[2], reason: 'scrap' });
  expect(await refusalOf(worker.call(orderSteps.deposit, { id }))).toBe('common.error.forbidden');
  expect(await giver.call(orderSteps.deposit, { id })).toMatchObject({ abnormal: true });
  expect(await refusalOf(giver.call(orderSteps.pickUp, { id }))).toBe('workOrder.error.notReceiver');
  const product = await shop.db.selectFrom('product').selectAll().where('id', '=', productId).executeTakeFirstOrThrow();
  const parked = await shop.tool(held[0]);
  await expect(shop.act((work) => takeAgain(work, [parked], { product, person: giver }))).rejects.toThrow(/reserved/);

  await worker.call(orderSteps.pickUp, { id });
  await worker.call(orderSteps.finish, { id });
  expect((await shop.read(id)).lines).toMatchObject([{ quantity: 3, deposited: 2, done: 2 }]);
  expect(await worker.call(tools.mine)).toMatchObject([{ quantity: 2 }]);
  expect((await admin.call(movements.list)).rows.reduce((sum, { charge }) => sum + charge, 0)).toBe(6 * 12.5);
  expect(await shop.slot(handOverSlotId)).toMatchObject({ held: 0, reserved: 0 });
});

test('a collection takes scrap to its slot and the rest to the storeroom, and a miscount flags it', async () => {
  const shop = await startOrderShop({ product: { auditExempt: true } });
  const { admin, worker, giver, productId, returnSlotId, storeroom } = shop;
  const scrapSlotId = shop.takeSlots[2].id;
  await admin.call(slots.bind, { slotIds: [scrapSlotId], purpose: 'scrap', maxQty: 1, threshold: 0 });
  const bringBack = (reason) => giver.call(tools.return, { productId, quantity: 1, reason, slotId: returnSlotId });
  const codes = await shop.take(giver, 3);
  expect(await refusalOf(shop.collect())).toBe('workOrder.error.nothingToCollect');
  expect(await refusalOf(shop.collect({ lines: [{ slotId: shop.slotId }] }))).toBe('slot.error.notAReturnSlot');
  await bringBack('scrap');
  await bringBack('grinding');

  const line = await shop.begin(await shop.collect({ scrapSlotId }));
  expect(await refusalOf(shop.collect())).toBe('workOrder.error.alreadyOnOrder');
  expect((await shop.slot(scrapSlotId)).reserved).toBe(1);
  await bringBack('scrap');
  await worker.call(orderSteps.collect, { ...line, counted: 2 });

  expect(await Promise.all(codes.map(shop.tool))).toMatchObject([
    { status: 'scrap', place: 'slot', placeId: scrapSlotId },
    { status: 'grinding', place: 'storeroom', placeId: storeroom.id },
    { status: 'scrap', place: 'storeroom', placeId: storeroom.id },
  ]);
  expect(await shop.read(line.id)).toMatchObject({ quantity: 2, done: 3, abnormalCause: 'miscount' });
  expect(await refusalOf(worker.call(orderSteps.collect, line))).toBe('workOrder.error.nothingToCollect');
});

test('every order can be closed whatever became of its tools, slots and people, and deposits become public', async () => {
  const shop = await startOrderShop();
  const { admin, worker, giver, given, db, slotId, returnSlotId, productId } = shop;
  const stored = await given.received(shop.storeroom.id, productId, 3);
  const [old] = await shop.take(worker);
  const [deposited, , returned] = await shop.take(giver, 3);
  await giver.call(tools.return, { code: returned, reason: 'scrap', slotId: returnSlotId });
  const orders = [await shop.replenish(3), await shop.replace(), await shop.handOver(2), await shop.collect()];
  const lines = [];
  for (const order of orders) lines.push(await shop.begin(order));
  await worker.call(orderSteps.load, { ...lines[0], quantity: 1 });
  await giver.call(orderSteps.deposit, lines[2]);

  const lose = { action: 'lose', to: { status: 'lost', place: 'gone', placeId: null } } as const;
  await given.moved([stored[1], old, returned], lose);
  await given.moved([stored[0]], { action: 'reportWrong', to: { status: 'replenishmentMistake' } });
  expect(await refusalOf(worker.call(orderSteps.takeNew, lines[1]))).toBe('slot.error.blocked');
  await admin.call(slots.changeStatus, { slotIds: [slotId, returnSlotId, shop.handOverSlotId], enabled: false });
  expect(await refusalOf(worker.call(orderSteps.pickUp, lines[2]))).toBe('slot.error.disabled');
  for (const table of ['cabinet', 'product', 'storeroom'] as const)
    await db.updateTable(table).set({ enabled: 0 }).execute();
  await db.updateTable('user').set({ enabled: 0 }).where('id', '!=', admin.id).execute();

  expect(await refusalOf(admin.call(orderSteps.terminate, lines[0]))).toBe('common.error.invalidInput');
  for (const { id } of orders) await admin.call(orderSteps.terminate, { id, reason: 'Flooded' });

  await shop.expectNothingClaimed();
  expect(await shop.tool(deposited)).toMatchObject({ status: 'publicStorage', placeId: shop.handOverSlotId });
  expect(await shop.read(orders[0].id)).toMatchObject({ status: 'terminated', done: 1 });
  expect((await admin.call(stockCheck)).differences).toEqual([]);
});
