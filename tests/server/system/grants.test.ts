import { expect, test } from 'vitest';
import { menus } from '@shared/system/menus';
import { roles } from '@shared/system/roles';
import { permissionsHeldBy, refused, startRightsShop } from '../../support/rights';

const [held, unheld] = ['cutter:cabinet:list', 'cutter:cabinet:remove'];

/** A foreman may manage roles and menus, and list cabinets, in Milling and below. */
async function withForeman() {
  const shop = await startRightsShop();
  const [milling, turning] = [await shop.given.org('Milling'), await shop.given.org('Turning')];
  const managing = ['role', 'menu'].flatMap((subject) =>
    ['list', 'query', 'add', 'edit', 'remove'].map((action) => `system:${subject}:${action}`),
  );
  const foreman = await shop.given.user({ permissions: [...managing, held], dataScope: '4', orgId: milling });
  const ownRole = await foreman.call(roles.get, { id: foreman.roleId });
  return { ...shop, milling, turning, foreman, ownRole };
}

test('nobody can put into a role, new or their own, a permission or a scope that they do not hold', async () => {
  const { admin, foreman, ownRole, milling, turning, roleForm, entryOf, readyRole } = await withForeman();
  const { roleId, menuIds } = ownRole;
  await admin.call(roles.remove, { ids: [(await readyRole('supervisor')).roleId] });

  for (const [route, input, error] of [
    [roles.add, roleForm([unheld]), 'grant.error.permission'],
    [roles.add, roleForm([held], { dataScope: '1' }), 'grant.error.scope'],
    [roles.add, roleForm([held], { dataScope: '2', deptIds: [turning] }), 'common.error.outOfScope'],
    [roles.add, roleForm([held], { companyId: turning }), 'common.error.outOfScope'],
    [roles.add, roleForm([], { roleKey: 'supervisor' }), 'role.error.reservedKey'],
    [roles.edit, { ...ownRole, menuIds: [...menuIds, entryOf(unheld).menuId] }, 'grant.error.permission'],
    [roles.edit, { ...ownRole, dataScope: '1' }, 'grant.error.scope'],
    [roles.edit, { ...ownRole, roleKey: 'admin' }, 'common.error.taken'],
    [roles.changeScope, { roleId, dataScope: '1' }, 'grant.error.scope'],
    [roles.changeScope, { roleId, dataScope: '2', deptIds: [milling, turning] }, 'common.error.outOfScope'],
  ] as const)
    expect(await foreman.attempt(route, input), JSON.stringify(input)).toMatchObject(refused(error));

  expect(await foreman.call(roles.add, roleForm([held]))).toMatchObject({ dataScope: '5' });
  await foreman.call(roles.add, roleForm([held], { dataScope: '2', deptIds: [milling] }));
  const offered = JSON.stringify(await foreman.call(menus.tree, {}));
  expect(offered).toContain(`"id":${entryOf(held).menuId},`);
  expect(offered).not.toContain(`"id":${entryOf(unheld).menuId},`);
});

test('a wide role lends its scope only to its own permissions', async () => {
  const { admin, given, foreman, turning, roleForm } = await withForeman();
  const wide = await given.role({ permissions: ['system:role:add', 'system:role:edit'], dataScope: '1' });
  await admin.call(roles.addMembers, { roleId: wide, userIds: [foreman.id] });
  const turner = await given.user({ orgId: turning });
  const { roleId } = await foreman.call(roles.add, roleForm([held], { dataScope: '3' }));

  for (const [route, input] of [
    [roles.add, roleForm([held], { dataScope: '2', deptIds: [turning] })],
    [roles.addMembers, { roleId, userIds: [turner.id] }],
    [roles.edit, { ...roleForm([held], { dataScope: '3' }), roleId: turner.roleId }],
    [roles.edit, { ...roleForm([held]), roleId: wide }],
  ] as const)
    expect(await foreman.attempt(route, input), route.path).toMatchObject(refused('grant.error.scope'));
});

test('a stronger role, or one held outside the scope, cannot be edited, enabled, re-scoped or deleted', async () => {
  const { admin, given, foreman, turning, roleForm } = await withForeman();
  const stronger = await admin.call(roles.add, roleForm([unheld], { dataScope: '3', status: '1' }));
  await admin.call(roles.addMembers, { roleId: stronger.roleId, userIds: [foreman.id] });
  const turner = await given.user({ permissions: [held], dataScope: '5', orgId: turning });

  for (const [roleId, error] of [
    [stronger.roleId, 'role.error.outranks'],
    [turner.roleId, 'role.error.heldElsewhere'],
  ] as const) {
    const input = { ...roleForm(), roleId, ids: [roleId], status: '0', dataScope: '4' };
    for (const route of [roles.edit, roles.changeStatus, roles.changeScope, roles.remove])
      expect(await foreman.attempt(route, input), route.path).toMatchObject({ code: 403, error });
  }
});

test('members are added and removed only within the scope, and only by someone who holds as much', async () => {
  const { given, foreman, milling, turning, readyRole } = await withForeman();
  const [miller, turner] = [await given.user({ orgId: milling }), await given.user({ orgId: turning })];
  const boss = await given.user({ role: 'admin', orgId: milling });
  const { roleId } = foreman;

  for (const [route, input, error] of [
    [roles.addMembers, { roleId: boss.roleId, userIds: [foreman.id] }, 'grant.error.administrator'],
    [
      roles.addMembers,
      { roleId: (await readyRole('planner')).roleId, userIds: [foreman.id] },
      'grant.error.permission',
    ],
    [roles.addMembers, { roleId, userIds: [miller.id, turner.id] }, 'common.error.outOfScope'],
    [roles.removeMember, { roleId: turner.roleId, userId: turner.id }, 'common.error.outOfScope'],
    [roles.removeMembers, { roleId: boss.roleId, userIds: [boss.id] }, 'grant.error.outranked'],
  ] as const)
    expect(await foreman.attempt(route, input), error).toMatchObject({ code: 403, error });
  expect(await permissionsHeldBy(miller)).toEqual([]);

  await foreman.call(roles.addMembers, { roleId, userIds: [miller.id] });
  expect(await permissionsHeldBy(miller)).toEqual(await permissionsHeldBy(foreman));
});

test("editing a menu entry's permission, enabling it or moving it gives nobody more than the editor holds", async () => {
  const { admin, given, foreman, ownRole, milling, roleForm, entryOf } = await withForeman();
  const { menuId: page } = entryOf(held);
  const button = (menuName: string, perms: string, more = {}) =>
    admin.call(menus.add, { parentId: page, menuType: 'F', menuName, orderNum: 9, perms, ...more });
  const closed = await admin.call(menus.add, {
    menuType: 'C',
    menuName: 'Closed',
    orderNum: 9,
    path: 'closed',
    component: 'x',
    status: '1',
  });
  const mine = await button('Mine', held);
  const disabled = await button('Disabled', unheld, { status: '1' });
  const inClosed = await button('Inside', unheld, { parentId: closed.menuId });
  const shared = await button('Shared', held);
  const extra = [mine, disabled, inClosed].map(({ menuId }) => menuId);
  await admin.call(roles.edit, { ...ownRole, menuIds: [...ownRole.menuIds, ...extra] });
  await admin.call(roles.add, roleForm([], { menuIds: [shared.menuId], dataScope: '1' }));

  for (const [input, error] of [
    [{ ...mine, perms: `${held},${unheld}` }, 'grant.error.menu'],
    [{ ...mine, perms: '*:*:*' }, 'menuEntry.error.unknownPermission'],
    [{ ...entryOf(held), perms: unheld }, 'menuEntry.error.fixed'],
    [{ ...disabled, status: '0' }, 'grant.error.menu'],
    [{ ...closed, status: '0' }, 'grant.error.menu'],
    [{ ...inClosed, parentId: page }, 'grant.error.menu'],
    [{ ...entryOf(unheld), status: '1' }, 'grant.error.menu'],
    [{ ...shared, perms: 'system:role:edit' }, 'grant.error.scope'],
  ] as const)
    expect(await foreman.attempt(menus.edit, input), JSON.stringify(input)).toMatchObject(refused(error));
  expect(await permissionsHeldBy(foreman)).not.toContain(unheld);
  await foreman.call(menus.edit, { ...mine, perms: 'system:role:list' });
  await foreman.call(menus.edit, { ...disabled, menuName: 'Renamed' });

  // A disabled entry is passed on only by someone who would hold it too, and never in place of an enabled one.
  const miller = await given.user({ orgId: milling });
  await foreman.call(roles.addMembers, { roleId: foreman.roleId, userIds: [miller.id] });
  const other = await button('Other', 'cutter:cabinet:add', { status: '1' });
  for (const menuIds of [[other.menuId], [entryOf(unheld).menuId]])
    expect(await foreman.attempt(roles.add, roleForm([], { menuIds }))).toMatchObject(
      refused('grant.error.permission'),
    );
});

test('the last administrator stays, even when two remove each other at once', async () => {
  const { admin, given, db } = await startRightsShop();
  const { roleId } = admin;
  await given.user({ role: 'admin', enabled: 0 });
  expect(await admin.attempt(roles.removeMember, { roleId, userId: admin.id })).toMatchObject(
    refused('grant.error.lastAdministrator'),
  );

  const other = await given.user({ role: 'admin' });
  const replies = await Promise.all([
    admin.attempt(roles.removeMember, { roleId, userId: other.id }),
    other.attempt(roles.removeMember, { roleId, userId: admin.id }),
  ]);
  expect(replies.filter(({ code }) => code === 200)).toHaveLength(1);
  expect(
    await db.selectFrom('userRole').selectAll().where('userId', 'in', [admin.id, other.id]).execute(),
  ).toHaveLength(1);
});
