import { expect } from '@playwright/test';
import { wallPanels } from '@shared/boards/wall-layout';
import { wallPath } from '@shared/boards/wall-path';
import { wallScenes } from '@shared/boards/wall-scenes';
import { brands } from '@shared/catalogue/brands';
import { pairedDevices } from '@shared/system/pairing';
import { session } from '@shared/system/session';
import { test } from '../support/browser';
import { button, dialog, row } from '../support/console';
import { chooseDenseWall } from '../support/dense-wall';
import { consoleBrowsers, removeNewerApis, wallBrowsers } from '../support/older-browsers';

test('a TV with only the APIs of Chromium 79 is turned away from the console, but pairs and shows the wall', async ({
  page,
  demo,
}) => {
  const errors: string[] = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  await removeNewerApis(page, wallBrowsers);
  await page.addInitScript(`{
    const supports = CSS.supports;
    CSS.supports = (...asked) => !asked[0].startsWith('selector(') && supports(...asked);
  }`);
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.goto(`${demo.url}/login`);
  await expect(page.getByRole('heading')).toHaveText(['浏览器版本过旧', '瀏覽器版本過舊', 'This browser is too old']);
  await page.screenshot({ path: test.info().outputPath('too-old.png') });

  await page.getByRole('link').last().click();
  const pairingSecret = await page.locator('.pairing-code').innerText();
  expect((await page.locator('style').allTextContents()).join()).not.toContain(':where(.css-');
  const admin = await demo.as('admin');
  const { deptId } = (await admin.call(session.info, {})).user;
  const stream = page.waitForResponse((response) => response.url().endsWith(session.events.path));
  await admin.call(pairedDevices.pair, { kind: 'screen', name: 'Hall TV', orgId: deptId, pairingSecret });
  for (const scene of wallScenes) {
    await page.locator(`[data-turn=${scene}]`).click();
    await expect(page.locator(`[data-scene=${scene}] h2`)).toBeVisible();
  }
  await chooseDenseWall(admin);
  await expect(page.locator('[data-panel]')).toHaveCount(wallPanels.length);
  expect((await stream).headers()['content-type']).toContain('event-stream');
  await page.screenshot({ path: test.info().outputPath('wall.png') });
  expect(errors).toEqual([]);
});

test('a TV older than Chromium 79 is told so', async ({ page, empty }) => {
  await page.addInitScript('CSS.supports = () => false');
  await page.goto(`${empty.url}/bind`);
  await expect(page.getByText('This browser is too old')).toBeVisible();
});

test('a board goes full screen and back with only the APIs of Safari 15', async ({ page, empty }) => {
  await removeNewerApis(page, consoleBrowsers);
  await empty.open(page, wallPath);
  await button(page.locator('.wall-controls'), 'Full screen').click();
  await expect.poll(() => page.evaluate('!!document.webkitFullscreenElement')).toBe(true);
  await page.keyboard.press('Escape');
  await expect.poll(() => page.evaluate('!!document.webkitFullscreenElement')).toBe(false);
});

test('with only the APIs and CSS of Safari 15.0, tabs follow changes, the focus shows and a sheet prints alone', async ({
  page,
  demo,
}) => {
  const errors: string[] = [];
  const other = await page.context().newPage();
  for (const tab of [page, other]) {
    tab.on('pageerror', ({ message }) => errors.push(message));
    await removeNewerApis(tab, consoleBrowsers);
    await tab.addInitScript(`{
      const supports = CSS.supports;
      CSS.supports = (...asked) => !/:has|:focus-visible/.test(asked[0]) && supports(...asked);
    }`);
    // Misspelt, they are as unknown to this browser as to that one.
    await tab.route('**/*.css', async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        body: (await response.text()).replace(/has\(|focus-visible|dvh|contain:/g, 'x$&'),
      });
    });
  }
  const admin = await demo.open(page, '/catalogue/brands');
  await other.goto(page.url());
  for (const tab of [page, other]) await expect(tab.locator('.ant-table-row').first()).toBeVisible();
  await admin.call(brands.add, { name: 'Newcomer', contact: '1', sort: 0 });
  for (const tab of [page, other]) await expect(row(tab, 'Newcomer')).toBeVisible();
  await other.close();

  expect((await page.locator('style').allTextContents()).join()).not.toContain(':focus-visible');
  await button(page, 'Add').focus();
  await expect(button(page, 'Add')).toHaveCSS('outline-style', 'solid');

  await page.goto(`${demo.url}/catalogue/cabinets`);
  await button(page.locator('.ant-table-row').first(), 'Edit').click();
  await dialog(page).getByLabel('Allow without TLS').click();
  await page.screenshot({ path: test.info().outputPath('cabinet.png'), animations: 'disabled' });

  for (const [path, shown] of [
    ['/cutlerycabinet/index', '.tiles'],
    [wallPath, '.wall-scene'],
    ['/system/config', '.ant-table-row'],
    ['/system/user', '.ant-table-row'],
  ]) {
    await page.goto(demo.url + path);
    await expect(page.locator(shown).first()).toBeVisible();
    await page.screenshot({ path: test.info().outputPath(`${path.replace(/\W/g, '')}.png`) });
  }

  await button(page, 'Badges and PINs').click();
  await button(dialog(page), 'Issue').click();
  await expect(page.locator('.sheet-preview')).toBeVisible();
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('.sheet-printed')).toBeVisible();
  await expect(page.locator('#root')).toBeHidden();
  expect(errors).toEqual([]);
});
