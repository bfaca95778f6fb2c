import { expect, test } from 'vitest';
import { pileOf } from '@shared/stock/piles';
import { records } from '@shared/crib/records';
import { slots } from '@shared/stock/slots';
import { storage } from '@shared/crib/storage';
import { tools } from '@shared/crib/tools';
import { day, hour } from '@shared/core/time';
import { startLoanShop } from '../../support/given-loans';

test('personal storage goes back only to its owner until it is made public, and nobody is charged twice', async () => {
  const { admin, operator, given, slotId, productId, cabinet, latest, expectCleanStock } = await startLoanShop();
  const colleague = await given.user({ role: 'operator' });
  await operator.call(tools.take, { slotId, quantity: 3 });

  const parked = await operator.call(tools.park, { productId, quantity: 2, storage: 'personal' });
  const [pile] = (await admin.call(storage.list, { storage: 'personal' })).rows;

  expect(parked.place).toBe(`${cabinet.name} ${pile.placeName.split(' ').at(-1)}`);
  expect(pile).toMatchObject({ quantity: 2, holderName: operator.userName });
  expect((await colleague.attempt(tools.takeAgain, pileOf(pile))).error).toBe('tool.error.parkedByAnother');
  expect((await admin.attempt(tools.takeAgain, pileOf(pile))).error).toBe('tool.error.parkedByAnother');
  await operator.call(tools.takeAgain, pileOf(pile, 1));

  await admin.call(storage.release, { piles: [pileOf(pile, 1)] });
  const [shared] = (await admin.call(storage.list, {})).rows;
  const race = await Promise.all([1, 2, 3].map(() => colleague.attempt(tools.takeAgain, pileOf(shared))));

  expect(race.filter(({ code }) => code === 200)).toHaveLength(1);
  expect(await latest()).toMatchObject({ action: 'takeAgain', holderId: colleague.id, charge: 0 });
  expect(await operator.call(tools.mine, {})).toMatchObject([{ quantity: 2 }]);
  await expectCleanStock();
});

test('parking needs a holding slot that has room and serves the person', async () => {
  const { admin, operator, given, slotId, productId, holdingId } = await startLoanShop();
  const locker = await given.cabinet({ usage: 'personal' });
  const [own, others] = locker.takeSlots.map(({ id }) => id);
  const holding = { purpose: 'holding', maxQty: 1, threshold: 0 } as const;
  await admin.call(slots.bind, { ...holding, slotIds: [own], occupantId: operator.id });
  await admin.call(slots.bind, { ...holding, slotIds: [others], occupantId: admin.id });
  await operator.call(tools.take, { slotId, quantity: 5 });
  const refusal = async (input) =>
    (await operator.attempt(tools.park, { productId, quantity: 1, storage: 'public', ...input })).error;

  expect(await refusal({ slotId })).toBe('tool.error.notAHoldingSlot');
  expect(await refusal({ slotId: holdingId, quantity: 4 })).toBe('slot.error.noRoom');
  expect(await refusal({ quantity: 4 })).toBe('tool.error.noHoldingRoom');
  expect(await refusal({ slotId: own })).toBe('tool.error.personalCabinet');
  expect(await refusal({ slotId: others, storage: 'personal' })).toBe('slot.error.someoneElses');
  expect(await refusal({ quantity: 6 })).toBe('tool.error.holdsFewer');
  expect((await admin.call(storage.list, {})).total).toBe(0);

  await operator.call(tools.park, { productId, quantity: 4, storage: 'personal' });
  const { rows } = await admin.call(storage.list, {});
  expect(rows).toMatchObject([
    { placeId: own, quantity: 1 },
    { placeId: holdingId, quantity: 3 },
  ]);
  expect((await admin.attempt(storage.release, { piles: [pileOf(rows[0])] })).error).toBe('tool.error.personalCabinet');
});

test("a recall is the holder's return into a storeroom, within the recaller's scope", async () => {
  const { admin, operator, given, slotId, productId, codes, expectCleanStock } = await startLoanShop();
  const storeroom = await given.storeroom();
  const orgId = await given.org();
  const permissions = ['cutter:storage:list', 'cutter:storage:recall', 'cutter:record:list'];
  const outsider = await given.user({ permissions, dataScope: '3', orgId });
  await operator.call(tools.take, { slotId, quantity: 1 });
  await operator.call(tools.park, { productId, quantity: 1, storage: 'personal' });
  const piles = (await admin.call(storage.list, {})).rows.map((row) => pileOf(row));
  const recall = { piles, storeroomId: storeroom.id, reason: 'changeLine' } as const;

  const theirs = (await given.storeroom({ orgId })).id;
  expect((await outsider.call(storage.list, {})).total).toBe(0);
  expect((await outsider.attempt(storage.recall, { ...recall, storeroomId: theirs })).code).toBe(400);
  expect((await outsider.attempt(records.get, { code: codes[0] })).code).toBe(404);
  await admin.call(storage.recall, recall);

  expect(await admin.call(records.get, { code: codes[0] })).toMatchObject({
    status: 'unconfirmed',
    placeName: storeroom.name,
    returnerName: operator.userName,
    auditStatus: 'unapproved',
  });
  await expectCleanStock();
});

test("a tool's record counts its hours out of the cabinet and keeps its whole history", async () => {
  const shop = await startLoanShop({ product: { auditExempt: true } });
  const { admin, operator, clock, slotId, codes, cabinet } = shop;
  const [code] = codes;
  const machine = await shop.given.machine();
  await operator.call(tools.take, { slotId, quantity: 1, machineId: machine.id });
  clock.advance(2 * hour);
  await operator.call(tools.park, { code, storage: 'public' });
  clock.advance(3 * hour);
  await operator.call(tools.takeAgain, pileOf((await admin.call(storage.list, {})).rows[0]));
  clock.advance(hour / 2);
  expect((await admin.call(records.list, { holderId: operator.id })).rows).toMatchObject([{ code, usageHours: 2.5 }]);
  await operator.call(tools.return, { code, reason: 'grinding' });

  const { history, ...record } = await admin.call(records.get, { code });

  expect(record).toMatchObject({
    status: 'grinding',
    takeSlotName: `${cabinet.name} A1`,
    returnSlotName: `${cabinet.name} R-A1`,
    usageHours: 2.5,
    lastRunAt: '2026-03-10 15:30:00',
    auditStatus: 'withoutApproval',
    auditResult: 'grinding',
  });
  expect(history.map(({ action }) => action)).toEqual(['auditPass', 'return', 'takeAgain', 'park', 'take', 'load']);
  expect(history[4]).toMatchObject({
    machineId: machine.id,
    machineName: machine.name,
    toPlace: 'person',
    charge: 12.5,
  });
  expect((await admin.call(records.list, { status: 'unused' })).total).toBe(4);
});

test('a loan is overdue after its period, and parking ends that', async () => {
  const shop = await startLoanShop({ product: { loanDays: 2 } });
  const { slotId, productId, operator } = shop;
  await operator.call(tools.take, { slotId, quantity: 1 });
  await shop.admin.call(tools.take, { slotId, quantity: 1 });
  await shop.admin.call(tools.park, { productId, quantity: 1, storage: 'personal' });
  shop.clock.advance(2 * day + hour);
  const admin = await shop.as(shop.admin.id);
  await admin.call(tools.takeAgain, pileOf((await admin.call(storage.list, {})).rows[0]));

  expect((await admin.call(tools.holdings, { overdue: true })).rows).toMatchObject([{ holderId: operator.id }]);
  expect((await admin.call(tools.holdings, { overdue: false })).rows).toMatchObject([{ holderId: shop.admin.id }]);
});
