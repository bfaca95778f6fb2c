import { dirname, join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { backups } from '@shared/system/backups';
import { badges } from '@shared/system/badges';
import { deviceSession, pairedDevices, pins } from '@shared/system/pairing';
import { profile } from '@shared/system/profile';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { runCopy } from '@server/app/entries/cli-commands';
import { restoreBackup } from '@server/app/restore/restore';
import { startServer } from '@server/app/start-server';
import { verifyPassword } from '@server/core/auth/secrets';
import type { DatabaseLocation } from '@server/core/db/database';
import { decryptWith, type KeySource } from '@server/core/secret-key';
import { resetAdministrator } from '@server/system/administrator';
import { listBackups } from '@server/system/backups/files';
import { optionsOf } from '../../support/cli-options';
import { clientOver } from '../../support/client';
import { emptyDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { cheapHash } from '../../support/passwords';
import { password, sharedKey, startShop, type Shop } from '../../support/shop';

const locked = 'device.error.pinsLocked';
const newFile = () => ({ kind: 'sqlite' as const, file: join(scratchFolder(), 'factory.sqlite') });

const signIn = async ({ anonymous, send }: Shop, username: string, typed = password) =>
  clientOver(send, (await anonymous.call(session.signIn, { username, password: typed })).access_token);

const rowOf = ({ db }: Shop, id: number) =>
  db.selectFrom('user').selectAll().where('id', '=', id).executeTakeFirstOrThrow();

const standing = async ({ admin }: Shop) =>
  (await admin.call(alarms.list, { kind: 'pinsLocked' })).rows.filter((row) => !row.endedAt).map((row) => row.content);

/** The administrator `boss` signs in before any PIN exists. Then B1 and B2 get the PIN 2468. */
async function startFactory(location?: DatabaseLocation) {
  const shop = await startShop({ location, adminName: 'boss' });
  await signIn(shop, 'boss');
  const workers = [await shop.given.user({ role: 'operator' }), await shop.given.user({ role: 'operator' })];
  for (const [index, worker] of workers.entries()) {
    const badge = `B${index + 1}`;
    await shop.db.updateTable('user').set({ badge }).where('id', '=', worker.id).execute();
    await worker.call(pins.own, { pin: '2468' });
  }
  const { code, token } = await shop.anonymous.call(deviceSession.newCode, { kind: 'counter' });
  const counter = { kind: 'counter', pairingSecret: code, name: 'Counter', orgId: shop.companyId } as const;
  await shop.admin.call(pairedDevices.pair, counter);
  const scan = async ({ send }: Shop, badge: string, pin: string | null = '2468') =>
    (await clientOver(send, token).attempt(deviceSession.signIn, { badge, pin })).error ?? 'in';
  return { shop, workers, scan };
}

/** Starts and stops a real server on the shop's database. */
async function restart({ database: { location }, clock }: Shop, keySource?: KeySource) {
  const [address, time] = [{ host: '127.0.0.1', port: 0 }, () => clock.now];
  const options = { ...address, mqtt: address, demo: false, captcha: false, clock: time, uptime: time };
  const log = pino({ level: 'error' });
  await (await startServer({ ...options, location, keySource, log, launchWorker: async () => {} })).stop();
}

/** The factory's data without its key: a restored backup, or on PostgreSQL the same rows. */
async function onNewPc(old: Shop) {
  let { location } = old.database;
  const keySource = { folder: scratchFolder() };
  if (location.kind === 'sqlite') {
    await old.admin.call(backups.create);
    const [{ path }] = await listBackups(location.file);
    location = newFile();
    await restoreBackup(location.file, path, { now: old.clock.now });
  }
  const shop = await startShop({ location, keySource });
  await restart(shop, keySource);
  return shop;
}

test('a backup cannot check a PIN, and on a new PC PINs work once an administrator has signed in', async () => {
  const { shop: old, workers, scan } = await startFactory();
  await old.admin.call(profile.changePassword, { oldPassword: password, newPassword: 'another horse' });
  const shop = await onNewPc(old);

  const [{ pinHash }, boss] = [await rowOf(shop, workers[0].id), await rowOf(shop, old.admin.id)];
  expect(await verifyPassword('2468', old.services.secretKey.pins.decrypt(pinHash))).toBe(true);
  expect([pinHash.includes('scrypt'), await verifyPassword('2468', pinHash)]).toEqual([false, false]);
  expect(JSON.stringify(boss)).not.toContain(old.services.secretKey.pins.key());
  const storedKey = Buffer.from(boss.passwordHash.split('$')[5], 'base64').toString('hex');
  expect(decryptWith(storedKey, boss.pinKeyCopy.split(':')[2])).toBeUndefined();

  await signIn(shop, workers[0].userName);
  await shop.anonymous.attempt(session.signIn, { username: 'boss', password });
  for (let tries = 0; tries < 6; tries += 1) expect(await scan(shop, 'B1')).toBe(locked);
  expect(await standing(shop)).toEqual([expect.stringContaining('another PC: 2.')]);

  await signIn(shop, 'boss', 'another horse');
  expect([await scan(shop, 'B1'), await scan(shop, 'B2', '1111')]).toEqual(['in', 'device.error.wrongPin']);
  expect(await standing(shop)).toEqual([]);

  const third = await onNewPc(shop);
  await signIn(third, 'boss', 'another horse');
  expect(await scan(third, 'B2')).toBe('in');
});

test('after a recovered password PINs are given anew, and another administrator can still unlock the rest', async () => {
  const { shop: old, workers, scan } = await startFactory();
  await old.given.user({ role: 'admin', userName: 'deputy' });
  await signIn(old, 'deputy');
  const shop = await onNewPc(old);
  await resetAdministrator(shop.services, { userName: 'boss', password: 'recovered horse' }, 'command line');
  const boss = await signIn(shop, 'boss', 'recovered horse');
  expect(await scan(shop, 'B1')).toBe(locked);

  const order = { withBadges: false, withPins: true };
  const [{ pin }] = (await boss.call(badges.issue, { ...order, userIds: [workers[0].id] })).people;
  expect([await scan(shop, 'B1', pin), await scan(shop, 'B2')]).toEqual(['in', locked]);
  await signIn(shop, 'deputy');
  expect([await scan(shop, 'B1', pin), await scan(shop, 'B2')]).toEqual(['in', 'in']);

  const third = await onNewPc(shop);
  expect(await standing(third)).toHaveLength(1);
  const { people } = await third.admin.call(badges.issue, order);
  expect(await scan(third, 'B2', people.find(({ userId }) => userId === workers[1].id)?.pin)).toBe('in');
  expect(await standing(third)).toEqual([]);
});

test('only an enabled administrator holds a copy of the key, and no former password opens one', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const people = [];
  for (const role of ['admin', 'admin', 'admin', 'admin', 'supervisor']) people.push(await given.user({ role }));
  const holding = () => Promise.all(people.map(async ({ id }) => !!(await rowOf(shop, id)).pinKeyCopy));
  for (const { userName } of people) await signIn(shop, userName);
  expect(await holding()).toEqual([true, true, true, true, false]);

  await admin.call(users.resetPassword, { userId: people[0].id, password: 'another horse' });
  await admin.call(users.changeStatus, { userId: people[1].id, status: '1' });
  await admin.call(users.setRoles, { userId: people[2].id, roleIds: [people[4].roleId] });
  expect(await holding()).toEqual([false, false, false, true, false]);
});

test('PINs of the last release go on working, are encrypted at the start, and administrators sign in again', async () => {
  const { shop, workers, scan } = await startFactory();
  const stored = { pinHash: await cheapHash('1357'), pinKeyCopy: '' };
  await shop.db.updateTable('user').set(stored).execute();
  expect(await scan(shop, 'B1', '1357')).toBe('in');

  await restart(shop, onPostgres() ? { folder: scratchFolder(), given: sharedKey } : undefined);
  expect(JSON.stringify(await shop.db.selectFrom('user').select('pinHash').execute())).not.toContain('scrypt');
  expect(await scan(shop, 'B1', '1357')).toBe('in');
  expect((await shop.admin.attempt(session.info)).error).toBe('common.error.signedOut');
  expect((await workers[1].call(session.info)).user.userId).toBe(workers[1].id);
});

test.runIf(onPostgres())("a copy to PostgreSQL brings PINs under the replicas' key", async () => {
  const [source, location] = [newFile(), await emptyDatabase()];
  const { shop: old, scan } = await startFactory(source);
  await old.database.close();
  const printing = vi.spyOn(console, 'log').mockReturnValue();
  onTestFinished(() => printing.mockRestore());
  const flags = ['copy', '--data', dirname(source.file), '--database-url', location.url];
  await runCopy(optionsOf(flags, { TOOLCRIB_SECRET_KEY: sharedKey }));
  expect(await scan(await startShop({ location }), 'B1')).toBe('in');
});
