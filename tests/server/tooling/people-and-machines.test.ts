// The routes behind a person's page and a machine's.
import { expect, test } from 'vitest';
import { day } from '@shared/core/time';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { movements } from '@shared/crib/movements';
import { productPage } from '@shared/crib/product-page';
import { storage } from '@shared/crib/storage';
import { tools } from '@shared/crib/tools';
import { machineHeading } from '@shared/plant/machines';
import { shifts } from '@shared/plant/shifts';
import { outputSummary } from '@shared/production/output';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { pileOf } from '@shared/stock/piles';
import { personHeading } from '@shared/system/people';
import { toolCost, toolCostByMonth } from '@shared/tooling/cost';
import { toolsOnMachine } from '@server/tooling/trace/tools-out';
import { startOrderShop } from '../../support/cabinet-orders';
import { startLoanShop } from '../../support/given-loans';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

test('a person or a machine opens for those whose lists name it, and tells them no more than those do', async () => {
  const { given } = await startShop();
  const [milling, turning] = [await given.org('Milling'), await given.org('Turning')];
  const inMilling = (...permissions: string[]) => given.user({ permissions, dataScope: '3', orgId: milling });
  const [attendant, planner, nobody] = [
    await inMilling('cutter:holding:list', 'cutter:movement:list'),
    await inMilling('production:plan:add', 'cutter:machine:list'),
    await inMilling(),
  ];
  const leaver = await given.user({ orgId: milling, userName: 'leaver', phone: '13800000000', enabled: 0 });
  const turner = await given.user({ orgId: turning });

  const named = { id: leaver.id, name: 'leaver', enabled: false };
  expect(await attendant.call(personHeading, { id: leaver.id })).toEqual({
    ...named,
    orgName: 'Milling',
    toolsInScope: true,
  });
  expect(await planner.call(personHeading, { id: leaver.id })).toEqual({
    ...named,
    orgName: null,
    toolsInScope: false,
  });
  expect(await nobody.call(personHeading, { id: nobody.id })).toMatchObject({ orgName: 'Milling' });
  for (const [caller, id] of [
    [attendant, turner.id],
    [nobody, leaver.id],
    [attendant, 9999],
  ] as const)
    expect(await caller.attempt(personHeading, { id })).toMatchObject({ code: 404 });

  const { id, code, name } = await given.machine({ orgId: milling, model: 'VF-2', note: 'Leased' });
  const lathe = await given.machine({ orgId: turning });
  expect(await attendant.call(machineHeading, { id })).toEqual({
    id,
    code,
    name,
    enabled: true,
    down: null,
    listed: null,
  });
  expect((await planner.call(machineHeading, { id })).listed).toMatchObject({ model: 'VF-2', orgName: 'Milling' });
  expect(await planner.attempt(machineHeading, { id: lathe.id })).toMatchObject({ code: 404 });
  expect(await nobody.attempt(machineHeading, { id })).toMatchObject({ code: 403 });
});

test("a person's cabinet orders are those that they receive, and the handovers that they give", async () => {
  const { admin, worker, giver, take, handOver, replace } = await startOrderShop();
  await take(giver, 2);
  await take(worker);
  const [handedOver, replacement] = [await handOver(), await replace()];
  const ordersOf = async ({ id: partyId }: { id: number }) =>
    (await admin.call(cabinetOrders.list, { partyId, open: true })).rows.map(({ id }) => id);

  expect(await ordersOf(worker)).toEqual([replacement.id, handedOver.id]);
  expect(await ordersOf(giver)).toEqual([handedOver.id]);
  expect(await ordersOf(admin)).toEqual([]);
});

test('the tools in use on a machine are those that the lot trace finds there', async () => {
  const shop = await startLoanShop();
  const { admin, given, act, clock, operator, slotId, productId, latest } = shop;
  const [lathe, mill, colleague] = [await given.machine(), await given.machine(), await given.user()];
  const take = (machineId: number | null, quantity = 1, userId = operator.id) =>
    admin.call(tools.take, { slotId, quantity, userId, machineId });

  async function heldOn({ id: machineId, name }: typeof lathe) {
    const { rows } = await admin.call(tools.holdings, { machineId });
    const run = { machineId, machineName: name, startAt: clock.now, endAt: clock.now };
    const traced = await act((work) => toolsOnMachine(work, run));
    expect(rows.reduce((total, row) => total + row.quantity, 0)).toBe(traced.length);
    for (const row of rows) expect(row).toMatchObject({ machineId, machineName: name });
    return rows.map(({ holderId, quantity }) => [holderId, quantity]);
  }
  async function parkAndTake(from: number, to: number, machineId: number | null) {
    await admin.call(tools.park, { userId: from, productId, quantity: 1, storage: 'public' });
    expect([await heldOn(lathe), await heldOn(mill)]).toEqual([[], []]);
    const [parked] = (await admin.call(storage.list, {})).rows;
    await admin.call(tools.takeAgain, { ...pileOf(parked), userId: to, machineId });
  }

  await take(lathe.id);
  expect([await heldOn(lathe), await heldOn(mill)]).toEqual([[[operator.id, 1]], []]);
  await parkAndTake(operator.id, operator.id, null);
  expect(await heldOn(lathe)).toEqual([[operator.id, 1]]);
  await parkAndTake(operator.id, operator.id, mill.id);
  expect([await heldOn(lathe), await heldOn(mill)]).toEqual([[], [[operator.id, 1]]]);
  const [held] = (await admin.call(tools.holdings, {})).rows;
  await admin.call(tools.handOver, { ...pileOf(held), userId: colleague.id });
  expect(await heldOn(mill)).toEqual([[colleague.id, 1]]);
  await parkAndTake(colleague.id, colleague.id, null);
  expect(await heldOn(mill)).toEqual([[colleague.id, 1]]);
  const turner = await given.user({ role: 'operator' });
  await productionOf(shop).planned({ operatorId: turner.id, plan: { machineId: lathe.id } });
  await admin.call(tools.handOver, { ...pileOf((await admin.call(tools.holdings, {})).rows[0]), userId: turner.id });
  expect([await heldOn(lathe), await heldOn(mill)]).toEqual([[[turner.id, 1]], []]);
  await parkAndTake(turner.id, colleague.id, null);
  expect([await heldOn(lathe), await heldOn(mill)]).toEqual([[], []]);

  await take(lathe.id, 2);
  await take(mill.id);
  expect(await heldOn(lathe)).toEqual([[operator.id, 2]]);
  expect((await admin.call(tools.holdings, { holderId: operator.id })).rows).toMatchObject([
    { quantity: 3, machineId: null, machineName: `${lathe.name}…` },
  ]);
  await admin.call(movements.void, { id: (await latest()).id, note: 'Mistyped' });
  expect(await heldOn(mill)).toEqual([]);
});

test("a person's overdue pieces are those that the product's page counts, not all that lie in the same row", async () => {
  const shop = await startLoanShop();
  const { clock, operator, slotId, productId } = shop;
  await shop.admin.call(tools.take, { slotId, quantity: 1, userId: operator.id });
  clock.advance(60 * day);
  const admin = await shop.as(shop.admin.id);
  await admin.call(tools.take, { slotId, quantity: 2, userId: operator.id });

  const { rows } = await admin.call(tools.holdings, { holderId: operator.id, overdue: true });
  expect(rows).toMatchObject([{ quantity: 3, overduePieces: 1 }]);
  const { places } = await admin.call(productPage.places, { productId });
  expect(places.find(({ holderId }) => holderId === operator.id)).toMatchObject({ quantity: 3, overdue: 1 });
});

test("a person's and a machine's cost by month is the cost report's, within the caller's scope", async () => {
  const shop = await startLoanShop({ onHand: 10 });
  const { given, clock, operator, slotId } = shop;
  const { id: machineId } = await given.machine();
  await shop.admin.call(tools.take, { slotId, quantity: 2, userId: operator.id, machineId });
  clock.advance(25 * day);
  const admin = await shop.as(shop.admin.id);
  await admin.call(tools.take, { slotId, quantity: 1, userId: operator.id });
  await admin.call(tools.take, { slotId, quantity: 3, machineId });
  await admin.call(tools.take, { slotId, quantity: 4, userId: operator.id, machineId });
  await admin.call(movements.void, { id: (await admin.call(movements.list, {})).rows[0].id, note: 'Mistyped' });

  for (const [filters, march, april] of [
    [{ holderId: operator.id }, 25, 12.5],
    [{ machineId }, 25, 37.5],
  ] as const) {
    const months = await admin.call(toolCostByMonth, filters);
    expect(months.map(({ cost }) => cost)).toEqual([0, 0, 0, 0, march, april]);
    expect(months.at(-1)).toMatchObject({ month: '2026-04', firstDay: '2026-04-01', lastDay: '2026-04-30' });
    const period = { beginTime: months[0].firstDay, endTime: months[5].lastDay };
    expect((await admin.call(toolCost.person.totals, { ...filters, ...period })).cost).toBe(march + april);
  }

  const elsewhere = await given.user({
    permissions: ['cutter:cost:list'],
    dataScope: '3',
    orgId: await given.org('B'),
  });
  expect((await elsewhere.call(toolCostByMonth, { machineId })).map(({ cost }) => cost)).toEqual([0, 0, 0, 0, 0, 0]);
});

test("a machine's present job, its next, its load and its output follow from its plans and reports", async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const make = productionOf(shop);
  const { id: machineId } = await given.machine();
  const operator = await given.user({ permissions: ['production:plan:list'], dataScope: '5' });
  const plan = async (from: number, until: number, more = {}) =>
    (await make.planned({ ...more, plan: { machineId, startAt: make.at(from), endAt: make.at(until) } })).plans[0].id;
  const work = async () => (await admin.call(productionPlans.ofMachine, { id: machineId })).work;
  const unfinished = async (wanted: boolean) =>
    (await admin.call(productionPlans.list, { machineId, unfinished: wanted })).rows.map((row) => [
      row.id,
      row.unfinished,
    ]);

  const tomorrow = await plan(24, 48, { operatorId: operator.id });
  expect(await work()).toMatchObject({ current: null, next: { id: tomorrow }, plannedHours: 24, workingHours: 168 });

  // It is 10:00. Of the two plans, six and eight hours fall in the day shift.
  await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '16:00' });
  const [overdue, today] = [await plan(-30, -20), await plan(-2, 10)];
  expect(await work()).toMatchObject({
    current: { id: today },
    next: { id: overdue },
    plannedHours: 14,
    workingHours: 56,
    overdue: 1,
  });

  await make.report(today, 100, { scrap: 4 });
  await admin.call(reporting.void, { id: (await make.report(overdue, 7)).id, reason: 'Mistyped' });
  await make.lot({ reported: 30 });
  expect(await work()).toMatchObject({ current: { id: overdue, state: 'late' }, plannedHours: 8 });
  expect([await unfinished(true), await unfinished(false)]).toEqual([
    [
      [overdue, true],
      [tomorrow, true],
    ],
    [[today, false]],
  ]);
  expect(await admin.call(outputSummary.totals, { machineId })).toMatchObject({ good: 100, scrap: 4, yield: 96.2 });

  // An operator who sees only their own plan must not be told that the machine is free until then.
  expect(await operator.call(productionPlans.ofMachine, { id: machineId })).toEqual({ work: null });
});
