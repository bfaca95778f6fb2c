import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { approvals } from '@shared/crib/approvals';
import { counter } from '@shared/crib/counter';
import { counterSearch } from '@shared/crib/counter-search';
import { movements } from '@shared/crib/movements';
import { records } from '@shared/crib/records';
import { regrinding } from '@shared/crib/regrinding';
import { scrap } from '@shared/crib/scrap';
import { tools } from '@shared/crib/tools';
import { firstPieces } from '@shared/production/first-pieces';
import { reporting } from '@shared/production/reporting';
import { stores } from '@shared/stock/stores';
import { toolsDue } from '@shared/tooling/due';
import { sweepAlarms } from '@server/alarms/episodes';
import { isLong } from '../../support/long-run';
import { readSheet } from '../../support/sheets';
import { startLifeShop } from '../../support/tool-life';
import { listTools } from '../../support/tool-lists';

async function start() {
  const shop = await startLifeShop();
  const { admin, worker, db, services } = shop;
  const giveBack = (productId: number, more: object) =>
    admin.attempt(tools.return, { productId, quantity: 1, userId: worker.id, audit: true, ...more });
  const lastMovement = async (action: 'return' | 'take') =>
    (await db.selectFrom('movement').select('id').where('action', '=', action).orderBy('id', 'desc').execute())[0].id;
  return {
    ...shop,
    giveBack,
    solid: (quantity: number, more = {}) => shop.stocked(quantity, { kind: 'returnable', ...more }),
    voidLast: async (action: 'return' | 'take') =>
      admin.call(movements.void, { id: await lastMovement(action), note: 'Mistake' }),
    due: async (filters = {}) => (await admin.call(toolsDue.list, filters)).rows,
    pending: async (kind: 'repeatedBreakage' | 'lifeFall') =>
      (await admin.call(alarms.list, { kind, status: 'pending' })).rows.map(({ content }) => content),
    sweep: () => sweepAlarms({ services, signal: new AbortController().signal }),
  };
}

test('a still-good tool keeps what its loans have not used, goes out first, and starts again after regrinding', async () => {
  const { admin, db, given, worker, storeroom, job, solid, take, shift, goTo, giveBack, due } = await start();
  const [first, productId] = [await job(), await solid(3, { productName: 'Reamer' })];
  await listTools({ admin }, first.partId, [{ productId, piecesPerEdge: 200 }]);
  const shelved = async () => (await admin.call(stores.list, { productId, condition: 'used' })).rows[0];
  const held = async () => (await admin.call(records.list, { productId, status: 'inUse' })).rows[0];

  await take(0, 7.9, productId, 1);
  const { code } = await held();
  await goTo(0, 16);
  for (const [wear, reason] of [
    ['good', 'scrap'],
    ['broken', 'grinding'],
    ['worn', 'changeLine'],
    ['good', 'wrongTake'],
  ])
    expect((await giveBack(productId, { wear, reason })).fields.wear).toContain('do not agree');
  expect(await giveBack(productId, { wear: 'chipped' })).toMatchObject({ error: 'tool.error.regrindOrScrap' });
  await giveBack(productId, { wear: 'good' });
  expect(await shelved()).toMatchObject({ wear: 'good', lifeLeft: null, value: 0 });
  await shift(first, 0, 45, { scrap: 5 });
  expect(await shelved()).toMatchObject({ lifeLeft: 75 });
  expect(readSheet(await admin.download(stores.export, { condition: 'used' })).rows).toMatchObject([
    { Wear: 'Still good', 'Life left (%)': 75 },
  ]);

  const asked = { mode: 'take', userId: worker.id } as const;
  const offered = () => admin.call(counterSearch.choose, { ...asked, kind: 'product', id: productId });
  expect((await offered()).piles).toMatchObject([{ condition: 'used', lifeLeft: 75 }, { condition: 'new' }]);
  const elsewhere = { place: storeroom.name, lifeLeft: 75 };
  expect((await admin.call(counterSearch.find, { ...asked, text: 'reamer' })).products[0].stillGood).toEqual(elsewhere);
  const [otherCode] = await given.received((await given.storeroom()).id, productId, 1);
  expect((await admin.call(counter.scan, { ...asked, text: otherCode })).piles?.[0].stillGood).toEqual(elsewhere);

  // It is no longer the oldest piece, and a wrong take leaves it as it was.
  await db.updateTable('tool').set({ receivedAt: 1 }).where('code', '!=', code).execute();
  await take(1, 7, productId, 1);
  await giveBack(productId, { reason: 'wrongTake' });
  const takeId = await take(1, 7.9, productId, 1);
  expect([(await held()).code, (await admin.call(movements.get, { id: takeId })).charge]).toEqual([code, 0]);
  await shift(first, 1, 70);
  expect(await due()).toMatchObject([{ made: 70, expected: 150, piecesLeft: 80 }]);
  await giveBack(productId, { wear: 'good' });
  expect(await shelved()).toMatchObject({ lifeLeft: 40 });

  await take(2, 7.9, productId, 1);
  await shift(first, 2, 80);
  await giveBack(productId, { wear: 'worn', reason: 'grinding' });
  const piles = [{ productId, status: 'grinding', place: 'storeroom', placeId: storeroom.id, quantity: 1 }] as const;
  await admin.call(regrinding.receiveBack, { piles: [...piles], storeroomId: storeroom.id, cost: 5 });
  expect(await admin.call(records.get, { code })).toMatchObject({ wear: null, lifeLeft: null });
  await take(3, 7.9, productId, 1, { condition: 'reground' });
  await shift(first, 3, 20);
  await giveBack(productId, { wear: 'good' });
  const { lifeLeft, history } = await admin.call(records.get, { code });
  expect(lifeLeft).toBe(90);
  expect(history.filter(({ action }) => action === 'return').map(({ wear }) => wear)).toEqual([
    'good',
    'worn',
    'good',
    null,
    'good',
  ]);
});

test('a machine shows which tool is due next, with a box as so many sets', async () => {
  const { admin, given, job, stocked, solid, take, shift, giveBack, due } = await start();
  const turning = await job();
  const [insert, drill, tap, unused] = [await stocked(50), await solid(5), await solid(5), await solid(1)];
  await listTools({ admin }, turning.partId, [
    { productId: insert, mounted: 2, edges: 4, piecesPerEdge: 30 },
    { productId: drill, piecesPerEdge: 110 },
    { productId: tap },
    { productId: unused, piecesPerEdge: 10 },
    { productId: await solid(1, { kind: 'lent' }) },
  ]);
  await take(0, 7.9, insert, 10);
  await take(0, 7.9, drill, 1);
  await take(0, 7.9, tap, 1);
  await shift(turning, 0, 90, { scrap: 6 });
  // 96 pieces in 8 hours are 5 minutes each.
  expect(await due({ machineId: turning.machineId })).toMatchObject([
    { station: 'T2', state: 'soon', made: 96, expected: 110, piecesLeft: 14, minutesLeft: 70, timeLeft: '70 min' },
    { station: 'T1', state: 'later', sets: 5, expected: 600, piecesLeft: 504, timeLeft: '42 h' },
    { station: 'T3', state: 'noLife', made: 96, expected: null },
    { station: 'T4', state: 'notIssued', made: null },
  ]);

  await shift(turning, 1, 96);
  expect(await due({ state: 'overdue' })).toMatchObject([{ station: 'T2', piecesLeft: -82, minutesLeft: null }]);
  // The new drill is drawn before the old one comes back. Of the box, three sets are untouched.
  await take(2, 7.5, drill, 1);
  await take(2, 7.9, insert, 2);
  await giveBack(drill, { wear: 'worn', reason: 'scrap' });
  await giveBack(tap, { wear: 'good' });
  await shift(turning, 2, 10);
  expect((await due()).map(({ station, made, expected }) => [station, made, expected])).toEqual([
    ['T2', 10, 110],
    ['T1', 10, 480],
    ['T3', null, null],
    ['T4', null, null],
  ]);
  expect(readSheet(await admin.download(toolsDue.export, { productId: drill })).rows).toMatchObject([
    { 'Pieces left': 100 },
  ]);

  const stranger = await given.user({ permissions: ['cutter:due:list'], dataScope: '3', orgId: await given.org() });
  expect((await stranger.call(toolsDue.list, {})).total).toBe(0);
});

test('three breakages in a week raise one alarm, which an audit, a void or time takes back', async () => {
  const { admin, worker, storeroom, job, stocked, solid, take, goTo, giveBack, voidLast, pending, sweep } =
    await start();
  await job();
  const [tap, insert] = [await solid(9), await stocked(40)];
  for (const date of [0, 1, 2]) {
    expect(await pending('repeatedBreakage')).toEqual([]);
    await take(date, 9, tap, 1);
    await giveBack(tap, { wear: 'broken', audit: date < 2 });
  }
  expect(await pending('repeatedBreakage')).toEqual([
    expect.stringMatching(/^On Part 1 Turn, .* broke 3 times within 7 days/),
  ]);
  const [{ key, wear }] = (await admin.call(approvals.list, { open: true })).rows;
  expect(wear).toBe('broken');
  expect(await admin.attempt(approvals.pass, { keys: [key], wear: 'good', reason: 'scrap' })).toMatchObject({
    code: 400,
  });
  await admin.call(approvals.pass, { keys: [key], wear: 'chipped' });
  expect(await pending('repeatedBreakage')).toEqual([]);
  expect((await admin.call(scrap.list, {})).rows.map((row) => row.wear)).toEqual(['chipped', 'broken', 'broken']);

  const replacing = { storeroomId: storeroom.id, quantity: 1, userId: worker.id, replacesBroken: true };
  expect(await admin.attempt(tools.issue, { ...replacing, productId: tap })).toMatchObject({
    error: 'tool.error.brokenOnReturn',
  });
  const breakInsert = (date: number) => take(date, 10, insert, 5, { replacesBroken: true });
  for (const date of [2, 3, 4]) await breakInsert(date);
  expect(await pending('repeatedBreakage')).toEqual([expect.stringContaining('broke 3 times')]);
  await voidLast('take');
  expect(await pending('repeatedBreakage')).toEqual([]);
  await breakInsert(5);
  await breakInsert(6);
  await sweep();
  expect(await pending('repeatedBreakage')).toEqual([expect.stringContaining('broke 4 times')]);
  expect((await admin.call(movements.list, { productId: insert, wear: 'broken', stands: true })).total).toBe(4);
  await goTo(10, 12);
  await sweep();
  expect(await pending('repeatedBreakage')).toEqual([]);
});

test.runIf(isLong)('a sudden fall in life raises one alarm, which ends when life recovers', async () => {
  const { job, stocked, take, shift, pending, sweep } = await start();
  const [turning, insert] = [await job(), await stocked(30)];
  const alarmed: number[] = [];
  for (const [date, pieces] of [...Array(5).fill([95, 105]).flat(), 50, 55, 45, 50, 100, 100, 100].entries()) {
    await take(date, 7.9, insert, 1);
    await shift(turning, date, pieces);
    await sweep();
    const contents = await pending('lifeFall');
    if (contents.length > 0) alarmed.push(date);
    if (date === 13)
      expect(contents).toEqual([expect.stringMatching(/the last 3 of .* made 50 pieces per edge, against 100/)]);
  }
  expect(alarmed).toEqual([13, 14, 15]);
});

test('a tool that is issued after the first piece asks for another, but holds up nothing that was made before', async () => {
  const shop = await start();
  const { admin, production, worker, job, stocked, solid, take, goTo, wall, giveBack, voidLast } = shop;
  const part = await production.part([], { operations: [{ name: 'Turn', firstPiece: true, seconds: 60 }] });
  const { partId, planId, stepId, machineId } = await job({ partId: part.id });
  const [insert, gauge, unlisted] = [
    await stocked(20, { productName: 'Insert' }),
    await solid(1, { kind: 'lent' }),
    await stocked(1),
  ];
  await listTools({ admin }, partId, [{ productId: insert }, { productId: gauge }]);
  const queue = async () => (await admin.call(firstPieces.asked)).rows.map(({ note }) => note);
  const pass = () => admin.call(firstPieces.check, { stepId, machineId, measured: [], passed: true });
  const report = (from: number, until: number, good: number) =>
    admin.attempt(reporting.report, {
      planId,
      good,
      operatorId: worker.id,
      startAt: wall(0, from),
      endAt: wall(0, until),
    });

  await take(0, 7, insert, 1);
  await goTo(0, 8);
  await pass();
  await take(0, 9, gauge, 1);
  await take(0, 9, unlisted, 1);
  await take(0, 9, insert, 1, { occurredAt: wall(0, 7.5) });
  expect(await queue()).toEqual([]);

  await take(0, 9.5, insert, 1);
  expect(await queue()).toEqual([expect.stringMatching(/^Tool change: Insert/)]);
  await voidLast('take');
  expect(await queue()).toEqual([]);
  await take(0, 10, insert, 2);
  await giveBack(insert, { reason: 'wrongTake' });
  expect(await queue()).toHaveLength(1);
  await giveBack(insert, { reason: 'wrongTake', audit: false });
  expect(await queue()).toEqual([]);
  await voidLast('return');
  expect(await queue()).toHaveLength(1);

  await goTo(0, 13);
  expect(await report(8, 9, 60)).toMatchObject({ code: 200 });
  expect((await report(9, 13, 240)).fields.good).toMatch(/^Insert .* at 03-11 10:00, so a new first piece/);
  expect(await report(9, 10.5, 60)).toMatchObject({ code: 200 });
  expect(await report(10.5, 13, 5)).toMatchObject({ error: 'firstPiece.error.toolChanged' });
  await pass();
  expect([await queue(), (await report(10.5, 13, 150)).code]).toEqual([[], 200]);
});
