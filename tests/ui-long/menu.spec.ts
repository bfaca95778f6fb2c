import { expect, type Page } from '@playwright/test';
import { demoPassword } from '@shared/system/demo';
import { menus } from '@shared/system/menus';
import { roles } from '@shared/system/roles';
import { test } from '../support/browser';
import {
  button,
  dialog,
  fillDialog,
  openMenu,
  openPage,
  pageArea,
  signInByForm,
  submitDialog,
  viewBar,
} from '../support/console';

const sidebar = (page: Page) => page.getByRole('navigation', { name: 'Main menu' });
const bar = (page: Page) => page.getByRole('navigation', { name: 'Open pages' });
const view = (page: Page, name: string) => viewBar(page).getByRole('link', { name, exact: true });

test("an entry's views share one tab, which comes back to the last one, and each keeps what was typed", async ({
  page,
  demo,
}) => {
  await demo.open(page, '/catalogue/brands');
  await expect(viewBar(page).getByRole('link')).toHaveText(['Products', 'Categories', 'Brands']);
  await expect(sidebar(page).locator('.ant-menu-item-selected')).toHaveText('Products');
  await button(pageArea(page), 'Add').click();
  await fillDialog(page, { 'Brand name': 'Half typed' });

  await view(page, 'Categories').click();
  await expect(page.locator('.navbar-trail')).toHaveText('Set-up/Products/Categories');
  await openPage(page, 'Suppliers');
  await expect(viewBar(page)).toHaveCount(0);
  await expect(bar(page).locator('.tab-title')).toHaveText(['Overview', 'Dashboard', 'Products', 'Suppliers']);
  await button(bar(page), 'Products').click();
  await expect(view(page, 'Categories')).toHaveAttribute('aria-current', 'page');

  await view(page, 'Brands').click();
  await expect(dialog(page).getByLabel('Brand name')).toHaveValue('Half typed');
  await openMenu(page, 'Suppliers', 'Products');
  await expect(view(page, 'Brands')).toHaveAttribute('aria-current', 'page');

  await test.step('closing the tab asks about a view that is not showing, and closes them all', async () => {
    await view(page, 'Products').click();
    await button(bar(page), 'Close Products').click();
    await expect(dialog(page)).toContainText('Brands');
    await button(page, 'Discard').click();
    await expect(bar(page).locator('.tab-title')).toHaveText(['Overview', 'Dashboard', 'Suppliers']);
  });

  await test.step("a page's own views take the far end of the same row", async () => {
    await openPage(page, 'Finished goods');
    const own = pageArea(page).getByRole('tab').last();
    await own.click();
    await expect(own).toHaveAttribute('aria-selected', 'true');
    const [row, tab] = [await viewBar(page).boundingBox(), await own.boundingBox()];
    expect(tab.y).toBeGreaterThanOrEqual(row.y);
    expect(tab.y + tab.height).toBeLessThanOrEqual(row.y + row.height);
  });
});

test('signing in leads to where the work is, unless an address was asked for, and a short menu has no groups', async ({
  page,
  demo,
}) => {
  async function signIn(username: string, from = '/') {
    await page.context().clearCookies();
    await page.goto(demo.url + from);
    await signInByForm(page, username, demoPassword);
  }
  for (const [username, start] of [
    ['supervisor', '/index'],
    ['attendant', '/cutlerycabinet/counter'],
    ['planner', '/production/order/order'],
    ['storekeeper', '/stock/stores'],
    ['inspector', '/production/quality/addQuality'],
    ['operator', '/production/output'],
  ]) {
    await signIn(username);
    await expect(page).toHaveURL(demo.url + start);
  }
  await expect(sidebar(page).getByRole('menuitem')).toHaveText([
    'Overview',
    'Schedule',
    'Output',
    'Counter',
    'Cabinets',
  ]);

  await signIn('inspector', '/production/order/order');
  // The one view of Orders that an inspector has stands for itself.
  await expect(sidebar(page).locator('.ant-menu-item-selected')).toHaveText('Production orders');
  await expect(viewBar(page)).toHaveCount(0);
});

test("the cabinets' pages still open without a cabinet, and join the menu with the first one", async ({
  page,
  empty,
}) => {
  await empty.open(page, '/cutlerycabinet/slots');
  await expect(pageArea(page)).toContainText('This page is for tool cabinets, and there are none');
  await openMenu(page, 'Tool crib');
  const entry = sidebar(page).getByRole('menuitem', { name: 'Cabinets' });
  await expect(sidebar(page).getByRole('menuitem', { name: 'Counter' })).toBeVisible();
  await expect(entry).toHaveCount(0);

  await openPage(page, 'Cabinets');
  await button(pageArea(page), 'Add').first().click();
  await submitDialog(page, { 'Cabinet name': 'First', 'Serial number': 'C-1' });

  await openMenu(page, 'Tool crib');
  await expect(entry).toBeVisible();
});

test('a page that is withdrawn while it is open says so, and comes back with the right', async ({ page, demo }) => {
  const admin = await demo.as('admin');
  const [{ roleId: id }] = (await admin.call(roles.all, {})).filter(({ roleKey }) => roleKey === 'inspector');
  const role = await admin.call(roles.get, { id });
  const entries = (await admin.call(menus.list, {})).rows;

  // The console knows the second of these by itself, and the first only from the menu.
  for (const [path, subject] of [
    ['/production/trace', 'production:trace'],
    ['/production/quality/addQuality', 'production:addQuality'],
  ]) {
    await demo.open(page, path, 'inspector');
    await expect(pageArea(page).locator('.panel').first()).toBeVisible();
    const taken = entries.filter(({ perms }) => perms.startsWith(subject)).map(({ menuId }) => menuId);
    await admin.call(roles.edit, {
      ...role,
      version: null,
      menuIds: role.menuIds.filter((one) => !taken.includes(one)),
    });
    await expect(page.getByText('Your right to this page was removed')).toBeVisible();
    await admin.call(roles.edit, { ...role, version: null });
    await expect(pageArea(page).locator('.panel').first()).toBeVisible();
  }
});
