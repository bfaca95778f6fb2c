import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { SMTPServer } from 'smtp-server';
import { channels } from '@shared/alarms/channels';
import { recipients } from '@shared/alarms/recipients';
import { backups } from '@shared/system/backups';
import { configuration } from '@shared/system/configuration';
import { users } from '@shared/system/users';
import { clientOver, type Client } from '../support/client';
import { button } from '../support/console';
import {
  adminPassword,
  answerSaveDialog,
  givenOwnFactory,
  longOnly,
  openThisPc,
  sendFrom,
  test,
  tokenOf,
} from '../support/desktop';
import { plantAccess, secretsIn } from '../support/planted';
import { inDatabase } from '../support/server-process';

async function portOf(server: Server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Both far ends refuse, and repeat the secret in their answers. */
async function plantChannels(admin: Client) {
  const planted = { mailPassword: 'mail-Planted-5', webhookToken: 'robot-Planted-7', signingSecret: 'SEC-Planted-6' };
  const mail = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ password }, _, done) => done(new Error(`Not ${password}`)),
  }).on('error', () => {});
  const errmsg = `Not ${planted.webhookToken} ${planted.signingSecret}`;
  const robot = createServer((_, response) => response.end(JSON.stringify({ errcode: 310000, errmsg })));
  const account = { sender: 'crib@example.test', account: 'crib', password: planted.mailPassword };
  const port = await portOf(mail.server);
  await admin.call(channels.saveMail, { ...account, enabled: true, host: '127.0.0.1', port, security: 'none' });
  const group = { way: 'dingtalk', enabled: true, signed: true, secret: planted.signingSecret } as const;
  const webhook = `http://127.0.0.1:${await portOf(robot)}/send?key=${planted.webhookToken}`;
  await admin.call(channels.saveGroup, { ...group, webhook });
  const person = { notifier: 'Wang', phone: '13800000001', email: 'wang@example.test', language: 'en' } as const;
  const { id } = await admin.call(recipients.add, { ...person, kinds: ['cabinetFault'], ways: ['email', 'dingtalk'] });
  const { ids } = await admin.call(recipients.test, { id });
  const results = () => admin.call(recipients.testResults, { ids });
  await expect.poll(async () => (await results()).map(({ status }) => status)).toEqual(['failed', 'failed']);
  return planted;
}

test('no planted secret is in the log files, the saved diagnostics or a backup', async ({ desktop }) => {
  longOnly();
  const { data, file, signIn } = await givenOwnFactory(desktop.profile);
  const { app, page } = await desktop.launch();
  await page.getByLabel('Remember password').check({ timeout: 60_000 });
  await signIn(page);
  const send = sendFrom(page);
  const adminToken = await tokenOf(page);
  const admin = clientOver(send, adminToken ?? '');
  const idOf = (rows: string) => Number(inDatabase(file, `select id from ${rows}`)[0].id);
  const [companyId, userName] = [idOf('org'), 'operator'];
  const [captcha] = (await admin.call(configuration.list, { configKey: 'sys.account.captchaEnabled' })).rows;
  await admin.call(configuration.edit, { ...captcha, configValue: 'false' });
  const roleIds = [idOf(`role where key = 'operator'`)];
  await admin.call(users.add, {
    userName,
    nickName: 'Operator',
    deptId: companyId,
    password: 'not-Planted-0',
    roleIds,
  });

  const operator = { id: idOf(`user where userName = '${userName}'`), userName };
  const { userId: _, ...access } = await plantAccess({ admin, send, companyId }, operator);
  const messages = await plantChannels(admin);
  const key = readFileSync(join(data, 'secret.key'), 'utf8').trim();
  const planted = { ...access, ...messages, adminPassword, adminToken, key };
  expect(Object.values(planted).every((secret) => typeof secret === 'string')).toBe(true);

  const { path: backup } = await admin.call(backups.create);
  const diagnostics = join(desktop.folder, 'diagnostics.txt');
  const settings = await openThisPc(page);
  await answerSaveDialog(app, diagnostics, () => button(settings, 'Save diagnostics…').click());
  await expect(page.getByText('Saved diagnostics.txt')).toBeVisible();
  await app.close();

  const logs = join(desktop.profile, 'logs');
  const files = [diagnostics, backup, ...readdirSync(logs).map((name) => join(logs, name))];
  const [firstLine] = readFileSync(join(logs, 'main.log'), 'utf8').split('\n');
  expect([firstLine, readFileSync(diagnostics, 'utf8')]).toEqual([
    expect.stringMatching(/\w/),
    expect.stringContaining(firstLine),
  ]);
  expect(files.flatMap((one) => secretsIn(readFileSync(one, 'latin1'), planted).map((name) => [one, name]))).toEqual(
    [],
  );
});
