import { expect, test } from 'vitest';
import { machines } from '@shared/plant/machines';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { lotActions } from '@shared/production/lot-actions';
import { lots } from '@shared/production/lots';
import { orderActions } from '@shared/production/order-actions';
import { orderToolCost } from '@shared/tooling/cost';
import { productionOrders } from '@shared/production/orders';
import { planning } from '@shared/production/planning';
import { reminderTotals } from '@shared/production/reminders';
import { reporting } from '@shared/production/reporting';
import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { orgs } from '@shared/system/orgs';
import { users } from '@shared/system/users';
import { hour } from '@shared/core/time';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

const reason = 'Why';
const defects = ['size'];

async function start() {
  const shop = await startShop();
  const detailsOf = ({ id }: { id: number }) => shop.admin.call(productionOrders.get, { id });
  const act = (action: keyof typeof orderActions, { id }: { id: number }, why = reason) =>
    shop.admin.attempt(orderActions[action], { id, reason: why });
  return { ...shop, make: productionOf(shop), detailsOf, act };
}

test('an order does what its status allows, and a refusal changes nothing', async () => {
  const { admin, given, make, detailsOf, act } = await start();
  const { id: partId } = await make.part();
  const { id: machineId } = await given.machine();

  /** With whatever else the action needs, so that only the status decides. */
  async function orderIn(status: number, action: string) {
    if (status === 1) return { order: await make.order({ partId }) };
    const withOutput = status === 3 || (status !== 5 && ['finish', 'handleLots'].includes(action));
    const lot = withOutput ? await make.lot({ partId, reported: 10, accepted: 10, stocked: 10 }) : undefined;
    const order = lot?.order ?? (await make.planned({ partId }));
    const step = { 3: 'finish', 4: 'pause', 5: 'cancel' }[status];
    if (step) await admin.call(orderActions[step], { id: order.id, reason });
    return { order, lot };
  }

  async function attempt(action, { order, lot }) {
    const plan = { machineId, operatorId: admin.id, startAt: make.at(), endAt: make.at(1), quantity: 1 };
    if (action === 'plan' && order.plans) return admin.attempt(planning.edit, { ...plan, id: order.plans[0].id });
    if (action === 'plan')
      return admin.attempt(planning.add, { orderId: order.id, plans: [{ ...plan, stepId: order.steps[0].id }] });
    if (action === 'report') return admin.attempt(reporting.report, make.outputForm(order.plans[0].id, 1));
    if (action !== 'handleLots') return act(action, order);
    const { rows } = await admin.call(lots.stockIns, { lotId: lot.id });
    return admin.attempt(lotActions.voidStockIn, { id: rows[0].id, reason });
  }

  const table = {};
  for (const status of [1, 2, 3, 4, 5]) {
    table[status] = {};
    for (const action of ['plan', 'report', 'handleLots', 'pause', 'resume', 'finish', 'reopen', 'cancel', 'remove']) {
      // An order that is unplanned or cancelled never has a lot.
      if (action === 'handleLots' && (status === 1 || status === 5)) continue;
      const made = await orderIn(status, action);
      if (action === 'report' && status === 1) {
        made.order = await make.planned({ operations: ['Turn', 'Mill'] });
        await admin.call(planning.remove, { id: made.order.plans[1].id });
      }
      const before = await detailsOf(made.order);
      expect(before.status).toBe(status);
      const reply = await attempt(action, made);
      const after = (await admin.attempt(productionOrders.get, { id: before.id })).data;
      if (reply.code === 200) table[status][action] = after?.status ?? 'gone';
      else
        expect({ ...reply, after }, `${action} in ${status}`).toMatchObject({
          error: 'production.error.wrongStatus',
          msg: expect.stringContaining(before.code),
          after: before,
        });
    }
  }

  expect(table).toEqual({
    1: { plan: 2, pause: 4, cancel: 5, remove: 'gone' },
    2: { plan: 2, report: 2, handleLots: 2, pause: 4, finish: 3, cancel: 5, remove: 'gone' },
    3: { reopen: 2 },
    4: { plan: 4, handleLots: 4, resume: 2, finish: 3, cancel: 5, remove: 'gone' },
    5: { remove: 'gone' },
  });
}, 60_000);

test('a paused order shows why, and goes back to be planned if an operation has no plan', async () => {
  const { make, detailsOf, act } = await start();
  const order = await make.order();
  await act('pause', order, 'No bar stock');
  expect(await detailsOf(order)).toMatchObject({ status: 4, pauseReason: 'No bar stock' });
  await act('resume', order);
  expect(await detailsOf(order)).toMatchObject({ status: 1, pauseReason: '' });
});

test('an order is finished only with its queues empty, and a shortfall takes a reason', async () => {
  const { admin, make, detailsOf, act } = await start();
  expect((await act('finish', await make.planned())).error).toBe('production.error.nothingReported');
  const { id: lotId, order } = await make.lot();
  const refusal = async () => (await act('finish', order)).msg;

  expect(await refusal()).toContain('100 await inspection, 0 are in rework and 0 await stock-in');
  await admin.call(lotActions.inspect, { lotId, accepted: 90, rework: 6, rejected: 4, defects });
  expect(await refusal()).toContain('0 await inspection, 6 are in rework and 90 await stock-in');
  await admin.call(lotActions.stockIn, { lotId, quantity: 90, location: 'A' });
  expect(await refusal()).toContain('0 await inspection, 6 are in rework and 0 await stock-in');
  await admin.call(lotActions.reworked, { lotId, quantity: 6 });
  await admin.call(lotActions.inspect, { lotId, accepted: 6 });
  expect(await refusal()).toContain('0 await inspection, 0 are in rework and 6 await stock-in');
  await admin.call(lotActions.stockIn, { lotId, quantity: 6, location: 'A' });

  expect((await act('finish', order, ' ')).fields).toEqual({ reason: 'Only 96 of 100 are stocked. Give the reason.' });
  await act('finish', order, 'The customer takes 96');
  expect(await detailsOf(order)).toMatchObject({
    status: 3,
    closingReason: 'The customer takes 96',
    closedAt: make.at(),
  });
  expect(await admin.call(productionOrders.lots, { id: order.id })).toMatchObject([
    { id: lotId, inStock: 96, rejected: 4 },
  ]);
  await act('reopen', order);
  expect(await detailsOf(order)).toMatchObject({ status: 2, closingReason: '', closedAt: null });

  const whole = await make.lot({ accepted: 100, stocked: 100 });
  expect((await act('finish', whole.order, '')).code).toBe(200);
});

test('deleting an order hands its work order back, and one with bookings stays', async () => {
  const { admin, given, make, detailsOf, act } = await start();
  const statusOf = async ({ workOrderId: id }) => (await admin.call(partRequests.get, { id })).status;
  const [planned, cancelled, tooled, lot] = [
    await make.planned(),
    await make.order(),
    await make.order(),
    await make.lot(),
  ];

  await act('remove', planned);
  expect(await statusOf(planned)).toBe('waiting');
  expect((await admin.call(partRequestActions.accept, { id: planned.workOrderId })).code).not.toBe(planned.code);
  await act('cancel', cancelled);
  await act('remove', cancelled);
  expect(await statusOf(cancelled)).toBe('withdrawn');
  expect((await act('remove', cancelled)).code).toBe(404);

  await admin.call(tools.take, { slotId: (await given.stockedSlot()).slotId, quantity: 1, orderId: tooled.id });
  expect((await act('remove', tooled)).error).toBe('production.error.hasBookings');
  expect((await act('remove', lot.order)).error).toBe('production.error.hasBookings');
  expect((await act('cancel', lot.order)).error).toBe('production.error.hasOutput');
  await admin.call(reporting.void, { id: lot.reportId, reason });
  expect((await act('remove', lot.order)).error).toBe('production.error.hasBookings');
  await act('cancel', lot.order);
  expect(await detailsOf(lot.order)).toMatchObject({ status: 5, started: false });
});

test('the list shows progress and lateness by the factory’s day, and filters by them', async () => {
  const { admin, clock, make, act, send } = await start();
  const today = await make.planned({ operations: ['Turn', 'Mill'], dueDate: '2026-03-10' });
  await make.report(today.plans[0].id, 100);
  await make.report(today.plans[1].id, 33);
  const late = await make.order({ dueDate: '2026-03-07' });
  const { order: finished } = await make.lot({ accepted: 100, stocked: 100, dueDate: '2026-03-09' });
  await act('finish', finished);
  const cancelled = await make.order({ dueDate: '2026-03-01' });
  clock.advance(hour);
  await act('cancel', cancelled);
  const idsOf = async (filters) => (await admin.call(productionOrders.list, filters)).rows.map(({ id }) => id);

  expect((await admin.call(productionOrders.list)).rows).toMatchObject([
    { id: late.id, status: 1, progress: 0, late: true, daysLate: 3, started: false },
    { id: today.id, status: 2, progress: 33, late: false, daysLate: 0, started: true },
    { id: cancelled.id, status: 5, late: false, daysLate: 0 },
    { id: finished.id, status: 3, progress: 100, late: false, daysLate: 1 },
  ]);
  expect(await idsOf({ open: true })).toEqual([late.id, today.id]);
  expect(await idsOf({ late: true })).toEqual([late.id]);
  expect(await idsOf({ status: 3, beginTime: '2026-03-10', endTime: '2026-03-10' })).toEqual([finished.id]);
  expect(await idsOf({ beginTime: '2026-03-01', endTime: '2026-03-09' })).toEqual([]);
  expect(readSheet(await admin.download(productionOrders.export, { late: true })).rows).toMatchObject([
    { Order: late.code, Status: 'To plan', 'Days late': 3 },
  ]);

  const headers = { authorization: `Bearer ${admin.token}` };
  for (const path of ['list', 'getByStatus']) {
    const ask = async (query: string) => (await send(`/api/produce/prdOrder/${path}?${query}`, { headers })).json();
    expect(await ask('status=1')).toMatchObject({ total: 1, rows: [{ id: late.id, status: 1 }] });
    expect((await ask('status=9')).fields).toHaveProperty('status');
  }
  expect(await admin.call(productionOrders.byCode, { code: late.code.toLowerCase() })).toEqual({ id: late.id });
  expect(await admin.call(productionOrders.byCode, { code: late.code.slice(1) })).toEqual({ id: null });

  // Half past midnight in the factory, and still the 10th in UTC.
  clock.advance(11 * hour);
  await idsOf({});
  clock.advance(2.5 * hour);
  expect(await idsOf({ late: true })).toEqual([late.id, today.id]);
});

test('the timeline names operations only where there are several', async () => {
  const { admin, make, detailsOf } = await start();
  const [simple, routed] = [await make.planned(), await make.planned({ operations: ['Turn', 'Mill'] })];
  for (const order of [simple, routed]) await make.report(order.plans[0].id, 5, { scrap: 1 });

  expect((await detailsOf(simple)).timeline[0].what).toBe(`${admin.userName} reported 5 good, 1 scrapped`);
  expect((await detailsOf(routed)).timeline[0].what).toBe(`${admin.userName} reported Turn: 5 good, 1 scrapped`);
});

test('tool cost is what was charged to the order, without voided takes, over its good parts', async () => {
  const { admin, given, make } = await start();
  const [order, other] = [await make.planned(), await make.order()];
  const [mill, insert] = [await given.stockedSlot(), await given.stockedSlot({ product: { price: 0.1 } })];
  const take = ({ slotId }, quantity: number, orderId = order.id) =>
    admin.call(tools.take, { slotId, quantity, orderId });
  await take(mill, 2);
  await take(insert, 1);
  await take(mill, 1, other.id);
  await take(mill, 1);
  await admin.call(movements.void, { id: (await admin.call(movements.list)).rows[0].id, note: reason });
  expect(await admin.call(orderToolCost, { id: order.id })).toMatchObject({
    cost: 25.1,
    goodParts: 0,
    perPart: null,
  });

  const { lotId } = await make.report(order.plans[0].id, 50, { scrap: 3 });
  await admin.call(lotActions.inspect, { lotId, accepted: 0, rejected: 10, defects });
  expect(await admin.call(orderToolCost, { id: order.id })).toMatchObject({
    cost: 25.1,
    goodParts: 40,
    perPart: 0.6275,
    products: [
      { id: mill.productId, taken: 2, cost: 25, perPart: 0.625 },
      { id: insert.productId, taken: 1, cost: 0.1, perPart: 0.0025 },
    ],
  });
});

test('orders are read and changed only within the data scope, and the badge equals the list', async () => {
  const { admin, given, make, detailsOf } = await start();
  const orgId = await given.org();
  const permissions = ['list', 'export', ...Object.keys(orderActions)].map((action) => `production:order:${action}`);
  const workshop = await given.user({ permissions, dataScope: '3', orgId });
  const bystander = await given.user({ permissions, dataScope: '5', orgId });
  const [local, foreign] = [await make.order({ orgId }), await make.order()];
  await make.planned({ orgId });

  for (const [user, total] of [
    [admin, 2],
    [workshop, 1],
    [bystander, 0],
  ] as const) {
    expect((await user.call(reminderTotals)).djhQty).toBe(total);
    for (const route of [productionOrders.list, productionOrders.byStatus])
      expect((await user.call(route, { status: 1 })).total).toBe(total);
  }
  expect(readSheet(await workshop.download(productionOrders.export)).rows).toHaveLength(2);
  for (const route of [productionOrders.get, orderToolCost])
    expect((await workshop.attempt(route, { id: foreign.id })).code).toBe(404);
  expect(await workshop.call(productionOrders.lots, { id: (await make.lot()).order.id })).toEqual([]);
  expect(await workshop.call(productionOrders.byCode, { code: foreign.code })).toEqual({ id: null });
  for (const route of Object.values(orderActions))
    expect((await workshop.attempt(route, { id: foreign.id, reason })).error).toBe('common.error.outOfScope');
  await workshop.call(orderActions.pause, { id: local.id, reason });
  expect([(await detailsOf(local)).status, (await detailsOf(foreign)).status]).toEqual([4, 1]);
});

test('a person, organization or machine that production names cannot be deleted, and the refusal says which', async () => {
  const { admin, given, make } = await start();
  const hire = (...permissions: string[]) => given.user({ permissions });
  const [requester, planned, worker] = [await hire('workorder:workorder:add'), await hire(), await hire()];
  const booker = await hire('production:output:report', 'production:output:onBehalf');
  const inspector = await hire('production:addQuality:inspect');
  const orgId = await given.org('Turning shop');
  const order = await make.planned({ orgId, operatorId: planned.id });
  const [plan] = order.plans;
  await requester.call(partRequestActions.add, { partId: order.partId, quantity: 1, dueDate: '2026-04-01' });
  const { lotId } = await booker.call(reporting.report, make.outputForm(plan.id, 5, { operatorId: worker.id }));
  await inspector.call(lotActions.inspect, { lotId, accepted: 5 });
  const next = await given.machine();
  await admin.call(planning.edit, { ...plan, machineId: next.id });

  const refusedNaming = (name: string) => ({ error: 'common.error.hasHistory', msg: expect.stringContaining(name) });
  for (const { id, userName } of [requester, planned, worker, booker, inspector])
    expect(await admin.attempt(users.remove, { ids: [id] })).toMatchObject(refusedNaming(userName));
  expect(await admin.attempt(orgs.remove, { ids: [orgId] })).toMatchObject(refusedNaming('Turning shop'));
  for (const id of [plan.machineId, next.id])
    expect(await admin.attempt(machines.remove, { ids: [id] })).toMatchObject(refusedNaming('Machine'));
});
