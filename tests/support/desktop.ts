import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { _electron, test as base, expect, type ElectronApplication, type Page } from '@playwright/test';
import keytar from 'keytar';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import type { Fetch } from './client';
import { signInByForm } from './console';
import { isLong } from './long-run';
import { captchaAnswer, runCli } from './server-process';

export const electronPath = process.env.TOOLCRIB_ELECTRON ?? '';
export const onLinux = process.platform === 'linux';

export function electronLaunch(profile: string, flags: string[] = [], extraEnv = {}) {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const args = [resolve('.'), ...asRoot, '--disable-gpu', '--lang=en-GB', `--user-data-dir=${profile}`, ...flags];
  return { args, env: { ...env, LANGUAGE: 'en_GB', ...extraEnv } };
}

/** Runs `action` with the key store's entries for the app set aside, since only on Linux do the tests have their own. */
async function withCleanKeyStore(action: () => Promise<void>) {
  const services = ['toolcrib', 'toolcrib-password', 'toolcrib-screen', 'toolcrib-counter'];
  const empty = async (service) => {
    const entries = await keytar.findCredentials(service);
    for (const { account } of entries) await keytar.deletePassword(service, account);
    return entries.map((entry) => ({ ...entry, service }));
  };
  const saved = (await Promise.all(services.map(empty))).flat();
  await action();
  await Promise.all(services.map(empty));
  for (const { service, account, password } of saved) await keytar.setPassword(service, account, password);
}

interface Desktop {
  /** A scratch folder for the test's own files. */
  folder: string;
  profile: string;
  launch: (
    flags?: string[],
    env?: object,
  ) => Promise<{ app: ElectronApplication; page: Awaited<ReturnType<ElectronApplication['firstWindow']>> }>;
}

export const test = base.extend<{ desktop: Desktop }>({
  async desktop({}, use) {
    const folder = mkdtempSync(join(tmpdir(), 'toolcrib-app-'));
    // Chinese, a space and a hash have each broken apps like this one.
    const profile = join(folder, '张三 #2');
    const apps: ElectronApplication[] = [];
    async function launch(flags?: string[], env?: object) {
      const app = await _electron.launch({ executablePath: electronPath, ...electronLaunch(profile, flags, env) });
      apps.push(app);
      return { app, page: await app.firstWindow() };
    }
    await withCleanKeyStore(async () => {
      await use({ folder, profile, launch });
      for (const app of apps) await app.close().catch(() => undefined);
    });
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  },
});

export const xdotool = (...args: string[]) =>
  execFileSync('xdotool', args, { encoding: 'utf8', timeout: 20_000, stdio: 'pipe' }).trim();

/** Runs `open`, and answers the save dialog that it brings up with `file`. On Linux that is the real dialog. */
export async function answerSaveDialog(app: ElectronApplication, file: string, open: () => Promise<void>) {
  if (!onLinux) {
    await app.evaluate(
      ({ dialog }, filePath) => void (dialog.showSaveDialog = async () => ({ canceled: false, filePath })),
      file,
    );
    return open();
  }
  await open();
  const window = xdotool('search', '--sync', '--onlyvisible', '--name', '^Save File$');
  xdotool('windowactivate', '--sync', window);
  xdotool('key', 'ctrl+a');
  xdotool('type', '--delay', '15', file);
  await expect(async () => {
    xdotool('key', 'alt+s');
    expect(() => xdotool('getwindowname', window, 'getwindowgeometry', window)).toThrow();
  }).toPass({ intervals: [500] });
}

/** Has the next folder or file dialog answer with `folder`. */
export const answerFolderDialog = (app: ElectronApplication, folder: string) =>
  app.evaluate(
    ({ dialog }, path) => void (dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] })),
    folder,
  );

/** The files below a folder that hold a text, as UTF-8 or as UTF-16. */
export function filesHolding(folder: string, text: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return paths.filter((path) =>
    [Buffer.from(text), Buffer.from(text, 'utf16le')].some((bytes) => readFileSync(path).includes(bytes)),
  );
}

export const serverPid = (app: ElectronApplication) =>
  app.evaluate(({ app: electron }) => electron.getAppMetrics().find(({ name }) => name === 'toolcrib-server')?.pid);

/** For what is too slow for every run. */
export const longOnly = () => test.skip(!isLong, 'Runs with npm run test:long');

export const adminPassword = 'first-password';

/** Leaves the profile as the first run would: with a factory of its own, and these settings. */
export async function givenOwnFactory(profile: string, settings = {}) {
  const data = join(profile, 'data');
  await runCli(['admin', '--data', data, '--company', 'Acme'], { TOOLCRIB_ADMIN_PASSWORD: adminPassword }).ended;
  writeFileSync(join(profile, 'settings.json'), JSON.stringify({ connection: { kind: 'factory' }, ...settings }));
  const file = join(data, 'factory.sqlite');
  async function signIn(page: Page) {
    await signInByForm(page, 'admin', adminPassword, () => captchaAnswer(file));
    await expect(page.locator('.user-menu')).toBeVisible();
  }
  return { data, file, signIn };
}

/** Works the console's native menu by keyboard, on Linux: Alt and the menu's letter, then down to the item. */
export async function chooseFromMenu(app: ElectronApplication, page: Page, keys: [menu: string, place: number]) {
  await (await app.browserWindow(page)).evaluate((window) => window.focus());
  const [menu, place] = keys;
  xdotool(
    'key',
    '--delay',
    '100',
    `alt+${menu}`,
    'sleep',
    '0.5',
    'key',
    '--delay',
    '100',
    'Home',
    ...Array<string>(place - 1).fill('Down'),
    'Return',
  );
}

export async function openThisPc(page: Page) {
  await page.locator('.user-menu').click();
  await page.getByRole('menuitem', { name: 'This PC' }).click();
  return page.getByRole('dialog', { name: 'This PC' });
}

/** Runs a script in the window at a path, through the main process. Playwright gives up on a page that has crashed once. */
export const inWindow = (app: ElectronApplication, path: string, script: string) =>
  app.evaluate(
    ({ BrowserWindow }, [ending, code]) => {
      const window = BrowserWindow.getAllWindows().find(({ webContents }) => webContents.getURL().endsWith(ending));
      const silence = new Promise((resolve) => setTimeout(resolve, 1000, 'no answer'));
      return Promise.race([window?.webContents.executeJavaScript(code).catch(String), silence]);
    },
    [path, script],
  );

/** Calls the server from inside a window, the only place that knows where the embedded one listens. */
export const sendFrom =
  (page: Page): Fetch =>
  async (path, init) =>
    new Response(
      await page.evaluate(async ([url, options]) => (await fetch(url, options)).text(), [path, init] as const),
    );

export const tokenOf = (page: Page) =>
  page.evaluate(() => (window as unknown as { desktop: DesktopApi }).desktop.readSecret('token'));
