// Every figure here was worked out by hand from the rules in docs/tool-lists.md.
import { describe, expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { substitutes } from '@shared/catalogue/substitutes';
import { suppliers } from '@shared/catalogue/suppliers';
import { losses } from '@shared/crib/losses';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders } from '@shared/production/orders';
import { jobLists } from '@shared/production/papers';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { schedule } from '@shared/production/schedule';
import { timeline } from '@shared/production/timeline';
import { purchaseOrders } from '@shared/purchasing/orders';
import { gauges } from '@shared/stock/gauges';
import { slots } from '@shared/stock/slots';
import { neededFor } from '@shared/tooling/need';
import { toolNeed } from '@shared/tooling/tool-need';
import { sweepAlarms } from '@server/alarms/episodes';
import { startOrderShop } from '../../support/cabinet-orders';
import { isLong } from '../../support/long-run';
import { productionOf } from '../../support/production';
import { schedulingShop } from '../../support/scheduling';
import { readSheet } from '../../support/sheets';
import { startLifeShop } from '../../support/tool-life';
import { listTools } from '../../support/tool-lists';

/** Needed, available and short of each product. */
const figuresFor =
  (client) =>
  async ({ id }) =>
    (await client.call(toolNeed.ofOrder, { id })).lines.map(({ needed, available, short }) => [
      needed,
      available,
      short,
    ]);

/** It is Monday at 07:00, and a piece takes a minute on the first lathe. */
async function needShop() {
  const shop = await schedulingShop();
  const { admin, given, make, machine, march } = shop;
  const { id: storeroomId } = await given.storeroom();
  const worker = await given.user({ role: 'operator' });

  async function stocked(productName: string, kind: string, quantity: number, more = {}) {
    const { id } = await given.product({ productName, kind, ...more });
    if (quantity > 0) await given.received(storeroomId, id, quantity);
    return id;
  }
  async function listed(lines, operations = ['Turn']) {
    const partId = await shop.part(operations.map((name) => ({ name, seconds: 60, on: ['Lathe 1', 'Lathe 2'] })));
    await listTools(shop, partId, lines);
    return partId;
  }
  /** Each plan is a machine, its start and end in March, and perhaps its pieces and its operation's index. */
  async function job(partId: number, quantity: number, plans = [], more = {}) {
    const order = await make.order({ partId, quantity, ...more });
    const forms = plans.map(([name, startAt, endAt, pieces = quantity, step = 0]) => ({
      stepId: order.steps[step].id,
      machineId: machine[name],
      operatorId: worker.id,
      startAt: march(startAt),
      endAt: march(endAt),
      quantity: pieces,
    }));
    const ids = plans.length > 0 ? (await admin.call(planning.add, { orderId: order.id, plans: forms })).ids : [];
    return { ...order, planIds: ids };
  }
  return {
    ...shop,
    storeroomId,
    stocked,
    listed,
    job,
    figures: figuresFor(admin),
    line: async ({ id }, client = admin) => (await client.call(toolNeed.ofOrder, { id })).lines[0],
    issue: (productId: number, quantity: number, forJob = {}) =>
      admin.call(tools.issue, { storeroomId, productId, quantity, userId: worker.id, ...forJob }),
    shortages: async (client = admin) => (await client.call(toolNeed.shortages, {})).rows,
  };
}

const cutter = { mounted: 2, edges: 4, piecesPerEdge: 30 };

test('whole sets are needed, and a life with decimals adds none', () => {
  expect([0, 1, 120, 121, 500].map((pieces) => neededFor(cutter, pieces))).toEqual([0, 2, 2, 4, 10]);
  expect(neededFor({ mounted: 1, edges: 3, piecesPerEdge: 0.7 }, 21)).toBe(10);
});

test('a job that waits shows the delivery that will serve it, after those of earlier jobs', async () => {
  const { admin, stocked, listed, job, line, shortages } = await needShop();
  const productId = await stocked('Insert', 'consumable', 4);
  const partId = await listed([{ productId, ...cutter }]);
  const first = await job(partId, 500, [['Lathe 1', '10 08:00', '10 17:00']]);
  const second = await job(partId, 500, [['Lathe 1', '11 08:00', '11 17:00']]);
  const { id: supplierId } = await admin.call(suppliers.add, { name: 'Hengfeng' });
  const order = (quantity: number, more = {}) =>
    admin.call(purchaseOrders.add, { supplierId, lines: [{ productId, quantity }], ...more });
  const mark = async ({ id }) => (await admin.call(productionOrders.get, { id })).missingTools;

  await order(50, { draft: true });
  expect([(await line(first)).arrival, await mark(first)]).toEqual([null, expect.not.stringContaining('[')]);
  const { id } = await order(6, { promisedOn: '2026-03-12' });
  expect(await line(first)).toMatchObject({
    short: 6,
    arrival: { purchaseOrderId: id, dueOn: '2026-03-12', enough: true },
  });
  expect((await line(second)).arrival).toBeNull();
  expect(await mark(first)).toContain('[due 2026-03-12]');
  await order(4, { promisedOn: '2026-03-13' });
  expect(await mark(second)).toContain('[too few on order, due 2026-03-13]');
  await order(6);
  expect(await mark(second)).toContain('[expected about 2026-03-16]');
  expect(await shortages()).toMatchObject([{ short: 16, onOrder: 16, dueOn: '2026-03-12' }]);
});

test('the earlier job is served first, and a substitute gives only what its own orders can spare', async () => {
  const { admin, stocked, listed, job, figures, line, issue, shortages } = await needShop();
  const [insert, other] = [await stocked('Insert', 'consumable', 14), await stocked('Other insert', 'consumable', 5)];
  const partId = await listed([{ productId: insert, ...cutter }]);
  const second = await job(partId, 500, [['Lathe 1', '11 08:00', '11 17:00']], { priority: 'urgent' });
  const first = await job(partId, 500, [['Lathe 1', '10 08:00', '10 17:00']]);
  expect([await figures(first), await figures(second)]).toEqual([[[10, 14, 0]], [[10, 4, 6]]]);

  await admin.call(substitutes.add, { productId: insert, substituteId: other, bothWays: false });
  expect(await figures(second)).toEqual([[10, 9, 1]]);
  const ofOther = await job(await listed([{ productId: other, piecesPerEdge: 100 }]), 150, [
    ['Lathe 2', '13 08:00', '13 12:00'],
  ]);
  expect(await figures(ofOther)).toEqual([[2, 2, 0]]);
  expect(await line(second)).toMatchObject({
    productId: insert,
    needed: 10,
    available: 7,
    short: 3,
    inStock: 14,
    takenEarlier: 10,
    substituted: 3,
    earlier: [{ orderCode: first.code, quantity: 10 }],
    substitutes: [{ productId: other }],
  });
  expect(await shortages()).toMatchObject([
    { productId: insert, short: 3, orderCode: second.code, machineName: 'Lathe 1', neededAt: '2026-03-11 08:00:00' },
  ]);

  await issue(insert, 3, { stepId: first.steps[0].id });
  expect((await figures(first))[0][0]).toBe(7);
  expect(await figures(second)).toEqual([[10, 7, 3]]);

  await admin.call(orderActions.pause, { id: first.id, reason: 'No material' });
  expect([await figures(second), await figures(first)]).toEqual([[[10, 14, 0]], [[7, 4, 3]]]);
  await admin.call(orderActions.cancel, { id: second.id, reason: 'Withdrawn' });
  expect([await figures(second), await figures(first)]).toEqual([[], [[7, 14, 0]]]);
});

test('the schedule marks and names what lacks a tool, moves nothing, and an alarm tells of it a day ahead', async () => {
  const shop = await needShop();
  const { admin, given, services, stocked, listed, job, machine, until, storeroomId } = shop;
  const tap = await stocked('Tap', 'consumable', 1);
  const partId = await listed([{ productId: tap, piecesPerEdge: 100 }]);
  const served = await job(partId, 100, [['Lathe 1', '10 08:00', '10 10:00']]);
  const lacking = await job(partId, 100, [['Lathe 1', '11 08:00', '11 10:00']]);
  const named = expect.stringMatching(/^Tap D\d+ \(Brand \d+\)$/);
  const waiting = expect.stringMatching(/^Short of Tap/);

  const { machines } = await admin.call(timeline.board, { firstDay: '2026-03-09', days: 7 });
  expect(machines[0].bars).toMatchObject([
    { missingTools: '' },
    { missingTools: named, startAt: '2026-03-11 08:00:00' },
  ]);
  expect(await admin.call(productionPlans.get, { id: lacking.planIds[0] })).toMatchObject({
    waitsFor: waiting,
    expectedEnd: '2026-03-11 10:00:00',
  });
  expect((await admin.call(productionOrders.get, lacking)).outlook.operations[0].waitsFor).toContainEqual(waiting);
  expect((await admin.call(jobLists, { machineIds: [machine['Lathe 1']] })).machines[0].jobs).toMatchObject([
    { missingTools: '' },
    { missingTools: named },
  ]);
  const listedIf = async (toolShort: boolean) => (await admin.call(productionOrders.list, { toolShort })).rows;
  expect(await listedIf(true)).toMatchObject([{ id: lacking.id, toolShort: true, missingTools: named }]);
  expect(await listedIf(false)).toMatchObject([{ id: served.id, toolShort: false }]);

  // It would run today and needs two, so it takes the only tap and lacks another.
  const rush = await admin.call(schedule.preview, { order: { partId, quantity: 150, priority: 'urgent' } });
  expect(rush.moves).toMatchObject([{ orderId: null, missingTools: named, waitsFor: waiting }]);
  expect(rush.shortOfTools.map(({ orderId }) => orderId)).toEqual([null, served.id]);

  async function pending(sweep = true) {
    if (sweep) await sweepAlarms({ services, signal: new AbortController().signal });
    return (await (await shop.as(admin.id)).call(alarms.list, { kind: 'toolShort', status: 'pending' })).rows.map(
      ({ content }) => content,
    );
  }
  expect(await pending()).toEqual([]);
  until('10 07:00');
  expect(await pending()).toEqual([
    expect.stringMatching(`^${lacking.code} .* on Lathe 1 from 2026-03-11, is short of Tap`),
  ]);
  await given.received(storeroomId, tap, 1);
  expect((await (await shop.as(admin.id)).call(productionOrders.list, { toolShort: true })).rows).toEqual([]);
  expect([await pending(false), await pending()]).toEqual([[], []]);

  const planner = await shop.as(admin.id);
  const lasting = (piecesPerEdge: number) => listTools({ admin: planner }, partId, [{ productId: tap, piecesPerEdge }]);
  await lasting(25);
  expect(await pending()).toHaveLength(2);
  await given.received(storeroomId, tap, 2);
  expect(await pending(false), 'enough for the first job only').toEqual([expect.stringContaining(lacking.code)]);
  await lasting(50);
  expect(await pending(false)).toEqual([]);
  await lasting(25);
  expect(await pending()).toHaveLength(1);
  await planner.call(orderActions.cancel, { id: lacking.id, reason: 'Withdrawn' });
  expect(await pending(false)).toEqual([]);
});

describe.skipIf(!isLong)('further cases', () => {
  test('each machine needs its own set, and one machine carries its set from plan to plan', async () => {
    const { stocked, listed, job, figures } = await needShop();
    const partId = await listed([{ productId: await stocked('Insert', 'consumable', 0), ...cutter }]);
    const halves = (second: string) => [
      ['Lathe 1', '10 08:00', '10 12:00', 250],
      [second, '10 13:00', '10 17:00', 250],
    ];
    expect(await figures(await job(partId, 500, halves('Lathe 2')))).toEqual([[12, 0, 12]]);
    expect(await figures(await job(partId, 500, [['Lathe 1', '12 08:00', '12 12:00', 250]]))).toEqual([[10, 0, 10]]);
  });

  test('a kit stays enough while it is used, and pieces to make again need more', async () => {
    const { stocked, listed, job, figures, line, issue, make, until } = await needShop();
    const insert = await stocked('Insert', 'consumable', 10);
    const partId = await listed([{ productId: insert, ...cutter }], ['Turn', 'Finish']);
    const order = await job(partId, 590, [
      ['Lathe 1', '09 07:00', '10 12:00'],
      ['Lathe 2', '09 07:00', '11 17:00', 590, 1],
    ]);
    await issue(insert, 10, { stepId: order.steps[0].id });
    until('09 09:00');
    await make.report(order.planIds[0], 50);
    // 540 pieces are left, and the ten inserts can make 550.
    expect(await figures(order)).toEqual([[0, 0, 0]]);
    await make.report(order.planIds[1], 0, { scrap: 20 });
    expect(await figures(order)).toEqual([[2, 0, 2]]);
    expect((await line(order)).jobs).toMatchObject([{ pieces: 560, covered: 8, needed: 2 }]);
  });

  test('tools drawn for an order without plans count for it, and such orders go by their rank', async () => {
    const { stocked, listed, job, figures, issue, db } = await needShop();
    const insert = await stocked('Insert', 'consumable', 14);
    const partId = await listed([{ productId: insert, ...cutter }]);
    await db.updateTable('machine').set({ enabled: 0 }).execute();
    const [usual, urgent] = [await job(partId, 500), await job(partId, 500, [], { priority: 'urgent' })];
    expect([await figures(urgent), await figures(usual)]).toEqual([[[10, 14, 0]], [[10, 4, 6]]]);
    await issue(insert, 4, { orderId: urgent.id });
    expect([await figures(urgent), await figures(usual)]).toEqual([[[6, 10, 0]], [[10, 4, 6]]]);
  });

  test('a gauge serves one job after another, but not two at once or out of calibration', async () => {
    const { admin, stocked, listed, job, figures, issue, shortages } = await needShop();
    const gauge = await stocked('Plug gauge', 'lent', 2, { calibrationMonths: 12 });
    const pieces = (await admin.call(gauges.list, {})).rows;
    const fail = ({ id }) =>
      admin.call(gauges.calibrate, { toolIds: [id], calibratedOn: '2026-03-01', result: 'failed' });
    await fail(pieces[0]);
    const both = [{ productId: gauge }, { productId: gauge, sequence: 2 }];
    const first = await job(await listed(both, ['Turn', 'Finish']), 60, [
      ['Lathe 1', '10 08:00', '10 10:00'],
      ['Lathe 1', '10 10:00', '10 12:00', 60, 1],
    ]);
    const partId = await listed([{ productId: gauge }]);
    const meanwhile = await job(partId, 60, [['Lathe 2', '10 11:00', '10 13:00']]);
    const later = await job(partId, 60, [['Lathe 2', '11 08:00', '11 10:00']]);
    const all = async () => [await figures(first), await figures(meanwhile), await figures(later)].flat().join(' ');
    expect(await all()).toBe('1,1,0 1,0,1 1,1,0');

    await issue(gauge, 1, { stepId: first.steps[0].id });
    expect(await figures(later)).toEqual([[1, 1, 0]]);
    expect(await shortages()).toMatchObject([{ short: 1, orderId: meanwhile.id, inStock: 0, withPeople: 1 }]);

    await fail(pieces[1]);
    const none = await stocked('Holder', 'lent', 0);
    const needsHolder = await listed([{ productId: none }]);
    for (const date of [12, 13]) await job(needsHolder, 60, [['Lathe 1', `${date} 08:00`, `${date} 10:00`]]);
    expect((await shortages()).at(-1)).toMatchObject({ productId: none, short: 1, orders: 2 });
  });

  test('a drill comes back with what is left of its life, until the jobs have used that up', async () => {
    const { stocked, listed, job, figures, shortages } = await needShop();
    const partId = await listed([{ productId: await stocked('Drill', 'returnable', 1), piecesPerEdge: 100 }]);
    const found = [];
    for (const date of [10, 11, 12, 13, 14])
      found.push(...(await figures(await job(partId, 30, [['Lathe 1', `${date} 08:00`, `${date} 10:00`]]))));
    expect(found.join(' ')).toBe('1,1,0 1,1,0 1,1,0 1,0,1 1,0,1');
    expect(await shortages()).toMatchObject([{ short: 1, orders: 2, neededAt: '2026-03-13 08:00:00' }]);
  });

  test('one line sums a product over the operations and T numbers that use it', async () => {
    const { stocked, listed, job, figures } = await needShop();
    const productId = await stocked('Drill', 'returnable', 5);
    const lines = [
      { productId, piecesPerEdge: 30 },
      { productId, piecesPerEdge: 40, sequence: 2 },
      { productId, tNumber: 9, sequence: 2 },
    ];
    expect(await figures(await job(await listed(lines.slice(0, 2), ['Turn', 'Finish']), 100))).toEqual([[7, 5, 2]]);
    expect((await figures(await job(await listed(lines.slice(1), ['Turn', 'Finish']), 100)))[0][0]).toBe(4);
  });

  test('stock that is missing, kept for a cabinet order or in a closed slot is not counted on', async () => {
    const shop = await startOrderShop({ onHand: 6 });
    const { admin, given, productId, slotId, storeroom, replenish } = shop;
    await given.received(storeroom.id, productId, 10);
    const order = await productionOf(shop).order();
    await listTools(shop, order.partId, [{ productId, piecesPerEdge: 5 }]);
    const available = async () => (await figuresFor(admin)(order))[0][1];
    expect(await available()).toBe(16);

    await admin.call(losses.declare, {
      productId,
      status: 'unused',
      place: 'storeroom',
      placeId: storeroom.id,
      quantity: 1,
      note: 'Gone',
    });
    expect(await available()).toBe(15);
    await replenish(4, { storeroomId: storeroom.id });
    expect(await available()).toBe(11);
    await admin.call(slots.changeStatus, { slotIds: [slotId], enabled: false });
    expect(await available()).toBe(5);
  });

  test('a list without a life uses the measured one, and one set until there is one', async () => {
    const shop = await startLifeShop();
    const productId = await shop.stocked(20);
    const running = await shop.job({ quantity: 600 });
    await listTools(shop, running.partId, [{ productId }]);
    const next = await shop.production.order({ partId: running.partId, quantity: 250 });
    const line = async () => (await shop.admin.call(toolNeed.ofOrder, next)).lines[0];
    expect(await line()).toMatchObject({ needed: 1, jobs: [{ piecesPerEdge: null }] });
    for (const date of [0, 1, 2, 3, 4, 5]) {
      await shop.take(date, 7.9, productId, 1, { stepId: running.stepId });
      await shop.shift(running, date, 100);
    }
    expect(await line()).toMatchObject({ needed: 3, jobs: [{ piecesPerEdge: 100, measured: true }] });
  });

  test('a measured life waits for the job, but not after a void, a correction or a changed list, nor for long', async () => {
    const shop = await startLifeShop();
    const { admin, take, shift, store } = shop;
    const [running, productId] = [await shop.job(), await shop.stocked(20)];
    await listTools(shop, running.partId, [{ productId }]);
    const next = await shop.production.order({ partId: running.partId, quantity: 250 });
    const life = async () => (await admin.call(toolNeed.ofOrder, next)).lines[0].jobs[0].piecesPerEdge;
    const reports = [];
    for (const date of [0, 1, 2, 3, 4, 5]) {
      await take(date, 8, productId, 1, { stepId: running.stepId });
      reports.push(await shift(running, date, date === 5 ? 130 : 100));
    }
    await store();

    const last = await take(5, 16.1, productId, 1, { stepId: running.stepId });
    expect([await life(), (await shop.lives())[0].piecesPerEdge]).toEqual([100, 105]);
    await shop.goTo(5, 16.7);
    expect(await life()).toBe(105);
    await store();
    await admin.call(movements.void, { id: last, note: 'Never taken' });
    expect(await life()).toBe(100);
    await store();
    await admin.call(reporting.correct, { id: reports[0], good: 110, reason: 'Miscounted' });
    expect(await life()).toBe(102);
    await store();
    await listTools(shop, running.partId, [{ productId, edges: 2 }]);
    expect(await life()).toBe(51);
    await store();
    await admin.call(reporting.void, { id: reports[1], reason: 'Wrong order' });
    expect(await life()).toBeNull();
  });

  test('every workshop sees the same figures, and only its own orders by name', async () => {
    const { admin, given, stocked, listed, job, line, shortages } = await needShop();
    const [turning, milling] = [await given.org(), await given.org()];
    const productId = await stocked('Insert', 'consumable', 4);
    const partId = await listed([{ productId, ...cutter }]);
    const theirs = await job(partId, 500, [['Lathe 1', '10 08:00', '10 17:00']], { orgId: turning });
    const ours = await job(partId, 120, [['Lathe 1', '11 08:00', '11 17:00']], { orgId: milling });
    const permissions = ['production:order:list', 'cutter:shortage:list', 'cutter:shortage:export'];
    const miller = await given.user({ orgId: milling, permissions, dataScope: '3' });

    expect(await line(ours, miller)).toEqual({
      ...(await line(ours)),
      earlier: [{ orderId: null, orderCode: null, quantity: 4 }],
    });
    expect(await miller.attempt(toolNeed.ofOrder, { id: theirs.id })).toMatchObject({ code: 404 });
    expect(await miller.call(toolNeed.ofProduct, { productId })).toMatchObject([{ orderId: ours.id, short: 2 }]);
    expect(await admin.call(toolNeed.ofProduct, { productId })).toMatchObject([{ short: 6 }, { short: 2 }]);
    expect(await shortages(miller)).toMatchObject([
      { short: 8, orders: 2, orderCode: null, partName: null, machineName: null },
    ]);
    const exported = async (client) => JSON.stringify(readSheet(await client.download(toolNeed.exportShortages)));
    expect(await exported(admin)).toContain(theirs.code);
    expect(await exported(miller)).not.toContain(theirs.code);
  });
});
