import { expect } from 'vitest';
import { lots } from '@shared/production/lots';
import { productionOrders } from '@shared/production/orders';
import { productionPlans } from '@shared/production/plans';
import { reminderTotals } from '@shared/production/reminders';
import { partRequests as requestRoutes } from '@shared/production/part-requests';
import { productionOf } from '../../support/production';
import { startShop, type Shop } from '../../support/shop';
import * as model from './production/model';
import * as steps from './production/steps';
import { attempt, seededTest, type Run } from './seeded-run';

const sizes = { usual: { runs: 1, steps: 400 }, long: { runs: 5, steps: 2000 } };
const patience = 4000;
const kinds =
  `add accept sendBack resubmit withdraw edit change finish reopen pause resume cancel remove plan replan unplan
  report voidReport correctReport inspect reworked stockIn ship hold release`
    .split(/\s+/)
    .concat('void inspect', 'void reworked', 'void stockIn', 'void ship');

const ordersOf = ({ partRequests }: steps.Scene) => partRequests.flatMap(({ order }) => order ?? []);
const byId = <Row extends { id: number }>(rows: Row[]) => rows.toSorted((a, b) => a.id - b.id);

async function sceneIn(shop: Shop, { random }: Run): Promise<steps.Scene> {
  const { part, at } = productionOf(shop);
  const parts = [await part(['Turn']), await part(['Turn', 'Mill']), await part(['Saw', 'Turn', 'Grind'])] as const;
  const machines = [await shop.given.machine(), await shop.given.machine()] as const;
  const stepsInOrder = shop.db.selectFrom('orderStep').select('id').orderBy('sequence');
  return {
    random,
    partRequests: [],
    demand: () => ({ partId: random.pick(parts).id, dueDate: at(random.between(0, 99)).slice(0, 10) }),
    assignment: () => ({
      machineId: random.pick(machines).id,
      operatorId: shop.admin.id,
      startAt: at(-2),
      endAt: at(6),
    }),
    hours: () => ({ startAt: at(-random.between(1, 20)), endAt: at() }),
    longAgo: { startAt: at(-200), endAt: at(-199) },
    stepIdsOf: async (id) => (await stepsInOrder.where('orderId', '=', id).execute()).map((step) => step.id),
  };
}

async function stored({ db }: Shop) {
  const balance = ['reported', 'awaiting', 'rework', 'accepted', 'rejected', 'stocked', 'shipped'] as const;
  const read = (table, ...columns: string[]) =>
    db
      .selectFrom(table)
      .select(['id', ...columns])
      .orderBy('id')
      .execute();
  return {
    partRequests: await read('productionWorkOrder', 'status', 'quantity'),
    orders: await read('productionOrder', 'status', 'quantity', ...balance),
    operations: await read('orderStep', 'good', 'scrap'),
    plans: await read('productionPlan', 'machineId', 'quantity', 'good', 'scrap'),
    lots: await read('lot', 'held', ...balance),
    reports: (await read('outputReport', 'voidedAt', 'machineId', 'good', 'scrap')).map(({ voidedAt, ...report }) =>
      Object.assign(report, { voided: !!voidedAt }),
    ),
    bookings: (await read('lotBooking', 'voidedAt')).map(({ id, voidedAt }) => ({ id, voided: !!voidedAt })),
  };
}

function predicted(scene: steps.Scene) {
  const fromEach = <Row extends { id: number }>(rows: (order: model.Order) => Row[]) =>
    byId(ordersOf(scene).flatMap(rows));
  const withVoid = ({ id, voided = false }) => ({ id, voided });
  return {
    partRequests: scene.partRequests.map(({ id, status, quantity }) => ({ id, status, quantity })),
    orders: fromEach((order) => [
      { id: order.id, status: model.statusOf(order), quantity: order.quantity, ...model.balanceOf(order) },
    ]),
    operations: fromEach((order) => order.stepIds.map((id, at) => ({ id, ...model.madeAt(order, at) }))),
    plans: fromEach((order) =>
      order.plans.map(({ id, machineId, quantity }) => ({ id, machineId, quantity, ...model.madeOn(order, id) })),
    ),
    lots: fromEach((order) =>
      model
        .lotsOf(order)
        .map((id) => ({ id, held: Number(order.heldLots.includes(id)), ...model.balanceOf(order, id) })),
    ),
    reports: fromEach((order) =>
      order.reports.map(({ machineId, good, scrap, ...report }) => ({ ...withVoid(report), machineId, good, scrap })),
    ),
    bookings: fromEach((order) => order.bookings.map(withVoid)),
  };
}

async function expectQueues({ admin }: Shop, scene: steps.Scene) {
  const { partRequests, orders, lots: all } = predicted(scene);
  const expected = {
    djdQty: partRequests.filter(({ status }) => status === 'waiting').length,
    djhQty: orders.filter(({ status }) => status === 1).length,
    dzjQty: all.filter(({ awaiting }) => awaiting > 0).length,
    drkQty: all.filter(({ accepted, stocked }) => accepted > stocked).length,
  };
  expect(await admin.call(reminderTotals, {}), 'the badges').toEqual(expected);
  expect({
    djdQty: (await admin.call(requestRoutes.waiting, {})).total,
    djhQty: (await admin.call(productionOrders.list, { status: 1 })).total,
    dzjQty: (await admin.call(lots.toInspect, {})).total,
    drkQty: (await admin.call(lots.toStockIn, {})).total,
  }).toEqual(expected);
}

async function expectFigures({ admin }: Shop, order: model.Order) {
  const goodParts = model.goodPartsOf(order);
  expect(await admin.call(productionOrders.get, { id: order.id }), 'the order').toMatchObject({
    goodParts,
    progress: Math.min(Math.floor((100 * goodParts) / order.quantity), 100),
    shortBy: model.shortBy(order),
    unplanned: model.unplanned(order),
  });
  const { rows } = await admin.call(productionPlans.list, { orderId: order.id, pageSize: 100 });
  expect(
    byId(rows).map(({ toRemake, state }) => ({ toRemake, done: state === 'done' })),
    'its plans',
  ).toEqual(order.plans.map((plan) => ({ toRemake: model.toRemake(order, plan), done: model.isDone(order, plan) })));
}

function stepsOn(scene: steps.Scene, partRequest: model.PartRequest) {
  const { order } = partRequest;
  if (!order) return steps.partRequestSteps(scene, partRequest);
  const booked = [steps.planSteps, steps.reportSteps, steps.lotSteps].flatMap((of) => of(scene, order));
  return [
    ...scene.random.some(steps.partRequestSteps(scene, partRequest), 1),
    ...steps.orderSteps(scene, partRequest, order),
    ...booked,
  ];
}

/** The next step towards an empty shop: every piece shipped, and every order closed. */
function tidying(scene: steps.Scene, partRequest: model.PartRequest) {
  const { order } = partRequest;
  if (!order)
    return steps.partRequestSteps(scene, partRequest).find(({ kind, allowed }) => kind === 'withdraw' && allowed);
  for (const lotId of model.lotsOf(order)) {
    if (order.heldLots.includes(lotId)) return steps.holding(order, lotId, 'release');
    const [kind, quantity] = Object.entries(model.readyIn(order, lotId)).find(([, pieces]) => pieces > 0) ?? [];
    if (quantity)
      return steps.booking(order, { lotId, kind, quantity, ...(kind === 'inspect' && { accepted: quantity }) });
  }
  if (order.stopped && order.stopped !== 'paused') return undefined;
  const closing = model.standing(order.reports).length > 0 ? 'finish' : 'cancel';
  const step = steps.orderSteps(scene, partRequest, order).find(({ kind }) => kind === closing);
  return step && { ...step, input: { id: order.id, reason: 'Enough' }, allowed: true };
}

seededTest(
  'random production is allowed or refused as the rules say, and its quantities balance',
  sizes,
  async (run) => {
    const shop = await startShop();
    const scene = await sceneIn(shop, run);
    const unseen = new Set(kinds.flatMap((kind) => [`${kind} done`, ...(kind === 'add' ? [] : [`${kind} refused`])]));
    unseen.add('report too early refused');
    const outcomeOf = ({ allowed }: steps.Step) => (allowed ? 'done' : 'refused');
    let before = await stored(shop);

    async function take(step: steps.Step) {
      const outcome = outcomeOf(step);
      const reading = { label: step.kind, before, read: () => stored(shop) };
      const { done, data, after } = await attempt(run, shop.admin, { ...step, outcome }, reading);
      before = after;
      unseen.delete(`${step.kind} ${outcome}`);
      if (!done) return;
      // A correction does not say which lot it has formed.
      await step.apply(data ?? { lotId: after.lots.at(-1)?.id });
      expect(after).toEqual(predicted(scene));
      if (!run.random.chance(0.2)) return;
      await expectQueues(shop, scene);
      for (const order of ordersOf(scene).slice(-3)) await expectFigures(shop, order);
    }

    for (let taken = 0; taken < patience && (taken < run.steps || unseen.size > 0); taken += 1) {
      // Work goes to the latest few, so that each gets far.
      const choices = [
        steps.newPartRequest(scene),
        ...scene.partRequests.slice(-4).flatMap((one) => stepsOn(scene, one)),
      ];
      const weigh = (step: steps.Step) =>
        unseen.has(`${step.kind} ${outcomeOf(step)}`) ? 20 : step.allowed ? step.weight : 0.2;
      await take(run.random.weighted(choices, weigh));
    }
    expect([...unseen], 'outcomes that never came up').toEqual([]);

    for (const partRequest of scene.partRequests)
      for (let step = tidying(scene, partRequest); step; step = tidying(scene, partRequest))
        await take({ ...step, allowed: true });
    expect(await shop.admin.call(reminderTotals, {})).toEqual({ djdQty: 0, djhQty: 0, dzjQty: 0, drkQty: 0 });
    expect(
      before.orders.filter(
        ({ status, reported, rejected, shipped }) => ![3, 5].includes(status) || reported !== rejected + shipped,
      ),
    ).toEqual([]);
  },
);
