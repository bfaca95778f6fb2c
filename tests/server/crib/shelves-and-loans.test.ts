// Where loans, returns over the counter, leavers, merges, counts and closed months meet.
import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { merging } from '@shared/catalogue/merging';
import { products } from '@shared/catalogue/products';
import { day, hour } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { counter } from '@shared/crib/counter';
import { counts } from '@shared/crib/counts';
import { leavers } from '@shared/crib/leavers';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { months } from '@shared/plant/months';
import { gauges } from '@shared/stock/gauges';
import { pileOf } from '@shared/stock/piles';
import { statement } from '@shared/stock/statement';
import { stockCheck } from '@shared/stock/stock-check';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { users } from '@shared/system/users';
import { startShop } from '../../support/shop';

test('a loan ends at once only where someone takes the tool in, or the storeroom is self-service', async () => {
  const { admin, given } = await startShop();
  const { id: productId } = await given.product({ kind: 'lent', price: 800 });
  const { id: storeroomId } = await given.storeroom();
  const [worker, attendant] = [await given.user({ role: 'operator' }), await given.user({ role: 'attendant' })];
  const one = { productId, quantity: 1, userId: worker.id };
  const back = async (by: typeof worker, more = {}) =>
    (await by.call(tools.return, { ...one, ...more })).tools[0].status;
  await admin.call(stores.receive, { storeroomId, lines: [{ productId, quantity: 4 }] });
  await admin.call(tools.issue, { ...one, storeroomId, quantity: 4 });

  expect([await back(worker), await back(worker, { storeroomId })]).toEqual(['unconfirmed', 'unconfirmed']);
  expect(await back(attendant)).toBe('unused');
  const storeroom = await admin.call(storerooms.get, { id: storeroomId });
  await admin.call(storerooms.edit, { ...storeroom, selfService: true });
  expect(await back(worker)).toBe('unused');

  const keys = (await attendant.call(approvals.list, { open: true })).rows.map(({ key }) => key);
  const passed = await attendant.call(approvals.pass, { keys });
  expect(passed.tools).toMatchObject([{ status: 'backFromLoan' }, { status: 'backFromLoan' }]);
  expect((await admin.call(stockCheck, {})).differences).toEqual([]);
});

test("with no storeroom, a leaver's tools go into a return slot", async () => {
  const { admin, given } = await startShop();
  const { slotId, cabinet } = await given.stockedSlot();
  const { id: userId } = await given.user({ role: 'operator' });
  await admin.call(tools.take, { slotId, quantity: 2, userId });
  expect((await admin.call(storerooms.list, {})).rows).toEqual([]);

  const [{ key }] = await admin.call(leavers.held, { userId });
  await admin.call(users.changeStatus, { userId, status: '1', inHand: [{ key, action: 'grinding' }] });

  expect((await admin.call(approvals.list, { open: true })).rows).toMatchObject([
    { quantity: 2, placeName: expect.stringContaining(cabinet.name) },
  ]);
});

test("what a person parks in another department's storeroom is theirs to take again", async () => {
  const { admin, given } = await startShop();
  const product = await given.product();
  const productId = product.id;
  const { id: storeroomId } = await given.storeroom({ orgId: await given.org() });
  const orgId = await given.org();
  const permissions = ['cutter:counter:view', 'cutter:tool:park', 'cutter:tool:takeAgain'];
  await admin.call(stores.receive, { storeroomId, lines: [{ productId, quantity: 2 }] });

  for (const rights of [{ role: 'operator' }, { permissions, dataScope: '3' }] as const) {
    const worker = await given.user({ ...rights, orgId });
    await admin.call(tools.issue, { storeroomId, productId, quantity: 1, userId: worker.id });
    await worker.call(tools.park, { productId, quantity: 1, storage: 'personal' });
    const { piles } = await worker.call(counter.scan, { text: product.materialCode, mode: 'take' });
    expect((await worker.call(tools.takeAgain, pileOf(piles[0]))).tools).toMatchObject([{ status: 'inUse' }]);
  }
});

test('gauges on loan keep their dates, value and closed month through a merge, a count, a late slip and its void', async () => {
  const shop = await startShop();
  const { given, clock } = shop;
  let { admin } = shop;
  const gauge = { kind: 'lent', calibrationMonths: 6 };
  const a = await given.product({ ...gauge, price: 300, minStock: 3 });
  const b = await given.product({ ...gauge, price: 33.3333 });
  const { id: storeroomId } = await given.storeroom();
  const { id: userId } = await given.user({ role: 'operator' });
  const short = async () => (await admin.call(alarms.list, { kind: 'belowMinimum', status: 'pending' })).total;
  const lines = [
    { productId: a.id, quantity: 1, bin: 'A-1' },
    { productId: b.id, quantity: 3, bin: 'B-1' },
  ];
  await admin.call(stores.receive, { storeroomId, lines });
  const [out] = (await admin.call(tools.issue, { storeroomId, productId: b.id, quantity: 1, userId })).tools;
  const toolIds = (await admin.call(gauges.list, { productId: b.id })).rows.map(({ id }) => id);
  await admin.call(gauges.calibrate, { toolIds, calibratedOn: '2025-09-20', result: 'passed' });
  expect(await short()).toBe(1);

  clock.advance(31 * day);
  admin = await shop.as(admin.id);
  await admin.call(months.close, { month: '2026-03' });
  const march = await admin.call(statement.sheet, { month: '2026-03' });
  expect(march.totals).toMatchObject({ receivedValue: 400, lentValue: 33.34, closingValue: 366.66 });
  await admin.call(merging.merge, { fromId: b.id, intoId: a.id });
  expect(await short()).toBe(0);
  const two = { storeroomId, productId: b.id, quantity: 2, userId };
  expect((await admin.attempt(tools.issue, two)).error).toBe('gauge.error.overdue');

  // The gauge came back in March, on paper, and the count finds it.
  clock.advance(hour);
  const { id } = await admin.call(counts.start, { storeroomId });
  const sheet = await admin.call(counts.sheet, { id });
  expect(sheet).toMatchObject([{ productId: a.id, bins: 'A-1, B-1' }]);
  await admin.call(counts.enter, { id: sheet[0].id, counted: 4 });
  await admin.call(counts.submit, { id });
  const keys = (await admin.call(approvals.list, { open: true })).rows.map(({ key }) => key);
  await admin.call(approvals.approve, { keys });
  await admin.call(tools.return, { code: out.code, occurredAt: '2026-03-20 10:00:00' });

  expect(await admin.call(statement.totals, {})).toMatchObject({
    surplusQty: 0,
    lentBackValue: 33.34,
    closingQty: 4,
    closingValue: 400,
  });
  expect((await admin.call(gauges.list, {})).rows.map(({ state }) => state)).toEqual([
    'overdue',
    'overdue',
    'overdue',
    'undated',
  ]);

  const [slip] = (await admin.call(movements.list, { action: 'return' })).rows;
  await admin.call(movements.void, { id: slip.id, note: 'Another gauge' });
  expect(await admin.call(statement.totals, {})).toMatchObject({ surplusQty: 1, lentBackQty: 0, closingQty: 4 });
  expect((await admin.call(statement.sheet, { month: '2026-03' })).rows).toEqual(march.rows);
  expect((await admin.call(stockCheck, {})).differences).toEqual([]);
});

test('a merge warns of different units, and keeps the pack that only one of the two is bought in', async () => {
  const { admin, given } = await startShop();
  const size = { specification: 'CNMG120408' };
  const boxed = await given.product({ ...size, packSize: 10, packUnit: '盒', pieceUnit: '片' });
  const like = (more: object) => given.product({ ...size, brandId: boxed.brandId, isAnother: true, ...more });
  const [plain, byTheBox] = [await like({}), await like({ pieceUnit: '盒' })];
  const into = ({ id }: { id: number }) => ({ fromId: boxed.id, intoId: id });

  expect(await admin.call(merging.preview, into(byTheBox))).toMatchObject({ mayDiffer: true, adopted: [] });
  expect(await admin.call(merging.preview, into(plain))).toMatchObject({ mayDiffer: false });
  await admin.call(merging.merge, into(plain));
  expect(await admin.call(products.get, plain)).toMatchObject({ packSize: 10, packUnit: '盒', pieceUnit: '片' });
});
