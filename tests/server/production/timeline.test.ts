import { expect, test } from 'vitest';
import { machines } from '@shared/plant/machines';
import { productionPlans } from '@shared/production/plans';
import { schedule } from '@shared/production/schedule';
import { timeline } from '@shared/production/timeline';
import { schedulingShop, weekTime } from '../../support/scheduling';
import { readSheet } from '../../support/sheets';

/** Two orders, each turned for two hours and milled for one. The second is overdue. */
async function start() {
  const shop = await schedulingShop();
  const { admin, make, part, plansOf } = shop;
  const partId = await part([
    { name: 'Turn', seconds: 120, on: ['Lathe 1', 'Lathe 2'] },
    { name: 'Mill', seconds: 60, on: ['Mill'] },
  ]);
  await make.order({ partId, quantity: 60, priority: 'urgent' });
  const late = await make.order({ partId, quantity: 60 });
  await shop.db.updateTable('productionOrder').set({ dueDate: '2026-03-07' }).where('id', '=', late.id).execute();
  await shop.previewAndAccept();
  const [turnA, millA, turnB, millB] = (await plansOf()).map(({ id }) => id);
  async function rows(firstDay = '2026-03-09', client = admin) {
    const board = await client.call(timeline.board, { firstDay, days: 1 });
    return Object.fromEntries(board.machines.map((machine) => [machine.name, machine]));
  }
  return { ...shop, turnA, millA, turnB, millB, rows };
}

const times = ({ startAt, endAt }) => `${weekTime(startAt)} - ${weekTime(endAt)}`;

test('the timeline has working time and downtime, and says where and from when each bar can go', async () => {
  const { admin, machine, march, turnA, millA, millB, rows, breakDown } = await start();
  const { Mill: mill, 'Lathe 1': lathe } = await rows();
  expect(mill.working.map(times)).toEqual(['Mon 08:00 - Mon 17:00']);
  expect(lathe.bars).toMatchObject([{ id: turnA, fedAt: null, seconds: 7200, basis: 'standard', pinned: false }]);
  expect(lathe.bars[0].able.toSorted()).toEqual([machine['Lathe 1'], machine['Lathe 2']]);
  expect(mill.bars).toMatchObject([
    { id: millA, fedAt: march('09 10:00'), able: [machine.Mill], daysLate: 0, runsUntil: null },
    { id: millB, daysLate: 2 },
  ]);

  await breakDown('Mill', '09 13:00');
  expect((await rows()).Mill.downtimes).toEqual([
    { startAt: march('09 07:00'), endAt: march('09 13:00'), reason: 'Spindle' },
  ]);
  expect((await rows('2026-03-10')).Mill).toMatchObject({ downtimes: [], bars: [] });
  expect(await admin.call(timeline.plan, { id: millA })).toMatchObject({
    startAt: march('09 10:00'),
    expectedStart: march('09 13:00'),
    expectedEnd: march('09 14:00'),
    finishAt: march('09 14:00'),
    waitsFor: 'Waits for Mill, which is down: Spindle',
    able: [{ name: 'Mill' }],
    ofOrder: [{ id: turnA }, { id: millA }],
  });
});

test('work that finished early gives back its time, and slow work reaches into the days that it will take', async () => {
  const { make, march, until, turnA, turnB, millA, rows } = await start();
  until('09 09:00');
  await make.report(turnA, 60, { startAt: march('09 08:00'), endAt: march('09 08:30') });
  // At this pace the other 54 take nine hours.
  await make.report(turnB, 6, { startAt: march('09 08:00'), endAt: march('09 09:00') });
  await make.report(millA, 60, { startAt: march('09 08:30'), endAt: march('09 09:00') });

  const today = await rows();
  expect(today['Lathe 1'].bars.map(times)).toEqual(['Mon 08:00 - Mon 08:30']);
  expect(today.Mill.bars.map(times)).toEqual(['Mon 08:30 - Mon 09:00', 'Mon 11:00 - Mon 12:00']);
  const slow = { id: turnB, made: 6, hasOutput: true, endAt: march('09 10:00'), runsUntil: march('10 09:00') };
  expect(today['Lathe 2'].bars).toMatchObject([slow]);
  expect((await rows('2026-03-10'))['Lathe 2'].bars).toMatchObject([slow]);
  expect((await rows('2026-03-11'))['Lathe 2'].bars).toEqual([]);
});

test('an edit answers with every plan that it changed, and the list and its export say what each waits for', async () => {
  const { admin, machine, march, turnA, millA, millB } = await start();
  const move = await admin.call(schedule.move, { id: millB, machineId: machine.Mill, startAt: march('09 10:00') });
  expect(move.placed).toMatchObject([
    { id: millA, version: 1, startAt: march('09 11:00') },
    { id: millB, version: 1, startAt: march('09 10:00') },
  ]);
  const split = await admin.call(schedule.split, { id: turnA, quantity: 10 });
  expect(split.placed).toContainEqual(expect.objectContaining({ id: split.planId, quantity: 10 }));
  const undone = await admin.call(schedule.undo, { id: split.undoId });
  expect(undone.removed).toEqual([split.planId]);
  expect(undone.placed).toContainEqual(expect.objectContaining({ id: turnA, quantity: 60, version: 2 }));

  await admin.call(schedule.pin, { id: millB, pinned: true });
  const row = { id: millB, expectedEnd: march('09 11:00'), waitsFor: 'Waits for the pieces from “Turn”' };
  expect((await admin.call(productionPlans.list, { pinned: true })).rows).toMatchObject([row]);
  expect(readSheet(await admin.download(productionPlans.export, { pinned: true })).rows).toMatchObject([
    { Pinned: 'Yes', 'Waits for': row.waitsFor, 'Expected end': expect.anything() },
  ]);
});

test("of another workshop's machine, a planner sees neither the other plans nor why it is down", async () => {
  const { admin, given, db, machine, millA, millB, rows, breakDown } = await start();
  const ours = await given.org();
  await db
    .updateTable('machine')
    .set({ orgId: await given.org() })
    .execute();
  const { orderId } = await admin.call(productionPlans.get, { id: millA });
  await db.updateTable('productionOrder').set({ orgId: ours }).where('id', '=', orderId).execute();
  await admin.call(machines.add, { code: 'S1', name: 'Saw', orgId: ours });
  await breakDown('Mill', '09 13:00');
  const planner = await given.user({ permissions: ['production:plan:list'], orgId: ours, dataScope: '3' });

  const seen = await rows('2026-03-09', planner);
  expect(Object.keys(seen).toSorted()).toEqual(['Lathe 1', 'Mill', 'Saw']);
  expect(seen.Saw.own).toBe(true);
  expect(seen.Mill).toMatchObject({ id: machine.Mill, own: false, bars: [{ id: millA }], downtimes: [{ reason: '' }] });
  expect((await planner.attempt(timeline.plan, { id: millB })).code).toBe(404);
});
