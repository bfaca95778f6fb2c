import { expect } from '@playwright/test';
import { products } from '@shared/catalogue/products';
import { months } from '@shared/plant/months';
import { lineKinds, supplierStatements } from '@shared/purchasing/statements';
import { stockLookups } from '@shared/stock/lookups';
import { stores } from '@shared/stock/stores';
import { test } from '../support/browser';
import { button, dialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { seriousFindings, sidewaysScrolling } from '../support/page-audit';

test("a supplier's lines are marked, carried over and agreed, and the sheet has what is due", async ({
  page,
  demo,
}) => {
  const admin = await demo.open(page, '/', 'admin');
  const { month } = (await admin.call(months.list, {})).rows[1];
  const { rows: lastMonth } = await admin.call(supplierStatements.lines, { month, pageSize: 1000 });
  expect.soft(new Set(lastMonth.map(({ kind }) => kind))).toEqual(new Set(lineKinds.values));

  const [{ id: productId }] = (await admin.call(products.list, { enabled: true })).rows;
  const [{ value: storeroomId }] = await admin.call(stockLookups.storerooms, {});
  for (const note of ['DN-1', 'DN-2', 'DN-3'])
    await admin.call(stores.receive, {
      storeroomId,
      supplierName: 'Acme',
      note,
      lines: [{ productId, quantity: 2, price: 50 }],
    });
  await page.reload();
  await openPage(page, 'Statements');
  await button(row(page, 'Acme'), 'Compare').click();

  await button(row(page, 'DN-1'), 'Differs').click();
  await button(dialog(page), 'OK').click();
  await expect(dialog(page)).toContainText('Their amount cannot be empty');
  await submitDialog(page, { 'Their amount': 120, Note: 'Their new price' });
  await expect(row(page, 'DN-1')).toContainText('120.00');
  await expect(pageArea(page).locator('.under-row')).toHaveText(['Their new price']);
  await row(page, 'DN-2').getByRole('checkbox').check();
  await button(pageArea(page), 'Carry over (1)').click();
  await expect(row(page, 'DN-2')).toContainText('Carried over');
  await button(pageArea(page), 'Agree the rest').click();
  await button(dialog(page), 'OK').click();
  await expect(row(page, 'DN-3')).toContainText('Agreed');
  expect.soft(await sidewaysScrolling(page)).toEqual([]);
  expect.soft(await seriousFindings(page, '.page:not([hidden])')).toEqual([]);

  await button(pageArea(page), 'Print').click();
  const sheet = dialog(page).getByRole('document');
  await expect(sheet.getByRole('row', { name: 'Total due' })).toContainText('200.00');
  await expect(sheet).toContainText('For the supplier (signature and seal)');
});
