import { expect } from '@playwright/test';
import { products } from '@shared/catalogue/products';
import { counts } from '@shared/crib/counts';
import { movements } from '@shared/crib/movements';
import { gauges } from '@shared/stock/gauges';
import { storerooms } from '@shared/stock/storerooms';
import { session } from '@shared/system/session';
import { test } from '../support/browser';
import { button, choose, dialog, pageArea, row, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';
import { keysOf } from '../support/scanner';

test('an expired gauge is refused until it is calibrated, and is lent and returned without a charge', async ({
  page,
  demo,
}) => {
  const admin = await demo.as('admin');
  const [{ code, dueOn, productId }] = (await admin.call(gauges.list, { state: 'overdue' })).rows;
  const { scan } = await keysOf(page);
  const area = pageArea(page);

  await demo.open(page, '/cutlerycabinet/counter', 'attendant');
  await expect(area.getByLabel('Scan field')).toBeFocused();
  await scan('operator', code);
  await expect(area.getByRole('alert')).toContainText(`expired on ${dueOn}`);

  await page.goto(`${demo.url}/tools/records?view=gauges`);
  await expect(row(page).first()).toContainText('Expired');
  await button(row(page, code), 'Calibrate').click();
  await expect(dialog(page)).toContainText('12 months later');
  await submitDialog(page, { 'Certificate no.': 'JL-2001' });
  await expect(row(page, code)).toContainText('Valid');
  await button(row(page, code), 'History').click();
  await expect(dialog(page)).toContainText(/JL-2001.*JL-1041/);

  await page.goto(`${demo.url}/cutlerycabinet/counter`);
  await expect(area.getByLabel('Scan field')).toBeFocused();
  await scan('operator', code, '');
  await expect(area.getByRole('status')).toContainText('Taken');
  await scan(code);
  await expect(area.locator('.counter-lines')).toContainText('Only if it is damaged');
  await page.keyboard.press('Enter');
  await expect(area.getByRole('status')).toContainText(code);
  expect((await admin.call(movements.list, { productId })).rows.slice(0, 2)).toMatchObject([
    { action: 'return', toStatus: 'unused', value: 380, charge: 0 },
    { action: 'take', value: 380, charge: 0 },
  ]);
});

test("a box's barcode is attached, received, counted and taken, and a substitute is one key away", async ({
  page,
  empty,
}) => {
  const admin = await empty.as('admin');
  const orgId = (await admin.call(session.info, {})).user.deptId;
  const given = givenCrib(admin, orgId);
  const { id: storeroomId } = await admin.call(storerooms.add, { name: 'Crib', orgId });
  const insert = await given.product({ productName: 'Insert', specification: 'CNMG120408', kind: 'consumable' });
  const { id: outId } = await given.product({ productName: 'Insert', specification: 'CNMG120404', kind: 'consumable' });
  const { scan } = await keysOf(page);
  const area = pageArea(page);

  await empty.open(page, '/catalogue/products');
  await row(page, 'CNMG120408').getByRole('link', { name: 'Insert' }).click();
  await area.getByLabel('Pieces per scan').fill('10');
  await area.getByPlaceholder('Scan or type a barcode').focus();
  await scan(']E02000000000015');
  await expect(area.getByRole('region', { name: "Makers' barcodes" })).toContainText('2000000000015 × 10');
  const substitutes = area.getByRole('region', { name: 'Substitutes' });
  await choose(page, substitutes.getByRole('combobox'), 'CNMG120404');
  await expect(substitutes.getByLabel('Both ways')).toBeChecked();

  await page.goto(`${empty.url}/stock/stores`);
  await button(area, 'Receive').first().click();
  await dialog(page).getByPlaceholder("Scan a maker's barcode").focus();
  await scan('010200000000001510L7', '010200000000001510L7');
  await expect(dialog(page).getByLabel('Quantity')).toHaveValue('20');
  await expect(dialog(page).getByLabel('Batch')).toHaveValue('L7');
  await submitDialog(page);

  await page.goto(`${empty.url}/cutlerycabinet/counter`);
  await expect(area.getByLabel('Scan field')).toBeFocused();
  await scan('admin', '02000000000015');
  await expect(area.locator('.counter-quantity')).toHaveText('× 10');
  await page.keyboard.press('Escape');
  await scan((await admin.call(products.get, { id: outId })).materialCode);
  await expect(area.getByRole('alert')).toContainText('CNMG120404');
  await expect(area.locator('.counter-side')).toContainText(/CNMG120408.*Crib/);
  await page.keyboard.press('Enter');
  await expect(area.locator('.counter-lines')).toContainText('CNMG120408');
  await page.keyboard.press('Enter');
  await expect(area.getByRole('status')).toContainText('Taken');

  const count = await admin.call(counts.start, { storeroomId });
  await page.goto(`${empty.url}/stock/counts`);
  await row(page, count.code).locator('.row-actions button').first().click();
  await expect(page.locator('.count-input input')).toBeFocused();
  await scan('0102000000000015');
  await expect(dialog(page).getByRole('searchbox')).toHaveValue('0102000000000015');
  await expect(page.locator('.count-input input')).toHaveValue('');
  await expect(page.locator('.count-input input')).toHaveAccessibleName(new RegExp(insert.specification));
});
