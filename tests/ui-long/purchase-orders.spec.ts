import { expect } from '@playwright/test';
import { purchaseOrders } from '@shared/purchasing/orders';
import { toolNeed } from '@shared/tooling/tool-need';
import { test } from '../support/browser';
import { button, choose, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { seriousFindings } from '../support/page-audit';

const tap = 'M2.5×0.45 6H';

test('a storekeeper orders what a job lacks, a supervisor decides, and the job shows the day', async ({
  page,
  demo,
}) => {
  const buyer = await demo.open(page, '/stock/purchaseOrders', 'storekeeper');
  const [{ orderId, productId, supplierName }] = (await (await demo.as('admin')).call(toolNeed.shortages, {})).rows;
  const area = pageArea(page);
  const shot = (name: string) =>
    page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  const heading = area.locator('.record-heading');
  const confirm = () => dialog(page).locator('.ant-btn-primary').click();

  await test.step('the form adds up the order, and keeps it through a mistake', async () => {
    await expect(area.getByRole('link', { name: 'Overdue: 1' })).toBeVisible();
    await shot('list');
    await button(area, 'Add').click();
    await fillDialog(page, { Supplier: { choose: supplierName }, 'Promised for': '2099-01-15' });
    await choose(page, dialog(page).getByLabel(/^Add a product/), tap);
    await button(dialog(page), 'Place order').click();
    await expect(dialog(page).locator('.ant-form-item-explain-error')).toBeVisible();
    await shot('mistake');
    await dialog(page).getByLabel('Quantity').fill('100');
    await dialog(page).getByLabel('Unit price').fill('60');
    await expect(dialog(page)).toContainText('Total 6,000.00');
    await dialog(page).getByRole('status').hover();
    await shot('form');
    expect(await seriousFindings(page, '.ant-modal')).toEqual([]);
    await button(dialog(page), 'Send for approval').click();
    await expect(heading).toContainText('Awaiting approval');
    await expect(button(area, 'Approve')).toHaveCount(0);
  });
  const [{ id, code }] = (await buyer.call(purchaseOrders.list, { productId })).rows;

  await test.step('it is turned down, lowered, sent again and approved with another', async () => {
    await demo.open(page, `/stock/purchaseOrder/${id}`, 'supervisor');
    await button(area, 'Turn down').click();
    await submitDialog(page, { Reason: 'Ninety will do' });
    await expect(heading).toContainText('turned it down: Ninety will do');
    await button(area, 'Edit').click();
    await dialog(page).getByLabel('Quantity').fill('90');
    await page.keyboard.press('Enter');
    await expect(area).toContainText('100 × 60.00 → 90 × 60.00');
    await expect(heading).toContainText('Draft');
    await shot('draft');
    await buyer.call(purchaseOrders.place, { id });

    await page.goto(`${demo.url}/stock/purchaseOrders`);
    await area.getByRole('link', { name: 'Awaiting approval: 2' }).click();
    await expect(row(page)).toHaveCount(2);
    for (const waiting of await row(page).all()) await waiting.getByRole('checkbox').check();
    await button(area, 'Approve (2)').click();
    await confirm();
    await expect(row(page)).toHaveCount(0);
  });

  await test.step('it is found, printed and shown where the job waits', async () => {
    await page.goto(`${demo.url}/stock/shortages`);
    await expect(row(page, tap)).toContainText('due 2099-01-15');
    await shot('shortages');
    await row(page, tap).getByRole('link', { name: code }).click();
    await button(area, 'Print').click();
    await expect(dialog(page)).toContainText('5,400.00');
    await expect(dialog(page)).not.toContainText('not a valid order');
    await shot('print');
    await page.goto(`${demo.url}/catalogue/product/${productId}`);
    await expect(area.locator('.figure', { hasText: 'On order' })).toContainText(/90.*Due 2099-01-15/);
    await shot('product');
    await page.goto(`${demo.url}/production/order/detail/${orderId}`);
    await expect(area.locator('.order-need')).toContainText(`${code} due 2099-01-15`);
    await shot('job');
  });
});
