import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { test } from '../support/browser';
import { button, row, signInByForm, slot } from '../support/console';
import { readSheet } from '../support/sheets';

test('a browser signs in, keeps its token but no password in cookies, and downloads an export', async ({
  page,
  demo,
}) => {
  await page.goto(`${demo.url}/catalogue/brands`);
  await page.getByLabel('Remember password').check();
  await signInByForm(page, '13800001002', 'demo1234');
  await expect(row(page)).toHaveCount(4);

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);

  expect(download.suggestedFilename()).toBe('Brands.xlsx');
  expect(readSheet(readFileSync(await download.path())).rows).toHaveLength(4);
  const cookies = await page.context().cookies();
  expect(cookies.map(({ name }) => name)).toEqual(expect.arrayContaining(['Admin-Token', 'Admin-Expires-In']));
  expect(JSON.stringify(cookies)).not.toContain('demo1234');
});

test("someone else's take shows at once, also after the server has been away", async ({ page, demo }) => {
  const admin = await demo.open(page, '/cutlerycabinet/slots');
  const [{ id, position, onHand, maxQty }] = (
    await admin.call(slots.list, { cabinetId: 1, orderByColumn: 'onHand', isAsc: 'desc' })
  ).rows;
  await expect(slot(page, position)).toContainText(`${onHand}/${maxQty}`);

  await admin.call(tools.take, { slotId: id, quantity: 1 });
  await expect(slot(page, position)).toContainText(`${onHand - 1}/${maxQty}`);

  await demo.stop();
  await expect(page.getByText('The connection to the server is lost')).toBeVisible();
  await demo.start();
  await admin.call(tools.take, { slotId: id, quantity: 1 });
  await expect(slot(page, position)).toContainText(`${onHand - 2}/${maxQty}`);
  await expect(page.getByText('The connection to the server is lost')).toBeHidden();
});
