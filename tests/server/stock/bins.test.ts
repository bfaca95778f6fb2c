import { expect, test } from 'vitest';
import { products } from '@shared/catalogue/products';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { counter } from '@shared/crib/counter';
import { counts } from '@shared/crib/counts';
import { newOrders } from '@shared/crib/new-orders';
import { refill } from '@shared/crib/refill';
import { tools } from '@shared/crib/tools';
import { bins } from '@shared/stock/bins';
import { fills } from '@shared/stock/fills';
import { loading } from '@shared/stock/loading';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

/** Two storerooms. The first has a mill in A-1-10, a drill and a tap in A-1-2, and a reamer with no bin. */
async function startShelves() {
  const shop = await startShop();
  const { admin, given } = shop;
  const workshop = await given.org('Workshop');
  const [main, other] = [await given.storeroom({ name: 'Main' }), await given.storeroom({ orgId: workshop })];
  const ids = [];
  for (const productName of ['Mill', 'Drill', 'Tap', 'Bore']) ids.push((await given.product({ productName })).id);
  const [mill, drill, tap, bore] = ids;
  const lines = ['A-1-10', 'A-1-2', 'ａ-1-2', ''].map((bin, index) => ({ productId: ids[index], quantity: 5, bin }));
  await admin.call(stores.receive, { storeroomId: main.id, lines });
  const [near, far] = (await admin.call(bins.list)).rows;
  const refusal = async (route, input, client = admin) => (await client.attempt(route, input)).error;
  return { ...shop, workshop, main, other, mill, drill, tap, bore, near, far, refusal };
}

test('a product has bins in each storeroom, which stock shows in walking order and a data scope bounds', async () => {
  const { admin, given, workshop, main, other, mill, drill, tap, bore, near, far, refusal } = await startShelves();
  const binsOfMill = async () => (await admin.call(stores.list, { productId: mill })).rows.map((row) => row.bins);
  expect([near, far]).toMatchObject([
    { name: 'A-1-2', code: 'BIN00001', productIds: [drill, tap] },
    { name: 'A-1-10', code: 'BIN00002', productIds: [mill] },
  ]);

  const placing = { storeroomId: main.id, productId: mill };
  expect(await admin.call(bins.place, { ...placing, names: ['A-1-10', 'A-1-9'] })).toEqual({ created: ['A-1-9'] });
  expect(await binsOfMill()).toEqual(['A-1-9, A-1-10']);
  const sorted = await admin.call(stores.list, { orderByColumn: 'bins' });
  expect(sorted.rows.map((row) => row.bins)).toEqual(['', 'A-1-2', 'A-1-2', 'A-1-9, A-1-10']);
  expect(readSheet(await admin.download(stores.export, { bins: 'A-1-9' })).rows).toMatchObject([{ Product: 'Mill' }]);
  await admin.call(bins.place, { ...placing, names: ['A-1-2'] });
  expect(await refusal(bins.edit, near)).toBe('common.error.stale');
  expect(readSheet(await admin.download(bins.export, { productId: mill })).rows).toMatchObject([
    { Storeroom: 'Main', Bin: 'A-1-2', Products: expect.stringMatching(/Drill.*Tap.*Mill/) },
  ]);

  const renamed = await admin.call(bins.edit, { id: near.id, storeroomId: main.id, name: 'C-1' });
  expect([renamed.code, await binsOfMill()]).toEqual([near.code, ['C-1']]);
  expect(await refusal(bins.add, { storeroomId: main.id, name: 'c - 1' })).toBe('bin.error.nameTaken');
  expect(await refusal(bins.edit, { ...renamed, storeroomId: other.id })).toBe('bin.error.otherStoreroom');
  const product = await admin.call(products.get, { id: bore });
  expect(await refusal(products.edit, { ...product, materialCode: 'bin00001' })).toBe('scanCode.error.clash');
  const inUse = { status: 'inUse', holderId: admin.id, lines: [{ productId: mill, quantity: 1, bin: 'X' }] };
  expect(await refusal(stores.opening, inUse)).toBe('bin.error.needsStoreroom');

  const permissions = ['list', 'add', 'edit', 'remove'].map((action) => `cutter:bin:${action}`);
  const theirs = await given.user({ permissions, dataScope: '3', orgId: workshop });
  const twin = await theirs.call(bins.add, { storeroomId: other.id, name: 'C-1', productIds: [mill] });
  expect((await theirs.call(bins.list)).rows).toEqual([twin]);
  expect(await theirs.call(bins.ofProduct, { productId: mill })).toMatchObject([{ storeroomId: other.id }]);
  expect(await theirs.call(bins.names, { storeroomId: main.id })).toEqual([]);
  for (const [route, input] of [
    [bins.add, { storeroomId: main.id, name: 'D' }],
    [bins.edit, renamed],
    [bins.remove, { ids: [near.id] }],
    [bins.place, { ...placing, names: [] }],
  ] as const)
    expect(await refusal(route, input, theirs)).toBe('common.error.outOfScope');
  const receiver = await given.user({ permissions: ['cutter:stores:receive'] });
  const receipt = { storeroomId: main.id, lines: [{ productId: mill, quantity: 1, bin: 'X' }] };
  expect(await refusal(stores.receive, receipt, receiver)).toBe('common.error.forbidden');

  await admin.call(bins.remove, { ids: [near.id] });
  expect((await admin.call(stores.list, { productId: mill })).rows).toMatchObject([{ bins: '', quantity: 5 }]);
  await admin.call(storerooms.remove, { ids: [other.id] });
  expect((await admin.call(bins.list)).rows.map(({ name }) => name)).toEqual(['A-1-9', 'A-1-10']);
});

test('a bin’s label is read at the counter and in a count, and pick lists name the bin', async () => {
  const { admin, given, main, other, mill, drill, tap, bore, near, far, refusal } = await startShelves();
  const ann = await given.user({ role: 'operator' });
  const twin = await admin.call(bins.add, { storeroomId: other.id, name: 'A-1-10', productIds: [mill] });
  const scanOf = (text: string, mode: 'take' | 'return' = 'take') => ({ text, mode, userId: ann.id });
  const offered = async (...scan: Parameters<typeof scanOf>) => (await admin.call(counter.scan, scanOf(...scan))).piles;

  expect(await offered(far.code.toLowerCase())).toMatchObject([{ productId: mill, placeId: main.id, bins: 'A-1-10' }]);
  expect(await offered(near.code)).toMatchObject([{ productId: drill }, { productId: tap }]);
  expect(await refusal(counter.scan, scanOf(twin.code))).toBe('counter.error.nothingInBin');
  expect(await refusal(counter.scan, scanOf(far.code), ann)).toBe('counter.error.binNeedsAttendant');
  await admin.call(tools.issue, { storeroomId: main.id, productId: tap, quantity: 1, userId: ann.id });
  expect(await offered(near.code, 'return')).toMatchObject([{ productId: tap, status: 'inUse', bins: '' }]);
  expect(await refusal(counter.scan, scanOf(far.code, 'return'))).toBe('counter.error.noneHeldOfBin');

  const unstocked = (await given.product({ productName: 'Saw' })).id;
  await admin.call(bins.add, { storeroomId: main.id, name: 'A-1-1', productIds: [unstocked] });
  const { id: countId } = await admin.call(counts.start, { storeroomId: main.id });
  const found = async (keyword?: string) =>
    (await admin.call(counts.lines, { countId, keyword })).rows.map(({ productId }) => productId);
  expect(await found()).toEqual([unstocked, drill, tap, mill, bore]);
  expect([await found(near.code), await found('a-1-1'), await found(twin.code)]).toEqual([
    [drill, tap],
    [unstocked],
    [],
  ]);
  const sheet = readSheet(await admin.download(counts.exportLines, { countId })).rows;
  expect(sheet.slice(0, 4).map((row) => row.Bin)).toEqual(['A-1-1', 'A-1-2', 'A-1-2', 'A-1-10']);

  const { slotId, productId } = await given.stockedSlot({ onHand: 1 });
  await admin.call(stores.opening, {
    status: 'unused',
    storeroomId: main.id,
    lines: [{ productId, quantity: 7, bin: 'B-2' }],
  });
  const source = { storeroomName: 'Main', bins: 'B-2' };
  expect((await admin.call(refill.list)).rows).toMatchObject([{ ...source, inStoreroom: 7 }]);
  expect((await admin.call(loading.supply, { id: slotId })).storerooms).toMatchObject([{ bins: 'B-2' }]);
  const order = { name: 'Refill', receiverId: admin.id, lines: [{ slotId, quantity: 3 }] };
  const [{ id }] = (await admin.call(newOrders.replenish, order)).orders;
  expect((await admin.call(cabinetOrders.get, { id })).lines).toMatchObject([source]);
  expect((await admin.call(fills.list)).rows).toMatchObject([source]);
});
