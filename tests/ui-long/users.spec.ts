import { expect } from '@playwright/test';
import { configuration } from '@shared/system/configuration';
import { session } from '@shared/system/session';
import { chooseOrg } from '../support/administration';
import { test } from '../support/browser';
import { button, dialog, fillDialog, openPage, pageArea, row, submitDialog } from '../support/console';

test('an administrator adds a workshop, approves a newcomer into it, and disables them', async ({ page, empty }) => {
  const admin = await empty.open(page, '/system/dept');
  const password = 'their password';
  const [open] = (await admin.call(configuration.list, { configKey: 'sys.account.registerUser' })).rows;
  await admin.call(configuration.edit, { ...open, configValue: 'true' });
  await admin.call(session.register, { username: 'newcomer', nickName: 'Sam', password });

  await button(pageArea(page), 'Add below').click();
  await submitDialog(page, { Name: '铣削车间' });
  await expect(row(page, '铣削车间')).toBeVisible();

  await openPage(page, 'Users');
  await page.getByLabel('Only accounts awaiting approval (1)').check();
  await expect(row(page)).toHaveCount(1);
  await button(row(page), 'Approve').click();
  await chooseOrg(page, 'xxcj');
  await fillDialog(page, { Roles: { choose: 'Operator' }, 'Login ID': 'admin' });
  await dialog(page).getByLabel('Login ID').press('Enter');
  await expect(dialog(page)).toContainText('is already in use');
  await submitDialog(page, { 'Login ID': 'sam' });

  await page.getByLabel('Only accounts awaiting approval (0)').click();
  await expect(row(page)).toHaveCount(2);
  await pageArea(page).getByRole('complementary').getByText('铣削车间').click();
  await expect(row(page)).toHaveText([/sam.*铣削车间.*Operator/]);
  await empty.as('sam', password);

  await row(page).getByRole('switch').click();
  await button(dialog(page), 'OK').click();
  await expect(row(page).getByRole('switch')).not.toBeChecked();
});
