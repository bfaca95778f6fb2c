import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { operationLog, signInLog } from '@shared/system/logs';
import { online } from '@shared/system/online';
import { users } from '@shared/system/users';
import { session } from '@shared/system/session';
import { day, hour } from '@shared/core/time';
import { clientOver } from '../../support/client';
import { listenTo } from '../../support/events';
import { password, startShop, type Shop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

const brand = { name: 'Logged', contact: '555', sort: 0 };
const inChinese = { 'accept-language': 'zh-CN' };

const signIn = (shop: Shop, username: string, typed = password, headers = {}) =>
  shop.anonymous.attempt(session.signIn, { username, password: typed }, headers);

async function lockOut(shop: Shop, name: string) {
  for (let attempt = 0; attempt < 5; attempt += 1) await signIn(shop, name, 'wrong');
}

test('the operation log is listed, searched and exported in the language of its reader', async () => {
  const shop = await startShop();
  const { admin } = shop;
  await admin.call(brands.add, brand, inChinese);
  await admin.attempt(brands.remove, { ids: [999] }, inChinese);

  expect((await admin.call(operationLog.list, { title: 'brand' })).rows).toMatchObject([
    { businessType: 3, status: 1, errorMsg: expect.stringContaining('not available'), requestMethod: 'DELETE' },
    {
      businessType: 1,
      status: 0,
      errorMsg: '',
      operatorType: 1,
      operName: admin.userName,
      operUrl: '/api/cutter-tool/brand',
      operIp: '127.0.0.1',
      operParam: JSON.stringify(brand),
      operTime: '2026-03-10 10:00:00',
    },
  ]);
  const found = async (filters) => (await admin.call(operationLog.list, filters, inChinese)).total;
  expect([await found({ title: '品牌' }), await found({ businessType: 1 }), await found({ status: 0 })]).toEqual([
    2, 1, 1,
  ]);
  expect(readSheet(await admin.download(operationLog.export, { status: 1 })).rows).toMatchObject([
    { Type: 'Delete', Result: 'Failed', Cause: expect.stringContaining('not available') },
  ]);
});

test('a log shows the last six months, and refuses a longer range', async () => {
  const shop = await startShop();
  await shop.admin.call(brands.add, brand);
  await signIn(shop, 'nobody');
  shop.clock.advance(200 * day);
  const admin = await shop.as(shop.admin.id);

  for (const { list } of [operationLog, signInLog]) {
    expect(await admin.attempt(list, {})).toMatchObject({ total: 0 });
    expect(await admin.attempt(list, { beginTime: '2026-03-10', endTime: '2026-03-10' })).toMatchObject({ total: 1 });
    expect(await admin.attempt(list, { beginTime: '2026-03-10' })).toMatchObject({
      error: 'common.error.rangeTooLong',
    });
  }
});

test.each([
  ['3', ['keeper', 'near']],
  ['5', ['keeper']],
] as const)('with data scope %s, the logs and sessions reach only %j', async (dataScope, reached) => {
  const shop = await startShop();
  const [here, there] = [await shop.given.org(), await shop.given.org()];
  const permissions = ['system:operlog', 'system:logininfor']
    .flatMap((subject) => [`${subject}:list`, `${subject}:remove`])
    .concat('monitor:online:list', 'monitor:online:forceLogout', 'system:logininfor:unlock');
  const keeper = await shop.given.user({ userName: 'keeper', orgId: here, permissions, dataScope });
  const near = await shop.given.user({ userName: 'near', orgId: here });
  const far = await shop.given.user({ userName: 'far', orgId: there });
  for (const user of [keeper, near, far]) {
    await user.attempt(brands.add, brand);
    await signIn(shop, user.userName, 'wrong');
  }
  await signIn(shop, 'nobody');

  const names = async (client, { list }, filters = {}) =>
    (await client.call(list, filters)).rows.map((row) => row.operName ?? row.userName).sort();
  for (const log of [operationLog, signInLog, online]) expect(await names(keeper, log)).toEqual(reached);

  const farRow = async ({ list }) => (await shop.admin.attempt(list, { operName: 'far', userName: 'far' })).rows[0];
  for (const [route, input, code] of [
    [operationLog.remove, { ids: [(await farRow(operationLog)).operId] }, 404],
    [signInLog.remove, { ids: [(await farRow(signInLog)).infoId] }, 404],
    [online.signOut, await farRow(online), 404],
    [signInLog.unlock, { userName: 'far' }, 403],
    [signInLog.unlock, { userName: 'nobody' }, 403],
  ])
    expect(await keeper.attempt(route, input)).toMatchObject({ code });

  await keeper.call(signInLog.clean);
  await keeper.call(operationLog.clean);
  const others = dataScope === '3' ? ['far'] : ['far', 'near'];
  expect(await names(shop.admin, signInLog)).toEqual([...others, 'nobody']);
  expect(await names(shop.admin, operationLog, { businessType: 1 })).toEqual(others);
});

test("a log's entry leads to its user, but not once they are deleted, nor to a later user of that name", async () => {
  const shop = await startShop();
  const { admin, clock } = shop;
  const first = await shop.given.user({ userName: 'wang' });
  await first.attempt(brands.add, brand);
  await signIn(shop, 'wang', 'wrong');
  const ids = async ({ list }) =>
    (await admin.call(list, { operName: 'wang', userName: 'wang' })).rows.map(({ userId }) => userId);
  for (const log of [operationLog, signInLog, online]) expect(await ids(log)).toEqual([first.id]);

  await admin.call(users.remove, { ids: [first.id] });
  clock.advance(1000);
  await shop.given.user({ userName: 'wang' });
  for (const log of [operationLog, signInLog]) expect(await ids(log)).toEqual([null]);
});

test('deleting from a log and clearing it are themselves logged', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const entries = async () => (await admin.call(operationLog.list, {})).rows;
  await admin.call(brands.add, brand);
  await admin.call(operationLog.remove, { ids: [(await entries())[0].operId] });
  expect(await entries()).toMatchObject([{ title: 'Operation log', businessType: 3 }]);
  await admin.call(operationLog.clean);
  expect(await entries()).toMatchObject([{ title: 'Operation log', businessType: 9 }]);

  await signIn(shop, 'nobody');
  await admin.call(signInLog.remove, { ids: [(await admin.call(signInLog.list, {})).rows[0].infoId] });
  expect((await admin.call(signInLog.list, {})).total).toBe(0);
});

test('the sign-in log says what happened, and a locked name can be unlocked', async () => {
  const shop = await startShop();
  const { admin } = shop;
  await shop.given.user({ userName: 'Wang' });
  await lockOut(shop, 'wang');
  expect((await admin.call(signInLog.list, { userName: 'wang', pageSize: 2 })).rows).toMatchObject([
    { userName: 'Wang', status: '1', msg: 'Locked after too many wrong passwords', locked: true, ipaddr: '127.0.0.1' },
    { msg: 'Wrong name or password', accessTime: '2026-03-10 10:00:00' },
  ]);

  await admin.call(signInLog.unlock, { userName: 'Wang' });
  expect(await signIn(shop, 'wang')).toMatchObject({ code: 200 });
  expect((await admin.call(signInLog.list, { status: '0' })).rows).toMatchObject([{ locked: false }]);
  expect((await admin.call(operationLog.list, {})).rows).toMatchObject([{ title: 'Sign-in log', businessType: 2 }]);
  expect(readSheet(await admin.download(signInLog.export, { status: '1' }, inChinese)).rows).toHaveLength(5);
});

test('online users are shown without their tokens, and one who is signed out learns of it at once', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const wang = await shop.given.user({ userName: 'wang' });
  const watching = await listenTo(admin);
  shop.clock.advance(hour);
  const userAgent = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/140.0.0.0 Safari/537.36 Edg/141.0.0.0';
  const token = (await signIn(shop, 'wang', password, { 'user-agent': userAgent })).data.access_token;
  expect(await watching()).toEqual(['session']);

  const { rows } = await admin.call(online.list, { userName: 'wang' });
  expect(rows).toMatchObject([{ browser: 'Edge 141', os: 'Windows', loginTime: shop.clock.now }, { os: 'Unknown' }]);
  expect(JSON.stringify(rows)).not.toContain(token);
  expect(await clientOver(shop.send, rows[0].tokenId).attempt(session.info)).toMatchObject({ code: 401 });
  expect(readSheet(await admin.download(online.export, { ipaddr: '127' })).rows).toMatchObject([
    { Browser: 'Edge 141' },
  ]);

  const signedIn = clientOver(shop.send, token);
  const next = await listenTo(signedIn);
  await admin.call(online.signOut, { tokenId: rows[0].tokenId });
  expect(await next()).toBeNull();
  expect(await signedIn.attempt(session.info)).toMatchObject({ code: 401 });
  expect(await wang.attempt(session.info)).toMatchObject({ code: 200 });
  expect((await admin.call(signInLog.list, {})).rows[0].msg).toBe('Signed out by an administrator');

  shop.clock.advance(6 * hour);
  await admin.call(session.refresh);
  shop.clock.advance(6 * hour);
  expect((await admin.call(online.list, {})).rows).toMatchObject([{ userName: admin.userName }]);
});

test('nobody signs out or unlocks a person with more rights than their own', async () => {
  const shop = await startShop();
  const { userName } = shop.admin;
  const helper = await shop.given.user({ permissions: ['monitor:online:forceLogout', 'system:logininfor:unlock'] });
  const [{ tokenId }] = (await shop.admin.call(online.list, { userName })).rows;

  expect(await helper.attempt(online.signOut, { tokenId })).toMatchObject({ error: 'grant.error.outranked' });
  expect(await helper.attempt(signInLog.unlock, { userName })).toMatchObject({ error: 'grant.error.outranked' });
});

const chrome = 'AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

test('the list of who is online names each browser and system', async () => {
  const shop = await startShop();
  await shop.given.user({ userName: 'wang' });
  const named = {
    'Desktop app, Windows': `Mozilla/5.0 (Windows NT 10.0) toolcrib/0.1.0 ${chrome} Electron/41.1.0`,
    'Chrome 140, ChromeOS': `Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) ${chrome}`,
    'WeCom 4, Android': `Mozilla/5.0 (Linux; Android 14) ${chrome} wxwork/4.1.20 MicroMessenger/7.0.1`,
    'DingTalk 7, Android': `Mozilla/5.0 (Linux; Android 14) ${chrome} AliApp(DingTalk/7.5.0)`,
    'Safari 17, iOS': 'Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile/15E148 Safari/604.1',
    'Another program, Unknown': 'Wget/1.21 (a script)',
  };
  for (const [expected, userAgent] of Object.entries(named)) {
    await signIn(shop, 'wang', password, { 'user-agent': userAgent });
    shop.clock.advance(1000);
    const [latest] = (await shop.admin.call(online.list, { userName: 'wang' })).rows;
    expect(`${latest.browser}, ${latest.os}`).toBe(expected);
  }
});
