import { expect, test } from 'vitest';
import { substitutes } from '@shared/catalogue/substitutes';
import { day, hour, minute } from '@shared/core/time';
import { losses } from '@shared/crib/losses';
import { movements } from '@shared/crib/movements';
import { orderSteps } from '@shared/crib/order-steps';
import { overrideLimit } from '@shared/crib/override';
import { tools } from '@shared/crib/tools';
import { shifts } from '@shared/plant/shifts';
import { badges } from '@shared/system/badges';
import { deviceSession, pairedDevices, pins } from '@shared/system/pairing';
import { limitLog, limits } from '@shared/tooling/limits';
import { ledgerOf, startLinkedShop } from '../../support/cabinet';
import { startOrderShop } from '../../support/cabinet-orders';
import { clientOver } from '../../support/client';
import { isLong } from '../../support/long-run';
import { productionOf } from '../../support/production';
import { password, startShop } from '../../support/shop';
import { listTools } from '../../support/tool-lists';

const stopped = 'limit.error.stopped';
const perDay = (pieces: number, more = {}) =>
  ({ kind: 'period', measure: 'pieces', period: 'day', pieces, effect: 'stop', ...more }) as const;
const logOf = async (admin, query = {}) => (await admin.call(limitLog.list, query)).rows.toReversed();
const badgeOf = async (admin, { id }) =>
  (await admin.call(badges.issue, { userIds: [id], replace: true })).people[0].code;

async function start(at?: string) {
  const shop = await startShop({ at });
  const { admin, given } = shop;
  const storeroomId = (await given.storeroom({ selfService: 1 })).id;
  async function stocked(fields = {}) {
    const product = await given.product(fields);
    await given.received(storeroomId, product.id, 40);
    return product;
  }
  const [mill, operator] = [await stocked(), await given.user({ role: 'operator' })];
  const taking = (quantity: number, more = {}) => ({
    storeroomId,
    productId: mill.id,
    quantity,
    userId: operator.id,
    ...more,
  });
  /** `booked`, `warned`, or the refusal's key. */
  async function take(quantity: number, more = {}, by = admin) {
    const { error, data } = await by.attempt(tools.issue, taking(quantity, more));
    return error ?? (data.warnings ? 'warned' : 'booked');
  }
  const giveBack = (quantity: number, reason, more = {}) =>
    admin.call(tools.return, { productId: mill.id, userId: operator.id, quantity, reason, audit: true, ...more });
  return { ...shop, shop, make: productionOf(shop), mill, operator, stocked, taking, take, giveBack };
}

test('an order may draw what its list needs and a margin, which warns from the first list on and stops when told to', async () => {
  const { shop, admin, make, mill, operator, stocked, taking, take, giveBack } = await start();
  const [other, unknown, boxed] = [await stocked(), await stocked(), await stocked({ packSize: 10 })];
  await admin.call(substitutes.add, { productId: mill.id, substituteId: other.id });
  const order = await make.planned({ operatorId: operator.id });
  expect((await admin.call(limits.list, {})).rows).toEqual([]);
  // 100 pieces need 2 × ⌈100 ÷ (2 × 10)⌉ = 10 mills, so 12 are allowed. They need 2 of the boxed, so 3 are.
  await listTools(shop, order.partId, [
    { productId: mill.id, mounted: 2, edges: 2, piecesPerEdge: 10 },
    { productId: unknown.id },
    { productId: boxed.id, piecesPerEdge: 50 },
  ]);
  const [ready] = (await admin.call(limits.list, {})).rows;
  expect(ready).toMatchObject({ effect: 'warn', enabled: true, margin: 20 });

  expect([await take(9), await take(3, { productId: other.id })]).toEqual(['booked', 'booked']);
  const { warnings } = await admin.call(tools.issue, taking(1));
  expect(warnings).toMatchObject([{ ruleId: ready.id }]);
  expect(warnings[0].message).toContain(`That makes 13 for order ${order.code}, which needs 10 and is allowed 12.`);

  await admin.call(limits.edit, { ...ready, effect: 'stop' });
  const before = (await ledgerOf(admin)).length;
  expect(await take(1)).toBe(stopped);
  expect(await ledgerOf(admin)).toHaveLength(before);
  expect(await take(25, { productId: unknown.id })).toBe('booked');
  const boxes = [4, 10, 10].map((quantity) => () => take(quantity, { productId: boxed.id }));
  expect([await boxes[0](), await boxes[1](), await boxes[2]()]).toEqual([stopped, 'booked', stopped]);

  await giveBack(2, 'wrongTake');
  expect([await take(1), await take(1)]).toEqual(['booked', stopped]);
  // With 10 to make again it needs 12, and is allowed 15.
  await make.report(order.plans[0].id, 20, { scrap: 10 });
  expect([await take(3), await take(1)]).toEqual(['booked', stopped]);
  expect(await admin.call(limits.trial, { kind: 'allowance', margin: 0 })).toEqual({ covered: 7, caught: 2 });

  await admin.call(limits.remove, { ids: [ready.id] });
  await listTools(shop, order.partId, [{ productId: mill.id, piecesPerEdge: 100 }]);
  expect(await take(1)).toBe('booked');
  expect((await logOf(admin))[0]).toMatchObject({ outcome: 'warned', rule: ready.sentence, holderId: operator.id });
});

test("a foreman's badge lets one stopped take through, and the taker's own never does", async () => {
  const { admin, given, db, clock, mill, operator, taking, take } = await start();
  const foreman = await given.user({ role: 'supervisor' });
  const elsewhere = await given.user({
    permissions: ['cutter:limit:override'],
    dataScope: '3',
    orgId: await given.org(),
  });
  await admin.call(limits.add, perDay(2));
  const refusal = await operator.attempt(tools.issue, taking(3));
  expect(refusal.msg).toContain('That makes 3 in the day, with 2 allowed. Rule: Each person may take at most 2');
  expect(refusal.data).toEqual({
    stopped: { userId: operator.id, productId: mill.id, quantity: 3 },
    mayOverride: false,
  });
  expect(await take(3, {}, operator)).toBe(stopped);

  const allow = (more = {}, by = operator) =>
    by.attempt(overrideLimit, { ...refusal.data.stopped, reason: 'Rush', ...more });
  const badge = await badgeOf(admin, foreman);
  expect((await allow()).error).toBe('override.error.own');
  expect((await allow({ badge: await badgeOf(admin, elsewhere) })).error).toBe('override.error.otherTeam');
  expect((await allow({}, await given.user({ role: 'attendant' }))).error).toBe('override.error.notAForeman');
  expect((await allow({ badge, reason: ' ' })).fields).toHaveProperty('reason');
  expect((await allow({ badge, quantity: 9 })).error).toBe('override.error.noStop');
  expect((await allow({ badge })).code).toBe(200);
  expect([await take(4, {}, operator), await take(3, {}, operator)]).toEqual([stopped, 'booked']);
  expect(await take(3, {}, operator)).toBe(stopped);
  expect(await logOf(admin, { outcome: 'overridden' })).toMatchObject([
    { foremanId: foreman.id, reason: 'Rush', quantity: 3, movementId: (await ledgerOf(admin)).at(-1).id },
  ]);
  expect(await logOf(admin)).toHaveLength(3);
  expect(JSON.stringify(await db.selectFrom('operationLog').selectAll().execute())).not.toContain(badge.slice(0, 8));

  expect((await allow({}, foreman)).code).toBe(200);
  clock.advance(16 * minute);
  expect(await take(3)).toBe(stopped);

  const own = await admin.attempt(tools.issue, taking(3, { userId: admin.id }));
  expect(own.data.mayOverride).toBe(false);
  expect((await allow({ userId: admin.id }, admin)).error).toBe('override.error.own');
});

test.runIf(isLong)('pieces and money add up by person or team and period, net of voids and refunds', async () => {
  const { admin, given, clock, make, mill, operator, stocked, take, giveBack } =
    await start('2026-03-10T23:50:00+08:00');
  const team = await given.org('Milling');
  const [ann, bob] = [await given.user({ orgId: team }), await given.user({ orgId: await given.org('Night', team) })];
  const [drill, gauge] = [await stocked({ price: 100 }), await stocked({ kind: 'lent' })];

  await admin.call(limits.add, perDay(5, { userId: operator.id, categoryId: mill.categoryId }));
  expect([await take(5), await take(1), await take(9, { productId: drill.id })]).toEqual(['booked', stopped, 'booked']);
  await giveBack(2, 'wrongTake');
  expect([await take(2), await take(1)]).toEqual(['booked', stopped]);
  await admin.call(movements.void, { id: (await ledgerOf(admin)).at(-1).id, note: 'Mistyped' });
  expect(await take(2)).toBe('booked');
  // Yesterday's wrong take frees nothing today.
  clock.advance(20 * minute);
  await giveBack(2, 'wrongTake');
  expect([await take(6), await take(5)]).toEqual([stopped, 'booked']);
  expect(await admin.call(limits.trial, perDay(4, { productId: mill.id }))).toEqual({ covered: 3, caught: 3 });

  const monthly = { kind: 'period', measure: 'money', period: 'month', money: 250, effect: 'stop' } as const;
  const shared = await admin.call(limits.add, { ...monthly, orgId: team, together: true });
  expect(shared.sentence).toBe('Milling as a whole may take tools for at most ¥250 per month (all products).');
  const drills = (quantity, { id }) => take(quantity, { productId: drill.id, userId: id });
  expect([await drills(2, ann), await drills(1, bob), await drills(3, operator)]).toEqual([
    'booked',
    stopped,
    'booked',
  ]);
  expect(await take(30, { productId: gauge.id, userId: bob.id })).toBe('booked');
  await admin.call(limits.edit, { ...shared, together: false });
  expect([await drills(2, bob), await drills(1, ann)]).toEqual(['booked', stopped]);
  expect(await take(1, { productId: drill.id, userId: ann.id, occurredAt: make.at(-0.1) })).toBe('warned');
  expect((await logOf(admin)).at(-1)).toMatchObject({ outcome: 'afterTheFact', holderId: ann.id });
});

test.runIf(isLong)('a shift lasts until the next begins, and a week from Monday', async () => {
  const { admin, given, clock, take, stocked } = await start();
  await admin.call(shifts.add, { name: 'Early', startTime: '06:00', endTime: '11:00' });
  await admin.call(shifts.add, { name: 'Late', startTime: '12:00', endTime: '20:00' });
  await admin.call(limits.add, perDay(2, { period: 'shift', measure: 'piecesEach' }));
  await admin.call(limits.add, perDay(6, { period: 'week' }));
  const drill = await stocked();
  async function takeAfter(time: number, quantity: number) {
    clock.advance(time);
    return take(quantity, {}, await given.user({ role: 'attendant' }));
  }
  // It is Tuesday, 10:00.
  expect([await take(2), await take(2, { productId: drill.id })]).toEqual(['booked', 'booked']);
  expect([await takeAfter(1.5 * hour, 1), await takeAfter(hour, 2)]).toEqual([stopped, 'booked']);
  expect([await takeAfter(5 * day, 1), await takeAfter(day, 1)]).toEqual([stopped, 'booked']);
});

test.runIf(isLong)('of takes that come at once, only as many are booked as the limit allows', async () => {
  const { admin, stocked, take } = await start();
  const products = [await stocked(), await stocked(), await stocked(), await stocked()];
  await admin.call(limits.add, perDay(3));
  const outcomes = await Promise.all([...products, ...products].map(({ id }) => take(1, { productId: id })));
  expect(outcomes.toSorted((a, b) => Number(a > b) - Number(a < b))).toEqual([
    ...Array(3).fill('booked'),
    ...Array(5).fill(stopped),
  ]);
});

test.runIf(isLong)("a slip's time is no way round a stop for someone who could not override it", async () => {
  const { admin, given, clock, make, take } = await start();
  await admin.call(limits.add, perDay(2));
  clock.advance(day);
  const [attendant, foreman] = [await given.user({ role: 'attendant' }), await given.user({ role: 'supervisor' })];
  const slip = (quantity: number, hours: number, by = attendant) => take(quantity, { occurredAt: make.at(hours) }, by);
  expect([await take(2, {}, attendant), await slip(1, -23)]).toEqual(['booked', 'booked']);
  expect([await slip(1, -1), await slip(1, -23)]).toEqual([stopped, stopped]);
  expect(await slip(1, -1, foreman)).toBe('warned');
});

test.runIf(isLong)(
  'a returnable tool takes an old one, except the first, what a job mounts, and after a loss',
  async () => {
    const { shop, admin, make, mill, operator, stocked, take, giveBack } = await start();
    const [cheap, insert] = [await stocked({ price: 5 }), await stocked({ kind: 'consumable' })];
    await admin.call(limits.add, { kind: 'oldForNew', effect: 'stop', fromPrice: 10 });
    expect([await take(2), await take(1), await take(1)]).toEqual([stopped, 'booked', stopped]);
    expect([await take(5, { productId: cheap.id }), await take(5, { productId: insert.id })]).toEqual([
      'booked',
      'booked',
    ]);
    await giveBack(1, 'scrap');
    expect([await take(1), await take(1)]).toEqual(['booked', stopped]);
    const inHand = { productId: mill.id, status: 'inUse', place: 'person', placeId: operator.id, quantity: 1 } as const;
    await operator.call(losses.declare, { ...inHand, note: 'In the swarf' });
    expect([await take(1), await take(1)]).toEqual(['booked', stopped]);

    const order = await make.planned({ operatorId: operator.id });
    await listTools(shop, order.partId, [{ productId: mill.id, mounted: 3 }]);
    expect([await take(2), await take(1)]).toEqual(['booked', stopped]);
    expect(await admin.call(limits.trial, { kind: 'oldForNew', productId: cheap.id })).toEqual({
      covered: 1,
      caught: 1,
    });
    expect((await admin.attempt(limits.add, { kind: 'oldForNew', productId: insert.id })).error).toBe(
      'limit.error.consumable',
    );
  },
);

test.runIf(isLong)("a cabinet order's old tool counts as returned, and its new one against an amount", async () => {
  const { admin, worker, productId, take, replace, begin } = await startOrderShop();
  await take(worker);
  await admin.call(limits.add, { kind: 'oldForNew', effect: 'stop' });
  await admin.call(limits.add, perDay(1));
  const { id } = await begin(await replace());
  const refusal = await worker.attempt(orderSteps.takeNew, { id });
  expect(refusal.data.stopped).toEqual({ userId: worker.id, productId, quantity: 1 });
  await admin.call(overrideLimit, { ...refusal.data.stopped, reason: 'Broken' });
  expect(await worker.call(orderSteps.takeNew, { id })).toMatchObject({ status: 'replacing' });
  expect(await logOf(admin)).toMatchObject([{ kind: 'period', outcome: 'overridden' }]);
});

test.runIf(isLong)('a typed name or badge number needs a PIN or password, and wrong tries are limited', async () => {
  const { admin, anonymous, given, db, send, companyId, operator, taking } = await start();
  const foreman = await given.user({ role: 'supervisor', userName: 'fay' });
  await db.updateTable('user').set({ badge: 'B-7' }).where('id', '=', foreman.id).execute();
  await admin.call(pins.reset, { userId: foreman.id, pin: '2468' });
  await admin.call(limits.add, perDay(0));
  const { code: pairingSecret, token } = await anonymous.call(deviceSession.newCode, { kind: 'counter' });
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Door', orgId: companyId });
  const signedIn = await clientOver(send, token).call(deviceSession.signIn, { badge: await badgeOf(admin, operator) });
  const atCounter = clientOver(send, signedIn.access_token);
  const { data } = await atCounter.attempt(tools.issue, taking(1));
  const allow = async (badge: string, secret?: string, by = atCounter) =>
    (await by.attempt(overrideLimit, { ...data.stopped, reason: 'Rush', badge, password: secret })).error;

  expect([await allow('B-7'), await allow('fay')]).toEqual(Array(2).fill('device.error.needsSecret'));
  expect([await allow('B-7', '1111'), await allow('fay', 'wrong')]).toEqual(Array(2).fill('device.error.wrongSecret'));
  expect([await allow('B-7', '2468'), await allow('Fay', password)]).toEqual([undefined, undefined]);
  for (let tries = 2; tries < 10; tries += 1) expect(await allow(`B-9${tries}`)).toBe('device.error.unknownPerson');
  expect(await allow('B-7', '2468')).toBe('device.error.paused');
  for (let tries = 0; tries < 5; tries += 1) await allow(`B-9${tries}`, undefined, operator);
  expect(await allow('B-7', '2468', operator)).toBe('device.error.pausedForYou');
  expect(await allow(await badgeOf(admin, foreman))).toBeUndefined();
  expect((await atCounter.attempt(tools.issue, taking(1))).code).toBe(200);
  const logs = [
    await db.selectFrom('operationLog').selectAll().execute(),
    await db.selectFrom('signInLog').selectAll().execute(),
  ];
  expect(JSON.stringify(logs)).not.toMatch(/B-[79]|\\"2468|correct horse/);
});

test.runIf(isLong)('a foreman sets rules for their own people, and sees only their entries', async () => {
  const { admin, given, take } = await start();
  const orgId = await given.org();
  const permissions = ['list', 'query', 'add', 'edit', 'remove'].map((action) => `cutter:limit:${action}`);
  const foreman = await given.user({ orgId, dataScope: '4', permissions: [...permissions, 'cutter:limitLog:list'] });
  const general = await admin.call(limits.add, perDay(0, { effect: 'warn' }));
  expect((await foreman.attempt(limits.add, perDay(1))).error).toBe('limit.error.wholeFactory');
  expect((await foreman.attempt(limits.edit, { ...general, orgId })).code).toBe(403);
  expect((await foreman.attempt(limits.remove, { ids: [general.id] })).code).toBe(403);
  expect((await foreman.attempt(limits.add, perDay(9, { orgId, pieces: null }))).fields).toHaveProperty('pieces');
  await foreman.call(limits.add, perDay(9, { orgId }));
  const own = await given.user({ orgId });
  expect([await take(1), await take(1, { userId: own.id })]).toEqual(['warned', 'warned']);
  expect(await logOf(foreman)).toMatchObject([{ holderId: own.id }]);
});

test.runIf(isLong)(
  'a cabinet is warned and stopped like the counter, and what it reports is booked all the same',
  async () => {
    const { admin, given, db, device, slot, operator } = await startLinkedShop({ onHand: 10 });
    const take = { person: operator.id, slot: slot.slotId, quantity: 2 };
    const ask = (override?: object) => device.ask({ type: 'authorizeTake', ...take, override });
    expect(await ask()).not.toHaveProperty('warnings');
    const rule = await admin.call(limits.add, perDay(1, { effect: 'warn' }));
    expect((await ask()).warnings[0].message).toContain('That makes 2 in the day, with 1 allowed.');
    expect(await logOf(admin)).toEqual([]);

    await admin.call(limits.edit, { ...rule, effect: 'stop' });
    const scan = await badgeOf(admin, await given.user({ role: 'supervisor' }));
    expect(await ask()).toMatchObject({ ok: false, error: stopped });
    expect((await ask({ scan: await badgeOf(admin, operator), reason: 'Mine' })).error).toBe('override.error.own');
    expect((await ask({ scan })).error).toBe('override.error.noReason');
    expect((await ask({ scan: 'B-404', reason: 'Rush' })).error).toBe('device.error.unknownPerson');
    await device.ask({ type: 'authorizeTake', override: { scan, reason: 'Rush' } });
    expect(await ask({ scan, reason: 'Rush' })).toMatchObject({ ok: true });
    await device.report({ type: 'take', ...take });
    await device.report({ type: 'take', ...take });
    expect((await slot.read()).onHand).toBe(6);
    expect(await logOf(admin)).toMatchObject([{ outcome: 'overridden', reason: 'Rush' }, { outcome: 'afterTheFact' }]);
    expect(JSON.stringify(await db.selectFrom('cabinetEvent').selectAll().execute())).not.toContain(scan);
  },
);

test.runIf(isLong)('the demo has a warning and an override in its log', { timeout: 240_000 }, async () => {
  const { admin } = await startShop({ demo: true });
  const count = async (outcome) => (await admin.call(limitLog.list, { outcome })).total;
  expect([await count('overridden'), await count('stopped')]).toEqual([1, 0]);
  expect(await count('warned')).toBeGreaterThan(0);
  expect(await count('warned')).toBeLessThan(40);
});
