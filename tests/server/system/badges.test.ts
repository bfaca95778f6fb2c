import { expect, test } from 'vitest';
import { counter as attended } from '@shared/crib/counter';
import { badges } from '@shared/system/badges';
import { deviceSession, pairedDevices, pins } from '@shared/system/pairing';
import { signInLog } from '@shared/system/logs';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { minute } from '@shared/core/time';
import { eventually, ledgerOf, startLinkedShop } from '../../support/cabinet';
import { clientOver } from '../../support/client';
import { startShop, type Shop } from '../../support/shop';

async function counterIn({ anonymous, admin, send, companyId }: Shop) {
  const { code, token } = await anonymous.call(deviceSession.newCode, { kind: 'counter' });
  await admin.call(pairedDevices.pair, {
    kind: 'counter',
    pairingSecret: code,
    name: 'Night counter',
    orgId: companyId,
  });
  /** Who is then signed in, or the refusal, or null while a PIN is awaited. */
  return async (badge: string, more = {}) => {
    const { data, error } = await clientOver(send, token).attempt(deviceSession.signIn, { badge, ...more });
    return error ?? (data ? (await clientOver(send, data.access_token).call(session.info)).user.userId : null);
  };
}

const print = async ({ admin }: Shop, id: number) =>
  (await admin.call(badges.issue, { userIds: [id], replace: true })).people[0].code ?? '';

test('a printed badge is enough by itself at both counters and at a cabinet, until it is replaced', async () => {
  const { shop, admin, db, operator, device, slot, kept } = await startLinkedShop();
  const scan = await counterIn(shop);
  const code = await print(shop, operator.id);

  expect([await scan(code), await scan(code.toLowerCase())]).toEqual([operator.id, operator.id]);
  expect((await admin.call(attended.scan, { text: code, mode: 'take' })).person?.id).toBe(operator.id);
  expect(await device.ask({ type: 'identify', scan: code })).toMatchObject({ person: { id: operator.id } });
  const take = { type: 'take', slot: slot.slotId, quantity: 1, badge: code, seq: 1 };
  for (const event of [take, take, { ...take, seq: 2 }]) await device.report(event);
  await eventually(async () => expect(await ledgerOf(admin)).toHaveLength(3));
  expect([(await ledgerOf(admin))[2].holderName, await kept()]).toEqual([operator.userName, []]);

  const { badgeHash } = await db.selectFrom('user').selectAll().where('id', '=', operator.id).executeTakeFirstOrThrow();
  expect(await scan(badgeHash)).toBe('device.error.unknownBadge');
  const { data: user } = await admin.call(users.get, { id: admin.id });
  expect((await admin.attempt(users.edit, { ...user, sex: null, badge: code })).error).toBe(
    'scanCode.error.printedBadge',
  );

  const next = await print(shop, operator.id);
  expect([await scan(code), await scan(next)]).toEqual(['device.error.unknownBadge', operator.id]);
  await admin.call(users.changeStatus, { userId: operator.id, status: '1' });
  expect(await scan(next)).toBe('account.error.disabled');
});

test('a typed number needs a PIN, and guesses are logged and slowed while printed badges go on working', async () => {
  const shop = await startShop();
  const { admin, given, db, clock } = shop;
  const [scan, elsewhere] = [await counterIn(shop), await counterIn(shop)];
  const boss = await given.user({ role: 'supervisor' });
  await db.updateTable('user').set({ badge: 'B1002' }).where('id', '=', boss.id).execute();
  expect(await scan('B1002')).toBe('device.error.noPin');
  await boss.call(pins.own, { pin: '2468' });
  expect([await scan('B1002'), await scan('2468', { awaited: 'B1002' })]).toEqual([null, boss.id]);

  const answers = await Promise.all(Array.from({ length: 20 }, (_, guess) => scan(`B20${guess}`)));
  expect(answers.map(String).toSorted()).toEqual([
    ...Array(10).fill('device.error.paused'),
    ...Array(10).fill('device.error.unknownBadge'),
  ]);
  const { rows } = await admin.call(signInLog.list, { userName: 'Night counter', pageSize: 50 });
  expect(rows).toHaveLength(20);
  expect(rows.filter(({ msg }) => msg === 'Unknown badge at this counter')).toHaveLength(10);

  const pin = { pin: '2468' };
  expect([await scan('B1002'), await scan('B1002', pin)]).toEqual(['device.error.paused', 'device.error.paused']);
  expect([await scan(await print(shop, boss.id)), await elsewhere('B1002', pin)]).toEqual([boss.id, boss.id]);
  clock.advance(5 * minute);
  expect(await scan('B1002', pin)).toBe(boss.id);
});

test('badges and first PINs go in bulk to those who have none, and only to people whom the issuer may manage', async () => {
  const shop = await startShop();
  const { admin, given, db } = shop;
  const orgId = await given.org('Milling');
  const foreman = await given.user({
    orgId,
    permissions: ['system:user:resetPwd'],
    dataScope: '4',
    userName: 'a-foreman',
  });
  await given.user({ orgId, permissions: [], dataScope: '5', userName: 'b-helper' });
  const operator = await given.user({ orgId, role: 'operator', userName: 'c-operator' });
  const stranger = await given.user({ permissions: [], dataScope: '5' });
  const left = await given.user({ orgId, permissions: [], dataScope: '5' });
  await admin.call(users.changeStatus, { userId: left.id, status: '1' });
  await foreman.call(pins.own, { pin: '2468' });

  expect((await foreman.call(badges.issue, { withPins: true })).people).toMatchObject([
    { userName: 'a-foreman', deptName: 'Milling', code: expect.stringMatching(/^TCB-/), pin: null },
    { userName: 'b-helper', pin: expect.stringMatching(/^\d{6}$/) },
  ]);
  const refusal = async (order) => (await foreman.attempt(badges.issue, order)).error;
  expect([
    await refusal({ withPins: true }),
    await refusal({ withBadges: false }),
    await refusal({ userIds: [operator.id] }),
    await refusal({ userIds: [stranger.id] }),
  ]).toEqual([
    'badge.error.allHaveOne',
    'badge.error.nothingChosen',
    'grant.error.outranked',
    'common.error.outOfScope',
  ]);

  const { people } = await admin.call(badges.issue, { deptId: orgId, withBadges: false, withPins: true });
  expect(people).toMatchObject([{ userId: operator.id, code: null }]);
  await db.updateTable('user').set({ badge: 'B7' }).where('id', '=', operator.id).execute();
  expect(await (await counterIn(shop))('B7', { pin: people[0].pin })).toBe(operator.id);
  expect((await admin.call(users.get, { id: operator.id })).data).toMatchObject({
    hasPin: true,
    hasPrintedBadge: false,
  });
});
