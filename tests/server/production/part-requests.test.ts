import { expect, test } from 'vitest';
import { productionOrders } from '@shared/production/orders';
import { parts } from '@shared/production/parts';
import { reminderTotals } from '@shared/production/reminders';
import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

async function start() {
  const shop = await startShop();
  const detailsOf = (id: number) => shop.admin.call(partRequests.get, { id });
  return { ...shop, make: productionOf(shop), detailsOf };
}

const actions = ['edit', 'accept', 'sendBack', 'resubmit', 'withdraw'] as const;

test('a work order does what its status allows, and a refusal changes nothing', async () => {
  const { admin, make, detailsOf } = await start();
  const { id: partId } = await make.part();
  const form = { partId, quantity: 7, dueDate: '2026-04-01', reason: 'Why' };
  const reachedBy = { waiting: undefined, sentBack: 'sendBack', accepted: 'accept', withdrawn: 'withdraw' };

  const table = {};
  for (const [status, step] of Object.entries(reachedBy)) {
    table[status] = {};
    for (const action of actions) {
      const { id, code } = await make.partRequest({ partId });
      if (step) await admin.call(partRequestActions[step], { id, ...form });
      const before = await detailsOf(id);
      const reply = await admin.attempt(partRequestActions[action], { id, ...form });
      const after = await detailsOf(id);
      if (reply.code === 200) table[status][action] = after.status;
      else
        expect({ ...reply, after }).toMatchObject({
          error: 'production.error.wrongStatus',
          msg: expect.stringContaining(code),
          after: before,
        });
    }
  }

  expect(table).toEqual({
    waiting: { edit: 'waiting', accept: 'accepted', sendBack: 'sentBack', withdraw: 'withdrawn' },
    sentBack: { edit: 'sentBack', resubmit: 'waiting', withdraw: 'withdrawn' },
    accepted: {},
    withdrawn: {},
  });
});

test('a work order that is sent back shows why, and its order takes the corrected figures', async () => {
  const { admin, make, detailsOf } = await start();
  const { id } = await make.partRequest({ dueDate: '2026-03-08', customerReference: 'PO-7', note: '=1+1' });
  expect((await admin.attempt(partRequestActions.sendBack, { id, reason: ' ' })).fields).toHaveProperty('reason');

  await admin.call(partRequestActions.sendBack, { id, reason: 'No {{material}}' });
  const sentBack = await detailsOf(id);
  expect(sentBack).toMatchObject({ sendBackReason: 'No {{material}}', daysLate: 2 });
  await admin.call(partRequestActions.edit, { ...sentBack, quantity: 60, dueDate: '2026-03-20' });
  await admin.call(partRequestActions.resubmit, { id });
  const order = await admin.call(partRequestActions.accept, { id });

  const accepted = await detailsOf(id);
  expect(accepted).toMatchObject({ sendBackReason: '', orderId: order.id, orderCode: order.code });
  expect(accepted.timeline.map(({ what, note }) => [what, note])).toEqual([
    [`Accepted as ${order.code}`, ''],
    ['Resubmitted', ''],
    ['Work order edited', ''],
    ['Work order sent back', 'No {{material}}'],
    ['Work order created', ''],
  ]);
  expect(await admin.call(productionOrders.get, { id: order.id })).toMatchObject({
    status: 1,
    quantity: 60,
    dueDate: '2026-03-20',
    customerReference: 'PO-7',
    note: '=1+1',
  });
});

test('several work orders are accepted together or not at all, and each only once', async () => {
  const { admin, make, detailsOf } = await start();
  const shown = [];
  for (let count = 0; count < 3; count += 1) shown.push(await detailsOf((await make.partRequest()).id));
  await admin.call(partRequestActions.edit, { ...shown[2], quantity: 5000 });

  expect(await admin.attempt(partRequestActions.acceptAll, { workOrders: shown })).toMatchObject({
    error: 'productionWorkOrder.error.changed',
    msg: expect.stringContaining(shown[2].code),
  });
  expect((await admin.call(productionOrders.list)).total).toBe(0);
  const sentBack = await admin.attempt(partRequestActions.sendBack, { ...shown[2], reason: 'Too few' });
  expect(sentBack.error).toBe('common.error.stale');

  const { rows } = await admin.call(partRequests.waiting);
  const accept = () => admin.attempt(partRequestActions.acceptAll, { workOrders: [...rows, rows[0]] });
  expect((await Promise.all([accept(), accept()])).map(({ code }) => code).sort((a, b) => a - b)).toEqual([200, 400]);
  expect(await admin.call(reminderTotals)).toMatchObject({ djdQty: 0, djhQty: 3 });
});

test('work orders are read, suggested from and changed only within the data scope, and the badge equals the list', async () => {
  const { admin, given, make, detailsOf } = await start();
  const orgId = await given.org();
  const permissions = [
    ...['list', 'add', 'edit', 'resubmit', 'withdraw'].map((action) => `workorder:workorder:${action}`),
    ...['list', 'export', 'accept', 'sendBack'].map((action) => `workorder:wait:${action}`),
  ];
  const workshop = await given.user({ permissions, dataScope: '3', orgId });
  const clerk = await given.user({ permissions, dataScope: '5', orgId });
  const foreign = await detailsOf((await make.partRequest({ customer: 'Hidden Ltd' })).id);
  const local = await make.partRequest({ orgId, customer: 'Bosun', dueDate: '2026-03-12' });
  await admin.call(partRequestActions.withdraw, await make.partRequest({ orgId, customer: 'Bosun' }));
  const form = { partId: foreign.partId, quantity: 1, dueDate: '2026-04-01' };
  const own = await clerk.call(partRequestActions.add, { ...form, customer: 'Cobalt' });

  for (const [user, waiting] of [
    [admin, [local, foreign, own]],
    [workshop, [local, own]],
    [clerk, [own]],
  ] as const) {
    const { total, rows } = await user.call(partRequests.waiting);
    expect(rows.map(({ code }) => code)).toEqual(waiting.map(({ code }) => code));
    expect((await user.call(reminderTotals)).djdQty).toBe(total);
  }
  expect((await workshop.call(partRequests.list)).total).toBe(3);
  expect(await workshop.call(partRequests.customers)).toEqual(['Cobalt', 'Bosun']);
  expect(await workshop.call(partRequests.customers, { keyword: 'SUN' })).toEqual(['Bosun']);
  expect(readSheet(await clerk.download(partRequests.exportWaiting)).rows).toMatchObject([
    { 'Work order': own.code, Customer: 'Cobalt', Quantity: 1 },
  ]);

  expect((await workshop.attempt(partRequests.get, foreign)).code).toBe(404);
  const outside = [
    ...actions.map((action) => [partRequestActions[action], { ...foreign, reason: 'Why' }]),
    [partRequestActions.acceptAll, { workOrders: [local, foreign] }],
    [partRequestActions.add, { ...form, orgId: foreign.orgId }],
    [partRequestActions.edit, { ...form, id: local.id, orgId: foreign.orgId }],
  ];
  for (const [route, input] of outside)
    expect((await workshop.attempt(route, input)).error).toBe('common.error.outOfScope');
  expect((await clerk.attempt(partRequestActions.withdraw, local)).error).toBe('common.error.outOfScope');
  expect((await admin.call(partRequests.waiting)).total).toBe(3);
});

test('a part has one operation unless told, and an accepted order keeps those that it had', async () => {
  const { admin, make } = await start();
  expect(await make.part([])).toMatchObject({ operations: [{ name: 'Machining' }], operationNames: '' });

  const part = await make.part(['Turn', 'Mill']);
  const order = await make.order({ partId: part.id });
  const operations = [
    { name: 'Saw', seconds: 20 },
    { name: 'Mill', seconds: 90 },
    { name: 'Turn', seconds: 0 },
  ];
  expect(await admin.call(parts.edit, { ...part, operations })).toMatchObject({
    operationNames: 'Saw → Mill → Turn',
    seconds: 110,
  });
  expect((await admin.call(productionOrders.get, { id: order.id })).steps).toMatchObject([
    { name: 'Turn' },
    { name: 'Mill' },
  ]);
});

test('a part that was ordered is disabled instead of deleted, and one that was made keeps its drawing', async () => {
  const { admin, make } = await start();
  const [unused, part] = [await make.part(), await make.part()];
  await make.lot({ partId: part.id });

  await admin.call(parts.remove, { ids: [unused.id] });
  expect((await admin.attempt(parts.remove, { ids: [part.id] })).error).toBe('common.error.hasHistory');
  expect((await admin.attempt(parts.add, part)).error).toBe('part.error.drawingTaken');
  expect((await admin.attempt(parts.edit, { ...part, revision: 'B' })).error).toBe('part.error.drawingInUse');
  await admin.call(parts.add, { ...part, revision: 'B' });
  await admin.call(parts.edit, { ...part, enabled: false });
  await expect(make.partRequest({ partId: part.id })).rejects.toMatchObject({ error: 'common.error.choiceDisabled' });
});
