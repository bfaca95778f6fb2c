import { expect } from '@playwright/test';
import { productionOrders } from '@shared/production/orders';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { toolNeed } from '@shared/tooling/tool-need';
import { test } from '../support/browser';
import { button, dialog, openPage, pageArea, row } from '../support/console';
import { seriousFindings } from '../support/page-audit';

const tap = 'M2.5×0.45 6H';

test('a job that lacks a tap is marked wherever it shows, until the taps arrive', async ({ page, demo }) => {
  const admin = await demo.open(page, '/kanban/main');
  const [shortage] = (await admin.call(toolNeed.shortages, {})).rows;
  const { orderCode, orderId, productId, short } = shortage;
  const area = pageArea(page);
  const shot = (name: string) =>
    page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });

  await test.step('the board and the orders list', async () => {
    await area.getByLabel('Only short of a tool (1)').check();
    await expect(area.locator('[data-lane=underway] .board-card')).toHaveText([new RegExp(`${orderCode}.*${tap}`)]);
    await shot('board');
    await area.locator('[data-lane=underway] h2 a').click();
    await expect(row(page)).toHaveText([new RegExp(`${orderCode}.*Short of`)]);
    await shot('orders');
  });

  await test.step("the order's page shows the arithmetic", async () => {
    await row(page).getByRole('link', { name: orderCode }).click();
    await expect(area.locator('.order-outlook')).toContainText(new RegExp(`Short of .*${tap}`));
    const first = area.locator('.order-need .ant-table-row').first();
    await expect(first).toContainText(/M2\.5.*pieces left ÷ 40 a tool.*in stock/);
    await expect(first.locator('[data-column=short]')).toHaveText(String(short));
    await area.locator('.order-need').scrollIntoViewIfNeeded();
    await shot('order');
    expect(await seriousFindings(page, '.order-need')).toEqual([]);
  });

  await test.step('the list of shortages leads to the product', async () => {
    await area.getByRole('link', { name: 'All shortages' }).click();
    await expect(row(page)).toHaveText([new RegExp(`${tap}.*${orderCode}`)]);
    await shot('shortages');
    await row(page).locator('[data-column=productName] a').click();
    const orders = area.locator('.panel', { hasText: 'Orders that need it' });
    await expect(orders).toContainText(orderCode);
    await orders.scrollIntoViewIfNeeded();
    await shot('product');
  });

  await test.step('the timeline and a preview', async () => {
    await openPage(page, 'Schedule');
    const bar = area.locator('.plan-bar[data-missing-tools]');
    await expect(bar).toHaveAttribute('title', new RegExp(`${orderCode}.*${tap}`));
    await shot('timeline');
    await bar.click();
    await expect(area.locator('.timeline-chosen')).toContainText(tap);
    await button(area, 'Schedule all').click();
    await expect(dialog(page).locator('.preview-answer')).toContainText(`${orderCode} would be short of`);
    await shot('preview');
    await page.keyboard.press('Escape');
  });

  await test.step('a delivery ends it', async () => {
    await openPage(page, 'Tool shortages');
    const [{ id: storeroomId }] = (await admin.call(storerooms.list, {})).rows;
    await admin.call(stores.receive, { storeroomId, lines: [{ productId, quantity: short }] });
    await expect(area).toContainText('No open order is short of a tool');
    expect((await admin.call(productionOrders.get, { id: orderId })).toolShort).toBe(false);
  });
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('the shortage is worded on each page', async ({ page, demo }) => {
    const admin = await demo.open(page);
    const [{ orderId }] = (await admin.call(toolNeed.shortages, {})).rows;
    const pages = [
      ['order', `/production/order/detail/${orderId}`, '.order-need', '每把 40 件'],
      ['plans', `/production/plans?view=list&orderId=${orderId}`, '.ant-table-row', '缺刀：'],
      ['shortages', '/stock/shortages', '.ant-table-row', tap],
      ['alarm', '/cutlerycabinet/alarms?kind=toolShort', '.ant-table-row', '开工缺刀'],
    ];
    for (const [name, path, part, text] of pages) {
      await page.goto(demo.url + path);
      await expect(pageArea(page).locator(part)).toContainText(text);
      await pageArea(page).locator(part).scrollIntoViewIfNeeded();
      await page.screenshot({ path: test.info().outputPath(`${name}-zh.png`), animations: 'disabled' });
    }
  });
});
