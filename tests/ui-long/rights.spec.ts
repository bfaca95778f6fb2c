import { expect } from '@playwright/test';
import { menus } from '@shared/system/menus';
import { roles } from '@shared/system/roles';
import { box, unfold } from '../support/administration';
import { test } from '../support/browser';
import { button, choose, dialog, fillDialog, openMenu, pageArea, row, submitDialog } from '../support/console';

test('a role is granted exactly what is ticked, and is copied and given members', async ({ page, empty }) => {
  const admin = await empty.open(page, '/system/role');
  const entries = (await admin.call(menus.list, {})).rows;
  async function granted(roleKey: string) {
    const [{ menuIds }] = (await admin.call(roles.list, { roleKey })).rows;
    return entries
      .filter(({ menuId }) => menuIds.includes(menuId))
      .map(({ perms, path }) => perms || path)
      .sort();
  }

  await test.step('a page keeps its half-ticked parent, and needs none of its buttons', async () => {
    await button(pageArea(page), 'Add').click();
    await dialog(page).getByLabel('Select all').check();
    await expect(dialog(page).locator('.ant-tree-checkbox:not(.ant-tree-checkbox-checked)')).toHaveCount(0);
    await dialog(page).getByLabel('Select all').uncheck();
    await unfold(page, 'Administration');
    await box(page, 'Roles').click();
    await unfold(page, 'Roles');
    for (const action of ['Details', 'Add', 'Edit', 'Delete', 'Export']) await box(page, action).click();

    await fillDialog(page, { 'Role name': 'Auditor', 'Role code': 'operator' });
    await dialog(page).locator('.ant-btn-primary').click();
    await expect(dialog(page)).toContainText('“operator” is already in use');
    await submitDialog(page, { 'Role code': 'auditor' });
    expect(await granted('auditor')).toEqual(['system', 'system:role:list']);
  });

  await test.step('a copy starts from the same ticks, and without linkage a tick is one entry', async () => {
    await button(row(page, 'Auditor'), 'More').click();
    await page.getByRole('menuitem', { name: 'Copy' }).click();
    // The form tells its watchers a moment later, which `uncheck` does not wait for.
    await dialog(page).getByLabel('Link parents and children').click();
    await expect(dialog(page).getByLabel('Link parents and children')).not.toBeChecked();
    await dialog(page).getByLabel('Expand all').check();
    await box(page, 'Brands').click();
    await choose(page, dialog(page).getByLabel('Data scope'), 'Chosen organizations');
    await box(page, 'Acme').click();
    await submitDialog(page, { 'Role code': 'second' });
    expect(await granted('second')).toEqual(['cutter:brand:list', 'system', 'system:role:list']);
    await expect(row(page, 'Auditor (copy)')).toContainText('Chosen organizations');
  });

  await test.step('members are added and removed in the drawer', async () => {
    await button(row(page, 'Auditor (copy)'), 'Members').click();
    await page.getByRole('tab', { name: 'Add people' }).click();
    await button(dialog(page), 'Add').click();
    await expect(dialog(page)).toContainText('There is nobody else to add');
    await page.getByRole('tab', { name: 'Members' }).click();
    await button(dialog(page), 'Remove').click();
    await button(dialog(page), 'OK').click();
    await expect(page.getByText('Nobody holds this role yet')).toBeVisible();
  });
});

test('a page and a link that are added to the menu show in the sidebar at once', async ({ page, empty }) => {
  await empty.open(page, '/system/menu');
  await button(row(page, 'Administration'), 'Add below').click();
  await fillDialog(page, { Name: 'Takes', Component: 'crib/ledger/index', Path: 'role' });
  await dialog(page).locator('.ant-btn-primary').click();
  await expect(dialog(page)).toContainText('The path /system/role is already in use');
  await submitDialog(page, { Path: 'takes', Query: '{"action":"take"}' });

  await button(pageArea(page), 'Add').click();
  await submitDialog(page, { Link: true, Name: 'Manual', 'Web address': `${empty.url}/manual` });
  await expect(page.getByRole('navigation', { name: 'Main menu' })).toContainText('Manual');

  await openMenu(page, 'Administration', 'Takes');
  await expect(page).toHaveURL(`${empty.url}/system/takes?action=take`);
});
