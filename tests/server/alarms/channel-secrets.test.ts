import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { channels } from '@shared/alarms/channels';
import { deliveries } from '@shared/alarms/deliveries';
import { recipients } from '@shared/alarms/recipients';
import { backups } from '@shared/system/backups';
import type { Services } from '@server/core/context';
import type { DatabaseLocation } from '@server/core/db/database';
import { secretKeyOf, type KeySource } from '@server/core/secret-key';
import { raiseAlarm } from '@server/alarms/episodes';
import { createCourier } from '@server/alarms/messages/courier';
import { runCopy } from '@server/app/entries/cli-commands';
import { optionsOf } from '../../support/cli-options';
import { startServer } from '@server/app/start-server';
import { listBackups } from '@server/system/backups/files';
import { emptyDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { mailPassword, startMailServer, startRobot } from '../../support/far-ends';
import { sharedKey, startShop, type Shop } from '../../support/shop';

const signingSecret = 'SEC-signing-83';
const anySecret = new RegExp(`${mailPassword}|robot-key-55|${signingSecret}`);
const newFile = () => ({ kind: 'sqlite' as const, file: join(scratchFolder(), 'factory.sqlite') });

/** A factory that sends its faults by mail and to a signed robot. */
async function startOffice(location?: DatabaseLocation) {
  const [shop, mail, robot] = [await startShop({ location }), await startMailServer(), await startRobot()];
  const group = {
    way: 'dingtalk',
    enabled: true,
    signed: true,
    webhook: robot.webhook,
    secret: signingSecret,
  } as const;
  await shop.admin.call(channels.saveMail, mail.settings);
  await shop.admin.call(channels.saveGroup, group);
  const person = { notifier: 'Wang', phone: '13800000001', email: 'wang@example.test', language: 'en' } as const;
  await shop.admin.call(recipients.add, { ...person, kinds: ['cabinetFault'], ways: ['email', 'dingtalk'] });
  return { shop, mail, group, received: () => [mail.mails.length, robot.posts.length] };
}

/** Starts and stops a real server on the shop's database. Gives what it logged. */
async function restart({ database: { location }, clock }: Shop, keySource?: KeySource) {
  let logged = '';
  const log = pino({}, { write: (line: string) => (logged += line) });
  const [address, time] = [{ host: '127.0.0.1', port: 0 }, () => clock.now];
  const options = { ...address, mqtt: address, demo: false, captcha: false, clock: time, uptime: time };
  await (await startServer({ ...options, location, keySource, log, launchWorker: async () => {} })).stop();
  return logged;
}

async function deliver(services: Services) {
  const courier = createCourier(services);
  await courier.tick();
  await courier.idle();
  await courier.stop();
}

const fault = ({ act }: Shop) =>
  act((work) => raiseAlarm(work, { kind: 'cabinetFault', subject: crypto.randomUUID(), facts: { cause: 'E1' } }));

const standing = async ({ admin }: Shop) =>
  (await admin.call(alarms.list, { kind: 'channelSecret' })).rows
    .filter(({ endedAt }) => !endedAt)
    .map(({ content }) => content)
    .toSorted();

async function backUp(shop: Shop, file: string) {
  await shop.admin.call(backups.create);
  return (await listBackups(file))[0].path;
}

const storeInTheClear = async ({ db }: Shop, { webhook }: { webhook: string }) => {
  await db.updateTable('channel').set({ secret: mailPassword }).where('way', '=', 'email').execute();
  await db.updateTable('channel').set({ secret: signingSecret, webhook }).where('way', '=', 'dingtalk').execute();
};

test.skipIf(onPostgres())(
  'secrets that were stored in the clear go on working, and are in no later backup',
  async () => {
    const location = newFile();
    const { shop, group, received } = await startOffice(location);
    await storeInTheClear(shop, group);
    expect(readFileSync(await backUp(shop, location.file), 'latin1')).toMatch(anySecret);

    await restart(shop);
    shop.clock.advance(1000);
    expect(readFileSync(await backUp(shop, location.file), 'latin1')).not.toMatch(anySecret);
    if (process.platform !== 'win32')
      expect(statSync(join(dirname(location.file), 'secret.key')).mode & 0o777).toBe(0o600);
    await fault(shop);
    await deliver(shop.services);
    expect([received(), await standing(shop)]).toEqual([[1, 1], []]);
  },
);

test.skipIf(onPostgres())('on a new PC, an alarm names each secret until it is entered again', async () => {
  const [here, there] = [newFile(), newFile()];
  const { shop: old, mail, group, received } = await startOffice(here);
  copyFileSync(await backUp(old, here.file), there.file);
  const shop = await startShop({ location: there });
  const { admin } = shop;
  await restart(shop);

  expect(await standing(shop)).toEqual([
    expect.stringContaining("Enter DingTalk's webhook address and signing secret again"),
    expect.stringContaining('Enter the mail password again'),
  ]);
  expect(await admin.call(channels.get)).toMatchObject({ email: { unreadable: true }, wecom: { unreadable: false } });
  await fault(shop);
  await deliver(shop.services);
  expect(received()).toEqual([0, 0]);

  const withoutPassword = { ...mail.settings, password: '' };
  expect((await admin.attempt(channels.saveMail, withoutPassword)).error).toBe('channel.error.enterAgain');
  expect((await admin.attempt(channels.saveGroup, { ...group, secret: '' })).error).toBe('channel.error.needsSecret');
  await admin.call(channels.saveGroup, group);
  expect(await standing(shop)).toHaveLength(1);
  await admin.call(channels.saveMail, { ...withoutPassword, enabled: false });
  expect(await standing(shop)).toEqual([]);
  await admin.call(channels.saveMail, mail.settings);
  await deliver(shop.services);
  expect(received()).toEqual([1, 1]);
});

test('a replica with another key says so, and leaves its messages to one that has the key', async () => {
  const { shop, received } = await startOffice();
  const other = { folder: scratchFolder(), given: 'another key, which is just as long' };
  await fault(shop);
  await deliver({ ...shop.services, secretKey: secretKeyOf(other), log: pino({ level: 'silent' }) });
  expect([received(), (await standing(shop)).length]).toEqual([[0, 0], 2]);
  expect((await shop.admin.call(deliveries.list)).rows).toMatchObject([{ status: 'waiting' }, { status: 'waiting' }]);

  shop.clock.advance(10 * 60_000);
  await deliver(shop.services);
  expect(received()).toEqual([1, 1]);
  expect(await restart(shop, other)).toContain('--secret-key');
  await restart(shop, onPostgres() ? { ...other, given: sharedKey } : undefined);
  expect(await standing(shop)).toEqual([]);
});

test('a server with nowhere to keep a key starts, and says that the secrets are not encrypted', async () => {
  const { shop, group } = await startOffice();
  await storeInTheClear(shop, group);
  const folder = join(scratchFolder(), 'a file');
  writeFileSync(folder, '');
  await restart(shop, { folder });
  expect(await standing(shop)).toEqual([expect.stringContaining('Secrets cannot be encrypted')]);

  await restart(shop, { folder, given: sharedKey });
  expect(await standing(shop)).toEqual([]);
  expect(JSON.stringify(await shop.db.selectFrom('channel').selectAll().execute())).not.toMatch(anySecret);
  expect(() => optionsOf([], { TOOLCRIB_SECRET_KEY: 'short' })).toThrow('at least 32');
});

test.runIf(onPostgres())("a copy to PostgreSQL brings the secrets under the replicas' key", async () => {
  const [source, location] = [newFile(), await emptyDatabase()];
  const { shop: old, received } = await startOffice(source);
  await old.database.close();
  const flags = ['copy', '--data', dirname(source.file), '--database-url', location.url];
  const printing = vi.spyOn(console, 'log').mockReturnValue();
  onTestFinished(() => printing.mockRestore());
  await runCopy(optionsOf(flags, { TOOLCRIB_SECRET_KEY: sharedKey }));

  const shop = await startShop({ location });
  await fault(shop);
  await deliver(shop.services);
  expect(received()).toEqual([1, 1]);
});
