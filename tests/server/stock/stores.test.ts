import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { slots } from '@shared/stock/slots';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { tools } from '@shared/crib/tools';
import { startStores } from '../../support/stores';
import { readSheet } from '../../support/sheets';

test('a storeroom that holds tools cannot be disabled, and one with history is never erased', async () => {
  const shop = await startStores();
  const { admin, productId, companyId: orgId, refusal } = shop;
  const room = await admin.call(storerooms.add, { name: 'North', orgId });
  expect(await refusal(storerooms.add, { name: 'North', orgId })).toBe('common.error.taken');
  const receipt = { storeroomId: room.id, lines: [{ productId, quantity: 2 }] };
  await admin.call(stores.receive, receipt);

  expect(await admin.call(storerooms.get, { id: room.id })).toMatchObject({ quantity: 2, value: 25, returned: 0 });
  expect(await refusal(storerooms.edit, { ...room, enabled: false })).toBe('storeroom.error.holdsTools');

  await admin.call(stores.sendBack, { piles: [shop.storedPile(2, { placeId: room.id })], reason: 'Chipped' });
  expect(await refusal(storerooms.remove, { ids: [room.id] })).toBe('common.error.hasHistory');
  await admin.call(storerooms.edit, { ...room, enabled: false });
  expect(await refusal(stores.receive, receipt)).toBe('common.error.choiceDisabled');

  await admin.call(storerooms.remove, { ids: [shop.storeroomId] });
  expect((await admin.call(storerooms.list)).rows).toMatchObject([{ name: 'North', enabled: false, quantity: 0 }]);
});

test('a delivery needs at least one line, and every line complete', async () => {
  const { admin, productId, storeroomId } = await startStores();
  const receive = (lines: object[]) => admin.call(stores.receive, { storeroomId, lines } as never);

  await expect(receive([])).rejects.toThrow('Add at least one tool');
  await expect(receive([{ productId, quantity: 1 }, { productId }])).rejects.toThrow('complete every row');
});

test('a delivery books each line at its price, and gives labels for the marked pieces only', async () => {
  const shop = await startStores();
  const { admin, productId, storeroomId } = shop;
  const marked = await shop.given.product({ productName: 'Reamer', marked: true, price: 300 });
  const lines = [
    { productId, quantity: 10, price: 9.99, batch: 'B7' },
    { productId: marked.id, quantity: 2 },
  ];

  const slip = { supplierName: 'Acme', note: 'DN-1', occurredAt: '2026-03-09 08:00:00' };
  const { value, labels } = await admin.call(stores.receive, { storeroomId, lines, ...slip });

  expect(value).toBe(699.9);
  expect((await admin.call(stores.list)).rows).toMatchObject([
    { productId, code: null, quantity: 10, value: 99.9, since: slip.occurredAt },
    { code: labels[0].code, quantity: 1, value: 300 },
    { code: labels[1].code, quantity: 1, value: 300 },
  ]);
  expect(labels).toHaveLength(2);
  const batch = await shop.db
    .selectFrom('tool')
    .innerJoin('supplier', 'supplier.id', 'supplierId')
    .select('name as supplierName')
    .where('batch', '=', 'B7')
    .execute();
  expect(batch.map(({ supplierName }) => supplierName)).toEqual(Array(10).fill('Acme'));
  expect(readSheet(await admin.download(stores.export)).rows[0]).toMatchObject({ Quantity: 10, Value: 99.9 });
  await shop.expectClean();
});

test('a delivery with one bad line books nothing, and a resent one is booked once', async () => {
  const shop = await startStores();
  const { admin, productId, storeroomId, refusal } = shop;
  const retired = await shop.given.product({ enabled: false });
  const good = { productId, quantity: 600 };
  const receipt = (lines, more = {}) => ({ storeroomId, lines, ...more });
  const clerk = await shop.given.user({ permissions: ['cutter:stores:receive'] });
  const few = [{ productId, quantity: 3 }];

  expect(await refusal(stores.receive, receipt([good, { productId: retired.id, quantity: 1 }]))).toBe(
    'product.error.disabled',
  );
  expect((await admin.attempt(stores.receive, receipt([good, good]))).fields.lines).toMatch('At most 1000');
  expect((await admin.attempt(stores.receive, receipt([]))).fields.lines).toBe('Add at least one tool');
  expect(await refusal(stores.receive, receipt(few, { occurredAt: '2026-03-11' }))).toBe('movement.error.inFuture');
  expect(await refusal(stores.receive, receipt(few, { occurredAt: '2026-03-09' }), clerk)).toBe(
    'common.error.forbidden',
  );
  expect(await shop.inStoreroom()).toEqual({});

  for (const _ of [1, 2]) await clerk.call(stores.receive, receipt(few), { 'idempotency-key': 'one' });
  expect(await shop.inStoreroom()).toEqual({ unused: 3 });
});

test('a tool that was already out at go-live is on loan, charged to nobody, and can be returned', async () => {
  const shop = await startStores({ onHand: 0 });
  const { admin, productId, slotId, refusal } = shop;
  const holder = await shop.given.user({ role: 'operator' });
  const lines = [{ productId, quantity: 2 }];
  const opening = { status: 'inUse', holderId: holder.id, lines, occurredAt: '2026-03-08 09:00:00' } as const;

  await admin.call(stores.opening, opening);
  await admin.call(stores.opening, { status: 'unused', slotId, lines });

  expect((await admin.call(tools.holdings)).rows).toMatchObject([
    { holderId: holder.id, quantity: 2, takenAt: '2026-03-08 09:00:00', dueAt: '2026-03-15 09:00:00' },
  ]);
  await holder.call(tools.return, { productId, quantity: 1, reason: 'grinding' });
  expect(await shop.slot.read()).toMatchObject({ onHand: 2 });
  expect(await shop.db.selectFrom('movement').select('id').where('charge', '!=', 0).execute()).toEqual([]);
  await shop.expectClean();

  const inserts = [{ productId: (await shop.given.product({ kind: 'consumable' })).id, quantity: 1 }];
  expect(await refusal(stores.opening, { ...opening, lines: inserts })).toBe('stores.error.consumableOut');
  expect(await refusal(stores.opening, { status: 'unused', slotId, lines: inserts })).toBe('slot.error.unsuitable');
  expect(Object.keys((await admin.attempt(stores.opening, { status: 'inUse', lines })).fields)).toEqual(['holderId']);
});

test('unused tools move between storerooms and slots, and two transfers of the last ones move them once', async () => {
  const shop = await startStores({ stored: 4 });
  const { admin, slot, slotId, productId, storeroomId, storedPile, refusal } = shop;
  const south = await shop.given.storeroom();
  const other = slot.takeSlots[1].id;
  await admin.call(slots.bind, { slotIds: [other], productId, maxQty: 3, threshold: 1 });

  expect(await refusal(stores.transfer, { piles: [storedPile(1)], storeroomId })).toBe('stores.error.alreadyThere');
  expect(await refusal(stores.transfer, { piles: [storedPile(4)], slotId: other })).toBe('slot.error.noRoom');
  const all = { piles: [storedPile(4)], storeroomId: south.id };
  const twice = await Promise.all([1, 2].map(() => refusal(stores.transfer, all)));
  expect(new Set(twice)).toEqual(new Set([undefined, 'tool.error.pileTooSmall']));

  await admin.call(stores.transferFromSlot, { fromSlotId: slotId, quantity: 2, slotId: other });
  await admin.call(stores.transferFromSlot, { fromSlotId: slotId, quantity: 1, storeroomId });
  expect((await admin.call(slots.list, { productId })).rows.map(({ onHand }) => onHand)).toEqual([2, 2]);
  expect([await shop.inStoreroom(), await shop.inStoreroom(south.id)]).toEqual([{ unused: 1 }, { unused: 4 }]);
  await shop.expectClean();
});

test('unloading empties slots and drops their plans, so that they can be rebound', async () => {
  const shop = await startStores({ stored: 4 });
  const { admin, slot, slotId, storeroomId, refusal } = shop;
  await shop.plan(6);
  const slotIds = [slotId, slot.takeSlots[1].id];

  expect(await refusal(stores.unload, { slotIds })).toBe('stores.error.needsStoreroom');
  expect(await slot.read()).toMatchObject({ onHand: 5, planned: 6 });
  expect(await admin.call(stores.unload, { slotIds, storeroomId })).toMatchObject({ dropped: 1, left: 0 });

  expect(await shop.inStoreroom()).toEqual({ unused: 9 });
  expect(await refusal(stores.unload, { slotIds, storeroomId })).toBe('stores.error.nothingToUnload');
  await admin.call(slots.bind, { slotIds, productId: (await shop.given.product()).id, maxQty: 5, threshold: 1 });
  await shop.expectClean();
});

test('sending a wrong item back needs a reason and opens its slot; what is set aside cannot be sent', async () => {
  const shop = await startStores({ stored: 2 });
  const { admin, slot, slotId, storedPile, refusal } = shop;
  await shop.plan(2);
  await shop.given.moved(slot.codes.slice(0, 1), { action: 'reportWrong', to: { status: 'replenishmentMistake' } });
  const piles = [storedPile(1, { status: 'replenishmentMistake', place: 'slot', placeId: slotId })];
  expect(await refusal(loading.load, { slotId, quantity: 1 })).toBe('slot.error.blocked');

  expect(Object.keys((await admin.attempt(stores.sendBack, { piles, reason: ' ' })).fields)).toEqual(['reason']);
  expect(await refusal(stores.sendBack, { piles: [storedPile(1, { status: 'prefill' })], reason: 'Surplus' })).toBe(
    'tool.error.wrongStatus',
  );
  await admin.call(stores.sendBack, { piles, reason: 'Wrong size' });

  expect(await shop.latest('sendBack')).toMatchObject({ note: 'Wrong size', toStatus: 'sentBack', value: 1250 });
  expect(await slot.read()).toMatchObject({ state: 'normal', held: 4 });
  await shop.expectClean();
});

test('a pile of any pieces leaves the oldest to a later pile that names it', async () => {
  const { admin, db, storedPile } = await startStores({ stored: 2 });
  const { code } = await db
    .selectFrom('tool')
    .select('code')
    .where('place', '=', 'storeroom')
    .orderBy('id')
    .executeTakeFirstOrThrow();

  await admin.call(stores.sendBack, { piles: [storedPile(1), storedPile(1, { codes: [code] })], reason: 'Chipped' });

  expect((await admin.call(stores.list)).total).toBe(0);
});

test("a workshop's storekeeper reaches no other storeroom, slot or person", async () => {
  const shop = await startStores({ stored: 2 });
  const { slotId, productId, storeroomId, storedPile, companyId, refusal } = shop;
  const orgId = await shop.given.org();
  const own = await shop.given.storeroom({ orgId });
  const permissions = [
    ...['list', 'receive', 'opening', 'transfer', 'sendBack'].map((action) => `cutter:stores:${action}`),
    ...['list', 'add', 'edit', 'remove'].map((action) => `cutter:storeroom:${action}`),
  ];
  const keeper = await shop.given.user({ permissions, dataScope: '3', orgId });
  const lines = [{ productId, quantity: 1 }];
  await keeper.call(stores.receive, { storeroomId: own.id, lines });

  expect((await keeper.call(stores.list)).rows).toMatchObject([{ placeId: own.id }]);
  expect((await keeper.call(storerooms.list)).rows).toMatchObject([{ id: own.id }]);
  for (const [route, input] of [
    [stores.receive, { storeroomId, lines }],
    [stores.opening, { status: 'unused', slotId, lines }],
    [stores.opening, { status: 'inUse', holderId: shop.admin.id, lines }],
    [stores.opening, { status: 'grinding', orgId: companyId, lines }],
    [stores.transfer, { piles: [storedPile(1, { placeId: own.id })], storeroomId }],
    [stores.transferFromSlot, { fromSlotId: slotId, quantity: 1, storeroomId: own.id }],
    [stores.unload, { slotIds: [slotId], storeroomId: own.id }],
    [storerooms.add, { name: 'Mine', orgId: companyId }],
    [storerooms.edit, { id: storeroomId, name: 'Mine', orgId }],
    [storerooms.remove, { ids: [storeroomId] }],
  ] as const)
    expect.soft(await refusal(route, input, keeper), route.path).toBe('common.error.outOfScope');
  expect(await refusal(stores.sendBack, { piles: [storedPile(1)], reason: 'No' }, keeper)).toBe(
    'tool.error.pileTooSmall',
  );
});
