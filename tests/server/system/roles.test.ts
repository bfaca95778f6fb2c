import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { menus } from '@shared/system/menus';
import { roles } from '@shared/system/roles';
import { listenTo } from '../../support/events';
import { permissionsHeldBy, refused, startRightsShop } from '../../support/rights';
import { readSheet } from '../../support/sheets';

test("a new factory has seven ready roles, named in the reader's language until renamed", async () => {
  const { admin, given, readyRole } = await startRightsShop();
  const inChinese = async () =>
    (await admin.call(roles.list, { roleKey: 'operator' }, { 'accept-language': 'zh-CN' })).rows;

  expect((await admin.call(roles.all, {})).map(({ roleKey }) => roleKey).join()).toBe(
    'admin,supervisor,attendant,operator,planner,inspector,storekeeper',
  );
  expect((await admin.call(roles.list, { roleName: 'crib' })).rows).toMatchObject([{ roleName: 'Crib attendant' }]);
  expect(readSheet(await admin.download(roles.export)).rows[0]).toMatchObject({
    'Role name': 'Administrator',
    People: 1,
  });
  expect(await permissionsHeldBy(await given.user({ role: 'supervisor' }))).toEqual(
    expect.arrayContaining(['system:user:list', 'system:dept:list']),
  );

  const [{ roleName }] = await inChinese();
  const saved = await admin.call(roles.edit, await readyRole('operator'));
  expect(await inChinese()).toMatchObject([{ roleName }]);
  await admin.call(roles.edit, { ...saved, roleName: 'Machinist' });
  expect(await inChinese()).toMatchObject([{ roleName: 'Machinist' }]);
});

test('a role is added, edited and deleted, and bad input is refused under its field', async () => {
  const { admin, roleForm } = await startRightsShop();
  const form = roleForm(['cutter:brand:list'], { roleSort: '8', remark: 'Nights' });
  const role = await admin.call(roles.add, form);
  expect(await admin.call(roles.get, { id: role.roleId })).toMatchObject({
    ...form,
    roleSort: 8,
    dataScope: '1',
    status: '0',
  });

  for (const [change, error, field] of [
    ...['a', '1a', 'Ab', 'a_b', 'a'.repeat(21)].map((roleKey) => [{ roleKey }, 'common.error.invalidInput', 'roleKey']),
    [{ roleKey: role.roleKey }, 'common.error.taken', 'roleKey'],
    [{ roleName: role.roleName }, 'common.error.taken', 'roleName'],
    [{ roleName: 'Operator' }, 'common.error.taken', 'roleName'],
    [{ menuIds: [9999] }, 'common.error.choiceGone', 'menuIds'],
    [{ dataScope: '2', deptIds: [] }, 'role.error.noOrgs', 'deptIds'],
    [{ dataScope: '2', deptIds: [9999] }, 'common.error.choiceGone', 'deptIds'],
  ] as [object, string, string][])
    expect(await admin.attempt(roles.add, roleForm([], change)), JSON.stringify(change)).toMatchObject(
      refused(error, field),
    );

  const edited = await admin.call(roles.edit, { ...role, roleName: 'Setter', menuIds: null, remark: null });
  expect(edited).toMatchObject({ roleName: 'Setter', menuIds: form.menuIds, remark: 'Nights' });
  expect(await admin.attempt(roles.edit, role)).toMatchObject(refused('common.error.stale'));

  await admin.call(roles.remove, { ids: [role.roleId] });
  expect(await admin.attempt(roles.get, { id: role.roleId })).toMatchObject({ code: 404 });
});

test("the administrator's role cannot change, and a role that someone holds cannot be deleted", async () => {
  const { admin, given, readyRole } = await startRightsShop();
  const role = await readyRole('admin');
  for (const [route, input] of [
    [roles.edit, role],
    [roles.changeStatus, { ...role, status: '1' }],
    [roles.changeScope, { ...role, dataScope: '5' }],
    [roles.remove, { ids: [role.roleId] }],
  ] as const)
    expect(await admin.attempt(route, input)).toMatchObject(refused('role.error.immutable'));

  const [{ roleId }, unused] = [await given.user({ role: 'planner' }), await readyRole('supervisor')];
  expect(await admin.attempt(roles.remove, { ids: [unused.roleId, roleId] })).toMatchObject(
    refused('role.error.assigned'),
  );
  expect((await admin.call(roles.list, {})).total).toBe(7);
});

test('a change of rights applies at the next request, and is pushed', async () => {
  const { admin, given, entryOf } = await startRightsShop();
  const user = await given.user({ permissions: ['kanban:wall:view'] });
  const { roleId } = user;
  const role = await admin.call(roles.get, { id: roleId });
  const next = await listenTo(user);

  for (const [route, input, code] of [
    [roles.edit, { ...role, menuIds: [entryOf('cutter:brand:list').menuId] }, 200],
    [roles.changeStatus, { roleId, status: '1' }, 403],
    [roles.changeStatus, { roleId, status: '0' }, 200],
    [roles.removeMember, { roleId, userId: user.id }, 403],
    [roles.addMembers, { roleId, userIds: [user.id] }, 200],
    [roles.removeMembers, { roleId, userIds: [user.id] }, 403],
  ] as const) {
    expect(await admin.attempt(route, input)).toMatchObject({ code: 200 });
    expect(await user.attempt(brands.list), route.path).toMatchObject({ code });
    expect(await next()).toContain('rights');
  }
});

test('the ticked keys leave out parents only while linkage is on', async () => {
  const { admin, given, companyId, entryOf, roleForm } = await startRightsShop();
  const [page, button] = [entryOf('cutter:brand:list'), entryOf('cutter:brand:add')];
  const menuIds = [page.parentId, page.menuId, button.menuId];
  const milling = await given.org('Milling');
  const role = await admin.call(roles.add, roleForm([], { menuIds }));
  const { roleId } = role;

  const linked = await admin.call(menus.treeOfRole, { roleId });
  expect(linked).toEqual({ menus: await admin.call(menus.tree, {}), checkedKeys: [button.menuId] });
  await admin.call(roles.edit, { ...role, menuCheckStrictly: false });
  expect((await admin.call(menus.treeOfRole, { roleId })).checkedKeys.sort((a, b) => a - b)).toEqual(
    menuIds.sort((a, b) => a - b),
  );

  const deptIds = [companyId, milling];
  await admin.call(roles.changeScope, { roleId, dataScope: '2', deptIds, deptCheckStrictly: true });
  const depts = [{ id: companyId, label: expect.any(String), children: [{ id: milling, label: 'Milling' }] }];
  expect(await admin.call(roles.orgTree, { roleId })).toEqual({ depts, checkedKeys: [milling] });
  await admin.call(roles.changeScope, { roleId, dataScope: '2', deptIds, deptCheckStrictly: false });
  expect(await admin.call(roles.newerOrgTree, { roleId })).toEqual({ depts, checkedKeys: deptIds });
  await admin.call(roles.changeScope, { roleId, dataScope: '3', deptIds });
  expect(await admin.call(roles.get, { id: roleId })).toMatchObject({ dataScope: '3', deptIds: [] });
});

test("a factory's role is seen and held only there, and its members are listed within the caller's scope", async () => {
  const { admin, given, roleForm } = await startRightsShop();
  const [north, south] = [await given.org('North'), await given.org('South')];
  const milling = await given.org('Milling', north);
  const permissions = ['system:role:list', 'system:role:query', 'system:role:export'];
  const miller = await given.user({ permissions, dataScope: '3', orgId: milling, userName: 'miller' });
  const southerner = await given.user({ permissions, dataScope: '4', orgId: south, userName: 'southerner' });
  const role = await admin.call(roles.add, roleForm([], { companyId: north }));
  const { roleId } = role;
  const names = async (client, route, query) => (await client.call(route, query)).rows.map(({ userName }) => userName);

  expect(await admin.attempt(roles.add, roleForm([], { companyId: milling }))).toMatchObject(
    refused('role.error.notACompany', 'companyId'),
  );
  expect(await miller.call(roles.get, { id: roleId })).toMatchObject({ companyName: 'North' });
  expect((await southerner.call(roles.list, { roleKey: role.roleKey })).total).toBe(0);
  for (const route of [roles.get, roles.members, roles.orgTree, menus.treeOfRole])
    expect(await southerner.attempt(route, { id: roleId, roleId })).toMatchObject({ code: 404 });

  expect(await names(admin, roles.candidates, { roleId })).toEqual(['miller']);
  expect(await admin.attempt(roles.addMembers, { roleId, userIds: [miller.id, southerner.id] })).toMatchObject(
    refused('grant.error.company'),
  );
  await admin.call(roles.addMembers, { roleId, userIds: [miller.id, miller.id] });
  expect(await admin.attempt(roles.edit, { ...role, companyId: south })).toMatchObject(refused('grant.error.company'));

  await admin.call(roles.edit, { ...role, companyId: null });
  await admin.call(roles.addMembers, { roleId, userIds: [miller.id, southerner.id] });
  expect(await names(admin, roles.members, { roleId, keyword: 'milling' })).toEqual(['miller']);
  expect(await names(admin, roles.members, { roleId, userName: 'south' })).toEqual(['southerner']);
  expect(await names(miller, roles.members, { roleId })).toEqual(['miller']);
  expect(await miller.call(roles.get, { id: roleId })).toMatchObject({ memberCount: 1 });
  expect(readSheet(await miller.download(roles.exportMembers, { roleId })).rows).toMatchObject([
    { 'Login ID': 'miller' },
  ]);
});
