import { expect, test } from 'vitest';
import { substitutes } from '@shared/catalogue/substitutes';
import { day, formatTime } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { parts } from '@shared/production/parts';
import { stillStock, stillSummary } from '@shared/purchasing/still';
import { loading } from '@shared/stock/loading';
import { voidMovement } from '@server/crib/ledger';
import { productionOf } from '../../support/production';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';
import { listTools } from '../../support/tool-lists';

test('our stock is valued by age and by last issue, and each total opens rows that add up to it', async () => {
  const shop = await startShop();
  const { given, clock, db } = shop;
  let { admin } = shop;
  async function wait(days: number) {
    clock.advance(days * day);
    admin = await shop.as(shop.admin.id).then((client) => ({ ...admin, ...client }));
  }
  const storeroom = await given.storeroom();
  const north = await given.org('North');
  const stocked = (productName: string, price: number, onHand: number, cabinet = {}) =>
    given.stockedSlot({ onHand, product: { productName, price }, cabinet });
  const [mill, drill] = [await stocked('Mill', 100, 5), await stocked('Drill', 10, 4, { orgId: north })];
  const [tap, theirs] = [await stocked('Tap', 7, 3), await stocked('Theirs', 50, 0)];
  await admin.call(loading.load, { slotId: theirs.slotId, quantity: 2, consigned: true });
  const take = (slotId: number, more = {}) =>
    admin.call(tools.take, { slotId, userId: admin.id, quantity: 1, ...more });

  await take(drill.slotId);
  await wait(91);
  await admin.call(loading.load, { slotId: mill.slotId, quantity: 2 });
  await admin.call(loading.load, { slotId: mill.slotId, quantity: 4, consigned: true });
  await take(mill.slotId);
  // Neither a slip from earlier days, nor a voided take, nor a wrong take is the last issue.
  await take(mill.slotId, { occurredAt: formatTime(clock.now - 3 * day, 'Asia/Shanghai') });
  await take(tap.slotId);
  const { id } = await db.selectFrom('movement').select('id').orderBy('id', 'desc').executeTakeFirstOrThrow();
  await shop.act((work) => voidMovement(work, { id, note: 'Mistyped' }));
  const { id: userId } = await given.user();
  const [{ code }] = (await take(drill.slotId, { userId })).tools;
  await admin.call(tools.return, { code, userId, reason: 'wrongTake', audit: true, storeroomId: storeroom.id });

  expect((await admin.call(stillStock.list)).rows).toMatchObject([
    { productName: 'Drill', quantity: 3, value: 30, lastIssuedAt: '2026-03-10 10:00:00', idleDays: 91 },
    { productName: 'Tap', quantity: 3, value: 21, lastIssuedAt: null, idleDays: 91, idle: 'halfYear' },
    { productName: 'Mill', quantity: 5, value: 500, ageDays: 91, idleDays: 0, idle: 'month' },
  ]);
  const summary = await admin.call(stillSummary);
  expect(summary).toMatchObject({ value: 551, unlisted: null });
  expect(summary.age.map(({ value }) => value)).toEqual([200, 0, 351, 0, 0]);
  expect(summary.idle.map(({ value }) => value)).toEqual([500, 0, 51, 0, 0]);
  for (const by of ['age', 'idle'] as const)
    for (const { band, value } of summary[by])
      expect((await admin.call(stillStock.totals, { [by]: band })).value, `${by} ${band}`).toBe(value);
  expect(readSheet(await admin.download(stillStock.export, { age: 'month' })).rows[0]).toMatchObject({
    Product: 'Mill',
    Value: 200,
  });

  const reader = await given.user({ permissions: ['cutter:inventory:list'], dataScope: '2', scopeOrgIds: [north] });
  expect((await reader.call(stillStock.list)).rows).toMatchObject([{ productName: 'Drill' }]);
  expect((await reader.call(stillSummary)).value).toBe(20);
});

test('stock is on no tool list unless a part that is still made names it, or names what it may replace', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const production = productionOf(shop);
  const stocked = async (productName: string) => (await given.stockedSlot({ product: { productName } })).productId;
  const [listed, spare, former] = [await stocked('Listed'), await stocked('Spare'), await stocked('Former')];
  const finishing = await stocked('Finishing');
  const unlisted = async () =>
    (await admin.call(stillStock.list, { unlisted: true })).rows.map((row) => row.productName);
  expect(await unlisted()).toEqual([]);

  const made = [await production.part(), await production.part(), await production.part()];
  for (const [index, productId] of [listed, former, finishing].entries())
    await listTools(shop, made[index].id, [{ tNumber: 1, productId }]);
  expect(await unlisted()).toEqual(['Spare']);

  await admin.call(substitutes.add, { productId: listed, substituteId: spare, bothWays: false });
  await production.order({ partId: made[2].id });
  for (const { id } of made.slice(1))
    await admin.call(parts.edit, { ...(await admin.call(parts.get, { id })), enabled: false });
  expect(await unlisted()).toEqual(['Former']);
  expect((await admin.call(stillSummary)).unlisted).toBe(62.5);
});
