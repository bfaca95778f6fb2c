import { expect, test } from 'vitest';
import { toolCost } from '@shared/tooling/cost';
import { loading } from '@shared/stock/loading';
import { productStock } from '@shared/stock/product-stock';
import { products } from '@shared/catalogue/products';
import { purchaseList } from '@shared/purchasing/proposal';
import { slots } from '@shared/stock/slots';
import { statement } from '@shared/stock/statement';
import { boardColumns, toolBoard } from '@shared/stock/tool-board';
import { atGrinder, inSlot } from '@server/stock/ledger/position';
import { addFill } from '@server/stock/fills/fills';
import { monthEnd, statementOf } from '../../support/month-end';
import { readSheet } from '../../support/sheets';

test("a month ends at the factory's midnight, and its closing is the next opening and the inventory's value", async () => {
  const { admin, mill } = await monthEnd();

  expect(await statementOf(admin, '2026-01')).toEqual({});
  expect(await statementOf(admin, '2026-02')).toEqual({
    Mill: { in: [10, 1000], received: [10, 1000], out: [2, 200], taken: [2, 200], closing: [8, 800] },
    Insert: { in: [20, 200], received: [20, 200], closing: [20, 200] },
  });
  expect(await statementOf(admin, '2026-03')).toEqual({
    Mill: {
      opening: [8, 800],
      in: [4, 240 + 30 + 100],
      received: [2, 240],
      reground: [1, 30],
      putBack: [1, 100],
      out: [3, 30 + 100 + 100],
      taken: [2, 30 + 100],
      sentBack: [1, 100],
      closing: [9, 7 * 100 + 2 * 120],
    },
    Insert: { opening: [20, 200], out: [4, 40], taken: [3, 30], lost: [1, 10], closing: [16, 160] },
  });

  const sums = { openingValue: 1000, inValue: 370, outValue: 270, closingValue: 1100, closingQty: 25 };
  expect(await admin.call(statement.totals, { pageSize: 1 })).toMatchObject(sums);
  expect(await admin.call(statement.sheet, { pageSize: 1 })).toMatchObject({ rows: { length: 2 }, totals: sums });
  expect(await admin.call(productStock.totals, {})).toEqual({
    inSlots: 21,
    inStorerooms: 4,
    quantity: 25,
    consigned: 0,
    onOrder: 0,
    value: 1100,
  });
  expect(await admin.call(statement.totals, { categoryId: mill.product.categoryId })).toMatchObject({
    closingValue: 940,
  });
  expect((await admin.attempt(statement.list, { month: '2026-04' })).error).toBe('statement.error.future');
  expect((await admin.attempt(statement.list, { month: '2026-13' })).fields).toHaveProperty('month');
});

test("under a limited scope, a transfer across the scope's edge is an in or an out", async () => {
  const { reader, north, companyId } = await monthEnd();
  const [workshop, stores] = [await reader(north), await reader(companyId)];

  expect(await statementOf(workshop, '2026-02')).toEqual({
    Mill: { in: [6, 600], transferIn: [6, 600], out: [2, 200], taken: [2, 200], closing: [4, 400] },
  });
  // Bo's take is South's cost, but it left North's stock.
  expect(await statementOf(workshop, '2026-03')).toEqual({
    Mill: {
      opening: [4, 400],
      in: [3, 270],
      received: [2, 240],
      transferIn: [1, 30],
      out: [2, 130],
      taken: [2, 130],
      closing: [5, 540],
    },
  });
  expect(await workshop.call(productStock.totals, {})).toMatchObject({ quantity: 5, value: 540 });
  expect(await statementOf(stores, '2026-02')).toEqual({
    Mill: { in: [10, 1000], received: [10, 1000], out: [6, 600], transferOut: [6, 600], closing: [4, 400] },
  });
  expect(await statementOf(await reader(), '2026-03')).toEqual({});
});

test('tool cost is what takes were charged, less refunds, without voids', async () => {
  const { admin, reader, south, ann } = await monthEnd();
  const both = { beginTime: '2026-02-01', endTime: '2026-03-31' };
  const rowsBy = async (by: keyof typeof toolCost, query = {}, client = admin) =>
    (await client.call(toolCost[by].list, query)).rows;

  expect(await rowsBy('person', both)).toMatchObject([
    { holderName: 'Ann', orgName: 'North', taken: 3, charged: 230, refunded: 0, cost: 230, share: 88.46 },
    { holderName: 'Bo', orgName: 'South', taken: 4, charged: 130, refunded: 100, cost: 30, share: 11.54 },
  ]);
  expect(await rowsBy('org', { beginTime: '2026-02-28', endTime: '2026-02-28' })).toMatchObject([
    { orgName: 'North', cost: 200, share: 100 },
  ]);
  expect(await rowsBy('machine', both)).toMatchObject([
    { machineName: 'Lathe', cost: 230 },
    { machineName: 'No machine named', cost: 30 },
  ]);
  expect(await rowsBy('product', { holderId: ann.id })).toMatchObject([{ productName: 'Mill', taken: 1, cost: 30 }]);
  for (const report of Object.values(toolCost))
    expect(await admin.call(report.totals, both)).toEqual({ taken: 7, charged: 360, refunded: 100, cost: 260 });

  expect(await rowsBy('product', both, await reader(south))).toMatchObject([
    { productName: 'Insert', cost: 30 },
    { productName: 'Mill', charged: 100, refunded: 100, cost: 0 },
  ]);
  const refusal = async (query: object) => (await admin.attempt(toolCost.org.list, query)).error;
  expect(await refusal({ beginTime: '2025-01-01' })).toBe('common.error.rangeTooLong');
  expect(await refusal({ beginTime: '2026-03-02', endTime: '2026-03-01' })).toBe('common.error.rangeBackwards');
});

test('every tool that is not gone is in one column of the tool board', async () => {
  const { admin, reader, given, db, take, giveBack, audit, mill, ann, bo, south } = await monthEnd();
  const holding = mill.takeSlots[1].id;
  await admin.call(slots.bind, { slotIds: [holding], purpose: 'holding', maxQty: 5, threshold: 0 });
  const [parked, unaudited, changed, dull, away] = await take(mill, ann.id, 5);
  await given.moved([parked], { action: 'park', to: { status: 'publicStorage', ...inSlot(holding) } });
  await giveBack(unaudited, ann.id, 'scrap');
  for (const [code, reason] of [
    [changed, 'changeLine'],
    [dull, 'grinding'],
    [away, 'grinding'],
  ] as const) {
    await giveBack(code, ann.id, reason);
    await audit(code, reason);
  }
  await given.moved([away], { action: 'sendOut', to: { status: 'grinding', ...atGrinder } });
  await admin.call(loading.load, { slotId: mill.slotId, quantity: 5 });
  await take(mill, bo.id, 2);

  const { rows } = await admin.call(toolBoard.list, { holderId: ann.id });
  const ones = { parked: 1, toAudit: 1, toPutBack: 1, toGrind: 1, atGrinder: 1, scrap: 1 };
  expect(rows).toMatchObject([{ inSlots: 3, inStorerooms: 4, inUse: 3, holders: 'Bo ×2, Ann ×1', ...ones, total: 16 }]);
  const totals = await admin.call(toolBoard.totals, {});
  const present = await db.selectFrom('tool').select('id').where('place', '<>', 'gone').execute();
  expect(boardColumns.reduce((sum, column) => sum + totals[column], 0)).toBe(present.length);
  expect((await (await reader(south)).call(toolBoard.list, {})).rows).toMatchObject([
    { productName: 'Insert', inSlots: 16, total: 16 },
    { productName: 'Mill', holders: 'Bo ×2', total: 2 },
  ]);
});

test('the purchase list buys whole packs of what the factory lacks, whatever fills are planned', async () => {
  const { admin, reader, act, north, store, mill, insert } = await monthEnd();
  await admin.call(products.edit, { ...mill.product, version: null, price: 120, minStock: 9 });
  await admin.call(products.edit, { ...insert.product, minStock: 29, packSize: 10 });
  const lacking = { productName: 'Insert', supplierName: 'Dealer', inStock: 16, lacking: 13, packs: 2, quantity: 20 };
  expect((await admin.call(purchaseList.list, {})).rows).toMatchObject([{ ...lacking, cost: 200 }]);
  expect((await (await reader(north)).call(purchaseList.list, {})).rows).toMatchObject([lacking]);

  await admin.call(products.edit, { ...mill.product, version: null, price: 120, minStock: 10 });
  await act((work) => addFill(work, { slotId: mill.slotId, quantity: 6, storeroomId: store.id, note: '' }));
  expect(await admin.call(purchaseList.sheet, {})).toMatchObject({
    rows: [
      { productName: 'Insert', lacking: 13, packs: 2, cost: 200 },
      { productName: 'Mill', lacking: 1, packs: 1, cost: 120 },
    ],
    totals: { quantity: 21, cost: 320 },
  });

  await admin.call(products.edit, { ...insert.product, version: null, minStock: 29, enabled: false });
  expect((await admin.call(purchaseList.list, {})).rows).toMatchObject([{ productName: 'Mill' }]);
});

test("a report's workbook has numbers, the causes and a totals row, and is named after its period", async () => {
  const { admin } = await monthEnd();
  const response = await admin.request(statement.export, { month: '2026-03' });
  expect(decodeURIComponent(response.headers.get('download-filename') ?? '')).toContain(
    'statement 2026-03 Provisional.xlsx',
  );
  expect(readSheet(new Uint8Array(await response.arrayBuffer())).rows).toMatchObject([
    { Product: 'Insert', Closing: 16, 'Lost or short ¥': 10 },
    { Product: 'Mill', Closing: 9, 'Reground ¥': 30 },
    { Product: 'Total', Closing: 25, 'Closing ¥': 1100 },
  ]);
  expect(readSheet(await admin.download(toolCost.machine.export, { beginTime: '2026-02-01' })).rows).toMatchObject([
    { Machine: 'Lathe', Cost: 230 },
    { Machine: 'No machine named', Cost: 30 },
    { Machine: 'Total', Cost: 260 },
  ]);
});
