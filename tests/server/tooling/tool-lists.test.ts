import { expect, test } from 'vitest';
import { merging } from '@shared/catalogue/merging';
import { products } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { parts } from '@shared/production/parts';
import { nextTNumber, readTNumber } from '@shared/tooling/t-numbers';
import { setupSheets, toolLines, toolLists } from '@shared/tooling/tool-lists';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { listTools } from '../../support/tool-lists';

test("a T number is one however it is written, and a lathe's offset is no part of it", () => {
  expect(['T1', 't01', ' 1 ', 'Ｔ１', 'T-1', '1号刀', 'T0101', 'T0111', 1].map(readTNumber)).toEqual(Array(9).fill(1));
  expect(['T1212', 'T101', 'T1001', 'T0012'].map(readTNumber)).toEqual([12, 101, 1001, 12]);
  expect(['T0', 'T', 'D1', 'T1.5', 'T1/T2'].map(readTNumber)).toEqual(Array(5).fill(undefined));
  expect([[], [3, 1], [1211]].map(nextTNumber)).toEqual([1, 4, 1213]);
});

test('a list is replaced whole, refuses each bad line with its cause, and follows its part and its products', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const supplier = await admin.call(suppliers.add, { name: 'Plating Ltd' });
  const operations = [{ name: 'Turn' }, { name: 'Mill' }, { name: 'Plate', supplierId: supplier.id, leadDays: 2 }];
  const { id } = await admin.call(parts.add, { name: 'Shaft', drawingNumber: 'S-1', revision: 'A', operations });
  const insert = await given.product({ productName: 'Insert', specification: 'CNMG120408' });
  const [drill, old] = [await given.product(), await given.product({ enabled: false })];
  expect(await admin.call(toolLists.defaults, { productId: insert.id })).toEqual({ edges: 4, lent: false });

  const first = await listTools(shop, id, [
    { productId: insert.id, tNumber: 'T0303', mounted: 2, edges: 2, piecesPerEdge: 30.5 },
    { productId: drill.id, sequence: 2 },
  ]);
  expect(first).toMatchObject([
    { sequence: 1, tNumber: 3, productId: insert.id, mounted: 2, edges: 2, piecesPerEdge: 30.5 },
    { sequence: 2, tNumber: 1, productId: drill.id, mounted: 1, edges: 1, piecesPerEdge: null },
  ]);
  expect(await admin.call(toolLists.defaults, { productId: insert.id })).toMatchObject({ edges: 2 });
  const { version } = await admin.call(toolLists.get, { id });
  const lines = await listTools(shop, id, [{ productId: drill.id }, { productId: insert.id }]);
  expect(lines).toMatchObject([
    { id: first[0].id, tNumber: 3, productId: insert.id },
    { tNumber: 4, productId: drill.id },
  ]);

  const line = { sequence: 1, productId: drill.id };
  const refused = async (sent: object[]) => (await admin.attempt(toolLists.save, { id, lines: sent })).fields;
  expect(await refused([line, { ...line, piecesPerEdge: 0 }, { ...line, mounted: 0 }])).toEqual({
    'lines.1.piecesPerEdge': 'A life must be more than 0. Leave it empty if it is not known yet.',
    'lines.2.mounted': expect.stringContaining('Mounted'),
  });
  expect(
    await refused([
      { ...line, tNumber: 'T1' },
      { ...line, tNumber: 't01' },
      { ...line, tNumber: 1, sequence: 2 },
      { ...line, sequence: 4 },
      { ...line, sequence: 3 },
      { ...line, productId: old.id },
      { ...line, productId: 999 },
      { ...line, tNumber: 'first' },
    ]),
  ).toEqual({
    'lines.1.tNumber': 'T1 is used twice in Turn.',
    'lines.3.sequence': 'The part has no operation 4. Its last is 3.',
    'lines.4.sequence': expect.stringContaining('Plate is done by a supplier'),
    'lines.5.productId': expect.stringContaining('is disabled'),
    'lines.6.productId': 'There is no product with the id 999.',
    'lines.7.tNumber': expect.stringContaining('“first” is not a T number'),
  });
  expect(await admin.attempt(toolLists.save, { id, version, lines: [] })).toMatchObject({
    error: 'common.error.stale',
  });
  expect((await admin.call(toolLists.get, { id })).lines).toEqual(lines);

  expect((await admin.attempt(products.remove, { ids: [drill.id] })).msg).toContain('tool list of Shaft S-1, Turn');
  await admin.call(products.edit, { ...drill, enabled: false });
  expect(await listTools(shop, id, lines)).toEqual(lines);

  const part = await admin.call(parts.get, { id });
  const revised = await admin.call(parts.add, { ...part, revision: 'B' });
  const twin = await given.product({ productName: 'Insert', specification: 'CNMG120408' });
  await admin.call(merging.merge, { fromId: insert.id, intoId: twin.id });
  expect((await admin.call(toolLines.list, { productId: twin.id })).rows).toMatchObject([
    { revision: 'A', operationName: 'Turn', tNumber: 3 },
    { revision: 'B', operationName: 'Turn', tNumber: 3 },
  ]);
  await admin.call(parts.edit, { ...part, operations: part.operations.slice(1) });
  expect(await admin.call(toolLists.listedParts, {})).toEqual({ ids: [revised.id] });
  await admin.call(parts.remove, { ids: [revised.id] });
  expect((await admin.call(toolLines.list)).total).toBe(0);
});

test("an attendant edits lists, and an operator reads those of their jobs, with their own workshop's places", async () => {
  const shop = await startShop();
  const { given } = shop;
  const [own, other] = [await given.org('Turning'), await given.org('Milling')];
  const operator = await given.user({ role: 'operator', orgId: own });
  await shop.db.updateTable('role').set({ dataScope: '5' }).where('key', '=', 'operator').execute();
  const make = productionOf(shop);
  const [job, foreign] = [
    await make.planned({ operatorId: operator.id, orgId: own }),
    await make.order({ orgId: other }),
  ];
  const { productId, takeSlots } = await given.stockedSlot({ onHand: 0, cabinet: { name: 'East' } });
  await given.received((await given.storeroom({ name: 'Crib', orgId: own })).id, productId, 3);
  await given.received((await given.storeroom({ name: 'Theirs', orgId: other })).id, productId, 3);

  await listTools({ admin: await given.user({ role: 'attendant' }) }, job.partId, [{ productId }]);

  expect(await operator.call(setupSheets.ofOrder, { id: job.id })).toMatchObject({
    order: { code: job.code },
    operations: [{ id: job.steps[0].id, lines: [{ productId, places: ['Crib', `East ${takeSlots[0].position}`] }] }],
  });
  expect((await operator.attempt(setupSheets.ofOrder, { id: foreign.id })).code).toBe(403);
  expect((await operator.attempt(toolLists.save, { id: job.partId, lines: [] })).code).toBe(403);
});
