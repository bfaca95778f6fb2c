import { expect, type Page } from '@playwright/test';
import { products } from '@shared/catalogue/products';
import { purchaseOrders } from '@shared/purchasing/orders';
import { purchaseList } from '@shared/purchasing/proposal';
import { test } from '../support/browser';
import { button, choose, dialog, pageArea, row } from '../support/console';
import { seriousFindings } from '../support/page-audit';

const shot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });

test('a buyer changes the proposal, is asked for a missing supplier, and gets a draft for each', async ({
  page,
  empty,
}) => {
  const admin = await empty.open(page, '/stock/purchase');
  await expect(pageArea(page)).toContainText('Nothing to buy');
  const add = (productName: string, form: object) =>
    admin.call(products.add, { productName, specification: 'D8', price: 10, minStock: 5, ...form });
  await add('Drill', { supplierName: 'East Tools' });
  await add('Insert', { supplierName: 'East Tools', packSize: 10, packUnit: 'box' });
  await add('Mill', { supplierName: 'West Tools' });
  await add('Tap', {});
  const quantity = (name: string) => row(page, name).getByLabel('To buy');
  const draft = button(pageArea(page), 'Make draft orders').first();
  await expect(pageArea(page).getByText('0 free is below the minimum of 5.')).toHaveCount(4);

  await quantity('Insert').fill('2,5');
  await draft.click();
  await expect(page.getByText('The quantity of Insert D8 must be a whole number')).toBeVisible();
  await shot(page, 'mistyped');
  await quantity('Insert').fill('30');
  await quantity('Mill').fill('0');
  await choose(page, row(page, 'Drill').getByRole('combobox'), 'West Tools');
  await expect(row(page, 'Insert')).toContainText(/3 box.*300\.00/);
  await expect(pageArea(page).locator('[data-total=cost]')).toHaveText('400.00');
  expect(await seriousFindings(page, '.page:not([hidden])')).toEqual([]);

  await draft.click();
  await choose(page, dialog(page).getByRole('combobox', { name: 'Tap D8' }), 'East Tools');
  await shot(page, 'ask');
  await button(dialog(page), 'Make draft orders').click();
  await expect(row(page, 'East Tools')).toContainText(/Draft.*350\.00/);
  expect((await admin.call(purchaseOrders.list, { orderByColumn: 'supplierName' })).rows).toMatchObject([
    { supplierName: 'East Tools', quantity: 35 },
    { supplierName: 'West Tools', quantity: 5 },
  ]);
  expect((await admin.call(purchaseList.list, {})).rows).toMatchObject([{ productName: 'Mill' }]);
});

for (const [locale, buy, arithmetic, extraNeed, toBuy] of [
  ['en', 'Buy', 'Arithmetic', "Jobs' extra need", 'To buy'],
  ['zh-CN', '去采购', '计算过程', '任务额外需求', '待采购'],
]) {
  test.describe(locale, () => {
    test.use({ locale });

    test('a tool shortage leads to its arithmetic', async ({ page, demo }) => {
      const admin = await demo.open(page, '/stock/shortages');
      await button(row(page).first(), buy).click();
      await expect(row(page)).toHaveCount(1);
      await button(pageArea(page), arithmetic).click();
      await expect(dialog(page)).toContainText(extraNeed);
      await shot(page, 'job');

      await page.goto(`${demo.url}/stock/purchase`);
      await expect(pageArea(page).getByRole('radio', { name: toBuy })).toBeChecked();
      const { rows } = await admin.call(purchaseList.list, {});
      await expect(row(page)).toHaveCount(rows.length);
      await expect(pageArea(page).locator('[aria-busy=true]')).toHaveCount(0);
      await shot(page, 'proposal');
      await button(pageArea(page), arithmetic)
        .nth(rows.findIndex(({ dailyUse }) => dailyUse > 0))
        .click();
      await expect(dialog(page)).toContainText('√');
      await shot(page, 'use');
    });
  });
}
