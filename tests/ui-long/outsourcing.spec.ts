import { expect } from '@playwright/test';
import { outsourcing } from '@shared/production/outsourcing';
import { test } from '../support/browser';
import { button, dialog, fillDialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { receiveShort, sendOut, showView } from '../support/outsourced-page';
import { seriousFindings } from '../support/page-audit';
import { keysOf } from '../support/scanner';

test('two orders go out on one note, which prints, and a wrong return is corrected, voided and received again', async ({
  page,
  demo,
}) => {
  const planner = await demo.open(page, '/', 'planner');
  const [first, second] = (await planner.call(outsourcing.ready, {})).rows;
  await openPage(page, 'Outsourced');
  for (const { orderCode } of [first, second]) await row(page, orderCode).getByRole('checkbox').check();
  await button(pageArea(page), 'Send on one note (2)').click();
  const quantity = dialog(page).getByLabel(`Quantity · ${second.orderCode}`);
  await quantity.fill('500');
  expect(await seriousFindings(page, '[role=dialog]')).toEqual([]);
  await button(dialog(page), 'Send out').click();
  await expect(dialog(page)).toContainText(`only ${second.ready} pieces`);
  await quantity.fill('50');
  await dialog(page).getByLabel(`Unit price · ${second.orderCode}`).fill('3');
  await button(dialog(page), 'Send out').click();

  const sheet = dialog(page).getByRole('document');
  await expect(sheet).toContainText(first.drawingNumber);
  await expect(sheet).not.toContainText('150.00');
  await dialog(page).getByLabel('Print the prices').check();
  await expect(sheet.getByRole('row', { name: second.orderCode })).toContainText('150.00');
  const code = await sheet.locator('figcaption').innerText();
  await dialog(page).locator('.ant-modal-footer button').first().click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await showView(page, 'At suppliers');
  await expect(row(page).first()).toContainText(/\d d overdue/);
  await (await keysOf(page)).scan(code);
  await expect(pageArea(page).getByRole('tab', { name: 'All dispatches' })).toHaveAttribute('aria-selected', 'true');
  await expect(row(page)).toHaveCount(2);
  await button(row(page, second.orderCode), 'Receive').click();
  await fillDialog(page, { Scrapped: 2 });
  await expect(dialog(page).getByLabel('Good', { exact: true })).toHaveValue('48');
  await fillDialog(page, { Good: 60 });
  await expect(dialog(page)).toContainText('12 more than are out');
  await fillDialog(page, { Good: 30, 'Cause of loss': 'Pitted', "Supplier's note": 'LC-88' });
  await expect(dialog(page)).toContainText('18 stay at the supplier');
  await submitDialog(page);

  await showView(page, 'Returns');
  await expect(row(page, 'LC-88')).toContainText('90.00');
  await button(row(page, 'LC-88'), 'Correct').click();
  await fillDialog(page, { Good: 20, 'Why corrected': 'Recounted' });
  await submitDialog(page);
  await expect(row(page, 'LC-88')).toContainText('60.00');
  await button(row(page, 'LC-88'), 'Void').click();
  await submitDialog(page, { Reason: 'Counted wrong' });
  await expect(row(page, 'LC-88')).toContainText('Voided');

  await page.goto(`${demo.url}/production/order/detail/${second.orderId}`);
  await expect(pageArea(page).locator('.order-stages')).toContainText('50 at the supplier');
  await button(row(page, code), 'Receive').click();
  await submitDialog(page);
  await expect(pageArea(page)).toContainText('Outsourced cost ¥150.00');
  await expect(button(pageArea(page), `Send ${second.ready - 50} out for “${second.operation}”`)).toBeVisible();
  await row(page, code).getByRole('link', { name: code }).click();
  await expect(pageArea(page)).toContainText('Lots that may hold its pieces');
  await expect(row(page, 'Outsourced')).toContainText(second.supplierName);
});

test('a storekeeper sends a lot out and gets it back short, and sees no prices', async ({ page, demo }) => {
  const keeper = await demo.open(page, '/production/outsourced', 'storekeeper');
  const { orderCode, ready } = (await keeper.call(outsourcing.ready, {})).rows[1];
  const code = await sendOut(page, orderCode);
  await receiveShort(page, code, ready - 10);
  await showView(page, 'All dispatches');
  await expect(row(page, code)).toContainText('Back short');
  await expect(pageArea(page).getByRole('columnheader', { name: 'Cost' })).toHaveCount(0);
  await row(page, code).getByRole('link', { name: orderCode }).click();
  await expect(pageArea(page)).toContainText('Scrap has left this order 7 short');
  await expect(pageArea(page)).not.toContainText('Outsourced cost');
});
