import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { tableIdOf } from '@shared/core/api/list';
import { movements } from '@shared/crib/movements';
import { cabinets } from '@shared/stock/cabinets';
import { savedViews } from '@shared/system/saved-views';
import { definitions } from '@shared/system/tables';
import { users } from '@shared/system/users';
import { test } from '../support/browser';
import { button, choose, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { navigate, readinessOf, seriousFindings } from '../support/page-audit';
import { readSheet } from '../support/sheets';

const paramsOf = (page: Page) => Object.fromEntries(new URL(page.url()).searchParams);
const expectParams = (page: Page, params: object) => expect.poll(() => paramsOf(page)).toEqual(params);
const searchForm = (page: Page) => pageArea(page).getByRole('search');
const filter = (page: Page, label: string) => searchForm(page).getByLabel(label, { exact: true });
const header = (page: Page, name: string) => pageArea(page).getByRole('columnheader', { name });
const steps = (page: Page) => page.evaluate(() => history.length);

async function choosePeriod(page: Page, name: string) {
  await pageArea(page).locator('.ant-picker-range input').first().click();
  await page.locator('.ant-picker-dropdown:visible').getByText(name, { exact: true }).click();
}

test("a list's filters and sort come back after a reload, Back and another tab", async ({ page, demo }) => {
  const admin = await demo.open(page, '/catalogue/brands');
  const [{ name }] = (await admin.call(brands.list, {})).rows;
  const sorted = { orderByColumn: 'productCount', isAsc: 'asc' };
  await expect(row(page).nth(1)).toBeVisible();
  const [all, before] = [await row(page).count(), await steps(page)];

  // Any quicker, and it would be a scan.
  await filter(page, 'Brand name').pressSequentially(name, { delay: 80 });
  await page.keyboard.press('Enter');
  await header(page, 'Products').click();
  await expectParams(page, { name, ...sorted });
  expect(await steps(page)).toBe(before + 1);

  await page.reload();
  await expect(row(page)).toHaveCount(1);
  await expect(filter(page, 'Brand name')).toHaveValue(name);
  await expect(header(page, 'Products')).toHaveAttribute('aria-sort', 'ascending');

  await navigate(page, '/stock/ledger');
  await expect(header(page, 'Quantity')).toBeVisible();
  await expectParams(page, {});
  await page.locator('.tab-bar .tab-title').nth(-2).click();
  await expectParams(page, { name, ...sorted });
  await button(searchForm(page), 'Reset').click();
  await expect(row(page)).toHaveCount(all);
  await page.goBack();
  await expect(row(page)).toHaveCount(1);
  await expect(filter(page, 'Brand name')).toHaveValue(name);

  await test.step('a link names its product, and what makes no sense in it is ignored', async () => {
    const [{ productId, productName }] = (await admin.call(movements.list, { pageNum: 2 })).rows;
    const ready = readinessOf(page);
    const nonsense = 'action=steal&holderId=x&orderByColumn=nothing&beginTime=2026-13-45&dates=soon&pageSize=-1';
    await page.goto(`${demo.url}/stock/ledger?productId=${productId}&${nonsense}`);
    await expect(searchForm(page)).toContainText(productName);
    await expect(row(page).first()).toContainText(productName);
    await page.goto(`${demo.url}/stock/ledger?beginTime=2020-01-01&endTime=2026-01-01`);
    await expect(row(page)).toHaveCount(20);
    await page.goto(`${demo.url}/stock/ledger?productId=987654`);
    await expect(searchForm(page)).toContainText('Not found');
    await ready();
    await expect(page.locator('.ant-message-error')).toHaveCount(0);
  });

  await test.step('the tree beside the users is in the address, and a badge number is not', async () => {
    const [{ userId, userName, deptName, deptId }] = (await admin.call(users.list, { userName: 'admin' })).rows;
    await admin.call(users.edit, { ...(await admin.call(users.get, { id: userId })).data, badge: '0099887766' });
    await page.goto(`${demo.url}/system/user`);
    await pageArea(page).getByRole('treeitem', { name: deptName }).first().click();
    await button(searchForm(page), 'Expand').click();
    await searchForm(page).getByLabel('Badge').fill('0099887766');
    await page.keyboard.press('Enter');
    await expect(row(page)).toHaveText([new RegExp(userName)]);
    await expectParams(page, { deptId: String(deptId) });
    await page.reload();
    await expect(pageArea(page).getByRole('treeitem', { selected: true })).toHaveText(deptName);
  });

  await test.step("a dialog's list neither reads the address nor writes it", async () => {
    await page.goto(`${demo.url}/system/role?keyword=nobody&orderByColumn=roleSort&isAsc=asc`);
    const address = page.url();
    await row(page).first().getByRole('button', { name: 'Members' }).first().click();
    const members = dialog(page).locator('.ant-table-row:visible');
    await expect(members.first()).toBeVisible();
    await dialog(page).getByRole('searchbox').first().fill('no such person');
    await page.keyboard.press('Enter');
    await expect(members).toHaveCount(0);
    expect(page.url()).toBe(address);
  });
});

test('a filter that has no box is announced, and can be dropped alone', async ({ page, demo }) => {
  const notice = searchForm(page).getByText('narrows this list further');
  await demo.open(page, '/stock/ledger?action=take&documentKind=workOrder&documentId=987654');
  await expect(notice).toBeVisible();
  await expect(row(page)).toHaveCount(0);
  await button(searchForm(page), 'Show the rest').click();
  await expectParams(page, { action: 'take' });
  await expect(row(page)).toHaveCount(20);
  await expect(notice).toHaveCount(0);

  await page.goto(`${demo.url}/stock/ledger?endTime=2001-01-01`);
  await expect(notice).toBeVisible();

  await page.goto(`${demo.url}/system/user?pending=true`);
  await expect(button(searchForm(page), 'Reset')).toBeVisible();
  await expect(notice).toHaveCount(0);
});

test('views, groupings, periods, the timeline and the cabinet are in the address', async ({ page, demo }) => {
  const area = pageArea(page);
  const chosen = area.locator('.ant-segmented-item-selected');
  const tab = area.locator('.views').getByRole('tab');
  const admin = await demo.open(page, '/production/plans?zoom=year&firstDay=never&view=timeline');

  await expect(chosen).toHaveText('Week');
  await page.goto(`${demo.url}/production/plans`);
  await area.getByText('Day', { exact: true }).click();
  await expectParams(page, { view: 'timeline', zoom: 'day' });
  await tab.nth(1).click();
  await expectParams(page, { view: 'list' });
  await page.reload();
  await expect(row(page).first()).toBeVisible();
  await page.goBack();
  await expect(chosen).toHaveText('Day');

  await page.goto(`${demo.url}/reports/cost`);
  await area.locator('.cost-report .ant-segmented-item').nth(2).click();
  const grouping = await area.locator('.cost-report .ant-segmented-item').nth(2).innerText();
  await choosePeriod(page, 'Last 30 days');
  await expectParams(page, { by: expect.any(String), dates: 'last30Days' });
  await page.reload();
  await expect(area.locator('.cost-report .ant-segmented-item-selected')).toHaveText(grouping);
  await searchForm(page).locator('.ant-picker-range input').first().fill('2026-01-05 to 2026-01-09');
  await page.keyboard.press('Enter');
  await expectParams(page, { by: expect.any(String), beginTime: '2026-01-05', endTime: '2026-01-09' });

  await page.goto(`${demo.url}/cutlerycabinet/index`);
  await area.locator('.dashboard-period .ant-segmented-item').first().click();
  await page.reload();
  await expect(area.locator('.dashboard-period .ant-segmented-item-selected')).toContainText('7');
  await choosePeriod(page, 'Last month');
  await expectParams(page, { dates: 'lastMonth' });

  const cabinet = (await admin.call(cabinets.options, {}))[1];
  await page.goto(`${demo.url}/cutlerycabinet/slots?cabinetId=1.5`);
  await expect(area.locator('.slot').first()).toBeVisible();
  await choose(page, area.getByRole('combobox').first(), cabinet.label);
  await expectParams(page, { cabinetId: String(cabinet.value) });
  await page.reload();
  await expect(area.locator('.panel-head .ant-select').first()).toContainText(cabinet.label);
});

test("a search that is answered after its tab was left does not change the other tab's address", async ({
  page,
  demo,
}) => {
  await demo.open(page, '/production/order/order');
  await expect(row(page).first()).toBeVisible();
  const held = Promise.withResolvers<void>();
  await page.route(/NO-SUCH/, (route) => held.promise.then(() => route.continue()), { times: 1 });
  const code = searchForm(page).locator('input[id$=_code]');
  await code.fill('NO-SUCH');
  await page.keyboard.press('Enter');
  await navigate(page, '/catalogue/brands');
  await expect(header(page, 'Brand name')).toBeVisible();
  const answered = page.waitForResponse(/NO-SUCH/);
  held.resolve();
  await (await answered).finished();
  await filter(page, 'Brand name').click();

  await expect(page).toHaveURL(`${demo.url}/catalogue/brands`);
  await page.locator('.tab-bar .tab-title').nth(-2).click();
  await expectParams(page, { code: 'NO-SUCH' });
  await expect(code).toHaveValue('NO-SUCH');
});

test('a view is saved under a name, applied with one click on any PC, replaced, renamed and deleted', async ({
  page,
  browser,
  demo,
}) => {
  const admin = await demo.open(page, '/stock/ledger?action=take');
  const saved = (on: Page) => pageArea(on).getByRole('navigation', { name: 'Saved views' });
  async function change(name: string, item: string) {
    await button(saved(page), `Change the view “${name}”`).click();
    await page.getByRole('menuitem', { name: item }).click();
  }
  await choosePeriod(page, 'This month');
  await expectParams(page, { action: 'take', dates: 'thisMonth' });
  await expect(saved(page)).toHaveCount(0);
  await button(pageArea(page), 'Save this view').click();
  await submitDialog(page, { Name: 'Takes' });
  await expect(saved(page).getByRole('link', { name: 'Takes' })).toHaveAttribute('aria-current', 'true');
  expect(await seriousFindings(page, '.saved-views')).toEqual([]);

  const elsewhere = await browser.newPage({ locale: 'en' });
  await demo.open(elsewhere, '/stock/ledger');
  await saved(elsewhere).getByRole('link', { name: 'Takes' }).click();
  await expectParams(elsewhere, { action: 'take', dates: 'thisMonth' });
  await expect(searchForm(elsewhere).locator('.ant-picker-range input').first()).toHaveValue(/-01$/);
  await navigate(elsewhere, '/catalogue/brands');
  await elsewhere.keyboard.press('Control+k');
  await dialog(elsewhere).getByRole('combobox').fill('takes');
  await dialog(elsewhere).getByRole('group', { name: 'Saved views' }).getByRole('option', { name: 'Takes' }).click();
  await expect(elsewhere).toHaveURL(`${demo.url}/stock/ledger?action=take&dates=thisMonth`);
  await elsewhere.close();

  await button(pageArea(page), 'Save this view').click();
  await fillDialog(page, { Name: 'takes' });
  await page.keyboard.press('Enter');
  await expect(dialog(page)).toContainText('already has a view named');
  await submitDialog(page, { Name: 'Spare' });
  await header(page, 'Time').click();
  await change('Takes', 'Replace');
  await button(dialog(page), 'OK').click();
  await expect(saved(page).getByRole('link', { name: 'Takes' })).toHaveAttribute('aria-current', 'true');
  await change('Takes', 'Rename');
  await submitDialog(page, { Name: 'Small takes' });
  await change('Spare', 'Delete');
  await button(dialog(page), 'OK').click();
  await expect(saved(page).getByRole('link')).toHaveText(['Small takes']);
  expect(await admin.call(savedViews.list, {})).toMatchObject([
    { page: '/stock/ledger', search: 'action=take&dates=thisMonth&orderByColumn=occurredAt&isAsc=asc' },
  ]);
});

test('an export is the table on the screen, and a form follows a relabelled column', async ({ page, demo }) => {
  const admin = await demo.open(page, '/system/user?status=0&orderByColumn=userName&isAsc=desc');
  async function exported(click: () => Promise<void>) {
    const [download] = await Promise.all([page.waitForEvent('download'), click()]);
    return readSheet(readFileSync(await download.path()));
  }
  await expect(row(page).first()).toBeVisible();
  const headers = (await pageArea(page).getByRole('columnheader').allInnerTexts()).map((text) => text.trim());
  const names = await row(page).locator('[data-column=userName]').allInnerTexts();

  const shown = await exported(() => button(pageArea(page), 'Export').click());
  expect(shown.headers).toEqual(headers.filter((text) => text && text !== 'Actions'));
  expect(shown.rows.slice(0, names.length).map((line) => line[shown.headers[0]])).toEqual(names);
  await button(pageArea(page), 'Choose the columns of the file').click();
  const all = await exported(() => page.getByRole('menuitem', { name: 'All columns, for importing again' }).click());
  expect(all.headers).toHaveLength(users.list.table.columns.length);

  await navigate(page, '/catalogue/brands');
  const definition = await admin.call(definitions.get, { tableId: tableIdOf(brands.list.table) });
  const columns = definition.columns.map((column) => ({
    ...column,
    ...(column.key === 'name' && { labelEn: 'Maker' }),
  }));
  await admin.call(definitions.edit, { ...definition, columns });
  await button(pageArea(page), 'Add').click();
  await fillDialog(page, { Maker: ' ' });
  await page.keyboard.press('Enter');
  await expect(dialog(page)).toContainText('Maker cannot be empty');
});
