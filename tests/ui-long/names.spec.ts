import { expect, type Locator, type Page } from '@playwright/test';
import { alarms } from '@shared/alarms/alarms';
import { deliveries } from '@shared/alarms/deliveries';
import { recipients } from '@shared/alarms/recipients';
import { merging } from '@shared/catalogue/merging';
import { products } from '@shared/catalogue/products';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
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

const drawerOf = (page: Page) => pageArea(page).locator('.ant-drawer-open').last();
const linkTo = (within: Locator, address: string) => within.locator(`a[href="${address}"]`).first();
const factOf = (page: Page, label: string) =>
  drawerOf(page).locator('tr', { has: page.getByText(label, { exact: true }) });

test("a take leads to its person from the product's page, its drawer and the tool's history", async ({
  page,
  demo,
}) => {
  const admin = await demo.as('admin');
  const held = (await admin.call(tools.holdings, { pageSize: 100 })).rows.find(({ machineId }) => machineId);
  const { productId, holderId, machineId } = held;
  const [person, machine] = [`/people/${holderId}`, `/catalogue/machine/${machineId}`];
  await demo.open(page, person);
  await expect(linkTo(pageArea(page).locator('td[data-column=placeName]'), machine)).toHaveText(held.machineName);

  await navigate(page, `/catalogue/product/${productId}`);
  const ends = pageArea(page).locator('td[data-column=fromName], td[data-column=toName]');
  await expect(ends.locator('a').first()).toHaveAttribute('href', /^\/people\/\d+$/);

  const filters = { productId, holderId, machineId, action: 'take' } as const;
  const [take] = (await admin.call(movements.list, filters)).rows;
  await navigate(page, `/stock/ledger?productId=${productId}&holderId=${holderId}&machineId=${machineId}&action=take`);
  await pageArea(page).getByRole('button', { name: 'Details' }).first().click();
  await expect(linkTo(factOf(page, 'To'), person)).toHaveText(take.toName);
  await expect(factOf(page, 'From').locator('a')).toHaveCount(0);
  await drawerOf(page).locator('td[data-column=code] button').first().click();
  const history = drawerOf(page).locator('.ant-timeline');
  await expect(linkTo(history, machine)).toBeVisible();
  await expect(history).toContainText(`${take.fromName} → ${take.toName} · ${take.machineName}`);
  await linkTo(history, person).click();
  await expect(pageArea(page).locator('.record-heading')).toContainText(take.toName);
});

test('an alarm, a message and the logs lead to whom they are about', async ({ page, demo }) => {
  const admin = await demo.as('admin');
  const [{ userId }] = (await admin.call(users.list, { userName: 'admin' })).rows;
  const me = `/people/${userId}`;
  const [alarm] = (await admin.call(alarms.list, { kind: 'toolOverdue' })).rows;
  await demo.open(page, `/cutlerycabinet/alarms?open=${alarm.id}`);
  await expect(linkTo(drawerOf(page), `/people/${alarm.ownerId}`)).toHaveText(alarm.objectName);
  const product = await linkTo(drawerOf(page), `/catalogue/product/${alarm.productId}`).innerText();
  expect(alarm.content).toContain(product);
  await expect(drawerOf(page).getByRole('link', { name: alarm.content })).toHaveAttribute('href', /holdings/);

  // E-mail is not set up, so nothing is sent. Such a message stores no user.
  const common = {
    phone: '13800000000',
    kinds: ['lowStock'],
    ways: ['email'],
    email: 'crib@example.com',
    language: 'en',
    enabled: true,
  };
  for (const recipient of [{ notifier: 'Night shift' }, { notifier: 'Foreman', userId }]) {
    const { id } = await admin.call(recipients.add, { ...common, ...recipient });
    await admin.call(recipients.test, { id });
  }
  expect((await admin.call(deliveries.list, { pageSize: 2 })).rows).toMatchObject([
    { notifier: 'Foreman', personId: userId },
    { notifier: 'Night shift', personId: null },
  ]);
  for (const [path, column] of [
    ['/monitor/deliveries', 'notifier'],
    ['/monitor/operlog', 'operName'],
    ['/monitor/logininfor', 'userName'],
    ['/monitor/online', 'nickName'],
  ]) {
    await navigate(page, path);
    await expect(linkTo(pageArea(page).locator(`td[data-column=${column}]`), me), path).toBeVisible();
  }
});

test("what I hold, who merged a product and a bar's drawer lead to their pages", async ({ page, demo }) => {
  const admin = await demo.as('admin');
  const [{ productId, holderId }] = (await admin.call(tools.holdings, {})).rows;
  const { rows: everyone } = await admin.call(users.list, { pageSize: 100 });
  const { nickName } = everyone.find(({ userName }) => userName === 'admin');
  const add = async (specification: string) =>
    (await admin.call(products.add, { productName: 'Burr', specification })).id;
  const [fromId, intoId] = [await add('B1'), await add('B2')];
  const { from, into } = await admin.call(merging.preview, { fromId, intoId });
  await admin.call(merging.merge, { fromId, intoId, fromVersion: from.version, intoVersion: into.version });
  await demo.open(page, `/catalogue/product/${intoId}`);
  await pageArea(page).getByRole('button', { name: nickName, exact: true }).click();
  await expect(pageArea(page).locator('.record-heading')).toContainText(nickName);

  await navigate(page, '/production/plans');
  await pageArea(page).locator('.plan-bar').first().click();
  await pageArea(page).getByRole('button', { name: 'Details' }).click();
  for (const start of ['/production/order/detail/', '/catalogue/machine/', '/people/'])
    await expect(drawerOf(page).locator(`a[href^="${start}"]`).first()).toBeVisible();

  await demo.open(page, '/cutlerycabinet/slots', everyone.find(({ userId }) => userId === holderId).userName);
  await expect(linkTo(pageArea(page).locator('.held-list'), `/catalogue/product/${productId}`)).toBeVisible();
});
