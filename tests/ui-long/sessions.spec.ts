import { expect, type Page, type Request } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { demoPassword } from '@shared/system/demo';
import { menus } from '@shared/system/menus';
import { orgs } from '@shared/system/orgs';
import { roles } from '@shared/system/roles';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { test, type Factory } from '../support/browser';
import { button, dialog, fillDialog, pageArea, row, signInByForm } from '../support/console';
import { addressOf, answerWith, messages, watchRequests } from '../support/requests';
import { inDatabase } from '../support/server-process';

const bar = (page: Page) => page.getByRole('navigation', { name: 'Open pages' });
const save = (page: Page) => pageArea(page).getByRole('dialog').locator('.ant-btn-primary').last().click();
const expire = ({ file }: Factory) => inDatabase(file, 'update session set expiresAt = 1');
const banner = (page: Page) => page.getByRole('alert').filter({ hasText: 'Your session has expired' });

/** Opens a page in a tab of its own, as a link inside the console does. */
const follow = (page: Page, path: string) =>
  page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, path);

async function startAdding(page: Page, path: string, values: Record<string, string>) {
  await follow(page, path);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await button(pageArea(page), 'Add').first().click();
  await fillDialog(page, values);
}

/** Two workshops with a worker each, and in the first a lead who administers users and roles. */
async function givenWorkshops(factory: Factory) {
  const admin = await factory.as('admin');
  const parentId = (await admin.call(session.info, {})).user.deptId;
  const org = async (deptName: string) => (await admin.call(orgs.add, { parentId, deptName, orderNum: 1 })).deptId;
  const [milling, turning] = [await org('Milling'), await org('Turning')];
  const entries = (await admin.call(menus.list, {})).rows;
  const menuIds = entries.filter(({ perms }) => /^system:(user|role|dept):/.test(perms)).map(({ menuId }) => menuId);
  const { roleId } = await admin.call(roles.add, { roleName: 'Leads', roleKey: 'lead', roleSort: 9, menuIds });
  const hire = (userName: string, deptId: number, roleIds: number[] = []) =>
    admin.call(users.add, { userName, nickName: userName, deptId, roleIds, password: demoPassword });
  const lead = await hire('lee', milling, [roleId]);
  await hire('miller', milling);
  await hire('turner', turning);
  return { admin, milling, turning, roleId, lead, hire };
}

test('after an expiry the same user signs in over three half-filled tabs, and the save is booked once', async ({
  page,
  empty,
}) => {
  await empty.open(page, '/catalogue/brands');
  await page.getByText('No brands yet').waitFor({ timeout: 60_000 });
  await startAdding(page, '/system/role', { 'Role name': 'Setters' });
  await startAdding(page, '/system/user', { 'Login ID': 'half-typed' });
  await startAdding(page, '/catalogue/brands', { 'Brand name': 'Sandvik', Contact: '555' });
  const titles = await bar(page).locator('.tab-title').allTextContents();
  expire(empty);

  await test.step('cancelling leaves a way to sign in', async () => {
    await save(page);
    await button(page.locator('.ant-modal-confirm'), 'Cancel').click();
    await expect(page.locator('.ant-modal-confirm')).toHaveCount(0);
    await button(banner(page), 'Sign in').click();
    await button(dialog(page), 'Close').click();
    await expect(banner(page)).toBeVisible();
  });

  await save(page);
  await button(page, 'Log in again').click();
  await expect(page.locator('.ant-modal-confirm')).toHaveCount(0);
  await expect(page.getByLabel('User name or phone')).toHaveValue('admin');
  await expect(page.locator('.sign-in-form').getByLabel('Password', { exact: true })).toBeFocused();
  await page.keyboard.type('mistyped');
  await page.keyboard.press('Enter');
  await expect(dialog(page)).toContainText('The name or password is wrong');
  await page.locator('.sign-in-form').getByLabel('Password', { exact: true }).fill(demoPassword);
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('User name or phone')).toHaveCount(0);
  await expect(banner(page)).toHaveCount(0);

  await save(page);
  await expect(row(page, 'Sandvik')).toHaveCount(1);
  const admin = await empty.as('admin');
  await admin.call(brands.add, { name: 'Pushed', contact: '555', sort: 0 });
  await expect(row(page)).toHaveCount(2);
  await expect(bar(page).locator('.tab-title')).toHaveText(titles);
  await follow(page, '/system/role');
  await expect(dialog(page).getByLabel('Role name')).toHaveValue('Setters');
  await follow(page, '/system/user');
  await expect(dialog(page).getByLabel('Login ID')).toHaveValue('half-typed');
});

test('a sign-in in another browser tab counts here too, and another user sees nothing of the first', async ({
  page,
  context,
  empty,
}) => {
  await givenWorkshops(empty);
  await empty.open(page, '/catalogue/brands');
  await page.getByText('No brands yet').waitFor({ timeout: 60_000 });
  await startAdding(page, '/catalogue/brands', { 'Brand name': 'Sandvik', Contact: '555' });
  async function signInElsewhere(userName: string) {
    expire(empty);
    await save(page);
    await expect(button(page, 'Log in again')).toBeVisible();
    const other = await context.newPage();
    await other.goto(empty.url);
    await signInByForm(other, userName, demoPassword);
    await expect(other.locator('.user-menu')).toBeVisible();
    await expect(button(page, 'Log in again')).toHaveCount(0);
    await other.close();
  }
  const currentTitle = () => bar(page).locator('[aria-current=page]').innerText();
  async function expectAfresh(name: string, firstUsersTab: string) {
    await expect(page.locator('.user-menu')).toContainText(name);
    await expect(page.locator('.ant-modal')).toHaveCount(0);
    await expect(page.locator('input[value=Secret]')).toHaveCount(0);
    await expect(bar(page).locator('.tab-title').first()).toBeVisible();
    await expect(button(bar(page), firstUsersTab)).toHaveCount(0);
  }

  await signInElsewhere('admin');
  await save(page);
  await expect(row(page, 'Sandvik')).toHaveCount(1);

  await startAdding(page, '/catalogue/brands', { 'Brand name': 'Secret', Contact: '555' });
  const brandsTab = await currentTitle();
  await signInElsewhere('lee');
  await expectAfresh('lee', brandsTab);

  await startAdding(page, '/system/role', { 'Role name': 'Secret', 'Role code': 'secret' });
  const rolesTab = await currentTitle();
  expire(empty);
  await save(page);
  await button(page, 'Log in again').click();
  await signInByForm(page, 'admin', demoPassword);
  await expect(page.locator('.user-menu')).not.toContainText('lee');
  await expectAfresh('', rolesTab);
  await expect(page).not.toHaveURL(/system\/role/);
});

test('lists, trees and hidden tabs follow a narrower scope and a move, and a refused read keeps no row', async ({
  page,
  empty,
}) => {
  const { admin, turning, roleId, lead } = await givenWorkshops(empty);
  await empty.open(page, '/system/dept', 'lee');
  await expect(row(page, 'Turning')).toBeVisible();
  await follow(page, '/system/user');
  await expect(row(page, 'turner')).toBeVisible();
  const tree = pageArea(page).getByRole('complementary');
  const hiddenRows = page.locator('.page[hidden] .ant-table-row');
  await button(row(page, 'miller'), 'Edit').click();
  await fillDialog(page, { Note: 'Half typed' });

  await admin.call(roles.changeScope, { roleId, dataScope: '3' });
  await expect(row(page)).toHaveText([/lee/, /miller/]);
  await expect(pageArea(page).locator('.pager')).toContainText('2 in total');
  await expect(tree).not.toContainText('Turning');
  await expect(hiddenRows.filter({ hasText: 'Turning' })).toHaveCount(0);
  await expect(dialog(page).getByLabel('Note')).toHaveValue('Half typed');

  await admin.call(users.edit, { ...lead, deptId: turning });
  await expect(row(page)).toHaveText([/lee/, /turner/]);
  await expect(tree).not.toContainText('Milling');
  await expect(hiddenRows.filter({ hasText: 'Turning' })).toHaveCount(1);

  const reads = watchRequests(page, orgs.list);
  await answerWith(page, users.list, { code: 403, msg: 'Not for you' });
  await admin.call(roles.changeScope, { roleId, dataScope: '5' });
  await expect(row(page)).toHaveCount(0);
  await expect(pageArea(page)).toContainText('Not for you');
  expect(reads).toHaveLength(1);
  await expect(messages(page)).toHaveCount(0);
});

test('a lead is not offered changes to those who hold more, and is put out with the cause when disabled', async ({
  page,
  context,
  empty,
}) => {
  const { admin, milling, lead, hire } = await givenWorkshops(empty);
  const [supervisor] = (await admin.call(roles.list, { roleKey: 'supervisor' })).rows;
  await hire('boss', milling, [supervisor.roleId]);
  await empty.open(page, '/system/role', 'lee');
  await expect(row(page, 'Supervisor').getByRole('button')).toHaveText(['Members']);
  await expect(row(page, 'Supervisor').getByRole('switch')).toHaveCount(0);
  await expect(button(row(page, 'Leads'), 'Edit')).toBeVisible();
  await follow(page, '/system/user');
  await expect(button(row(page, 'miller'), 'Edit')).toBeVisible();
  await expect(row(page, 'boss')).toContainText('Enabled');
  await expect(row(page, 'boss').locator('button')).toHaveCount(0);
  const other = await context.newPage();
  await other.goto(`${empty.url}/system/user`);
  await expect(row(other, 'miller')).toBeVisible();

  await admin.call(users.changeStatus, { userId: lead.userId, status: '1' });
  for (const one of [page, other]) {
    await expect(one.getByRole('alert')).toContainText('your account was disabled');
    await expect(one).toHaveURL(`${empty.url}/login`);
    await expect(one.getByText('miller')).toHaveCount(0);
  }
  await signInByForm(page, 'admin', demoPassword);
  await expect(page.locator('.user-menu')).toBeVisible();
});

test("an export that is underway is given up when its user is put out, and is not the next user's", async ({
  page,
  empty,
}) => {
  const { admin, lead } = await givenWorkshops(empty);
  await empty.open(page, '/system/user', 'lee');
  await expect(row(page, 'miller')).toBeVisible();
  // Never answered, as while a large file is being built.
  await page.route(addressOf(users.export), () => undefined);
  const isExport = (request: Request) => addressOf(users.export)(new URL(request.url()));
  await Promise.all([page.waitForRequest(isExport), button(pageArea(page), 'Export').click()]);
  await expect(messages(page)).toHaveCount(1);

  await Promise.all([
    page.waitForEvent('requestfailed', isExport),
    admin.call(users.changeStatus, { userId: lead.userId, status: '1' }),
  ]);
  await expect(page).toHaveURL(`${empty.url}/login`);
  await expect(messages(page)).toHaveCount(0);
});
