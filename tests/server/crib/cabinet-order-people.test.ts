import { expect, test } from 'vitest';
import { cabinets } from '@shared/stock/cabinets';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps, scanOrder } from '@shared/crib/order-steps';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { users } from '@shared/system/users';
import { hour } from '@shared/core/time';
import { modules } from '@server/app/modules';
import { declaredPermissions } from '@server/system/declarations';
import { refusalOf, startOrderShop } from '../../support/cabinet-orders';

const permissions = declaredPermissions({ modules })
  .filter(({ subject }) => subject === 'cutter:workOrder')
  .map(({ permission }) => permission);

test('the receiver alone accepts, once, and only someone who can accept is offered or named', async () => {
  const { admin, worker, giver, given, replenish, read, db, cabinet } = await startOrderShop({ onHand: 0 });
  const planner = await given.user({ role: 'planner' });
  const offered = (await admin.call(newOrders.receivers)).map(({ value }) => value);
  expect(new Set(offered)).toEqual(new Set([admin.id, worker.id, giver.id]));
  expect(await refusalOf(replenish(1, { receiverId: planner.id }))).toBe('workOrder.error.cannotAccept');

  const { id } = await replenish();
  expect(await refusalOf(admin.call(orderSteps.accept, { id }))).toBe('workOrder.error.notReceiver');
  const clicks = await Promise.all([1, 2].map(() => worker.attempt(orderSteps.accept, { id })));
  expect(clicks.filter(({ code }) => code === 200)).toHaveLength(1);

  const reassign = (receiverId) => admin.call(orderSteps.reassign, { id, receiverId });
  const { qrCode } = await read(id);
  expect(await refusalOf(reassign(planner.id))).toBe('workOrder.error.cannotAccept');
  expect(await reassign(giver.id)).toMatchObject({ status: 'pending' });
  expect(await refusalOf(worker.call(orderSteps.accept, { id }))).toBe('workOrder.error.notReceiver');
  expect(await refusalOf(giver.call(scanOrder, { token: qrCode }))).toBe('workOrder.error.codeUnknown');
  expect((await read(id)).events.map(({ action }) => action)).toEqual(['add', 'accept', 'reassign']);

  await admin.call(orderSteps.cancel, { id });
  expect(await refusalOf(admin.call(users.remove, { ids: [giver.id] }))).toBe('common.error.hasHistory');
  expect(await refusalOf(admin.call(cabinets.remove, { ids: [cabinet.id] }))).toBe('common.error.hasHistory');
  expect(await db.selectFrom('workOrderLine').select('id').execute()).toHaveLength(1);
});

test('a receiver sees and carries out their order outside their data scope, and nothing else there', async () => {
  const shop = await startOrderShop();
  const { admin, given, slotId, cabinet, worker } = shop;
  const outsider = await given.user({ permissions, dataScope: '3', orgId: await given.org() });
  await given.received(shop.storeroom.id, shop.productId, 2);
  await shop.take(worker);
  const others = await shop.replace();
  const line = await shop.begin(await shop.replenish(2, { receiverId: outsider.id }), outsider);

  expect((await outsider.call(cabinetOrders.list)).rows).toMatchObject([{ id: line.id, mine: true }]);
  expect((await outsider.call(cabinetOrders.get, line)).lines).toHaveLength(1);
  expect(await refusalOf(outsider.call(cabinetOrders.get, others))).toBe('common.error.notFound');
  expect(await outsider.call(newOrders.slots, cabinet)).toEqual({ toFill: [], toEmpty: [] });
  for (const [route, input] of [
    [orderSteps.cancel, others],
    [orderSteps.flag, { ...others, reason: 'Odd' }],
    [orderSteps.terminate, { ...line, reason: 'No time' }],
    [orderSteps.load, { ...line, quantity: 1, storeroomId: (await given.storeroom()).id }],
    [newOrders.held, { id: worker.id }],
    [newOrders.replenish, { name: 'Mine', receiverId: outsider.id, lines: [{ slotId, quantity: 1 }] }],
  ])
    expect(await refusalOf(outsider.call(route, input)), route.path).toBe('common.error.outOfScope');

  const foreignLine = { id: line.id, lineId: (await shop.read(others.id)).lines[0].id, quantity: 1 };
  expect(await refusalOf(outsider.call(orderSteps.load, foreignLine))).toBe('common.error.notFound');
  await outsider.call(orderSteps.load, { ...line, quantity: 2 });
  await outsider.call(orderSteps.finish, line);

  const ids = async (user, filters) => (await user.call(cabinetOrders.list, filters)).rows.map(({ id }) => id);
  expect(await ids(admin, { open: true })).toEqual([others.id]);
  expect(await ids(admin, { mine: true })).toEqual([]);
  expect(await ids(worker, { mine: true })).toEqual([others.id]);
  expect((await admin.download(cabinetOrders.export, { open: true })).length).toBeGreaterThan(0);
});

test("a scan opens an order, the receiver's starts it, and a code that has expired is refused as expired", async () => {
  const shop = await startOrderShop();
  const { admin, worker, giver, db, clock } = shop;
  for (const { id } of [worker, giver])
    await db
      .updateTable('user')
      .set({ badge: `B${id}` })
      .where('id', '=', id)
      .execute();
  const { id } = await shop.replenish();
  const { qrCode: token, qrExpiresAt } = await shop.read(id);
  expect(qrExpiresAt).toBe('2026-03-11 10:00:00');

  expect((await giver.attempt(scanOrder, { token })).msg).toMatch(/no associated work order/);
  expect(await refusalOf(admin.call(scanOrder, { token: `B${giver.id}` }))).toBe('workOrder.error.noOrder');
  expect(await refusalOf(admin.call(scanOrder, { token: 'nonsense' }))).toBe('workOrder.error.codeUnknown');
  // Whoever may not read badges cannot tell someone else's from an unknown code.
  expect(await giver.attempt(scanOrder, { token: `B${worker.id}` })).toEqual(
    await giver.attempt(scanOrder, { token: 'nonsense' }),
  );
  expect(await worker.call(scanOrder, { token })).toMatchObject({ id, status: 'pending', started: false });
  await worker.call(orderSteps.accept, { id });
  expect(await admin.call(scanOrder, { token: `B${worker.id}` })).toMatchObject({ id, status: 'received' });

  clock.advance(24 * hour);
  const nextDay = await shop.as(worker.id);
  expect(await refusalOf(nextDay.call(scanOrder, { token }))).toBe('workOrder.error.codeExpired');
  expect(await nextDay.call(cabinetOrders.get, { id })).toMatchObject({ status: 'received', qrExpired: true });
  await nextDay.call(orderSteps.renewCode, { id });
  const { qrCode } = await nextDay.call(cabinetOrders.get, { id });
  expect(await nextDay.call(scanOrder, { token: qrCode })).toMatchObject({ status: 'underway', started: true });
  expect(await nextDay.call(scanOrder, { token: `B${worker.id}` })).toMatchObject({ id, started: false });
});
