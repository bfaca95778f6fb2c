import { expect } from '@playwright/test';
import { products } from '@shared/catalogue/products';
import { storerooms } from '@shared/stock/storerooms';
import { test } from '../support/browser';
import { button, dialog, fillDialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { seriousFindings } from '../support/page-audit';

test('an empty factory types its first products, and receives them by the box', async ({ page, empty }) => {
  const admin = await empty.open(page, '/catalogue/products');
  const shot = (name: string) =>
    page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  const field = (label: string) => dialog(page).getByLabel(label, { exact: true });
  const add = () => button(pageArea(page), 'Add').first().click();

  await test.step('a name and a size are enough', async () => {
    await add();
    await fillDialog(page, { 'Product name': 'Drill' });
    await button(dialog(page), 'OK').click();
    await expect(dialog(page)).toContainText('Give a specification or a material code');
    await shot('form');
    await submitDialog(page, { Specification: 'D8' });
    await expect(row(page, 'Drill')).toContainText('Uncategorized');
  });

  await test.step('a category, brand and supplier are typed, and the price is that of a box', async () => {
    await add();
    await fillDialog(page, {
      'Product name': 'Insert',
      Specification: 'CNMG120408',
      Category: 'Inserts',
      Brand: 'Keen',
    });
    await fillDialog(page, { Supplier: '华东刀具', 'Safety stock': 40, 'Pack size': 7, 'Bought in': 'box' });
    await fillDialog(page, { Price: 1, 'Price of a pack': 380 });
    await expect(field('Price')).toHaveValue('');
    await expect(field('Price')).toHaveAttribute('placeholder', '54.2857');
    await shot('form-filled');
    expect(await seriousFindings(page, '.dialog')).toEqual([]);

    await button(dialog(page), 'More settings').click();
    await fillDialog(page, { 'Loan period (days)': 0 });
    await button(dialog(page), 'More settings').click();
    await button(dialog(page), 'OK').click();
    await expect(dialog(page).getByText('Loan period (days) must be at least 1')).toBeInViewport();
    await shot('form-more');
    await submitDialog(page, { 'Loan period (days)': 7 });
    await expect(row(page, 'Insert')).toContainText(/Inserts.*Keen.*54\.2857/);
  });

  await test.step('initials and Enter choose the supplier, and add none', async () => {
    await button(row(page, 'Drill'), 'Edit').click();
    await field('Supplier').pressSequentially('hddj');
    await expect(page.locator('.ant-select-item-option-active:visible')).toHaveText('华东刀具');
    await expect(dialog(page).getByText('New', { exact: true })).toBeVisible();
    await shot('supplier-choices');
    await field('Supplier').press('Enter');
    await expect(field('Supplier')).toHaveValue('华东刀具');
    await submitDialog(page, { Price: 12.345 });
    await openPage(page, 'Suppliers');
    await expect(pageArea(page).locator('.ant-table-row')).toHaveCount(1);
    await button(row(page), 'Edit').click();
    await submitDialog(page, { 'Supplier name': 'East Tools', Phone: '555 0100' });
    await expect(row(page, 'East Tools')).toContainText('555 0100');
    await shot('suppliers');
  });

  await test.step('a delivery is typed as its note has it', async () => {
    await admin.call(storerooms.add, { name: 'Main store', orgId: 1 });
    await openPage(page, 'Storeroom stock');
    await button(pageArea(page), 'Receive').first().click();
    await fillDialog(page, { Product: { choose: 'Insert' }, Quantity: 2 });
    await field('Unit').click();
    await page.locator('.ant-select-item-option', { hasText: 'box ×7' }).click();
    await fillDialog(page, { 'Unit price': 390 });
    await expect(field('Amount')).toHaveAttribute('placeholder', '780.00');
    await button(dialog(page), 'Add a line').click();
    await field('Product').last().fill('Drill');
    await field('Product').last().press('Enter');
    await field('Quantity').last().fill('10');
    await expect(dialog(page)).toContainText(/Pieces in all: 24.*Amount: 903\.45/);
    await shot('receipt');
    await submitDialog(page);
    await expect(row(page, 'Insert')).toContainText(/14.*780\.00/);
    await expect(row(page, 'Drill')).toContainText(/10.*123\.45/);
  });

  await openPage(page, 'What to buy');
  await expect(row(page, 'Insert')).toContainText(/East Tools.*4 box.*54\.2857.*1,520\.00/);
  await expect(row(page, 'Insert').getByLabel('To buy')).toHaveValue('28');
  await shot('purchase');
  expect((await admin.call(products.list, { supplierName: 'East' })).total).toBe(2);
});
