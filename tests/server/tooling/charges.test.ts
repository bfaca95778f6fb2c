import { expect, test } from 'vitest';
import { substitutes } from '@shared/catalogue/substitutes';
import { day, hour } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { movements } from '@shared/crib/movements';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { tools } from '@shared/crib/tools';
import { months } from '@shared/plant/months';
import { orderActions } from '@shared/production/order-actions';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { charges } from '@shared/tooling/charges';
import { orderToolCost, toolCost, toolCostByMonth } from '@shared/tooling/cost';
import { trace } from '@shared/tooling/trace';
import { isLong } from '../../support/long-run';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { listTools } from '../../support/tool-lists';

const nothing = { orderId: null, stepId: null, machineId: null };

async function start() {
  const shop = await startShop({ at: '2026-03-10T10:00:00+08:00' });
  const { admin, given, db } = shop;
  const make = productionOf(shop);
  const operator = await given.user({ role: 'operator' });
  const stocked = (product = {}) => given.stockedSlot({ onHand: 20, product });

  /** A plan of the operator's that began some hours ago, on a part with these tools. */
  async function job(listed: { productId: number }[], from = -2, plan = {}) {
    const order = await make.planned({
      operatorId: operator.id,
      plan: { startAt: make.at(from), endAt: make.at(from + 8), ...plan },
    });
    await listTools(
      shop,
      order.partId,
      listed.map(({ productId }) => ({ productId })),
    );
    const [{ id: planId, stepId, machineId }] = order.plans;
    return { planId, code: order.code, charged: { orderId: order.id, stepId, machineId } };
  }
  const latest = () => db.selectFrom('movement').selectAll().orderBy('id', 'desc').executeTakeFirstOrThrow();
  async function takeOf({ slotId }: { slotId: number }, more = {}) {
    await admin.call(tools.take, { slotId, quantity: 1, userId: operator.id, ...more });
    return latest();
  }
  async function take(slot: { slotId: number }, more = {}) {
    const { orderId, stepId, machineId } = await takeOf(slot, more);
    return { orderId, stepId, machineId };
  }
  return { ...shop, make, operator, stocked, job, latest, takeOf, take };
}

test('a take goes to the running job whose list has the tool, and is never guessed against the lists', async () => {
  const { admin, clock, make, operator, stocked, job, latest, take } = await start();
  const [mill, tap, drill, spare, reamer] = [
    await stocked(),
    await stocked(),
    await stocked(),
    await stocked(),
    await stocked(),
  ];
  const offered = ({ slotId }) => operator.call(productionPlans.running, { slotId });
  const first = await job([mill, drill], -3);
  expect(await take(tap), 'only the machine is certain').toEqual({ ...nothing, machineId: first.charged.machineId });
  expect(await offered(tap)).toMatchObject({ plan: null, jobs: [first.charged], unclear: false });

  const second = await job([tap, drill], -1);
  expect([await take(mill), await take(tap), await take(spare)]).toEqual([first.charged, second.charged, nothing]);
  await admin.call(substitutes.add, { productId: mill.productId, substituteId: spare.productId });
  expect(await take(spare)).toEqual(first.charged);

  // Both list the drill.
  expect(await offered(drill)).toMatchObject({ plan: null, jobs: [second.charged, first.charged], unclear: true });
  expect(await take(drill)).toEqual(nothing);
  for (const [field, id] of Object.entries(first.charged))
    expect(await take(drill, { [field]: id }), field).toEqual(first.charged);
  expect(await take(tap, { orderId: first.charged.orderId }), 'what is named holds').toEqual(first.charged);
  const mixed = { slotId: tap.slotId, quantity: 1, ...first.charged, stepId: second.charged.stepId };
  expect(await admin.attempt(tools.take, mixed)).toMatchObject({ error: 'productionPlan.error.stepOfOtherOrder' });

  const onFirst = { machineId: first.charged.machineId, operatorId: null };
  await job([reamer], 30, onFirst);
  expect(await take(reamer), 'a job that is over a day away').toEqual(nothing);
  const next = await job([reamer, mill], 5, onFirst);
  expect([await take(reamer), await take(mill)]).toEqual([next.charged, first.charged]);

  const unlisted = await job([], -0.5);
  expect(await take(await stocked()), 'the only job whose list is not against it').toEqual(unlisted.charged);

  const order = await admin.call(newOrders.replace, { name: 'Worn', receiverId: operator.id, newSlotId: tap.slotId });
  for (const step of [orderSteps.accept, orderSteps.start, orderSteps.takeNew]) await operator.call(step, order);
  expect(await latest()).toMatchObject({ documentKind: 'workOrder', ...second.charged });

  clock.advance(2 * hour);
  await make.report(first.planId, 100);
  expect(await take(drill), 'the other job is done').toEqual(second.charged);
  expect(await take(mill, { occurredAt: make.at(-1.5) }), 'a slip').toEqual(first.charged);
});

test('an unassigned take is assigned later, and every figure follows with its refund, until its month is closed', async () => {
  const { admin, as, clock, db, make, operator, stocked, job, latest, takeOf } = await start();
  const mill = await stocked();
  const { productId } = mill;
  const { id } = await takeOf(mill, { quantity: 3 });
  async function refund() {
    await operator.call(tools.return, { productId, quantity: 1, reason: 'wrongTake' });
    const { rows } = await admin.call(approvals.list, { open: true });
    await admin.call(approvals.pass, { keys: rows.map(({ key }) => key) });
    return latest();
  }
  await refund();
  const listed = async (state: 'unassigned' | 'assigned') => (await admin.call(charges.list, { state })).rows;
  expect(await listed('unassigned')).toMatchObject([{ id, likely: [], hint: null }]);

  // The work is planned and reported only afterwards.
  clock.advance(3 * hour);
  const [right, wrong] = [await job([mill], -5, { operatorId: null }), await job([await stocked()], -5)];
  const { stepId, machineId, orderId } = right.charged;
  expect(await listed('unassigned')).toMatchObject([{ likely: [{ stepId, machineId }], hint: 'listed' }]);
  const { lotCode } = await operator.call(reporting.report, make.outputForm(right.planId, 9, { startAt: make.at(-4) }));
  expect(await listed('unassigned')).toMatchObject([{ likely: [{ stepId, machineId }], hint: 'reportedListed' }]);

  const costs = async () =>
    Promise.all(
      [right, wrong].map(async ({ charged }) => (await admin.call(orderToolCost, { id: charged.orderId })).cost),
    );
  await admin.call(charges.assign, { id, stepId: wrong.charged.stepId });
  expect(await costs()).toEqual([0, 25]);
  expect(await admin.attempt(orderActions.remove, { id: wrong.charged.orderId })).toMatchObject({ code: 400 });
  const second = await refund();
  expect(second).toMatchObject(wrong.charged);
  await admin.call(charges.assign, { id, stepId });
  expect(await costs()).toEqual([12.5, 0]);
  await admin.call(movements.void, { id: second.id, note: 'It was used after all' });
  expect(await costs()).toEqual([25, 0]);

  expect(await listed('unassigned')).toEqual([]);
  expect(await listed('assigned')).toMatchObject([{ id, ...right.charged, assignedAt: make.at() }]);
  expect(await db.selectFrom('movement').selectAll().where('id', '=', id).execute()).toMatchObject([nothing]);
  const { assignments, ...shown } = await admin.call(movements.get, { id });
  expect(shown).toMatchObject({ orderId, machineId, orderCode: right.code });
  expect(assignments.map(({ orderCode }) => orderCode)).toEqual([wrong.code, right.code]);
  for (const filter of [{ orderId }, { machineId }, { orderCode: right.code }]) {
    const { rows } = await admin.call(movements.list, filter);
    expect(rows.map(({ action }) => action)).toEqual(['void', 'auditPass', 'auditPass', 'take']);
  }
  expect((await admin.call(movements.list, { orderId: wrong.charged.orderId })).total).toBe(0);
  expect((await admin.call(toolCost.machine.list, { orderId })).rows).toMatchObject([{ id: machineId, cost: 25 }]);
  expect((await admin.call(toolCostByMonth, { machineId })).at(-1).cost).toBe(25);
  expect((await admin.call(tools.holdings, { machineId })).rows).toMatchObject([{ productId, quantity: 1 }]);
  expect((await admin.call(trace.lot, { lot: lotCode })).tools).not.toEqual([]);

  await admin.call(charges.unassign, { id });
  expect([await costs(), await listed('unassigned')]).toMatchObject([[0, 0], [{ id, machineId }]]);
  await admin.call(charges.assign, { id, stepId });
  expect(await admin.attempt(charges.assign, { id: second.id, stepId })).toMatchObject({
    error: 'charge.error.notATake',
  });
  const voided = await takeOf(mill, { orderId: null });
  await admin.call(movements.void, { id: voided.id, note: 'Booked twice' });
  expect(await admin.attempt(charges.assign, { id: voided.id, stepId })).toMatchObject({
    error: 'movement.error.alreadyVoided',
  });

  const march = { beginTime: '2026-03-01', endTime: '2026-03-31' };
  clock.advance(22 * day);
  const later = await as(admin.id);
  await later.call(months.close, { month: '2026-03' });
  expect(await later.attempt(charges.unassign, { id })).toMatchObject({ error: 'month.error.closed' });
  expect((await later.call(charges.list, {})).total).toBe(0);
  expect((await later.call(toolCost.order.list, march)).rows).toMatchObject([{ orderCode: right.code, cost: 25 }]);
  const names = db.selectFrom('monthName').select('namedId').where('kind', '=', 'order');
  expect(await names.execute()).toEqual([{ namedId: orderId }]);
});

test.skipIf(!isLong)(
  'someone who minds three machines without a plan of their own is charged by the lists',
  async () => {
    const { clock, make, operator, stocked, job, take } = await start();
    const slots = [await stocked(), await stocked(), await stocked()];
    const [gauge, odd] = [await stocked({ kind: 'lent' }), await stocked()];
    const jobs = [];
    for (const slot of slots) jobs.push(await job([slot], -2, { operatorId: null }));
    expect(await take(slots[0]), 'they have reported on none').toEqual(nothing);

    for (const { planId } of jobs) {
      await operator.call(reporting.report, make.outputForm(planId, 5));
      clock.advance(hour);
    }
    for (const [index, slot] of slots.entries()) expect(await take(slot)).toEqual(jobs[index].charged);
    expect(await take(odd)).toEqual(nothing);
    expect((await operator.call(productionPlans.running, { productId: odd.productId })).jobs).toHaveLength(3);
    expect(await take(gauge), 'a gauge goes with their last report').toEqual(jobs[2].charged);
  },
);

test.skipIf(!isLong)("a foreman lists and assigns only their own workshop's takes, and to its orders", async () => {
  const { admin, given, make, stocked, takeOf } = await start();
  const [orgId, otherId] = [await given.org(), await given.org()];
  const foreman = await given.user({
    orgId,
    dataScope: '3',
    permissions: ['cutter:cost:list', 'cutter:cost:reassign'],
  });
  const reader = await given.user({ permissions: ['cutter:cost:list'] });
  const [mill, worker] = [await stocked(), await given.user({ orgId })];
  const [own, foreign] = [await takeOf(mill, { userId: worker.id }), await takeOf(mill)];
  const [ownStep, foreignStep] = [
    (await make.order({ orgId })).steps[0].id,
    (await make.order({ orgId: otherId })).steps[0].id,
  ];

  expect((await foreman.call(charges.list, {})).rows).toMatchObject([{ id: own.id }]);
  expect(await foreman.call(charges.jobs, {})).toMatchObject([{ value: ownStep }]);
  expect(await foreman.attempt(charges.assign, { id: foreign.id, stepId: ownStep })).toMatchObject({ code: 403 });
  expect(await foreman.attempt(charges.assign, { id: own.id, stepId: foreignStep })).toMatchObject({ code: 403 });
  expect(await reader.attempt(charges.assign, { id: own.id, stepId: ownStep })).toMatchObject({ code: 403 });
  await foreman.call(charges.assign, { id: own.id, stepId: ownStep });
  expect((await admin.call(charges.list, { state: 'assigned' })).rows).toMatchObject([
    { assignedBy: foreman.userName },
  ]);
});
