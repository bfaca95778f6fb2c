import { expect, test } from 'vitest';
import { overview } from '@shared/boards/overview';
import { lotActions } from '@shared/production/lot-actions';
import { lots } from '@shared/production/lots';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders } from '@shared/production/orders';
import { outputSummary } from '@shared/production/output';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { session } from '@shared/system/session';
import { day } from '@shared/core/time';
import { productionOf } from '../../support/production';
import { permissionsHeldBy } from '../../support/rights';
import { startShop } from '../../support/shop';

/** At noon on 10 April in the factory. `planned` makes plans from 10:00 to 18:00 of the day. */
async function start() {
  const shop = await startShop({ at: '2026-04-10T04:00:00Z' });
  async function nextDay() {
    shop.clock.advance(day / 3);
    for (let thirds = 0; thirds < 2; thirds += 1) {
      await shop.admin.call(session.info, {});
      shop.clock.advance(day / 3);
    }
  }
  return { ...shop, make: productionOf(shop), nextDay };
}

const days = (first: number, last = first) => ({ beginTime: `2026-04-${first}`, endTime: `2026-04-${last}` });

test('any production permission opens the overview, in rights and in the menu, and no other does', async () => {
  const { given } = await startShop();
  const root = { path: '/', children: [{ path: 'index', component: 'boards/overview/index' }] };

  for (const permission of ['production:part:list', 'production:output:report', 'workorder:wait:list'] as const) {
    const user = await given.user({ permissions: [permission] });
    expect(await permissionsHeldBy(user)).toEqual([permission, 'production:overview:view'].sort());
    expect((await user.call(session.menu, {}))[0]).toMatchObject(root);
    expect(await user.attempt(overview.steps)).toMatchObject({ code: 200 });
    expect(await user.attempt(overview.today)).toMatchObject({ code: 403 });
  }
  for (const options of [{ role: 'attendant' }, { permissions: ['cutter:workOrder:list'] }]) {
    const user = await given.user(options as Parameters<typeof given.user>[0]);
    expect((await user.call(session.menu, {})).map(({ path }) => path)).not.toContain('/');
    expect(await user.attempt(overview.steps)).toMatchObject({ code: 403 });
  }
});

test("an empty factory's steps are ticked off one by one", async () => {
  const { admin, given, make } = await start();
  const done = async () =>
    Object.entries(await admin.call(overview.steps, {})).flatMap(([step, is]) => (is ? step : []));

  expect(await done()).toEqual([]);
  expect(await admin.call(overview.today, {})).toMatchObject({ output: 0, planned: 0, yieldPercent: null });
  expect((await admin.call(overview.statuses, {})).map(({ share }) => share)).toEqual([0, 0, 0, 0, 0]);
  const { id: partId } = await make.part();
  expect(await done()).toEqual(['part']);
  await given.machine();
  await make.partRequest({ partId });
  expect(await done()).toEqual(['part', 'machine', 'workOrder']);
  await make.planned();
  expect(await done()).toEqual(['part', 'machine', 'workOrder', 'plan']);
});

test('output, plan and yield are those worked out by hand, and those of the summary that they open', async () => {
  const { admin, make, nextDay } = await start();
  const [turn, mill] = (await make.planned({ operations: ['Turn', 'Mill'] })).plans.map(({ id }) => id);
  await make.report(turn, 57, { scrap: 3 });
  const { lotId } = await make.report(mill, 38, { scrap: 2 });
  await nextDay();
  // Scrap found at inspection counts against the day that made it.
  await admin.call(lotActions.inspect, { lotId, accepted: 33, rejected: 5, defects: ['size'] });
  const second = await make.planned({ quantity: 40 });
  await make.report(second.plans[0].id, 18, { scrap: 2 });
  await make.report(turn, 30);
  await admin.call(reporting.void, { id: (await make.report(mill, 9)).id, reason: 'Mistyped' });

  // 2 of 50 pieces were scrapped today, and 3 + 2 + 5 of 100 yesterday. A quarter of today's plan has passed.
  const today = { day: '2026-04-11', output: 18, planned: 40, yieldPercent: 96 };
  const yesterday = { day: '2026-04-10', output: 38, planned: 100, yieldPercent: 90 };
  expect(await admin.call(overview.today, {})).toEqual({ ...today, plannedByNow: 10 });
  expect(await admin.call(overview.output, days(10, 12))).toEqual({
    output: 56,
    planned: 140,
    yieldPercent: 92,
    days: [yesterday, today, { day: '2026-04-12', output: 0, planned: 0, yieldPercent: null }],
  });
  for (const period of [days(10), days(11), days(10, 12)]) {
    const { output, yieldPercent } = await admin.call(overview.output, period);
    expect(await admin.call(outputSummary.totals, period)).toMatchObject({ finished: output, yield: yieldPercent });
  }
  expect(await admin.attempt(overview.output, { beginTime: '2025-01-01' })).toMatchObject({
    error: 'common.error.rangeTooLong',
  });
});

test('each part counts in the scope of its own permission', async () => {
  const { given, make, db } = await start();
  const orgId = await given.org();
  const operator = await given.user({ permissions: ['production:output:list'], dataScope: '5' });
  const foreman = await given.user({
    permissions: ['production:output:list', 'production:order:list', 'production:addQuality:list'],
    dataScope: '3',
    orgId,
  });
  await make.report((await make.planned({ operatorId: operator.id })).plans[0].id, 7, { operatorId: operator.id });
  await make.report((await make.planned({ orgId, quantity: 40 })).plans[0].id, 20);

  expect(await operator.call(overview.today, {})).toMatchObject({ output: 7, planned: null, plannedByNow: null });
  expect(await operator.call(outputSummary.totals, {})).toMatchObject({ finished: 7 });
  expect(await foreman.call(overview.output, {})).toMatchObject({ output: 20, planned: null });
  expect((await foreman.call(overview.statuses, {})).map(({ count }) => count)).toEqual([0, 1, 0, 0, 0]);

  const roleId = await given.role({ permissions: ['production:plan:list'] });
  await db.insertInto('userRole').values({ userId: foreman.id, roleId }).execute();
  expect(await foreman.call(overview.today, {})).toMatchObject({ output: 20, planned: 140 });
});

test('orders by status add up to 100 percent, and each count is the total of its list', async () => {
  const { admin, make, nextDay } = await start();
  const cancelled = async () => admin.call(orderActions.cancel, { id: (await make.order()).id, reason: 'Not wanted' });
  await cancelled();
  await make.order({ dueDate: '2026-04-10' });
  await nextDay();
  await cancelled();
  await make.planned({ dueDate: '2026-04-18' });
  const totalOf = async (filters) => (await admin.call(productionOrders.list, filters)).total;

  const statuses = await admin.call(overview.statuses, days(11));
  expect(statuses).toEqual([
    { status: 1, count: 1, share: 33.33 },
    { status: 2, count: 1, share: 33.33 },
    { status: 4, count: 0, share: 0 },
    { status: 3, count: 0, share: 0 },
    { status: 5, count: 1, share: 33.34 },
  ]);
  for (const { status, count } of statuses)
    expect(await totalOf([3, 5].includes(status) ? { status, ...days(11) } : { status })).toBe(count);

  await make.order({ dueDate: '2026-04-11' });
  await make.order({ dueDate: '2026-04-19' });
  const dueDates = async (filters) => (await admin.call(productionOrders.list, filters)).rows.map((row) => row.dueDate);
  expect(await dueDates({ late: true })).toEqual(['2026-04-10']);
  expect(await dueDates({ dueSoon: true })).toEqual(['2026-04-11', '2026-04-18']);
});

test('defect reasons add up to 100 percent, and each opens the inspections that named it', async () => {
  const { admin, make, nextDay } = await start();
  const { id: lotId } = await make.lot();
  const inspect = (...defects: string[]) => admin.call(lotActions.inspect, { lotId, accepted: 1, rework: 1, defects });
  await inspect('thread');
  await nextDay();
  await inspect('size', 'burr');
  await inspect('size', 'finish');
  await inspect('size');
  await inspect('size');
  await admin.call(lotActions.voidQuality, { id: (await inspect('burr')).id, reason: 'Wrong lot' });

  const defects = await admin.call(overview.defects, days(11));
  expect(defects).toMatchObject([
    { defect: 'size', count: 4, share: 66.67 },
    { defect: 'burr', count: 1, share: 16.67 },
    { defect: 'finish', count: 1, share: 16.66 },
  ]);
  for (const { defectId, name, count } of defects) {
    const { total, rows } = await admin.call(lots.inspections, { ...days(11), defectId: defectId ?? 0, voided: false });
    expect([total, rows[0].defects]).toEqual([count, expect.stringContaining(name)]);
  }
});

test('each machine shows what it is on', async () => {
  const { admin, given, make } = await start();
  const [running, paused, later] = [await make.planned(), await make.planned(), await make.order()];
  await make.report(running.plans[0].id, 12);
  await admin.call(orderActions.pause, { id: paused.id, reason: 'No material' });
  const { id: machineId } = await given.machine();
  const tomorrow = { startAt: make.at(24), endAt: make.at(30), quantity: 100 };
  const plans = [{ stepId: later.steps[0].id, machineId, operatorId: admin.id, ...tomorrow }];
  await admin.call(planning.add, { orderId: later.id, plans });

  expect((await admin.call(overview.machines, {})).toSorted((a, b) => a.id - b.id)).toMatchObject([
    { state: 'planned', job: { operation: 'Turn', good: 12, quantity: 100 } },
    { state: 'paused' },
    { state: 'idle' },
  ]);
});
