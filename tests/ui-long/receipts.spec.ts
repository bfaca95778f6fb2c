import { expect } from '@playwright/test';
import { products } from '@shared/catalogue/products';
import { purchaseOrders } from '@shared/purchasing/orders';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { test } from '../support/browser';
import type { Client } from '../support/client';
import { button, dialog, fillDialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { seriousFindings } from '../support/page-audit';
import { keysOf } from '../support/scanner';

/** Five drills are in stock from another supplier. Ten more are on order, with twenty inserts. */
async function orderFrom(admin: Client) {
  const { id: storeroomId } = await admin.call(storerooms.add, { name: 'Main store', orgId: 1 });
  const add = (productName: string, specification: string) =>
    admin.call(products.add, { productName, specification, price: 12, supplierName: '华东刀具' });
  const [drill, insert] = [await add('Drill', 'D8'), await add('Insert', 'CNMG120408')];
  await admin.call(stores.receive, {
    storeroomId,
    supplierName: 'Acme',
    lines: [{ productId: drill.id, quantity: 5 }],
  });
  const lines = [
    { productId: drill.id, quantity: 10, price: 10 },
    { productId: insert.id, quantity: 20, price: 8.5 },
  ];
  return { drill, order: await admin.call(purchaseOrders.add, { supplierId: drill.supplierId ?? 0, lines }) };
}

test('a storekeeper is shown the open order, asked about a surplus, and sends part of a delivery back', async ({
  page,
  empty,
}) => {
  const { drill, order } = await orderFrom(await empty.as('admin'));
  const admin = await empty.open(page, '/stock/receipts');
  const shot = (name: string) =>
    page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  const quantities = dialog(page).getByLabel('Quantity', { exact: true });

  await test.step('a receipt without an order points out the open one', async () => {
    await button(pageArea(page), 'Receive').click();
    await expect(dialog(page).getByLabel(/^Scan/)).toBeFocused();
    await (await keysOf(page)).scan(drill.materialCode);
    await expect(dialog(page)).toContainText('This is on order');
    await shot('pointed-out');
    await button(dialog(page), `Receive against ${order.code}`).click();
    await expect(dialog(page).locator('td.awaited')).toHaveText(['10', '20']);
    await expect(quantities.last()).toHaveValue('');
  });

  await test.step('more pieces and another price are each asked about', async () => {
    await quantities.first().fill('12');
    await dialog(page).getByLabel('Unit price').first().fill('10.5');
    await button(dialog(page), 'Receive').click();
    await expect(dialog(page)).toContainText('12 delivered, 10 awaited');
    await page.mouse.move(0, 0);
    await shot('asks');
    expect(await seriousFindings(page, '.dialog')).toEqual([]);
    await button(dialog(page), 'Receive the extra pieces too').click();
    await button(dialog(page), 'Receive at the delivered price').click();
    await expect(row(page, order.code)).toContainText(/Drill.*12.*126\.00/);
  });

  await test.step('a pile of two suppliers asks whose pieces go back', async () => {
    await openPage(page, 'Storeroom stock');
    await row(page, 'Drill').getByRole('checkbox').check();
    await pageArea(page)
      .getByRole('button', { name: /^Send back/ })
      .first()
      .click();
    await expect(quantities).toHaveCount(2);
    await quantities.first().fill('3');
    await fillDialog(page, { Reason: 'Chipped' });
    await shot('send-back');
    await button(dialog(page), 'Send back').click();
    await expect(page.locator('.sheet-preview')).toContainText(
      new RegExp(`华东刀具.*Chipped.*${order.code}Please replace3`),
    );
    await shot('return-note');
    expect(await admin.call(purchaseOrders.get, order)).toMatchObject({ quantity: 32, received: 9, open: 23 });
    await page.keyboard.press('Escape');
  });

  await test.step('a receipt sends back its own pieces', async () => {
    await openPage(page, 'Receipts');
    await button(row(page, 'Acme'), 'Send back').click();
    await submitDialog(page, { Quantity: 1, Reason: 'Wrong size' });
    await expect(row(page, 'Wrong size')).toContainText(/Acme.*Return.*-1.*-12\.00/);
    await shot('list');
  });
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('a scanned order offers what it awaits', async ({ page, empty }) => {
    const { order } = await orderFrom(await empty.as('admin'));
    await empty.open(page, '/stock/receipts');
    const shot = (name: string) =>
      page.screenshot({ path: test.info().outputPath(`${name}-zh.png`), animations: 'disabled' });
    await pageArea(page)
      .getByRole('button', { name: /^收\s?货$/ })
      .click();
    await expect(dialog(page).getByLabel(/^扫描采购单/)).toBeFocused();
    await (await keysOf(page)).scan(order.code);
    await expect(dialog(page)).toContainText('270.00');
    await shot('offered');
    await submitDialog(page);
    await expect(row(page, order.code)).toHaveCount(2);
    await shot('list');
  });
});
