// Rules that hold across the crib's areas.
import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { loading } from '@shared/stock/loading';
import { movements } from '@shared/crib/movements';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps, scanOrder } from '@shared/crib/order-steps';
import { returns, wrongItems } from '@shared/crib/returns';
import { slots } from '@shared/stock/slots';
import { storage } from '@shared/crib/storage';
import { tools } from '@shared/crib/tools';
import { minute } from '@shared/core/time';
import { startShop } from '../../support/shop';
import { startStores } from '../../support/stores';
import { refusalOf, startOrderShop } from '../../support/cabinet-orders';

const takersOfAlarm = async (admin) => {
  const [{ id }] = (await admin.call(alarms.list, { kind: 'wrongFill' })).rows;
  return (await admin.call(alarms.get, { id })).takers;
};

test('a slot stays on its replenishment until that is finished, even once the plan is loaded', async () => {
  const { admin, worker, cabinet, replenish, begin } = await startOrderShop();
  const offered = async () => (await admin.call(newOrders.slots, { id: cabinet.id })).toFill.length;
  const order = await begin(await replenish(4));
  await worker.call(orderSteps.load, { ...order, quantity: 4, source: 'supplier' });
  expect([await offered(), await refusalOf(replenish(2))]).toEqual([0, 'plan.error.alreadyOnOrder']);
  await worker.call(orderSteps.finish, { id: order.id });
  expect([await offered(), (await replenish(2)).status]).toEqual([1, 'pending']);
});

test("an order's code is read through an input method's full-width characters", async () => {
  const { worker, replenish, read } = await startOrderShop();
  const { id } = await replenish();
  const token = (await read(id)).qrCode.replace(/./g, (one) => String.fromCharCode(one.charCodeAt(0) + 0xfee0));
  expect(await worker.call(scanOrder, { token })).toMatchObject({ id });
});

test("a wrong fill's alarm names who took since the wrong items came, whatever was loaded or taken afterwards", async () => {
  const { admin, clock, slot, slotId, productId, storeroomId } = await startStores({ onHand: 5 });
  const taken = (await admin.call(tools.take, { slotId, quantity: 2 })).tools.map(({ code }) => code);
  await admin.call(loading.load, { slotId, quantity: 4 });
  await admin.call(tools.take, { slotId, quantity: 1 });
  const codes = slot.codes.filter((code) => !taken.includes(code)).slice(1);
  await admin.call(wrongItems.report, { slotId, quantity: 2, codes });
  const expected = [{ holderId: admin.id, holderName: admin.userName, quantity: 3 }];
  expect(await takersOfAlarm(admin)).toEqual(expected);

  clock.advance(minute);
  const pile = { productId, status: 'replenishmentMistake', place: 'slot', placeId: slotId, quantity: 2 } as const;
  await admin.call(returns.putBack, { piles: [pile], storeroomId });
  await admin.call(tools.take, { slotId, quantity: 1 });
  expect(await takersOfAlarm(admin)).toEqual(expected);
});

test('a wrong item that never left the storeroom puts no taker under suspicion', async () => {
  const { admin, slotId, plan } = await startStores({ onHand: 5, stored: 3 });
  await admin.call(tools.take, { slotId, quantity: 2 });
  await plan(3);
  await admin.call(wrongItems.report, { slotId, source: 'prefill', quantity: 3 });
  expect(await takersOfAlarm(admin)).toEqual([]);
});

test("an operator cannot block a colleague's personal slot by reporting a wrong item", async () => {
  const { given } = await startShop();
  const [owner, other] = [await given.user({ role: 'operator' }), await given.user({ role: 'operator' })];
  const { slotId, read } = await given.stockedSlot({
    cabinet: { usage: 'personal' },
    binding: { occupantId: owner.id },
  });
  expect(await refusalOf(other.call(wrongItems.report, { slotId, quantity: 1 }))).toBe('slot.error.someoneElses');
  expect((await read()).state).toBe('normal');
  await owner.call(wrongItems.report, { slotId, quantity: 1 });
  expect((await read()).state).toBe('blocked');
});

test('parked tools are listed by cabinet', async () => {
  const { admin, given, giver, take, cabinet, takeSlots, productId } = await startOrderShop();
  await admin.call(slots.bind, { slotIds: [takeSlots[2].id], purpose: 'holding', maxQty: 5, threshold: 0 });
  await take(giver, 2);
  await giver.call(tools.park, { productId, quantity: 2, storage: 'public' });
  const listed = async ({ id }) => (await admin.call(storage.list, { cabinetId: id })).rows;
  expect(await listed(cabinet)).toMatchObject([{ quantity: 2, cabinetName: cabinet.name }]);
  expect(await listed(await given.cabinet())).toEqual([]);
});

test('the ledger is in the order of booking, for postings of one instant and for a slip with an earlier time', async () => {
  const { admin, clock, slotId, productId } = await startStores({ onHand: 5 });
  clock.advance(10 * minute);
  await admin.call(tools.take, { slotId, quantity: 1 });
  await admin.call(tools.return, { productId, quantity: 1, reason: 'scrap' });
  await admin.call(tools.take, { slotId, quantity: 2, occurredAt: '2026-03-10 10:05:00' });
  const { rows } = await admin.call(movements.list);
  expect(rows.map(({ action, quantity, occurredAt }) => `${occurredAt.slice(11, 16)} ${action} ${quantity}`)).toEqual([
    '10:05 take 2',
    '10:10 return 1',
    '10:10 take 1',
    '10:00 load 5',
  ]);
});
