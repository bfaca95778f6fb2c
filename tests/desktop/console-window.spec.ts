import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type ElectronApplication } from '@playwright/test';
import keytar from 'keytar';
import { button } from '../support/console';
import {
  adminPassword,
  answerSaveDialog,
  chooseFromMenu,
  givenOwnFactory,
  longOnly,
  onLinux,
  openThisPc,
  test,
  xdotool,
} from '../support/desktop';

test('diagnostics hold the rotated logs, and neither the token nor the password', async ({ desktop }) => {
  longOnly();
  const factory = await givenOwnFactory(desktop.profile);
  const logs = join(desktop.profile, 'logs');
  mkdirSync(logs);
  writeFileSync(join(logs, 'main.log'), 'An old line\n'.repeat(100_000));
  const { app, page } = await desktop.launch();
  await page.getByLabel('Remember password').check();
  await factory.signIn(page);
  await expect.poll(() => keytar.getPassword('toolcrib-password', 'local:factory')).toContain(adminPassword);
  const token = String(await keytar.getPassword('toolcrib', 'local:factory'));
  appendFileSync(join(logs, 'main.log'), `A careless library wrote ${adminPassword} and x${token}\n`);

  const file = join(desktop.folder, 'diagnostics.txt');
  const settings = await openThisPc(page);
  await answerSaveDialog(app, file, () => button(settings, 'Save diagnostics…').click());
  await expect(page.getByText('Saved diagnostics.txt')).toBeVisible();

  const text = readFileSync(file, 'utf8');
  const holds = (...parts: string[]) => parts.map((part) => text.includes(part));
  expect(holds('"electron"', 'main.1.log =====\nAn old line', 'wrote [hidden] and x[hidden]')).not.toContain(false);
  expect(holds(token, adminPassword)).toEqual([false, false]);

  await test.step("the page cannot open the system's alert or confirm, after which Windows leaves inputs dead", async () => {
    // Without a listener, Playwright would dismiss the dialog itself.
    page.on('dialog', () => undefined);
    expect(await page.evaluate('confirm("Really?")')).toBe(false);
  });
});

/** The labels and keys of the latest menu that was given to a window or popped up. */
const latestMenu = (app: ElectronApplication) => app.evaluate(() => Reflect.get(globalThis, 'latestMenu') as string[]);

test("the native menus work and follow the language, and the window's place and zoom last", async ({ desktop }) => {
  longOnly();
  test.skip(!onLinux, 'It presses real keys');
  await givenOwnFactory(desktop.profile);
  const { app, page } = await desktop.launch();
  const name = page.getByLabel('User name or phone');
  await expect(name).toBeVisible();
  const window = await app.browserWindow(page);
  await app.evaluate(({ Menu }) => {
    const build = Menu.buildFromTemplate.bind(Menu);
    Menu.buildFromTemplate = (template) => {
      const menu = build(template);
      const items = menu.items.flatMap((item) => [item, ...(item.submenu?.items ?? [])]);
      Object.assign(globalThis, { latestMenu: items.flatMap(({ label, accelerator }) => [label, accelerator]) });
      return menu;
    };
  });

  await test.step('a right click pastes', async () => {
    await app.evaluate(({ clipboard }) => clipboard.writeText('张三'));
    await window.evaluate((own) => own.focus());
    await name.click({ button: 'right' });
    await expect.poll(() => latestMenu(app)).toEqual(expect.arrayContaining(['Cut', 'Copy', 'Paste']));
    xdotool('sleep', '0.5', 'key', '--delay', '100', 'Down', 'Return');
    await expect(name).toHaveValue('张三');
  });

  await test.step('"This PC" opens from the menu before anyone signs in', async () => {
    await chooseFromMenu(app, page, ['f', 1]);
    await expect(page.getByRole('dialog', { name: 'This PC' }).getByRole('note')).toContainText('Sign in first');
    await page.keyboard.press('Escape');
  });

  await button(page, 'Language').click();
  await page.getByRole('menuitem', { name: '繁體中文' }).click();
  await expect.poll(() => latestMenu(app)).toEqual(expect.arrayContaining(['本機設定…', '貼上']));
  expect(await latestMenu(app)).not.toContain('F11');

  xdotool('key', 'ctrl+equal');
  await expect.poll(() => page.evaluate('devicePixelRatio')).toBeCloseTo(1.1);
  const place = { x: 120, y: 90, width: 1100, height: 700 };
  await window.evaluate((own, bounds) => own.setBounds(bounds), place);
  const settingsFile = join(desktop.profile, 'settings.json');
  await expect
    .poll(() => existsSync(settingsFile) && JSON.parse(readFileSync(settingsFile, 'utf8')).place?.bounds)
    .toMatchObject({ width: 1100 });
  const left = await window.evaluate((own) => own.getBounds());
  await app.close();

  const again = await desktop.launch();
  await expect(again.page.locator('.captcha img')).toBeVisible();
  const reopened = await again.app.browserWindow(again.page);
  await expect.poll(() => reopened.evaluate((own) => own.isVisible() && own.getBounds())).toEqual(left);
  expect(await again.page.evaluate('devicePixelRatio')).toBeCloseTo(1.1);
});
