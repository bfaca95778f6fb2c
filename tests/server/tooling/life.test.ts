// Tool life, in cases worked out by hand. Each day's work lasts from 08:00 to 16:00.
import { expect, test } from 'vitest';
import { merging } from '@shared/catalogue/merging';
import { regrinding } from '@shared/crib/regrinding';
import { tools } from '@shared/crib/tools';
import { reporting } from '@shared/production/reporting';
import { charges } from '@shared/tooling/charges';
import { toolLife } from '@shared/tooling/life';
import { voidMovement } from '@server/crib/ledger';
import { readSheet } from '../../support/sheets';
import { listTools } from '../../support/tool-lists';
import { startLifeShop } from '../../support/tool-life';

test('a life is the pieces between takes over the tools taken, and follows voids and corrections', async () => {
  const shop = await startLifeShop();
  const { admin, db, take, shift, lives, usage, store } = shop;
  const [job, insert] = [await shop.job(), await shop.stocked(30)];
  await listTools(shop, job.partId, [{ productId: insert, mounted: 2, edges: 4, piecesPerEdge: 30 }]);
  const work = (date: number) => shift(job, date, 90, { scrap: 10 });
  const stints = async () => (await usage()).map(({ tools, pieces, endAt }) => [tools, pieces, endAt !== null]);

  await work(0);
  await take(1, 8, insert, 2);
  await work(1);
  await take(2, 12, insert, 2);
  await work(2);
  await take(3, 12, insert, 2);
  await take(3, 12.05, insert, 2, { orderId: null, machineId: null });
  await work(3);
  await work(4);
  const fifth = await work(5);
  await take(6, 8, insert, 2);
  await work(6);
  const last = await take(7, 12, insert, 2);
  // The seventh day is not reported yet, so the fourth stint is not over.
  expect(await lives()).toMatchObject([{ tools: 8, stints: 3, piecesPerEdge: null, spread: null, taken: 12 }]);
  await store();

  await work(7);
  const whole = [
    [2, 150, true],
    [2, 100, true],
    [4, 250, true],
    [2, 150, true],
    [2, 50, false],
  ];
  // 650 × 2 ÷ (10 × 4). The stints give 37.5, 25, 31.25 (twice) and 37.5: √(109.375 ÷ 3), and 32.5 ÷ 4 ÷ √5.
  const life = { tools: 10, pieces: 650, piecesPerEdge: 32.5, spread: 6.04, standardError: 3.63, inferred: 2 };
  for (const step of [async () => undefined, store]) {
    await step();
    expect(await stints()).toEqual(whole);
    expect(await lives()).toMatchObject([{ operationId: job.operationId, productId: insert, ...life }]);
  }
  const rows = () => db.selectFrom('toolUsage').selectAll().orderBy('id').execute();
  const before = await rows();
  expect(before).toHaveLength(4);
  expect(await store()).toMatchObject({ params: { added: 0 } });

  await admin.call(reporting.correct, { id: fifth, good: 50, scrap: 10, reason: 'Miscounted' });
  expect(await lives()).toMatchObject([{ pieces: 610, piecesPerEdge: 30.5 }]);
  await store();
  await admin.call(reporting.void, { id: fifth, reason: 'Wrong order' });
  // 37.5, 25, 18.75 (twice) and 37.5 have a standard error of 5.2, which is over 15% of their 27.5.
  expect(await lives()).toMatchObject([{ tools: 10, pieces: 550, piecesPerEdge: null }]);
  await store();
  await shop.act((action) => voidMovement(action, { id: last, note: 'Never taken' }));
  for (const step of [async () => undefined, store]) {
    await step();
    expect(await lives()).toMatchObject([{ tools: 8, pieces: 400, piecesPerEdge: null }]);
    expect((await stints()).slice(2)).toEqual([
      [4, 150, true],
      [2, 200, false],
    ]);
  }

  const after = await rows();
  expect(after.slice(0, 4)).toEqual(before);
  expect(after.slice(4).map(({ tools, pieces }) => [tools, pieces])).toEqual([
    [-4, -250],
    [4, 210],
    [-4, -210],
    [4, 150],
    [-2, -150],
  ]);
  await expect(db.updateTable('toolUsage').set({ pieces: 1 }).execute()).rejects.toThrow('append-only');
  await expect(db.deleteFrom('toolUsage').execute()).rejects.toThrow('append-only');
});

test('a first box does not count, and once a report has come late the latest stints wait for others', async () => {
  const shop = await startLifeShop();
  const { take, shift, usage } = shop;
  const [job, insert] = [await shop.job(), await shop.stocked(50)];
  const standings = async () => (await usage()).map(({ endAt, counts }) => (endAt === null ? 'open' : counts));
  for (const date of [0, 1, 2, 3, 4]) {
    await take(date, 8, insert, 10);
    if (date !== 2) await shift(job, date, 100);
  }
  await shift(job, 2, 100);
  // It was two days behind the latest, so what ended in the last two days is not yet trusted.
  expect(await standings()).toEqual([0, 1, 'open', 'open', 'open']);
  await shift(job, 5, 100);
  expect(await standings()).toEqual([0, 1, 1, 'open', 'open']);
});

test('a still-good tool goes on, a reground one is apart, a wrong take never counted, and breakage shows', async () => {
  const shop = await startLifeShop();
  const { admin, worker, storeroom, take, shift, goTo, store } = shop;
  const [job, productId] = [await shop.job(), await shop.stocked(10, { kind: 'returnable' })];
  async function giveBack(date: number, hours: number, how: object) {
    await goTo(date, hours);
    const where = { userId: worker.id, storeroomId: storeroom.id, audit: true };
    return (await admin.call(tools.return, { productId, quantity: 1, ...where, ...how })).tools[0];
  }
  async function useUp(date: number, condition: string, pieces: number, how: object = { reason: 'scrap' }) {
    await take(date, 8, productId, 1, { condition });
    await shift(job, date, pieces);
    await giveBack(date, 16, how);
    // Stored day by day, so that each return and void has to be found afterwards.
    await store();
  }

  await useUp(1, 'new', 100, { reason: 'grinding', wear: 'worn' });
  await take(2, 8, productId, 1);
  await take(2, 10, productId, 1);
  await store();
  await giveBack(2, 11, { reason: 'wrongTake' });
  await shift(job, 2, 80);
  await giveBack(2, 16, { wear: 'broken' });
  await useUp(3, 'new', 40, { wear: 'good' });
  await useUp(4, 'used', 70);
  const pile = { productId, status: 'grinding', place: 'storeroom', placeId: storeroom.id, quantity: 1 } as const;
  await admin.call(regrinding.receiveBack, { piles: [pile], storeroomId: storeroom.id, cost: 5 });
  await useUp(5, 'reground', 50);
  await useUp(6, 'new', 100);
  await useUp(7, 'new', 110);

  const life = await admin.call(toolLife.get, { operationId: job.operationId, productId });
  // 100, 80, 40 + 70, 100 and 110.
  expect(life).toMatchObject({ measured: 100, spread: 12.25, tools: 5, broken: 1, regroundTools: 1, reground: null });
  expect(life.stints.map(({ standing, pieces }) => [standing, pieces]).reverse()).toEqual([
    ['counts', 100],
    ['counts', 80],
    ['stillGood', 40],
    ['counts', 110],
    ['reground', 50],
    ['counts', 100],
    ['counts', 110],
  ]);
});

test('takes find their operation, a new brand ends the old one, and a workshop sees only its own lives', async () => {
  const shop = await startLifeShop();
  const { admin, given, take, shift, lives, store } = shop;
  const [milling, turning] = [await shop.job(), await shop.job()];
  const [mill, other, both] = [await shop.stocked(10), await shop.stocked(10), await shop.stocked(20)];
  await listTools(shop, milling.partId, [
    { productId: mill, piecesPerEdge: 80 },
    { productId: both, piecesPerEdge: 100 },
  ]);
  await listTools(shop, turning.partId, [{ productId: both, piecesPerEdge: 300 }]);
  const noJob = { orderId: null, machineId: null };
  const lifeOf = async (productId: number, { operationId } = milling) =>
    (await lives({ operationIds: [operationId], productIds: [productId] }))[0];

  // The mill is taken for its own job, for none, and for the job whose list lacks it.
  const named = [milling, null, turning, milling, milling].map((job) => (job ? { stepId: job.stepId } : noJob));
  let unclear = 0;
  for (const [date, job] of named.entries()) {
    await take(date, 8, mill, 1, job);
    if (date === 0) for (const { stepId } of [milling, turning]) await take(date, 8, both, 1, { stepId });
    if (date === 2) unclear = await take(date, 9, both, 4, noJob);
    await store();
    for (const one of [milling, turning]) await shift(one, date, 100);
  }
  expect([await lifeOf(both), await lifeOf(both, turning)]).toMatchObject([{ taken: 1 + 3 }, { taken: 1 + 1 }]);
  await store();
  await admin.call(charges.assign, { id: unclear, stepId: turning.stepId });
  expect([await lifeOf(both), await lifeOf(both, turning)]).toMatchObject([{ taken: 1 }, { taken: 1 + 4 }]);

  await listTools(shop, milling.partId, [{ productId: other, mounted: 1, edges: 2 }, { productId: both }]);
  for (const date of [5, 6]) {
    await take(date, 8, other, 1, { stepId: milling.stepId });
    await shift(milling, date, 100);
  }
  expect(await lifeOf(mill)).toMatchObject({ tools: 5, pieces: 500, piecesPerEdge: 100, inferred: 2, edges: 1 });
  expect(await lifeOf(mill, turning)).toBeUndefined();
  await store();

  const { rows } = await admin.call(toolLife.list, { partId: milling.partId });
  expect(rows.map(({ productId, measured, standing }) => [productId, measured, standing])).toEqual([
    [mill, 100, 'measured'],
    [other, null, 'tooFew'],
    [both, null, 'tooFew'],
  ]);
  const longest = await admin.call(toolLife.list, { orderByColumn: 'measured', isAsc: 'desc', pageSize: 1 });
  expect(longest).toMatchObject({ total: 4, rows: [rows[0]] });
  const exported = readSheet(await admin.download(toolLife.export, { partId: milling.partId })).rows;
  expect(exported.map((row) => row.State)).toEqual(['Measured', 'Too few', 'Too few']);
  const permissions = ['cutter:cost:list'];
  const stranger = await given.user({ permissions, dataScope: '3', orgId: await given.org() });
  const colleague = await given.user({ permissions, dataScope: '3' });
  const totals = [await stranger.call(toolLife.list, {}), await colleague.call(toolLife.list, {})];
  expect(totals).toMatchObject([{ total: 0 }, { total: 4 }]);
  const asked = { operationId: milling.operationId, productId: mill };
  expect(await stranger.attempt(toolLife.get, asked)).toMatchObject({ code: 404 });

  await listTools(shop, milling.partId, [{ productId: other, piecesPerEdge: 80 }]);
  await admin.call(merging.merge, { fromId: mill, intoId: other });
  for (const step of [async () => undefined, store]) {
    await step();
    expect(await admin.call(toolLife.get, asked)).toMatchObject({
      productId: other,
      tools: 6,
      measured: 100,
      listed: 80,
      difference: 25,
      total: 7,
    });
  }
});
