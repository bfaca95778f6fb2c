import { expect, test } from 'vitest';
import { orderActions } from '@shared/production/order-actions';
import { schedule } from '@shared/production/schedule';
import { schedulingShop } from '../../support/scheduling';

/** Three orders of four hours each, back to back on Lathe 1. The second is due on Monday. */
async function start(on = ['Lathe 1']) {
  const shop = await schedulingShop();
  const { make, part, db, machine } = shop;
  const partId = await part([{ name: 'Turn', seconds: 240, on }]);
  const orders = [];
  for (const dueDate of ['2026-03-09', '2026-03-09', '2026-03-20'])
    orders.push(await make.order({ partId, quantity: 60, dueDate }));
  const enable = (enabled: number) =>
    db.updateTable('machine').set({ enabled }).where('id', '=', machine['Lathe 2']).execute();
  await enable(0);
  await shop.previewAndAccept();
  await enable(1);
  const all = async () => (await Promise.all(orders.map(shop.stored))).flat();
  return { ...shop, partId, orders, all };
}

const asPlanned = [
  'Turn 60 Lathe 1 Mon 08:00 - Mon 12:00',
  'Turn 60 Lathe 1 Mon 12:00 - Mon 16:00',
  'Turn 60 Lathe 1 Mon 16:00 - Tue 11:00',
];

test('asking when something could be delivered moves nothing, and a rush order shows who becomes late', async () => {
  const { admin, db, partId, orders, all, stored, previewAndAccept } = await start();
  const asked = await admin.call(schedule.preview, { order: { partId, quantity: 30 } });
  expect(asked.orders).toMatchObject([{ orderId: null, asked: true, after: { at: '2026-03-10 13:00:00' } }]);
  const undated = await admin.attempt(schedule.accept, { order: { partId, quantity: 30 }, token: asked.token });
  expect(undated.msg).toBe('Give the order a due date.');

  const order = { partId, quantity: 30, priority: 'urgent', dueDate: '2026-03-09', customer: 'Rush Ltd' };
  expect((await admin.call(schedule.preview, { order, reach: 'gaps' })).moves).toHaveLength(1);
  expect([await all(), (await db.selectFrom('productionOrder').select('id').execute()).length]).toEqual([asPlanned, 3]);

  const { preview, ...result } = await previewAndAccept({ order });
  expect(preview.late).toEqual({ before: 0, after: 1 });
  expect(preview.orders[0]).toMatchObject({
    orderId: orders[1].id,
    before: { at: '2026-03-09 16:00:00', daysLate: 0 },
    after: { at: '2026-03-10 09:00:00', daysLate: 1 },
  });
  expect(result).toMatchObject({ added: 1, moved: 3, undoId: null });
  expect(await stored(result.order)).toEqual(['Turn 30 Lathe 1 Mon 08:00 - Mon 10:00']);
  expect(await all()).toEqual([
    'Turn 60 Lathe 1 Mon 10:00 - Mon 14:00',
    'Turn 60 Lathe 1 Mon 14:00 - Tue 09:00',
    'Turn 60 Lathe 1 Tue 09:00 - Tue 13:00',
  ]);
});

test('a preview that is out of date is refused with its cause, and nothing is stored', async () => {
  const { admin, db, clock, partId, orders, all, breakDown } = await start();
  const scenario = { order: { partId, quantity: 30, priority: 'urgent', dueDate: '2026-03-09' } };
  async function refusalAfter(meanwhile: () => unknown) {
    const { token } = await admin.call(schedule.preview, scenario);
    await meanwhile();
    const before = await all();
    const { msg, data } = await admin.attempt(schedule.accept, { ...scenario, token });
    expect([await all(), (await db.selectFrom('productionOrder').select('id').execute()).length]).toEqual([before, 3]);
    expect(data).toEqual({ outOfDate: true });
    return msg;
  }
  const fewer = () => admin.call(orderActions.change, { id: orders[0].id, quantity: 50, reason: 'Customer' });
  expect(await refusalAfter(fewer)).toMatch(/^This preview is out of date/);
  expect(await refusalAfter(() => breakDown('Lathe 1', '09 09:00'))).toMatch(/^This preview is out of date/);
  expect(await refusalAfter(() => clock.advance(16 * 60_000))).toMatch(/more than 15 minutes old/);
  const { token } = await admin.call(schedule.preview, scenario);
  const other = { order: { ...scenario.order, customer: 'Another' }, token };
  expect((await admin.attempt(schedule.accept, other)).msg).toMatch(/out of date/);
});

test('a changed quantity is previewed with its plans, and both are stored together', async () => {
  const { admin, make, orders, all, previewAndAccept } = await start();
  const change = (index: number, quantity: number) => ({
    change: { id: orders[index].id, quantity, reason: 'Customer' },
  });
  await admin.call(schedule.preview, change(0, 90));
  expect([await all(), (await make.row('productionOrder', orders[0].id)).quantity]).toEqual([asPlanned, 60]);

  await previewAndAccept(change(0, 90));
  expect(await all()).toEqual([
    'Turn 90 Lathe 1 Mon 08:00 - Mon 14:00',
    'Turn 60 Lathe 1 Mon 14:00 - Tue 09:00',
    'Turn 60 Lathe 1 Tue 09:00 - Tue 13:00',
  ]);
  const { preview } = await previewAndAccept(change(1, 30));
  expect(preview.orders[0]).toMatchObject({
    before: { daysLate: 1 },
    after: { at: '2026-03-09 16:00:00', daysLate: 0 },
  });
  expect((await all())[1]).toBe('Turn 30 Lathe 1 Mon 14:00 - Mon 16:00');
  expect((await make.row('productionOrder', orders[1].id)).quantity).toBe(30);
});

test('a breakdown pushes the work of a machine that has no other, and says what it waits for', async () => {
  const { db, machine, all, previewAndAccept, march } = await start();
  const downtime = { endAt: march('09 11:00'), reason: 'Spindle' };
  const { preview } = await previewAndAccept({ breakdown: { machineId: machine['Lathe 1'], downtime } });
  expect(preview.moves[0].waitsFor).toBe('Waits for Lathe 1, which is down: Spindle');
  expect(preview.late).toEqual({ before: 0, after: 1 });
  expect(await all()).toEqual([
    'Turn 60 Lathe 1 Mon 11:00 - Mon 15:00',
    'Turn 60 Lathe 1 Mon 15:00 - Tue 10:00',
    'Turn 60 Lathe 1 Tue 10:00 - Tue 14:00',
  ]);
  expect(await db.selectFrom('downtime').select('reason').execute()).toEqual([{ reason: 'Spindle' }]);
});

test('started work leaves a broken machine for one that ends it sooner, and a late slip still finds the old one', async () => {
  const { db, make, machine, orders, all, plansOf, previewAndAccept, until, march, breakDown } = await start([
    'Lathe 1',
    'Lathe 2',
  ]);
  const [{ id }] = await plansOf(orders[0].id);
  until('09 10:00');
  await make.report(id, 15, { startAt: march('09 08:00'), endAt: march('09 09:00') });
  await breakDown('Lathe 1', '11 12:00');
  await previewAndAccept({ breakdown: { machineId: machine['Lathe 1'] } });
  expect(await all()).toEqual([
    'Turn 60 Lathe 2 Mon 10:00 - Mon 13:00',
    'Turn 60 Lathe 2 Mon 13:00 - Mon 17:00',
    'Turn 60 Lathe 2 Tue 08:00 - Tue 12:00',
  ]);
  await make.report(id, 15, { startAt: march('09 09:00'), endAt: march('09 10:00') });
  const reports = await db.selectFrom('outputReport').select('machineId').execute();
  expect(reports).toEqual([{ machineId: machine['Lathe 1'] }, { machineId: machine['Lathe 1'] }]);
});

test('a preview is out of date once the day that it promises has changed, even if no plan would move', async () => {
  const { admin, make, partId, previewAndAccept } = await start();
  const { id } = await make.order({ partId, quantity: 10, dueDate: '2026-03-31' });
  const scenario = { change: { id, quantity: 20, reason: 'Customer' } };
  const { token } = await admin.call(schedule.preview, scenario);
  await previewAndAccept({ order: { partId, quantity: 300, dueDate: '2026-03-31' } });
  expect((await admin.attempt(schedule.accept, { ...scenario, token })).msg).toMatch(/out of date/);
});
