import { expect, test } from 'vitest';
import { substitutes } from '@shared/catalogue/substitutes';
import { counter } from '@shared/crib/counter';
import { tools } from '@shared/crib/tools';
import { travellers } from '@shared/crib/travellers';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { planning } from '@shared/production/planning';
import { kits } from '@shared/tooling/kits';
import { countsOf, linesOf, startKitShop } from '../../support/kits';
import { isLong } from '../../support/long-run';
import { listTools } from '../../support/tool-lists';

test('a kit is what the job still needs, from every place that has it, and names what is short', async () => {
  const shop = await startKitShop();
  const { admin, attendant, given, db, storeroom, worker, stocked, job, kitOf, issue } = shop;
  const insert = await given.stockedSlot({
    onHand: 7,
    product: { specification: 'CNMG', kind: 'consumable' },
    cabinet: { name: 'East', takeLimit: 5 },
  });
  await given.received(storeroom.id, insert.productId, 20);
  const [tap, otherTap] = [await stocked('M8', 'returnable', 1), await stocked('M8 coated', 'returnable', 5)];
  const gauge = await stocked('Plug', 'lent', 2, true);
  await admin.call(substitutes.add, { productId: tap, substituteId: otherTap });
  const order = await job([2, 8], { quantity: 500 });
  expect(await kitOf(order.id)).toMatchObject({ jobs: [], lines: [] });
  const listed = async (query = {}) => (await attendant.call(kits.starting, query)).rows;
  expect(await listed()).toEqual([]);

  await listTools(shop, order.partId, [
    { productId: insert.productId, mounted: 2, edges: 4, piecesPerEdge: 30 },
    { productId: tap, piecesPerEdge: 200 },
    { productId: gauge },
  ]);
  const [plan] = order.plans;
  expect(await listed()).toMatchObject([{ id: plan.id, orderCode: order.code, state: 'toPick', shortOf: '' }]);
  expect(await listed({ hours: 1 })).toEqual([]);

  // 2 × ⌈500 ÷ 120⌉ = 10 inserts, ⌈500 ÷ 200⌉ = 3 taps and one gauge.
  const kit = await kitOf(order.id);
  expect(linesOf(kit)).toEqual(['CNMG 5 East A1', 'CNMG 2 East A1', 'CNMG 3 Store', 'M8 1 Store', 'Plug 1 Store']);
  expect(kit.short).toMatchObject([
    { specification: 'M8', quantity: 2, tNumbers: 'T2', substitutes: [{ productId: otherTap, quantity: 5 }] },
  ]);
  expect(kit.lines.at(-1)?.pile.code).toBeTruthy();
  expect(linesOf((await attendant.call(kits.pickLists, { ids: [plan.id] }))[0])).toEqual(linesOf(kit));
  // The storeroom is not open to someone who serves themselves.
  const alone = await kitOf(order.id, {}, worker);
  expect([linesOf(alone), countsOf(alone.short)]).toEqual([
    ['CNMG 5 East A1', 'CNMG 2 East A1'],
    ['CNMG 3', 'M8 3', 'Plug 1'],
  ]);

  await issue(kit);
  const takes = await db.selectFrom('movement').selectAll().where('action', '=', 'take').execute();
  expect(takes).toMatchObject(
    kit.lines.map(() => ({ orderId: order.id, stepId: plan.stepId, machineId: plan.machineId })),
  );
  expect(await listed()).toMatchObject([{ state: 'partly' }]);
  await admin.call(substitutes.remove, { productId: tap, substituteId: otherTap });
  expect(await listed({ state: 'short' })).toMatchObject([{ shortOf: expect.stringMatching(/M8.* × 2$/) }]);

  await given.received(storeroom.id, tap, 9);
  const rest = await kitOf(order.id);
  expect([linesOf(rest), rest.short]).toEqual([['M8 2 Store'], []]);
  await issue(rest);
  expect(await listed()).toMatchObject([{ state: 'issued' }]);
  expect(await kitOf(order.id)).toMatchObject({ jobs: [{ chosen: true }], lines: [], short: [] });
});

test("a job's end lists what should come back, and what the machine's next job lists stays", async () => {
  const shop = await startKitShop();
  const { admin, attendant, production, storeroom, worker, stocked, job, kitOf, issue } = shop;
  const [insert, mill] = [await stocked('CNMG', 'consumable', 9), await stocked('D10', 'returnable', 9)];
  const gauge = await stocked('Plug', 'lent', 2);
  const [other, first] = [await job([-3, 5]), await job([-2, 1])];
  const [{ id: planId, machineId }] = first.plans;
  const next = await job([2, 6], { plan: { machineId } });
  await listTools(shop, first.partId, [{ productId: insert }, { productId: mill }, { productId: gauge }]);
  await listTools(shop, next.partId, [{ productId: insert }, { productId: gauge }]);
  const one = { storeroomId: storeroom.id, productId: mill, quantity: 1, userId: worker.id };
  await attendant.call(tools.issue, { ...one, stepId: other.steps[0].id });
  const starting = async () => (await attendant.call(kits.starting, {})).rows.map((row) => [row.orderId, row.started]);
  expect(await starting()).toEqual([
    [first.id, true],
    [next.id, false],
  ]);
  await issue(await kitOf(first.id));
  expect(await starting()).toEqual([[next.id, false]]);

  const due = (rows: { specification: string; keepFor: string | null }[]) =>
    rows.map(({ specification, keepFor }) => [specification, keepFor]);
  const atTheEnd = [
    ['D10', null],
    ['Plug', next.code],
  ];
  await production.report(planId, 60, { operatorId: worker.id, startAt: production.at(-2), endAt: production.at(-1) });
  expect(await worker.call(kits.dueOfMine, {})).toEqual([]);
  expect(await admin.call(kits.dueOfOrder, { id: first.id })).toEqual([]);
  expect(due(await admin.call(kits.dueOfOrder, { id: first.id, finishing: true }))).toEqual(atTheEnd);

  const { lotId } = await production.report(planId, 40, { operatorId: worker.id });
  expect(due(await worker.call(kits.dueOfMine, {}))).toEqual(atTheEnd);
  expect(await attendant.call(kits.dueBack, {})).toMatchObject({ total: 2 });
  const following = await kitOf(next.id);
  expect([linesOf(following), countsOf(following.kept)]).toEqual([['CNMG 1 Store'], ['Plug 1']]);

  for (const { id, reported } of await shop.db.selectFrom('lot').selectAll().where('id', '<=', lotId).execute()) {
    await admin.call(lotActions.inspect, { lotId: id, accepted: reported });
    await admin.call(lotActions.stockIn, { lotId: id, quantity: reported, location: 'A' });
  }
  await admin.call(orderActions.finish, { id: first.id });
  const scan = (mode: string) => attendant.attempt(counter.scan, { text: first.code, mode });
  expect(await scan('take')).toMatchObject({ error: 'productionPlan.error.orderClosed' });
  expect(await scan('return')).toMatchObject({ data: { closedOrder: { id: first.id } } });
  const back = await attendant.call(travellers.dueBack, { orderId: first.id, userId: worker.id });
  expect(back).toMatchObject({
    lines: [{ pile: { productId: mill }, quantity: 1, orderId: first.id }],
    keep: [{ productId: gauge, orderCode: next.code }],
  });
  expect(await attendant.call(travellers.dueBack, { orderId: first.id })).toMatchObject({
    lines: [],
    withOthers: [{ productId: mill }],
  });

  // The worker's older end mill is another job's, and stays out.
  await attendant.call(tools.return, { ...one, wear: 'good', orderId: first.id });
  expect(due(await worker.call(kits.dueOfMine, {}))).toEqual([['Plug', next.code]]);
});

test.runIf(isLong)(
  "a traveller means the person's own job or the next without its kit, and asks between machines",
  async () => {
    const shop = await startKitShop();
    const { admin, attendant, given, production, worker, stocked, kitOf, issue } = shop;
    const insert = await stocked('CNMG', 'consumable', 50);
    const [colleague, stranger] = [await given.user({ role: 'operator' }), await given.user({ role: 'operator' })];
    const order = await production.order({ operations: ['Turn', 'Mill'] });
    const [turn, mill] = order.steps;
    await listTools(shop, order.partId, [{ productId: insert }, { productId: insert, sequence: 2, piecesPerEdge: 10 }]);
    const chosen = async (more = {}, client = attendant) => {
      const { jobs, lines } = await kitOf(order.id, more, client);
      const [meant] = jobs.filter((job) => job.chosen);
      return [jobs.length, meant?.operation, lines[0]?.quantity];
    };
    expect(await chosen()).toEqual([2, 'Turn', 1]);
    expect(await chosen({ stepId: mill.id })).toEqual([2, 'Mill', 10]);

    const plans = [];
    for (const [step, operator, from, quantity] of [
      [turn, worker, 1, 100],
      [mill, colleague, 4, 60],
      [mill, stranger, 4, 40],
    ] as const) {
      const times = { startAt: production.at(from), endAt: production.at(from + 2) };
      plans.push({
        stepId: step.id,
        machineId: (await given.machine()).id,
        operatorId: operator.id,
        quantity,
        ...times,
      });
    }
    const { ids } = await admin.call(planning.add, { orderId: order.id, plans });
    expect(await chosen({ userId: colleague.id })).toEqual([3, 'Mill', 6]);
    expect(await chosen({ userId: admin.id }, admin)).toEqual([3, 'Turn', 1]);
    await issue(await kitOf(order.id));
    expect(await chosen()).toEqual([3, 'Turn', undefined]);
    expect(await chosen({ userId: admin.id }, admin)).toEqual([3, undefined, undefined]);
    expect(await chosen({ userId: admin.id, machineId: plans[2].machineId }, admin)).toEqual([3, 'Mill', 4]);
    expect(await chosen({ planId: ids[2] })).toEqual([3, 'Mill', 4]);
    // Someone who serves themselves cannot draw another's kit, even by naming it.
    expect(await chosen({ planId: ids[2] }, worker)).toEqual([1, 'Turn', undefined]);
    expect((await worker.attempt(travellers.kit, { orderId: order.id, userId: colleague.id })).code).toBe(403);
    expect(await attendant.call(counter.scan, { text: order.code, mode: 'take' })).toEqual({
      order: { id: order.id, name: order.code },
    });

    await admin.call(orderActions.pause, { id: order.id, reason: 'No bar' });
    expect(await chosen()).toEqual([0, undefined, undefined]);
    expect((await attendant.call(kits.starting, {})).rows).toEqual([]);
  },
);

test.runIf(isLong)(
  "a long job's kit is for a day of running, and pick lists share out the stock within scope",
  async () => {
    const shop = await startKitShop();
    const { attendant, given, production, stocked, kitOf, issue, worker } = shop;
    const insert = await stocked('CNMG', 'consumable', 18);
    const operations = [{ name: 'Turn', seconds: 144 }];
    const { id: partId } = await production.part([], { operations });
    await listTools(shop, partId, [{ productId: insert, mounted: 2, edges: 4, piecesPerEdge: 30 }]);
    // Round the clock, 6,000 pieces take ten days: 600 a day, which is 5 sets.
    const orders = [];
    for (const from of [1, 2]) orders.push(await shop.job([from, from + 240], { partId, quantity: 6000 }));
    await shop.db
      .updateTable('productionPlan')
      .set({ workSeconds: 6000 * 144 })
      .execute();
    const ids = orders.map(({ plans }) => plans[0].id);

    const sheets = await attendant.call(kits.pickLists, { ids });
    expect(sheets.map((sheet) => [linesOf(sheet), countsOf(sheet.short), sheet.forPieces])).toEqual([
      [['CNMG 10 Store'], [], 600],
      [['CNMG 8 Store'], ['CNMG 2'], 600],
    ]);
    await issue(await kitOf(orders[0].id));
    expect((await kitOf(orders[0].id)).lines).toEqual([]);

    const outsider = await given.user({ permissions: ['cutter:kit:list'], dataScope: '3', orgId: await given.org() });
    expect((await outsider.call(kits.starting, {})).rows).toEqual([]);
    expect(await outsider.call(kits.pickLists, { ids })).toEqual([]);
    expect((await worker.attempt(kits.starting, {})).code).toBe(403);
  },
);

test.runIf(isLong)('a kit offers a still-good tool first, and new ones for the life that it lacks', async () => {
  const shop = await startKitShop();
  const { attendant, production, storeroom, worker, stocked, job, kitOf, issue } = shop;
  const mill = await stocked('D10', 'returnable', 5);
  const first = await job([-2, 1], { quantity: 60 });
  await listTools(shop, first.partId, [{ productId: mill, piecesPerEdge: 100 }]);
  await issue(await kitOf(first.id));
  shop.clock.advance(60 * 60_000);
  await production.report(first.plans[0].id, 60, { operatorId: worker.id });
  const back = { productId: mill, quantity: 1, userId: worker.id, storeroomId: storeroom.id };
  await attendant.call(tools.return, { ...back, wear: 'good', audit: true });

  const picked = async (quantity: number) =>
    (await kitOf((await job([2, 4], { partId: first.partId, quantity })).id)).lines.map(
      (line) => `${line.pile.lifeLeft ?? 'new'} ${line.quantity}`,
    );
  expect(await picked(30)).toEqual(['40 1']);
  expect(await picked(90)).toEqual(['40 1', 'new 1']);
});
