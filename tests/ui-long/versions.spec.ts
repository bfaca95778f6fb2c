import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { pairedDevices } from '@shared/system/pairing';
import { test } from '../support/browser';
import { button, pageArea } from '../support/console';
import { ownVersion, releaseOf } from '../support/server-process';

test('a tab that stays open over an upgrade is told to reload, and a wall reloads by itself', async ({
  page,
  browser,
  empty,
}, info) => {
  const release = releaseOf('99.0.0', info.outputPath());
  const admin = await empty.open(page, '/catalogue/brands');
  const [tv, signIn] = [await browser.newPage({ locale: 'en-GB' }), await browser.newPage({ locale: 'en-GB' })];
  const { token } = await admin.call(pairedDevices.pairOwn, { name: 'Hall', orgId: 1 });
  await tv.context().addCookies([{ name: 'Device-Token-screen', value: token, url: empty.url }]);
  await Promise.all([tv.waitForResponse('**/api/events'), tv.goto(`${empty.url}/bind`), signIn.goto(empty.url)]);
  await expect(button(signIn, 'Sign in')).toBeVisible();
  const filter = pageArea(page).getByRole('textbox', { name: 'Brand name' });
  await filter.fill('half typed');
  const notice = `This page is version ${ownVersion}, and the server is now 99.0.0`;
  await expect(page.getByText('This page is version')).toHaveCount(0);

  const reloaded = tv.waitForEvent('load', { timeout: 90_000 });
  await empty.stop();
  await empty.start(release);

  await expect(page.getByText(notice)).toBeVisible();
  await expect(filter).toHaveValue('half typed');
  await page.screenshot({ path: info.outputPath('stale-tab.png') });
  await button(page, 'Reload').click();
  await expect(filter).toHaveValue('');
  await expect(page.getByText('This page is version')).toHaveCount(0);

  await reloaded;
  await expect(tv.locator('.kiosk > *').first()).toBeVisible();
  await expect(tv.getByText('This page is version')).toHaveCount(0);

  await signIn.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(signIn.getByText(notice)).toBeVisible();
  await empty.stop();
  rmSync(release, { recursive: true });
});
