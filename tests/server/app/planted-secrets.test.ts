import { copyFileSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { channels } from '@shared/alarms/channels';
import { counter } from '@shared/crib/counter';
import { recipients } from '@shared/alarms/recipients';
import { cabinetLink } from '@shared/cabinet-link/link';
import { backups } from '@shared/system/backups';
import { raiseAlarm } from '@server/alarms/episodes';
import { createCourier } from '@server/alarms/messages/courier';
import { listBackups } from '@server/system/backups/files';
import { connectAs, eventually, startLink } from '../../support/cabinet';
import { onPostgres, scratchFolder } from '../../support/databases';
import { answering, startMailServer, startRobot } from '../../support/far-ends';
import { plantAccess, secretsIn } from '../../support/planted';
import { startShop, type Shop } from '../../support/shop';

async function plantCabinet(shop: Shop, badge: string) {
  const [url] = (await startLink(shop)).addresses();
  const { cabinet, slotId } = await shop.given.stockedSlot();
  const { userName, secret } = await shop.admin.call(cabinetLink.issueSecret, { id: cabinet.id });
  const device = await connectAs(url, userName, secret);
  await device.hello();
  await device.ask({ type: 'identify', scan: badge });
  for (const quantity of [1, 900, 'unreadable']) await device.report({ type: 'take', slot: slotId, quantity, badge });
  device.send('event', `{"badge":"${badge}"`);
  await eventually(async () => expect(await shop.db.selectFrom('cabinetEvent').select('id').execute()).toHaveLength(4));
  return { cabinetSecret: secret };
}

/** Both far ends refuse, and repeat the secret in their answers. */
async function plantChannels({ admin, act, services }: Shop) {
  const [mail, robot] = [await startMailServer(), await startRobot()];
  const planted = { mailPassword: 'mail-Planted-5', webhookToken: 'robot-key-55', signingSecret: 'SEC-Planted-6' };
  robot.state.answer = answering(310000, `${planted.webhookToken} ${planted.signingSecret}`);
  const group = { way: 'dingtalk', enabled: true, signed: true, webhook: robot.webhook } as const;
  await admin.call(channels.saveMail, { ...mail.settings, password: planted.mailPassword });
  await admin.call(channels.saveGroup, { ...group, secret: planted.signingSecret }, { 'idempotency-key': 'group' });
  const person = { notifier: 'Wang', phone: '13800000001', email: 'wang@example.test', language: 'en' } as const;
  await admin.call(recipients.add, { ...person, kinds: ['cabinetFault'], ways: ['email', 'dingtalk'] });
  await act((work) => raiseAlarm(work, { kind: 'cabinetFault', facts: { cause: 'E1' } }));
  const courier = createCourier(services);
  await courier.tick();
  await courier.idle();
  await courier.stop();
  expect(robot.posts).toHaveLength(1);
  return planted;
}

async function everyRow({ db }: Shop) {
  const tables = await db.introspection.getTables();
  return JSON.stringify(await Promise.all(tables.map(({ name }) => sql`select * from ${sql.id(name)}`.execute(db))));
}

test('no planted secret is in a backup or the logs, and badges work on a new PC', async () => {
  let logged = '';
  const shop = await startShop({ log: pino({ level: 'trace' }, { write: (line: string) => (logged += line) }) });
  const { userId, ...access } = await plantAccess(shop, await shop.given.user({ role: 'operator' }));
  const planted = { ...access, ...(await plantCabinet(shop, access.badge)), ...(await plantChannels(shop)) };
  const foundIn = (text: string, more = {}) => secretsIn(text, { ...planted, ...more });
  expect(Object.values(planted).every((secret) => typeof secret === 'string')).toBe(true);

  // The tables hold the operation, sign-in, cabinet and delivery logs.
  const rows = await everyRow(shop);
  expect([rows, logged]).toEqual([expect.stringContaining('Not ***'), expect.stringContaining('was refused')]);
  expect([foundIn(rows), foundIn(logged)]).toEqual([[], []]);
  const { location } = shop.database;
  if (onPostgres() || location.kind !== 'sqlite') return;

  await shop.admin.call(backups.create);
  const [{ path }] = await listBackups(location.file);
  const key = readFileSync(join(dirname(location.file), 'secret.key'), 'utf8').trim();
  expect(foundIn(readFileSync(path, 'latin1') + logged, { key })).toEqual([]);

  const file = join(scratchFolder(), 'factory.sqlite');
  copyFileSync(path, file);
  const { admin } = await startShop({ location: { kind: 'sqlite', file } });
  expect((await admin.call(counter.scan, { text: access.badge, mode: 'take' })).person?.id).toBe(userId);
});
