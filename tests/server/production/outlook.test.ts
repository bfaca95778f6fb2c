import { expect, test } from 'vitest';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders } from '@shared/production/orders';
import { outputReports } from '@shared/production/output';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { productionOf } from '../../support/production';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

/** It is 10:00 on 10 March, and an order is for 100 by the 17th unless told. */
async function start() {
  const shop = await startShop();
  const { admin } = shop;
  const make = productionOf(shop);
  const days = (from: number, until: number) => ({ startAt: make.at(24 * from), endAt: make.at(24 * until) });

  /** The list must say what the page does. */
  async function outlookOf({ id, code }: { id: number; code: string }) {
    const { outlook, verdict, late } = await admin.call(productionOrders.get, { id });
    const [listed] = (await admin.call(productionOrders.list, { code })).rows;
    expect([verdict, listed.verdict]).toEqual([outlook?.verdict ?? null, verdict]);
    expect(verdict === 'late').toBe(late);
    return outlook;
  }
  const replan = (plan, changes) => admin.call(planning.edit, { ...plan, ...changes });
  const reportFrom = (daysAgo: number, planId: number, good: number, more = {}) =>
    make.report(planId, good, { ...days(-daysAgo, 0.25 - daysAgo), ...more });
  return { ...shop, make, days, outlookOf, replan, reportFrom };
}

test('without a pace, an order is judged by its plans, and nothing is said of what has none', async () => {
  const { admin, make, days, outlookOf, replan } = await start();
  const unplanned = await make.order({ operations: ['Turn', 'Mill'] });
  expect(await outlookOf(unplanned)).toMatchObject({
    verdict: 'unknown',
    reason: 'unplanned',
    stepId: unplanned.steps[0].id,
    daysToDue: 7,
    endsOn: null,
  });

  const order = await make.planned({ plan: days(0, 3) });
  const [plan] = order.plans;
  expect(await outlookOf(order)).toMatchObject({ verdict: 'onCourse', reason: 'byPlan', endsOn: '2026-03-13' });
  await replan(plan, { endAt: '2026-03-18 00:00:00' });
  expect(await outlookOf(order)).toMatchObject({ verdict: 'onCourse', endsOn: '2026-03-17' });
  await replan(plan, { endAt: '2026-03-18 00:01:00' });
  expect(await outlookOf(order)).toMatchObject({ verdict: 'plannedLate', endsOn: '2026-03-18', stepId: plan.stepId });

  await replan(plan, { quantity: 60 });
  await make.report(plan.id, 10);
  expect(await outlookOf(order)).toMatchObject({
    reason: 'unplanned',
    operations: [{ left: 90, unplanned: 40, pace: null, expectedOn: null }],
  });
  await admin.call(orderActions.pause, { id: order.id, reason: 'No bar stock' });
  expect(await outlookOf(order)).toMatchObject({ verdict: 'unknown', reason: 'paused' });

  for (const silent of [days(-2, 3), days(-0.5, -0.1)])
    expect(await outlookOf(await make.planned({ plan: silent }))).toMatchObject({
      verdict: 'unknown',
      reason: 'unreported',
      operations: [{ expectedOn: null }],
    });

  const { rows } = readSheet(await admin.download(productionOrders.export));
  expect(rows.find((row) => row.Order === order.code)).toMatchObject({ Outlook: 'Cannot tell' });
});

test('the pace of reported output says when an order will end, and a voided report counts for nothing', async () => {
  const { admin, given, make, days, outlookOf, reportFrom } = await start();
  const order = await make.planned({ plan: days(-4, 3) });
  const planId = order.plans[0].id;
  await reportFrom(4, planId, 20, { scrap: 3 });
  expect(await outlookOf(order)).toMatchObject({
    verdict: 'atRisk',
    endsOn: '2026-03-26',
    operations: [{ left: 80, unplanned: 0, pace: { pieces: 20, days: 4, perDay: 5 }, expectedOn: '2026-03-26' }],
  });

  const relief = await given.user({ role: 'operator' });
  const reporters = async () =>
    (await admin.call(productionOrders.get, { id: order.id })).steps[0].reporters.map(({ operatorId }) => operatorId);
  const { id } = await reportFrom(1, planId, 30, { operatorId: relief.id });
  expect(await reporters()).toEqual([admin.id, relief.id]);
  expect(await outlookOf(order)).toMatchObject({ verdict: 'onCourse', reason: 'byPace', endsOn: '2026-03-14' });
  await admin.call(reporting.void, { id, reason: 'Another order' });
  expect(await reporters()).toEqual([admin.id]);
  expect(await outlookOf(order)).toMatchObject({ verdict: 'atRisk', endsOn: '2026-03-26' });

  const stalled = await make.planned({ plan: days(-9, 3) });
  await reportFrom(9, stalled.plans[0].id, 90);
  expect(await outlookOf(stalled)).toMatchObject({ reason: 'unreported', operations: [{ left: 10, pace: null }] });
});

test('a slow operation puts off the one that is planned after it', async () => {
  const { make, days, outlookOf, replan, reportFrom } = await start();
  const order = await make.planned({ operations: ['Turn', 'Mill'], plan: days(-4, 1) });
  await replan(order.plans[1], days(1, 5));
  await reportFrom(4, order.plans[0].id, 50);

  // Turning needs four more days in place of one, so milling ends three days later than planned.
  expect(await outlookOf(order)).toMatchObject({
    verdict: 'atRisk',
    operations: [{ expectedOn: '2026-03-14' }, { left: 100, pace: null, expectedOn: '2026-03-18' }],
  });
});

test('no date is expected of a paused order or after a silent operation, and no pace is blamed where there is none', async () => {
  const { admin, make, days, outlookOf, replan } = await start();
  const order = await make.planned({ operations: ['Turn', 'Mill', 'Grind'], plan: days(0, 5) });
  const [turning, milling, grinding] = order.plans;
  const expected = async () => (await outlookOf(order)).operations.map(({ expectedOn }) => expectedOn);

  // Milling cannot end before turning does, which is three days after its own plan.
  await replan(milling, days(1, 2));
  await replan(grinding, days(2, 6));
  expect(await outlookOf(order)).toMatchObject({
    verdict: 'atRisk',
    reason: 'outOfOrder',
    stepId: milling.stepId,
    endsOn: '2026-03-19',
  });
  await replan(grinding, days(2, 3));
  expect(await outlookOf(order)).toMatchObject({ reason: 'byPlan', endsOn: '2026-03-15' });
  expect(await expected()).toEqual(['2026-03-15', '2026-03-15', '2026-03-16']);

  await admin.call(orderActions.pause, { id: order.id, reason: 'No bar stock' });
  expect(await expected()).toEqual([null, null, null]);
  await admin.call(orderActions.resume, { id: order.id });
  await replan(turning, days(-2, 1));
  expect(await outlookOf(order)).toMatchObject({ reason: 'unreported', stepId: turning.stepId });
  expect(await expected()).toEqual([null, null, null]);
});

test('an order is late as the lists count it, scrap is made again, and a closed order has no outlook', async () => {
  const { admin, make, days, outlookOf, replan } = await start();
  const overdue = await make.lot({ dueDate: '2026-03-09' });
  expect(await outlookOf(overdue.order)).toMatchObject({ verdict: 'late', daysToDue: -1 });

  const { id: lotId, order } = await make.lot({ dueDate: '2026-03-10', operations: ['Turn'] });
  expect(await outlookOf(order)).toMatchObject({ verdict: 'made', operations: [{ left: 0 }] });
  await admin.call(lotActions.inspect, { lotId, accepted: 90, rejected: 10, defects: ['size'] });
  expect(await outlookOf(order)).toMatchObject({ reason: 'byPlan', operations: [{ left: 10, unplanned: 0 }] });
  await replan(order.plans[0], days(-1, 0));
  expect(await outlookOf(order)).toMatchObject({ reason: 'unplanned', operations: [{ left: 10, unplanned: 10 }] });

  await admin.call(lotActions.stockIn, { lotId, quantity: 90, location: 'A-1' });
  await admin.call(orderActions.finish, { id: order.id, reason: 'Agreed' });
  expect(await outlookOf(order)).toBeNull();
});

test("an operation's figure is the sum of its own reports, also where another's name holds its name", async () => {
  const { admin, make } = await start();
  const { id: orderId, plans } = await make.planned({ operations: ['Mill', 'Mill back'] });
  await make.report(plans[0].id, 30);
  await make.report(plans[1].id, 20);
  const goodAt = async ({ stepId }: { stepId: number }) =>
    (await admin.call(outputReports.list, { orderId, stepId, voided: false })).rows.map(({ good }) => good);
  expect([await goodAt(plans[0]), await goodAt(plans[1])]).toEqual([[30], [20]]);
});
