import { expect, test } from 'vitest';
import { day } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { months } from '@shared/plant/months';
import { shifts } from '@shared/plant/shifts';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders } from '@shared/production/orders';
import { partRequestActions, partRequestImport } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { toolCost } from '@shared/tooling/cost';
import { listenTo } from '../../support/events';
import { productionOf } from '../../support/production';
import { counted, importerOf } from '../../support/sheets';
import { startShop } from '../../support/shop';

const reason = 'The customer rang';

async function start() {
  const shop = await startShop();
  const { admin } = shop;
  const change = ({ id }, values, as = admin) => as.attempt(orderActions.change, { id, reason, ...values });
  const detailsOf = ({ id }) => admin.call(productionOrders.get, { id });
  const historyOf = async (order, count: number) =>
    (await detailsOf(order)).timeline.slice(0, count).map(({ what }) => what);
  const plansOf = async ({ id }) => (await admin.call(productionPlans.list, { orderId: id })).rows;
  return { ...shop, make: productionOf(shop), change, detailsOf, historyOf, plansOf };
}

test('a change shows its old and new values with the reason, and its request follows, also once the order is deleted', async () => {
  const { admin, given, make, change, detailsOf } = await start();
  const [old, orgId] = [await given.org('Turning'), await given.org('Milling')];
  const order = await make.order({ orgId: old });
  const values = { quantity: 80, dueDate: '2026-03-25', priority: 'urgent', orgId };

  expect(await change(order, { ...values, version: order.version })).toMatchObject({ code: 200 });

  const changed = await detailsOf(order);
  expect(changed).toMatchObject({ ...values, status: 1, unplanned: 0 });
  expect(changed.timeline.slice(0, 4).map(({ what, note }) => [what, note])).toEqual([
    ['Changed the order. Quantity: 100 → 80', reason],
    ['Changed the order. Due date: 2026-03-17 → 2026-03-25', reason],
    ['Changed the order. Priority: Normal → Urgent', reason],
    ['Changed the order. Made by: Turning → Milling', reason],
  ]);
  expect(await admin.call(partRequests.get, { id: order.workOrderId })).toMatchObject({
    ...values,
    status: 'accepted',
  });

  await change(order, { priority: 'high', quantity: null });
  await admin.call(orderActions.remove, { id: order.id });
  const again = await admin.call(partRequestActions.accept, { id: order.workOrderId });
  expect(await detailsOf(again)).toMatchObject({ ...values, priority: 'high' });
});

test('a change that cannot be made names its cause, and stores nothing', async () => {
  const { admin, db, given, make, change, detailsOf } = await start();
  const [own, other, closed] = [await given.org(), await given.org(), await given.org()];
  await db.updateTable('org').set({ enabled: 0 }).where('id', '=', closed).execute();
  const foreman = await given.user({ orgId: own, dataScope: '3', permissions: ['production:order:change'] });
  const { order, id: lotId } = await make.lot({ orgId: own, reported: 60, accepted: 30, stocked: 30 });
  await admin.call(lotActions.inspect, { lotId, accepted: 20, rejected: 10, defects: ['size'] });
  await admin.call(lotActions.stockIn, { lotId, quantity: 20, location: 'A-1' });
  const cancelled = await make.order({ orgId: other });
  await admin.call(orderActions.cancel, { id: cancelled.id, reason });
  const before = await detailsOf(order);

  expect([
    await change(order, { quantity: 49, dueDate: '2026-04-01' }),
    await change(order, {}),
    await change(order, { quantity: 100, priority: 'normal' }),
    await change(order, { quantity: 90, version: before.version - 1 }),
    await change(order, { orgId: closed }),
    await change(order, { orgId: other }, foreman),
    await change(cancelled, { quantity: 90 }, foreman),
    await change(cancelled, { quantity: 90 }),
    await change(order, { quantity: 90, reason: ' ' }),
  ]).toMatchObject([
    { msg: `At least 50: ${order.code} already has that many good parts.` },
    { error: 'orderChange.error.nothing' },
    { error: 'orderChange.error.nothing' },
    { error: 'common.error.stale' },
    { error: 'common.error.choiceDisabled' },
    { code: 403 },
    { code: 403 },
    { msg: `“Change” is not possible for ${cancelled.code}, whose status is “Cancelled”.` },
    { msg: expect.stringContaining('Reason') },
  ]);
  expect(await detailsOf(order)).toEqual(before);

  await change(order, { quantity: 50 }, foreman);
  expect(await detailsOf(order)).toMatchObject({ quantity: 50, progress: 100, verdict: 'made' });
  await admin.call(orderActions.finish, { id: order.id });
  expect(await change(order, { quantity: 60 })).toMatchObject({ error: 'production.error.wrongStatus' });
});

test('a lower quantity cuts the unstarted and latest plans first, and none below what it has made', async () => {
  const { admin, given, make, change, historyOf, plansOf } = await start();
  const order = await make.order();
  const { id: machineId } = await given.machine();
  const plans = [
    [-1, 3, 40],
    [3, 5, 20],
    [5, 7, 20],
    [7, 9, 20],
  ].map(([from, until, quantity]) => {
    const times = { startAt: make.at(from), endAt: make.at(until) };
    return { stepId: order.steps[0].id, machineId, operatorId: admin.id, quantity, ...times };
  });
  const { ids } = await admin.call(planning.add, { orderId: order.id, plans });
  await make.report(ids[0], 12);
  await admin.call(reporting.void, { id: (await make.report(ids[3], 5)).id, reason });
  const cutTo = async (quantity: number) => {
    await change(order, { quantity });
    return (await plansOf(order)).map((plan) => [ids.indexOf(plan.id), plan.quantity, plan.endAt]);
  };

  expect(await cutTo(70)).toEqual([
    [0, 40, make.at(3)],
    [1, 10, make.at(4)],
    [3, 20, make.at(9)],
  ]);
  expect(await historyOf(order, 3)).toEqual([
    'Changed the order. Quantity: 100 → 70',
    expect.stringMatching(/^Fitted the plan on .+ to the order: 20 → 10$/),
    'Deleted a plan for 20',
  ]);
  expect(await cutTo(21)).toEqual([
    [0, 20, make.at(1)],
    [3, 1, make.at(7.1)],
  ]);
  expect((await cutTo(12))[0]).toEqual([0, 12, make.at(0.2)]);
});

test('a cut plan keeps its set-up, loses working time only, and is not made late by the cut', async () => {
  const { admin, db, make, change } = await start();
  await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '16:00' });
  const scheduled = await make.planned({ plan: { startAt: '2026-03-11 14:00:00', endAt: '2026-03-12 15:00:00' } });
  await db.updateTable('orderStep').set({ setupMinutes: 60 }).execute();
  await db
    .updateTable('productionPlan')
    .set({ basis: 'standard', workSeconds: 9 * 3600 })
    .execute();
  const behind = await make.planned({ plan: { startAt: '2026-03-09 08:00:00', endAt: '2026-03-10 14:00:00' } });
  await make.report(behind.plans[0].id, 20);

  await change(scheduled, { quantity: 25 });
  await change(behind, { quantity: 40 });

  const planOf = ({ plans }) => admin.call(productionPlans.get, { id: plans[0].id });
  expect(await make.row('productionPlan', scheduled.plans[0].id)).toMatchObject({
    basis: 'standard',
    workSeconds: 3 * 3600,
  });
  expect(await planOf(scheduled)).toMatchObject({ endAt: '2026-03-12 09:00:00' });
  expect(await planOf(behind)).toMatchObject({ endAt: '2026-03-10 11:00:00', state: 'planned' });
});

test('pieces made beyond the new quantity are named, and their reports can still be corrected, voided and entered again', async () => {
  const { admin, make, change, detailsOf, historyOf, plansOf } = await start();
  const order = await make.planned({ operations: ['Turn', 'Mill'] });
  const [turn, mill] = order.plans.map(({ id }) => id);
  await make.report(turn, 50);
  const turned = await make.report(turn, 30, { scrap: 2 });
  const scrapped = await make.report(mill, 0, { scrap: 3 });

  await change(order, { quantity: 40 });

  expect(await historyOf(order, 2)).toContain('“Turn” has already made 37 more than the order now needs');
  expect(await plansOf(order)).toMatchObject([
    { quantity: 80, state: 'done' },
    { quantity: 40, state: 'planned' },
  ]);
  await admin.call(reporting.void, { id: scrapped.id, reason });
  await admin.call(reporting.correct, { id: turned.id, good: 29, scrap: 1, reason });
  await admin.call(reporting.void, { id: turned.id, reason });
  await make.report(turn, 30);
  for (const [planId, good] of [
    [turn, 1],
    [mill, 43],
  ])
    expect(await admin.attempt(reporting.report, make.outputForm(planId, good))).toMatchObject({
      error: 'production.error.overOrder',
    });
  await make.report(mill, 40, { scrap: 4 });
  expect(await detailsOf(order)).toMatchObject({ progress: 100, shortBy: 0, unplanned: 0, verdict: 'made' });
  expect((await plansOf(order)).map(({ state }) => state)).toEqual(['done', 'done']);
});

test('the extra pieces of a higher quantity show as to be planned, and can be reported', async () => {
  const { admin, make, change, detailsOf } = await start();
  const { order } = await make.lot({ reported: 100, accepted: 100, stocked: 100 });
  const [plan] = order.plans;

  await change(order, { quantity: 130 });

  expect(await detailsOf(order)).toMatchObject({ status: 2, progress: 76, unplanned: 30, short: false });
  expect((await detailsOf(order)).verdict).not.toBe('made');
  expect(await admin.attempt(orderActions.finish, { id: order.id })).toMatchObject({
    error: 'production.error.shortfall',
  });
  await make.report(plan.id, 10);
  expect((await admin.call(productionOrders.list, {})).rows).toMatchObject([{ goodParts: 110, unplanned: 20 }]);
  await admin.call(planning.add, { orderId: order.id, plans: [{ ...plan, quantity: 20 }] });
  expect(await detailsOf(order)).toMatchObject({ unplanned: 0 });
});

test("a new workshop takes the order over, the old one is told, and a closed month's tool cost stays", async () => {
  const { admin, given, clock, make, change } = await start();
  const [from, to] = [await given.org(), await given.org()];
  const order = await make.order({ orgId: from });
  const { slotId } = await given.stockedSlot({ onHand: 2 });
  const worker = await given.user({ role: 'operator', orgId: from });
  await admin.call(tools.take, { slotId, quantity: 1, userId: worker.id, orderId: order.id });
  clock.advance(23 * day);
  const permissions = ['production:order:list'];
  const [old, next] = [
    await given.user({ orgId: from, dataScope: '3', permissions }),
    await given.user({ orgId: to, dataScope: '3', permissions }),
  ];
  const chief = await given.user({ role: 'admin' });
  await chief.call(months.close, { month: '2026-03' });
  const cost = () => chief.call(toolCost.org.list, { beginTime: '2026-03-01', endTime: '2026-03-31' });
  const before = await cost();
  const [heardByOld, heardByNext] = [await listenTo(old), await listenTo(next)];

  await change(order, { orgId: to }, chief);

  expect([await heardByOld(), await heardByNext()]).toEqual([['production'], ['production']]);
  expect((await old.call(productionOrders.list, {})).total).toBe(0);
  expect((await next.call(productionOrders.list, {})).rows).toMatchObject([{ id: order.id, own: true }]);
  expect(before.rows).toMatchObject([{ id: from, taken: 1 }]);
  expect(await cost()).toEqual(before);
});

test('the sheet that an order came from, and one with its new values, neither add a twin nor change it back', async () => {
  const { admin, given, make, change } = await start();
  const [from, to] = [await given.org('Turning'), await given.org('Milling')];
  const permissions = ['workorder:workorder:import', 'workorder:wait:accept'];
  const planner = await given.user({ orgId: from, dataScope: '3', permissions });
  const { run, errors } = importerOf(planner, partRequestImport, { accept: true, updateSupport: true });
  await make.part();
  const header = ['Work order number', 'Drawing', 'Customer', 'Quantity', 'Due date', 'Workshop'];
  const sheet = [
    header,
    [null, 'D-1', 'Acme', 100, '2026-04-01', 'Turning'],
    [null, 'D-1', 'Acme', 200, '2026-05-01', 'Turning'],
    ['J-7', 'D-1', 'Bolt', 300, '2026-06-01', 'Turning'],
  ];
  await run(sheet);
  const [first, , numbered] = (await admin.call(productionOrders.list, {})).rows;

  await change(first, { quantity: 70, dueDate: '2026-04-15' });
  expect(await run([header, [null, 'D-1', 'Acme', 70, '2026-04-15']])).toMatchObject(counted(0, 0, 1));
  await change(first, { dueDate: '2026-05-01', orgId: to });
  await change(numbered, { quantity: 310, orgId: to });

  expect(await run(sheet)).toMatchObject(counted(0, 0, 3));
  expect(await errors([header, sheet[3].with(3, 5)])).toEqual([expect.stringContaining('outside your data scope')]);
  expect((await admin.call(partRequests.list, {})).rows.map(({ quantity }) => quantity)).toEqual([200, 70, 310]);
});
