import { expect } from '@playwright/test';
import { test } from '../support/browser';
import { consoleBrowsers, removeNewerApis } from '../support/older-browsers';
import { openTerminal, phone, weigh } from '../support/terminal';

test.use(phone);

test('an older phone is sent at most 250 kB before the terminal’s first screen', async ({ page, empty }) => {
  await removeNewerApis(page, consoleBrowsers);
  const sent = weigh(page);
  await openTerminal(page, empty, 'admin');
  await expect(page.getByRole('link', { name: 'Me', exact: true })).toBeVisible();
  await expect(page.getByRole('progressbar')).toHaveCount(0);

  const { bytes, paths } = await sent();
  console.log(`The terminal: ${Math.ceil(bytes / 1000)} kB in ${paths.length} requests`);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThanOrEqual(250_000);
  expect(paths.filter((path) => /polyfills|read-code|wasm|pdf/.test(path))).toEqual([
    expect.stringContaining('terminal-polyfills'),
  ]);
});
