import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { barcodes } from '@shared/catalogue/barcodes';
import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { lookAlikes, merging } from '@shared/catalogue/merging';
import { productImport, products } from '@shared/catalogue/products';
import { supplierPrices } from '@shared/catalogue/prices';
import { purchaseOrders } from '@shared/purchasing/orders';
import { suppliers } from '@shared/catalogue/suppliers';
import { substitutes } from '@shared/catalogue/substitutes';
import { day } from '@shared/core/time';
import { counter as counterRoutes } from '@shared/crib/counter';
import { counts } from '@shared/crib/counts';
import { losses } from '@shared/crib/losses';
import { movements } from '@shared/crib/movements';
import { newOrders } from '@shared/crib/new-orders';
import { tools } from '@shared/crib/tools';
import { bins } from '@shared/stock/bins';
import { productStock } from '@shared/stock/product-stock';
import { replenishmentImport } from '@shared/stock/slot-import';
import { stores } from '@shared/stock/stores';
import { limits } from '@shared/tooling/limits';
import { reviewOverdue } from '@server/crib/loans/tool-alarms';
import { ledgerOf, startLinkedShop } from '../../support/cabinet';
import { onPostgres } from '../../support/databases';
import { startTwins } from '../../support/merging';
import { productionOf } from '../../support/production';
import { importerOf } from '../../support/sheets';
import { startShop } from '../../support/shop';
import { listTools } from '../../support/tool-lists';

/** After a merge, no row names the merged product in these columns. */
const moved = [
  'alarm.productId',
  'approvalRequest.productId',
  'binProduct.productId',
  'distinctPair.otherId',
  'distinctPair.productId',
  'fillPlan.productId',
  'limitEvent.productId',
  'limitRule.productId',
  'product.mergedIntoId',
  'productBarcode.productId',
  'productSubstitute.productId',
  'productSubstitute.substituteId',
  'purchaseOrderLine.productId',
  'slot.productId',
  'supplierProduct.productId',
  'tool.productId',
  'toolLine.productId',
  'toolTotal.productId',
  'workOrderLine.productId',
];

/** History, which stays as it was written and is read through the merge. The lines of open counts do move. */
const left = [
  'countLine.productId',
  'formerToolLine.productId',
  'monthMerge.productId',
  'supplierPrice.productId',
  'monthProduct.productId',
  'monthStock.productId',
  'monthToolRate.productId',
  'movement.productId',
  'consignmentEntry.productId',
  'productMerge.intoId',
  'productMerge.productId',
  'statementLine.productId',
  'toolUsage.productId',
];

/** Worked out from the ledger. The tests of tool life show that it follows a merge. */
const derived = ['usageTake.productId'];

test.skipIf(onPostgres())(
  'every column that names a product is either moved by a merge or left on purpose',
  async () => {
    const { db } = await startShop();
    const { rows } = await sql<{ name: string }>`
    select owner.name || '.' || field.name as name from sqlite_schema as owner, pragma_table_info(owner.name) as field
    where owner.type = 'table' and (field.name like '%productId' or field.name in (
      select "from" from pragma_foreign_key_list(owner.name) where "table" = 'product'))`.execute(db);
    expect(rows.map(({ name }) => name).sort()).toEqual([...moved, ...left, ...derived].sort());
  },
);

test('a merge passes on every piece at its own cost, and whatever else names the product', async () => {
  const twins = await startTwins();
  const { admin, counter, worker, db, given, clock, a, b, pair, storeroomId, take, merge } = twins;
  const [c, other] = [await given.product(), await given.product()];
  await merge({ fromId: c.id, intoId: b.productId });
  await admin.call(products.edit, { ...b.product, version: null, minStock: 30, material: 'HSS' });
  await admin.call(lookAlikes.dismiss, { firstId: b.productId, secondId: other.id });
  await admin.call(lookAlikes.dismiss, { firstId: a.productId, secondId: b.productId });
  await admin.call(limits.add, { kind: 'oldForNew', productId: b.productId });
  await take(a, 1);
  await take(b, 3);
  await admin.call(tools.return, { productId: b.productId, quantity: 1, userId: worker.id, reason: 'scrap' });
  await admin.call(stores.opening, {
    status: 'grinding',
    orgId: twins.companyId,
    lines: [{ productId: b.productId, quantity: 1 }],
  });
  await counter.call(losses.declare, {
    productId: b.productId,
    status: 'unused',
    place: 'storeroom',
    placeId: storeroomId,
    quantity: 1,
    note: 'Gone',
  });
  await admin.call(newOrders.replenish, {
    name: 'Fill',
    receiverId: worker.id,
    lines: [{ slotId: b.slotId, quantity: 2 }],
  });
  await admin.call(bins.place, { storeroomId, productId: a.productId, names: ['A-1'] });
  await admin.call(bins.place, { storeroomId, productId: b.productId, names: ['A-1', 'B-2'] });
  await admin.call(barcodes.attach, { productId: b.productId, code: 'BOX-OF-B', quantity: 10 });
  const seller = await admin.call(suppliers.add, { name: 'Second source' });
  await admin.call(supplierPrices.save, { supplierId: seller.id, productId: b.productId, price: 5 });
  await admin.call(purchaseOrders.add, { supplierId: seller.id, lines: [{ productId: b.productId, quantity: 4 }] });
  for (const substituteId of [a.productId, other.id])
    await admin.call(substitutes.add, { productId: b.productId, substituteId });
  await listTools(twins, (await productionOf(twins).part()).id, [{ productId: b.productId }]);
  clock.advance(8 * day);
  for (const { productId } of [a, b]) await twins.act((work) => reviewOverdue(work, productId));

  async function naming(id: number) {
    const found = [];
    for (const name of moved) {
      const [table, column] = name.split('.');
      const { rows } = await sql`select 1 from ${sql.id(table)} where ${sql.id(column)} = ${id}`.execute(db);
      if (rows.length > 0) found.push(name);
    }
    return found;
  }
  const pieces = () =>
    db.selectFrom('tool').select(['code', 'status', 'place', 'placeId', 'cost']).orderBy('id').execute();
  const ledger = () => db.selectFrom('movement').selectAll().orderBy('id').execute();
  const before = [await pieces(), await ledger()];
  expect(await naming(b.productId)).toEqual(moved);
  const preview = await admin.call(merging.preview, pair);
  expect(preview).toMatchObject({ from: { stock: 7 }, into: { stock: 9 }, mayDiffer: true, obstacles: [] });
  expect(Object.fromEntries(preview.moves.map(({ kind, quantity }) => [kind, quantity]))).toEqual({
    inStorerooms: 5,
    inSlots: 2,
    toolLines: 1,
    inUse: 2,
    returned: 1,
    atGrinder: 1,
    limits: 1,
    purchaseOrders: 1,
    movements: 6,
    slots: 1,
    fills: 1,
    approvals: 1,
    orders: 1,
    bins: 2,
    barcodes: 1,
    substitutes: 1,
  });

  await merge();

  expect(await naming(b.productId)).toEqual([]);
  expect([await pieces(), await ledger()]).toEqual(before);
  expect((await admin.call(productStock.list, { productId: a.productId })).rows).toMatchObject([
    { quantity: 16, value: 1460, minStock: 30 },
  ]);
  expect((await admin.call(movements.list, { productId: a.productId })).total).toBe(9);
  expect((await admin.call(products.list, {})).rows).toMatchObject([
    { id: other.id },
    { id: a.productId, price: 100, material: 'HSS' },
  ]);
  const alarms = await db
    .selectFrom('alarm')
    .select(['kind', 'subject'])
    .where('endedAt', 'is', null)
    .orderBy('kind')
    .execute();
  expect(alarms).toEqual([
    { kind: 'belowMinimum', subject: String(a.productId) },
    { kind: 'lowStock', subject: `${b.slotId}/${a.productId}` },
    { kind: 'toolOverdue', subject: `${a.productId}/${worker.id}` },
  ]);
  expect(await admin.call(substitutes.ofProduct, { productId: other.id })).toMatchObject([
    { productId: a.productId, replaces: true, isReplaced: true },
  ]);
  for (const text of ['BOX-OF-B', 'B-1'])
    expect(await admin.call(barcodes.read, { text })).toMatchObject({ productId: a.productId });
  expect((await admin.call(stores.list, { productId: a.productId })).rows[0].bins).toBe('A-1, B-2');
  const { merged } = await admin.call(lookAlikes.ofProduct, { id: a.productId });
  expect(merged.map(({ id }) => id)).toEqual([c.id, b.productId]);
  await twins.expectClean();
});

test('a merged product’s id and code go on meaning the one that stays', async () => {
  const { admin, shop, a, b, storeroomId, worker, merge, inStoreroom, expectClean } = await startTwins();
  await merge();
  const id = a.productId;
  await admin.call(products.edit, { ...a.product, version: null, price: 101 });

  expect(await admin.call(products.get, { id: b.productId })).toMatchObject({ id });
  for (const search of [{ materialCode: 'B-1' }, { keyword: 'b-1' }, { keyword: 'cutter' }, { productId: b.productId }])
    expect((await admin.call(products.list, search)).rows).toMatchObject([{ id }]);
  expect(await admin.call(products.options, { keyword: 'B-1' })).toMatchObject([{ value: id }]);
  expect((await admin.call(movements.list, { productName: 'Mill' })).total).toBe(4);
  const { piles } = await admin.call(counterRoutes.scan, { text: 'B-1', mode: 'take', userId: worker.id });
  expect(new Set(piles.map(({ productId }) => productId))).toEqual(new Set([id]));
  await admin.call(stores.receive, { storeroomId, lines: [{ productId: b.productId, quantity: 2 }] });
  expect((await admin.call(productStock.list, {})).rows).toMatchObject([{ id, quantity: 22 }]);
  expect(await inStoreroom()).toBe(12);

  const oldRow = [
    ['Material code', 'Product name', 'Specification', 'Category', 'Brand', 'Price', 'Supplier', 'Supplier contact'],
    ['B-1', 'Cutter', b.product.specification, b.product.categoryName, b.product.brandName, 80, 'Dealer', '555'],
  ];
  expect(await importerOf(shop.admin, productImport).run(oldRow, { updateSupport: true })).toMatchObject({
    added: 0,
    updated: 0,
  });
  const fill = [
    ['Position', 'Material code', 'Quantity'],
    [b.takeSlots[0].position, 'B-1', 2],
  ];
  expect(await importerOf(shop.admin, replenishmentImport).errors(fill, { id: b.cabinet.id })).toEqual([]);

  const { productName, specification, brandId } = b.product;
  expect((await admin.attempt(products.add, { productName, specification, brandId })).msg).toContain('as A-1');
  expect((await admin.attempt(products.edit, { ...b.product, version: null })).msg).toContain(
    'B-1 has been merged into',
  );
  expect((await admin.attempt(products.remove, { ids: [b.productId] })).error).toBe('merge.error.gone');
  await admin.call(brands.remove, { ids: [brandId] });
  await admin.call(categories.remove, { ids: [b.product.categoryId] });
  await expectClean();

  const [unused, twin] = [await shop.given.product(), await shop.given.product()];
  await merge({ fromId: twin.id, intoId: unused.id });
  await admin.call(products.remove, { ids: [unused.id] });
});

test('a merge needs its permission over the whole factory, and two products that fit', async () => {
  const { admin, given, a, b, pair, companyId } = await startTwins();
  const refusal = async (fromId: number, intoId: number, more = {}) =>
    (await admin.attempt(merging.merge, { fromId, intoId, ...more })).error;
  expect((await (await given.user({ role: 'attendant' })).attempt(merging.merge, pair)).code).toBe(403);
  const local = await given.user({ permissions: ['cutter:product:merge'], dataScope: '2', scopeOrgIds: [companyId] });
  expect((await local.attempt(merging.merge, pair)).error).toBe('merge.error.wholeFactory');

  const [consumable, marked] = [await given.product({ kind: 'consumable' }), await given.product({ marked: true })];
  expect(await refusal(b.productId, b.productId)).toBe('merge.error.itself');
  expect(await refusal(b.productId, consumable.id)).toBe('merge.error.otherKind');
  expect(await refusal(b.productId, marked.id)).toBe('merge.error.otherMarking');
  expect(await refusal(b.productId, (await given.product({ enabled: false })).id)).toBe('merge.error.intoDisabled');
  expect(await refusal(b.productId, a.productId, { intoVersion: 7 })).toBe('common.error.stale');
  expect(await refusal(consumable.id, a.productId), 'one that never had a piece').toBeUndefined();
  expect(await refusal(b.productId, consumable.id)).toBe('merge.error.gone');
});

test('merged gauges keep the shorter calibration interval, and share one alarm for their missing dates', async () => {
  const { admin, db, given } = await startShop();
  const { id: storeroomId } = await given.storeroom();
  const [a, b] = [
    await given.product({ kind: 'lent', marked: true }),
    await given.product({ kind: 'lent', calibrationMonths: 6 }),
  ];
  for (const { id } of [a, b]) await given.received(storeroomId, id, 1, 100);
  await admin.call(merging.merge, { fromId: b.id, intoId: a.id });
  expect(await admin.call(products.get, { id: a.id })).toMatchObject({ calibrationMonths: 6 });
  expect(
    await db.selectFrom('alarm').select(['kind', 'productId', 'facts']).where('endedAt', 'is', null).execute(),
  ).toEqual([{ kind: 'calibrationMissing', productId: a.id, facts: '{"quantity":2}' }]);
});

test('takes, receipts, counts and other merges at the same moment all end under the product that stays', async () => {
  const { shop, db, given, a, b, pair, storeroomId, worker, expectClean } = await startTwins();
  const c = await given.product();
  const { attempt } = shop.admin;
  const busy = () => [
    attempt(tools.take, { slotId: b.slotId, quantity: 1, userId: worker.id }),
    attempt(tools.issue, { storeroomId, productId: b.productId, quantity: 1, userId: worker.id }),
    attempt(stores.receive, {
      storeroomId,
      lines: [b.productId, c.id].map((productId) => ({ productId, quantity: 1 })),
    }),
  ];
  const answers = await Promise.all([
    ...busy(),
    attempt(merging.merge, pair),
    ...busy(),
    attempt(counts.start, { storeroomId }),
    attempt(merging.merge, { fromId: c.id, intoId: a.productId }),
    ...busy(),
  ]);
  expect(answers.filter(({ code }) => code !== 200)).toEqual([]);
  for (const table of ['tool', 'countLine'] as const)
    expect(await db.selectFrom(table).select('productId').distinct().execute()).toEqual([{ productId: a.productId }]);
  await expectClean();
});

test('a cabinet is told of a merge, and its events that name the merged product are booked', async () => {
  const { admin, given, device, slot, operator, kept } = await startLinkedShop();
  const { id } = await given.product();
  await admin.call(merging.merge, { fromId: slot.productId, intoId: id });
  await device.next('layout', (layout) => JSON.stringify(layout).includes(`"product":{"id":${id},`));

  const event = { product: slot.productId, person: operator.id, quantity: 1 };
  await device.report({ ...event, type: 'take', slot: slot.slotId });
  await device.report({ ...event, type: 'return', slot: slot.returnSlots[0].id, reason: 'scrap' });
  expect(await kept()).toEqual([]);
  expect((await ledgerOf(admin)).slice(-2)).toMatchObject([
    { action: 'take', productId: id },
    { action: 'return', productId: id },
  ]);
});
