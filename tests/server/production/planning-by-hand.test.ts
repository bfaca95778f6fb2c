import { expect, test } from 'vitest';
import { shifts } from '@shared/plant/shifts';
import { orderActions } from '@shared/production/order-actions';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { schedule } from '@shared/production/schedule';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

/** It is 10:00 on the 10th, the shop works from 8 to 16, and the lathe is busy until 14:00. Each operation takes 4 hours. */
async function start() {
  const shop = await startShop();
  const { admin, db, given } = shop;
  const make = productionOf(shop);
  await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '16:00' });
  const [lathe, mill, spare] = [await given.machine(), await given.machine(), await given.machine()];
  await make.planned({ operations: ['Face'], plan: { machineId: lathe.id, startAt: make.at(), endAt: make.at(4) } });
  const order = await make.order({ operations: ['Turn', 'Mill'] });
  await db.updateTable('orderStep').set({ seconds: 144 }).where('orderId', '=', order.id).execute();
  const [turn, second] = order.steps.map(({ id }) => ({ stepId: id, quantity: 100 }));
  const times = (...lines: object[]) => admin.call(planning.times, { orderId: order.id, lines });
  const offered = async (...lines: object[]) =>
    (await times(...lines)).map(
      ({ slot }) => slot && [slot.machineId, slot.startAt.slice(8, 16), slot.endAt.slice(8, 16)],
    );
  const name = (...pairs: [{ stepId: number }, { id: number }][]) =>
    db
      .insertInto('stepMachine')
      .values(pairs.map(([{ stepId }, { id }]) => ({ stepId, machineId: id })))
      .execute();
  return { ...shop, make, lathe, mill, spare, order, turn, second, times, offered, name };
}

test('an order is offered the machines and times that the schedule would give it', async () => {
  const { admin, lathe, mill, order, turn, second, times, offered, name } = await start();
  expect(await offered(turn, second), 'no machine is guessed').toEqual([null, null]);
  await name([turn, lathe], [second, mill]);

  expect(await offered(turn, second)).toEqual([
    [lathe.id, '10 14:00', '11 10:00'],
    [mill.id, '11 10:00', '11 14:00'],
  ]);
  const { plans } = await admin.call(schedule.propose, { orderIds: [order.id] });
  expect(plans.filter(({ orderId }) => orderId === order.id)).toMatchObject(
    (await times(turn, second)).map(({ slot }) => slot),
  );
});

test("the offered times follow the planner's machines, splits and own times", async () => {
  const { admin, given, lathe, mill, spare, order, turn, second, offered, name } = await start();
  await name([turn, lathe], [turn, spare], [second, mill]);
  const half = { ...turn, quantity: 50 };

  expect(await offered({ ...half, machineId: lathe.id }, half, second)).toEqual([
    [lathe.id, '10 14:00', '10 16:00'],
    [spare.id, '10 10:00', '10 12:00'],
    [mill.id, '11 08:00', '11 12:00'],
  ]);
  expect(await offered({ ...turn, machineId: lathe.id, startAt: '2026-03-02 13:00:00' })).toEqual([
    [lathe.id, '02 13:00', '03 09:00'],
  ]);
  expect(await offered({ ...turn, endAt: '2026-03-12 09:00:00' }, second)).toEqual([
    [spare.id, '10 10:00', '12 09:00'],
    [mill.id, '12 09:00', '12 13:00'],
  ]);
  const stranger = await given.user({ orgId: await given.org(), dataScope: '3', permissions: ['production:plan:add'] });
  expect(await stranger.attempt(planning.times, { orderId: order.id, lines: [turn] })).toMatchObject({ code: 403 });
  expect((await admin.call(productionPlans.list, { orderId: order.id })).total).toBe(0);
});

test("extra pieces are offered time after the order's own plans, and a supplier's lead time is waited for", async () => {
  const { admin, db, given, make, spare, order, turn, second, offered, name } = await start();
  await name([turn, spare]);
  await given.product({ supplierName: 'Platers' });
  const { id: supplierId } = await db.selectFrom('supplier').select('id').executeTakeFirstOrThrow();
  const outside = { supplierId, leadDays: 2, seconds: 0 };
  await db.updateTable('orderStep').set(outside).where('id', '=', second.stepId).execute();
  const plan = { ...turn, machineId: spare.id, startAt: make.at(), endAt: make.at(4) };
  await admin.call(planning.add, { orderId: order.id, plans: [plan] });
  await admin.call(orderActions.change, { id: order.id, quantity: 125, reason: 'More' });

  expect((await admin.call(productionPlans.sheet, { id: order.id })).steps).toMatchObject([
    { unplanned: 25, outsourced: false, machines: [{ id: spare.id }] },
    { unplanned: 0, outsourced: true, machines: null },
  ]);
  expect(await offered({ ...turn, quantity: 25 })).toEqual([[spare.id, '10 14:00', '10 15:00']]);

  const { id: orderId, steps } = await make.order({ operations: ['Harden', 'Grind'] });
  await db.updateTable('orderStep').set(outside).where('id', '=', steps[0].id).execute();
  const lines = [{ stepId: steps[1].id, quantity: 100, machineId: spare.id }];
  expect(await admin.call(planning.times, { orderId, lines })).toMatchObject([
    { slot: { startAt: '2026-03-12 10:00:00', endAt: '2026-03-13 10:00:00' }, basis: 'assumed' },
  ]);
});
