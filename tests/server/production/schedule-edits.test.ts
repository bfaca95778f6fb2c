import { expect, test } from 'vitest';
import { machines } from '@shared/plant/machines';
import { planning } from '@shared/production/planning';
import { schedule } from '@shared/production/schedule';
import { schedulingShop } from '../../support/scheduling';

/** Two orders, each turned for two hours and milled for one. */
async function start() {
  const shop = await schedulingShop();
  const { admin, make, part, machine, march, plansOf, stored } = shop;
  const partId = await part([
    { name: 'Turn', seconds: 120, on: ['Lathe 1', 'Lathe 2'] },
    { name: 'Mill', seconds: 60, on: ['Mill'] },
  ]);
  const [a, b] = [await make.order({ partId, quantity: 60 }), await make.order({ partId, quantity: 60 })];
  await shop.previewAndAccept();
  const [turnA, millA, turnB, millB] = (await plansOf()).map(({ id }) => id);
  const all = async () => [...(await stored(a)), ...(await stored(b))];
  const to = (id: number, name: string, time: string) => ({ id, machineId: machine[name], startAt: march(time) });
  /** It must leave every plan as it was. */
  async function refusal(route, input) {
    const before = await plansOf();
    const { msg, code } = await admin.attempt(route, input);
    expect([code, await plansOf()]).toEqual([400, before]);
    return msg;
  }
  return { ...shop, a, b, turnA, millA, turnB, millB, all, to, refusal };
}

const asPlanned = [
  'Turn 60 Lathe 1 Mon 08:00 - Mon 10:00',
  'Mill 60 Mill Mon 10:00 - Mon 11:00',
  'Turn 60 Lathe 2 Mon 08:00 - Mon 10:00',
  'Mill 60 Mill Mon 11:00 - Mon 12:00',
];

test('a moved plan pushes what it meets and what it feeds, and each move is undone in turn', async () => {
  const { admin, turnA, millB, all, to, refusal } = await start();
  expect(await all()).toEqual(asPlanned);
  const first = await admin.call(schedule.move, to(millB, 'Mill', '09 10:00'));
  const swapped = await all();
  expect([swapped[1], swapped[3], first.moved]).toEqual([
    'Mill 60 Mill Mon 11:00 - Mon 12:00',
    'Mill 60 Mill Mon 10:00 - Mon 11:00',
    1,
  ]);

  // Dropped on other work, it goes behind that. Dropped in the night, it starts with the shift.
  const second = await admin.call(schedule.move, to(turnA, 'Lathe 2', '09 09:00'));
  expect((await all()).slice(0, 2)).toEqual([
    'Turn 60 Lathe 2 Mon 10:00 - Mon 12:00',
    'Mill 60 Mill Mon 12:00 - Mon 13:00',
  ]);
  const third = await admin.call(schedule.move, to(turnA, 'Lathe 2', '09 22:00'));
  expect(third).toMatchObject({ startAt: '2026-03-10 08:00:00', endAt: '2026-03-10 10:00:00', moved: 1 });

  expect(await refusal(schedule.undo, { id: first.undoId })).toMatch(/other work has been scheduled/);
  for (const { undoId } of [third, second]) await admin.call(schedule.undo, { id: undoId });
  expect(await all()).toEqual(swapped);
  await admin.call(schedule.undo, { id: first.undoId });
  expect(await all()).toEqual(asPlanned);
  expect(await refusal(schedule.undo, { id: first.undoId })).toBe('That change can no longer be undone.');
});

test('a move that cannot be made is refused with its cause, and nothing moves', async () => {
  const { admin, make, a, turnA, millA, to, refusal, until, march } = await start();
  expect(await refusal(schedule.move, to(turnA, 'Mill', '09 13:00'))).toBe(
    'Mill cannot do “Turn”. It runs on Lathe 1, Lathe 2.',
  );
  expect(await refusal(schedule.move, to(millA, 'Mill', '09 09:45'))).toBe(
    '“Mill” cannot start before 2026-03-09 10:00, when “Turn” has passed on its pieces.',
  );
  expect(await refusal(schedule.move, { ...to(millA, 'Mill', '09 14:00'), startAt: '2040-01-01 08:00:00' })).toMatch(
    /within 5 years/,
  );
  await admin.call(schedule.pin, { id: millA, pinned: true });
  expect(await refusal(schedule.move, to(turnA, 'Lathe 1', '09 09:00'))).toBe(
    `“Mill” of ${a.code} is pinned, and would no longer get its pieces in time. Unpin it first.`,
  );
  expect(await refusal(schedule.move, { ...to(millA, 'Mill', '09 14:00'), version: 0 })).toMatch(/changed/);
  until('09 09:00');
  await make.report(turnA, 30, { startAt: march('09 08:00'), endAt: march('09 09:00') });
  expect(await refusal(schedule.move, to(turnA, 'Lathe 2', '09 13:00'))).toMatch(/^Output has been reported/);
  expect(await refusal(schedule.split, { id: turnA, quantity: 31 })).toBe(
    'At most 30 pieces can be split off this plan.',
  );
});

test('a pinned plan stays when everything is scheduled again, and other work flows around it', async () => {
  const { admin, millB, millA, all, to, previewAndAccept } = await start();
  await admin.call(schedule.move, to(millB, 'Mill', '09 10:30'));
  await admin.call(schedule.move, to(millA, 'Mill', '10 10:00'));
  await admin.call(schedule.move, to(millB, 'Mill', '09 10:30'));
  await admin.call(schedule.pin, { id: millB, pinned: true });
  await previewAndAccept();
  const plans = await all();
  expect([plans[1], plans[3]]).toEqual(['Mill 60 Mill Mon 11:30 - Mon 12:30', 'Mill 60 Mill Mon 10:30 - Mon 11:30']);
  const proposed = (await admin.call(schedule.propose, {})).plans;
  expect(proposed.filter(({ kept }) => kept).map(({ planId }) => planId)).toEqual([millB]);
});

test('a split gives some pieces a plan of their own, which stays apart until it is undone', async () => {
  const { admin, make, machine, a, turnA, all, stored, refusal, until, march } = await start();
  const split = await admin.call(schedule.split, { id: turnA, quantity: 15, machineId: machine['Lathe 2'] });
  expect(await stored(a)).toEqual([
    'Turn 45 Lathe 1 Mon 08:00 - Mon 09:30',
    'Turn 15 Lathe 2 Mon 10:00 - Mon 10:30',
    'Mill 60 Mill Mon 12:00 - Mon 13:00',
  ]);
  const again = (await admin.call(schedule.propose, {})).plans.filter(({ orderId }) => orderId === a.id);
  expect(again.map(({ quantity }) => quantity)).toEqual([45, 15, 60]);
  await admin.call(schedule.undo, { id: split.undoId });
  expect(await all()).toEqual(asPlanned);

  const { planId, undoId } = await admin.call(schedule.split, { id: turnA, quantity: 15 });
  until('09 10:00');
  await make.report(planId, 5, { startAt: march('09 09:30'), endAt: march('09 10:00') });
  expect(await refusal(schedule.undo, { id: undoId })).toBe(
    `That change cannot be undone: ${a.code} has been changed or worked on since.`,
  );
});

test('a move leaves alone what was planned by hand to overlap, and an operator stays with their machine', async () => {
  const { admin, make, machine, part, turnA, to, stored, plansOf, march } = await start();
  const byHand = await make.order({ partId: await part([{ name: 'Turn' }, { name: 'Mill' }]), quantity: 10 });
  const times = { startAt: march('11 08:00'), endAt: march('11 12:00'), quantity: 10, operatorId: admin.id };
  const plans = ['Lathe 1', 'Mill'].map((name, index) => ({
    ...times,
    stepId: byHand.steps[index].id,
    machineId: machine[name],
  }));
  const { ids } = await admin.call(planning.add, { orderId: byHand.id, plans });
  const before = await stored(byHand);
  await admin.call(schedule.move, to(turnA, 'Lathe 1', '10 08:00'));
  expect(await stored(byHand)).toEqual(before);

  // Milling still takes each piece as it is turned, 24 minutes later.
  await admin.call(schedule.move, to(ids[0], 'Lathe 2', '11 10:00'));
  expect(await stored(byHand)).toEqual(['Turn 10 Lathe 2 Wed 10:00 - Wed 14:00', 'Mill 10 Mill Wed 10:24 - Wed 14:24']);
  expect((await plansOf(byHand.id)).map(({ operatorId }) => operatorId)).toEqual([null, admin.id]);
});

test('a rush order does not push the work that a pinned plan needs', async () => {
  const { admin, make, part, millA, a, stored, previewAndAccept } = await start();
  await admin.call(schedule.pin, { id: millA, pinned: true });
  const partId = await part([{ name: 'Turn', seconds: 60, on: ['Lathe 1'] }]);
  const rush = await make.order({ partId, quantity: 60, priority: 'urgent' });
  await previewAndAccept({ orderIds: [rush.id], reach: 'push' });
  expect([...(await stored(a)), ...(await stored(rush))]).toEqual([
    ...asPlanned.slice(0, 2),
    'Turn 60 Lathe 1 Mon 10:00 - Mon 11:00',
  ]);
});

test('a breakdown that leaves a pinned plan without its pieces says so', async () => {
  const { admin, machine, millA, a, march, breakDown } = await start();
  await breakDown('Lathe 2', '09 11:00');
  await admin.call(schedule.pin, { id: millA, pinned: true });
  const downtime = { endAt: march('09 11:00'), reason: 'Spindle' };
  const { notes } = await admin.call(schedule.preview, { breakdown: { machineId: machine['Lathe 1'], downtime } });
  expect(notes).toMatchObject([{ kind: 'pinnedEarly', orderId: a.id }]);
});

test('a move is not undone into time that has since been planned by hand, or onto a machine that is gone', async () => {
  const { admin, given, clock, make, machine, turnA, plansOf, to, refusal, march } = await start();
  const { undoId } = await admin.call(schedule.move, to(turnA, 'Lathe 1', '10 08:00'));
  clock.advance(60_000);
  const { id: orderId, steps } = await make.order();
  const times = { startAt: march('09 08:00'), endAt: march('09 09:00'), quantity: 100 };
  await admin.call(planning.add, {
    orderId,
    plans: [{ ...times, stepId: steps[0].id, machineId: machine['Lathe 1'] }],
  });
  expect(await refusal(schedule.undo, { id: undoId })).toMatch(/other work has been scheduled/);

  // An overlap that was there before the move comes back with it.
  clock.advance(60_000);
  const [{ id }] = await plansOf(orderId);
  const overlapping = { ...times, id, machineId: machine['Lathe 2'] };
  await admin.call(planning.edit, overlapping);
  clock.advance(60_000);
  await admin.call(schedule.undo, { id: (await admin.call(schedule.move, to(id, 'Lathe 2', '11 08:00'))).undoId });

  const spare = await given.machine();
  await admin.call(planning.edit, { ...overlapping, machineId: spare.id });
  const moved = await admin.call(schedule.move, to(id, 'Lathe 2', '11 08:00'));
  await admin.call(machines.remove, { ids: [spare.id] });
  expect(await refusal(schedule.undo, { id: moved.undoId })).toBe('That change can no longer be undone.');
});
