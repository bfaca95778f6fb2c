// One figure, one rule: whatever shows an order's progress, yield, good parts or lateness shows the same.
import { expect, test } from 'vitest';
import { overview } from '@shared/boards/overview';
import { wall } from '@shared/boards/wall';
import { lotActions } from '@shared/production/lot-actions';
import { lots } from '@shared/production/lots';
import { orderActions } from '@shared/production/order-actions';
import { orderToolCost } from '@shared/tooling/cost';
import { productionOrders } from '@shared/production/orders';
import { outputReports, outputSummary } from '@shared/production/output';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { trace } from '@shared/tooling/trace';
import { day, hour } from '@shared/core/time';
import { listenTo } from '../../support/events';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

async function start() {
  const shop = await startShop();
  const { admin } = shop;
  return {
    ...shop,
    make: productionOf(shop),
    details: ({ id }: { id: number }) => admin.call(productionOrders.get, { id }),
    plans: async () => (await admin.call(productionPlans.list, {})).rows,
    onWall: async (query = {}) => (await admin.call(wall, query)).production,
    scrapAtInspection: (lotId: number, rejected: number, accepted = 0) =>
      admin.call(lotActions.inspect, { lotId, accepted, rejected, defects: ['size'] }),
  };
}

test('every list, board, wall and export gives an awkward order the same progress, yield and lateness', async () => {
  const { admin, given, make, details, onWall } = await start();
  const order = await make.planned({ operations: ['Saw', 'Turn', 'Grind'], quantity: 300, dueDate: '2026-03-07' });
  const [saw, turn, grind] = order.plans;
  const typo = await make.report(saw.id, 252, { scrap: 4 });
  await make.report(turn.id, 170, { scrap: 9 });
  await admin.call(reporting.void, { id: (await make.report(grind.id, 50, { scrap: 20 })).id, reason: 'Twice' });
  const first = await make.report(grind.id, 80, { scrap: 1 });
  await admin.call(planning.edit, { ...grind, machineId: (await given.machine()).id });
  const second = await make.report(grind.id, 41);
  const inspect = (form: object) => admin.call(lotActions.inspect, { ...form, defects: ['size'] });
  await inspect({ lotId: first.lotId, accepted: 60, rework: 12, rejected: 8 });
  await admin.call(lotActions.reworked, { lotId: first.lotId, quantity: 5 });
  await inspect({ lotId: first.lotId, accepted: 2, rejected: 3 });
  const undone = await inspect({ lotId: second.lotId, accepted: 0, rejected: 30 });
  await admin.call(lotActions.voidQuality, { ...undone, reason: 'Wrong lot' });
  await admin.call(reporting.correct, { id: typo.id, good: 225, reason: 'Mistyped' });
  await admin.call(orderActions.pause, { id: order.id, reason: 'No bar stock' });

  // 121 were ground and 11 of them scrapped, so 110 of 300. 530 pieces were worked, and 4 + 9 + 1 + 11 scrapped.
  const sheetOf = async (route) => readSheet(await admin.download(route, {})).rows;
  const listed = [
    await details(order),
    ...(await admin.call(productionOrders.list, {})).rows,
    // The board's column, and the overview's panel and headline.
    ...(await admin.call(productionOrders.byStatus, { status: 4 })).rows,
    ...(await admin.call(productionOrders.list, { open: true })).rows,
    ...(await admin.call(productionOrders.list, { late: true })).rows,
  ];
  const [[exported], board] = [await sheetOf(productionOrders.export), await onWall()];
  const [shown] = board.orders;
  const pieces = Object.fromEntries(board.pieces.map(({ stage, quantity }) => [stage, quantity]));
  const differing = (values: unknown[]) => [...new Set(values)];

  expect(listed).toHaveLength(5);
  expect(differing([...listed.map((row) => row.progress), exported['Made (%)'], shown.progress])).toEqual([36]);
  expect(differing([...listed.map((row) => row.daysLate), exported['Days late'], -shown.daysLeft])).toEqual([3]);
  expect(board.lateOrders).toBe(1);
  expect(
    differing([
      ...listed.map((row) => row.goodParts),
      exported['Good parts'],
      shown.made,
      300 - pieces.toMake,
      (await admin.call(orderToolCost, { id: order.id })).goodParts,
      (await admin.call(productionPlans.get, { id: grind.id })).made,
      (await admin.call(productionPlans.list, {})).rows[2].made,
      (await sheetOf(productionPlans.export))[2].Made,
      (await admin.call(productionPlans.sheet, { id: order.id })).plans[2].made,
      board.machines.find(({ job }) => job?.operation === 'Grind').job.made,
      (await admin.call(overview.machines, {})).find(({ job }) => job?.operation === 'Grind').job.made,
    ]),
  ).toEqual([110]);

  const period = await admin.call(overview.output, {});
  expect(
    differing([
      (await admin.call(outputSummary.list, {})).rows[0].yield,
      (await admin.call(outputSummary.totals, {})).yield,
      ...(await sheetOf(outputSummary.export)).map((row) => row['Yield %']),
      (await admin.call(overview.today, {})).yieldPercent,
      period.yieldPercent,
      period.days.at(-1).yieldPercent,
      board.yieldPercent,
      board.days.at(-1).yieldPercent,
    ]),
  ).toEqual([95.3]);
});

test('progress counts good parts only: not those scrapped at inspection, nor those still under way', async () => {
  const { make, details, onWall, scrapAtInspection } = await start();
  const inspected = await make.lot();
  await scrapAtInspection(inspected.id, 10, 90);
  const begun = await make.planned({ operations: ['Turn', 'Mill'], quantity: 200 });
  await make.report(begun.plans[0].id, 134);
  await make.report(begun.plans[1].id, 30);
  const nearly = await make.lot({ quantity: 1000, reported: 999 });

  const progress = [90, 15, 99].map((percent) => ({ progress: percent }));
  expect(await Promise.all([inspected.order, begun, nearly.order].map(details))).toMatchObject(progress);
  expect((await onWall()).orders).toMatchObject(progress);
});

test('scrap at inspection opens the work again for its operators, and the planner is told', async () => {
  const { admin, given, clock, make, details, plans, scrapAtInspection } = await start();
  const operator = await given.user({ permissions: ['production:output:report'], dataScope: '5' });
  const planner = await given.user({ role: 'planner' });
  const order = await make.planned({ operations: ['Turn', 'Mill'], operatorId: operator.id });
  const [turn, mill] = order.plans.map(({ id }) => id);
  const short = async () => (await planner.call(productionOrders.list, { short: true })).rows;
  await make.report(turn, 100);
  const { lotId } = await make.report(mill, 100);
  clock.advance(7 * hour);
  expect([await short(), await operator.call(productionPlans.mine, {})]).toEqual([[], []]);

  const next = await listenTo(operator);
  await scrapAtInspection(lotId, 10, 90);
  expect(await next()).toContain('production');
  const again = { state: 'reopened', made: 90, toRemake: 10 };
  expect(await operator.call(productionPlans.mine, {})).toMatchObject([again, again]);
  expect(await short()).toMatchObject([{ id: order.id, shortBy: 10 }]);
  expect((await details(order)).timeline[0].what).toBe('10 short after scrap, so the work is open again');
  expect(await admin.call(overview.machines, {})).toMatchObject([
    { state: 'idle' },
    { state: 'idle', job: { made: 90 } },
  ]);
  const slip = { userId: operator.id, occurredAt: make.at() };
  expect((await admin.call(productionPlans.running, slip)).plan).toMatchObject({ orderId: order.id });

  await make.report(turn, 10);
  await make.report(mill, 4);
  expect(await plans()).toMatchObject([
    { state: 'done', made: 100 },
    { state: 'reopened', made: 94, toRemake: 6 },
  ]);
  expect(await short()).toEqual([]);
  await make.report(mill, 6);
  expect(await plans()).toMatchObject([{ state: 'done' }, { state: 'done', good: 110, made: 100 }]);
});

test('scrapped pieces are one plan’s to make, until the planner gives them to another or finishes the order', async () => {
  const { admin, make, details, plans, scrapAtInspection } = await start();
  const order = await make.planned({ plan: { quantity: 60 } });
  const plan = async (quantity: number) =>
    (await admin.call(planning.add, { orderId: order.id, plans: [{ ...order.plans[0], quantity }] })).ids[0];
  const states = async () => (await plans()).map(({ state, toRemake }) => `${state} ${toRemake}`);
  const lotIds = [(await make.report(order.plans[0].id, 60)).lotId, (await make.report(await plan(40), 42)).lotId];

  await scrapAtInspection(lotIds[1], 2, 40);
  expect(await states()).toEqual(['done 0', 'done 0']);
  await scrapAtInspection(lotIds[0], 10, 50);
  expect(await states()).toEqual(['done 0', 'reopened 10']);
  expect((await admin.call(productionPlans.sheet, { id: order.id })).steps).toMatchObject([{ toRemake: 10 }]);

  const remake = await plan(10);
  expect([await states(), (await details(order)).short]).toEqual([['done 0', 'done 0', 'planned 0'], false]);
  await admin.call(planning.remove, { id: remake });
  await admin.call(lotActions.stockIn, { lotId: lotIds[0], quantity: 50, location: 'A' });
  await admin.call(lotActions.stockIn, { lotId: lotIds[1], quantity: 40, location: 'A' });
  await admin.call(orderActions.finish, { id: order.id, reason: 'The customer takes 90' });
  expect([await states(), (await details(order)).short]).toEqual([['done 0', 'done 0'], false]);
});

test('scrap at a later machine is made again while the plan lasts, and after that the planner is told', async () => {
  const { clock, make, details, plans } = await start();
  const order = await make.planned({ operations: ['Turn', 'Mill'] });
  await make.report(order.plans[0].id, 100);
  await make.report(order.plans[1].id, 95, { scrap: 5 });

  expect(await plans()).toMatchObject([{ state: 'reopened', toRemake: 5 }, { state: 'planned' }]);
  clock.advance(7 * hour);
  expect(await plans()).toMatchObject([{ state: 'done' }, { state: 'done' }]);
  expect(await details(order)).toMatchObject({ short: true, shortBy: 5 });
});

test('with nothing worked the yield is blank everywhere, and with everything scrapped it is 0', async () => {
  const { admin, make, onWall } = await start();
  const yields = async () => [
    (await admin.call(outputSummary.totals, {})).yield,
    (await admin.call(overview.today, {})).yieldPercent,
    (await admin.call(overview.output, {})).yieldPercent,
    (await onWall()).yieldPercent,
  ];

  expect(await yields()).toEqual([null, null, null, null]);
  await make.report((await make.planned()).plans[0].id, 0, { scrap: 3 });
  expect(await yields()).toEqual([0, 0, 0, 0]);
});

test('a workshop sees the work on its machines, whoever raised the order, and no other', async () => {
  const { admin, given, make, onWall } = await start();
  const [office, first, second] = [await given.org(), await given.org(), await given.org()];
  const permissions = ['order:list', 'order:pause', 'plan:list', 'output:list', 'output:report', 'output:correct'];
  const foremanOf = (orgId: number) =>
    given.user({ orgId, dataScope: '3', permissions: permissions.map((name) => `production:${name}`) });
  const [foreman, neighbour] = [await foremanOf(first), await foremanOf(second)];
  const order = await make.planned({ orgId: office, plan: { machineId: (await given.machine({ orgId: first })).id } });
  const planId = order.plans[0].id;
  const next = await listenTo(foreman);

  const { id } = await make.report(planId, 30);
  expect(await next()).toContain('production');
  await foreman.call(reporting.report, make.outputForm(planId, 10));
  await foreman.call(reporting.correct, { id, good: 20, reason: 'Counted again' });

  const figures = { output: 30, planned: 100, openOrders: 1, orders: [{ code: order.code, made: 30 }] };
  expect(await onWall({ orgId: first })).toMatchObject({ ...figures, machines: [{ job: { orderCode: order.code } }] });
  expect(await onWall({ orgId: office })).toMatchObject(figures);
  expect(await onWall({ orgId: second })).toMatchObject({ output: 0, planned: 0, orders: [] });
  expect(await foreman.call(overview.today, {})).toMatchObject({ output: 30, planned: 100 });
  expect(await foreman.call(outputSummary.totals, {})).toMatchObject({ finished: 30 });
  const totalsOf = (who: typeof foreman) =>
    Promise.all(
      [productionOrders, productionPlans, outputReports].map(async ({ list }) => (await who.call(list, {})).total),
    );
  expect([await totalsOf(foreman), await totalsOf(neighbour)]).toEqual([
    [1, 1, 2],
    [0, 0, 0],
  ]);

  expect(await foreman.call(productionOrders.get, order)).toMatchObject({ own: false });
  expect(await foreman.call(productionOrders.lots, order)).toMatchObject([{ reported: 10 }, { reported: 20 }]);
  const refused = [
    await foreman.attempt(orderActions.pause, { id: order.id, reason: 'Not ours to stop' }),
    await neighbour.attempt(reporting.report, make.outputForm(planId, 1)),
    await neighbour.attempt(reporting.correct, { id, good: 1, reason: 'Not ours' }),
  ];
  expect(refused.map(({ error }) => error)).toEqual(refused.map(() => 'common.error.outOfScope'));

  // Two of the plan's eight hours have passed.
  await admin.call(planning.edit, { ...order.plans[0], machineId: (await given.machine({ orgId: second })).id });
  expect(await onWall({ orgId: first })).toMatchObject({ output: 30, planned: 25, openOrders: 1 });
  expect(await onWall({ orgId: second })).toMatchObject({ output: 0, planned: 75, openOrders: 1 });
});

test('a delivery note is one note in any letter case, also where two spellings are stored', async () => {
  const { admin, db, make } = await start();
  const { id: lotId } = await make.lot({ accepted: 100, stocked: 100 });
  const ship = (deliveryNote: string, quantity: number) =>
    admin.call(lotActions.ship, { customer: 'Acme', deliveryNote, lines: [{ lotId, quantity }] });
  await ship('DN-500', 30);
  const { ids } = await ship('dn-500', 20);
  expect((await admin.call(lots.shipments, {})).rows.map((row) => row.deliveryNote)).toEqual(['DN-500', 'DN-500']);

  await db.updateTable('lotBooking').set({ deliveryNote: 'dn-500' }).where('id', 'in', ids).execute();
  for (const typed of ['DN-500', 'dn-500', 'Dn-500']) {
    expect(await admin.call(trace.delivery, { deliveryNote: typed })).toMatchObject([
      { quantity: 30 },
      { quantity: 20 },
    ]);
    expect((await admin.call(trace.find, { keyword: typed })).deliveries).toMatchObject([{ deliveryNote: 'DN-500' }]);
  }
  expect((await admin.call(trace.find, { keyword: 'n-5' })).deliveries).toHaveLength(1);
});

test('a paused order is not due on the days of its pause, and keeps what it has made', async () => {
  const { admin, as, clock, make } = await start();
  const plan = { startAt: '2026-03-09 00:00:00', endAt: '2026-03-13 00:00:00' };
  const { order } = await make.lot({ quantity: 400, reported: 130, plan });
  await admin.call(orderActions.pause, { id: order.id, reason: 'No bar stock' });

  const { days, ...today } = (await admin.call(wall, {})).production;
  expect(today).toMatchObject({ planned: 0, plannedByNow: 0, output: 130, orders: [{ made: 130, progress: 32 }] });
  expect(days.at(-2).planned).toBe(100);
  expect(await admin.call(overview.today, {})).toMatchObject({ planned: 0, plannedByNow: 0 });

  clock.advance(day);
  const nextDay = await as(admin.id);
  await nextDay.call(orderActions.resume, { id: order.id });
  expect((await nextDay.call(wall, {})).production.days.slice(-3).map(({ planned }) => planned)).toEqual([100, 0, 100]);
});

test('finishing an order names the pieces that are left between its operations', async () => {
  const { admin, make, details } = await start();
  const order = await make.planned({ operations: ['Saw', 'Turn', 'Mill', 'Grind'] });
  let lotId;
  for (const [index, good] of [70, 58, 58, 50].entries()) ({ lotId } = await make.report(order.plans[index].id, good));
  await admin.call(lotActions.inspect, { lotId, accepted: 50 });
  await admin.call(lotActions.stockIn, { lotId, quantity: 50, location: 'A-1' });

  expect((await admin.call(orderActions.finish, { id: order.id, reason: 'Enough' })).unfinished).toEqual([
    { after: 'Saw', next: 'Turn', pieces: 12 },
    { after: 'Mill', next: 'Grind', pieces: 8 },
  ]);
  expect((await details(order)).timeline.slice(1, 3).map(({ what }) => what)).toEqual([
    'Left unfinished: 8 that passed “Mill” and not “Grind”',
    'Left unfinished: 12 that passed “Saw” and not “Turn”',
  ]);
});
