import { expect } from '@playwright/test';
import { approvals } from '@shared/crib/approvals';
import { stores } from '@shared/stock/stores';
import { configuration } from '@shared/system/configuration';
import { lookups } from '@shared/system/lookups';
import { formatTime, hour } from '@shared/core/time';
import { test } from '../support/browser';
import { button, dialog, pageArea, row, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';

test('a slip that turns up after the count was approved explains the shortage on every page', async ({
  page,
  empty,
}) => {
  const admin = await empty.as('admin');
  const [company] = await admin.call(lookups.orgs, {});
  const { slotId, productId, cabinet, read } = await givenCrib(admin, company.value).stockedSlot({ onHand: 0 });
  const ago = (hours: number) => formatTime(Date.now() - hours * hour, 'Asia/Shanghai');
  await admin.call(stores.opening, {
    status: 'unused',
    slotId,
    lines: [{ productId, quantity: 8 }],
    occurredAt: ago(5),
  });
  const [own] = (await admin.call(configuration.list, { configKey: 'cutter.approval.allowOwn' })).rows;
  await admin.call(configuration.edit, { ...own, configValue: 'true' });

  await empty.open(page, '/stock/counts');
  await button(pageArea(page), 'Start a count').first().click();
  await dialog(page).getByRole('combobox').first().click();
  await page.locator('.ant-select-dropdown:visible').getByText(cabinet.name).click();
  await dialog(page).locator('.ant-btn-primary').click();
  await page.locator('.count-input input').fill('5');
  await page.keyboard.press('Enter');
  await expect(page.getByText('1 of 1 counted, 3 short')).toBeVisible();
  await page.getByRole('button', { name: /^Submit/ }).click();
  await page.getByRole('button', { name: /^(OK|Confirm)$/ }).click();
  await expect.poll(async () => (await admin.call(approvals.list, {})).total).toBe(1);

  await page.goto(`${empty.url}/cutlerycabinet/approvals`);
  await button(row(page, 'Shortage'), 'Approve').click();
  await submitDialog(page);

  await page.goto(`${empty.url}/stock/ledger`);
  await button(pageArea(page), 'Enter a paper slip').click();
  await submitDialog(page, { 'Time on the slip': ago(2), Slot: { choose: 'A1' }, Quantity: 2 });
  expect(await read()).toMatchObject({ onHand: 5 });

  await page.goto(`${empty.url}/cutlerycabinet/approvals`);
  await expect(row(page, 'Shortage')).toContainText('Changed');
  await button(row(page, 'Shortage'), 'Details').click();
  await expect(dialog(page)).toContainText('Entered later, happened before the count · Take × 2');

  await page.goto(`${empty.url}/stock/counts`);
  await row(page, cabinet.name).locator('.row-actions button').first().click();
  await expect(dialog(page).getByLabel(/^Take -2 at .*, entered later$/)).toBeVisible();
  await expect(page.getByText('1 of 1 counted, 1 short')).toBeVisible();
});
