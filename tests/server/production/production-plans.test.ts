import { expect, test } from 'vitest';
import { overview } from '@shared/boards/overview';
import { orderActions } from '@shared/production/order-actions';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { hour } from '@shared/core/time';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

async function start() {
  const shop = await startShop();
  const make = productionOf(shop);
  const machine = await shop.given.machine();
  const line = (stepId: number, more = {}) => ({
    stepId,
    machineId: machine.id,
    operatorId: shop.admin.id,
    startAt: make.at(0),
    endAt: make.at(4),
    quantity: 100,
    ...more,
  });
  const plans = async (filters = {}) => (await shop.admin.call(productionPlans.list, filters)).rows;
  return { ...shop, make, machine, line, plans };
}

test('an operation can be split over machines up to the order and its allowance, all lines or none', async () => {
  const { admin, given, make, line, plans } = await start();
  const { id: orderId, steps } = await make.order({ operations: ['Turn', 'Mill'] });
  const [turn, mill] = steps.map(({ id }) => id);
  const machineId = (await given.machine()).id;
  const split = (quantity: number) =>
    admin.attempt(planning.add, {
      orderId,
      plans: [line(turn, { quantity: 60 }), line(turn, { machineId, quantity })],
    });
  const status = async () => (await make.row('productionOrder', orderId)).status;

  expect((await split(46)).msg).toBe('At most 45 more can be planned for “Turn”.');
  expect(await plans()).toEqual([]);
  expect(await split(45)).toMatchObject({ code: 200, data: { overlaps: [] } });
  expect(await status()).toBe(1);

  const { ids } = await admin.call(planning.add, { orderId, plans: [line(mill)] });
  expect(await status()).toBe(2);
  expect(readSheet(await admin.download(productionPlans.export, { orderId })).rows).toMatchObject([
    { Operation: 'Turn', Quantity: 60 },
    { Operation: 'Turn', Quantity: 45 },
    { Operation: 'Mill', Quantity: 100, Status: 'Planned now' },
  ]);
  await admin.call(planning.remove, { id: ids[0] });
  expect(await status()).toBe(1);

  const stranger = (await make.order()).steps[0].id;
  expect((await admin.attempt(planning.add, { orderId, plans: [line(stranger)] })).fields).toHaveProperty('stepId');
  expect(await admin.attempt(planning.add, { orderId, plans: [line(mill, { endAt: make.at(-1) })] })).toMatchObject({
    fields: { 'plans.0.endAt': 'The end cannot be before the start.' },
  });
});

test('an overlap warns and is saved, while touching plans, done work and cancelled orders do not overlap', async () => {
  const { admin, make, machine, line, plans } = await start();
  async function plan(from: number, until: number) {
    const order = await make.order();
    const lines = [line(order.steps[0].id, { startAt: make.at(from), endAt: make.at(until) })];
    const { ids, overlaps } = await admin.call(planning.add, { orderId: order.id, plans: lines });
    return { id: ids[0], order, overlaps };
  }
  const marked = async () => (await plans({ overlapping: true })).map(({ id }) => id);

  const [first, next] = [await plan(-2, 4), await plan(4, 8)];
  expect([next.overlaps, await marked()]).toEqual([[], []]);
  const across = await plan(3, 5);
  expect(across.overlaps).toMatchObject([
    { planId: first.id, orderCode: first.order.code, machineName: machine.name },
    { planId: next.id },
  ]);
  expect(await marked()).toEqual([across.id, next.id, first.id]);
  expect(await plans({ machineId: machine.id, busyFrom: make.at(5), busyUntil: make.at(9) })).toMatchObject([
    { id: next.id },
  ]);

  await make.report(first.id, 100);
  expect(await marked()).toEqual([across.id, next.id]);
  await admin.call(orderActions.cancel, { id: next.order.id, reason: 'Not wanted' });
  expect(await marked()).toEqual([]);
});

test('the timeline keeps late work in sight until it is done, and shows idle machines', async () => {
  const { admin, clock, make, machine } = await start();
  const order = await make.planned();
  const [plan] = order.plans;
  async function states(hours = 0) {
    const firstDay = make.at(hours).slice(0, 10);
    const { machines } = await admin.call(productionPlans.timeline, { firstDay, days: 1 });
    expect(machines.map(({ id }) => id)).toEqual([machine.id, plan.machineId]);
    return machines.flatMap(({ plans }) => plans.map(({ state }) => state));
  }

  expect([await states(-24), await states(), await states(24)]).toEqual([[], ['planned'], []]);
  await admin.call(planning.edit, { ...plan, startAt: make.at(1) });
  expect(await states()).toEqual(['upcoming']);
  for (const hours of [10, 10]) {
    clock.advance(hours * hour);
    expect([await states(), await states(24)]).toEqual([['late'], []]);
  }
  await make.report(plan.id, 100);
  expect([await states(-24), await states()]).toEqual([['done'], []]);
});

test('a plan that is short only by scrap is done at its end, until more pieces come its way', async () => {
  const { admin, make, plans } = await start();
  const order = await make.planned({ operations: ['Turn', 'Mill', 'Grind'] });
  const [turn, mill, grind] = order.plans;
  const states = async () => (await plans()).map(({ state }) => state);

  await make.report(turn.id, 97, { scrap: 3 });
  expect(await states()).toEqual(['planned', 'planned', 'planned']);
  for (const plan of order.plans) await admin.call(planning.edit, { ...plan, endAt: make.at(-1) });
  expect(await states()).toEqual(['done', 'late', 'late']);

  await make.report(mill.id, 95, { scrap: 2 });
  await make.report(grind.id, 94);
  expect(await states()).toEqual(['done', 'done', 'late']);
  await make.report(grind.id, 1);
  expect(await states()).toEqual(['done', 'done', 'done']);
  expect(await admin.call(productionPlans.mine, {})).toEqual([]);
  expect(new Set((await admin.call(overview.machines, {})).map(({ state }) => state))).toEqual(new Set(['idle']));
  const runningAt = async (occurredAt?: string) => (await admin.call(productionPlans.running, { occurredAt })).plan;
  expect([await runningAt(), await runningAt(make.at())]).toEqual([null, null]);
  expect(await runningAt(make.at(-0.5))).toMatchObject({ orderId: order.id });

  await make.report(turn.id, 5);
  expect(await states()).toEqual(['done', 'late', 'late']);
});

test('scrap on one machine does not excuse the work that another still owes', async () => {
  const { admin, make, line, plans } = await start();
  const { id: orderId, steps } = await make.order();
  const half = line(steps[0].id, { quantity: 50, startAt: make.at(-4), endAt: make.at(-1) });
  const { ids } = await admin.call(planning.add, { orderId, plans: [half, half] });

  await make.report(ids[0], 45, { scrap: 5 });
  await make.report(ids[1], 46);

  expect(await plans()).toMatchObject([{ state: 'done' }, { state: 'late', overlapping: false }]);
});

test('a plan with output can be changed but not deleted, and an edit from an old version is refused', async () => {
  const { admin, make } = await start();
  const [{ id }] = (await make.planned()).plans;
  const shown = await admin.call(productionPlans.get, { id });
  await make.report(id, 10);

  expect(await admin.attempt(planning.remove, { id })).toMatchObject({ error: 'production.error.planHasOutput' });
  await admin.call(planning.edit, { ...shown, quantity: 80 });
  expect(await admin.attempt(planning.edit, shown)).toMatchObject({ error: 'common.error.stale' });
  expect(await admin.call(productionPlans.get, { id })).toMatchObject({ quantity: 80, good: 10 });
});

test('the dialogs start from what is left, what is waiting and what was used last', async () => {
  const { admin, make } = await start();
  const order = await make.planned({ operations: ['Turn', 'Mill'] });
  const [turn] = order.plans;
  await make.report(turn.id, 30, { scrap: 2, endAt: make.at(-0.5), materialBatch: 'H-7' });

  expect(await admin.call(productionPlans.sheet, { id: order.id })).toMatchObject({
    steps: [
      { planned: 100, room: 75, waiting: null, materialBatch: 'H-7' },
      { planned: 100, room: 105, waiting: 30, materialBatch: 'H-7' },
    ],
    plans: [{ unreportedFrom: make.at(-0.5) }, { unreportedFrom: make.at(-2) }],
  });
  const again = await admin.call(productionPlans.sheet, { id: (await make.order({ partId: order.partId })).id });
  expect(again.steps[0]).toMatchObject({ planned: 0, usual: { machineId: turn.machineId, operatorId: admin.id } });
});

test('a planner sees and plans only the orders, machines and people of their own organization', async () => {
  const { given, make, line } = await start();
  const orgId = await given.org();
  const permissions = ['list', 'add', 'edit', 'remove'].map((action) => `production:plan:${action}`);
  const planner = await given.user({ orgId, dataScope: '3', permissions });
  const [theirs, own, machine] = [await make.planned(), await make.order({ orgId }), await given.machine({ orgId })];
  const local = { machineId: machine.id, operatorId: planner.id };
  const add = (order: typeof own, more: object) =>
    planner.attempt(planning.add, { orderId: order.id, plans: [line(order.steps[0].id, more)] });

  const refused = [
    await add(theirs, local),
    await add(own, { machineId: machine.id }),
    await add(own, { operatorId: planner.id }),
    await planner.attempt(planning.edit, { ...theirs.plans[0], ...local }),
    await planner.attempt(planning.remove, theirs.plans[0]),
    await planner.attempt(productionPlans.sheet, { id: theirs.id }),
  ];
  expect(refused.map(({ error }) => error)).toEqual(refused.map(() => 'common.error.outOfScope'));
  expect(await planner.attempt(productionPlans.get, { id: theirs.plans[0].id })).toMatchObject({ code: 404 });

  expect(await add(own, local)).toMatchObject({ code: 200 });
  expect((await planner.call(productionPlans.list, {})).rows).toMatchObject([{ orderId: own.id }]);
  expect((await planner.call(productionPlans.timeline, { firstDay: '2026-03-10', days: 7 })).machines).toMatchObject([
    { id: machine.id, plans: [{ orderId: own.id }] },
  ]);
});
