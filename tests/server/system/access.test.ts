import { scryptSync } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { apiKeys } from '@shared/system/api-keys';
import { operationLog, signInLog } from '@shared/system/logs';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { day, minute } from '@shared/core/time';
import { hashPassword, verifyPassword } from '@server/core/auth/secrets';
import { clientOver } from '../../support/client';
import { password, startShop } from '../../support/shop';

async function startGuessing() {
  const shop = await startShop({ trustProxy: ['127.0.0.1'] });
  const { userName: username } = await shop.given.user();
  const from = async (pc: number, typed = password) =>
    (
      await shop.anonymous.attempt(
        session.signIn,
        { username, password: typed },
        { 'x-forwarded-for': `192.0.2.${pc}` },
      )
    ).error;
  async function guess(pc: number, times = 5) {
    for (let tries = 0; tries < times; tries += 1) await from(pc, 'wrong');
  }
  return { ...shop, username, from, guess };
}

const locked = 'account.error.locked';

test('one PC cannot lock a person out of another, however long it guesses', async () => {
  const { from, guess } = await startGuessing();
  await guess(1, 40);
  expect([await from(1), await from(2), await from(1)]).toEqual([locked, undefined, locked]);
});

test("guesses from many PCs are bounded together, and leave the person's own PC open", async () => {
  const { admin, clock, username, from, guess } = await startGuessing();
  await from(9);
  for (const pc of [1, 2, 3, 4, 5]) await guess(pc);
  expect([await from(6), await from(9)]).toEqual([locked, undefined]);

  await admin.call(signInLog.unlock, { userName: username });
  expect(await from(1)).toBeUndefined();
  await guess(2);
  clock.advance(10 * minute);
  expect(await from(2)).toBeUndefined();
});

test('a stored hash keeps working, and one that cannot be worked out stops no other', async () => {
  const salt = Buffer.from('sixteen bytes ok');
  const key = scryptSync('密码 pass', salt, 32, { N: 1024, r: 8, p: 5 });
  const stored = ['scrypt', 1024, 8, 5, salt.toString('base64'), key.toString('base64')].join('$');
  await expect(hashPassword('any', { N: 3, r: 1, p: 1 })).rejects.toThrow(/scrypt/i);
  const checked = await Promise.all(['密码 pass', 'other', '密码 pass'].map((typed) => verifyPassword(typed, stored)));
  expect(checked).toEqual([true, false, true]);
});

test('a token has 25 event streams at most, and another when one has closed', async () => {
  const { admin, as, send } = await startShop();
  async function listen(token = admin.token) {
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const response = await send('/api/events', { headers: { authorization: `Bearer ${token}` }, signal: stop.signal });
    const isOpen = response.headers.get('content-type') === 'text/event-stream';
    return { stop, response, error: isOpen ? undefined : (await response.json()).error };
  }
  const streams = await Promise.all(Array.from({ length: 30 }, () => listen()));
  expect(streams.flatMap(({ error }) => error ?? [])).toEqual(Array(5).fill('common.error.tooManyStreams'));
  expect((await listen((await as(admin.id)).token)).error).toBeUndefined();

  streams.find(({ error }) => !error)?.stop.abort();
  await expect.poll(async () => (await listen()).error).toBeUndefined();
});

test("an API key needs no verification code, has its user's rights of the moment, is logged, and can be revoked", async () => {
  const shop = await startShop({ captcha: true });
  const { given, clock, send } = shop;
  const erp = await given.user({ permissions: ['cutter:brand:add', 'cutter:brand:list'] });
  const { id, key } = await shop.admin.call(apiKeys.add, { name: 'ERP', userId: erp.id });
  const program = clientOver(send, key);
  clock.advance(30 * day);
  const admin = await shop.as(shop.admin.id);

  await program.call(brands.add, { name: 'Acme', contact: '1', sort: 0 });
  expect((await program.attempt(users.list)).code).toBe(403);
  expect((await admin.call(operationLog.list, { apiKeyName: 'ERP' })).rows).toMatchObject([{ operName: erp.userName }]);
  const listed = await admin.call(apiKeys.list, {});
  expect(listed.rows).toMatchObject([{ name: 'ERP', ending: key.slice(-4), lastUsedAt: '2026-04-09 10:00:00' }]);
  expect(JSON.stringify([listed, await admin.call(operationLog.list, {})])).not.toContain(key);
  expect((await admin.attempt(apiKeys.add, { name: 'ERP', userId: erp.id })).error).toBe('apiKey.error.nameTaken');

  await admin.call(users.changeStatus, { userId: erp.id, status: '1' });
  expect((await program.attempt(brands.list)).code).toBe(401);
  await admin.call(users.changeStatus, { userId: erp.id, status: '0' });
  expect((await program.attempt(brands.list)).code).toBe(200);
  await admin.call(apiKeys.revoke, { ids: [id] });
  expect((await program.attempt(brands.list)).code).toBe(401);
});

test('nobody makes a key with rights beyond their own or outside their scope, and no key makes another', async () => {
  const { admin, given, send } = await startShop();
  const permissions = ['system:apiKey:list', 'system:apiKey:add', 'system:apiKey:remove'];
  const orgId = await given.org();
  const keeper = await given.user({ permissions, dataScope: '3', orgId });
  const [stronger, stranger] = [await given.user({ role: 'admin', orgId }), await given.user()];
  const theirs = await admin.call(apiKeys.add, { name: 'Theirs', userId: stranger.id });

  for (const { id: userId } of [stronger, stranger])
    expect((await keeper.attempt(apiKeys.add, { name: 'Mine', userId })).code).toBe(403);
  expect((await keeper.attempt(apiKeys.revoke, { ids: [theirs.id] })).code).toBe(403);
  const { key } = await keeper.call(apiKeys.add, { name: 'Mine', userId: keeper.id });
  expect((await keeper.call(apiKeys.list, {})).rows).toMatchObject([{ name: 'Mine' }]);
  const again = await clientOver(send, key).attempt(apiKeys.add, { name: 'Spare', userId: keeper.id });
  expect(again.error).toBe('apiKey.error.byProgram');
});

test("the API's description marks the routes that only our pages need", async () => {
  const { paths } = await (await (await startShop()).send('/api/openapi.json', {})).json();
  expect(paths['/cutter-tool/month/checklist'].get['x-internal']).toBe(true);
  expect(paths['/cutter-tool/tool/take'].post).not.toHaveProperty('x-internal');
});
