import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { button, openPage, row, signInByForm } from '../support/console';
import { electronLaunch, electronPath, serverPid, test } from '../support/desktop';
import { captchaAnswer } from '../support/server-process';

test('the app is hardened, single, and outlives its server', async ({ desktop }) => {
  const { app, page } = await desktop.launch(['--demo']);
  await expect(page.locator('.captcha img')).toBeVisible({ timeout: 60_000 });
  await signInByForm(page, 'admin', 'demo1234', () => captchaAnswer(join(desktop.profile, 'data', 'demo.sqlite')));
  await expect(page.getByText('In cabinets')).toBeVisible();

  await test.step('the page has no Node, runs no inline script, opens no window and leaves for nowhere', async () => {
    await app.evaluate(({ shell }) => {
      const opened: string[] = [];
      Object.assign(globalThis, { opened });
      shell.openExternal = async (url) => void opened.push(url);
    });
    const seen = await page.evaluate(async () => {
      document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
      window.open('http://127.0.0.1/manual');
      window.open('file:///etc/hostname');
      const {
        desktop: bridge,
        require,
        process,
        ran,
      } = window as unknown as Record<string, { saveFile(input: object): Promise<unknown> }>;
      const badInput = await bridge.saveFile({ path: '/tmp/x' }).then(
        () => 'accepted',
        () => 'refused',
      );
      return {
        node: [typeof require, typeof process],
        ran,
        badInput,
        permission: await Notification.requestPermission(),
      };
    });
    expect(seen).toEqual({
      node: ['undefined', 'undefined'],
      ran: undefined,
      badInput: 'refused',
      permission: 'denied',
    });
    expect(await app.evaluate(() => Reflect.get(globalThis, 'opened'))).toEqual(['http://127.0.0.1/manual']);
    expect(app.windows()).toHaveLength(1);
  });

  await test.step('a second start hands over to the first', async () => {
    const { args, env } = electronLaunch(desktop.profile);
    expect(await once(spawn(electronPath, args, { env, stdio: 'ignore' }), 'exit')).toEqual([0, null]);
    expect(app.windows()).toHaveLength(1);
  });

  await test.step('reloading leaves no event stream behind to block later requests', async () => {
    for (let reloads = 0; reloads < 8; reloads += 1) {
      await Promise.all([page.waitForResponse('**/api/events'), page.reload()]);
      await expect(page.getByText('In cabinets')).toBeVisible();
    }
  });

  await test.step('a killed server is started again, and the session goes on', async () => {
    const killed = await serverPid(app);
    process.kill(Number(killed), 'SIGKILL');
    await expect.poll(async () => [killed, undefined].includes(await serverPid(app))).toBe(false);
    await openPage(page, 'Cabinets');
    await expect(row(page, '铣削1号柜')).toBeVisible();
  });

  await test.step('the wall goes full screen natively', async () => {
    const window = await app.browserWindow(page);
    await openPage(page, 'Wall screen');
    await button(page.locator('.wall'), 'Full screen').click();
    await expect(page.getByRole('navigation', { name: 'Main menu' })).toBeHidden();
    expect(await window.evaluate((opened) => opened.isFullScreen())).toBe(true);
    await page.evaluate(() => void globalThis.open('http://127.0.0.1/from-full-screen'));
    expect(await app.evaluate(() => Reflect.get(globalThis, 'opened'))).toContain('http://127.0.0.1/from-full-screen');
    // The menu bar takes none of it.
    await expect.poll(() => page.evaluate('screen.height - innerHeight')).toBe(0);
    await button(page.locator('.wall'), 'Exit full screen').click();
    await expect(page.getByRole('navigation', { name: 'Main menu' })).toBeVisible();
  });

  await test.step('a link to elsewhere does not take the window there', async () => {
    const prevented = app.evaluate(
      ({ BrowserWindow }) =>
        new Promise((resolve) =>
          BrowserWindow.getAllWindows()[0].webContents.once('will-navigate', (event) =>
            resolve(event.defaultPrevented),
          ),
        ),
    );
    await app.evaluate(() => undefined);
    await page.evaluate(() => void (location.href = 'http://127.0.0.1/elsewhere'));
    expect(await prevented).toBe(true);
  });
});
