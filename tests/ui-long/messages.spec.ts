import { devices, expect, type Page } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { test } from '../support/browser';
import { button, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { workbookOf } from '../support/sheets';

const errors = (page: Page) => dialog(page).locator('.ant-form-item-explain-error');
const confirm = (page: Page) => dialog(page).locator('.ant-btn-primary').last().click();
const picture = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });

/** The controls that would show if `covers` were not there, and lie under one of them. */
const controlsUnder = (page: Page, covers = '.ant-message-notice, .ant-notification-notice') =>
  page.evaluate((selector) => {
    const areas = [...document.querySelectorAll(selector)].map((cover) => cover.getBoundingClientRect());
    const controls = [...document.querySelectorAll('a, button, input, textarea, [role=menuitem], [role=tab]')];
    const isUnder = (control, area) => {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const [x1, x2] = [Math.max(left, area.left), Math.min(right, area.right)];
      const [y1, y2] = [Math.max(top, area.top), Math.min(bottom, area.bottom)];
      return x2 - x1 > 1 && y2 - y1 > 1 && document.elementsFromPoint((x1 + x2) / 2, (y1 + y2) / 2).includes(control);
    };
    if (areas.length === 0) return ['Nothing to look under'];
    return controls
      .filter((control) => !control.closest(selector) && areas.some((area) => isUnder(control, area)))
      .map((control) => control.textContent || control.ariaLabel);
  }, covers);

test('a refusal goes when its field is corrected, and the others stay', async ({ page, empty }) => {
  const admin = await empty.open(page, '/catalogue/brands');
  await admin.call(brands.add, { name: 'Acme', contact: '-', sort: 0 });
  await button(pageArea(page), 'Add').first().click();

  await confirm(page);
  await expect(errors(page)).toHaveCount(2);
  await fillDialog(page, { 'Brand name': 'Acme' });
  await expect(errors(page)).toHaveText([/^Contact/]);

  await dialog(page)
    .getByLabel(/^Contact/)
    .fill('Li');
  await confirm(page);
  await expect(errors(page)).toHaveText([/“Acme” is already in use/]);
  await dialog(page)
    .getByLabel(/^Contact/)
    .fill('Wang');
  await expect(errors(page)).toHaveText([/“Acme” is already in use/]);
  await fillDialog(page, { 'Brand name': 'Acme 2' });
  await expect(errors(page)).toHaveCount(0);
  await submitDialog(page);
});

test("a message names a field as the form's label does", async ({ page, demo }) => {
  await demo.open(page, '/stock/ledger?action=take');
  await button(row(page), 'Void').first().click();
  await confirm(page);
  await expect(errors(page)).toHaveText(['Reason cannot be empty']);
});

for (const width of [1366, 1000]) {
  test(`no notice covers a control, at ${width} px`, async ({ page, empty }) => {
    await page.setViewportSize({ width, height: 768 });
    await empty.open(page, '/catalogue/products');
    await button(pageArea(page), 'Import').first().click();
    const sheet = [
      ['品名', '规格', '品牌', '分类'],
      ...Array.from({ length: 30 }, (_, index) => ['立铣刀', `Φ${index + 1}`, '山特', '铣刀']),
    ];
    await dialog(page)
      .locator('[type=file]')
      .setInputFiles({ name: 'tools.xlsx', mimeType: 'application/octet-stream', buffer: workbookOf(sheet) });
    await button(dialog(page), 'Import').click();

    const notice = page.locator('.ant-notification-notice');
    // It stays while the pointer is on it.
    await notice.hover();
    await expect(row(page)).toHaveCount(20);
    await expect.poll(() => controlsUnder(page)).toEqual([]);
    await expect(pageArea(page).locator('.pager')).toBeInViewport({ ratio: 1 });
    const gap = async () => (await notice.boundingBox()).y - (await pageArea(page).locator('.pager').boundingBox()).y;
    await expect.poll(gap, 'the table gives up no more than the notice takes').toBeLessThan(70);
    await picture(page, 'import');
    await button(row(page).first(), 'Edit').dispatchEvent('click');
    await expect(dialog(page).locator('.ant-btn-primary').last()).toBeInViewport({ ratio: 1 });
    await expect.poll(() => controlsUnder(page)).toEqual([]);
    await picture(page, 'dialog');

    await page.locator('.ant-notification-notice-close').click();
    await submitDialog(page, { Specification: 'Φ1×50' });
    await page.locator('.ant-message-notice').hover();
    await expect.poll(() => controlsUnder(page)).toEqual([]);
    await picture(page, 'success');

    await page.evaluate(() => Object.assign(document.getElementById('notices').style, { top: '0', height: '60px' }));
    expect(await controlsUnder(page, '#notices'), 'the check sees what is covered').not.toEqual([]);
  });
}

test.describe('on a phone', () => {
  const { userAgent, viewport } = devices['Pixel 7'];
  test.use({ userAgent, viewport, hasTouch: true });

  test("a page has its title, a row's actions are in sight, and nothing covers Save", async ({ page, demo }) => {
    await demo.open(page, '/cutlerycabinet/holdings');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Tools in use');
    const more = button(row(page), 'More').first();
    await more.scrollIntoViewIfNeeded();
    expect(
      await pageArea(page)
        .locator('.ant-table-body')
        .evaluate((body) => body.scrollLeft),
    ).toBe(0);
    await expect(more).toBeInViewport({ ratio: 1 });
    await picture(page, 'list');
    await more.tap();
    await page.getByRole('menuitem', { name: 'Return', exact: true }).tap();
    await expect(dialog(page).locator('.ant-btn-primary').last()).toBeInViewport({ ratio: 1 });
    await picture(page, 'dialog');

    await page.goto(`${demo.url}/user/profile`);
    const save = button(pageArea(page), 'Save').first();
    await save.evaluate((element) => element.scrollIntoView({ block: 'end' }));
    await expect(button(page, 'Open the menu')).toHaveCount(1);
    expect(await controlsUnder(page, '[aria-label="Open the menu"]')).not.toContain('Save');
    await save.tap();
    await page.locator('.ant-message-notice').hover();
    await expect.poll(() => controlsUnder(page)).toEqual([]);
    await picture(page, 'saved');
  });
});
