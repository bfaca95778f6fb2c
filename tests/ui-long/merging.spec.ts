import { expect } from '@playwright/test';
import { lookAlikes } from '@shared/catalogue/merging';
import { products } from '@shared/catalogue/products';
import { stockCheck } from '@shared/stock/stock-check';
import { test } from '../support/browser';
import { button, choose, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { axeFindings } from '../support/page-audit';

test('a supervisor merges one pair of look-alikes and keeps another apart, and the view then goes', async ({
  page,
  demo,
}) => {
  const supervisor = await demo.open(page, '/catalogue/products', 'supervisor');
  const [twins, near] = (await supervisor.call(lookAlikes.list, {})).rows;
  await pageArea(page).getByRole('tab', { name: 'Look-alikes (2)' }).click();
  await expect(row(page)).toHaveCount(2);
  expect(await axeFindings(page)).toEqual([]);

  await button(row(page, twins.secondCode), 'Merge').click();
  await expect(dialog(page)).toContainText(`pieces in storerooms (${twins.secondStock})`);
  expect(await axeFindings(page)).toEqual([]);
  await button(dialog(page), 'Keep the other').click();
  await expect(dialog(page)).toContainText(`The code ${twins.firstCode} will still scan`);
  await button(dialog(page), 'Keep the other').click();
  await expect(dialog(page)).toContainText(`The code ${twins.secondCode} will still scan`);
  await submitDialog(page);
  await expect(row(page)).toHaveCount(1);

  await button(row(page, near.secondCode), 'Not the same').click();
  await submitDialog(page);
  await expect(pageArea(page).getByRole('tab')).toHaveCount(0);

  await page.goto(`${demo.url}/catalogue/products?materialCode=${twins.secondCode}`);
  await row(page, twins.firstCode).getByRole('link').click();
  await expect(pageArea(page)).toContainText('Merged into this product');
  expect((await supervisor.call(stockCheck, {})).differences).toEqual([]);
});

test('the form names a product that is typed a second time, and a merge that does not fit says why', async ({
  page,
  empty,
}) => {
  const admin = await empty.open(page, '/catalogue/products');
  await admin.call(products.add, { productName: 'Drill', specification: 'Φ8×20', materialCode: 'K1' });
  await button(pageArea(page), 'Add').first().click();
  await fillDialog(page, { 'Product name': 'drill', Specification: 'D8*20', 'Material code': 'K2' });
  await expect(dialog(page)).toContainText('This product exists already: K1 Drill Φ8×20');
  await dialog(page).locator('.ant-btn-primary').last().click();
  await expect(dialog(page)).toContainText('Use that one, or confirm');
  await submitDialog(page, { 'It really is another product': true });
  await expect(row(page)).toHaveCount(2);
  await expect(pageArea(page).getByRole('tab')).toHaveCount(0);

  await row(page, 'K2')
    .getByRole('button', { name: /^Merge into/ })
    .click();
  await choose(page, dialog(page).getByLabel('Product that stays'), 'K2');
  await expect(dialog(page)).toContainText('Choose two different products.');
  await expect(button(dialog(page), 'Merge')).toBeDisabled();
});
