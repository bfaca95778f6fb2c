import { expect } from '@playwright/test';
import { test } from '../support/browser';
import { button, dialog, pageArea } from '../support/console';
import { workbookOf } from '../support/sheets';
import { machineList, partList, staffList } from '../support/shop-lists';

test('the first steps import a sheet in place, tick themselves, and can be skipped and hidden', async ({
  page,
  empty,
}) => {
  const step = (name: string) => pageArea(page).getByRole('listitem', { name, exact: true });
  await empty.open(page, '/');

  for (const [name, rows, foretold] of [
    ['People', staffList, 'Which role does the job title “仓管” get?'],
    ['Machines', machineList, '品牌, 系统, 行程'],
    ['Parts', partList, '360 s'],
  ] as const) {
    await expect(step(name).getByLabel('Done')).toBeHidden();
    await button(step(name), 'Import').click();
    const file = { name: `${name}.xlsx`, mimeType: 'application/octet-stream', buffer: workbookOf(rows) };
    await dialog(page).locator('input[type=file]').setInputFiles(file);
    await expect(dialog(page)).toContainText(foretold);
    await button(dialog(page), 'Import').click();
    await expect(step(name).getByLabel('Done')).toBeVisible();
  }

  await button(step('A tool cabinet'), 'Skip').click();
  await expect(step('A tool cabinet')).toContainText('Skipped');
  await button(page, 'Hide this list').click();
  await button(page, 'OK').click();
  await expect(page.getByText('Nothing is planned yet')).toBeVisible();
  await page.reload();
  await expect(page.getByText('Nothing is planned yet')).toBeVisible();
  await expect(page.getByText('First steps')).toBeHidden();
});

test('a mistyped pack size is refused, and never read as another number', async ({ page, empty }) => {
  await empty.open(page, '/');
  await button(pageArea(page).getByRole('listitem', { name: 'Products and stock' }), 'Import').click();
  const buffer = Buffer.from('品名,规格,单位,库存数量\n螺纹刀片,16ER,盒,3\n');
  await dialog(page).locator('input[type=file]').setInputFiles({ name: 'stock.csv', mimeType: 'text/csv', buffer });
  const size = dialog(page).getByLabel(/How many pieces are in one 盒/);

  await size.fill('12,5');
  await expect(dialog(page).getByRole('alert')).toContainText('Type a whole number');
  await expect(button(dialog(page), 'Import')).toBeDisabled();
  await size.fill('１０');
  await expect(dialog(page)).toContainText('in pieces: 30');
  await expect(button(dialog(page), 'Import')).toBeEnabled();
});
