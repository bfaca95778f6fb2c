import { expect } from '@playwright/test';
import { day, formatTime } from '@shared/core/time';
import { test } from '../support/browser';
import { button, dialog, fillDialog, pageArea } from '../support/console';
import { inDatabase } from '../support/server-process';
import { keysOf } from '../support/scanner';

const wall = (daysAgo = 0) => formatTime(Date.now() - daysAgo * day, 'Asia/Shanghai');
const ledger = '/stock/ledger';

test('a slip is booked at the time that its field shows, and not at all while that cannot be read', async ({
  page,
  demo,
}) => {
  await demo.open(page, ledger);
  await button(pageArea(page), 'Enter a paper slip').click();
  const sent: string[] = [];
  await page.route('**/api/**', (route) => {
    const { occurredAt } = (route.request().method() === 'POST' && route.request().postDataJSON()) || {};
    if (!occurredAt) return route.continue();
    sent.push(occurredAt);
    return route.fulfill({ json: { code: 400, msg: 'Try again' } });
  });
  await dialog(page).getByLabel('Slot', { exact: true }).click();
  await page.locator('.ant-select-dropdown:visible .ant-select-item-option').first().click();
  const time = dialog(page).getByLabel('Time on the slip');

  await time.click();
  await page.locator(`.ant-picker-dropdown:visible td[title="${wall().slice(0, 10)}"]`).click();
  await dialog(page).locator('.ant-modal-title').click();
  await expect(page.locator('.ant-picker-dropdown:visible')).toHaveCount(0);
  expect(Math.abs(Date.parse(await time.inputValue()) - Date.parse(wall()))).toBeLessThan(60_000);
  await time.fill('');
  await time.blur();

  await time.click();
  await time.pressSequentially('2026/11/28', { delay: 80 });
  await expect(dialog(page).getByRole('status')).toHaveText('2026-11-28 12:00:00');
  await time.press('Enter');
  await expect.poll(() => sent).toEqual(['2026-11-28 12:00:00']);

  await time.fill('2026-11-31 14:30');
  await time.press('Enter');
  await button(dialog(page), 'OK').click();
  await expect(dialog(page)).toContainText('Cannot read this');
  await expect(time).toHaveValue('2026-11-31 14:30');

  await time.fill('２０２６年１１月２７日 14:30');
  await button(dialog(page), 'OK').click();
  await expect.poll(() => sent.slice(1)).toEqual(['2026-11-27 14:30:00']);
  await time.fill('9:05');
  await time.press('Tab');
  await expect(time).toHaveValue('2026-11-27 09:05:00');

  await time.fill('soon');
  await time.click();
  await page.locator('.ant-picker-dropdown:visible td[title="2026-11-20"]').click();
  await expect(time).toHaveValue('2026-11-20 09:05:00');
  await time.press('Enter');
  await expect.poll(() => sent.slice(2)).toEqual(['2026-11-20 09:05:00']);
});

test('a filter takes typed days, and says why it does not', async ({ page, demo }) => {
  await demo.open(page, ledger);
  const asked: string[] = [];
  page.on('request', (request) => asked.push(decodeURIComponent(request.url()).replace(/params\[(\w+)]/g, '$1')));
  const filters = pageArea(page).getByRole('search');
  await button(filters, 'Expand').click();
  const [from, to] = ['Start date', 'End date'].map((name) => filters.getByPlaceholder(name));
  const [first, last] = [9, 2].map((days) => wall(days).slice(0, 10));

  await from.click();
  await page.keyboard.type(first.replaceAll('-', ''));
  await page.keyboard.press('Tab');
  await expect(to).toBeFocused();
  await (await keysOf(page)).type(last.replaceAll('-', '.'));
  await expect.poll(() => asked.join()).toMatch(new RegExp(`beginTime=${first}&endTime=${last}`));
  await expect(to).toHaveValue(last);

  for (const [typed, said] of [
    [wall(1).slice(0, 10), 'The end is before the start'],
    ['2020-01-01', 'At most 6 months'],
    ['x', 'Cannot read this'],
  ]) {
    await from.fill(typed);
    await from.press('Enter');
    await expect(filters.getByRole('alert')).toContainText(said);
  }
  await button(filters, 'Reset').click();
  await expect(from).toHaveValue('');

  await from.click();
  for (const date of [wall().slice(0, 8) + '01', wall().slice(0, 8) + '02'])
    await page.locator(`.ant-picker-dropdown:visible td.ant-picker-cell-in-view[title="${date}"]`).click();
  await expect.poll(() => asked.join()).toMatch(/beginTime=[\d-]+-01&endTime=[\d-]+-02/);

  await page.goto(`${demo.url}/reports/statement`);
  const month = wall(40).slice(0, 7);
  await pageArea(page)
    .getByLabel('Month', { exact: true })
    .fill(`${month.replace('-', '年')}月`);
  await page.keyboard.press('Enter');
  await expect.poll(() => asked.join()).toMatch(new RegExp(`month=${month}`));
});

test("a shift's times can be typed", async ({ page, demo }) => {
  await demo.open(page, '/catalogue/shifts');
  await button(pageArea(page), 'Add').click();
  const [start, end] = ['Starts', 'Ends'].map((name) => dialog(page).getByLabel(name, { exact: true }));
  await start.fill('745');
  await end.fill('25:00');
  await button(dialog(page), 'OK').click();
  await expect(start).toHaveValue('07:45');
  await expect(dialog(page).getByRole('alert')).toContainText('Cannot read this');
});

test('a banner stands while the clock is in doubt, and an administrator settles it there', async ({ page, demo }) => {
  await demo.open(page, ledger);
  const banner = page.locator('.clock-banner');
  await expect(button(pageArea(page), 'Enter a paper slip')).toBeVisible();

  inDatabase(demo.file, `update booksTime set bookedAt = 0, seenAt = ?`, Date.now() - 365 * day);
  await expect(banner).toContainText('clock has leapt');
  await expect(pageArea(page).locator('.pager')).toBeInViewport({ ratio: 1 });
  await button(banner, 'The clock is right…').click();
  await fillDialog(page, { "Today's date": wall(365).slice(0, 10) });
  await button(dialog(page), 'OK').click();
  await expect(dialog(page)).toContainText('Set that clock right instead');
  await fillDialog(page, { "Today's date": wall().slice(0, 10) });
  await page.keyboard.press('Enter');
  await expect(banner).toBeHidden();

  inDatabase(demo.file, `update booksTime set bookedAt = ?`, Date.now() + 365 * day);
  await expect(banner).toContainText('the books already reach');
  await button(banner, 'The clock is right…').click();
  await fillDialog(page, { 'Date and time now': wall().slice(0, 16) });
  await button(dialog(page), 'Back up and bring back').click();
  await expect(banner).toBeHidden();
});
