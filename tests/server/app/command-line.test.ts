import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { getTrusting, hasOpenssl, makeCertificate } from '../../support/certificates';
import { optionsOf } from '../../support/cli-options';
import { clientOver } from '../../support/client';
import { emptyDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { freePort } from '../../support/ports';
import { inDatabase, runCli, startServerProcess } from '../../support/server-process';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

test('a new server has no account until the admin command makes one, and serves the console', async () => {
  const location = await emptyDatabase();
  const env =
    location.kind === 'sqlite' ? { TOOLCRIB_DATA: dirname(location.file) } : { TOOLCRIB_DATABASE_URL: location.url };
  const server = await startServerProcess(['--no-captcha'], env);
  onTestFinished(async () => void (await server.stop()));
  const send = (path, init) => fetch(server.url + path, init);
  const client = clientOver(send);
  const admin = (password) =>
    runCli(['admin', '--user', 'boss', '--company', 'Acme'], { ...env, TOOLCRIB_ADMIN_PASSWORD: password }).ended;

  expect(await admin('short')).toEqual({ code: 2, output: 'Password needs at least 8 characters\n' });
  expect(await admin('long enough')).toMatchObject({ code: 0 });

  expect(server.output()).toContain('no administrator yet');
  const { access_token } = await client.call(session.signIn, { username: 'boss', password: 'long enough' });
  // An export is made by a process of its own.
  const workbook = await clientOver(send, access_token).download(users.export);
  expect(readSheet(workbook).rows).toMatchObject([{ 'Login ID': 'boss' }]);
  const page = await fetch(`${server.url}/kanban/bigScreen`);
  expect(page.headers.get('content-security-policy')).toContain("script-src 'self'");
  expect(await page.text()).toContain('<div id="root">');
  const port = new URL(server.url).port;
  if (!onPostgres())
    expect(await runCli(['--port', '0'], env).ended).toEqual({
      code: 1,
      output: expect.stringContaining('Another server is already running'),
    });
  expect(await runCli(['--port', port, '--data', scratchFolder()]).ended).toEqual({
    code: 1,
    output: `Port ${port} is taken or reserved. Choose another port.\n`,
  });
  if (process.platform !== 'win32') expect(await server.stop('SIGTERM')).toMatchObject({ code: 0 });
});

test("the admin command resets and enables an existing administrator's account, and nobody else's", async () => {
  const location = await emptyDatabase();
  const env =
    location.kind === 'sqlite' ? { TOOLCRIB_DATA: dirname(location.file) } : { TOOLCRIB_DATABASE_URL: location.url };
  const shop = await startShop({ location });
  const boss = await shop.given.user({ role: 'admin', userName: 'Boss', enabled: 0 });
  await shop.given.user({ role: 'operator', userName: 'worker' });
  await shop.db.insertInto('signInLock').values({ name: 'boss', failures: 5, lastFailureAt: shop.clock.now }).execute();
  const admin = (user) =>
    runCli(['admin', '--user', user], { ...env, TOOLCRIB_ADMIN_PASSWORD: 'remembered now' }).ended;

  expect(await admin('worker')).toMatchObject({ code: 1, output: expect.stringMatching(/not an administrator.*Boss/) });
  expect(await admin('boss')).toMatchObject({ code: 0 });

  expect(await boss.attempt(session.info)).toMatchObject({ code: 401 });
  await shop.anonymous.call(session.signIn, { username: 'boss', password: 'remembered now' });
  expect(await shop.db.selectFrom('operationLog').selectAll().execute()).toMatchObject([
    { action: 'resetPwd', userName: 'command line', input: JSON.stringify({ userId: boss.id, userName: 'Boss' }) },
  ]);
});

test.skipIf(onPostgres())('a server that cannot start says why, without a stack', async () => {
  const folder = scratchFolder();
  const notADatabase = join(folder, 'factory.sqlite');
  writeFileSync(notADatabase, 'These are notes, not a database. '.repeat(50));
  const said = async (...args) => {
    const { code, output } = await runCli(args).ended;
    expect([code === 0, output.trim().split('\n').length]).toEqual([false, 1]);
    return output;
  };

  expect(await said('--data', join(notADatabase, 'below'))).toMatch(/data folder .* cannot be written/);
  expect(await said('--data', folder)).toContain('is damaged or is not a database');
  expect(await said('--database-url', `postgres://nobody@127.0.0.1:${await freePort()}/none`)).toContain(
    'ECONNREFUSED',
  );
  expect(await said('--data', folder, '--demo', '--host', '0.0.0.0')).toContain('only on loopback');
  expect(await said('--port', 'eighty')).toContain('--port must be a number');
  expect(await said('--colour')).toContain("Unknown option '--colour'");
});

test.skipIf(onPostgres() || !hasOpenssl)('with a certificate and its key the server speaks only HTTPS', async () => {
  const folder = scratchFolder();
  const { certificate, key } = makeCertificate(folder, 'factory');
  const flags = ['--data', folder, '--tls-cert', certificate];
  const server = await startServerProcess(flags, { TOOLCRIB_TLS_KEY: key });
  onTestFinished(async () => void (await server.stop()));

  expect(await getTrusting(certificate, `${server.url}/api/health`)).toContain('"product":"toolcrib"');
  await expect(fetch(server.url.replace('https:', 'http:'))).rejects.toThrow('fetch failed');
  expect(await runCli(flags).ended).toEqual({ code: 2, output: '--tls-cert and --tls-key go together.\n' });
  expect(await runCli([...flags, '--tls-key', certificate]).ended).toEqual({
    code: 1,
    output: expect.stringMatching(/factory\.crt is not a PEM private key.*\n$/),
  });
});

test.skipIf(onPostgres())('a backup made on the command line replaces a damaged database, which is kept', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'factory.sqlite');
  const run = (...args) => runCli(args, { TOOLCRIB_DATA: folder, TOOLCRIB_ADMIN_PASSWORD: 'long enough' }).ended;
  await run('admin', '--user', 'boss');
  const [, backup] = /backed up to (.+)\n/.exec((await run('backup')).output) ?? [];
  writeFileSync(file, 'damaged'.repeat(200));

  expect(await run('restore')).toEqual({ code: 2, output: "Missing required argument 'backup-file'. See --help.\n" });
  const [, kept] = /kept as (.+)\n/.exec((await run('restore', backup)).output) ?? [];

  expect(readFileSync(kept, 'utf8')).toBe('damaged'.repeat(200));
  expect(inDatabase(file, 'select userName from user')).toMatchObject([{ userName: 'boss' }]);
});

test.skipIf(onPostgres())('the usage text names the command that was typed', async () => {
  const { output } = await runCli(['restore', '--help'], { TOOLCRIB_COMMAND: 'toolcrib-server' }).ended;

  expect(output).toContain('toolcrib-server restore FILE');
  expect(output).not.toContain('npm run');
});

test('a flag beats its variable, and a variable that is empty or says no counts as unset', () => {
  const env = { TOOLCRIB_PORT: '9000', TOOLCRIB_HOST: '', TOOLCRIB_NO_CAPTCHA: '0', TOOLCRIB_DEMO: 'Yes' };
  const postgres = { TOOLCRIB_DATABASE_URL: 'postgres://db/factory' };

  expect(optionsOf([], env)).toMatchObject({ port: 9000, host: '127.0.0.1', captcha: true, demo: true });
  expect(optionsOf(['--port=81'], { ...env, TOOLCRIB_NO_CAPTCHA: '1' })).toMatchObject({ port: 81, captcha: false });
  expect(optionsOf([], postgres).location.kind).toBe('postgres');
  expect(optionsOf(['--data', 'here'], postgres).location.kind).toBe('sqlite');
  expect(optionsOf(['--data', ''], postgres).location.kind).toBe('postgres');
  expect(optionsOf(['copy', '--data', 'here'], postgres).location.kind).toBe('postgres');
  expect(() => optionsOf(['--data', '--demo'])).toThrow('--data needs a value');
  expect([optionsOf(['--demo']).mqtt.simulate, optionsOf(['--simulate'], env).mqtt.simulate]).toEqual([false, true]);
  expect(() => optionsOf(['--simulate'])).toThrow('needs --demo');
  expect(() => optionsOf(['--demo', '--simulate', '--mqtt-url', 'mqtt://127.0.0.1'])).toThrow('embedded broker');
  expect(optionsOf(['--trust-proxy', '::1, 10.0.0.0/24']).trustProxy).toEqual(['::1', '10.0.0.0/24']);
  for (const proxy of ['0.0.0.0/0', '10.0.0.0/33', '10.1', '7'])
    expect(() => optionsOf(['--trust-proxy', proxy])).toThrow('takes addresses or ranges');
});
