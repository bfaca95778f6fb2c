import { expect, type Page } from '@playwright/test';
import { merging } from '@shared/catalogue/merging';
import { products } from '@shared/catalogue/products';
import { tools } from '@shared/crib/tools';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { toolBoard } from '@shared/stock/tool-board';
import { session } from '@shared/system/session';
import { test } from '../support/browser';
import { button, choose, dialog, pageArea, row, submitDialog } from '../support/console';
import { axeFindings } from '../support/page-audit';

const section = (page: Page, name: string) =>
  pageArea(page)
    .locator('section')
    .filter({ has: page.getByRole('heading', { name, exact: true }) });
const figure = (page: Page, label: string) => pageArea(page).locator('.figure', { hasText: label }).locator('strong');

test('a new product is received, issued, merged and deleted while its page is open', async ({ page, empty }) => {
  const admin = await empty.open(page, '/catalogue/products');
  const orgId = (await admin.call(session.info, {})).user.deptId;
  const { id: storeroomId } = await admin.call(storerooms.add, { name: 'Crib', orgId });
  const add = async (specification: string) =>
    (await admin.call(products.add, { productName: 'Drill', specification, price: 20, minStock: 9 })).id;
  const productId = await add('Φ8');
  const area = pageArea(page);

  await row(page, 'Φ8').getByRole('link', { name: 'Drill' }).click();
  await expect(page).toHaveURL(`${empty.url}/catalogue/product/${productId}`);
  await expect(section(page, 'Where it is')).toContainText('There are no pieces.');
  await expect(section(page, 'Who has it')).toHaveCount(0);

  await button(area, 'Receive').click();
  await expect(dialog(page)).toContainText('Drill Φ8');
  await submitDialog(page, { Quantity: 10 });
  await expect(figure(page, 'Stock value')).toHaveText('¥200.00');
  await expect(section(page, 'Latest receipts')).toContainText('¥20.00 each');

  await button(area, 'Take from a storeroom').click();
  await submitDialog(page, { Quantity: 3 });
  await expect(figure(page, 'In stock')).toHaveText('7');
  await admin.call(tools.issue, { storeroomId, productId, quantity: 1 });
  await expect(figure(page, 'In use')).toHaveText('4');
  await expect(figure(page, 'Short by')).toHaveText('3');
  await expect(section(page, 'Where it is')).toContainText(/Crib\s*New 6.*Total\s*10/);
  await expect(section(page, 'How fast it goes')).toContainText('6 usable × 1 d ÷ 4 taken = 1.5');
  await expect(area).toContainText('This month: ¥80.00');

  const { id: annexId } = await admin.call(storerooms.add, { name: 'Annex', orgId });
  await admin.call(stores.receive, { storeroomId: annexId, lines: [{ productId, quantity: 2 }] });
  await expect(figure(page, 'In stock')).toHaveText('8');
  await button(area, 'Take from a storeroom').click();
  await choose(page, dialog(page).getByLabel('Place'), 'Annex');
  await submitDialog(page, { Quantity: 2 });
  await expect(figure(page, 'In use')).toHaveText('6');
  await expect(section(page, 'Where it is')).not.toContainText('Annex');

  await button(area, 'Print label').click();
  await expect(dialog(page)).toContainText('Φ8');
  await page.keyboard.press('Escape');
  await figure(page, 'Taken').click();
  await expect(page).toHaveURL(/stock\/ledger/);
  await expect(row(page)).toHaveCount(3);

  const fromId = await add('Φ8.0 long');
  await admin.call(merging.merge, { fromId, intoId: productId });
  await page.goto(`${empty.url}/catalogue/product/${fromId}`);
  await expect(area).toContainText('has been merged into this one');
  await expect(figure(page, 'In stock')).toHaveText('6');

  const unused = await add('Φ9');
  await page.goto(`${empty.url}/catalogue/product/${unused}`);
  await expect(area.getByRole('heading', { name: 'Drill Φ9' })).toBeVisible();
  await admin.call(products.remove, { ids: [unused] });
  await expect(area).toContainText('This record does not exist');
});

test('where a product is shows without scrolling, and an operator sees its slots but no money', async ({
  page,
  demo,
}) => {
  const { rows } = await (await demo.as('admin')).call(toolBoard.list, { orderByColumn: 'inUse', isAsc: 'desc' });
  const { productId, total } = rows.find(({ inSlots }) => inSlots > 0) ?? rows[0];
  const path = `/catalogue/product/${productId}`;
  const where = section(page, 'Where it is');

  await demo.open(page, path, 'supervisor');
  await expect(where.locator('.totals-row')).toHaveText(`Total${total}`);
  await expect(figure(page, 'Stock value')).toBeVisible();
  await expect(where).toBeInViewport({ ratio: 1 });
  await expect(section(page, 'Who has it')).toBeInViewport({ ratio: 1 });
  expect(await axeFindings(page)).toEqual([]);

  await demo.open(page, path, 'operator');
  await expect(where).toContainText('Only the places that you may see');
  await expect(pageArea(page)).not.toContainText('¥');
  await expect(pageArea(page).getByRole('button')).toHaveCount(0);
  await where
    .getByRole('row', { name: /^Slots/ })
    .first()
    .getByRole('link')
    .first()
    .click();
  await expect(page).toHaveURL(/slotId=/);
});
