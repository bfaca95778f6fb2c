// What Windows does to a PC, played to the app on Linux.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { Agent, fetch } from 'undici';
import { channels } from '@shared/alarms/channels';
import { recipients } from '@shared/alarms/recipients';
import { session } from '@shared/system/session';
import { clientOver, type Fetch } from '../support/client';
import { givenOwnFactory, longOnly, onLinux, openThisPc, serverPid, test, tokenOf } from '../support/desktop';
import { freePort } from '../support/ports';
import { inDatabase } from '../support/server-process';

test.skip(!onLinux, "Elsewhere it would change the user's own login items");

test('a shared PC tells whether anyone got through, sends through the proxy, and closes at log-off', async ({
  desktop,
}) => {
  longOnly();
  const asked: unknown[] = [];
  const proxy = createServer().on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.once('data', () => socket.end('HTTP/1.1 200 OK\r\n\r\n{"errcode":0}'));
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  const system = [
    `--proxy-server=127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    '--proxy-bypass-list=<-loopback>',
  ];
  const noProxy = { https_proxy: '', HTTPS_PROXY: '', http_proxy: '', HTTP_PROXY: '', no_proxy: '', NO_PROXY: '' };
  const [factory, port] = [await givenOwnFactory(desktop.profile), await freePort()];
  const { app, page } = await desktop.launch(system, { XDG_CONFIG_HOME: desktop.folder, ...noProxy });
  await expect(page.locator('.captcha img')).toBeVisible({ timeout: 60_000 });
  await factory.signIn(page);
  // The certificate has tests of its own.
  const dispatcher = new Agent({ connect: { rejectUnauthorized: false } });
  const send = (path, init) => fetch(`https://127.0.0.1:${port}${path}`, { ...init, dispatcher });
  const admin = clientOver(send as Fetch, (await tokenOf(page)) ?? '');

  await test.step('a port that browsers refuse is refused, and only another computer counts as a visitor', async () => {
    const settings = await openThisPc(page);
    const share = settings.getByRole('switch', { name: 'Share with the workshop' });
    await settings.getByLabel('Port').fill('6666');
    await share.click();
    await expect(settings.getByRole('alert')).toContainText('refuse to connect to port 6666');
    await settings.getByLabel('Port').fill(String(port));
    await share.click();
    await expect(share).toBeChecked();
    await admin.call(channels.get);
    if (await settings.getByText('this PC has no network').isVisible()) return;
    await expect(settings).toContainText('No other computer has connected');
    await expect(settings.getByRole('status')).toContainText(/firewall/i);

    // None of this PC's adapters has that address.
    const visitor = connect({ host: '127.0.0.1', port, localAddress: '127.0.0.3' });
    await expect(settings).toContainText('most recently 127.0.0.3');
    visitor.destroy();
  });

  await test.step("a webhook takes the system's proxy", async () => {
    const webhook = `http://robot.localhost:${port}/send?key=robot-key`;
    await admin.call(channels.saveGroup, { way: 'wecom', enabled: true, webhook });
    const { id } = await admin.call(recipients.add, {
      notifier: 'Crib',
      phone: '13800000001',
      ways: ['wecom'],
      kinds: ['lowStock'],
      language: 'en',
    });
    const { ids } = await admin.call(recipients.test, { id });
    await expect.poll(() => admin.call(recipients.testResults, { ids })).toMatchObject([{ status: 'sent' }]);
    expect(asked).toContain(`robot.localhost:${port}`);
  });

  await test.step('a notification that Windows takes and then refuses shows in the page', async () => {
    await app.evaluate(({ Notification }) => {
      Notification.isSupported = () => true;
      Notification.prototype.show = function () {
        setImmediate(() => this.emit('failed'));
      };
    });
    const { id } = await admin.call(recipients.add, {
      notifier: 'Office',
      phone: '13800000002',
      userId: (await admin.call(session.info)).user.userId,
      ways: ['desktop'],
      kinds: ['lowStock'],
      language: 'en',
    });
    await admin.call(recipients.test, { id });
    await expect(page.locator('.alarm-toast')).toContainText(/test/i);
  });

  await test.step('a link opens from a full-screen console', async () => {
    await app.evaluate(({ shell }) => {
      shell.openExternal = async (opened) => void Object.assign(globalThis, { opened });
    });
    const window = await app.browserWindow(page);
    await window.evaluate((own) => own.setFullScreen(true));
    await expect.poll(() => window.evaluate((own) => own.isFullScreen())).toBe(true);
    await page.evaluate(`void open('http://127.0.0.1/manual')`);
    await expect.poll(() => app.evaluate(() => Reflect.get(globalThis, 'opened'))).toBe('http://127.0.0.1/manual');
  });

  await test.step('the database is closed by the time that Windows is answered', async () => {
    expect(existsSync(`${factory.file}-wal`)).toBe(true);
    const openAtExit = await app.evaluate(({ app: running, BrowserWindow }, journal) => {
      const { exit } = running;
      running.exit = () => undefined;
      BrowserWindow.getAllWindows()[0].emit('session-end');
      running.exit = exit;
      return process.getBuiltinModule('node:fs').existsSync(journal);
    }, `${factory.file}-wal`);
    expect(openAtExit).toBe(false);
  });
});

test('after a power cut, the check of a large database is shown until it is over', async ({ desktop }) => {
  longOnly();
  const factory = await givenOwnFactory(desktop.profile);
  inDatabase(factory.file, 'create table ballast as select zeroblob(70000000) as bytes');
  const { app, page } = await desktop.launch();
  await expect(page.locator('.captcha img')).toBeVisible({ timeout: 60_000 });
  await page.evaluate(() => {
    const shown: unknown[] = [];
    Object.assign(window, { shown });
    new MutationObserver(() => shown.push(document.querySelector('.check-progress')?.textContent ?? 'gone')).observe(
      document.body,
      { childList: true },
    );
  });

  process.kill(Number(await serverPid(app)), 'SIGKILL');
  await expect
    .poll(() => page.evaluate('shown'), { timeout: 30_000 })
    .toEqual(expect.arrayContaining([expect.stringContaining('the data is being checked'), 'gone']));
  await expect(page.getByRole('progressbar')).toBeHidden();
});
