import { expect } from '@playwright/test';
import { test } from '../support/browser';
import { pageArea, row } from '../support/console';

const at = '2026-03-02 10:23:25';
const lastRestore = { at, backupAt: at, bookingsListed: true, review: null };
const booking = {
  id: 1,
  happenedAt: at,
  what: 'Return for regrinding',
  subject: 'DJ00001 · Carbide end mill · D10×R0.5×75L',
  details: 'Machining centre M01 · MO26030001 · Worn on the flank',
  quantity: 2,
  fromName: 'Main cabinet A1',
  toName: 'Central storeroom',
  personName: 'Zhang San',
  entered: false,
};

test('the list after a restore shows every word at 1366 px, without scrolling sideways', async ({ page, empty }) => {
  await page.route('**/api/system/backup', (held) =>
    held.fulfill({ json: { code: 200, data: { sqlite: null, lastRestore } } }),
  );
  await page.route('**/api/system/backup/lost/list*', (held) =>
    held.fulfill({ json: { code: 200, total: 1, rows: [booking] } }),
  );
  await page.setViewportSize({ width: 1366, height: 768 });
  await empty.open(page, '/system/backup?view=lost');
  await expect(row(page, 'DJ00001')).toBeVisible();

  const overflowing = () =>
    pageArea(page)
      .locator('.ant-table-body, td[data-column]')
      .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent));
  await expect.poll(overflowing).toEqual([]);
});
