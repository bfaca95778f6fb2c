import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { fills } from '@shared/stock/fills';
import { bindingImport, replenishmentImport } from '@shared/stock/slot-import';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { counted, importerOf, workbookOf, readSheet } from '../../support/sheets';
import { startStores } from '../../support/stores';

const updating = { updateSupport: true };
const bindingHeader = ['刀具柜', '位置', '物料编码', '产品名称', '刀具规格', '最大库存', '预警阈值', '期初库存'];

async function start() {
  const shop = await startStores({ onHand: 5, stored: 30 });
  const { cabinet, product } = shop.slot;
  const listed = async () => (await shop.admin.call(slots.list, { cabinetId: cabinet.id })).rows;
  return { ...shop, cabinet, product, listed };
}

test('opening stock is booked once, however often the file comes and whatever is taken meanwhile', async () => {
  const { admin, cabinet, product, listed, expectClean } = await start();
  const { run } = importerOf(admin, bindingImport);
  const rows = [
    bindingHeader,
    [cabinet.name, 'a02', product.materialCode, null, null, 10, 2, 4],
    [cabinet.serialNumber, 'B1', null, product.productName, product.specification, 8],
    [cabinet.name, 'B2'],
  ];

  expect(await run(rows)).toEqual({ ...counted(2, 0, 1), notes: ['Pieces booked as opening stock: 4.'] });
  expect(await run(rows, updating)).toEqual({ ...counted(0, 0, 3), notes: [] });
  await admin.call(tools.take, { slotId: (await listed())[1].id, quantity: 4 });
  expect(await run(rows, updating)).toEqual({
    ...counted(0, 0, 3),
    notes: [expect.stringContaining(`${cabinet.name} A2`)],
  });
  expect(await run([bindingHeader, [cabinet.name, 'B1', null, null, null, 9, null, 9]], updating)).toMatchObject(
    counted(0, 1, 0),
  );

  expect((await listed()).map(({ onHand, maxQty, value }) => [onHand, maxQty, value])).toEqual([
    [5, 20, 62.5],
    [0, 10, 0],
    [9, 9, 112.5],
    [0, 0, 0],
  ]);
  await expectClean();
});

test('a binding that breaks a slot rule refuses the whole file', async () => {
  const { admin, given, cabinet, product, listed } = await start();
  const other = await given.product();
  const before = await listed();

  expect(
    await importerOf(admin, bindingImport).errors(
      [
        bindingHeader,
        [cabinet.name, 'A1', other.materialCode],
        [cabinet.name, 'A2', product.materialCode, null, null, 3, null, 4],
        [cabinet.name, 'B1', product.materialCode, null, null, 3, 4],
        [cabinet.name, 'B2', product.materialCode, 'Tap', null, 3],
        [cabinet.name, 'Z9', 'none', null, null, 3, null, 0.5],
        [cabinet.name, 'A2'],
      ],
      updating,
    ),
  ).toEqual([
    expect.stringMatching(/^2 B Position: .*A1/),
    expect.stringMatching(/^3 H Opening stock: .*room/),
    expect.stringMatching(/^4 G Threshold: /),
    expect.stringMatching(/^5 C Material code: .* not the product that this row names/),
    expect.stringMatching(/^6 B Position: .*“Z9” does not exist/),
    expect.stringMatching(/^6 C Material code: .*“none” does not exist/),
    expect.stringMatching(/^6 H Opening stock: .*whole number/),
    expect.stringMatching(/^7 B Position: .*also in row 3/),
  ]);
  expect(await listed()).toEqual(before);
});

test('importing bindings is not enough to book opening stock, or to reach another workshop', async () => {
  const { given, cabinet, product } = await start();
  const rows = [bindingHeader, [cabinet.name, 'A2', product.materialCode, null, null, 5, 0, 5]];
  const permissions = ['cutter:slot:import', 'cutter:plan:import'];
  const stranger = await given.user({ permissions, dataScope: '3', orgId: await given.org() });

  expect(await importerOf(await given.user({ permissions }), bindingImport).errors(rows)).toEqual([
    expect.stringContaining('cutter:stores:opening'),
  ]);
  expect(await importerOf(stranger, bindingImport).errors(rows)).toEqual([
    expect.stringContaining('outside your data scope'),
  ]);
  expect(
    await importerOf(stranger, replenishmentImport, { id: cabinet.id }).errors([
      ['位置', '数量'],
      ['A1', 1],
    ]),
  ).toEqual([expect.stringContaining('outside your data scope')]);
  expect(readSheet(await stranger.download(bindingImport.template)).rows.filter((row) => row.Position)).toEqual([]);
});

test("a cabinet's replenishment sheet lists its slots, and sets what each awaits", async () => {
  const { admin, cabinet, product, listed, inStoreroom, expectClean } = await start();
  const { run, errors } = importerOf(admin, replenishmentImport, { id: cabinet.id });
  const { headers, rows } = readSheet(await admin.download(replenishmentImport.template, { id: cabinet.id }));
  expect(rows).toMatchObject([{ 'Position*': 'A1', 'Material code': product.materialCode, 'On hand': 5, Maximum: 20 }]);
  const filled = (quantity: unknown, more = {}) => [
    headers,
    headers.map((name) => ({ ...rows[0], 'Quantity to fill*': quantity, ...more })[name]),
  ];
  const awaited = async () => [(await listed())[0].planned, (await inStoreroom()).prefill];

  expect(await errors(filled(16))).toEqual([expect.stringMatching(/^2 H Quantity to fill: .*15/)]);
  expect(await errors(filled(3, { Specification: 'D99' }))).toEqual([
    expect.stringMatching(/^2 E Specification: .* not “D99”/),
  ]);
  expect(await run(filled(6))).toEqual({ ...counted(1, 0, 0), notes: [] });
  expect(await run(filled(6), updating)).toMatchObject(counted(0, 0, 1));
  expect(await run(filled(15))).toMatchObject(counted(0, 0, 1));
  expect(await awaited()).toEqual([6, 6]);
  expect(await run(filled(15), updating)).toMatchObject(counted(0, 1, 0));
  expect(await awaited()).toEqual([15, 15]);
  expect(await run(filled(0), updating)).toMatchObject(counted(0, 1, 0));
  expect((await admin.call(fills.list, { status: 'open' })).total).toBe(0);
  await expectClean();
});

test('the same quantity from another storeroom is a change', async () => {
  const { admin, given, cabinet, product, inStoreroom, expectClean } = await start();
  const { run } = importerOf(admin, replenishmentImport, { id: cabinet.id });
  const annex = await given.storeroom({ name: 'Annex' });
  await given.received(annex.id, product.id, 10);
  const header = ['Position', 'Quantity', 'Storeroom'];
  await run([header, ['A1', 6]]);

  expect(await run([header, ['A1', 6, 'Annex']], updating)).toMatchObject(counted(0, 1, 0));
  expect(await run([header, ['A1', 6, 'Annex']], updating)).toMatchObject(counted(0, 0, 1));
  expect([(await inStoreroom()).prefill, (await inStoreroom(annex.id)).prefill]).toEqual([undefined, 6]);
  await expectClean();
});

test('a replenishment sheet whose tools have been loaded does not order them again', async () => {
  const { admin, cabinet, slotId, storeroomId, listed } = await start();
  const { run } = importerOf(admin, replenishmentImport, { id: cabinet.id });
  const file = workbookOf([
    ['位置', '数量'],
    ['A1', 4],
  ]);
  await run(file);
  await admin.call(loading.load, { slotId, storeroomId, quantity: 4 });

  expect(await run(file, updating)).toEqual({ ...counted(0, 0, 1), notes: [expect.stringContaining('A1')] });
  expect((await listed())[0]).toMatchObject({ onHand: 9, planned: 0 });
});
