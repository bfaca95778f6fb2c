import { expect, test } from 'vitest';
import { suppliers } from '@shared/catalogue/suppliers';
import { orderActions } from '@shared/production/order-actions';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { routing } from '@shared/production/routing';
import { schedule } from '@shared/production/schedule';
import { schedulingShop } from '../../support/scheduling';

const turn = { name: 'Turn', setupMinutes: 30, seconds: 180, on: ['Lathe 1', 'Lathe 2'] };
const mill = { name: 'Mill', setupMinutes: 20, seconds: 120, on: ['Mill'] };

test("the manual's example is proposed with its times and waits, and nothing is stored until it is accepted", async () => {
  const { admin, make, part, line, plansOf, stored, previewAndAccept } = await schedulingShop();
  const partId = await part([turn, mill]);
  const b = await make.order({ partId, quantity: 50, dueDate: '2026-03-13' });
  const a = await make.order({ partId, quantity: 100, dueDate: '2026-03-12' });

  const { plans, notes } = await admin.call(schedule.propose, {});
  const lines = [
    'Turn 100 Lathe 1 Mon 08:00 - Mon 13:30',
    'Mill 100 Mill Mon 13:30 - Tue 08:10',
    'Turn 50 Lathe 2 Mon 08:00 - Mon 11:00',
    'Mill 50 Mill Mon 11:00 - Mon 13:00',
  ];
  expect(plans.map(line)).toEqual(lines);
  expect(plans.map(({ orderId, sequence, kept, waitsFor }) => [orderId, sequence, kept, waitsFor])).toEqual([
    [a.id, 1, false, 'Waits for the next working time of Lathe 1'],
    [a.id, 2, false, 'Waits for the pieces from “Turn”'],
    [b.id, 1, false, 'Waits for the next working time of Lathe 2'],
    [b.id, 2, false, 'Waits for the pieces from “Turn”'],
  ]);
  expect([notes, await plansOf()]).toEqual([[], []]);

  const { preview, ...result } = await previewAndAccept();
  expect(preview.orders.map(({ orderId, before, after }) => [orderId, before, after.at])).toEqual([
    [a.id, null, '2026-03-10 08:10:00'],
    [b.id, null, '2026-03-09 13:00:00'],
  ]);
  expect(result).toMatchObject({ added: 4, moved: 0 });
  expect([...(await stored(a)), ...(await stored(b))]).toEqual(lines);
  expect((await make.row('productionOrder', a.id)).status).toBe(2);
  expect((await admin.call(schedule.preview, {})).moves).toEqual([]);

  await admin.call(schedule.undo, { id: result.undoId });
  expect([await plansOf(), (await make.row('productionOrder', a.id)).status]).toEqual([[], 1]);
});

test('with a batch the next operation starts early, but never runs out of pieces', async () => {
  const { admin, make, part, line } = await schedulingShop();
  const proposed = async (operations) => {
    const { id } = await make.order({ partId: await part(operations), quantity: 100 });
    return (await admin.call(schedule.propose, { orderIds: [id] })).plans.map(line);
  };
  // The first 20 are turned after 30 + 60 minutes.
  expect(
    await proposed([
      { ...turn, batch: 20 },
      { ...mill, seconds: 240 },
    ]),
  ).toEqual(['Turn 100 Lathe 1 Mon 08:00 - Mon 13:30', 'Mill 100 Mill Mon 09:30 - Mon 16:30']);
  // A faster mill ends 20 × 2 minutes after the last batch.
  expect((await proposed([{ ...turn, batch: 20 }, mill]))[1]).toBe('Mill 100 Mill Mon 10:30 - Mon 14:10');
});

test('missing times and machines are those of the last run, or else assumed, and the proposal says which', async () => {
  const { admin, make, part, machine, line, until, march } = await schedulingShop();
  const partId = await part([{ name: 'Turn' }]);
  const first = await make.order({ partId, quantity: 10 });
  const guessed = await admin.call(schedule.propose, {});
  expect(guessed.plans.map(line)).toEqual(['Turn 10 Lathe 1 Mon 08:00 - Mon 16:00']);
  expect(guessed.notes.map(({ kind }) => kind)).toEqual(['assumed', 'anyMachine']);

  const times = { startAt: march('09 08:00'), endAt: march('09 09:00') };
  const plans = [{ stepId: first.steps[0].id, machineId: machine['Lathe 2'], quantity: 10, ...times }];
  const { ids } = await admin.call(planning.add, { orderId: first.id, plans });
  expect((await admin.call(schedule.propose, {})).plans.map(line)).toEqual(['Turn 10 Lathe 2 Mon 08:00 - Mon 09:00']);
  until('09 09:00');
  await make.report(ids[0], 10, times);

  await make.order({ partId, quantity: 20 });
  const known = await admin.call(schedule.propose, {});
  expect(known.plans.map(line)).toEqual(['Turn 20 Lathe 2 Mon 09:00 - Mon 11:00']);
  expect(known.notes.map(({ text }) => text)).toEqual([
    `“Turn” has no cycle time. That of its last run is used: 360 s a piece, on ${first.code}.`,
  ]);
});

test('started work keeps its times, and what follows it waits for the pace of its reports', async () => {
  const { admin, make, part, line, plansOf, previewAndAccept, until, march } = await schedulingShop([
    'Lathe 1',
    'Mill',
  ]);
  const partId = await part([{ name: 'Turn', seconds: 180, on: ['Lathe 1'] }, mill]);
  const a = await make.order({ partId, quantity: 100 });
  await make.order({ partId, quantity: 10 });
  await previewAndAccept();
  const proposed = async () => (await admin.call(schedule.propose, {})).plans;

  // No slip yet, and it is taken to be running all the same.
  until('09 10:00');
  expect((await proposed()).map(({ kept }) => kept)).toEqual([true, false, false, false]);
  await make.report((await plansOf(a.id))[0].id, 20, { startAt: march('09 08:00'), endAt: march('09 10:00') });
  const plans = await proposed();
  expect(plans.map(line)).toEqual([
    'Turn 100 Lathe 1 Mon 08:00 - Mon 13:00',
    'Mill 100 Mill Tue 09:00 - Tue 12:40',
    'Turn 10 Lathe 1 Tue 09:00 - Tue 09:30',
    'Mill 10 Mill Tue 12:40 - Tue 13:20',
  ]);
  expect(plans.slice(2).map(({ waitsFor }) => waitsFor)).toEqual([
    `Waits for Lathe 1 to finish ${a.code}`,
    `Waits for Mill to finish ${a.code}`,
  ]);
});

test('a plan that is long past its end without a report is scheduled again', async () => {
  const { as, admin, make, part, line, previewAndAccept, until } = await schedulingShop();
  await make.order({ partId: await part([turn]), quantity: 10 });
  await previewAndAccept();
  const proposedAt = async (time: string) => {
    until(time);
    const [plan] = (await (await as(admin.id)).call(schedule.propose, {})).plans;
    return [line(plan), plan.kept];
  };
  expect(await proposedAt('10 12:00')).toEqual(['Turn 10 Lathe 1 Mon 08:00 - Mon 09:00', true]);
  expect(await proposedAt('10 12:01')).toEqual(['Turn 10 Lathe 1 Tue 12:15 - Tue 13:15', false]);
});

test('outsourced work takes its lead time, and has no machine and no plan', async () => {
  const { admin, make, part, line, stored, previewAndAccept } = await schedulingShop();
  const supplierId = (await admin.call(suppliers.add, { name: 'Anodisers' })).id;
  const order = await make.order({ partId: await part([turn, { name: 'Anodise', supplierId, leadDays: 3 }, mill]) });
  const { plans } = await admin.call(schedule.propose, {});
  expect(plans.map(line).slice(1)).toEqual([
    'Anodise 100 Anodisers Mon 13:30 - Thu 13:30',
    'Mill 100 Mill Thu 13:30 - Fri 08:10',
  ]);
  expect([plans[1].machineId, plans[2].waitsFor]).toEqual([null, 'Waits for “Anodise” to come back from Anodisers']);
  await previewAndAccept();
  expect([(await stored(order)).length, (await make.row('productionOrder', order.id)).status]).toEqual([2, 2]);
});

test('an order that cannot be scheduled is named with its cause, and the others are scheduled', async () => {
  const { admin, db, make, part, machine, line } = await schedulingShop();
  const endless = await make.order({ partId: await part([{ ...turn, seconds: 86_400 }]), quantity: 9999 });
  const milled = await make.order({ partId: await part([turn, mill]) });
  const paused = await make.order({ partId: await part([turn]) });
  await admin.call(orderActions.pause, { id: paused.id, reason: 'No material' });
  await make.order({ partId: await part([turn]), quantity: 10 });
  await db.updateTable('machine').set({ enabled: 0 }).where('id', '=', machine.Mill).execute();

  const { plans, notes } = await admin.call(schedule.propose, {});
  expect(plans.map(line)).toEqual(['Turn 10 Lathe 1 Mon 08:00 - Mon 09:00']);
  expect(notes.map(({ orderId, text }) => [orderId, text])).toEqual([
    [milled.id, 'Not scheduled: you have no machine in service that can do “Mill”.'],
    [endless.id, 'Not scheduled: “Turn” would not end within 5 years. Check its times and the calendar.'],
  ]);
  expect((await admin.call(schedule.propose, { orderIds: [paused.id] })).notes[0].text).toContain('paused');
  await admin.call(orderActions.cancel, { id: paused.id, reason: 'Not wanted' });
  expect((await admin.attempt(schedule.propose, { orderIds: [paused.id] })).msg).toContain(paused.code);
});

test("a workshop's planner schedules their own orders on their own machines, around other workshops' work", async () => {
  const { admin, db, given, make, part, machine, line, previewAndAccept, stored } = await schedulingShop();
  const orgId = await given.org();
  await db.updateTable('machine').set({ orgId }).where('id', '=', machine['Lathe 2']).execute();
  const others = await make.order({ partId: await part([{ ...turn, on: ['Lathe 2'] }, mill]), quantity: 10 });
  await previewAndAccept();
  const before = await stored(others);
  const own = await make.order({ partId: await part([turn]), quantity: 10, orgId, priority: 'urgent' });
  const permissions = ['production:plan:add', 'production:plan:edit'];
  const planner = await given.user({ permissions, dataScope: '3', orgId });

  expect((await planner.call(schedule.propose, {})).plans.map(line)).toEqual([
    'Turn 10 Lathe 2 Mon 09:00 - Mon 10:00',
    'Turn 10 Lathe 2 Mon 08:00 - Mon 09:00',
  ]);
  expect((await planner.attempt(schedule.propose, { orderIds: [others.id] })).code).toBe(403);
  const change = { id: own.id, quantity: 5, reason: 'Fewer' };
  expect((await planner.attempt(schedule.preview, { change })).code).toBe(403);
  const { undoId } = await previewAndAccept({}, planner);
  expect(await stored(others)).toEqual(before);
  expect((await admin.attempt(schedule.undo, { id: undoId })).msg).toBe('That change can no longer be undone.');
});

test('pieces that are made again after scrap are planned once, and scheduling again moves nothing', async () => {
  const { admin, make, part, line, plansOf, previewAndAccept, until, march } = await schedulingShop();
  await make.order({ partId: await part([turn, mill]), quantity: 20 });
  await previewAndAccept();
  const [turning, milling] = await plansOf();
  until('09 11:00');
  await make.report(turning.id, 15, { scrap: 5, startAt: march('09 08:00'), endAt: march('09 09:30') });
  await make.report(milling.id, 15, { startAt: march('09 09:30'), endAt: march('09 10:20') });
  const remade = ['Turn 5 Lathe 1 Mon 11:00 - Mon 11:45', 'Mill 5 Mill Mon 11:45 - Mon 12:15'];
  expect((await previewAndAccept()).preview.moves.map(line)).toEqual(remade);
  expect((await admin.call(schedule.propose, {})).plans.map(line)).toEqual(remade);
});

test('the night that a report spans is not counted in its pace, and overtime is', async () => {
  const { as, admin, make, part, line, plansOf, previewAndAccept, until, march } = await schedulingShop();
  const partId = await part([{ name: 'Turn', seconds: 360, on: ['Lathe 1'] }]);
  const [{ id }] = [await make.order({ partId, quantity: 200 }), await make.order({ partId, quantity: 10 })];
  await previewAndAccept();
  const [plan] = await plansOf(id);
  async function after(good: number, from: string, to: string) {
    until(to);
    const planner = await as(admin.id);
    await planner.call(reporting.report, { planId: plan.id, good, startAt: march(from), endAt: march(to) });
    const [lastRun] = (await planner.call(routing.ofPart, { id: partId })).lastRuns;
    return [line((await planner.call(schedule.propose, {})).plans[1]), lastRun.seconds];
  }
  await after(20, '09 08:00', '09 10:00');
  expect(await after(80, '09 10:00', '10 09:00')).toEqual(['Turn 10 Lathe 1 Wed 10:00 - Wed 11:00', 360]);
  // Ten hours for 50 pieces make it 8 minutes a piece in all.
  expect(await after(50, '10 09:00', '10 19:00')).toEqual(['Turn 10 Lathe 1 Wed 14:40 - Wed 15:40', 480]);
});

test('work that was begun ahead of its plan holds its machine, and is predicted from its report', async () => {
  const { admin, make, part, machine, line, plansOf, previewAndAccept, until, march } = await schedulingShop();
  const partId = await part([{ name: 'Turn', seconds: 180, on: ['Lathe 1'] }]);
  const early = await make.order({ partId, quantity: 100 });
  await previewAndAccept();
  const [{ id }] = await plansOf();
  await admin.call(schedule.move, { id, machineId: machine['Lathe 1'], startAt: march('13 08:00') });
  until('09 10:00');
  await make.report(id, 40, { startAt: march('09 08:00'), endAt: march('09 10:00') });
  await make.order({ partId, quantity: 20 });
  const { orders } = await admin.call(schedule.preview, { orderIds: [early.id] });
  expect(orders[0].after.at).toBe(march('09 13:00'));
  expect((await admin.call(schedule.propose, {})).plans.map(line)).toEqual([
    'Turn 100 Lathe 1 Fri 08:00 - Fri 13:00',
    'Turn 20 Lathe 1 Mon 13:00 - Mon 14:00',
  ]);
});

test("an order's finish does not wait for a plan whose pieces another plan has made", async () => {
  const { admin, make, part, machine, until, march } = await schedulingShop();
  const { id, steps } = await make.order({ partId: await part([turn, mill]), quantity: 20 });
  const on = (step: number, name: string, quantity: number, from: string, to: string) => ({
    stepId: steps[step].id,
    machineId: machine[name],
    quantity,
    startAt: march(from),
    endAt: march(to),
  });
  const plans = [
    on(0, 'Lathe 1', 10, '09 08:00', '09 09:00'),
    on(0, 'Lathe 2', 10, '13 08:00', '13 09:00'),
    on(1, 'Mill', 20, '09 11:00', '09 12:00'),
  ];
  const { ids } = await admin.call(planning.add, { orderId: id, plans });
  until('09 10:00');
  await make.report(ids[0], 20);
  const { orders } = await admin.call(schedule.preview, { orderIds: [id] });
  expect(orders[0].before.at).toBe(march('09 12:00'));
});
