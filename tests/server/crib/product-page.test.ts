import { expect, test } from 'vitest';
import { productHeading } from '@shared/catalogue/product-page';
import { products } from '@shared/catalogue/products';
import { day } from '@shared/core/time';
import { losses } from '@shared/crib/losses';
import { movements } from '@shared/crib/movements';
import { productPage } from '@shared/crib/product-page';
import { regrinding } from '@shared/crib/regrinding';
import { tools } from '@shared/crib/tools';
import { bins } from '@shared/stock/bins';
import { fills } from '@shared/stock/fills';
import { slots } from '@shared/stock/slots';
import { boardColumns, toolBoard } from '@shared/stock/tool-board';
import { productToolCost, toolCost } from '@shared/tooling/cost';
import { startTwins } from '../../support/merging';
import { startReturnsShop } from '../../support/returns';

test("a product's places add up to the tool board, and each person is told only what their own lists tell", async () => {
  const shop = await startReturnsShop({ onHand: 14, cabinet: { name: 'Cab' } });
  const { admin, given, productId, slotId, storeroomId, storeroom, worker, takeSlots } = shop;
  const colleague = await given.user({ role: 'operator', userName: 'welder' });
  await given.received(storeroomId, productId, 10);
  await admin.call(bins.place, { storeroomId, productId, names: ['A-1'] });
  await admin.call(slots.bind, { slotIds: [takeSlots[1].id], purpose: 'holding', maxQty: 3, threshold: 0 });
  await admin.call(slots.bind, { slotIds: [takeSlots[2].id], productId, maxQty: 5, threshold: 0 });
  await admin.call(fills.add, { slotIds: [takeSlots[2].id], quantity: 3, storeroomId });
  await shop.cameBack('grinding', 3);
  await admin.call(regrinding.sendOut, { piles: await shop.regrindPiles(), grinder: 'Sharp Ltd' });
  await admin.call(regrinding.receiveBack, { piles: await shop.regrindPiles({}, 2), storeroomId, cost: 4 });
  await shop.cameBack('scrap', 1);
  await shop.cameBack('scrap', 1, { audited: false });
  await worker.call(tools.take, { slotId, quantity: 3 });
  await worker.call(tools.park, { productId, quantity: 1, storage: 'personal' });
  await colleague.call(tools.take, { slotId, quantity: 1 });
  await colleague.call(tools.take, { slotId, quantity: 2 });
  await admin.call(movements.void, { id: (await shop.latest()).id, note: 'Mistyped' });
  const missing = { productId, status: 'unused', place: 'slot', placeId: slotId, quantity: 1 } as const;
  await (await given.user({ role: 'attendant' })).call(losses.declare, { ...missing, note: 'Not in the drawer' });

  const placesFor = async (client) => (await client.call(productPage.places, { productId })).places;
  const lines = async (client) =>
    (await placesFor(client)).map(({ stage, placeName, quantity }) => `${stage} ${placeName} ${quantity}`);

  const { places, isWhole } = await admin.call(productPage.places, { productId });
  expect(isWhole).toBe(true);
  expect(places).toMatchObject([
    { stage: 'inSlots', placeName: 'Cab A1', placeId: slotId, quantity: 5, missing: 1 },
    { stage: 'inSlots', placeName: 'Cab B1', quantity: 0 },
    { stage: 'inStorerooms', placeName: storeroom.name, bins: 'A-1', quantity: 12, reground: 2, reserved: 3 },
    { stage: 'inUse', holderId: worker.id, quantity: 2, takenAt: '2026-03-10 10:00:00', overdue: 0 },
    { stage: 'inUse', holderId: colleague.id, quantity: 1, dueAt: expect.stringContaining('2026-03-17') },
    { stage: 'parked', placeName: 'Cab A2', holderName: worker.userName, quantity: 1 },
    { stage: 'toAudit', placeName: 'Cab R-A1', holderName: null, quantity: 1 },
    { stage: 'atGrinder', placeName: 'Sharp Ltd', quantity: 1 },
    { stage: 'scrap', placeName: 'Cab R-A1', quantity: 1 },
  ]);
  const [board] = (await admin.call(toolBoard.list, { productId })).rows;
  const sumOf = (rows) => rows.reduce((sum, { quantity }) => sum + quantity, 0);
  expect([sumOf(places), board.total]).toEqual([24, 24]);
  for (const column of boardColumns) expect(sumOf(places.filter(({ stage }) => stage === column))).toBe(board[column]);

  const inCabinet = ['parked Cab A2 1', 'toAudit Cab R-A1 1', 'scrap Cab R-A1 1'];
  const inSlots = ['inSlots Cab A1 5', 'inSlots Cab B1 0'];
  expect(await lines(colleague)).toEqual([...inSlots, `inUse ${colleague.userName} 1`, ...inCabinet]);
  const looker = await given.user({ permissions: ['cutter:slot:list'] });
  expect(await lines(looker)).toEqual([...inSlots, ...inCabinet]);
  expect((await looker.call(productPage.places, { productId })).isWhole).toBe(false);
  expect(await looker.call(productHeading, { productId })).toEqual({
    id: productId,
    productName: 'End mill',
    specification: expect.any(String),
    brandName: expect.any(String),
    materialCode: expect.any(String),
    details: null,
  });
  for (const route of [productPage.pace, productToolCost])
    expect(await colleague.attempt(route, { productId })).toMatchObject({ code: 403 });

  await shop.act(({ tx }) => tx.updateTable('storeroom').set({ selfService: 1 }).execute());
  expect(await lines(colleague)).toContain(`inStorerooms ${storeroom.name} 9`);

  const planner = await given.user({ permissions: ['cutter:board:list', 'cutter:product:list'] });
  const planned = await placesFor(planner);
  expect(sumOf(planned)).toBe(24);
  expect(planned.flatMap(({ placeName }) => placeName || [])).toEqual([worker.userName, colleague.userName]);
  for (const place of planned) expect(place).toMatchObject({ bins: '', takenAt: null, reground: 0, missing: 0 });
  expect((await planner.call(productHeading, { productId })).details).toMatchObject({ price: 12.5 });
  expect(await lines(await given.user({ permissions: ['cutter:inventory:list'] }))).toEqual([
    'inSlots  5',
    'inStorerooms  12',
  ]);

  // The cabinet above serves everyone, but the company's storeroom and people are outside a workshop's scope.
  const permissions = ['cutter:slot:list', 'cutter:stores:list', 'cutter:holding:list', 'cutter:board:list'];
  const foreman = await given.user({ permissions, dataScope: '3', orgId: await given.org('Turning') });
  expect(await lines(foreman)).toEqual([...inSlots, ...inCabinet]);

  shop.clock.advance(8 * day);
  const later = await placesFor(await shop.as(admin.id));
  expect(later.filter(({ stage }) => stage === 'inUse').map(({ overdue }) => overdue)).toEqual([2, 1]);
});

test("a product's pace, receipts and cost take in what was merged into it, and leave out voids and other scopes", async () => {
  const shop = await startTwins();
  const { admin, given, clock, a, b, take } = shop;
  const { productId } = a;
  const pace = (id = productId) => admin.call(productPage.pace, { productId: id });

  await take(a, 2);
  clock.advance(4 * day);
  expect(await pace()).toMatchObject({ taken: 2, days: 4, dailyUse: 0.5, daysLeft: 16, supply: { usable: 8 } });

  clock.advance(31 * day);
  expect(await pace()).toMatchObject({ taken: 0, days: 30, daysLeft: null });
  const turning = await given.org('Turning');
  await take(a, 1, { userId: (await given.user({ role: 'operator', orgId: turning })).id });
  await take(b, 2);
  await take(b, 3);
  await admin.call(movements.void, { id: (await shop.latest()).id, note: 'Mistyped' });
  await given.received(shop.storeroomId, productId, 7);
  await admin.call(movements.void, { id: (await shop.latest()).id, note: 'Mistyped' });
  await shop.merge();
  const product = await admin.call(products.get, { id: productId });
  await admin.call(products.edit, { ...product, minStock: 20 });

  const supply = { usable: 15, minStock: 20, isBelowMinimum: true };
  expect(await pace()).toMatchObject({ taken: 3, days: 30, dailyUse: 0.1, daysLeft: 150, isWhole: true, supply });
  expect(await pace(b.productId)).toEqual(await pace());
  expect(await admin.call(productHeading, { productId: b.productId })).toMatchObject({ id: productId });
  const { since: beginTime } = await pace();
  const takes = await admin.call(movements.list, { productId, action: 'take', stands: true, beginTime });
  expect(takes.rows.map(({ quantity }) => quantity)).toEqual([2, 1]);
  const receipts = await admin.call(movements.list, { productId, isReceipt: true, stands: true });
  expect(receipts.rows.map(({ action, value }) => `${action} ${value}`)).toEqual([
    'receive 400',
    'receive 500',
    'load 400',
    'load 500',
  ]);

  expect(await admin.call(productToolCost, { productId })).toEqual([
    { month: '2026-03', firstDay: '2026-03-01', lastDay: '2026-03-31', cost: 200 },
    { month: '2026-04', firstDay: '2026-04-01', lastDay: '2026-04-30', cost: 260 },
  ]);
  expect(await admin.call(toolCost.person.totals, { productId })).toMatchObject({ cost: 260 });

  const permissions = ['cutter:movement:list', 'cutter:inventory:list', 'cutter:cost:list'];
  const foreman = await given.user({ permissions, dataScope: '3', orgId: turning });
  const scoped = { taken: 1, isWhole: false, supply: null, daysLeft: null };
  expect(await foreman.call(productPage.pace, { productId })).toMatchObject(scoped);
  expect(await foreman.call(productToolCost, { productId })).toEqual([
    { month: '2026-04', firstDay: '2026-04-01', lastDay: '2026-04-30', cost: 100 },
  ]);

  const { id: gaugeId } = await admin.call(products.add, { productName: 'Gauge', specification: 'M8', kind: 'lent' });
  expect(await pace(gaugeId)).toMatchObject({ taken: 0, days: 0 });
  await given.received(shop.storeroomId, gaugeId, 2);
  await shop.issue(gaugeId, 1);
  expect(await pace(gaugeId)).toMatchObject({ taken: 1, isLent: true, daysLeft: null, supply: { usable: 2 } });
  expect(await admin.call(productToolCost, { productId: gaugeId })).toEqual([]);
  expect(await admin.attempt(productHeading, { productId: 9999 })).toMatchObject({ code: 404 });
});
