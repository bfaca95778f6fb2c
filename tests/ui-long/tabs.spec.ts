import { expect, type Page } from '@playwright/test';
import { test } from '../support/browser';
import { button, dialog, fillDialog, openPage, pageArea, row, signInByForm } from '../support/console';

const bar = (page: Page) => page.getByRole('navigation', { name: 'Open pages' });
const expectTabs = (page: Page, titles: string[]) => expect(bar(page).locator('.tab-title')).toHaveText(titles);
const expectCurrent = (page: Page, title: string) => expect(bar(page).locator('[aria-current=page]')).toHaveText(title);

async function tabMenu(page: Page, title: string, action: string) {
  await button(bar(page), title).click({ button: 'right' });
  await page.getByRole('menuitem', { name: action }).click();
  await expect(page.getByRole('menuitem', { name: action })).toHaveCount(0);
}

test('a tab keeps its filters, page, scroll position and half-filled form, until it is closed', async ({
  page,
  demo,
}) => {
  await page.setViewportSize({ width: 1366, height: 560 });
  await demo.open(page, '/catalogue/products?kind=consumable');
  const specification = pageArea(page).getByRole('search').getByLabel('Specification');
  const rows = pageArea(page).locator('.ant-table-body');
  const column = page.locator('.layout-column');
  await button(pageArea(page), 'Reset').click();
  await specification.fill('Φ');
  await specification.press('Enter');
  await expect(row(page).first()).toContainText('Φ');
  await pageArea(page).getByTitle('2', { exact: true }).click();
  await expect(pageArea(page).locator('[aria-busy=true]')).toHaveCount(0);
  await rows.evaluate((element) => (element.scrollTop = 150));
  await button(pageArea(page), 'Add').click();
  await fillDialog(page, { 'Product name': 'Half typed' });

  await openPage(page, 'Slot grid');
  await expect(pageArea(page).locator('.slot').first()).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await column.evaluate(
    (element) => new Promise((scrolled) => (element.addEventListener('scroll', scrolled), (element.scrollTop = 20))),
  );

  await test.step('changing the language keeps everything too', async () => {
    await button(page, 'Language').click();
    await page.getByRole('menuitem', { name: '简体中文' }).click();
    await expect(page.locator('.tab-title').last()).toHaveText('刀具柜');
    await button(page, '语言').click();
    await page.getByRole('menuitem', { name: 'English' }).click();
    await column.evaluate(
      (element) => new Promise((scrolled) => (element.addEventListener('scroll', scrolled), (element.scrollTop = 40))),
    );
  });

  await button(bar(page), 'Products').dispatchEvent('click');
  await expect(dialog(page).getByLabel('Product name')).toHaveValue('Half typed');
  await expect(specification).toHaveValue('Φ');
  await expect(pageArea(page).locator('.ant-pagination-item-active')).toHaveText('2');
  expect(await rows.evaluate((element) => element.scrollTop)).toBe(150);
  await button(bar(page), 'Cabinets').click();
  await expect.poll(() => column.evaluate((element) => element.scrollTop)).toBe(40);

  await test.step('closing or refreshing a tab with a changed form asks first', async () => {
    await button(bar(page), 'Close Products').click();
    await button(page, 'Keep editing').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await tabMenu(page, 'Products', 'Refresh');
    await Promise.all([page.waitForResponse(/product\/list/), button(page, 'Discard').click()]);
    await expectCurrent(page, 'Products');
    // As after a reload, the filters come back from the address.
    await expect(specification).toHaveValue('Φ');
    await expect(page.getByRole('dialog')).toHaveCount(0);

    await button(bar(page), 'Close Products').click();
    await openPage(page, 'Products');
    await expect(specification).toHaveValue('');
  });
});

test("the tab bar's menu closes one, the others or all, never a pinned tab, and signing out closes everything", async ({
  page,
  empty,
}) => {
  const pinned = ['Overview', 'Dashboard'];
  await empty.open(page);
  async function openThree() {
    for (const title of ['Products', 'Suppliers', 'Parts']) await openPage(page, title);
    await expectTabs(page, [...pinned, 'Products', 'Suppliers', 'Parts']);
  }
  await openThree();

  await tabMenu(page, 'Suppliers', 'Close current');
  await expectCurrent(page, 'Parts');
  await button(bar(page), 'Parts').click({ button: 'middle' });
  await expectTabs(page, [...pinned, 'Products']);
  await expectCurrent(page, 'Products');

  await openThree();
  await tabMenu(page, 'Suppliers', 'Close others');
  await expectTabs(page, [...pinned, 'Suppliers']);
  await expectCurrent(page, 'Suppliers');

  await tabMenu(page, 'Dashboard', 'Close all');
  await expectTabs(page, pinned);
  await expect(pageArea(page).getByText('First steps')).toBeVisible();
  await button(bar(page), 'Dashboard').click({ button: 'right' });
  await expect(page.getByRole('menuitem', { name: 'Close current' })).toBeDisabled();
  await page.keyboard.press('Escape');

  await openThree();
  await button(page, 'admin').click();
  await page.getByRole('menuitem', { name: 'Log out' }).click();
  await button(page, 'OK').click();
  await signInByForm(page, 'admin', 'demo1234');
  await expect(bar(page)).toContainText('Dashboard');
  await expect(bar(page)).not.toContainText('Products');
});

test('a page that fails shows a panel in its own tab, and the other tabs go on working', async ({ page, empty }) => {
  await page.route('**/cutter-tool/dashboard', (route) =>
    route.fulfill({ json: { code: 200, data: { steps: null } } }),
  );
  await empty.open(page, '/cutlerycabinet/index');
  await expect(pageArea(page)).toContainText('Something went wrong on this page');

  await page.unrouteAll();
  await openPage(page, 'Brands');
  await expect(pageArea(page)).toContainText('No brands yet');
  await button(bar(page), 'Dashboard').click();
  await button(page, 'Reload this page').click();

  await expect(page.getByText('First steps')).toBeVisible();
});
