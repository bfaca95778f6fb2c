// The expected figures were worked out apart from the code. The comments give the arithmetic.
import { expect, test } from 'vitest';
import { products } from '@shared/catalogue/products';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { months } from '@shared/plant/months';
import { lotActions } from '@shared/production/lot-actions';
import { reporting } from '@shared/production/reporting';
import { comparisons } from '@shared/tooling/comparison';
import { orderToolCost, toolCost } from '@shared/tooling/cost';
import { pieceCost, pieceCostDetail, pieceGroupings } from '@shared/tooling/piece-cost';
import { passAudit } from '@server/crib/loans/audit';
import { atGrinder, inStoreroom } from '@server/stock/ledger/position';
import { isLong } from '../../support/long-run';
import { readSheet } from '../../support/sheets';
import { startLifeShop } from '../../support/tool-life';
import { listTools } from '../../support/tool-lists';

const march = { beginTime: '2026-03-01', endTime: '2026-03-31' };
const noJob = { orderId: null, machineId: null };

async function start() {
  const shop = await startLifeShop();
  const { admin, act, db, storeroom, worker } = shop;
  const rows = async (query = {}) => (await admin.call(pieceCost.list, query)).rows;

  /** Returns one of the worker's tools, and passes its audit. */
  async function giveBack(productId: number, reason: 'wrongTake' | 'grinding') {
    const out = db.selectFrom('tool').selectAll().where('productId', '=', productId).where('status', '=', 'inUse');
    const { code } = await out.orderBy('takenAt', 'desc').executeTakeFirstOrThrow();
    await admin.call(tools.return, { code, userId: worker.id, reason, storeroomId: storeroom.id });
    await act(async (work) =>
      passAudit(work, await work.tx.selectFrom('tool').selectAll().where('code', '=', code).execute(), reason, null),
    );
    return code;
  }
  return { ...shop, rows, giveBack };
}

test('tool cost per good piece adds up to the tool cost, is held against the list, and stays once its month is closed', async () => {
  const { admin, given, production, worker, stocked, take, shift, goTo, db, rows, giveBack } = await start();
  const insert = await stocked(40, { price: 20 });
  const mill = await stocked(5, { price: 90, kind: 'returnable' });
  const [brush, gauge] = [await stocked(5, { price: 10 }), await stocked(1, { price: 500, kind: 'lent' })];
  const order = await production.planned({ operations: ['Turn', 'Mill'], quantity: 900, operatorId: worker.id });
  const [turn, milling] = order.plans.map(({ id, stepId }) => ({ planId: id, stepId }));
  const [turnId, millId] = order.steps.map(({ operationId }) => operationId);
  const list = (life: number | null, millLines = [{ sequence: 2, productId: mill, piecesPerEdge: 300 }]) =>
    listTools({ admin }, order.partId, [
      { productId: insert, mounted: 2, edges: 4, piecesPerEdge: life },
      { productId: gauge },
      ...millLines,
    ]);

  const other = await given.user({ orgId: await given.org() });
  await take(0, 7, brush, 1, { userId: other.id, orderId: order.id, machineId: null, stepId: null });
  await take(0, 7, insert, 5, { userId: other.id, ...noJob });
  const box = await take(0, 7, insert, 12, { stepId: turn.stepId });
  await admin.call(movements.void, { id: await take(0, 7, insert, 3, { stepId: turn.stepId }), note: 'Twice' });
  await take(0, 7, gauge, 1, { stepId: turn.stepId });
  await take(0, 7, mill, 3, { stepId: milling.stepId });
  await giveBack(mill, 'wrongTake');
  await shift(turn, 0, 500, { scrap: 10 });
  await admin.call(reporting.void, { id: await shift(turn, 1, 77), reason: 'Wrong order' });
  const reportId = await shift(milling, 2, 410);
  const lot = await db.selectFrom('lot').select('id').where('reportId', '=', reportId).executeTakeFirstOrThrow();
  await admin.call(lotActions.inspect, { lotId: lot.id, accepted: 400, rejected: 10, defects: ['size'] });

  // Without every list and life there is a cost, and no expectation.
  const withoutExpectation = (remark: string) => ({ perPiece: 1.075, expected: null, difference: null, remark });
  expect((await rows())[0]).toMatchObject(withoutExpectation('noList'));
  await list(25, []);
  expect((await rows())[0]).toMatchObject(withoutExpectation('partlyListed'));
  await list(null);
  expect((await rows())[0]).toMatchObject(withoutExpectation('noLives'));
  await list(25);

  const unassigned = { partId: null, taken: 5, cost: 100, good: null, perPiece: null, remark: 'unassigned' };
  const byOperation = [
    // 12 × 20 ÷ 500, against 20 × 2 ÷ (4 × 25).
    {
      operationId: turnId,
      taken: 12,
      cost: 240,
      good: 500,
      perPiece: 0.48,
      expected: 0.4,
      difference: 0.08,
      excess: 40,
    },
    // (3 − 1) × 90 ÷ (410 − 10), against 90 ÷ 300.
    {
      operationId: millId,
      taken: 3,
      cost: 180,
      good: 400,
      perPiece: 0.45,
      expected: 0.3,
      difference: 0.15,
      excess: 60,
    },
    { partId: order.partId, operationId: null, cost: 10, perPiece: null, remark: 'noOperation' },
    unassigned,
  ];
  // 430 ÷ 400, against (500 × 0.40 + 400 × 0.30) ÷ 400.
  const ofPart = { cost: 430, good: 400, perPiece: 1.075, expected: 0.8, difference: 0.275, excess: 110, remark: null };
  expect(await rows({ groupBy: 'operation' })).toMatchObject(byOperation);
  expect(await rows()).toMatchObject([ofPart, unassigned]);
  expect(await rows({ orderByColumn: 'cost', pageSize: 1 })).toMatchObject([unassigned]);
  expect(await admin.call(orderToolCost, { id: order.id })).toMatchObject({ perPart: 1.075, expectedPerPart: 0.8 });
  expect(readSheet(await admin.download(pieceCost.export)).rows).toMatchObject([
    { Cost: 430, 'Per piece': 1.075, 'List expects': 0.8 },
    { Cost: 100, Remark: 'Unassigned' },
    { Cost: 530 },
  ]);

  const detail = await admin.call(pieceCostDetail, { partId: order.partId });
  expect(detail.products).toMatchObject([
    { productId: insert, cost: 240, perPiece: 0.6, expected: 0.5 },
    { productId: mill, cost: 180, perPiece: 0.45, expected: 0.3 },
    { productId: brush, cost: 10, perPiece: 0.025, expected: 0, excess: 10 },
  ]);
  expect(detail.takes.map(({ cost }) => cost)).toEqual([-90, 270, 240, 10]);
  expect((await admin.call(pieceCostDetail, { without: 'order' })).takes).toMatchObject([
    { cost: 100, holderId: other.id },
  ]);
  expect((await admin.call(pieceCostDetail, { partId: order.partId, without: 'operation' })).takes).toMatchObject([
    { cost: 10 },
  ]);

  // Another workshop sees its own people's takes, and none of these machines' pieces.
  const { orgId } = await db.selectFrom('user').select('orgId').where('id', '=', other.id).executeTakeFirstOrThrow();
  const neighbour = await given.user({ orgId, dataScope: '3', permissions: ['cutter:cost:list'] });
  expect((await neighbour.call(pieceCost.list, {})).rows).toMatchObject([
    { cost: 10, good: 0, remark: 'noOutput' },
    unassigned,
  ]);

  // 1 April: March closes, and then the insert's price and life change.
  await take(21, 9, insert, 4, { stepId: turn.stepId });
  await admin.call(months.close, { month: '2026-03' });
  await admin.call(products.edit, { ...(await admin.call(products.get, { id: insert })), price: 30 });
  await list(50);
  expect(await rows({ groupBy: 'month' })).toMatchObject([
    { month: '2026-04', cost: 80, good: 0, perPiece: null, expected: null, remark: 'noOutput' },
    { month: '2026-03', ...ofPart },
    { month: '2026-03', ...unassigned },
  ]);
  await shift(turn, 21, 100);
  await admin.call(movements.void, { id: box, note: 'Never left the crib' });
  expect(await rows({ groupBy: 'operation', ...march })).toMatchObject(byOperation);
  expect(await rows({ groupBy: 'month', operationId: turnId })).toMatchObject([
    // (80 − 240) ÷ 100, against 30 × 2 ÷ (4 × 50).
    { month: '2026-04', taken: -8, cost: -160, good: 100, perPiece: -1.6, expected: 0.3 },
    { month: '2026-03', cost: 240, good: 500, expected: 0.4 },
  ]);
  expect(
    (await admin.call(pieceCostDetail, { month: '2026-04' })).takes.map(({ cost }) => cost).sort((a, b) => a - b),
  ).toEqual([-240, 80]);
  expect(await admin.call(pieceCostDetail, { month: '2025-01' })).toEqual({ products: [], takes: [] });

  for (const [period, cost] of [
    [march, 530],
    [{ beginTime: '2026-04-01', endTime: '2026-04-01' }, -160],
    [{ beginTime: '2026-03-01', endTime: '2026-04-30' }, 370],
  ] as const) {
    const whole = await admin.call(toolCost.person.totals, period);
    expect(whole.cost).toBe(cost);
    for (const groupBy of pieceGroupings)
      expect(await admin.call(pieceCost.totals, { ...period, groupBy })).toMatchObject({ cost, taken: whole.taken });
  }

  await goTo(22, 9);
  await admin.call(months.reopen, { month: '2026-03', reason: 'A slip turned up' });
  expect(await rows({ operationId: turnId, ...march })).toMatchObject([{ expected: 0.3 }]);
});

test.runIf(isLong)("a reground tool's cost spreads its price and its regrinds over all its lives", async () => {
  const { admin, given, storeroom, stocked, job, take, shift, goTo, rows, giveBack } = await start();
  const drill = { productName: 'Drill', specification: 'D8', kind: 'returnable' };
  const [solid, cheap] = [await stocked(6, { ...drill, price: 100 }), await stocked(7, { ...drill, price: 60 })];
  const work = await job();
  await listTools({ admin }, work.partId, [{ productId: solid, piecesPerEdge: 120 }]);

  let date = 0;
  async function useUp(productId: number, pieces: number, condition: string) {
    await take((date += 1), 8, productId, 1, { stepId: work.stepId, condition });
    await shift(work, date, pieces);
    await goTo(date, 16.1);
    return giveBack(productId, 'grinding');
  }
  const worn = [];
  for (let count = 0; count < 6; count += 1) worn.push(await useUp(solid, 100, 'new'));
  await given.moved(worn, { action: 'sendOut', to: { status: 'grinding', ...atGrinder } });
  const to = { status: 'repaired', ...inStoreroom(storeroom.id) } as const;
  await given.moved(worn, { action: 'receiveBack', to, cost: () => 3000, changes: () => ({ condition: 'reground' }) });
  for (let count = 0; count < 6; count += 1) await useUp(solid, 80, 'reground');

  // 780 ÷ 1080, against (100 + 30) ÷ (120 + 120 × 80 ÷ 100).
  expect(await rows()).toMatchObject([{ cost: 780, good: 1080, perPiece: 0.7222, expected: 0.6019 }]);
  for (let count = 0; count < 6; count += 1) await useUp(cheap, 75, 'new');
  // New tools alone would cost 1.00, and lose to 60 ÷ 75.
  expect((await admin.call(comparisons.offered, {}))[0].sides).toMatchObject([
    { productId: solid, toolCost: 0.7222, isPricePaid: true, regrinding: { times: 1, price: 30, piecesPerEdge: 80 } },
    { productId: cheap, toolCost: 0.8, regrinding: null },
  ]);
});
