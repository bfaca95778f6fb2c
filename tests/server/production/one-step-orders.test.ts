import { expect, test } from 'vitest';
import { productionLookups } from '@shared/production/lookups';
import { productionOrders } from '@shared/production/orders';
import { partRequestActions, partRequestImport } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { productionOf } from '../../support/production';
import { counted, importerOf } from '../../support/sheets';
import { startShop } from '../../support/shop';

test('whoever may raise and accept an order does both at once, within the scope in which they accept', async () => {
  const shop = await startShop();
  const { admin, given, db } = shop;
  const { id: partId } = await productionOf(shop).part(['Turn'], { drawingNumber: 'CD-01' });
  const [milling, turning] = [await given.org('Milling'), await given.org('Turning')];
  const raising = ['workorder:workorder:add', 'workorder:workorder:import'];
  const [clerk, lead] = [
    await given.user({ permissions: raising }),
    await given.user({ permissions: raising, orgId: milling }),
  ];
  const roleId = await given.role({ permissions: ['workorder:wait:accept'], dataScope: '3' });
  await db.insertInto('userRole').values({ userId: lead.id, roleId }).execute();
  const form = { partId, quantity: 5, dueDate: '2026-04-01', accept: true };
  const statuses = async () => (await admin.call(partRequests.list)).rows.map(({ status }) => status).toReversed();

  expect((await clerk.attempt(partRequestActions.add, form)).error).toBe('common.error.forbidden');
  expect((await lead.attempt(partRequestActions.add, { ...form, orgId: turning })).error).toBe(
    'productionWorkOrder.error.notYoursToAccept',
  );
  expect(await statuses()).toEqual([]);

  const { order } = await lead.call(partRequestActions.add, form);
  expect(await admin.call(productionOrders.get, order)).toMatchObject({
    status: 1,
    steps: [{ name: 'Turn' }],
    timeline: [
      { who: lead.userName, what: expect.stringContaining(order.code) },
      { who: lead.userName, what: expect.stringContaining('created') },
    ],
  });
  expect(await lead.call(partRequestActions.add, { ...form, accept: undefined })).not.toHaveProperty('order');
  expect(await statuses()).toEqual(['accepted', 'waiting']);

  const { run, preview, errors } = importerOf(lead, partRequestImport, { accept: true });
  const sheet = (workshop: string) => [
    ['图号', '数量', '交期', '车间'],
    ['CD-01', 7, '2026/5/1', 'Milling'],
    ['CD-01', 8, '2026/5/2', workshop],
  ];
  expect(await errors(sheet('Turning'))).toEqual([expect.stringMatching(/^3 .*You cannot accept orders/)]);
  await preview(sheet('Milling'));
  expect(await statuses()).toHaveLength(2);
  expect(await run(sheet('Milling'))).toMatchObject(counted(2, 0, 0));
  expect(await run(sheet('Milling'))).toMatchObject(counted(0, 0, 2));
  await importerOf(lead, partRequestImport).run(sheet('Milling').with(2, ['CD-01', 9, '2026/5/3', 'Milling']));
  expect(await statuses()).toEqual(['accepted', 'waiting', 'accepted', 'accepted', 'waiting']);
});

test("the planner's picker offers first the orders that wait for a plan, the most pressing on top", async () => {
  const shop = await startShop();
  const make = productionOf(shop);
  const planned = await make.planned({ dueDate: '2026-03-11' });
  const [later, sooner] = [await make.order({ dueDate: '2026-05-01' }), await make.order({ dueDate: '2026-04-01' })];
  const elsewhere = await shop.given.user({ role: 'planner', orgId: await shop.given.org() });
  await shop.db.updateTable('role').set({ dataScope: '3' }).where('id', '=', elsewhere.roleId).execute();

  expect(await shop.admin.call(productionLookups.ordersToPlan, {})).toEqual([
    { value: sooner.id, label: sooner.code, hint: 'Part 3 · To plan' },
    { value: later.id, label: later.code, hint: 'Part 2 · To plan' },
    { value: planned.id, label: planned.code, hint: 'Part 1' },
  ]);
  expect(await elsewhere.call(productionLookups.ordersToPlan, {})).toEqual([]);
});
