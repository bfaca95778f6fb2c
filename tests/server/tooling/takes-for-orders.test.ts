import { expect, test } from 'vitest';
import { toolCost } from '@shared/tooling/cost';
import { machines } from '@shared/plant/machines';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { productionLookups } from '@shared/production/lookups';
import { orderActions } from '@shared/production/order-actions';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { hour } from '@shared/core/time';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

async function start() {
  const shop = await startShop();
  const { admin, given } = shop;
  const make = productionOf(shop);
  const { slotId, productId } = await given.stockedSlot({ onHand: 20 });
  const operator = await given.user({ role: 'operator' });

  async function planned(from = -2, until = 6) {
    const order = await make.planned({ operatorId: operator.id });
    const [plan] = order.plans;
    await admin.call(planning.edit, { ...plan, startAt: make.at(from), endAt: make.at(until) });
    return { ...order, planId: plan.id, purpose: { machineId: plan.machineId, orderId: order.id } };
  }
  async function lastBooked() {
    const [{ machineId, orderId }] = (await admin.call(movements.list, {})).rows;
    return { machineId, orderId };
  }
  const taking = (more = {}) => ({ slotId, quantity: 1, userId: operator.id, ...more });
  const take = (more = {}) => admin.call(tools.take, taking(more)).then(lastBooked);
  return { ...shop, make, productId, operator, planned, lastBooked, taking, take };
}

const nothing = { machineId: null, orderId: null };

test("a take is for the taker's running plan, unless it names something else or none", async () => {
  const { admin, given, make, productId, operator, planned, lastBooked, take } = await start();
  await make.planned();
  await planned(1, 9);
  expect(await take()).toEqual(nothing);

  const [earlier, latest] = [await planned(-3), await planned(-1)];
  const [idle, unplanned] = [await given.machine(), await make.order()];
  expect((await operator.call(productionPlans.running, {})).plan).toMatchObject(latest.purpose);
  expect(await take()).toEqual(latest.purpose);
  expect(await take({ machineId: earlier.purpose.machineId })).toEqual(earlier.purpose);
  expect(await take({ orderId: earlier.id })).toEqual(earlier.purpose);
  expect(await take({ machineId: idle.id })).toEqual({ machineId: idle.id, orderId: null });
  expect(await take({ orderId: unplanned.id })).toEqual({ machineId: null, orderId: unplanned.id });
  expect(await take({ orderId: null })).toEqual({ ...latest.purpose, orderId: null });
  expect(await take(nothing)).toEqual(nothing);

  const storeroomId = (await given.storeroom()).id;
  await given.received(storeroomId, productId, 1);
  await admin.call(tools.issue, { storeroomId, productId, quantity: 1, userId: operator.id });
  expect(await lastBooked()).toEqual(latest.purpose);
  expect(await operator.attempt(productionPlans.running, { userId: admin.id })).toMatchObject({ code: 403 });
});

test('a disabled machine is neither the default for a take nor charged, although its plan still runs', async () => {
  const { admin, operator, planned, take, taking } = await start();
  const { machineId, orderId } = (await planned()).purpose;
  await admin.call(machines.edit, { ...(await admin.call(machines.get, { id: machineId })), enabled: false });

  expect((await operator.call(productionPlans.running, {})).plan).toMatchObject({ machineEnabled: false });
  expect(await take()).toEqual({ machineId: null, orderId });
  expect(await admin.attempt(tools.take, taking({ machineId }))).toMatchObject({
    error: 'common.error.choiceDisabled',
  });
});

test('a late plan still runs, after those within their dates, and a paused or done one does not', async () => {
  const { admin, make, planned, take } = await start();
  const [onTime, late] = [await planned(-5, 3), await planned(-3, -1)];

  expect(await take()).toEqual(onTime.purpose);
  await admin.call(orderActions.pause, { id: onTime.id, reason: 'No material' });
  expect(await take()).toEqual(late.purpose);
  await make.report(late.planId, 100);
  expect(await take()).toEqual(nothing);
});

test('a paper slip is for the plan that ran at its time, even if its order has been closed since', async () => {
  const { admin, clock, make, planned, taking, take } = await start();
  const [first, second] = [await planned(1, 3), await planned(4, 9)];
  const times = [0.5, 2, 3.5, 5, 7].map(make.at);
  clock.advance(3 * hour);
  await make.report(first.planId, 100);
  clock.advance(3 * hour);
  await admin.call(orderActions.cancel, { id: second.id, reason: 'Not wanted' });
  clock.advance(2 * hour);

  const booked = [];
  for (const occurredAt of times) booked.push(await take({ occurredAt }));
  expect(booked).toEqual([nothing, first.purpose, nothing, second.purpose, nothing]);
  expect(await take({ orderId: second.id, occurredAt: times[3] })).toEqual(second.purpose);
  for (const occurredAt of [times[4], undefined])
    expect((await admin.attempt(tools.take, taking({ orderId: second.id, occurredAt }))).fields).toEqual({
      orderId: expect.stringContaining('“Cancelled”'),
    });
});

test("a finished order, or another workshop's, takes no tools", async () => {
  const { admin, given, make, taking } = await start();
  const { order } = await make.lot({ accepted: 100, stocked: 100 });
  await admin.call(orderActions.finish, { id: order.id });
  const taker = await given.user({ orgId: await given.org(), dataScope: '3', permissions: ['cutter:tool:take'] });
  const orgId = await given.org();
  const take = ({ id }: { id: number }) => taker.attempt(tools.take, taking({ userId: null, orderId: id }));

  expect(await take(order)).toMatchObject({ error: 'productionPlan.error.orderClosed' });
  expect(await take(await make.order({ orgId }))).toMatchObject({ error: 'common.error.outOfScope' });
  expect((await admin.call(movements.list, { action: 'take' })).total).toBe(0);
  expect(await take(await make.planned({ orgId, operatorId: taker.id }))).toMatchObject({ code: 200 });
});

test("a workshop takes tools for another's order that runs on its machines, as the picker offers", async () => {
  const { given, make, lastBooked, taking } = await start();
  const [office, workshop] = [await given.org(), await given.org()];
  const setter = await given.user({ orgId: workshop, dataScope: '3', permissions: ['cutter:tool:take'] });
  const machineId = (await given.machine({ orgId: workshop })).id;
  const { id: orderId } = await make.planned({ orgId: office, plan: { machineId } });

  expect(JSON.stringify(await setter.call(productionLookups.orders, {}))).toContain(`"value":${orderId}`);
  await setter.call(tools.take, taking({ userId: null, machineId, orderId }));
  expect(await lastBooked()).toEqual({ machineId, orderId });
});

test('the ledger is searched by order, and the cost report groups by it without voided takes', async () => {
  const { admin, planned, take } = await start();
  const order = await planned();
  for (const more of [nothing, { quantity: 3 }, { quantity: 2 }]) await take(more);
  const { rows } = await admin.call(movements.list, { orderId: order.id });

  expect(rows).toMatchObject([2, 3].map((quantity) => ({ quantity, orderCode: order.code })));
  await admin.call(movements.void, { id: rows[0].id, note: 'Booked twice' });
  expect((await admin.call(toolCost.order.list, {})).rows).toMatchObject([
    { id: order.id, orderCode: order.code, taken: 3, cost: 37.5, share: 75 },
    { id: 0, orderCode: 'No order named', cost: 12.5 },
  ]);
  expect(await admin.call(toolCost.product.totals, { orderId: order.id })).toMatchObject({ cost: 37.5 });
});
