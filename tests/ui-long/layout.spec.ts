import AxeBuilder from '@axe-core/playwright';
import { devices, expect, type Page } from '@playwright/test';
import { test } from '../support/browser';
import { button, dialog, openPage, pageArea } from '../support/console';

const sidebar = (page: Page) => page.getByRole('navigation', { name: 'Main menu' });
const menuItem = (page: Page, name: string) => page.getByRole('menuitem', { name, exact: true });
const navbarButton = (page: Page, name: string) => button(page.locator('.navbar-tools'), name);
const isFullscreen = (page: Page) => page.evaluate('!!document.fullscreenElement');
const sizeOf = (page: Page, name: string) =>
  page.evaluate(`getComputedStyle(document.querySelector('.layout')).getPropertyValue('${name}')`);

/** In pixels, however it is added up. */
const headerHeight = (page: Page) =>
  page.evaluate(`CSSNumericValue.parse(getComputedStyle(document.querySelector('.layout'))
    .getPropertyValue('--header-height')).to('px').toString()`);

async function fromUserMenu(page: Page, item: string) {
  await page.locator('.user-menu').click();
  await menuItem(page, item).click();
}

/** Changes what the real server answers to a call. */
const amend = (page: Page, path: string, change: (body) => void) =>
  page.route(`**/api${path}`, async (route) => {
    const body = await (await route.fetch()).json();
    change(body);
    await route.fulfill({ json: body });
  });

async function expectAccessible(page: Page) {
  await expect(async () => {
    const { violations } = await new AxeBuilder({ page }).analyze();
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(grave.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }).toPass({ timeout: 30_000 });
}

const meta = (title: string) => ({ title, icon: 'guide', noCache: false });

test.afterEach(({ page }) => page.unrouteAll({ behavior: 'ignoreErrors' }));

test('the sidebar and the search reach every page of the menu', async ({ page, empty }) => {
  const manual = `${empty.url}/api/health`;
  await amend(page, '/system/menu/getRouters', ({ data }) =>
    data.push(
      { path: manual, hidden: false, component: 'Layout', meta: meta('Handbook') },
      { path: '/secret', hidden: true, component: 'secret', meta: meta('Zzyzx') },
    ),
  );
  await empty.open(page);
  const search = dialog(page).getByRole('combobox');
  async function expectNewWindow(open: () => Promise<void>) {
    const [opened] = await Promise.all([page.context().waitForEvent('page'), open()]);
    await expect(opened).toHaveURL(manual);
    await opened.close();
  }

  await test.step('one directory is open at a time, and the breadcrumb follows the page', async () => {
    await openPage(page, 'Brands');
    await expect(menuItem(page, 'Tool crib')).toHaveAttribute('aria-expanded', 'false');
    await expect(page.getByRole('navigation', { name: 'Current location' })).toHaveText('Set-up/Products/Brands');
    await expectNewWindow(() => menuItem(page, 'Handbook').click());
    await sidebar(page).getByRole('link', { name: 'Home' }).click();
    await expect(page).toHaveURL(`${empty.url}/index`);
  });

  await test.step('a closed sidebar offers its pages in pop-ups', async () => {
    await button(page, 'Close the sidebar').click();
    await expect(sidebar(page)).toHaveCSS('width', '56px');
    await menuItem(page, 'Stock').hover();
    await menuItem(page, 'Ledger').click();
    await expect(page.locator('.navbar-trail')).toContainText('Ledger');
  });

  await test.step('the search forgives a slip, knows paths, and leaves out hidden pages', async () => {
    await page.keyboard.press('Control+k');
    await expect(search).toBeFocused();
    await expectAccessible(page);
    await search.fill('Zzyzx');
    await expect(page.getByText('Nothing matches')).toBeVisible();
    await search.fill('/catalogue/prod');
    await expect(page.getByRole('option').first()).toContainText('Products');
    await search.fill('Purchase list');
    await expect(page.getByRole('option').first()).toContainText('What to buy');
    await search.fill('brnds');
    await expect(page.getByRole('option').first()).toContainText('Brands');
    await search.press('Enter');
    await expect(page).toHaveURL(/\/catalogue\/brands$/);

    await button(page, 'Find or scan anything').click();
    await search.fill('handbook');
    await expectNewWindow(() => page.getByRole('option', { name: 'Handbook' }).click());
    await expect(page).toHaveURL(/\/catalogue\/brands$/);
  });

  await test.step('the language changes in place, and pinyin initials then find a page', async () => {
    await page.getByRole('textbox', { name: 'Brand name' }).fill('half typed');
    await button(page, 'Language').click();
    await menuItem(page, '简体中文').click();
    await expect(page.locator('.navbar-trail')).toContainText('品牌');
    await expect(page.getByRole('textbox', { name: '品牌名称' })).toHaveValue('half typed');
    await page.keyboard.press('Control+k');
    await search.fill('cjdp');
    await expect(page.getByRole('option').first()).toContainText('车间大屏');
    await search.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await expect(search).toBeVisible();
    await search.press('Enter');
    await expect(page).toHaveURL(/\/kanban\/bigScreen$/);
  });
});

test('the badge counts only the queues that a user may see, and announces a rise', async ({ page, empty }) => {
  let totals = { djdQty: 1, djhQty: 2, dzjQty: 3, drkQty: 4 };
  let hasRoot = false;
  let rights = {};
  let asked = 0;
  await page.route('**/api/produce/prdAnalyse/getRemindTotal', (route) => {
    asked += 1;
    return route.fulfill({ json: { code: 200, data: totals } });
  });
  await amend(page, '/system/menu/getRouters', (body) => {
    body.data = body.data.filter(({ path }) => hasRoot || path !== '/');
  });
  await amend(page, '/system/user/getInfo', (body) => Object.assign(body, rights));
  const notice = page.getByText('New work is waiting');
  const badge = (total: number) => button(page, `Reminders: ${total} waiting`);
  const queues = page.locator('.reminder');
  await page.clock.install();

  await test.step('a menu without the root path has no badge and no polling', async () => {
    await empty.open(page);
    await expect(page.getByText('First steps')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Reminders' })).toHaveCount(0);
    expect(asked).toBe(0);
  });

  await test.step('an administrator sees all four, and each opens its list', async () => {
    hasRoot = true;
    await page.reload();
    await expect(notice).toBeVisible();
    await expect(sidebar(page).getByRole('link', { name: 'Home' })).toHaveAttribute('href', '/index');
    for (const [name, path] of [
      ['Waiting to accept 1', '/workorder/workorder/wait'],
      ['Waiting to plan 2', '/production/order/order?status=1'],
      ['Waiting for quality check 3', '/production/quality/addQuality'],
      ['Waiting for stock-in 4', '/production/stock/addStock'],
    ]) {
      await badge(10).click();
      await menuItem(page, name).click();
      await expect(page).toHaveURL(empty.url + path);
      await expect(queues.first()).toBeHidden();
    }
  });

  await test.step('anyone else sees their own, and a fall is not announced', async () => {
    rights = { roles: ['inspector'], permissions: ['production:addQuality:list'] };
    await page.goto(`${empty.url}/index`);
    await badge(3).click();
    await expect(queues).toHaveText(['Waiting for quality check 3']);
    await expect(notice).toBeHidden();
  });

  await test.step('two minutes later a rise shows', async () => {
    totals = { ...totals, dzjQty: 5 };
    await page.clock.fastForward(120_000);
    await expect(badge(5)).toBeVisible();
    await expect(notice).toBeVisible();
  });
});

test('the app-download dialog shows a code for an address, and says where to set a missing one', async ({
  page,
  empty,
}) => {
  let rights = {};
  await amend(page, '/system/user/getInfo', (body) => {
    body.factory.cncAppUrl = `${empty.url}/cnc.apk`;
    Object.assign(body, rights);
  });
  await empty.open(page);
  await button(page, 'App download').click();
  await expect(dialog(page)).toHaveCSS('width', '460px');
  await expect(page.getByRole('img', { name: 'QR code for the CNC app' })).toBeVisible();
  await expect(page.getByRole('figure', { name: 'ITC app' })).toContainText('sys.app.itcDownloadUrl');
  await expect(page.locator('.terminal-code')).toContainText('This address works only on this computer');
  await expectAccessible(page);

  rights = { roles: ['operator'], permissions: [] };
  await page.reload();
  await button(page, 'App download').click();
  await expect(page.getByRole('figure', { name: 'ITC app' })).toContainText('Ask an administrator');
});

test('on a PC only the two boards go full screen, and there is always a way out', async ({ page, empty }) => {
  async function enter() {
    await navbarButton(page, 'Full screen').click();
    await expect(page.locator('.sidebar, .navbar, .tab-bar')).toHaveCount(0);
    expect(await isFullscreen(page)).toBe(true);
  }
  async function expectLeft() {
    await expect(sidebar(page)).toBeVisible();
    await expect.poll(() => isFullscreen(page)).toBe(false);
  }

  await empty.open(page, '/kanban/main');
  await enter();
  expect([await sizeOf(page, '--sidebar-width'), await headerHeight(page)]).toEqual(['0px', '0px']);
  await button(page, 'Exit full screen').click();
  await expectLeft();

  await openPage(page, 'Brands');
  await navbarButton(page, 'Full screen').click();
  await expect(page.getByText('This page does not support full screen')).toBeVisible();
  const f11 =
    "!document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'F11', bubbles: true, cancelable: true }))";
  expect(await page.evaluate(f11)).toBe(true);
  await expectLeft();

  await openPage(page, 'Wall screen');
  await expect(page.locator('.wall')).toBeVisible();
  await enter();
  await expect(button(page, 'Exit full screen')).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expectLeft();
  await enter();
  await page.goBack();
  await expectLeft();

  await page.goForward();
  await page.evaluate("Object.defineProperty(document, 'fullscreenEnabled', { value: false })");
  await button(page.locator('.wall'), 'Full screen').click();
  await expect(page.getByText('This browser does not support this operation')).toBeVisible();
});

test('layout settings apply at once and survive a reload', async ({ page, empty }) => {
  await empty.open(page, '/catalogue/brands');
  await expect(page.locator('.tab-bar')).toBeVisible();
  await expect(sidebar(page)).toHaveCSS('background-color', 'rgb(0, 21, 41)');
  await expect(page.locator('.layout-header')).toHaveCSS('position', 'static');

  await button(page, 'Layout size').click();
  await menuItem(page, 'Mini').click();
  await expect(page.getByText('Switch successful')).toBeVisible();

  await fromUserMenu(page, 'Layout settings');
  await page.getByRole('radio', { name: 'Light' }).check();
  await page.getByRole('radio', { name: '#11a983' }).check();
  expect(await sizeOf(page, '--accent')).toBe('#11a983');
  for (const name of ['Tab bar', 'Fixed header', 'Logo']) await page.getByRole('switch', { name }).click();
  await expectAccessible(page);
  await button(page, 'Custom colour').click();
  await page.locator('.ant-color-picker-hex-input input').fill('aa3377');

  async function expectChosen() {
    await expect(sidebar(page)).toHaveCSS('background-color', 'rgb(255, 255, 255)');
    await expect(page.locator('.tab-bar, .sidebar-logo')).toHaveCount(0);
    await expect(page.locator('.layout-header')).toHaveCSS('position', 'sticky');
    await expect(page.locator('.query-buttons .ant-btn-primary')).toHaveCSS('height', '24px');
    expect([await sizeOf(page, '--accent'), await headerHeight(page)]).toEqual(['#aa3377', '48px']);
  }
  await expectChosen();
  await page.reload();
  await expectChosen();

  await fromUserMenu(page, 'Personal centre');
  await expect(page).toHaveURL(/\/user\/profile$/);
});

test('under 992 px the sidebar is a drawer, and a list fits a phone’s width', async ({ page, empty }) => {
  await page.setViewportSize({ width: 992, height: 768 });
  await empty.open(page);
  await expect(sidebar(page)).toHaveCSS('width', '211px');
  await page.setViewportSize({ width: 991, height: 768 });
  await expect(sidebar(page)).toBeHidden();
  expect(await sizeOf(page, '--sidebar-width')).toBe('0px');

  await page.setViewportSize({ width: 360, height: 740 });
  await button(page, 'Open the sidebar').click();
  await openPage(page, 'Products');
  await expect(sidebar(page)).toBeHidden();
  for (const control of [pageArea(page).getByLabel('Product name').first(), button(pageArea(page), 'Search')])
    await expect(control).toBeInViewport({ ratio: 1 });
  await expect(page.locator('.user-menu')).toBeInViewport({ ratio: 1 });
  await expect(page.locator('.layout-column')).toHaveJSProperty('scrollWidth', 360);

  await page.setViewportSize({ width: 1366, height: 768 });
  await expect(sidebar(page)).toHaveCSS('width', '211px');
});

test.describe('on a phone', () => {
  const { userAgent, viewport } = devices['Pixel 7'];
  test.use({ userAgent, viewport, hasTouch: true });

  test('only the page shows, and one button leads to the rest', async ({ page, empty }) => {
    await empty.open(page);
    await expect(page.getByText('First steps')).toBeVisible();
    // As wide as a tablet: the device decides, not the width.
    await page.setViewportSize({ width: 1194, height: 834 });
    await expect(page.locator(':is(.sidebar, .navbar, .tab-bar):visible')).toHaveCount(0);
    await page.setViewportSize(viewport);

    await button(page, 'Open the menu').tap();
    await expect(button(page, 'Language')).toBeVisible();
    await navbarButton(page, 'Full screen').tap();
    await expect.poll(() => isFullscreen(page)).toBe(true);
    await openPage(page, 'Brands');
    await expect(sidebar(page)).toBeHidden();
    expect(await isFullscreen(page)).toBe(true);

    await button(page, 'Open the menu').tap();
    await fromUserMenu(page, 'Log out');
    await button(page, 'OK').tap();
    await expect(page).toHaveURL(/\/login/);
  });
});
