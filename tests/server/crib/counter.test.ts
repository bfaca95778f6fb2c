import { expect, test } from 'vitest';
import { counter } from '@shared/crib/counter';
import { tools } from '@shared/crib/tools';
import { session } from '@shared/system/session';
import { day, hour, minute } from '@shared/core/time';
import { startLoanShop } from '../../support/given-loans';

const scanner =
  (client) =>
  (text: string, userId?: number, mode = 'take') =>
    client.attempt(counter.scan, { text, userId, mode }).then(({ data, error }) => error ?? data);

test('a personal code works once, and an old one is refused as expired even after it is replaced', async () => {
  const { admin, operator, clock } = await startLoanShop();
  const scan = scanner(admin);
  const newCode = async () => (await operator.call(session.personalCode, {})).code;
  const code = await newCode();

  const both = await Promise.all([scan(code.toLowerCase().replace(':', '：')), scan(code)]);
  expect(both).toContainEqual({ person: { id: operator.id, name: operator.userName } });
  expect(both).toContain('counter.error.codeInvalid');

  const old = await newCode();
  clock.advance(2 * minute);
  expect(await scan(old)).toBe('counter.error.codeExpired');
  await newCode();
  expect(await scan(old)).toBe('counter.error.codeExpired');
});

test('without the right to act for others, the counter serves only oneself', async () => {
  const { admin, operator, db, cabinet, slotId, codes } = await startLoanShop();
  await db.updateTable('user').set({ badge: 'B77' }).where('id', '=', admin.id).execute();
  await admin.call(tools.take, { slotId, quantity: 1 });
  const scan = scanner(operator);
  const label = `${cabinet.serialNumber}/A1`;

  expect(await scan(label)).toMatchObject({ piles: [{ placeId: slotId, quantity: 4 }] });
  expect([await scan('B77'), await scan('B78')]).toEqual(['counter.error.unknown', 'counter.error.unknown']);
  expect(await scan((await admin.call(session.personalCode, {})).code)).toBe('counter.error.onlyOneself');
  expect(await scan(admin.userName)).toBe('counter.error.unknown');
  expect(await scan(label, admin.id)).toBe('common.error.forbidden');
  expect(await scan(codes[0])).toBe('tool.error.notHeldBy');
  expect((await operator.attempt(counter.held, { userId: admin.id })).code).toBe(403);
  expect(await scanner(admin)(label)).toBe('counter.error.badgeFirst');
  expect(await scanner(admin)('ｂ７７')).toMatchObject({ person: { id: admin.id } });
});

test('a scan means what suits the action and the person', async () => {
  const shop = await startLoanShop({ onHand: 2 });
  const { admin, operator, given, cabinet, product, productId, slotId, codes, holdingId, takeSlots } = shop;
  const [storeroom, machine] = [await given.storeroom(), await given.machine()];
  await given.received(storeroom.id, productId, 4);
  const scan = (text, mode?) => scanner(admin)(text, operator.id, mode);
  const label = (position) => `${cabinet.serialNumber}、${position}`;

  expect(await scan(product.materialCode)).toMatchObject({ piles: [{ place: 'slot', quantity: 2 }] });
  expect(await scan(product.materialCode, 'return')).toBe('counter.error.noneHeld');
  await operator.call(tools.take, { slotId, quantity: 2 });

  expect(await scan(product.materialCode)).toMatchObject({ piles: [{ place: 'storeroom', quantity: 4 }] });
  expect(await scanner(operator)(product.materialCode)).toBe('counter.error.askAttendant');
  expect(await scan(label('A1'))).toBe('counter.error.nothingInSlot');
  expect(await scan(label('A1'), 'return')).toMatchObject({ piles: [{ status: 'inUse', quantity: 2 }] });
  expect(await scan(label('R-A1'))).toMatchObject({ into: { mode: 'return' } });
  expect(await scan(label(takeSlots[1].position), 'park')).toMatchObject({ into: { id: holdingId, mode: 'park' } });
  expect(await scan(machine.code)).toEqual({ machine: { id: machine.id, name: machine.name } });
  expect(await scanner(admin)(codes[1])).toMatchObject({
    person: { id: operator.id },
    piles: [{ code: codes[1], quantity: 1 }],
  });

  await operator.call(tools.park, { code: codes[0], storage: 'personal' });
  await operator.call(tools.return, { code: codes[1], reason: 'scrap' });
  expect(await scan(label(takeSlots[1].position))).toMatchObject({ piles: [{ status: 'personalStorage' }] });
  expect(await scanner(admin)(label(takeSlots[1].position), admin.id)).toBe('counter.error.nothingInSlot');
  expect(await scan(codes[1])).toBe('counter.error.notForCounter');
  expect(await admin.call(counter.held, { userId: operator.id })).toMatchObject({
    held: [],
    parked: [{ quantity: 1 }],
  });
});

test('only whoever minds a storeroom hands its tools out', async () => {
  const { operator, given, productId, latest, expectCleanStock } = await startLoanShop();
  const [storeroom, machine, orgId] = [await given.storeroom(), await given.machine(), await given.org()];
  await given.received(storeroom.id, (await given.product()).id, 3);
  await given.received(storeroom.id, productId, 2, 900);
  const attendant = await given.user({ role: 'attendant' });
  const forOthers = ['cutter:tool:take', 'cutter:tool:onBehalf'];
  const leader = await given.user({ permissions: forOthers });
  const outsider = await given.user({ permissions: [...forOthers, 'cutter:stores:list'], dataScope: '3', orgId });
  const take = { storeroomId: storeroom.id, productId, quantity: 2 };

  for (const user of [operator, leader, outsider]) expect((await user.attempt(tools.issue, take)).code).toBe(403);
  expect((await attendant.attempt(tools.issue, { ...take, quantity: 3 })).error).toBe('tool.error.insufficientStock');
  await attendant.call(tools.issue, { ...take, userId: operator.id, machineId: machine.id });

  expect(await latest({ machineId: machine.id })).toMatchObject({
    action: 'take',
    fromName: storeroom.name,
    holderId: operator.id,
    actorName: attendant.userName,
    charge: 18,
  });
  await expectCleanStock();
});

test("an exempt product's wrong take is refunded unseen only within a day, whatever a slip says", async () => {
  const shop = await startLoanShop({ product: { kind: 'consumable', auditExempt: true } });
  const { slotId, productId, operator } = shop;
  await operator.call(tools.take, { slotId, quantity: 3 });
  shop.clock.advance(day + hour);
  const admin = await shop.as(shop.admin.id);
  const wrongTake = { productId, reason: 'wrongTake', userId: operator.id } as const;
  await admin.call(tools.take, { slotId, quantity: 1, userId: operator.id });

  const now = await admin.call(tools.return, { ...wrongTake, quantity: 2 });
  const slip = await admin.call(tools.return, { ...wrongTake, quantity: 1, occurredAt: '2026-03-10 10:05:00' });

  expect(now.tools.map(({ status }) => status)).toEqual(['takenIncorrectly', 'unconfirmed']);
  expect(slip.tools).toMatchObject([{ status: 'unconfirmed' }]);
  expect(await shop.db.selectFrom('movement').select('charge').where('charge', '<', 0).execute()).toEqual([
    { charge: -1250 },
  ]);
});
