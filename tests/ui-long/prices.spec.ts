import { expect, type Page } from '@playwright/test';
import { supplierPrices } from '@shared/catalogue/prices';
import { products } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { test } from '../support/browser';
import { button, dialog, fillDialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { seriousFindings } from '../support/page-audit';

const shot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });

test('a second supplier quotes with tax, and becomes the usual one', async ({ page, empty }) => {
  const admin = await empty.open(page, '/catalogue/suppliers');
  const insert = { productName: 'Insert', specification: 'CNMG120408', packSize: 10, packUnit: 'box' };
  const { id } = await admin.call(products.add, { ...insert, price: 10, supplierName: 'Acme' });
  await admin.call(products.add, { productName: 'Drill', specification: 'D8', price: 20 });

  await test.step('the first tax rate asks what the amounts mean', async () => {
    await button(pageArea(page), 'Add').first().click();
    await fillDialog(page, { 'Supplier name': 'Best Tools', 'Lead days': 3, 'Tax rate (%)': 13 });
    await button(dialog(page), 'OK').click();
    await expect(dialog(page)).toContainText('Say first whether');
    await shot(page, 'first-rate');
    await dialog(page).getByText('Without tax', { exact: true }).click();
    await submitDialog(page);
  });

  await test.step('its quotation is pasted on its page', async () => {
    await pageArea(page).getByRole('link', { name: 'Best Tools' }).click();
    await button(pageArea(page), 'Import or paste').click();
    await shot(page, 'paste');
    const rows =
      'Name\tSize\tOrder code\tUnit\tPrice incl. VAT\nInsert\tCNMG120408\tB-7\tbox\t101.70\nDrill\tΦ8\tB-8\t\t22.60\n';
    await dialog(page)
      .getByLabel(/paste them here/)
      .evaluate((box, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', text);
        box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      }, rows);
    await expect(dialog(page)).toContainText('B-7');
    await shot(page, 'preview');
    await button(dialog(page), 'Import').click();
    await expect(row(page, 'B-7')).toContainText(/9\.00\s*1\.17\s*10\.17/);
  });

  await test.step('a price is changed', async () => {
    await button(row(page, 'B-7'), 'Change').click();
    await fillDialog(page, { Price: 9.5 });
    await expect(dialog(page)).toContainText('gross 10.735');
    await shot(page, 'change');
    await submitDialog(page);
    await expect(row(page, 'B-7')).toContainText('9.50');
    await shot(page, 'supplier');
    expect(await seriousFindings(page, '.page:not([hidden])')).toEqual([]);
  });

  await test.step("the product's page compares the two", async () => {
    await row(page, 'B-7').getByRole('link', { name: 'Insert' }).click();
    await expect(row(page, 'Best Tools')).toContainText('Cheapest');
    await expect(row(page, 'Acme')).toContainText('+5.3%');
    await shot(page, 'compared');
    await button(pageArea(page), 'Edit').click();
    await fillDialog(page, { Supplier: 'Best Tools' });
    await expect(dialog(page)).toContainText("it becomes this supplier's ¥9.50");
    await dialog(page).getByLabel('Safety stock').click();
    await submitDialog(page);
    await expect(row(page, 'Best Tools')).toContainText('Usual');
    expect(await admin.call(products.get, { id })).toMatchObject({ supplierName: 'Best Tools', price: 9.5 });
    await button(pageArea(page), 'Price history').click();
    await expect(dialog(page)).toContainText('+5.6%');
    await shot(page, 'history');
    await dialog(page).getByRole('button', { name: 'Close' }).click();
  });

  await test.step('an emptied figure means the usual one again', async () => {
    await openPage(page, 'Suppliers');
    await button(row(page, 'Best Tools'), 'Edit').click();
    await submitDialog(page, { 'Lead days': '' });
    expect((await admin.call(suppliers.list)).rows[1]).toMatchObject({ leadDays: null, taxRate: 13 });
    await openPage(page, 'Prices');
    await expect(row(page)).toHaveCount(3);
    await shot(page, 'list');
  });
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test("the demo's end mills have a second supplier", async ({ page, demo }) => {
    const admin = await demo.open(page, '/catalogue/prices');
    await expect(pageArea(page)).toContainText('含税单价');
    await shot(page, 'list-zh');
    const [offer] = (await admin.call(supplierPrices.list, { supplierCode: 'BC-EM4-101' })).rows;
    await demo.open(page, `/catalogue/product/${offer.productId}`);
    await row(page, 'BC-EM4-101').scrollIntoViewIfNeeded();
    await shot(page, 'compared-zh');
    await row(page, 'BC-EM4-101').getByRole('link', { name: offer.supplierName }).click();
    await expect(pageArea(page)).toContainText('产品与价格');
    await shot(page, 'supplier-zh');
  });
});
