import { expect } from '@playwright/test';
import { test } from '../support/browser';
import { button, dialog, openPage, pageArea, row } from '../support/console';

test('a supervisor follows a figure to its arithmetic, a strip to its list, and a reason to its stops', async ({
  demo,
  page,
}) => {
  test.slow();
  await demo.open(page, '/reports/machines', 'supervisor');
  await expect(row(page, '五轴1号')).toContainText('No states reported');
  const oee = await row(page, '立加1号').locator('strong').innerText();
  await button(row(page, '立加1号'), 'Arithmetic').click();
  await expect(dialog(page).locator('[data-factor=oee]')).toContainText(new RegExp(`% × .*% × .*%= ${oee}%`));
  await page.keyboard.press('Escape');

  await openPage(page, 'Day by day');
  await button(pageArea(page), 'The day before').click();
  await expect(page).toHaveURL(/day=/);
  await button(pageArea(page), 'The day of 立加1号, as a list').click();
  await expect(dialog(page)).toContainText('Running');
  await page.keyboard.press('Escape');

  await openPage(page, 'Stops');
  const times = await row(page, 'Tool change').getByRole('cell').nth(2).innerText();
  await button(row(page, 'Tool change'), 'Each stop').click();
  await expect(dialog(page).getByRole('cell', { name: 'Tool change' }).first()).toBeVisible();
  expect(Number(times)).toBeGreaterThan(1);
  await expect(dialog(page)).not.toContainText('material');
});
