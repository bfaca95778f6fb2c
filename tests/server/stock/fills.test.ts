import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { fills } from '@shared/stock/fills';
import { slots } from '@shared/stock/slots';
import { addFill } from '@server/stock/fills/fills';
import { atGrinder, inStoreroom } from '@server/stock/ledger/position';
import { stores } from '@shared/stock/stores';
import { startStores } from '../../support/stores';

test('a plan sets aside what the storeroom has, and loads use it up part by part', async () => {
  const shop = await startStores({ stored: 6 });
  const { admin, slot, slotId, storeroomId, productId } = shop;

  const id = await shop.plan(10);
  expect(await shop.planRow(id)).toMatchObject({ status: 'open', quantity: 10, setAside: 6, loaded: 0, storeroomId });
  expect(await slot.read()).toMatchObject({ onHand: 5, planned: 10 });
  await shop.expectClean();

  await shop.given.received(storeroomId, productId, 9);
  await admin.call(loading.load, { slotId, storeroomId, quantity: 4 });
  expect(await shop.planRow(id)).toMatchObject({ status: 'open', setAside: 2, loaded: 4, awaited: 6 });
  expect(await shop.inStoreroom()).toEqual({ prefill: 2, unused: 9 });
  await shop.expectClean();

  await admin.call(loading.load, { slotId, storeroomId, quantity: 8 });
  expect(await shop.planRow(id)).toMatchObject({ status: 'done', setAside: 0, loaded: 10, awaited: 0 });
  expect(await slot.read()).toMatchObject({ onHand: 17, planned: 0 });
  expect(await shop.inStoreroom()).toEqual({ unused: 3 });
  await shop.expectClean();
});

test("a supplier's load counts against the plan, and frees what is no longer needed", async () => {
  const shop = await startStores({ stored: 8 });
  const { admin, slot, slotId } = shop;
  const id = await shop.plan(8);

  await admin.call(loading.load, { slotId, quantity: 5, price: 20 });
  expect(await shop.planRow(id)).toMatchObject({ status: 'open', setAside: 3, loaded: 5 });
  expect(await shop.inStoreroom()).toEqual({ prefill: 3, unused: 5 });
  expect(await shop.latest('load')).toMatchObject({ value: 10_000, planUsed: 5 });
  await shop.expectClean();

  await shop.undo(await shop.latest('load'));
  expect(await slot.read()).toMatchObject({ onHand: 5, planned: 8 });
  await shop.expectClean();

  await admin.call(loading.load, { slotId, quantity: 9 });
  expect(await shop.planRow(id)).toMatchObject({ status: 'done', loaded: 8 });
  expect(await shop.inStoreroom()).toEqual({ unused: 8 });
  await shop.expectClean();
});

test('dropping a plan gives back its room and its tools, and keeps what was loaded', async () => {
  const shop = await startStores({ stored: 8 });
  const { admin, slot, slotId, storeroomId } = shop;
  const id = await shop.plan(8);
  await admin.call(loading.load, { slotId, storeroomId, quantity: 3 });

  const twice = await Promise.all([1, 2].map(() => admin.attempt(fills.drop, { ids: [id] })));

  expect(new Set(twice.map(({ error }) => error))).toEqual(new Set([undefined, 'plan.error.closed']));
  expect(await shop.planRow(id)).toMatchObject({ status: 'dropped', loaded: 3, setAside: 0, awaited: 0 });
  expect(await slot.read()).toMatchObject({ onHand: 8, planned: 0 });
  expect(await shop.inStoreroom()).toEqual({ unused: 5 });
  await shop.expectClean();

  await shop.undo(await shop.latest('load'));
  expect(await slot.read()).toMatchObject({ onHand: 5, planned: 0 });
  expect(await shop.inStoreroom()).toEqual({ unused: 8 });
  await shop.expectClean();
});

test('voiding the load that completed a plan opens it again, and then the setting aside can be voided too', async () => {
  const shop = await startStores({ stored: 4 });
  const { admin, slot, slotId, storeroomId } = shop;
  const id = await shop.plan(4);
  await admin.call(loading.load, { slotId, storeroomId, quantity: 4 });

  await shop.undo(await shop.latest('load'));
  expect(await shop.planRow(id)).toMatchObject({ status: 'open', setAside: 4, loaded: 0, closedAt: null });
  expect(await slot.read()).toMatchObject({ onHand: 5, planned: 4 });
  await shop.expectClean();

  await shop.undo(await shop.latest('plan'));
  expect(await shop.planRow(id)).toMatchObject({ status: 'open', setAside: 0, awaited: 4 });
  expect(await shop.inStoreroom()).toEqual({ unused: 4 });
  await shop.expectClean();
});

test('a voided load does not revive a plan that has a successor', async () => {
  const shop = await startStores({ stored: 10 });
  const { admin, slot, slotId, storeroomId } = shop;
  const first = await shop.plan(4);
  await admin.call(loading.load, { slotId, storeroomId, quantity: 4 });
  const second = await shop.plan(3);

  await shop.undo(await shop.latest('load'));

  expect(await shop.planRow(first)).toMatchObject({ status: 'done', setAside: 0 });
  expect(await shop.planRow(second)).toMatchObject({ status: 'open', setAside: 3 });
  expect(await slot.read()).toMatchObject({ onHand: 5, planned: 3 });
  expect(await shop.inStoreroom()).toEqual({ prefill: 3, unused: 7 });
  await shop.expectClean();
});

test('many slots are planned all or none, never above the maximum and never twice', async () => {
  const shop = await startStores({ stored: 18 });
  const { admin, slot, slotId, productId, storeroomId, refusal } = shop;
  const other = slot.takeSlots[1].id;
  await admin.call(slots.bind, { slotIds: [other], productId, maxQty: 6, threshold: 1 });
  const slotIds = [slotId, other];

  expect(await refusal(fills.add, { slotIds, quantity: 7 })).toBe('plan.error.aboveMaximum');
  expect(await refusal(fills.add, { slotIds: [slotId, slot.takeSlots[2].id] })).toBe('slot.error.unbound');
  expect((await admin.call(fills.list)).total).toBe(0);

  const twice = await Promise.all([1, 2].map(() => admin.attempt(fills.add, { slotIds })));
  expect(twice.find(({ code }) => code === 200).data).toMatchObject({ quantity: 21, setAside: 18 });
  expect(twice.find(({ code }) => code !== 200).error).toBe('plan.error.alreadyPlanned');

  // The first slot got 15 of the 18, and those are not the second one's to take.
  const { storerooms } = await admin.call(loading.supply, { id: other });
  expect(storerooms).toMatchObject([{ id: storeroomId, quantity: 3, setAside: 3 }]);
  expect(await refusal(loading.load, { slotId: other, storeroomId, quantity: 4 })).toBe('tool.error.insufficientStock');
  expect(await refusal(loading.load, { slotId: other, quantity: 7 })).toBe('slot.error.noRoom');
  await shop.expectClean();
});

test("a work order's plan is neither dropped nor unloaded by hand", async () => {
  const shop = await startStores({ stored: 4 });
  const { slotId, storeroomId, refusal } = shop;
  const { id } = await shop.act((work) => addFill(work, { slotId, quantity: 4, workOrderId: 77 }));

  expect(await refusal(fills.drop, { ids: [id] })).toBe('plan.error.belongsToOrder');
  expect(await refusal(stores.unload, { slotIds: [slotId], storeroomId })).toBe('plan.error.belongsToOrder');
  expect(await shop.slot.read()).toMatchObject({ onHand: 5, planned: 4 });
});

test('reground tools are loaded by condition, and a load refuses what its source cannot honour', async () => {
  const shop = await startStores({ stored: 3 });
  const { admin, slotId, productId, storeroomId, refusal } = shop;
  const lines = [{ productId, quantity: 2 }];
  const { tools } = await admin.call(stores.opening, { status: 'grinding', orgId: shop.companyId, lines });
  const codes = tools.map(({ code }) => code);
  expect(await shop.latest('opening')).toMatchObject({ toPlace: atGrinder.place, charge: 0 });
  const to = { status: 'repaired', ...inStoreroom(storeroomId) } as const;
  await shop.given.moved(codes, { action: 'receiveBack', to, changes: () => ({ condition: 'reground' }) });

  expect((await admin.call(loading.supply, { id: slotId })).storerooms[0].conditions).toEqual([
    { condition: 'new', quantity: 3 },
    { condition: 'reground', quantity: 2 },
  ]);
  const load = { slotId, quantity: 2, condition: 'reground' } as const;
  expect(Object.keys((await admin.attempt(loading.load, load)).fields)).toEqual(['storeroomId']);
  expect(Object.keys((await admin.attempt(loading.load, { ...load, storeroomId, price: 1 })).fields)).toEqual([
    'price',
  ]);
  expect(await refusal(loading.load, { ...load, storeroomId, quantity: 3 })).toBe('tool.error.insufficientStock');

  expect((await admin.call(loading.load, { ...load, storeroomId })).tools.map(({ code }) => code)).toEqual(codes);
  expect(await admin.call(loading.targets, { id: productId })).toMatchObject([{ id: slotId, onHand: 7, room: 13 }]);
  await shop.expectClean();
});

test("another workshop's plans can be neither seen, made nor dropped", async () => {
  const shop = await startStores({ stored: 4 });
  const { slotId, productId, refusal } = shop;
  const id = await shop.plan(2);
  const permissions = ['cutter:plan:list', 'cutter:plan:add', 'cutter:plan:drop', 'cutter:tool:load'];
  const outsider = await shop.given.user({ permissions, dataScope: '3', orgId: await shop.given.org() });

  expect((await outsider.call(fills.list)).total).toBe(0);
  expect(await outsider.call(loading.targets, { id: productId })).toEqual([]);
  expect(await refusal(loading.supply, { id: slotId }, outsider)).toBe('common.error.outOfScope');
  expect(await refusal(fills.add, { slotIds: [slotId] }, outsider)).toBe('common.error.outOfScope');
  expect(await refusal(fills.drop, { ids: [id] }, outsider)).toBe('common.error.outOfScope');
});
