import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect, type ElectronApplication, type Page } from '@playwright/test';
import keytar from 'keytar';
import { button, exportAllColumns, openPage, row, signInByForm, slot, submitDialog } from '../support/console';
import { answerSaveDialog } from '../support/desktop';
import { captchaAnswer, inDatabase } from '../support/server-process';
import { readSheet } from '../support/sheets';
import type { Outside } from './outside';

/** Signs in to the demo, takes a tool, and checks the ledger that `exportLedger` saves and returns the path of. */
async function doMainJob(page: Page, database: string, exportLedger: () => Promise<string>) {
  await expect(page.locator('.captcha img')).toBeVisible({ timeout: 60_000 });
  await signInByForm(page, 'supervisor', 'demo1234', () => captchaAnswer(database));

  const [{ position, onHand, maxQty }] = inDatabase(
    database,
    'select * from slot where cabinetId = 1 and onHand > 1 order by id limit 1',
  );
  await openPage(page, 'Slot grid');
  await slot(page, String(position)).click();
  await button(page, 'Take').click();
  await submitDialog(page, { Quantity: 1 });
  await expect(slot(page, String(position))).toContainText(`${Number(onHand) - 1}/${Number(maxQty)}`);

  await openPage(page, 'Ledger');
  await expect(row(page).first()).toContainText('陈建国');
  const { rows } = readSheet(readFileSync(await exportLedger()));
  expect(rows).toHaveLength(Number(inDatabase(database, 'select count(*) as total from movement')[0].total));
  expect(rows[0]).toMatchObject({
    Action: 'Take',
    Quantity: 1,
    Holder: '陈建国',
    From: `铣削1号柜 ${String(position)}`,
  });
}

/** `server` serves the demo, and is stopped afterwards. */
export async function doMainJobInBrowser(outside: Outside, page: Page, server: ReturnType<Outside['start']>) {
  await page.goto(await server.prints(/listening on (\S+)\n/));
  await doMainJob(page, join(outside.folder, 'data/demo.sqlite'), async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), exportAllColumns(page)]);
    return download.path();
  });
  expect(await server.stop()).toBe(0);
}

/** Opens the demo. Playwright's own launcher needs the inspector, which a fuse turns off, so this attaches to the page. */
async function openDemo(outside: Outside, program: string, flags: string[] = []) {
  // The last test's token would belong to another database.
  await keytar.deletePassword('toolcrib', 'local:demo');
  const profile = join(outside.folder, '张三 #2');
  const forTests = ['--disable-gpu', '--lang=en-GB', '--remote-debugging-port=0', `--user-data-dir=${profile}`];
  const app = outside.start(program, ['--demo', '--still', ...forTests, ...flags]);
  const [context] = (await chromium.connectOverCDP(await app.prints(/DevTools listening on (\S+)\n/))).contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  page.setDefaultTimeout(20_000);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  return { app, page, profile };
}

export async function doMainJobInWindow(outside: Outside, program: string, flags: string[] = []) {
  const opened = await openDemo(outside, program, flags);
  const { page, profile } = opened;
  await doMainJob(page, join(profile, 'data/demo.sqlite'), async () => {
    const file = join(outside.folder, 'ledger.xlsx');
    // On Linux the real dialog is answered, so no handle on the main process is needed.
    await answerSaveDialog({} as ElectronApplication, file, () => exportAllColumns(page));
    await expect(page.getByText('Saved ledger.xlsx')).toBeVisible();
    return file;
  });
  // Only keytar's native part can have put it there.
  expect(await keytar.getPassword('toolcrib', 'local:demo')).toMatch(/^[\w-]{43}$/);
  return opened;
}
