import { join } from 'node:path';
import { expect } from '@playwright/test';
import keytar from 'keytar';
import { demoPassword } from '@shared/system/demo';
import { button, dialog, openPage, row, signInByForm } from '../support/console';
import { filesHolding, longOnly, test } from '../support/desktop';
import { captchaAnswer, inDatabase } from '../support/server-process';

longOnly();

test('a kiosk opened from the console pairs itself, outlasts the sign-in and a restart, and shows a code once revoked', async ({
  desktop,
}) => {
  const database = join(desktop.profile, 'data', 'demo.sqlite');
  const { app, page } = await desktop.launch(['--demo', '--still']);
  await signInByForm(page, 'supervisor', demoPassword, () => captchaAnswer(database));
  await openPage(page, 'Wall screen');
  const [kiosk] = await Promise.all([app.waitForEvent('window'), button(page, 'Open kiosk window').click()]);
  await expect(kiosk.locator('.wall-scene h2')).toBeVisible();
  const token = (await keytar.getPassword('toolcrib-screen', 'local:demo')) ?? '';
  expect([token.length, filesHolding(desktop.profile, token)]).toEqual([43, []]);
  await app.close();

  inDatabase(database, 'delete from session');
  const { page: alone } = await desktop.launch(['--demo', '--kiosk']);
  await expect(alone.locator('.wall-scene h2')).toBeVisible();
  expect(inDatabase(database, 'delete from device returning name')).toEqual([{ name: 'Kiosk of 陈建国' }]);
  await expect(alone.locator('.pairing-code')).toHaveText(/\d{3} \d{3}/, { timeout: 45_000 });
});

test('a kiosk whose user may not pair runs on their sign-in', async ({ desktop }) => {
  const database = join(desktop.profile, 'data', 'demo.sqlite');
  const { app, page } = await desktop.launch(['--demo', '--still']);
  await signInByForm(page, 'attendant', demoPassword, () => captchaAnswer(database));
  await openPage(page, 'Wall screen');
  const [kiosk] = await Promise.all([app.waitForEvent('window'), button(page, 'Open kiosk window').click()]);

  await expect(kiosk.locator('.wall-scene h2')).toBeVisible();
  expect(inDatabase(database, 'select id from device')).toEqual([]);
});

test('an administrator backs up and restores from the Backups page', async ({ desktop }) => {
  const database = join(desktop.profile, 'data', 'demo.sqlite');
  const { page } = await desktop.launch(['--demo', '--still']);
  await signInByForm(page, 'admin', demoPassword, () => captchaAnswer(database));
  await openPage(page, 'Backups');
  await button(page, 'Back up now').click();
  await expect(row(page, /demo-\d{8}T/)).toHaveCount(1);
  await page.screenshot({ path: test.info().outputPath('backups.png') });
  inDatabase(database, "update brand set contact = 'A mistake'");

  await button(row(page), 'Restore').click();
  await dialog(page).locator('.ant-btn-primary').click();

  await expect(page.getByLabel('User name or phone')).toBeVisible({ timeout: 45_000 });
  expect(inDatabase(database, "select id from brand where contact = 'A mistake'")).toEqual([]);
});
