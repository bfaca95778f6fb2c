import { expect } from '@playwright/test';
import { movements } from '@shared/crib/movements';
import { test } from '../support/browser';
import { button, dialog, fillDialog, openPage, pageArea, row, signInByForm } from '../support/console';

const repeatClickTime = 500;

test('what is booked is what was typed, however quickly or oddly', async ({ page, demo }) => {
  const admin = await demo.open(page, '/stock/inventory');
  const take = button(row(page).first(), 'Take');
  await take.focus();
  await take.press('Enter');
  await button(dialog(page), 'Cancel').press('Enter');
  await expect(take).toBeFocused();
  // Held long enough not to count as a double click.
  await take.click({ delay: repeatClickTime });

  await test.step('a number that cannot be meant is refused, in the current language, and never adjusted', async () => {
    for (const [typed, refusal] of [
      ['-5', 'must be at least 1'],
      ['1,5', 'must be a number'],
    ]) {
      await fillDialog(page, { Quantity: typed });
      await page.keyboard.press('Enter');
      await expect(dialog(page)).toContainText(`Quantity ${refusal}`);
    }
    await button(page, 'Language').click();
    await page.getByRole('menuitem', { name: '简体中文' }).click();
    await expect(dialog(page)).toContainText('数量必须是数字');
    await button(page, '语言').click();
    await page.getByRole('menuitem', { name: 'English' }).click();
    await fillDialog(page, { Quantity: '２' });
  });

  await test.step('the field has the focus again after a visit to another tab', async () => {
    await button(page.locator('.tab-bar'), 'Dashboard').click();
    await button(page.locator('.tab-bar'), 'Cabinets').click();
    await expect(dialog(page).getByLabel('Quantity')).toBeFocused();
  });

  await test.step("a scanner's Enter waits for the search, and chooses the person scanned", async () => {
    await dialog(page).getByLabel('For').click();
    await expect(page.locator('.ant-select-item-option').first()).toBeVisible();
    await page.keyboard.type('ht1028\n');
    await expect(dialog(page)).toContainText('许宏');
    await dialog(page).getByLabel('Quantity').press('Enter');
    await expect(page.getByRole('dialog')).toHaveCount(0);
    expect((await admin.call(movements.list, {})).rows[0]).toMatchObject({ holderName: '许宏', quantity: 2 });
  });
});

test('nothing of one page or user lingers over the next', async ({ page, demo }) => {
  await demo.open(page, '/cutlerycabinet/index');
  const total = pageArea(page).getByText(/in total/);
  const dashboard = button(page.locator('.tab-bar'), 'Dashboard');

  await test.step("a figure's list has that figure's filter and no earlier one", async () => {
    await page.getByRole('link', { name: 'Slots to refill' }).click();
    const few = await total.filter({ hasText: /^[1-9]/ }).innerText();
    await dashboard.click();
    await page.getByRole('link', { name: 'In cabinets' }).click();
    await expect(total).not.toHaveText(few);
  });

  await test.step("a row's menu and a question go with their page", async () => {
    await button(row(page).first(), 'More').click();
    await expect(page.getByRole('menuitem', { name: 'Disable' })).toBeVisible();
    await page.goBack();
    await expect(page.getByRole('menuitem', { name: 'Disable' })).toBeHidden();
    await openPage(page, 'Brands');
    await button(row(page).first(), 'Delete').click();
    await expect(dialog(page)).toContainText('Delete');
    await page.goBack();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });

  await test.step('logging out names unsaved forms, and the next user starts on their own home page', async () => {
    await openPage(page, 'Brands');
    await button(pageArea(page), 'Add').click();
    await fillDialog(page, { 'Brand name': 'Half typed' });
    await button(page, '周文斌').click();
    await page.getByRole('menuitem', { name: 'Log out' }).click();
    await expect(dialog(page)).toContainText('Discard what you have typed in “Brands”?');
    await button(dialog(page), 'OK').click();
    await expect(page).toHaveURL(`${demo.url}/login`);
    await signInByForm(page, 'operator', 'demo1234');
    await expect(page).toHaveURL(`${demo.url}/production/output`);
  });
});
