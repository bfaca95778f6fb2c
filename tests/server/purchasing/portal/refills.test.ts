import { expect, test } from 'vitest';
import { supplierPrices } from '@shared/catalogue/prices';
import { products } from '@shared/catalogue/products';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { portalRefills } from '@shared/purchasing/portal';
import { stores } from '@shared/stock/stores';
import { startLinkedShop } from '../../../support/cabinet';
import { refusalOf } from '../../../support/cabinet-orders';
import { givenSupplier } from '../../../support/portal';
import { startShop } from '../../../support/shop';

test("a supplier's user brings their own products, at the agreed price and on the agreed terms, and nothing from a storeroom", async () => {
  const shop = await startShop();
  const { admin, given, db } = shop;
  const acme = await givenSupplier(shop, 'Acme', {
    slot: { onHand: 0 },

    terms: { consigned: true },
  });
  const rival = await givenSupplier(shop, 'Rival');
  const { user, slotId, productId } = acme;
  await admin.call(supplierPrices.save, { supplierId: acme.id, productId, price: 11 });
  await admin.call(supplierPrices.save, { supplierId: rival.id, productId, price: 9 });
  const storeroomId = (await given.storeroom()).id;
  await admin.call(stores.receive, { storeroomId, lines: [{ productId, quantity: 7 }] });

  const mixed = [slotId, rival.slotId].map((id) => ({ slotId: id, quantity: 1 }));
  await expect(acme.refill(1, { lines: mixed })).rejects.toThrow(
    `Acme does not supply what is in ${rival.cabinet.name}`,
  );
  expect(await refusalOf(acme.refill(1, { storeroomId }))).toBe('workOrder.error.supplierBrings');
  const theirs = await rival.refill(2);
  expect(await admin.attempt(orderSteps.reassign, { id: theirs.id, receiverId: user.id })).toMatchObject({
    error: 'workOrder.error.otherSupplier',
  });
  expect(await user.attempt(orderSteps.accept, { id: theirs.id })).toMatchObject({ code: 403 });

  // What was set aside while it was one of the factory's own people's is free again.
  const { id } = await acme.refill(5, { receiverId: admin.id });
  const setAside = async () => (await admin.call(cabinetOrders.get, { id })).lines[0].setAside;
  expect(await setAside()).toBe(5);
  await admin.call(orderSteps.reassign, { id, receiverId: user.id });
  expect(await setAside()).toBe(0);

  await user.call(orderSteps.accept, { id });
  await user.call(orderSteps.start, { id });
  const [line] = (await user.call(portalRefills.get, { id })).lines;
  expect(line).toMatchObject({ left: 5, price: 11, consigned: true });
  const load = (more = {}) => user.call(orderSteps.load, { id, lineId: line.id, quantity: 3, ...more });
  for (const say of [{ price: 99 }, { amount: 99 }, { supplierName: 'Rival' }, { consigned: false }])
    expect(await refusalOf(load(say))).toBe('common.error.forbidden');
  expect(await refusalOf(load({ storeroomId }))).toBe('workOrder.error.supplierBrings');
  expect(await refusalOf(load({ quantity: 6 }))).toBe('workOrder.error.aboveLine');
  await load();
  const inSlot = db
    .selectFrom('tool')
    .select(['cost', 'supplierId', 'consigned'])
    .where('place', '=', 'slot')
    .where('placeId', '=', slotId);
  expect(await inSlot.execute()).toEqual(Array(3).fill({ cost: 1100, supplierId: acme.id, consigned: 1 }));

  await admin.call(products.edit, { ...(await admin.call(products.get, { id: productId })), supplierName: 'Rival' });
  expect(await refusalOf(load({ quantity: 1 }))).toBe('workOrder.error.otherSupplier');
  expect(await user.call(orderSteps.finish, { id })).toMatchObject({ status: 'finished', abnormal: true });
});

test('at a cabinet they can carry out their order, and can neither take nor load without one', async () => {
  const { shop, admin, linkedCabinet, kept } = await startLinkedShop();
  const { user, account, refill } = await givenSupplier(shop, 'Acme');
  const { device, slot } = await linkedCabinet({ product: { supplierName: 'Acme' } });
  const [person, { slotId }] = [user.id, slot];
  expect(await device.ask({ type: 'identify', scan: account.badge })).toMatchObject({
    person: { id: person, may: [] },
  });
  expect(await device.ask({ type: 'authorizeTake', person, slot: slotId, quantity: 1 })).toMatchObject({
    error: 'user.error.notForSuppliers',
  });

  const { id } = await refill(4, { lines: [{ slotId, quantity: 4 }] });
  await user.call(orderSteps.accept, { id });
  const { qrCode } = await user.call(portalRefills.get, { id });
  expect((await device.ask({ type: 'startOrder', person, scan: qrCode })).order.status).toBe('underway');
  await device.report({ type: 'load', slot: slotId, quantity: 4, person, order: id });
  expect((await device.ask({ type: 'finishOrder', person, order: id })).order.status).toBe('finished');
  expect(await admin.call(cabinetOrders.get, { id })).toMatchObject({ done: 4, abnormal: false });

  for (const type of ['take', 'load']) await device.report({ type, slot: slotId, quantity: 1, person });
  expect(await kept()).toHaveLength(2);
  expect((await slot.read()).onHand).toBe(9);
});
