import { expect } from '@playwright/test';
import { button, dialog, fillDialog, pageArea, row, signInByForm } from '../support/console';
import { adminPassword, givenOwnFactory, longOnly, test, tokenOf } from '../support/desktop';
import { captchaAnswer, inDatabase } from '../support/server-process';

test('after an expiry the user signs in with a verification code, and saves what was typed', async ({ desktop }) => {
  longOnly();
  const { file } = await givenOwnFactory(desktop.profile);
  const { page } = await desktop.launch();
  const signIn = () => signInByForm(page, 'admin', adminPassword, () => captchaAnswer(file));
  await signIn();
  await page.locator('.user-menu').waitFor({ timeout: 60_000 });
  await page.goto('app://toolcrib/catalogue/brands');
  await button(pageArea(page), 'Add').first().click();
  await fillDialog(page, { 'Brand name': 'Sandvik', Contact: '555' });
  const save = () => dialog(page).locator('.ant-btn-primary').last().click();
  const first = await tokenOf(page);

  inDatabase(file, 'update session set expiresAt = 1');
  await save();
  await button(page, 'Log in again').click();
  await signIn();
  await expect(page.getByLabel('Verification code', { exact: true })).toHaveCount(0, { timeout: 60_000 });
  await save();

  await expect(row(page, 'Sandvik')).toHaveCount(1);
  expect(await tokenOf(page)).not.toBe(first);
  await page.reload();
  await expect(row(page, 'Sandvik')).toHaveCount(1);
});
