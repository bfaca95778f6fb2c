import { expect, test } from 'vitest';
import { wall } from '@shared/boards/wall';
import { alarms } from '@shared/alarms/alarms';
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { dashboard } from '@shared/boards/dashboard';
import { loading } from '@shared/stock/loading';
import { newOrders } from '@shared/crib/new-orders';
import { fills } from '@shared/stock/fills';
import { purchaseList } from '@shared/purchasing/proposal';
import { refill } from '@shared/crib/refill';
import { slots } from '@shared/stock/slots';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { startApprovalsShop } from '../../support/approvals';
import { readSheet } from '../../support/sheets';

/** A full slot for 8, with a threshold of 2. */
async function startFullSlot() {
  const shop = await startApprovalsShop({ onHand: 8, product: { minStock: 5 }, binding: { maxQty: 8 } });
  const { admin, slotId } = shop;
  return {
    ...shop,
    lowAlarms: async () => (await admin.call(alarms.list, { kind: 'lowStock' })).rows,
    load: (quantity: number) => admin.attempt(loading.load, { slotId, quantity }),
    async countAs(counted: number) {
      const count = await shop.startCount();
      await count.enter(counted);
      await count.submit();
      return { ...count, keys: await shop.openKeys() };
    },
  };
}

test('a slot that was counted empty is empty everywhere before anyone approves the shortage', async () => {
  const shop = await startFullSlot();
  const { admin, slotId, cabinet } = shop;
  await shop.countAs(0);

  expect(await shop.read()).toMatchObject({ onHand: 8, frozen: 8, available: 0, state: 'empty', needsRefill: true });
  expect(readSheet(await admin.download(slots.export)).rows[0]).toMatchObject({ Available: 0, State: 'Empty' });
  expect(await shop.lowAlarms()).toMatchObject([{ status: 'pending', content: expect.stringContaining('down to 0') }]);
  expect((await admin.call(refill.list)).rows).toMatchObject([{ id: slotId, cause: 'empty', proposed: 8 }]);
  expect((await admin.call(purchaseList.list, {})).rows).toMatchObject([{ inStock: 0, lacking: 5 }]);
  expect(await admin.call(dashboard)).toMatchObject({ lowCount: 1 });
  expect((await admin.call(wall)).low).toMatchObject([{ id: slotId, available: 0 }]);
  expect((await admin.call(newOrders.slots, { id: cabinet.id })).toFill).toMatchObject([{ low: true, room: 8 }]);
  expect(await admin.call(loading.supply, { id: slotId })).toMatchObject({ available: 0, room: 8 });
  expect(await admin.call(loading.targets, { id: shop.productId })).toMatchObject([{ available: 0, room: 8 }]);
  await shop.expectClean();
});

test('it can be refilled and taken from meanwhile, and the approval writes off only what was missing', async () => {
  const shop = await startFullSlot();
  const { keys } = await shop.countAs(0);

  await shop.admin.call(fills.add, { slotIds: [shop.slotId] });
  expect(await shop.load(9)).toMatchObject({ error: 'slot.error.noRoom' });
  expect(await shop.load(8)).toMatchObject({ code: 200 });
  expect(await shop.lowAlarms()).toMatchObject([{ status: 'automatic' }]);
  await shop.take(1);
  await shop.admin.call(approvals.approve, { keys });

  expect(await shop.read()).toMatchObject({ onHand: 7, frozen: 0, available: 7, planned: 0, state: 'normal' });
  await shop.expectClean();
});

test('the alarm ends when the tools are freed, and is not raised anew when they are written off', async () => {
  const shop = await startFullSlot();
  await shop.admin.call(counts.cancel, { id: (await shop.countAs(1)).id });
  expect(await shop.read()).toMatchObject({ available: 8, state: 'normal' });
  expect(await shop.lowAlarms()).toMatchObject([{ status: 'automatic' }]);

  const key = await shop.loseFromSlot(6);
  const raised = await shop.lowAlarms();
  expect(raised.map(({ status }) => status).sort()).toEqual(['automatic', 'pending']);
  await shop.admin.call(approvals.approve, { keys: [key] });
  expect(await shop.lowAlarms()).toEqual(raised);
  expect(await shop.read()).toMatchObject({ onHand: 2, available: 2, state: 'low' });
});

test('missing tools that turn up after a refill are kept, and the slot takes no more until they are used', async () => {
  const shop = await startFullSlot();
  const { admin, slotId, productId } = shop;
  const { keys } = await shop.countAs(0);
  const { ids } = await admin.call(fills.add, { slotIds: [slotId] });
  await shop.load(3);
  await admin.call(approvals.reject, { keys, note: 'Counted the wrong drawer' });

  expect(await shop.read()).toMatchObject({ onHand: 11, available: 11, planned: 5 });
  expect(await shop.load(1)).toMatchObject({ msg: expect.stringContaining('room for 0') });
  await admin.call(slots.bind, { slotIds: [slotId], productId, maxQty: 8, threshold: 3 });
  await admin.call(fills.drop, { ids });
  await admin.call(tools.take, { slotId, quantity: 4 });
  expect(await shop.load(1)).toMatchObject({ code: 200 });
  await shop.expectClean();
});

test('the stock check finds a slot whose frozen figure is wrong', async () => {
  const shop = await startFullSlot();
  await shop.loseFromSlot(3);
  await shop.db.updateTable('slot').set({ frozen: 1 }).where('id', '=', shop.slotId).execute();

  expect((await shop.admin.call(stockCheck)).differences).toMatchObject([
    { kind: 'slotFrozen', recorded: '1', ledger: '3' },
  ]);
});
