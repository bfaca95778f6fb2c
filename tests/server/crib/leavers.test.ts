import { expect, test } from 'vitest';
import { approvals } from '@shared/crib/approvals';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { leavers } from '@shared/crib/leavers';
import { movements } from '@shared/crib/movements';
import { newOrders } from '@shared/crib/new-orders';
import { tools } from '@shared/crib/tools';
import { pileOf } from '@shared/stock/piles';
import { slots } from '@shared/stock/slots';
import { users } from '@shared/system/users';
import { startApprovalsShop } from '../../support/approvals';

/** The worker uses two tools, has parked one in a personal slot, and is to fill a slot. */
async function startWithLeaver() {
  const shop = await startApprovalsShop();
  const { admin, given, worker, productId, slotId } = shop;
  const colleague = await given.user({ role: 'operator' });
  const [locker] = (await given.cabinet({ usage: 'personal' })).takeSlots;
  const binding = { purpose: 'holding', maxQty: 2, threshold: 0, occupantId: worker.id } as const;
  await admin.call(slots.bind, { slotIds: [locker.id], ...binding });
  await shop.take(3);
  await worker.call(tools.park, { productId, quantity: 1, storage: 'personal' });
  await admin.call(newOrders.replenish, { name: 'Fill', receiverId: worker.id, lines: [{ slotId, quantity: 1 }] });

  const held = (by = admin) => by.call(leavers.held, { userId: worker.id });
  const keys = Object.fromEntries((await held()).map(({ kind, key }) => [kind, key]));
  return {
    ...shop,
    colleague,
    held,
    keys,
    disable: (inHand, by = admin) => by.attempt(users.changeStatus, { userId: worker.id, status: '1', inHand }),
    account: async () => (await admin.call(users.get, { id: worker.id })).data,
  };
}

test("a leaver's tools, orders and slots pass to a colleague with the disabling, and the charge stays", async () => {
  const shop = await startWithLeaver();
  const { admin, worker, colleague, keys } = shop;
  expect(await shop.held()).toMatchObject([
    { kind: 'inUse', quantity: 2, actions: ['changeLine', 'grinding', 'scrap', 'wrongTake', 'handOver'] },
    { kind: 'parked', quantity: 1 },
    { kind: 'order', actions: ['handOver', 'close'] },
    { kind: 'slot', actions: ['handOver'] },
  ]);

  const inHand = Object.values(keys).map((key) => ({ key, action: 'handOver', userId: colleague.id }));
  await admin.call(users.edit, { ...(await shop.account()), sex: null, status: '1', inHand });

  expect([await shop.held(), (await shop.account()).status]).toEqual([[], '1']);
  const theirs = await admin.call(leavers.held, { userId: colleague.id });
  expect(theirs).toMatchObject([{ kind: 'inUse', quantity: 3 }, { kind: 'order' }, { kind: 'slot' }]);
  expect((await shop.ledger()).filter(({ charge }) => charge)).toMatchObject([{ holderId: worker.id, charge: 37.5 }]);

  const [{ id }] = await shop.ledger({ action: 'handOver' });
  await admin.call(movements.void, { id, note: 'Not yet' });
  const [holding] = (await admin.call(tools.holdings, { holderId: worker.id })).rows;
  expect(holding.quantity).toBe(2);
  const again = (userId: number) => shop.attendant.attempt(tools.handOver, { ...pileOf(holding, 1), userId });
  expect((await again(worker.id)).error).toBe('tool.error.sameHolder');
  expect((await again(colleague.id)).code).toBe(200);
  await shop.expectClean();
});

test('one refused line disables nobody, and what was left can be returned later', async () => {
  const shop = await startWithLeaver();
  const { admin, worker, colleague, keys } = shop;
  const returned = { key: keys.inUse, action: 'grinding' };
  const before = await shop.state();
  for (const [line, error] of [
    [{ key: 'tools-1-99', action: 'scrap' }, 'leaver.error.changed'],
    [{ key: keys.slot, action: 'scrap' }, 'leaver.error.notPossible'],
    [{ key: keys.parked, action: 'handOver' }, 'leaver.error.needsColleague'],
    [{ key: keys.parked, action: 'handOver', userId: worker.id }, 'tool.error.sameHolder'],
  ])
    expect((await shop.disable([returned, line])).error).toBe(error);
  // The parked tool is still inside.
  expect((await shop.disable([returned, { key: keys.slot, action: 'handOver', userId: colleague.id }])).code).toBe(400);
  const enabling = { userId: worker.id, status: '0' as const, inHand: [returned] };
  expect((await admin.attempt(users.changeStatus, enabling)).error).toBe('user.error.stillEnabled');
  expect([await shop.state(), (await shop.account()).status]).toEqual([before, '0']);

  expect((await shop.disable(undefined)).code).toBe(200);
  expect(await shop.held()).toHaveLength(4);
  const rest = [returned, { key: keys.parked, action: 'changeLine' }, { key: keys.order, action: 'close' }];
  expect((await shop.disable(rest)).code).toBe(200);

  expect(await shop.held()).toMatchObject([{ kind: 'slot' }]);
  const waiting = (await admin.call(approvals.list, { open: true })).rows;
  expect(waiting.map(({ reason, quantity, placeName }) => `${reason} ${quantity} ${placeName}`).sort()).toEqual([
    `changeLine 1 ${shop.storeroom.name}`,
    `grinding 2 ${shop.storeroom.name}`,
  ]);
  expect((await admin.call(cabinetOrders.list, {})).rows).toMatchObject([{ status: 'cancelled' }]);
  await shop.expectClean();
});

test('whoever may disable people but not book tools sees what is held, and can move none of it', async () => {
  const shop = await startApprovalsShop();
  const { admin, given, slotId } = shop;
  const permissions = ['system:user:edit'];
  const [clerk, leaver] = [await given.user({ permissions }), await given.user({ permissions: [] })];
  const outsider = await given.user({ permissions, dataScope: '3', orgId: await given.org() });
  const userId = leaver.id;
  await admin.call(tools.take, { slotId, quantity: 2, userId });

  expect(await outsider.attempt(leavers.held, { userId })).toMatchObject({ code: 403 });
  const [line] = await clerk.call(leavers.held, { userId });
  expect(line).toMatchObject({ quantity: 2, actions: [] });
  const inHand = [{ key: line.key, action: 'scrap' }];
  const refused = await clerk.attempt(users.changeStatus, { userId, status: '1', inHand });
  expect(refused.error).toBe('leaver.error.notPossible');
  await clerk.call(users.changeStatus, { userId, status: '1' });
});
