// Every figure here follows from the rules in docs/buying.md.
import { expect, test } from 'vitest';
import { dashboard } from '@shared/boards/dashboard';
import { products } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { day } from '@shared/core/time';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { planning } from '@shared/production/planning';
import { purchaseOrders } from '@shared/purchasing/orders';
import { acceptProposal, purchaseList } from '@shared/purchasing/proposal';
import { toolNeed } from '@shared/tooling/tool-need';
import { schedulingShop } from '../../../support/scheduling';
import { startShop } from '../../../support/shop';
import { listTools } from '../../../support/tool-lists';

const rowOf = async (client, productId: number) =>
  (await client.call(purchaseList.list, { productId, show: 'all' })).rows[0];
const linesOf = (rows) => rows.map((row) => ({ ...row, seenOnOrder: row.onOrder + row.drafted }));

test('regular use is bought ahead of its lead time, and a one-off, a loan, a wrong take and a void are not', async () => {
  const { admin, given, clock, as } = await startShop();
  const { id: storeroomId } = await given.storeroom();
  const supervisor = await given.user({ role: 'supervisor' });
  await admin.call(suppliers.add, { name: 'Far', leadDays: 14 });
  async function stocked(quantity: number, form: object) {
    const { id } = await given.product(form);
    return { id, codes: await given.received(storeroomId, id, quantity) };
  }
  const insert = await stocked(90, { productName: 'Insert', kind: 'consumable', supplierName: 'Far', packSize: 10 });
  const [tap, gauge] = [await stocked(20, { kind: 'consumable' }), await stocked(4, { kind: 'lent' })];
  const mill = await stocked(12, { minStock: 10 });
  let client = admin;
  const issue = ({ id }, quantity: number) => client.call(tools.issue, { storeroomId, productId: id, quantity });
  await issue(tap, 10);
  for (const [week, quantity] of [10, 18, 10, 18].entries()) {
    if (week > 0) clock.advance(7 * day);
    client = await as(supervisor.id);
    await issue(insert, quantity);
    await issue(gauge, 1);
    if (week === 0) await issue(tap, 10);
  }
  await issue(insert, 30);
  await client.call(movements.void, { id: (await client.call(movements.list)).rows[0].id, note: 'Mistyped' });
  clock.advance(6 * day);
  client = await as(supervisor.id);

  // The weeks lie 4 from their mean of 14, so their spread is √(64 ÷ 3).
  expect((await client.call(purchaseList.list, {})).rows).toMatchObject([
    {
      productName: 'Insert',
      used: 56,
      days: 28,
      dailyUse: 2,
      weeklySpread: 4.62,
      leadDays: 14,
      leadUse: 28,
      safetyStock: 13,
      reorderPoint: 41,
      inStock: 34,
      target: 55,
      lacking: 21,
      packs: 3,
      quantity: 30,
      cost: 375,
      runsOutOn: '2026-04-23',
      why: '34 free is below 41: at 2 a day, a 14-day wait for a delivery uses 28, and 13 more are kept in case.',
    },
  ]);
  expect(await rowOf(client, tap.id)).toMatchObject({
    used: 20,
    dailyUse: 0,
    inStock: 0,
    quantity: 0,
    runsOutOn: null,
  });
  expect(await rowOf(client, gauge.id)).toMatchObject({ used: 0, inStock: 4, quantity: 0 });

  await issue(mill, 6);
  const [wrong, blunt] = [mill.codes.slice(0, 1), mill.codes.slice(1, 6)];
  const inStore = { place: 'storeroom', placeId: storeroomId } as const;
  await given.moved([...wrong, ...blunt], { action: 'return', to: { status: 'unconfirmed', ...inStore } });
  await given.moved(wrong, { action: 'auditPass', to: { status: 'takenIncorrectly', ...inStore } });
  await given.moved(wrong, { action: 'putBack', to: { status: 'unused', ...inStore } });
  await given.moved(blunt, { action: 'auditPass', to: { status: 'grinding', ...inStore } });
  expect(await rowOf(client, mill.id)).toMatchObject({ used: 5, inStock: 7, atGrinder: 0, quantity: 3 });
  await given.moved(blunt.slice(0, 2), {
    action: 'sendOut',
    to: { status: 'grinding', place: 'grinder', placeId: null },
  });
  expect(await rowOf(client, mill.id)).toMatchObject({
    quantity: 1,
    why: '7 free + 2 at the grinder is below the minimum of 10.',
  });
});

test('one click drafts for each supplier, and what is drafted or on order is never proposed again', async () => {
  const { admin, given } = await startShop();
  const mill = await given.product({ productName: 'Mill', minStock: 5 });
  const insert = await given.product({ productName: 'Insert', minStock: 13, packSize: 10, supplierName: 'East' });
  const tap = await given.product({ productName: 'Tap', minStock: 2, supplierName: '', supplierContact: '' });
  const spare = await given.product({ productName: 'Spare' });
  const toBuy = async (query = {}) => (await admin.call(purchaseList.list, query)).rows;
  const seen = await toBuy();
  expect(seen).toMatchObject([
    { productName: 'Tap', needsSupplier: true, supplierId: null, quantity: 2 },
    { productName: 'Mill', needsSupplier: false, lacking: 5, why: '0 free is below the minimum of 5.' },
    { productName: 'Insert', lacking: 13, quantity: 20, runsOutOn: null },
  ]);
  expect(await admin.attempt(acceptProposal, { lines: linesOf(seen) })).toMatchObject({ code: 400 });

  const lines = linesOf([{ ...seen[0], supplierId: insert.supplierId }, { ...seen[1], quantity: 3 }, seen[2]]);
  const operator = await given.user({ role: 'operator' });
  expect(await operator.attempt(acceptProposal, { lines })).toMatchObject({ code: 403 });
  const clicks = await Promise.all([1, 2].map(() => admin.call(acceptProposal, { lines })));
  expect(clicks.flatMap(({ orderIds }) => orderIds)).toHaveLength(2);
  const drafts = (await admin.call(purchaseOrders.list, { orderByColumn: 'supplierName' })).rows;
  expect(drafts).toMatchObject([
    { supplierName: 'Dealer', status: 'draft', quantity: 3 },
    { supplierName: 'East', status: 'draft', quantity: 22 },
  ]);
  expect(await toBuy()).toMatchObject([
    { productId: mill.id, quantity: 2, why: '0 free + 3 in drafts is below the minimum of 5.' },
  ]);

  await admin.call(purchaseOrders.place, { id: drafts[1].id });
  expect(await rowOf(admin, insert.id)).toMatchObject({ onOrder: 20, drafted: 0, quantity: 0 });
  expect(await rowOf(admin, tap.id), 'it is bought where it was last ordered').toMatchObject({
    supplierName: 'East',
    needsSupplier: false,
  });
  expect([(await toBuy({ show: 'belowMinimum' })).length, (await admin.call(dashboard)).belowMinimum]).toEqual([3, 3]);
  await admin.call(purchaseOrders.cancel, { id: drafts[1].id });
  expect(await admin.call(purchaseList.totals, {})).toMatchObject({ quantity: 24 });

  const east = (await admin.call(suppliers.list, { name: 'East' })).rows[0];
  await admin.call(suppliers.edit, { ...east, enabled: false });
  expect(await rowOf(admin, insert.id)).toMatchObject({ needsSupplier: true });
  expect((await admin.attempt(acceptProposal, { lines })).msg).toContain('East');

  const permissions = ['cutter:purchase:list', 'cutter:inventory:list'];
  const ofWorkshop = await given.user({ permissions, dataScope: '3', orgId: await given.org() });
  expect([await rowOf(admin, spare.id), await rowOf(ofWorkshop, spare.id)]).toMatchObject([{ quantity: 0 }, undefined]);
  await admin.call(products.edit, { ...mill, version: null, enabled: false });
  expect(await rowOf(admin, mill.id)).toBeUndefined();
});

test('jobs add only what they need beyond the daily use, a far job waits, and one gauge serves jobs in turn', async () => {
  const shop = await schedulingShop();
  const { given, make, machine, clock } = shop;
  const { id: storeroomId } = await given.storeroom();
  const worker = await given.user({ role: 'operator' });
  const { admin } = shop;
  const insert = (await given.product({ productName: 'Insert', kind: 'consumable' })).id;
  const gauge = (await given.product({ productName: 'Gauge', kind: 'lent' })).id;
  const tap = (await given.product({ productName: 'Tap', kind: 'consumable' })).id;
  await given.received(storeroomId, insert, 24);
  async function job(lines, quantity: number, date: string) {
    const partId = await shop.part([{ name: 'Turn', seconds: 60, on: ['Lathe 1'] }]);
    await listTools(shop, partId, lines);
    const { id, steps } = await make.order({ partId, quantity });
    const times = { startAt: `${date} 08:00:00`, endAt: `${date} 12:00:00` };
    const plan = { stepId: steps[0].id, machineId: machine['Lathe 1'], operatorId: worker.id, quantity, ...times };
    await admin.call(planning.add, { orderId: id, plans: [plan] });
  }
  const oneEach = (productId: number) => ({ productId, mounted: 1, edges: 1, piecesPerEdge: 1 });
  await job([oneEach(insert), { productId: gauge, mounted: 1 }], 4, '2026-03-19');
  await job([oneEach(insert), { productId: gauge, mounted: 1 }], 26, '2026-03-20');
  await job([oneEach(tap)], 6, '2026-05-12');
  const short = (await admin.call(toolNeed.shortages, {})).rows;
  expect(short.map((row) => [row.productName, row.short])).toEqual([
    ['Gauge', 1],
    ['Insert', 6],
    ['Tap', 6],
  ]);
  expect((await admin.call(purchaseList.list, {})).rows).toMatchObject([
    { productName: 'Gauge', quantity: 1, runsOutOn: '2026-03-19' },
    { productName: 'Insert', jobNeed: 30, extraNeed: 30, quantity: 6, runsOutOn: '2026-03-20' },
  ]);
  expect(await rowOf(admin, tap)).toMatchObject({ quantity: 0, laterShort: 6, runsOutOn: '2026-05-12' });

  const supervisor = await given.user({ role: 'supervisor' });
  await admin.call(tools.issue, { storeroomId, productId: insert, quantity: 7 });
  clock.advance(7 * day);
  const client = await shop.as(supervisor.id);
  await client.call(tools.issue, { storeroomId, productId: insert, quantity: 7 });
  expect(await rowOf(client, insert)).toMatchObject({
    dailyUse: 1,
    leadUse: 7,
    jobNeed: 30,
    extraNeed: 23,
    safetyStock: 1,
    reorderPoint: 31,
    quantity: 21,
    why: '10 free is below 31, because the jobs of the next 21 days need 30.',
  });
});
