import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, type ElectronApplication } from '@playwright/test';
import keytar from 'keytar';
import { pairedDevices } from '@shared/system/pairing';
import { wallPath } from '@shared/boards/wall-path';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import { noParent, orgs } from '@shared/system/orgs';
import { session } from '@shared/system/session';
import { clientOver, type Client, type Fetch } from '../support/client';
import { button, choose } from '../support/console';
import {
  adminPassword,
  givenOwnFactory,
  inWindow,
  longOnly,
  onLinux,
  openThisPc,
  serverPid,
  sendFrom,
  test,
  xdotool,
} from '../support/desktop';
import { freePort } from '../support/ports';
import { inDatabase, startServerProcess } from '../support/server-process';

const wallTitle = (app: ElectronApplication) =>
  inWindow(app, wallPath, `document.querySelector('.wall[data-stale=false] h1')?.textContent`);

/** A factory with no short name, so that the wall's title is the company's name. */
async function givenFactory(profile: string) {
  const factory = await givenOwnFactory(profile);
  inDatabase(factory.file, `update parameter set value = '' where key = 'sys.company.shortName'`);
  return factory;
}

const renameCompany = (client: Client, deptName: string) =>
  client.call(orgs.edit, { deptId: 1, parentId: noParent, deptName, orderNum: 0 });

const kiosks = (app: ElectronApplication) =>
  app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .filter((window) => window.isKiosk())
      .map((window) => ({ pid: window.webContents.getOSProcessId(), bounds: window.getBounds() })),
  );

// The first blocker's id is 0.
const keepsAwake = (app: ElectronApplication) =>
  app.evaluate(({ powerSaveBlocker }) => [0, 1, 2, 3].some((id) => powerSaveBlocker.isStarted(id)));

longOnly();

test('the wall comes back with current data, untouched, after its server and its renderer are killed', async ({
  desktop,
}) => {
  const factory = await givenFactory(desktop.profile);
  const { app, page } = await desktop.launch();
  await factory.signIn(page);
  const client = clientOver(sendFrom(page), String(await keytar.getPassword('toolcrib', 'local:factory')));
  const { token } = await client.call(pairedDevices.pairOwn, { name: 'Hall', orgId: 1 });
  await keytar.setPassword('toolcrib-screen', 'local:factory', token);
  const settings = await openThisPc(page);
  const wallRow = settings.getByRole('group', { name: 'Wall screen' });
  expect(await keepsAwake(app)).toBe(false);
  await button(wallRow, 'Open').click();
  await expect.poll(() => wallTitle(app)).toContain('Acme');
  const screenBounds = await app.evaluate(({ screen }) => screen.getAllDisplays().map(({ bounds }) => bounds));
  await expect.poll(async () => (await kiosks(app)).length).toBe(1);
  await expect(async () => expect(screenBounds).toContainEqual((await kiosks(app))[0].bounds)).toPass();
  expect(await keepsAwake(app)).toBe(true);

  await test.step("the console's zoom does not reach it", async () => {
    const before = await inWindow(app, wallPath, 'devicePixelRatio');
    await choose(page, settings.getByLabel('Zoom'), '125%');
    await expect.poll(() => page.evaluate('devicePixelRatio')).toBe(Number(before) * 1.25);
    expect(await inWindow(app, wallPath, 'devicePixelRatio')).toBe(before);
  });

  await test.step('the server is killed', async () => {
    process.kill(Number(await serverPid(app)), 'SIGKILL');
    inDatabase(factory.file, `update org set name = 'After the server'`);
    await expect.poll(() => wallTitle(app)).toContain('After the server');
  });

  await test.step('the renderer is killed', async () => {
    const [{ pid }] = await kiosks(app);
    process.kill(pid, 'SIGKILL');
    await renameCompany(client, 'After the renderer');
    await expect.poll(() => wallTitle(app)).toContain('After the renderer');
    expect((await kiosks(app)).map((kiosk) => kiosk.pid === pid)).toEqual([false]);
    expect(inDatabase(factory.file, 'select id from device where lastSeenAt is not null')).toHaveLength(1);
  });

  await test.step('it outlives the console and Alt+F4, and its own keys end the app', async () => {
    await (await app.browserWindow(page)).evaluate((window) => window.close());
    await expect.poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1);
    const askedToClose = app.evaluate(({ BrowserWindow }) =>
      new Promise((resolve) => {
        const [window] = BrowserWindow.getAllWindows();
        window.once('close', resolve).focus();
        if (process.platform !== 'linux') window.close();
      }).then(() => true),
    );
    await app.evaluate(() => undefined);
    if (onLinux) xdotool('key', 'alt+F4');
    await askedToClose;
    expect(await wallTitle(app)).toContain('After the renderer');

    const ended = once(app.process(), 'exit');
    await app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.sendInputEvent({
        type: 'keyDown',
        keyCode: 'Q',
        modifiers: ['control', 'shift'],
      }),
    );
    expect(await ended).toEqual([0, null]);
  });
});

test('a wall alone outlasts a late server, a system proxy, sleep, a failed load and a hang', async ({ desktop }) => {
  test.setTimeout(180_000);
  const { data } = await givenFactory(desktop.profile);
  const serverFlags = ['--data', data, '--no-captcha', '--port', String(await freePort())];
  let server = await startServerProcess(serverFlags);
  const send: Fetch = (path, init) => fetch(server.url + path, init);
  const { access_token } = await clientOver(send).call(session.signIn, { username: 'admin', password: adminPassword });
  await keytar.setPassword('toolcrib', server.url, access_token);
  await server.stop();

  const proxied: string[] = [];
  const proxyPort = await freePort();
  const proxy = createServer((request, response) => {
    proxied.push(request.url ?? '');
    response.writeHead(502).end();
  }).listen(proxyPort, '127.0.0.1');
  const address = `http://127.0.0.1:${proxyPort}`;
  try {
    const { app, page } = await desktop.launch(
      ['--kiosk', '--server', server.url, `--proxy-server=${address}`, '--proxy-bypass-list=<-loopback>'],
      { HTTP_PROXY: address, http_proxy: address, NO_PROXY: '', no_proxy: '' },
    );
    await expect(page.locator('.kiosk-waiting')).toContainText('connection error');
    server = await startServerProcess(serverFlags);
    await expect.poll(() => wallTitle(app)).toContain('Acme');
    expect(proxied.filter((url) => url.startsWith(server.url))).toEqual([]);
    expect(app.windows()).toHaveLength(1);

    async function comesBackAfter(trouble: string, cause: () => Promise<unknown>) {
      await inWindow(app, wallPath, 'window.isOldPage = true');
      await cause();
      await renameCompany(clientOver(send, access_token), trouble);
      await expect
        .poll(async () => [await inWindow(app, wallPath, 'window.isOldPage'), await wallTitle(app)], {
          timeout: 45_000,
        })
        .toEqual([undefined, expect.stringContaining(trouble)]);
    }
    await comesBackAfter('sleep', () => app.evaluate(({ powerMonitor }) => powerMonitor.emit('resume')));
    await comesBackAfter('a failed load', () =>
      app.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()[0]
          .loadFile('no such page.html')
          .catch(() => undefined),
      ),
    );
    await comesBackAfter('a hang', () => inWindow(app, wallPath, 'for (;;);'));
  } finally {
    proxy.close();
    await server.stop();
  }
});

test('the wall waits for a monitor that is unplugged, and the console comes back on screen', async ({ desktop }) => {
  const factory = await givenOwnFactory(desktop.profile, {
    place: { bounds: { x: 9000, y: 0, width: 1100, height: 700 }, maximized: false },
  });
  const { app, page } = await desktop.launch();
  await factory.signIn(page);
  const window = await app.browserWindow(page);
  const screenWidth = await app.evaluate(({ screen }) => screen.getPrimaryDisplay().bounds.width);
  const sticksOut = () =>
    window.evaluate((own, width) => own.getBounds().x + own.getBounds().width > width, screenWidth);
  expect(await sticksOut()).toBe(false);

  const tvBounds = { x: screenWidth, y: 0, width: 3840, height: 2160 };
  /** Stands in for the system: a TV with this id is attached beside the real screen, or none is. */
  const attachTv = (id: number | null) =>
    app.evaluate(
      ({ screen }, [tvId, bounds]) => {
        const real = screen.getPrimaryDisplay();
        const tv = tvId === null ? [] : [{ ...real, id: tvId, label: 'HISENSE', bounds }];
        screen.getAllDisplays = () => [real, ...tv];
        screen.emit(tvId === null ? 'display-removed' : 'display-added');
      },
      [id, tvBounds] as const,
    );

  await attachTv(501);
  const wallRow = (await openThisPc(page)).getByRole('group', { name: 'Wall screen' });
  await choose(page, wallRow.getByRole('combobox'), 'HISENSE');
  // The TV is not real, so what counts is what the window is told before it enters kiosk mode.
  await app.evaluate(
    ({ app: electron }) =>
      void electron.once('browser-window-created', (_event, created) => {
        const told: object[] = [];
        Object.assign(globalThis, { told });
        const [setBounds, setKiosk] = [created.setBounds.bind(created), created.setKiosk.bind(created)];
        created.setBounds = (bounds) => (told.push({ bounds, visible: created.isVisible() }), setBounds(bounds));
        created.setKiosk = (kiosk) => (told.push({ kiosk }), setKiosk(kiosk));
      }),
  );
  await button(wallRow, 'Open').click();
  await expect
    .poll(() => app.evaluate(() => Reflect.get(globalThis, 'told')?.slice(-2)))
    .toEqual([{ bounds: tvBounds, visible: false }, { kiosk: true }]);
  await expect.poll(() => wallTitle(app)).toContain('Acme');

  await window.evaluate((own, width) => own.setPosition(width - 200, 50), screenWidth);
  await expect.poll(sticksOut).toBe(true);
  await attachTv(null);
  await expect(wallRow).toContainText(/HISENSE.*not attached.*Waiting for its monitor/);
  expect(await kiosks(app)).toEqual([]);
  await expect.poll(sticksOut).toBe(false);

  await window.evaluate((own) => own.close());
  await expect.poll(() => app.windows().length).toBe(0);
  await attachTv(502);
  await expect.poll(() => wallTitle(app)).toContain('Acme');
});

test('--counter opens a locked window of its own, which can keep a paired token', async ({ desktop }) => {
  await givenOwnFactory(desktop.profile);
  const { app, page } = await desktop.launch(['--counter']);
  await expect.poll(async () => (await kiosks(app)).length).toBe(1);

  const seen = await page.evaluate(async () => {
    const { desktop: bridge } = window as unknown as { desktop: DesktopApi };
    await bridge.writeSecret({ name: 'counter', value: 'paired counter' });
    await bridge.writeSecret({ name: 'screen', value: 'paired screen' });
    await bridge.setFullscreen(false);
    const [first] = performance.getEntriesByType('navigation');
    return [first.name, (await bridge.getState()).window, await bridge.readSecret('counter')];
  });

  expect(seen).toEqual(['app://toolcrib/counter', 'counter', 'paired counter']);
  expect(await keytar.getPassword('toolcrib-screen', 'local:factory')).toBe('paired screen');
  expect([app.windows().length, (await kiosks(app)).length]).toEqual([1, 1]);

  await test.step('sound pages are left alone for longer than a hung one would be', async () => {
    const [wall] = await Promise.all([app.waitForEvent('window'), page.evaluate('desktop.openKiosk()')]);
    await expect(wall.locator('.kiosk')).toBeVisible();
    for (const each of [page, wall]) await each.evaluate('window.isOldPage = true');
    await page.waitForTimeout(30_000);
    for (const each of [page, wall]) expect(await each.evaluate('window.isOldPage')).toBe(true);
  });
});
