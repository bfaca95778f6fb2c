import { spawn } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { _electron, expect, type Page } from '@playwright/test';
import type { Menu } from 'electron';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import { getTrusting, hasOpenssl, makeCertificate } from '../support/certificates';
import { button, signInByForm } from '../support/console';
import {
  answerFolderDialog,
  electronLaunch,
  electronPath,
  givenOwnFactory,
  longOnly,
  onLinux,
  openThisPc,
  serverPid,
  test,
} from '../support/desktop';
import { freePort } from '../support/ports';
import { inDatabase, runCli, startServerProcess } from '../support/server-process';

test.skip(!onLinux, "Elsewhere it would change the user's own login items");

/** 127.0.0.2 is loopback too, but only a server that listens on every address answers there. */
const isShared = (port: number) =>
  fetch(`http://127.0.0.2:${port}/trust`, { redirect: 'manual' }).then(
    () => true,
    () => false,
  );

async function takePort() {
  const port = await freePort();
  const holder = createServer().listen(port, '127.0.0.1');
  await once(holder, 'listening');
  return { port, release: () => holder.close() };
}

const tryToShare = (page: Page, port: number) =>
  page.evaluate((form) => (window as unknown as { desktop: DesktopApi }).desktop.saveSharing(form), {
    on: true,
    port,
    tls: false,
    plainWall: false,
  });

const sharedOn = (port: number) => ({ sharing: { on: true, port, tls: false, certificate: null, key: null } });

longOnly();

test('a shared PC serves the workshop on a port that is free, also with its window closed', async ({ desktop }) => {
  const factory = await givenOwnFactory(desktop.profile);
  const loginEntry = join(desktop.folder, 'autostart', 'toolcrib.desktop');
  const { app, page } = await desktop.launch([], { XDG_CONFIG_HOME: desktop.folder });
  const [taken, port] = [await takePort(), await freePort()];
  await expect(page.locator('.captcha img')).toBeVisible();
  expect(await tryToShare(page, port)).toMatchObject({ failure: { key: 'desktop.error.signInFirst' } });

  // The test display has no tray to click on.
  await app.evaluate(({ Tray }) => {
    Tray.prototype.setContextMenu = (trayMenu) => void Object.assign(globalThis, { trayMenu });
  });
  await factory.signIn(page);
  const settings = await openThisPc(page);
  const share = settings.getByRole('switch', { name: 'Share with the workshop' });
  await settings.getByLabel('Port').fill(String(taken.port));
  await share.click();
  await expect(settings.getByRole('alert')).toHaveText(`Port ${taken.port} is taken or reserved. Choose another port.`);
  await expect(share).not.toBeChecked();
  expect(existsSync(loginEntry)).toBe(false);
  taken.release();

  await settings.getByLabel('Port').fill(String(port));
  await share.click();
  await expect(settings).toContainText(new RegExp(`https://[\\d.]+:${port}|this PC has no network`));
  const authority = join(factory.data, 'tls', 'toolcrib.crt');
  expect(await getTrusting(authority, `https://127.0.0.1:${port}/api/health`)).toContain('toolcrib');
  await expect(settings).toContainText(new X509Certificate(readFileSync(authority)).fingerprint256);
  expect(await isShared(port)).toBe(true);
  expect(readFileSync(loginEntry, 'utf8')).toContain(`"--user-data-dir=${desktop.profile}" "--background"`);
  await settings.getByText('Self-service counter').last().click();
  await expect.poll(() => readFileSync(loginEntry, 'utf8')).toContain('"--counter"');

  await test.step('a user without the permission can neither change it nor restore', async () => {
    inDatabase(factory.file, `update userRole set roleId = (select id from role where key = 'operator')`);
    await expect(settings.getByRole('note')).toContainText('system:config:edit');
    await expect(share).toBeDisabled();
    expect(await tryToShare(page, taken.port)).toMatchObject({ failure: { key: 'common.error.forbidden' } });
    expect(
      await page.evaluate(() => (window as unknown as { desktop: DesktopApi }).desktop.restoreBackup(null)),
    ).toMatchObject({ failure: { params: { permission: 'system:backup:restore' } } });
  });

  await test.step('with no window, even a killed server comes back on that port', async () => {
    await (await app.browserWindow(page)).evaluate((window) => window.close());
    await expect.poll(() => app.windows().length).toBe(0);
    const killed = await serverPid(app);
    process.kill(Number(killed), 'SIGKILL');
    await expect.poll(async () => [killed, undefined].includes(await serverPid(app))).toBe(false);
    await expect.poll(() => isShared(port)).toBe(true);
  });

  const ended = once(app.process(), 'exit');
  await app.evaluate(() => {
    const { items } = Reflect.get(globalThis, 'trayMenu') as Menu;
    items.find(({ label }) => label === 'Quit and disconnect the workshop')?.click();
  });
  expect(await ended).toEqual([0, null]);
  expect(await isShared(port)).toBe(false);
});

test('started with the computer it shows no window, and starting the app opens one', async ({ desktop }) => {
  const port = await freePort();
  const factory = await givenOwnFactory(desktop.profile, sharedOn(port));
  const env = { XDG_CONFIG_HOME: desktop.folder };
  const app = await _electron.launch({
    executablePath: electronPath,
    ...electronLaunch(desktop.profile, ['--background'], env),
  });
  try {
    await expect.poll(() => isShared(port)).toBe(true);
    expect(app.windows()).toEqual([]);

    const second = electronLaunch(desktop.profile, [], env);
    spawn(electronPath, second.args, { env: second.env, stdio: 'ignore' });
    const page = await app.firstWindow();
    await factory.signIn(page);
    await (await openThisPc(page)).getByRole('switch', { name: 'Share with the workshop' }).click();
    await expect.poll(() => isShared(port)).toBe(false);
    await expect.poll(() => existsSync(join(desktop.folder, 'autostart', 'toolcrib.desktop'))).toBe(false);
  } finally {
    await app.close();
  }
});

test('the demo is never shared', async ({ desktop }) => {
  const port = await freePort();
  await givenOwnFactory(desktop.profile, sharedOn(port));
  const { page } = await desktop.launch(['--demo', '--still'], { XDG_CONFIG_HOME: desktop.folder });
  await expect(page.locator('.captcha img')).toBeVisible({ timeout: 60_000 });

  expect(await tryToShare(page, port)).toMatchObject({ failure: { key: 'desktop.error.notHosted' } });
  expect(await isShared(port)).toBe(false);
});

test('a port that is taken at start leaves the PC working, and a supplied certificate replaces its own', async ({
  desktop,
}) => {
  test.skip(!hasOpenssl);
  const [{ port, release }, own, other] = [
    await takePort(),
    makeCertificate(desktop.folder, 'own'),
    makeCertificate(desktop.folder, 'other'),
  ];
  const factory = await givenOwnFactory(desktop.profile, sharedOn(port));
  const { app, page } = await desktop.launch(['--background'], { XDG_CONFIG_HOME: desktop.folder });
  await expect(page.getByText(`Sharing on port ${port} did not start`)).toBeVisible();
  await page.locator('.ant-notification-notice-close').click();
  await factory.signIn(page);
  const settings = await openThisPc(page);
  await expect(settings.getByRole('alert')).toContainText(`Port ${port} is taken`);
  release();
  await expect.poll(() => isShared(port), { timeout: 30_000 }).toBe(true);

  async function chooseFile(part: string, file: string) {
    const row = settings.getByRole('group', { name: part });
    await answerFolderDialog(app, file);
    await button(row, 'Choose file…').click();
    await expect(row.getByTitle(file)).toBeVisible();
  }
  await settings.getByLabel('Our own certificate').check();
  await chooseFile('Certificate', own.certificate);
  await chooseFile('Private key', other.key);
  await button(settings, 'Apply').click();
  await expect(settings.getByRole('alert')).toContainText('does not belong to the certificate');
  expect(await isShared(port)).toBe(true);

  await chooseFile('Private key', own.key);
  await button(settings, 'Apply').click();
  await expect(settings).toContainText(/https:\/\/|this PC has no network/);
  await expect
    .poll(() => getTrusting(own.certificate, `https://127.0.0.1:${port}/api/health`).catch(String))
    .toContain('toolcrib');
  const plain = await fetch(`http://127.0.0.1:${port}/login`, { redirect: 'manual' });
  expect(plain.headers.get('location')).toBe(`https://127.0.0.1:${port}/login`);
});

test("the app trusts a server's certificate once the system does", async ({ desktop }) => {
  test.skip(!hasOpenssl);
  const [trusted, unknown] = [makeCertificate(desktop.folder, 'trusted'), makeCertificate(desktop.folder, 'unknown')];
  const { page } = await desktop.launch([], { SSL_CERT_FILE: trusted.certificate });
  await page.getByText('Connect to a server').click();

  for (const [{ certificate, key }, answer] of [
    [unknown, 'Check its certificate'],
    [trusted, 'Connected.'],
  ] as const) {
    const server = await startServerProcess(['--data', desktop.folder, '--tls-cert', certificate, '--tls-key', key]);
    try {
      await page.getByLabel('Server address').fill(server.url);
      await page.getByRole('button', { name: 'Test connection' }).click();
      await expect(page.getByRole('alert')).toContainText(answer);
    } finally {
      await server.stop();
    }
  }
});

test('an address stored as http:// asks about the fingerprint once, and again when it changes', async ({ desktop }) => {
  const [port, data, password] = [await freePort(), join(desktop.folder, 'server'), 'correct horse'];
  await runCli(['admin', '--data', data], { TOOLCRIB_ADMIN_PASSWORD: password }).ended;
  mkdirSync(desktop.profile, { recursive: true });
  const connection = { kind: 'remote', url: `http://127.0.0.1:${port}` };
  writeFileSync(join(desktop.profile, 'settings.json'), JSON.stringify({ version: 1, connection }));
  const serve = () =>
    startServerProcess(['--data', data, '--host', '0.0.0.0', '--port', `${port}`, '--no-captcha', '--plain-wall']);
  let server = await serve();
  const printed = () => /fingerprint is (\S+)/.exec(server.output())?.[1] ?? 'none printed';
  try {
    const { page } = await desktop.launch();
    await expect(page.getByRole('alert').filter({ hasText: 'Compare' })).toContainText(printed());
    await button(page, 'They match: connect').click();
    await signInByForm(page, 'admin', password);
    await expect(page.locator('.user-menu')).toBeVisible();

    await server.stop();
    rmSync(join(data, 'tls'), { recursive: true });
    server = await serve();
    await page.reload();
    await expect(page.getByRole('alert').filter({ hasText: 'another certificate' })).toContainText(printed());
    await button(page, 'I have checked: accept the change').click();
    await expect(page.locator('.user-menu')).toBeVisible();
  } finally {
    await server.stop();
  }
});
