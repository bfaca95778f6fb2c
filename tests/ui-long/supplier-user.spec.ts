import { expect } from '@playwright/test';
import { day } from '@shared/core/time';
import { portalStock } from '@shared/purchasing/portal';
import { demoPassword } from '@shared/system/demo';
import { test } from '../support/browser';
import { button, dialog, openMenu, pageArea, row, submitDialog } from '../support/console';
import { navigate, readinessOf, sidewaysScrolling } from '../support/page-audit';

test("an administrator gives a supplier a user, and the demo's carries out a refill without asking for anything else", async ({
  page,
  demo,
}, info) => {
  const ready = readinessOf(page);
  const shot = async (name: string) => {
    await ready();
    await page.screenshot({ path: info.outputPath(`${name}.png`), animations: 'disabled' });
  };
  await demo.open(page, '/catalogue/suppliers');
  await button(row(page, '金刃'), 'Add their user').click();
  await shot('add');
  await submitDialog(page, { 'Login ID': 'jinren', Password: demoPassword });
  expect((await (await demo.as('jinren')).call(portalStock.list, {})).rows[0].supplierName).toContain('金刃');

  const refused: string[] = [];
  await demo.open(page, '/', 'supplier');
  page.on('response', async (response) => {
    const reply = await response.json().catch(() => undefined);
    if (reply?.code === 403) refused.push(response.url());
  });
  await page.reload();
  await expect(page).toHaveURL(/\/portal\/stock$/);
  await expect(row(page).first()).toBeVisible();
  await shot('stock');
  await pageArea(page).getByRole('tab', { name: 'Stock by slot and storeroom' }).click();
  await shot('places');
  for (const title of ['Use', 'Orders placed with us', 'Our statement']) {
    await openMenu(page, title);
    await shot(title);
    expect(await sidewaysScrolling(page)).toEqual([]);
  }
  // This month may have only just begun.
  await page.goto(`${demo.url}/portal/statement?month=${new Date(Date.now() - 31 * day).toISOString().slice(0, 7)}`);
  await pageArea(page).getByRole('button', { name: 'Print' }).click();
  await expect(dialog(page).locator('.supplier-sheet')).toBeVisible();
  await shot('sheet');
  await page.keyboard.press('Escape');

  await openMenu(page, 'Refill orders');
  await button(row(page), 'Carry out').click();
  for (const step of ['Accept', 'Start']) await button(dialog(page), step).click();
  await expect(button(dialog(page), 'Load all')).toBeVisible();
  await shot('refill');
  await button(dialog(page), 'Load').click();
  await expect(page.getByRole('dialog')).toHaveCount(2);
  await submitDialog(page);
  await expect(button(dialog(page), 'Load all')).toBeHidden();
  await button(dialog(page), 'Finish').click();
  await expect(row(page, 'Finished')).toBeVisible();

  await page.goto(`${demo.url}/user/profile`);
  await expect(pageArea(page)).toContainText("Supplier's user");
  await shot('profile');
  await button(page, 'Language').click();
  await page.getByRole('menuitem', { name: '简体中文' }).click();
  for (const name of ['stock', 'orders', 'statement']) {
    await navigate(page, `/portal/${name}`);
    await shot(`${name}-zh`);
  }
  expect(refused).toEqual([]);
});
