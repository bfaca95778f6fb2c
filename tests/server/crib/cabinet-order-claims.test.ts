import { expect, test } from 'vitest';
import { machines } from '@shared/plant/machines';
import { movements } from '@shared/crib/movements';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { fills } from '@shared/stock/fills';
import { refill } from '@shared/crib/refill';
import { regrinding } from '@shared/crib/regrinding';
import { stockCheck } from '@shared/stock/stock-check';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { startReturnsShop } from '../../support/returns';
import { refusalOf, startOrderShop } from '../../support/cabinet-orders';

const promised = 'workOrder.error.alreadyPromised';

test('the one tool that a person holds goes on one replacement order, even when two are made at once', async () => {
  const { admin, worker, take, replace, read } = await startOrderShop();
  await take(worker);
  const outcomes = await Promise.allSettled([replace(), replace()]);
  const [order] = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value : []));
  expect(outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? outcome.reason : []))).toMatchObject([
    { error: promised, msg: expect.stringContaining((await read(order.id)).code) },
  ]);
  expect(await admin.call(newOrders.held, { id: worker.id })).toEqual([]);

  await admin.call(orderSteps.cancel, order);
  expect(await refusalOf(replace())).toBe('not refused');
});

test('unmarked pieces are promised by quantity, to replacements and handovers alike, and each order can finish', async () => {
  const { admin, worker, giver, take, replace, handOver, begin } = await startOrderShop();
  await take(giver, 3);
  const [{ id: oldToolId }] = await admin.call(newOrders.held, { id: giver.id });
  const replaceTheirs = () => replace({ receiverId: giver.id, oldToolId });
  const replacements = [await replaceTheirs(), await replaceTheirs()];

  expect(await admin.call(newOrders.held, { id: giver.id })).toMatchObject([{ quantity: 1 }]);
  expect(await refusalOf(handOver(2))).toBe(promised);
  const handing = await begin(await handOver(1));
  expect(await refusalOf(handOver(1))).toBe(promised);
  expect(await refusalOf(replaceTheirs())).toBe(promised);

  await giver.call(orderSteps.deposit, handing);
  await worker.call(orderSteps.pickUp, handing);
  for (const order of replacements) {
    await begin(order, giver);
    for (const step of [orderSteps.takeNew, orderSteps.depositOld, orderSteps.finish]) await giver.call(step, order);
  }
  expect(await admin.call(newOrders.held, { id: giver.id })).toMatchObject([{ quantity: 2 }]);
});

test('a replacement is refused when another has kept the last room for an old tool', async () => {
  const { worker, take, replace } = await startOrderShop({ cabinet: { returnX: 1, returnCapacity: 1 } });
  await take(worker, 2);
  await replace();
  expect(await refusalOf(replace())).toBe('tool.error.noReturnRoom');
});

test('a marked tool is promised by its code, and its twin stays free', async () => {
  const { giver, productId, take, tool, replace, handOver, read } = await startOrderShop({ product: { marked: true } });
  const [first, second] = await take(giver, 2);
  await handOver(1, { lines: [{ productId, quantity: 1, code: first }] });

  expect(await refusalOf(handOver(1, { lines: [{ productId, quantity: 1, code: first }] }))).toBe(promised);
  expect(await refusalOf(replace({ receiverId: giver.id, oldToolId: (await tool(first)).id }))).toBe(promised);
  expect((await read((await replace({ receiverId: giver.id })).id)).lines).toMatchObject([{ oldCode: second }]);
});

test('a replacement does not charge a machine that has been disabled since it was ordered', async () => {
  const { admin, given, worker, take, replace, begin } = await startOrderShop();
  const { id: machineId } = await given.machine();
  await take(worker);
  const order = await begin(await replace({ machineId }));
  await admin.call(machines.edit, { ...(await admin.call(machines.get, { id: machineId })), enabled: false });
  await worker.call(orderSteps.takeNew, order);

  expect((await admin.call(movements.list)).rows[0]).toMatchObject({ action: 'take', machineId: null });
});

/** An empty slot, and three reground pieces in the storeroom. */
async function startWithReground() {
  const shop = await startReturnsShop({ onHand: 3 });
  const codes = await shop.cameBack('grinding', 3);
  const { storeroomId } = shop;
  await shop.admin.call(regrinding.receiveBack, { piles: await shop.regrindPiles(), storeroomId, cost: 4, size: 'D9' });
  return { ...shop, statuses: async () => (await shop.toolsNamed(codes)).map(({ status }) => status) };
}

test('an order sets aside the reground pieces that the proposal counted, and frees what it does not load', async () => {
  const { admin, worker, slotId, statuses, read } = await startWithReground();
  expect((await admin.call(refill.list)).rows).toMatchObject([{ inStores: 3 }]);
  const form = { name: 'Refill', receiverId: worker.id, lines: [{ slotId, quantity: 5 }] };
  const [{ id }] = (await admin.call(newOrders.replenish, form)).orders;

  const { lines } = await admin.call(cabinetOrders.get, { id });
  expect(lines).toMatchObject([{ setAside: 3 }]);
  expect((await admin.call(refill.list)).rows).toMatchObject([{ inStores: 0 }]);
  for (const step of [orderSteps.accept, orderSteps.start]) await worker.call(step, { id });
  await worker.call(orderSteps.load, { id, lineId: lines[0].id, quantity: 2 });
  await worker.call(orderSteps.finish, { id });

  expect(await statuses()).toEqual(['unused', 'unused', 'repaired']);
  expect(await read()).toMatchObject({ onHand: 2, value: 8, planned: 0 });
  expect((await admin.call(stockCheck)).differences).toEqual([]);
});

test('reground pieces that were set aside are reground stock again when the plan is dropped or voided', async () => {
  const shop = await startWithReground();
  const { admin, given, slotId, productId, storeroomId, statuses } = shop;
  await given.received(storeroomId, productId, 1);
  const { ids, setAside } = await admin.call(fills.add, { slotIds: [slotId] });
  expect(setAside).toBe(4);
  await admin.call(fills.drop, { ids });
  expect(await shop.regrinds()).toMatchObject([{ stage: 'reground', quantity: 3 }]);

  await admin.call(fills.add, { slotIds: [slotId], quantity: 3 });
  expect(await statuses()).toEqual(['prefill', 'prefill', 'prefill']);
  await admin.call(movements.void, { id: (await shop.latest()).id, note: 'Wrong storeroom' });
  expect(await statuses()).toEqual(['repaired', 'repaired', 'repaired']);
  expect((await admin.call(stockCheck)).differences).toEqual([]);
});
