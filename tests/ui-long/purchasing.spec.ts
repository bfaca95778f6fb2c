import { expect } from '@playwright/test';
import { barcodes } from '@shared/catalogue/barcodes';
import { productionOrders } from '@shared/production/orders';
import { purchaseOrders } from '@shared/purchasing/orders';
import { storerooms } from '@shared/stock/storerooms';
import { toolNeed } from '@shared/tooling/tool-need';
import { test } from '../support/browser';
import { button, dialog, fillDialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { keysOf } from '../support/scanner';

const tap = 'M2.5×0.45 6H';
const boxCode = '6901234567892';

test("a short job leads through the proposal, an order and two receipts to the supplier's statement", async ({
  page,
  demo,
}) => {
  test.slow();
  const admin = await demo.open(page, '/stock/shortages');
  const [{ orderId, orderCode, productId, short }] = (await admin.call(toolNeed.shortages, {})).rows;
  const [{ name: storeroom }] = (await admin.call(storerooms.list, {})).rows;
  await admin.call(barcodes.attach, { productId, code: boxCode, quantity: 2 });
  const { scan } = await keysOf(page);
  const area = pageArea(page);
  const shot = (name: string) =>
    page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  const bought = short + 10;

  await test.step('the shortage opens its proposal, which becomes a draft', async () => {
    await expect(row(page, tap)).toContainText(orderCode);
    await button(row(page, tap), 'Buy').click();
    await row(page, tap).getByLabel('To buy').fill(String(bought));
    await shot('1-proposal');
    await button(area, 'Make draft orders').click();
    await expect(page).toHaveURL(/purchaseOrders/);
  });

  const [{ id, code, supplierName }] = (await admin.call(purchaseOrders.list, { productId })).rows;
  const tapLine = async () =>
    (await admin.call(purchaseOrders.get, { id })).lines.find((line) => line.productId === productId);
  const price = (await tapLine())?.price ?? 0;

  await test.step('the order is placed, and the shortage names it', async () => {
    await button(row(page, code), 'Place order').click();
    await submitDialog(page);
    await expect(row(page, code)).toHaveCount(0);
    await openPage(page, 'Tool shortages');
    await expect(row(page, tap)).toContainText(code);
    await shot('2-shortage');
  });

  await test.step('the printed order and two boxes are scanned', async () => {
    await openPage(page, 'Receipts');
    await button(area, 'Receive').click();
    await fillDialog(page, { Storeroom: { choose: storeroom }, 'Delivery note': 'DN-501' });
    await dialog(page).getByLabel(/^Scan/).click();
    await scan(code);
    const line = dialog(page).locator('.receipt-lines tr', { hasText: tap });
    await expect(line.getByLabel('Quantity')).toHaveValue(String(bought));
    await scan(boxCode, boxCode);
    await expect(dialog(page)).toContainText('Pieces in all: 4');
    await shot('3-scanned');
    await submitDialog(page);
    await expect(row(page, 'DN-501')).toContainText(code);
    await shot('4-receipts');
    expect(await tapLine()).toMatchObject({ quantity: bought, received: 4, open: bought - 4 });
  });

  await test.step("the order's page receives the rest, and the job is no longer short", async () => {
    await row(page, 'DN-501').getByRole('link', { name: code }).click();
    await expect(area).toContainText('Partly received');
    await button(area, 'Receive').click();
    const line = dialog(page).locator('.receipt-lines tr', { hasText: tap });
    await expect(line.getByLabel('Quantity')).toHaveValue(String(bought - 4));
    await submitDialog(page, { Storeroom: { choose: storeroom }, 'Delivery note': 'DN-502' });
    await expect(row(page, /DN-50[12]/).filter({ hasText: tap })).toHaveCount(2);
    await expect(button(area, 'Receive')).toHaveCount(0);
    await shot('5-order');
    expect((await admin.call(productionOrders.get, { id: orderId })).toolShort).toBe(false);
  });

  await test.step("both receipts are on this month's statement, and are agreed", async () => {
    await openPage(page, 'Statements');
    await button(row(page, supplierName), 'Compare').click();
    await expect(button(area, 'All suppliers')).toBeVisible();
    await button(area, 'Expand').click();
    await area.getByPlaceholder('Item, delivery note or order').fill(code);
    await page.keyboard.press('Enter');
    for (const [note, quantity] of [
      ['DN-501', 4],
      ['DN-502', bought - 4],
    ] as const) {
      const line = row(page, note).filter({ hasText: tap });
      await expect(line.locator('[data-column=quantity]')).toHaveText(String(quantity));
      await expect(line).toContainText((quantity * price).toLocaleString('en', { minimumFractionDigits: 2 }));
      await button(line, 'Agree').click();
      await expect(line).toContainText('Agreed');
    }
    await shot('6-statement');
  });
});
