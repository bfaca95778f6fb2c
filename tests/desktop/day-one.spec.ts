import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { button, dialog, pageArea } from '../support/console';
import { test } from '../support/desktop';
import { productSheet } from '../support/product-sheet';
import { inDatabase } from '../support/server-process';
import { workbookOf, type Rows } from '../support/sheets';
import { machineList, partList, staffList } from '../support/shop-lists';

test('a shop with shelves gets from the first launch to an audited return in 30 clicks, with its own sheets', async ({
  desktop,
}) => {
  test.slow();
  const { page } = await desktop.launch();
  const { keyboard } = page;
  let clicks = 0;
  await page.exposeFunction('countClick', () => (clicks += 1));
  const counting = `addEventListener('pointerdown', () => countClick(), true)`;
  await page.addInitScript(counting);
  await page.evaluate(counting);
  const picture = (name: string) =>
    page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  const step = (name: string) => pageArea(page).getByRole('listitem', { name, exact: true });

  await test.step('found the factory', async () => {
    await page.getByText('Start an empty factory').click();
    await button(page, 'Continue').click();
    await page.getByLabel('Company name').click({ timeout: 60_000 });
    await keyboard.type('Acme');
    await page.getByLabel('Full name').click();
    await keyboard.type('Pat');
    await page.getByLabel('Password', { exact: true }).click();
    await keyboard.type('first-password');
    await page.getByLabel('Password again').click();
    await keyboard.type('first-password');
    await keyboard.press('Enter');
    await expect(page.getByText('First steps')).toBeVisible({ timeout: 60_000 });
    await picture('first-steps');
  });

  async function importSheet(name: string, rows: Rows, foretold: string, answer?: () => Promise<void>) {
    const file = join(desktop.folder, `${name}.xlsx`);
    writeFileSync(file, workbookOf(rows));
    await button(step(name), 'Import').click();
    const chooser = page.waitForEvent('filechooser');
    await dialog(page).locator('.ant-upload-drag').click();
    await (await chooser).setFiles(file);
    // A double click on the file, in the system's own dialog.
    clicks += 1;
    await answer?.();
    await expect(dialog(page)).toContainText(foretold, { timeout: 60_000 });
    await picture(name);
    await button(dialog(page), 'Import').click();
    await expect(step(name).getByLabel('Done')).toBeVisible({ timeout: 60_000 });
  }

  await importSheet('Products and stock', productSheet, 'in pieces: 884', async () => {
    await dialog(page)
      .getByLabel(/How many pieces are in one 盒/)
      .click({ timeout: 60_000 });
    await picture('question');
    await keyboard.type('10');
  });
  await importSheet('People', staffList, 'CNC二车间');
  await importSheet('Machines', machineList, '品牌, 系统, 行程');
  await importSheet('Parts', partList, '360 s');
  await picture('imported');

  const area = pageArea(page);
  async function enter(text: string, offered: string | RegExp) {
    await keyboard.insertText(text);
    await expect(area.getByRole('list', { name: 'Matches' }).getByRole('button').first()).toContainText(offered);
    await picture(`typed ${text}`);
    await keyboard.press('Enter');
  }

  await test.step('issue a tool', async () => {
    await button(step('Issue a first tool'), 'Open the counter').click();
    await expect(area.getByLabel('Scan field')).toBeFocused();
    await enter('员工甲', '员工甲');
    await expect(area.getByRole('heading', { name: '员工甲' })).toBeVisible();
    await enter('Φ10 乙牌', /D10\*30\*75L.*A-1-16/s);
    await expect(area.getByRole('list', { name: 'Tools to book' })).toContainText('乙牌');
    await keyboard.press('Enter');
    await expect(area.getByRole('status')).toContainText('Taken: 钨钢立铣刀 D10*30*75L 4F (乙牌) × 1');
  });

  await test.step('take it back, and audit it in the same step', async () => {
    await area.locator('.counter-piles button').click();
    await area.getByRole('button', { name: /F6\s*Regrind/ }).click();
    await picture('returning');
    await keyboard.press('Enter');
    await expect(area.getByRole('status')).toContainText('Returned for regrinding');
  });

  const database = join(desktop.profile, 'data', 'factory.sqlite');
  expect(inDatabase(database, `select action, charge from movement where action <> 'opening' order by id`)).toEqual([
    { action: 'take', charge: 15_000 },
    { action: 'return', charge: 0 },
    { action: 'auditPass', charge: 0 },
  ]);
  const counts = ['product', 'bin', 'user', 'machine', 'part', 'cabinet'].map(
    (table) => `(select count(*) from ${table}) as ${table}`,
  );
  expect(inDatabase(database, `select ${counts.join()}`)).toEqual([
    { product: 22, bin: 22, user: 4, machine: 20, part: 2, cabinet: 0 },
  ]);
  test.info().annotations.push({ type: 'clicks', description: String(clicks) });
  // Four clicks for each sheet show that they are counted at all.
  expect(clicks).toBeGreaterThan(16);
  expect(clicks).toBeLessThanOrEqual(30);
});
