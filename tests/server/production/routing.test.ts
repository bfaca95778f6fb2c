// An operation's set-up, machines, batch, supplier and checks: on the part, and on an order's own copy.
import { expect, test } from 'vitest';
import { suppliers } from '@shared/catalogue/suppliers';
import { machineGroups } from '@shared/plant/machine-groups';
import { machines } from '@shared/plant/machines';
import { dimensions } from '@shared/production/dimensions';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders } from '@shared/production/orders';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { routing } from '@shared/production/routing';
import { lastRuns } from '@server/production/last-runs';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

async function startRouting() {
  const shop = await startShop();
  const { admin, given } = shop;
  const [lathe, mill] = [await given.machine(), await given.machine()];
  const group = await admin.call(machineGroups.add, { name: 'Mills', machineIds: [mill.id] });
  const shaft = await admin.call(parts.add, {
    name: 'Shaft',
    drawingNumber: 'S-1',
    operations: [
      { name: 'Turn', seconds: 60, setupMinutes: 30, machineIds: [lathe.id], batch: 20, firstPiece: true },
      { name: 'Plate', seconds: 9, machineIds: [mill.id], supplierName: 'Acme Plating', leadDays: 3, price: 1.2345 },
      { name: 'Mill', seconds: 90, machineGroupId: group.id, leadDays: 5, inspected: true },
    ],
  });
  const stepsOf = async ({ id }) => (await admin.call(routing.ofOrder, { id })).operations;
  const linesOf = async ({ id }) => (await admin.call(productionOrders.get, { id })).timeline.map(({ what }) => what);
  return { ...shop, make: productionOf(shop), lathe, mill, group, shaft, stepsOf, linesOf };
}

test('an operation keeps its id and what an edit leaves out, and a new revision copies it', async () => {
  const { admin, given, lathe, group, shaft } = await startRouting();
  const [turn, plate, mill] = shaft.operations;
  expect(shaft.operations).toMatchObject([
    { seconds: 60, setupMinutes: 30, machineIds: [lathe.id], batch: 20, firstPiece: true, supplierId: null },
    { seconds: 0, machineIds: [], supplierName: 'Acme Plating', leadDays: 3, price: 1.2345 },
    { machineGroupId: group.id, leadDays: 0, inspected: false },
  ]);
  const edit = async (operations) => (await admin.call(parts.edit, { ...shaft, version: null, operations })).operations;

  const diameter = { name: 'Diameter', tolerance: '20±0.02' };
  await admin.call(dimensions.save, { partId: shaft.id, operations: [{ id: turn.id, dimensions: [diameter] }] });

  expect(await edit(shaft.operations)).toEqual(shaft.operations);
  const released = [mill, plate, turn].map(({ name, seconds }) => ({ name, seconds }));
  expect(await edit(released)).toEqual([mill, plate, turn]);
  expect(await edit(released.with(0, { name: 'Slot', seconds: 90 }))).toEqual([{ ...mill, name: 'Slot' }, plate, turn]);

  const [first, added, last] = await edit([
    { id: turn.id, name: 'Slot', seconds: 5, machineIds: [], batch: 0 },
    { id: null, name: 'Drill' },
    { id: mill.id, name: 'Turn', machineGroupId: null },
  ]);
  expect(first).toMatchObject({ id: turn.id, setupMinutes: 30, machineIds: [], batch: 0 });
  expect(added).toMatchObject({ supplierId: null, price: 0 });
  expect(added.id).not.toBe(plate.id);
  expect(last).toMatchObject({ id: mill.id, machineGroupId: null });

  const operations = [{ id: turn.id, name: 'Slot', seconds: 5 }];
  const revised = await admin.call(parts.add, { name: 'Shaft', drawingNumber: 'S-1', revision: 'B', operations });
  expect(revised.operations).toEqual([{ ...first, id: expect.toSatisfy((id) => id !== turn.id) }]);

  for (const part of [shaft, revised])
    expect((await admin.call(dimensions.ofPart, part)).operations[0].dimensions).toMatchObject([diameter]);

  const idle = await given.machine();
  await admin.call(machines.edit, { ...(await admin.call(machines.get, idle)), enabled: false });
  await expect(edit([{ name: 'Slot', machineIds: [idle.id] }])).rejects.toMatchObject({
    error: 'routing.error.disabled',
  });
  await expect(edit([{ name: 'Slot', supplierId: 999 }])).rejects.toMatchObject({ error: 'routing.error.gone' });
});

test("a part's changes reach its open orders only when asked, and leave an order's own values", async () => {
  const { admin, given, make, mill, shaft, stepsOf, linesOf } = await startRouting();
  const [own, cancelled] = [await make.order({ partId: shaft.id }), await make.order({ partId: shaft.id })];
  await admin.call(orderActions.cancel, { id: cancelled.id, reason: 'Not wanted' });
  await admin.call(routing.editOrder, { id: own.id, operations: [{ id: own.steps[0].id, machineIds: [mill.id] }] });
  const [turn, plate, last] = shaft.operations;
  const edit = (operations, more = {}) => admin.call(parts.edit, { ...shaft, version: null, operations, ...more });

  await edit([turn, plate, { ...last, setupMinutes: 15 }]);
  expect((await stepsOf(own))[2].setupMinutes).toBe(0);
  expect(await admin.call(routing.ofPart, shaft)).toMatchObject({ openOrders: 1 });

  const changed = [
    { ...turn, name: 'Rough', seconds: 45 },
    { ...plate, leadDays: 4 },
    { ...last, setupMinutes: 15 },
  ];
  const permissions = ['production:part:list', 'production:part:edit', 'production:order:change'];
  const elsewhere = await given.user({ permissions, orgId: await given.org('Other'), dataScope: '3' });
  expect(await elsewhere.call(routing.ofPart, shaft)).toMatchObject({ openOrders: 0 });
  await elsewhere.call(parts.edit, {
    ...shaft,
    version: null,
    operations: [turn, plate, changed[2]],
    updateOrders: true,
  });
  expect((await stepsOf(own))[2].setupMinutes).toBe(0);

  await edit(changed, { updateOrders: true });
  expect(await stepsOf(own)).toMatchObject([
    { name: 'Turn', seconds: 45, machineIds: [mill.id] },
    { leadDays: 4, price: 1.2345 },
    { setupMinutes: 15 },
  ]);
  expect(await linesOf(own)).toContain('Updated from the part: Turn, Plate, Mill');
  expect(await stepsOf(cancelled)).toMatchObject([{ seconds: 60 }, { leadDays: 3 }, { setupMinutes: 0 }]);

  // An operation that has begun stays in house with its times. One that has not loses its plan.
  const plain = await make.part(['Saw', 'Grind']);
  const running = await make.planned({ partId: plain.id });
  await make.report(running.plans[0].id, 5);
  const operations = plain.operations.map((one) => ({ ...one, supplierId: plate.supplierId, leadDays: 2 }));
  await admin.call(parts.edit, { ...plain, operations, updateOrders: true });
  expect(await stepsOf(running)).toMatchObject([
    { supplierId: null, plans: 1 },
    { supplierName: 'Acme Plating', leadDays: 2, plans: 0 },
  ]);
});

test('an unstarted operation is sent out or taken back in, and the plans, status and timeline follow', async () => {
  const { admin, given, make, lathe, stepsOf, linesOf } = await startRouting();
  const order = await make.planned({ operations: ['Saw', 'Turn', 'Grind'] });
  const [saw, turn, grind] = order.steps.map(({ id }) => id);
  const change = (...operations) => admin.attempt(routing.editOrder, { id: order.id, operations });
  const status = async () => (await make.row('productionOrder', order.id)).status;
  const out = { supplierName: 'acme plating', leadDays: 2, price: 7.77 };

  await change({ id: saw, seconds: 30, machineIds: [lathe.id], firstPiece: false }, { id: turn, ...out });
  expect(await stepsOf(order)).toMatchObject([{ seconds: 30 }, { supplierName: 'Acme Plating', plans: 0 }, {}]);
  expect(await linesOf(order)).toEqual(
    expect.arrayContaining([
      'Changed Saw. Cycle time (s): - → 30',
      `Changed Saw. Machines: - → ${lathe.name}`,
      'Turn is now done by Acme Plating',
      'Changed the price of Turn',
    ]),
  );
  expect(await status()).toBe(2);
  await change({ id: turn, supplierId: null });
  expect([await status(), (await stepsOf(order))[1]]).toMatchObject([1, { leadDays: 0, price: 0 }]);
  await change({ id: turn, ...out }, { id: grind, ...out });
  expect(await status()).toBe(2);

  const operator = await given.user({
    permissions: ['production:plan:list', 'production:output:report', 'production:order:list'],
  });
  const foreman = await given.user({ permissions: ['production:order:change'] });
  await foreman.call(routing.editOrder, { id: order.id, operations: [{ id: turn, price: 1 }] });
  const seen = [
    await operator.call(productionPlans.sheet, order),
    await operator.call(productionOrders.get, order),
    await foreman.call(routing.ofOrder, order),
  ];
  expect(JSON.stringify(seen)).not.toMatch(/7\.77|77700/);
  expect((await stepsOf(order))[1].price).toBe(7.77);

  // With output, it stays underway while the two that came back are planned one by one.
  await make.report(order.plans[0].id, 10);
  expect(await change({ id: saw, ...out })).toMatchObject({ error: 'routing.error.begunHere' });
  await change({ id: turn, supplierId: null }, { id: grind, supplierId: null });
  const plan = { stepId: turn, machineId: lathe.id, quantity: 100, startAt: make.at(-2), endAt: make.at(2) };
  const { ids } = await admin.call(planning.add, { orderId: order.id, plans: [plan] });
  expect(await status()).toBe(2);
  await make.report(ids[0], 4);
  expect(await change({ id: saw, inspected: true })).toMatchObject({ error: 'routing.error.passedOn' });
  expect(await change({ id: turn, inspected: true })).toMatchObject({ code: 200 });
  expect(await change({ id: 999_999, seconds: 1 })).toMatchObject({ error: 'common.error.choiceGone' });
});

test('the last run is the latest order with reports, less its set-up, and names every machine used', async () => {
  const { admin, db, make, given } = await startRouting();
  const operations = [{ name: 'Turn', setupMinutes: 30 }, { name: 'Mill' }];
  const { id: partId } = await make.part([], { operations });
  const [older, newer, voided] = [
    await make.planned({ partId }),
    await make.planned({ partId }),
    await make.planned({ partId }),
  ];
  const other = await given.machine();
  await make.report(older.plans[0].id, 10, { startAt: make.at(-2), endAt: make.at(-1.5) });
  await make.report(newer.plans[0].id, 40, { startAt: make.at(-2), endAt: make.at(-1), scrap: 5 });
  await make.report(newer.plans[0].id, 45, { machineId: other.id });
  const mistake = await make.report(voided.plans[0].id, 1);
  await admin.call(reporting.void, { id: mistake.id, reason: 'Wrong order' });

  // Two hours, less half an hour, for 90 pieces.
  const machineIds = [other.id, newer.plans[0].machineId, older.plans[0].machineId];
  const run = { name: 'Turn', seconds: 60, orderCode: newer.code };
  expect(await lastRuns(db, { workingSpans: (_, span) => [span], downtimes: [] }, [partId])).toEqual([
    { ...run, partId, machineIds },
  ]);
  expect((await admin.call(routing.ofPart, { id: partId })).lastRuns).toEqual([run]);
});

test('what an operation names is not deleted, and the refusal says which part or order names it', async () => {
  const { admin, make, lathe, group, shaft } = await startRouting();
  const order = await make.order({ partId: shaft.id });
  const named = [
    [machines, lathe.id],
    [machineGroups, group.id],
    [suppliers, shaft.operations[1].supplierId],
  ] as const;
  async function refusals() {
    const said = [];
    for (const [{ remove }, id] of named) said.push(await admin.attempt(remove, { ids: [id] }));
    return said.map(({ code, msg }) => (code === 200 ? 'deleted' : msg));
  }

  expect(await refusals()).toEqual(
    ['Turn', 'Mill', 'Plate'].map((name) => expect.stringContaining(`“${name}” of Shaft (S-1)`)),
  );
  await admin.call(parts.edit, { ...shaft, operations: [{ id: null, name: 'All in one' }] });
  expect(await refusals()).toEqual(named.map(() => expect.stringContaining(`of order ${order.code}`)));
  await admin.call(orderActions.cancel, { id: order.id, reason: 'Not wanted' });
  expect(await refusals()).toEqual(['deleted', 'deleted', expect.stringContaining('Acme Plating')]);
});

test("a machine names its group, and a workshop chooses only its own of a group's machines", async () => {
  const { admin, given, companyId, mill, group } = await startRouting();
  const orgId = await given.org('Milling');
  const form = { code: 'M-9', name: 'Mill 9', orgId };
  const own = await admin.call(machines.add, { ...form, groupName: ' ＭILLS' });
  expect(own).toMatchObject({ groupId: group.id, groupName: 'Mills' });
  expect(await admin.call(machines.edit, { ...form, id: own.id })).toMatchObject({ groupName: 'Mills' });
  await admin.call(machines.add, { code: 'G-1', name: 'Grinder', orgId: companyId, groupName: 'Grinders' });
  expect(await admin.attempt(machineGroups.edit, { id: group.id, name: 'grinders' })).toMatchObject({
    error: 'common.error.taken',
  });

  const permissions = ['list', 'query', 'edit', 'remove'].map((action) => `cutter:machine:${action}`);
  const foreman = await given.user({ permissions, orgId, dataScope: '3' });
  expect(await foreman.call(machineGroups.get, group)).toMatchObject({ machineNames: 'Mill 9' });
  await foreman.call(machineGroups.edit, { id: group.id, name: 'VMCs', machineIds: [] });
  expect(await admin.call(machineGroups.get, group)).toMatchObject({ name: 'VMCs', machineIds: [mill.id] });
  const taking = await foreman.attempt(machineGroups.edit, { id: group.id, name: 'VMCs', machineIds: [mill.id] });
  expect(taking).toMatchObject({ code: 403 });
  expect(await foreman.attempt(machineGroups.remove, { ids: [group.id] })).toMatchObject({
    error: 'machineGroup.error.othersMachines',
  });
});
