import { expect, test } from 'vitest';
import { merging } from '@shared/catalogue/merging';
import { day } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { months } from '@shared/plant/months';
import { statement } from '@shared/stock/statement';
import { toolCost } from '@shared/tooling/cost';
import { startTwins } from '../../support/merging';

test('closed months stay as printed through a chain of merges, and each opening is the closing before it', async () => {
  const { admin, given, clock, a, b, storeroomId, take, merge, latest, expectClean } =
    await startTwins('2026-01-20T10:00:00+08:00');
  const c = await given.product({ productName: 'Endmill', price: 50 });
  await given.received(storeroomId, c.id, 2, 5000);
  await take(a, 1);
  await take(b, 2);
  const january = await latest();
  const print = async (month: string) => ({
    sheet: await admin.call(statement.sheet, { month }),
    page: (await admin.call(statement.list, { month })).rows,
    cost: (await admin.call(toolCost.product.list, { beginTime: `${month}-01`, endTime: `${month}-28` })).rows,
  });
  const figures = async (month: string, filters = {}) =>
    (await admin.call(statement.list, { month, ...filters })).rows.map(
      (row) =>
        `${row.productName} ${row.openingQty}/${row.openingValue} ${row.closingQty}/${row.closingValue} ${row.transferInQty}`,
    );

  clock.advance(20 * day);
  await admin.call(months.close, { month: '2026-01' });
  const printed = [await print('2026-01')];
  await merge({ fromId: c.id, intoId: b.productId });
  await take(b, 1);
  clock.advance(30 * day);
  await admin.call(months.close, { month: '2026-02' });
  printed.push(await print('2026-02'));
  expect(await figures('2026-02')).toEqual(['Cutter 10/740 9/660 0', 'Mill 9/900 9/900 0']);

  await merge();
  await admin.call(movements.void, { id: january.id, note: 'Never taken' });
  await take(b, 1, { occurredAt: '2026-01-25 08:00:00' });
  expect([await print('2026-01'), await print('2026-02')]).toEqual(printed);
  expect(await figures('2026-03')).toEqual(['Mill 18/1560 19/1640 0']);
  expect(await figures('2026-01', { productId: a.productId })).toHaveLength(3);
  const quarter = { beginTime: '2026-01-01', endTime: '2026-03-31', productId: a.productId };
  expect((await admin.call(toolCost.product.list, quarter)).rows).toMatchObject([
    { productName: 'Mill', taken: 3, cost: 260 },
  ]);
  await expectClean();

  clock.advance(30 * day);
  await admin.call(months.close, { month: '2026-03' });
  expect(await figures('2026-03')).toEqual(['Mill 18/1560 19/1640 0']);
  for (const month of ['2026-03', '2026-02']) await admin.call(months.reopen, { month, reason: 'Audit' });
  expect(await figures('2026-02')).toEqual(['Mill 19/1640 18/1560 0']);
  await expectClean();
});

test('a wrong take from before a merge is refunded at its own cost, to whoever took it', async () => {
  const { admin, counter, worker, a, b, take, merge, expectClean } = await startTwins();
  await take(b, 1);
  await merge();
  await counter.call(tools.return, { productId: b.productId, quantity: 1, userId: worker.id, reason: 'wrongTake' });
  const keys = (await admin.call(approvals.list, { open: true, productId: a.productId })).rows.map(({ key }) => key);
  await admin.call(approvals.pass, { keys });
  expect((await admin.call(toolCost.person.list, { productId: a.productId })).rows).toMatchObject([
    { id: worker.id, charged: 80, refunded: 80, cost: 0 },
  ]);
  await expectClean();
});

test('a slip from before a merge explains the shortage of the pile that it was about', async () => {
  const { admin, a, b, count, issue, merge, latest, inStoreroom, expectClean } = await startTwins();
  await count({ [a.productId]: 4, [b.productId]: 3 });
  await merge();
  await issue(b.productId, 2, { occurredAt: '2026-03-10 10:00:30' });
  expect(await inStoreroom()).toBe(7);
  expect(await admin.call(statement.totals, {})).toMatchObject({ takenValue: 160, lostValue: 100, surplusQty: 0 });

  await admin.call(movements.void, { id: (await latest()).id, note: 'Entered twice' });
  expect(await inStoreroom()).toBe(7);
  expect(await admin.call(statement.totals, {})).toMatchObject({ takenValue: 0, lostValue: 260 });
  await expectClean();
});

test('a count of one pile says nothing of a slip or a void for the other', async () => {
  const { admin, a, b, count, issue, merge, latest, inStoreroom, expectClean } = await startTwins();
  await issue(b.productId, 1);
  const mistake = await latest();
  await count({ [a.productId]: 5 });
  await merge();
  await admin.call(movements.void, { id: mistake.id, note: 'Never taken' });
  expect(await inStoreroom()).toBe(10);
  await issue(a.productId, 2, { occurredAt: '2026-03-10 10:00:30' });
  expect(await inStoreroom()).toBe(8);

  await count({ [a.productId]: 7 });
  await issue(a.productId, 1, { occurredAt: '2026-03-10 10:00:40' });
  expect(await inStoreroom()).toBe(7);
  expect(await admin.call(statement.totals, {})).toMatchObject({ lostQty: 0, surplusQty: 0 });
  await expectClean();
});

test('an open count follows a merge, unless it has a figure for one of the two piles', async () => {
  const { admin, counter, a, pair, storeroomId, merge } = await startTwins();
  const { id, code } = await counter.call(counts.start, { storeroomId });
  const line = (await counter.call(counts.sheet, { id })).find(({ productId }) => productId === a.productId);
  await counter.call(counts.enter, { id: line.id, counted: 5 });
  expect((await admin.call(merging.preview, pair)).obstacles).toEqual([expect.stringContaining(code)]);
  expect((await admin.attempt(merging.merge, pair)).error).toBe('merge.error.beingCounted');

  await counter.call(counts.enter, { id: line.id, counted: null });
  await merge();
  await counter.call(counts.enter, { id: line.id, counted: 'matches' });
  expect(await counter.call(counts.sheet, { id })).toMatchObject([{ productId: a.productId, counted: 10 }]);
});
