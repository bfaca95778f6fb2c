import { expect, test } from 'vitest';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { deliveryNoteSheet, jobLists } from '@shared/production/papers';
import { find } from '@shared/system/find';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

test('a delivery note has one line for each lot that went, and says when the reader sees only some', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const { lot, part } = productionOf(shop);
  const [milling, turning] = [await given.org('Milling'), await given.org('Turning')];
  const partId = (await part(['Turn'], { name: 'Shaft', drawingNumber: 'S-1', revision: 'C' })).id;
  const stocked = { accepted: 100, stocked: 100, partId };
  const first = await lot({ ...stocked, orgId: milling, customerReference: 'PO-7' });
  const second = await lot({ ...stocked, orgId: turning });
  const ship = async (deliveryNote: string, { id }: { id: number }, quantity: number) =>
    (await admin.call(lotActions.ship, { customer: 'Acme', deliveryNote, lines: [{ lotId: id, quantity }] })).ids[0];
  await ship('Sh/1', first, 10);
  await ship('SH/1', second, 20);
  await ship('sh/1', first, 5);
  await admin.call(lotActions.voidShipment, { id: await ship('Sh/1', second, 7), reason: 'Typo' });
  await admin.call(lotActions.voidShipment, { id: await ship('Sh/2', second, 7), reason: 'Typo' });

  const ofFirst = { lotCode: first.code, partName: 'Shaft', drawingNumber: 'S-1', revision: 'C', quantity: 15 };
  expect(await admin.call(deliveryNoteSheet, { deliveryNote: 'SH/1' })).toMatchObject({
    deliveryNote: 'Sh/1',
    customer: 'Acme',
    partial: false,
    lines: [
      { ...ofFirst, customerReference: 'PO-7' },
      { lotCode: second.code, quantity: 20 },
    ],
  });
  expect((await admin.attempt(deliveryNoteSheet, { deliveryNote: 'Sh/2' })).error).toBe('deliveryNote.error.noLines');

  // Its code opens it, unless the number is also another record's.
  expect((await admin.call(find.scan, { text: 'SH/1' })).hit).toMatchObject({ code: expect.stringMatching(/sh\/1/i) });
  await ship(first.order.code, first, 1);
  expect((await admin.call(find.scan, { text: first.order.code })).kinds).toEqual(['order']);

  const reader = (orgId: number) => given.user({ permissions: ['production:goods:list'], dataScope: '3', orgId });
  const note = { deliveryNote: 'Sh/1' };
  expect(await (await reader(milling)).call(deliveryNoteSheet, note)).toMatchObject({
    partial: true,
    lines: [ofFirst],
  });
  expect((await (await reader(await given.org('Stores'))).attempt(deliveryNoteSheet, note)).code).toBe(404);
});

test("a machine's list has its unfinished jobs by their start, each with what is left to make", async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const { planned, report, at } = productionOf(shop);
  const [milling, turning] = [await given.org('Milling'), await given.org('Turning')];
  const [mill, idle] = [await given.machine({ orgId: milling }), await given.machine()];
  const visitor = await given.user({ permissions: ['production:plan:list'], dataScope: '5', orgId: turning });
  const on = (from: number, more = {}) =>
    planned({ plan: { machineId: mill.id, startAt: at(from), endAt: at(from + 4) }, ...more });
  const later = await on(20, { priority: 'urgent', operatorId: visitor.id });
  const [running, done, paused, cancelled] = [await on(-2), await on(-8), await on(10), await on(5)];
  await report(running.plans[0].id, 30);
  await report(done.plans[0].id, 100, { startAt: at(-8), endAt: at(-4) });
  await admin.call(orderActions.pause, { id: paused.id, reason: 'No bar' });
  await admin.call(orderActions.cancel, { id: cancelled.id, reason: 'Not wanted' });

  const machineIds = [idle.id, mill.id];
  expect(await admin.call(jobLists, { machineIds })).toMatchObject({
    at: at(),
    machines: [
      {
        code: mill.code,
        more: 0,
        partial: false,
        jobs: [
          { orderCode: running.code, left: 70, state: 'planned', startAt: at(-2) },
          { orderCode: paused.code, left: 100, state: 'paused' },
          { orderCode: later.code, priority: 'urgent', operation: 'Turn', dueDate: later.dueDate },
        ],
      },
    ],
  });
  expect((await admin.call(jobLists, { machineIds, limit: 1 })).machines).toMatchObject([{ more: 2, jobs: [{}] }]);
  expect((await visitor.call(jobLists, { machineIds })).machines).toMatchObject([
    { partial: true, more: 0, jobs: [{ orderCode: later.code }] },
  ]);
});
