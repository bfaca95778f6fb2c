import { expect, test } from 'vitest';
import { mostWallRows, saveWallLayout, wall } from '@shared/boards/wall';
import { standardLayout } from '@shared/boards/wall-layout';
import { shifts } from '@shared/plant/shifts';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { hour } from '@shared/core/time';
import { listenTo } from '../../support/events';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

test('a night shift keeps its day past midnight, and a plan is shared out by shift time', async () => {
  const shop = await startShop({ at: '2026-03-10T21:00:00+08:00' });
  const { admin, given, clock } = shop;
  const production = productionOf(shop);
  const figures = async () => (await admin.call(wall, {})).production;
  await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '20:00' });
  await admin.call(shifts.add, { name: 'Night', startTime: '20:00', endTime: '06:00' });

  const order = await production.order({ operations: ['Turn', 'Grind'], quantity: 440, dueDate: '2026-03-10' });
  const plan = async (step: number, startAt: string, endAt: string) => ({
    stepId: order.steps[step].id,
    machineId: (await given.machine()).id,
    operatorId: admin.id,
    quantity: 440,
    startAt,
    endAt,
  });
  // Grinding has 22 hours of shifts, so 20 pieces an hour: 16 hours on the 10th and 6 on the 11th.
  const plans = [
    await plan(0, '2026-03-10 08:00:00', '2026-03-11 06:00:00'),
    await plan(1, '2026-03-10 14:00:00', '2026-03-11 14:00:00'),
  ];
  const [turning, grinding] = (await admin.call(planning.add, { orderId: order.id, plans })).ids;
  await production.report(turning, 200, { scrap: 6 });
  const { lotId } = await production.report(grinding, 100, { scrap: 2 });
  expect(await figures()).toMatchObject({
    day: '2026-03-10',
    output: 100,
    planned: 320,
    plannedByNow: 140,
    yieldPercent: 97.4,
    lateOrders: 0,
    machinesRunning: 0,
    machinesPlanned: 2,
    orders: [{ daysLeft: 0, made: 100 }],
  });

  clock.advance(5 * hour);
  await production.report(grinding, 50);
  await admin.call(reporting.void, { id: (await production.report(grinding, 7, { scrap: 9 })).id, reason: 'Typo' });
  await admin.call(lotActions.inspect, { lotId, accepted: 90, rework: 6, rejected: 4, defects: ['size'] });
  await admin.call(lotActions.stockIn, { lotId, quantity: 30, location: 'A-1' });
  // 358 pieces were worked, and 6 + 2 + 4 scrapped.
  const tenth = { day: '2026-03-10', output: 150, planned: 320, scrap: 12, yieldPercent: 96.6 };
  expect(await figures()).toMatchObject({
    ...tenth,
    plannedByNow: 240,
    lateOrders: 1,
    orders: [{ code: order.code, daysLeft: -1, made: 146, quantity: 440 }],
    queues: { toAccept: 0, toPlan: 0, toInspect: 1, toStockIn: 1 },
    pieces: [
      { stage: 'toMake', quantity: 294, percent: 66.8 },
      { stage: 'awaiting', quantity: 50, percent: 11.4 },
      { stage: 'rework', quantity: 6, percent: 1.4 },
      { stage: 'toStock', quantity: 60, percent: 13.6 },
      { stage: 'stocked', quantity: 30, percent: 6.8 },
    ],
  });

  clock.advance(4 * hour);
  const morning = await figures();
  expect(morning).toMatchObject({ day: '2026-03-11', output: 0, planned: 120, plannedByNow: 0, yieldPercent: null });
  expect(morning.days.at(-2)).toMatchObject(tenth);
  expect(morning.machines, 'between two shifts').toMatchObject([{ state: 'off' }, { state: 'off' }]);
  clock.advance(2 * hour);
  expect((await figures()).machines).toMatchObject([
    { state: 'overrunning', job: { operation: 'Turn', good: 200 } },
    { state: 'planned', job: { operation: 'Grind', good: 150, orderCode: order.code } },
  ]);
});

test('without shifts the day ends at midnight, a paused order stops its machine, and a closed one asks for no more', async () => {
  const shop = await startShop({ at: '2026-03-10T22:00:00+08:00' });
  const { admin, clock } = shop;
  const production = productionOf(shop);
  const figures = async () => (await admin.call(wall, {})).production;
  // Each is planned from 20:00 to 04:00.
  const [paused, cancelled] = [await production.planned({ quantity: 81 }), await production.planned()];
  const finished = await production.lot({ quantity: 20, reported: 20, accepted: 20, stocked: 20 });
  await admin.call(orderActions.pause, { id: paused.id, reason: 'No bar stock' });
  await admin.call(orderActions.cancel, { id: cancelled.id, reason: 'Withdrawn' });
  await admin.call(orderActions.finish, { id: finished.order.id });

  expect(await figures()).toMatchObject({
    output: 20,
    planned: 10,
    openOrders: 1,
    machinesRunning: 0,
    machines: [{ state: 'paused' }, { state: 'idle', job: null }, { state: 'idle', job: null }],
  });
  clock.advance(2 * hour);
  expect(await figures()).toMatchObject({ day: '2026-03-11', output: 0, planned: 0 });
});

test('the shares add up to 100, and a long list is cut short while its count is not', async () => {
  const shop = await startShop();
  const production = productionOf(shop);
  await production.lot({ quantity: 3, reported: 2, accepted: 1 });
  const shares = (await shop.admin.call(wall, {})).production.pieces.map(({ percent }) => percent);
  expect(shares).toEqual([33.3, 33.3, 0, 33.4, 0]);

  for (let count = 0; count < mostWallRows; count += 1) await shop.given.machine();
  shop.clock.advance(hour);
  const { machines, machineCount } = (await shop.admin.call(wall, {})).production;
  expect([machines.length, machineCount]).toEqual([mostWallRows, mostWallRows + 1]);
});

async function workshops() {
  const shop = await startShop();
  const [milling, turning] = [await shop.given.org('Milling'), await shop.given.org('Turning')];
  const cell = await shop.given.org('Cell', milling);
  const permissions = ['kanban:wall:view', 'kanban:wall:configure'];
  return {
    shop,
    milling,
    turning,
    cell,
    foreman: await shop.given.user({ permissions, dataScope: '4', orgId: milling }),
  };
}

test("an organization's wall covers it and those below, as far as the viewer may see", async () => {
  const { shop, milling, turning, cell, foreman } = await workshops();
  const { admin, given } = shop;
  const production = productionOf(shop);
  await production.lot({ orgId: milling, reported: 1 });
  await production.lot({ orgId: cell, reported: 10 });
  const theirs = await production.lot({ orgId: turning, reported: 50 });
  await given.stockedSlot({ onHand: 1, cabinet: { orgId: cell, name: 'Ours' } });
  await given.stockedSlot({ onHand: 2, cabinet: { orgId: turning } });
  await shop.db
    .updateTable('machine')
    .set({ orgId: milling })
    .where('id', '=', theirs.order.plans[0].machineId)
    .execute();

  expect(await admin.call(wall, {})).toMatchObject({
    orgId: shop.companyId,
    onHand: 3,
    alarmCount: 2,
    production: { output: 61 },
  });
  const ours = {
    orgId: milling,
    title: expect.stringContaining('Milling'),
    onHand: 1,
    offlineCount: 1,
    cabinets: [{ name: 'Ours', online: false }],
    alarms: [{ kind: 'lowStock' }],
    // Another's order is on a machine that has since become this workshop's. What it made before stays where it was made.
    production: { output: 11, openOrders: 3, queues: { toInspect: 2 }, machines: [{ job: { made: 50 } }] },
  };
  expect(await admin.call(wall, { orgId: milling })).toMatchObject(ours);
  expect(await foreman.call(wall, {})).toMatchObject(ours);
  expect((await foreman.call(wall, { orgId: cell })).production.output).toBe(10);

  const narrow = await given.user({ permissions: ['kanban:wall:view'], dataScope: '3', orgId: milling });
  expect((await narrow.call(wall, { orgId: milling })).production.output).toBe(1);
  for (const orgId of [turning, shop.companyId])
    expect(await foreman.attempt(wall, { orgId })).toMatchObject({ code: 403, error: 'common.error.outOfScope' });
  expect(await admin.attempt(wall, { orgId: 9999 })).toMatchObject({ code: 404, error: 'wall.error.noOrg' });
});

test('a layout belongs to its organization, passes to those below, and is pushed to their screens', async () => {
  const { shop, milling, turning, cell, foreman } = await workshops();
  const layoutOf = async (orgId: number) => (await shop.admin.call(wall, { orgId })).layout;
  const screen = await shop.given.user({ permissions: ['kanban:wall:view'], dataScope: '3', orgId: cell });
  const next = await listenTo(screen);
  const layout = { figures: ['yield', 'onHand'], panels: ['low', 'machines'] };

  await foreman.call(saveWallLayout, { orgId: milling, version: 0, ...layout });

  expect(await next()).toContain('wall');
  expect(await layoutOf(milling)).toEqual({ ...layout, version: 1 });
  expect((await screen.call(wall, {})).layout).toEqual({ ...layout, version: 0 });
  expect(await layoutOf(turning)).toEqual({ ...standardLayout, version: 0 });

  await foreman.call(saveWallLayout, { orgId: cell, version: 0, figures: [], panels: ['orders'] });
  expect(await layoutOf(cell)).toMatchObject({ figures: [], panels: ['orders'] });

  const save = (changes) => foreman.attempt(saveWallLayout, { orgId: milling, ...layout, ...changes });
  expect(await save({ version: 0, panels: ['crib'] })).toMatchObject({ error: 'common.error.stale' });
  expect(await save({ orgId: turning })).toMatchObject({ code: 403 });
  expect((await save({ panels: [] })).fields).toEqual({ panels: 'Choose at least one panel' });
  expect((await save({ panels: ['low', 'low'] })).fields).toEqual({ panels: 'Choose each one only once' });
  expect(await save({ panels: ['weather'] })).toMatchObject({ code: 400 });
  expect(await save({ figures: [...standardLayout.figures, 'inUse'] })).toMatchObject({ code: 400 });
  expect(await layoutOf(milling)).toEqual({ ...layout, version: 1 });
});
