import { expect } from '@playwright/test';
import { orgs } from '@shared/system/orgs';
import { box, chooseOrg, unfold } from '../support/administration';
import { test } from '../support/browser';
import { button, choose, dialog, openPage, pageArea, row, signInByForm, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';

test('a new organization, role and user: that user sees exactly the granted menus, buttons and rows', async ({
  page,
  empty,
}) => {
  const admin = await empty.open(page, '/system/dept');
  await button(pageArea(page), 'Add below').click();
  await submitDialog(page, { Name: 'Grinding' });

  await openPage(page, 'Roles');
  await button(pageArea(page), 'Add').click();
  await unfold(page, 'Set-up');
  await unfold(page, 'Places');
  await box(page, 'Cabinets').click();
  await unfold(page, 'Cabinets');
  for (const action of ['Add', 'Delete', 'Export', 'Link']) await box(page, action).click();
  await choose(page, dialog(page).getByLabel('Data scope'), 'Own organization');
  await submitDialog(page, { 'Role name': 'Cabinet keeper', 'Role code': 'keeper' });

  await openPage(page, 'Users');
  await button(pageArea(page), 'Add').click();
  await chooseOrg(page, 'Grinding');
  await choose(page, dialog(page).getByLabel('Roles'), 'Cabinet keeper');
  await submitDialog(page, { 'Login ID': 'kim', 'Full name': 'Kim', Password: 'a long password' });

  const [company, grinding] = (await admin.call(orgs.list, {})).rows.map(({ deptId }) => deptId);
  const given = givenCrib(admin, company);
  await given.cabinet({ name: 'Of the company' });
  await given.cabinet({ name: 'Of the grinders', orgId: grinding });

  await button(page, 'admin').click();
  await page.getByRole('menuitem', { name: 'Log out' }).click();
  await button(dialog(page), 'OK').click();
  await signInByForm(page, 'kim', 'a long password');

  await expect(row(page)).toHaveText([/Of the grinders/]);
  await expect(page.getByRole('navigation', { name: 'Main menu' }).getByRole('menuitem')).toHaveText(['Cabinets']);
  // The first is the star that saves a view.
  await expect(pageArea(page).locator('.list-toolbar').getByRole('button')).toHaveText(['', 'Columns']);
  await expect(row(page).getByRole('button')).toHaveText(['Edit']);
  await page.goto(`${empty.url}/system/user`);
  await expect(page).toHaveURL(/\/401$/);
});
