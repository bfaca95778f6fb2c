import { expect, test } from 'vitest';
import { wall } from '@shared/boards/wall';
import { alarms } from '@shared/alarms/alarms';
import { movements } from '@shared/crib/movements';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { day, hour } from '@shared/core/time';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

test("the stock check reports a corrupted slot quantity and a corrupted tool's place", async () => {
  const shop = await startShop();
  const { slotId, cabinet, codes, returnSlots } = await shop.given.stockedSlot({ onHand: 5 });
  await shop.admin.call(tools.take, { slotId, quantity: 1 });
  expect(await shop.admin.call(stockCheck, {})).toMatchObject({ differences: [], slots: 5, tools: 5, movements: 2 });

  await shop.db.updateTable('slot').set({ onHand: 7, held: 7 }).where('id', '=', slotId).execute();
  await shop.db
    .updateTable('tool')
    .set({ place: 'slot', placeId: returnSlots[0].id })
    .where('code', '=', codes[0])
    .execute();

  expect((await shop.admin.call(stockCheck, {})).differences).toMatchObject([
    { kind: 'slotQuantity', subject: `${cabinet.name} A1`, recorded: '7', ledger: '4' },
    { kind: 'toolPlace', subject: codes[0], recorded: `${cabinet.name} R-A1`, ledger: shop.admin.userName },
  ]);
});

test('the database itself refuses to rewrite the ledger or to make stock negative', async () => {
  const shop = await startShop();
  await shop.given.stockedSlot();

  await expect(shop.db.updateTable('movement').set({ quantity: 1 }).execute()).rejects.toThrow(/append-only/);
  await expect(shop.db.deleteFrom('movementTool').execute()).rejects.toThrow(/append-only/);
  await expect(shop.db.updateTable('slot').set({ onHand: -1 }).execute()).rejects.toThrow(/check/i);
});

test("the ledger shows six months by default, and its days are the factory's", async () => {
  const shop = await startShop({ at: '2026-01-05T15:30:00Z' });
  const { slotId } = await shop.given.stockedSlot();
  shop.clock.advance(hour);
  await shop.admin.call(tools.take, { slotId, quantity: 1 });
  shop.clock.advance(200 * day);
  const admin = await shop.as(shop.admin.id);
  const times = async (range) => (await admin.call(movements.list, range)).rows.map(({ occurredAt }) => occurredAt);

  expect(await times({})).toEqual([]);
  expect(await times({ beginTime: '2026-01-05', endTime: '2026-01-05' })).toEqual(['2026-01-05 23:30:00']);
  expect(await times({ beginTime: '2026-01-06', endTime: '2026-07-06' })).toEqual(['2026-01-06 00:30:00']);
  expect(await admin.attempt(movements.list, { beginTime: '2026-01-05', endTime: '2026-07-06' })).toMatchObject({
    error: 'common.error.rangeTooLong',
  });
  expect(await admin.attempt(movements.list, { beginTime: '2026-01-05', endTime: '2026-01-04' })).toMatchObject({
    error: 'common.error.rangeBackwards',
  });
  expect(await admin.attempt(movements.list, { beginTime: '2026-02-30' })).toMatchObject({
    fields: { beginTime: expect.stringContaining('real date') },
  });
});

test("the exported ledger has typed cells, in the caller's language, and users' text stays text", async () => {
  const shop = await startShop();
  const { slotId } = await shop.given.stockedSlot({ product: { productName: '=1+1 铣刀' } });
  await shop.admin.call(tools.take, { slotId, quantity: 2 });

  const response = await shop.admin.request(movements.export, { action: 'take' }, { 'accept-language': 'zh-TW' });
  const { rows, cell } = readSheet(new Uint8Array(await response.arrayBuffer()));

  expect(decodeURIComponent(response.headers.get('download-filename') ?? '')).toBe('20260310100000_庫存異動明細.xlsx');
  expect(rows).toMatchObject([{ 異動類別: '領刀', 數量: 2, 計費: 25 }]);
  expect(cell(0, '時間')).toMatchObject({ t: 'n', w: '2026-03-10 10:00:00' });
  expect(cell(0, '產品名稱')).toMatchObject({ t: 's', v: '=1+1 铣刀' });
  expect(cell(0, '產品名稱').f).toBeUndefined();
});

test('a list that is not history takes an open range, and no closed one above six months', async () => {
  const { admin } = await startShop();
  expect(await admin.attempt(alarms.list, { beginTime: '2020-01-01' })).toMatchObject({ code: 200 });
  expect(await admin.attempt(alarms.list, { beginTime: '2025-08-01', endTime: '2026-03-01' })).toMatchObject({
    error: 'common.error.rangeTooLong',
  });
});

test('an export with no rows is a workbook with its header, and a refused one is an error, not a file', async () => {
  const shop = await startShop();

  const { headers, rows } = readSheet(await shop.admin.download(movements.export));

  expect(headers.slice(0, 3)).toEqual(['Sequence', 'Time', 'Action']);
  expect(rows).toEqual([]);
  expect(await shop.admin.attempt(movements.export, { beginTime: '2020-01-01' })).toMatchObject({
    code: 400,
    error: 'common.error.rangeTooLong',
  });
});

test("the wall's figures follow each take, and start again at the factory's midnight", async () => {
  const shop = await startShop({ at: '2026-03-10T15:00:00Z' });
  const { slotId, productId } = await shop.given.stockedSlot({ onHand: 5 });
  expect(await shop.admin.call(wall, {})).toMatchObject({ onHand: 5, inUse: 0, lowCount: 0 });

  await shop.admin.call(tools.take, { slotId, quantity: 3 });
  await shop.admin.call(tools.return, { productId, quantity: 1, reason: 'scrap' });
  expect(await shop.admin.call(wall, {})).toMatchObject({
    onHand: 2,
    inUse: 2,
    takenToday: 3,
    returnedToday: 1,
    lowCount: 1,
    low: [{ onHand: 2 }],
  });

  shop.clock.advance(hour);
  expect(await shop.admin.call(wall, {})).toMatchObject({ inUse: 2, takenToday: 0, returnedToday: 0 });
});

test("the stock check also reports a tool's holder, product and cost, and a movement that does not add up", async () => {
  const shop = await startShop();
  const { slotId, codes } = await shop.given.stockedSlot();
  await shop.admin.call(tools.take, { slotId, quantity: 1 });
  const [someone, other] = [await shop.given.user(), await shop.given.product()];
  const { id: _, ...take } = await shop.db
    .selectFrom('movement')
    .selectAll()
    .where('action', '=', 'take')
    .executeTakeFirstOrThrow();

  await shop.db.updateTable('tool').set({ holderId: someone.id }).where('code', '=', codes[0]).execute();
  await shop.db.updateTable('tool').set({ productId: other.id, cost: 1 }).where('code', '=', codes[1]).execute();
  await shop.db
    .insertInto('movement')
    .values({ ...take, fromPlace: null })
    .execute();

  expect((await shop.admin.call(stockCheck, {})).differences).toMatchObject([
    { kind: 'toolHolder', recorded: someone.userName, ledger: shop.admin.userName },
    { kind: 'toolProduct', recorded: other.materialCode },
    { kind: 'toolCost', recorded: '0.01', ledger: '12.50' },
    { kind: 'movementQuantity', recorded: '1', ledger: '0' },
    { kind: 'movementValue' },
    { kind: 'movementCharge' },
  ]);
});

test("the stock check reports a product's totals that differ from its tools", async () => {
  const { admin, given, db } = await startShop();
  const { productId } = await given.stockedSlot();
  await db.updateTable('toolTotal').set({ value: 1 }).execute();

  expect((await admin.call(stockCheck, {})).differences).toMatchObject([{ kind: 'productTotal', id: productId }]);
});

test('a filter too large for its column is refused, and one that fits is applied', async () => {
  const shop = await startShop();
  await shop.given.stockedSlot({ onHand: 2 });

  expect(await shop.admin.attempt(movements.list, { quantity: 99_999_999_999 })).toMatchObject({ code: 400 });
  expect(await shop.admin.attempt(movements.list, { value: 1e20 })).toMatchObject({ code: 400 });
  expect((await shop.admin.call(movements.list, { quantity: 2, value: 25 })).total).toBe(1);
});
