// Tool life, in cases worked out by hand. Each day's work lasts from 08:00 to 16:00.
import { expect, test } from 'vitest';
import { reporting } from '@shared/production/reporting';
import { voidMovement } from '@server/crib/ledger';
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
