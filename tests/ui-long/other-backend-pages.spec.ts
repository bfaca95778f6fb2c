import { expect, type Page } from '@playwright/test';
import { button, dialog, fillDialog, openMenu, pageArea, row, submitDialog } from '../support/console';
import { openAs, test, userNamed } from '../support/other-backend';
import { longId } from '../support/stand-in/seed';

const tick = (page: Page, name: string) =>
  dialog(page).getByRole('treeitem').filter({ hasText: name }).getByRole('checkbox').click();

async function chooseOrganization(page: Page, name: string) {
  // The dialog moves the focus once it has opened, which would close the list.
  await expect(dialog(page).locator('input:focus')).toBeVisible();
  await dialog(page).getByLabel('Organization').click();
  await page.locator('.ant-select-dropdown:visible').getByText(name).click();
  await expect(dialog(page)).toContainText(name);
}

/** Runs a row's action, whether it has a button of its own or is under "More". */
async function act(page: Page, text: string, action: string) {
  const own = button(row(page, text), action);
  await expect(row(page, text)).toBeVisible();
  if (await own.isVisible()) return own.click();
  await row(page, text).getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: action, exact: true }).click();
}

test('people and rights are edited on the old backend, and nothing that a form does not show is lost', async ({
  page,
  standIn,
}) => {
  const backend = await standIn('old');
  const { tables } = backend;
  tables.menu.push({ ...tables.menu.at(-1), menuId: longId, menuName: '用户导入', perms: 'system:user:import' });

  await test.step('the home page is the first page of its menu, and an edit keeps posts, roles and password', async () => {
    await openAs(page, backend, 'admin', '/');
    const { password } = userNamed(backend, 'ry');
    await act(page, '小若', 'Edit');
    await expect(dialog(page).getByLabel('Login ID')).toBeDisabled();
    await expect(dialog(page).getByLabel('Badge')).toHaveCount(0);
    await expect(pageArea(page).getByRole('columnheader', { name: 'Roles' })).toHaveCount(0);
    await expect(pageArea(page).getByRole('button', { name: /Badges|Columns/ })).toHaveCount(0);
    await submitDialog(page, { 'Full name': 'Ruo' });
    expect(userNamed(backend, 'ry')).toMatchObject({ nickName: 'Ruo', postIds: [2], roleIds: [2], password });
  });

  await test.step('a user with a 64-bit id and null fields can be edited', async () => {
    await act(page, '访客', 'Edit');
    await chooseOrganization(page, '市场部门');
    await submitDialog(page);
    expect(userNamed(backend, 'visitor')).toMatchObject({ userId: longId, deptId: 102 });
  });

  await test.step('a new user gets no password that the backend would refuse at sign-in', async () => {
    await button(pageArea(page), 'Add').click();
    await chooseOrganization(page, '研发部门');
    await fillDialog(page, { 'Login ID': 'kim', 'Full name': 'Kim', Password: 'x'.repeat(21) });
    await dialog(page).getByLabel('Full name').press('Enter');
    await expect(dialog(page)).toContainText('20 characters');
    await submitDialog(page, { Password: 'first-password' });
    await expect(row(page, 'Kim')).toContainText('研发部门');
  });

  await test.step('an export is saved under a default name', async () => {
    const saving = page.waitForEvent('download');
    await button(pageArea(page), 'Export').click();
    expect((await saving).suggestedFilename()).toBe('excel-list.xlsx');
  });

  await test.step('a role is saved with its half-ticked parents, and keeps a code that breaks our rule', async () => {
    await openMenu(page, '角色管理');
    await act(page, '普通角色', 'Edit');
    await dialog(page)
      .getByRole('checkbox', { name: /^Expand/ })
      .check();
    await tick(page, '操作日志');
    await tick(page, '用户导入');
    await submitDialog(page);
    const { roleKey, menuIds, deptIds } = tables.role[1];
    expect({ roleKey, deptIds }).toEqual({ roleKey: 'common_role', deptIds: [100, 101] });
    expect((menuIds as unknown[]).map(String).sort()).toEqual(['1', '100', '1001', '108', '500', String(longId)]);
  });

  await test.step('organizations and menus are edited with their sort numbers as text, and have no export', async () => {
    await openMenu(page, '部门管理');
    await act(page, '市场部门', 'Edit');
    await submitDialog(page, { 'Person in charge': 'Lee' });
    await expect(row(page, '市场部门')).toContainText('Lee');
    await expect(button(pageArea(page), 'Export')).toHaveCount(0);

    await openMenu(page, '菜单管理');
    const before = { ...tables.menu.find(({ menuId }) => menuId === 112) };
    await act(page, 'Nacos控制台', 'Edit');
    await submitDialog(page, { Name: 'Nacos' });
    expect(tables.menu.find(({ menuId }) => menuId === 112)).toEqual({ ...before, menuName: 'Nacos' });
    await expect(button(pageArea(page), 'Export')).toHaveCount(0);
  });

  await test.step('its code generator does not open our table definitions', async () => {
    await openMenu(page, '系统工具');
    await expect(page.getByRole('menuitem', { name: '表单构建' })).toBeVisible();
    await expect(page.getByRole('menuitem', { name: '代码生成' })).toHaveCount(0);
  });

  expect(backend.strays).toEqual(['GET /health']);
});

test('the other pages work on the new backend, where some calls have moved', async ({ page, standIn }) => {
  const backend = await standIn('new');
  const { tables, calls } = backend;

  await test.step('the trees of organizations are found at their newer paths', async () => {
    await openAs(page, backend, 'admin', '/system/user');
    await expect(pageArea(page).getByRole('treeitem', { name: '市场部门' })).toBeVisible();
    await openMenu(page, '角色管理');
    await act(page, '普通角色', 'Data scope');
    await tick(page, '市场部门');
    await submitDialog(page);
    expect(tables.role[1].deptIds).toEqual(expect.arrayContaining([101, 102]));
  });

  await test.step('a refusal with code 601 is shown', async () => {
    await openMenu(page, '菜单管理');
    await act(page, '日志管理', 'Delete');
    await submitDialog(page);
    await expect(page.locator('.ant-notification-notice')).toContainText('存在下级');
  });

  await test.step('dictionaries and parameters', async () => {
    await openMenu(page, '字典管理');
    await act(page, '用户性别', 'Entries');
    await act(page, '未知', 'Edit');
    await submitDialog(page, { Label: '保密' });
    expect(tables.dictData[2]).toMatchObject({ dictLabel: '保密', dictValue: '2', dictType: 'sys_user_sex' });

    await openMenu(page, '系统管理', '参数设置');
    await act(page, 'sys.user.initPassword', 'Edit');
    await submitDialog(page, { Value: '654321' });
    expect(tables.config[0]).toMatchObject({ configValue: '654321', configType: 'Y' });
    await pageArea(page).getByRole('button', { name: 'Refresh cache' }).click();
    await expect.poll(() => calls).toContain('DELETE /system/config/refreshCache');
  });

  await test.step('jobs, their log, and online users', async () => {
    await openMenu(page, '系统监控', '定时任务');
    await act(page, '系统默认', 'Edit');
    await submitDialog(page, { 'Cron expression': '0 0 2 * * ?' });
    expect(tables.job[0]).toMatchObject({
      cronExpression: '0 0 2 * * ?',
      invokeTarget: 'ryTask.ryNoParams',
      status: '1',
    });
    await act(page, '系统默认', 'Log');
    await expect(row(page, '总共耗时')).toBeVisible();

    backend.sessions.set('another-token', userNamed(backend, 'visitor'));
    await openMenu(page, '系统监控', '在线用户');
    await act(page, 'visitor', 'Force sign-out');
    await submitDialog(page);
    expect(backend.sessions.has('another-token')).toBe(false);
  });

  await test.step('the logs, whose range takes in all of its last day', async () => {
    await openMenu(page, '系统管理', '日志管理', '登录日志');
    await expect(row(page, '登录成功')).toBeVisible();
    await page.goto(`${backend.url}/system/log/operlog?beginTime=2021-02-01&endTime=2021-02-01`);
    await act(page, '岗位管理', 'Details');
    await expect(dialog(page)).toContainText('"postId": 2');
    expect(calls.findLast((call) => call.includes('operlog'))).toContain('2021-02-01+23%3A59%3A59');
  });

  const moved = /health|treeselect|clearCache/i;
  expect(backend.strays.filter((call) => !moved.test(call))).toEqual([]);
});
