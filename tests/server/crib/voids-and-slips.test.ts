import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { movements } from '@shared/crib/movements';
import { pileOf } from '@shared/stock/piles';
import { records } from '@shared/crib/records';
import { storage } from '@shared/crib/storage';
import { tools } from '@shared/crib/tools';
import { hour, minute } from '@shared/core/time';
import { startLoanShop } from '../../support/given-loans';

const note = 'Booked by mistake';

test('a chain is voided from its end, and each void restores every tool and slot exactly', async () => {
  const shop = await startLoanShop({ onHand: 0, product: { auditExempt: true } });
  const { admin, operator, db, slotId, productId, latest, expectCleanStock } = shop;
  const storeroomId = (await shop.given.storeroom()).id;
  await shop.given.received(storeroomId, productId, 3);
  const parked = async () => pileOf((await admin.call(storage.list, {})).rows[0]);
  const snapshot = async () => ({
    tools: await db.selectFrom('tool').selectAll().orderBy('id').execute(),
    slots: await db.selectFrom('slot').selectAll().orderBy('id').execute(),
  });
  const steps = [
    () => admin.call(loading.load, { slotId, storeroomId, quantity: 3 }),
    () => operator.call(tools.take, { slotId, quantity: 2 }),
    () => operator.call(tools.park, { productId, quantity: 2, storage: 'personal' }),
    async () => admin.call(storage.release, { piles: [await parked()] }),
    async () => admin.call(tools.takeAgain, await parked()),
    // Two movements: the return, and the audit that refunds the take.
    () => admin.call(tools.return, { productId, quantity: 2, reason: 'wrongTake' }),
  ];
  const marks = [];
  for (const step of steps) {
    marks.push({ before: await snapshot(), after: (await latest()).id });
    shop.clock.advance(hour);
    await step();
  }
  const booked = (await admin.call(movements.list, {})).rows;
  expect(booked[0]).toMatchObject({ action: 'auditPass', charge: -25 });
  expect((await admin.attempt(movements.void, { id: booked[1].id, note })).error).toBe('movement.error.notLatest');

  for (const { before, after } of marks.toReversed()) {
    while (booked[0].id > after) {
      await admin.call(movements.void, { id: booked.shift().id, note });
      await expectCleanStock();
    }
    expect(await snapshot()).toEqual(before);
  }
  const { rows } = await admin.call(movements.list, {});
  expect(rows.reduce((total, { charge }) => total + charge, 0)).toBe(0);
}, 120_000);

test('a void needs a reason and the right, happens once, and is linked to what it reverses', async () => {
  const { admin, operator, given, clock, slotId, codes, latest, returnSlots } = await startLoanShop();
  await operator.call(tools.take, { slotId, quantity: 1 });
  const { id, occurredAt } = await latest();
  clock.advance(hour);
  const attendant = await given.user({ role: 'attendant' });
  const permissions = ['cutter:movement:list', 'cutter:movement:void'];
  const outsider = await given.user({ permissions, dataScope: '3', orgId: await given.org() });

  expect((await admin.attempt(movements.void, { id, note: ' ' })).fields).toHaveProperty('note');
  for (const user of [attendant, outsider]) expect((await user.attempt(movements.void, { id, note })).code).toBe(403);
  expect((await outsider.attempt(movements.get, { id })).code).toBe(404);
  const race = await Promise.all([1, 2, 3].map(() => admin.attempt(movements.void, { id, note })));
  expect(race.filter(({ error }) => error === 'movement.error.alreadyVoided')).toHaveLength(2);

  const reversal = await latest({ slotId });
  expect(reversal).toMatchObject({
    reversesId: id,
    note,
    charge: -12.5,
    occurredAt,
    recordedAt: '2026-03-10 11:00:00',
  });
  expect(await admin.call(movements.get, { id })).toMatchObject({
    voidedById: reversal.id,
    tools: [{ code: codes[0], charge: 12.5 }],
  });
  expect((await admin.call(records.get, { code: codes[0] })).history.map(({ voided }) => voided)).toEqual([
    false,
    true,
    false,
  ]);
  expect((await admin.attempt(movements.void, { id: reversal.id, note })).error).toBe('movement.error.notVoidable');
  expect(await latest({ slotId: returnSlots[0].id })).toBeUndefined();
});

test("a take cannot be voided into a slot that has been filled since, and a supplier's voided load is gone", async () => {
  const { admin, slotId, latest, read, expectCleanStock } = await startLoanShop({ binding: { maxQty: 5 } });
  await admin.call(tools.take, { slotId, quantity: 2 });
  const take = await latest();
  await admin.call(loading.load, { slotId, quantity: 1 });

  expect((await admin.attempt(movements.void, { id: take.id, note })).error).toBe('slot.error.noRoom');
  expect((await admin.call(movements.void, { id: (await latest()).id, note })).tools).toMatchObject([
    { status: 'voided' },
  ]);
  await expectCleanStock();
  await admin.call(movements.void, { id: take.id, note });

  expect((await read()).onHand).toBe(5);
  await expectCleanStock();
});

test('a paper slip moves only tools that were there at its time, and counts from that time', async () => {
  const shop = await startLoanShop({ onHand: 0 });
  const { admin, operator, given, clock, slotId, productId, latest, expectCleanStock } = shop;
  const storeroomId = (await given.storeroom()).id;
  await given.received(storeroomId, productId, 1);
  clock.advance(minute);
  const early = (await admin.call(loading.load, { slotId, quantity: 2 })).tools.map(({ code }) => code);
  clock.advance(4 * hour - minute);
  await admin.call(loading.load, { slotId, storeroomId, quantity: 1 });
  const at = (time: string) => ({ userId: operator.id, occurredAt: `2026-03-10 ${time}:00` });
  const refusal = async (route, input) => (await admin.attempt(route, input)).error;

  expect((await operator.attempt(tools.take, { slotId, quantity: 1, ...at('11:00') })).code).toBe(403);
  expect(await refusal(tools.take, { slotId, quantity: 1, ...at('14:01') })).toBe('movement.error.inFuture');
  expect(await refusal(tools.take, { slotId, quantity: 3, ...at('11:00') })).toBe('tool.error.notThereThen');
  const taken = await admin.call(tools.take, { slotId, quantity: 2, ...at('11:00') });
  expect(taken.tools.map(({ code }) => code)).toEqual(early);
  expect(await latest()).toMatchObject({ occurredAt: '2026-03-10 11:00:00', recordedAt: '2026-03-10 14:00:00' });

  await operator.call(tools.take, { slotId, quantity: 1 });
  const one = { productId, quantity: 1 };
  expect(await refusal(tools.park, { ...one, storage: 'public', ...at('10:30') })).toBe('tool.error.notThereThen');
  await admin.call(tools.park, { ...one, storage: 'public', ...at('12:30') });
  const back = await admin.call(tools.return, { ...one, reason: 'wrongTake', ...at('11:10') });

  expect(back.tools).toMatchObject([{ code: early[1] }]);
  expect(await admin.call(records.get, { code: early[0] })).toMatchObject({ usageHours: 1.5 });
  expect((await admin.call(movements.list, {})).rows.slice(0, 3).map(({ action }) => action)).toEqual([
    'return',
    'park',
    'take',
  ]);
  await expectCleanStock();
});

test("a marked tool's slip cannot be dated before that very tool came", async () => {
  const { admin, operator, clock, slotId } = await startLoanShop({ product: { marked: true } });
  clock.advance(2 * hour);
  const codes = (await admin.call(loading.load, { slotId, quantity: 1 })).tools.map(({ code }) => code);
  const slip = { slotId, quantity: 1, codes, userId: operator.id, occurredAt: '2026-03-10 11:00:00' };
  expect((await admin.attempt(tools.take, slip)).error).toBe('movement.error.beforeLastMove');
});
