import { expect } from '@playwright/test';
import { users } from '@shared/system/users';
import { test } from '../support/browser';
import { pageArea } from '../support/console';
import { navigate, readinessOf } from '../support/page-audit';

const lists = {
  '/cutlerycabinet/holdings': ['holderName', 'productName'],
  '/cutlerycabinet/approvals': ['personName', 'productName'],
  '/cutlerycabinet/workOrders': ['receiverName'],
  '/stock/inventory': ['productName'],
  '/stock/products': ['productName'],
  '/stock/stores': ['productName'],
  '/stock/refill': ['productName'],
  '/stock/purchase': ['productName'],
  '/stock/ledger': ['productName', 'toName'],
  '/tools/records': ['productName'],
  '/tools/storage': ['productName'],
  '/tools/returns': ['productName'],
  '/tools/regrinding': ['productName'],
  '/tools/scrap': ['productName', 'holderName'],
  '/reports/cost': ['holderName'],
  '/reports/statement': ['productName'],
  '/reports/toolBoard': ['productName'],
  '/production/output?view=reports': ['orderCode', 'operatorName', 'machineName'],
  '/production/quality/addQuality': ['orderCode'],
  '/production/goods': ['orderCode'],
  '/system/user': ['nickName'],
};

const pageOfColumn = (column: string) =>
  ({ productName: '/catalogue/product/', machineName: '/catalogue/machine/', orderCode: '/production/order/detail/' })[
    column
  ] ?? '/people/';

test("a name in any list opens its own record's page", async ({ page, demo }) => {
  test.slow();
  const ready = readinessOf(page);
  await demo.open(page, '/user/profile');
  for (const [path, columns] of Object.entries(lists)) {
    for (const column of columns) {
      await navigate(page, path);
      await ready();
      const link = pageArea(page).locator(`td[data-column=${column}] a`).first();
      await expect(link, `${path} ${column}`).toHaveAttribute('href', new RegExp(`^${pageOfColumn(column)}\\d+$`));
      const name = await link.innerText();
      await link.click();
      await expect(pageArea(page).locator('.record-heading'), `${path} ${column}`).toContainText(name);
    }
  }
});

test('a name that was stored without an id opens its person, unless two people have it', async ({ page, demo }) => {
  const admin = await demo.open(page, '/stock/counts');
  const signature = pageArea(page).locator('td[data-column=creatorName] button').first();
  const name = await signature.innerText();
  await signature.click();
  await expect(pageArea(page).locator('.record-heading')).toContainText(name);

  const [{ deptId }] = (await admin.call(users.list, {})).rows;
  await admin.call(users.add, { userName: 'namesake', nickName: name, password: 'Namesake-2026', deptId, roleIds: [] });
  await page.goBack();
  await signature.click();
  await expect(page.getByText(`Several people are called ${name}`)).toBeVisible();
  await expect(page).toHaveURL(/stock\/counts/);
});
