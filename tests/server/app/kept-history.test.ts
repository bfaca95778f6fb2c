// What a record refers to is disabled, never erased, and the refusal says what stands in the way.
import { expect, test } from 'vitest';
import { cabinets } from '@shared/stock/cabinets';
import { counts } from '@shared/crib/counts';
import { machines } from '@shared/plant/machines';
import { orderSteps } from '@shared/crib/order-steps';
import { fills } from '@shared/stock/fills';
import { products } from '@shared/catalogue/products';
import { returns } from '@shared/crib/returns';
import { slots } from '@shared/stock/slots';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { tools } from '@shared/crib/tools';
import { orgs } from '@shared/system/orgs';
import { users } from '@shared/system/users';
import { startStores } from '../../support/stores';
import { startOrderShop } from '../../support/cabinet-orders';

const hasHistory = (name: string) => ({ error: 'common.error.hasHistory', msg: expect.stringContaining(name) });

test('a user is not deleted while tools are parked for them or an order waits for them, and is told which', async () => {
  const { admin, giver, worker, take, replenish, takeSlots, productId, product } = await startOrderShop();
  await admin.call(slots.bind, { slotIds: [takeSlots[2].id], purpose: 'holding', maxQty: 5, threshold: 0 });
  await take(giver, 2);
  await giver.call(tools.park, { productId, quantity: 2, storage: 'personal' });
  expect(await admin.attempt(users.remove, { ids: [giver.id] })).toMatchObject({
    error: 'user.error.holdsTools',
    msg: expect.stringContaining(`${product.specification} (${product.brandName}) × 2`),
  });

  const { id, code } = await replenish();
  expect(await admin.attempt(users.remove, { ids: [worker.id] })).toMatchObject({
    error: 'user.error.hasOpenOrders',
    msg: expect.stringContaining(code),
  });
  await admin.call(orderSteps.cancel, { id });
  expect(await admin.attempt(users.remove, { ids: [worker.id] })).toMatchObject(hasHistory(worker.userName));
});

test('an order, a plan or a count is history too, though no tool has moved', async () => {
  const { admin, given, replace, take, worker, companyId } = await startOrderShop();
  const refusal = (resource, { id }) => admin.attempt(resource.remove, { ids: [id] });

  const machine = await given.machine();
  await take(worker);
  await replace({ machineId: machine.id });
  expect(await refusal(machines, machine)).toMatchObject(hasHistory(machine.name));

  const planned = await given.stockedSlot({ onHand: 0 });
  const slotIds = [planned.slotId];
  await admin.call(fills.drop, await admin.call(fills.add, { slotIds }));
  await admin.call(slots.bind, { slotIds, maxQty: 0, threshold: 0 });
  expect(await refusal(products, planned.product)).toMatchObject(hasHistory(planned.product.specification));
  expect(await refusal(cabinets, planned.cabinet)).toMatchObject(hasHistory(planned.cabinet.name));

  const orgId = await given.org('Old workshop');
  const storeroom = await given.storeroom({ orgId });
  await admin.call(counts.start, { storeroomId: storeroom.id });
  expect(await refusal(storerooms, storeroom)).toMatchObject(hasHistory(storeroom.name));
  await admin.call(storerooms.edit, { id: storeroom.id, name: storeroom.name, orgId: companyId });
  expect(await admin.attempt(orgs.remove, { ids: [orgId] })).toMatchObject(hasHistory('Old workshop'));
});

test('a void does not put tools back into a storeroom that has been disabled since', async () => {
  const { admin, companyId, slotId, storeroomId, storedPile, latest, undo, inStoreroom } = await startStores({
    stored: 3,
  });
  const enable = (enabled: boolean) =>
    admin.call(storerooms.edit, { id: storeroomId, name: 'Old store', orgId: companyId, enabled });
  await admin.call(stores.transfer, { piles: [storedPile(3)], slotId });
  await enable(false);
  await expect(undo(await latest('transfer'))).rejects.toMatchObject({ key: 'storeroom.error.disabled' });
  expect(await inStoreroom()).toEqual({});
  await enable(true);
  await undo(await latest('transfer'));
  expect(await inStoreroom()).toEqual({ unused: 3 });
});

test('a storeroom that is deleted while returns are collected into it either keeps them or never gets them', async () => {
  const { admin, given, db, slot, slotId, productId } = await startStores({ onHand: 5 });
  for (let round = 0; round < 5; round += 1) {
    const { id } = await given.storeroom();
    await admin.call(tools.take, { slotId, quantity: 1 });
    await admin.call(tools.return, { productId, quantity: 1, reason: 'scrap' });
    await Promise.all([
      admin.attempt(returns.emptySlots, { cabinetId: slot.cabinet.id, storeroomId: id }),
      admin.attempt(storerooms.remove, { ids: [id] }),
    ]);
  }
  const inStorerooms = db.selectFrom('tool').select('code').where('place', '=', 'storeroom');
  expect(await inStorerooms.where('placeId', 'not in', db.selectFrom('storeroom').select('id')).execute()).toEqual([]);
});
