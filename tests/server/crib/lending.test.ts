import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { products } from '@shared/catalogue/products';
import { day } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { counter } from '@shared/crib/counter';
import { movements } from '@shared/crib/movements';
import { regrinding } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { scrap } from '@shared/crib/scrap';
import { tools } from '@shared/crib/tools';
import { months } from '@shared/plant/months';
import { gauges } from '@shared/stock/gauges';
import { pileOf } from '@shared/stock/piles';
import { statement } from '@shared/stock/statement';
import { stores } from '@shared/stock/stores';
import { toolCost } from '@shared/tooling/cost';
import { sweepAlarms } from '@server/alarms/episodes';
import { ledgerOf, startLinkedShop } from '../../support/cabinet';
import { startLoanShop } from '../../support/given-loans';

const holder = { productName: 'Holder', kind: 'lent', price: 800 };
const gauge = { productName: 'Micrometer', kind: 'lent', price: 300, calibrationMonths: 6 };

test('a lent tool is never charged, and keeps its value whichever way it comes back', async () => {
  const shop = await startLoanShop({ product: holder, onHand: 4 });
  const { admin, given, operator, productId, slotId, latest } = shop;
  const storeroomId = (await given.storeroom()).id;
  const held = { productId, userId: operator.id, quantity: 1 };
  const totals = () => admin.call(statement.totals, {});
  const passAll = async () =>
    admin.call(approvals.pass, {
      keys: (await admin.call(approvals.list, { status: 'unapproved' })).rows.map(({ key }) => key),
    });

  await operator.call(tools.take, { slotId, quantity: 4 });
  await admin.call(stores.opening, { status: 'inUse', holderId: operator.id, lines: [{ productId, quantity: 1 }] });
  expect(await totals()).toMatchObject({ takenQty: 0, lentQty: 4, lentValue: 3200, closingQty: 0 });
  expect(await admin.attempt(products.edit, { ...shop.product, kind: 'returnable' })).toMatchObject({
    error: 'product.error.kindWhileOut',
  });

  // Over the counter it is stock at once, also after a void and a second loan.
  expect((await admin.call(tools.return, { ...held, storeroomId })).tools).toMatchObject([{ status: 'unused' }]);
  await admin.call(movements.void, { id: (await latest()).id, note: 'Another person' });
  await admin.call(tools.return, { ...held, storeroomId, reason: 'changeLine' });
  await admin.call(tools.issue, { ...held, storeroomId });
  await admin.call(tools.return, { ...held, storeroomId });
  expect(await totals()).toMatchObject({ lentQty: 5, lentBackQty: 2, closingQty: 1, closingValue: 800 });

  for (const reason of [undefined, 'changeLine', 'scrap', 'grinding'] as const)
    await operator.call(tools.return, { ...held, reason, slotId: shop.returnSlots[0].id });
  await passAll();
  const waiting = (await admin.call(returns.list, {})).rows;
  const piles = (status: string) => waiting.filter((row) => row.status === status).map((row) => pileOf(row));
  await admin.call(returns.putBack, { piles: piles('backFromLoan'), slotId });
  await admin.call(regrinding.receiveBack, { piles: piles('grinding'), storeroomId, cost: 50, size: 'As before' });

  expect(await totals()).toMatchObject({
    inValue: 7200,
    outValue: 4000,
    lentBackQty: 5,
    lentBackValue: 4000,
    putBackQty: 0,
    regroundQty: 0,
    closingQty: 4,
    closingValue: 3200,
  });
  expect((await admin.call(scrap.list, {})).rows).toMatchObject([{ value: 800, charged: 0 }]);
  expect((await admin.call(toolCost.person.list, {})).rows).toEqual([]);
  expect((await admin.call(movements.list, { pageSize: 100 })).rows.filter(({ charge }) => charge !== 0)).toEqual([]);
  await shop.expectCleanStock();
});

test('a loan stays a loan in its closed month, and for its pieces, when the kind changes', async () => {
  const shop = await startLoanShop({ product: holder, onHand: 1 });
  const { given, clock, productId, slotId, operator } = shop;
  const storeroomId = (await given.storeroom()).id;
  const held = { productId, userId: operator.id, quantity: 1, storeroomId };
  await operator.call(tools.take, { slotId, quantity: 1 });
  const month = (await shop.latest()).occurredAt.slice(0, 7);
  clock.advance(31 * day);
  const admin = await shop.as(shop.admin.id);
  await admin.call(months.close, { month });
  const closed = await admin.call(statement.totals, { month });
  expect(closed).toMatchObject({ lentQty: 1, lentValue: 800, takenQty: 0, closingValue: 0 });

  await admin.call(tools.return, held);
  await admin.call(products.edit, { ...shop.product, kind: 'returnable' });
  await admin.call(movements.void, { id: (await admin.call(movements.list, {})).rows[0].id, note: 'Still out' });
  await admin.call(tools.return, held);
  expect(await admin.call(statement.totals, {})).toMatchObject({ lentBackValue: 800, closingValue: 800 });
  expect(await admin.call(statement.totals, { month })).toEqual(closed);

  await admin.call(tools.issue, held);
  expect(await admin.attempt(tools.return, held)).toMatchObject({ fields: { reason: expect.any(String) } });
  expect(await admin.call(statement.totals, {})).toMatchObject({ takenValue: 800, lentQty: 0 });
});

test('a gauge warns before its date, is not lent after it, and is lent again once it has passed', async () => {
  const shop = await startLoanShop({ product: gauge, onHand: 3, binding: { threshold: 0 } });
  const { given, clock, services, slotId, codes, product } = shop;
  let { admin } = shop;
  const userId = shop.operator.id;
  const today = (await shop.latest()).occurredAt.slice(0, 10);
  const dayIn = (days: number) => new Date(Date.parse(today) + days * day).toISOString().slice(0, 10);
  const listed = async () => (await admin.call(gauges.list, {})).rows;
  const ids = (await listed()).map(({ id }) => id);
  const calibrate = (index: number, more: object) =>
    admin.attempt(gauges.calibrate, { toolIds: [ids[index]], calibratedOn: dayIn(-100), result: 'passed', ...more });
  const take = (more: object = {}) => admin.attempt(tools.take, { slotId, userId, quantity: 1, ...more });
  const scan = (text: string) => admin.attempt(counter.scan, { text, userId, mode: 'take' });
  const pending = async (kind) =>
    (await admin.call(alarms.list, { kind, status: 'pending' })).rows.map((row) => row.content);
  const sweep = () => sweepAlarms({ services, signal: new AbortController().signal });

  // With no date yet it can be had, but never without a warning.
  expect(product.marked).toBe(true);
  await sweep();
  expect(await pending('calibrationMissing')).toEqual([expect.stringContaining('× 3')]);
  expect((await scan(codes[0])).data.piles).toMatchObject([{ calibration: 'undated' }]);

  expect(await calibrate(0, { calibratedOn: dayIn(1) })).toMatchObject({ error: 'gauge.error.inFuture' });
  expect(await calibrate(0, { dueOn: dayIn(-100) })).toHaveProperty('fields.dueOn');
  await calibrate(0, { dueOn: dayIn(-1), certificate: 'C-1' });
  await calibrate(1, { dueOn: dayIn(0) });
  await calibrate(2, { result: 'failed' });
  expect((await listed()).map(({ state }) => state)).toEqual(['failed', 'overdue', 'dueSoon']);
  expect(await pending('calibrationMissing')).toEqual([]);
  expect(await shop.read()).toMatchObject({ onHand: 3, available: 1 });
  expect((await scan(product.materialCode)).data.piles).toMatchObject([{ code: codes[1], calibration: 'dueSoon' }]);
  for (const refused of [await take({ codes: [codes[0]] }), await take({ quantity: 2 }), await scan(codes[0])])
    expect(refused).toMatchObject({ error: 'gauge.error.overdue', msg: expect.stringContaining(dayIn(-1)) });
  expect(await take({ codes: [codes[2]] })).toMatchObject({ error: 'gauge.error.failed' });

  expect((await take()).data.tools).toMatchObject([{ code: codes[1] }]);
  expect((await pending('calibrationDue')).filter((text) => text.includes(codes[1]))).toEqual([
    expect.stringContaining(shop.operator.userName),
  ]);
  expect((await scan(product.materialCode)).msg).toContain('cannot be lent');
  await admin.call(tools.park, { code: codes[1], storage: 'public' });

  clock.advance(day);
  admin = await shop.as(admin.id);
  const parked = { productId: product.id, status: 'publicStorage', place: 'slot', placeId: shop.holdingId } as const;
  expect(await admin.attempt(tools.takeAgain, { ...parked, quantity: 1 })).toMatchObject({
    error: 'gauge.error.overdue',
  });

  // An older certificate does not replace a newer one, and a mistaken one can be withdrawn.
  await calibrate(0, { calibratedOn: today, certificate: 'C-2' });
  await calibrate(0, { calibratedOn: dayIn(-400), certificate: 'C-0' });
  const history = await admin.call(gauges.history, { id: ids[0] });
  expect(history.map(({ certificate }) => certificate)).toEqual(['C-2', 'C-1', 'C-0']);
  expect((await listed()).at(-1)).toMatchObject({ code: codes[0], state: 'valid', certificate: 'C-2' });
  expect(await scan(codes[0])).toMatchObject({ code: 200 });
  await admin.call(gauges.withdraw, { id: history[0].id });
  expect(await take({ codes: [codes[0]] })).toMatchObject({ error: 'gauge.error.overdue' });

  const permissions = ['cutter:gauge:list', 'cutter:gauge:calibrate'];
  const stranger = await given.user({ permissions, dataScope: '3', orgId: await given.org() });
  expect((await stranger.call(gauges.list, {})).rows).toEqual([]);
  expect(await stranger.attempt(gauges.withdraw, { id: history[1].id })).toMatchObject({ code: 404 });

  // A program that does not know the interval leaves it alone.
  const edited = await admin.call(products.edit, { ...product, calibrationMonths: undefined, marked: false });
  expect(edited).toMatchObject({ calibrationMonths: 6, marked: true });
});

test('a cabinet is told not to lend an expired gauge, but what it has handed out is booked', async () => {
  const { admin, device, slot, operator } = await startLinkedShop({ product: gauge });
  const toolIds = (await admin.call(gauges.list, {})).rows.map(({ id }) => id);
  await admin.call(gauges.calibrate, { toolIds, calibratedOn: '2020-01-31', result: 'passed' });
  const take = { slot: slot.slotId, quantity: 1, person: operator.id };

  expect(await device.ask({ type: 'authorizeTake', ...take })).toMatchObject({ error: 'gauge.error.overdue' });
  await device.report({ type: 'take', ...take });
  await device.report({ type: 'return', ...take, slot: slot.returnSlots[0].id, codes: [slot.codes[0]] });
  expect((await ledgerOf(admin)).slice(1)).toMatchObject([
    { action: 'take', charge: 0 },
    { action: 'return', reason: null },
  ]);
  expect((await admin.call(gauges.list, {})).rows[0]).toMatchObject({ dueOn: '2020-07-31' });
});
