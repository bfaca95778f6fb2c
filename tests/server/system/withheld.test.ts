import { expect, test } from 'vitest';
import { apiKeys } from '@shared/system/api-keys';
import { badges } from '@shared/system/badges';
import { online } from '@shared/system/online';
import { roles } from '@shared/system/roles';
import { users } from '@shared/system/users';
import { isOffered } from '@shared/system/withheld';
import { startShop } from '../../support/shop';

test('a workshop lead is offered just those changes to people and roles that would be accepted', async () => {
  const { admin, given } = await startShop();
  const [milling, turning] = [await given.org('Milling'), await given.org('Turning')];
  const lead = await given.user({
    orgId: milling,
    dataScope: '3',
    permissions: [
      ...(['list', 'edit', 'resetPwd', 'remove'] as const).map((action) => `system:user:${action}` as const),
      ...(['list', 'add', 'edit', 'remove'] as const).map((action) => `system:role:${action}` as const),
      ...(['monitor:online:list', 'monitor:online:forceLogout', 'system:apiKey:list', 'system:apiKey:remove'] as const),
    ],
  });
  // A second role lets the lead see everyone, and change nothing more.
  const viewer = await given.role({ permissions: ['system:user:list'] });
  await admin.call(users.setRoles, { userId: lead.id, roleIds: [lead.roleId, viewer] });
  const junior = await given.user({ orgId: milling, dataScope: '3', permissions: ['system:user:list'] });
  const senior = await given.user({ orgId: milling, role: 'supervisor' });
  const outsider = await given.user({ orgId: turning, dataScope: '3' });
  const accepts = async (route, input) => (await lead.attempt(route, input)).code === 200;
  const roleRow = async (id: number) => (await lead.call(roles.list, {})).rows.filter(({ roleId }) => roleId === id)[0];

  for (const [roleId, mayEdit, mayCopy] of [
    [junior.roleId, true, true],
    [senior.roleId, false, false],
    [outsider.roleId, false, true],
    [admin.roleId, false, false],
  ] as const) {
    const role = await roleRow(roleId);
    const copy = { ...role, roleName: `Copy ${roleId}`, roleKey: `copy${roleId}` };
    expect([isOffered(role, roles.edit), await accepts(roles.edit, role)]).toEqual([mayEdit, mayEdit]);
    expect(isOffered(role, roles.remove)).toBe(mayEdit);
    expect(isOffered(role, roles.add)).toBe(mayCopy);
    if (roleId !== admin.roleId) expect(await accepts(roles.add, copy)).toBe(mayCopy);
  }

  const offeredIn = async (list, action, input = {}) =>
    ((await lead.call(list, input)) as { rows: { nickName?: string; personName?: string; withheld: string[] }[] }).rows
      .filter((row) => isOffered(row, action))
      .map((row) => row.nickName ?? row.personName)
      .sort((a = '', b = '') => a.localeCompare(b));
  for (const { id } of [junior, senior]) await admin.call(apiKeys.add, { name: 'ERP', userId: id });
  expect(await offeredIn(apiKeys.list, apiKeys.revoke)).toEqual([junior.userName]);
  expect(await offeredIn(online.list, online.signOut)).toEqual([junior.userName, lead.userName].sort());
  expect(await offeredIn(roles.members, roles.removeMembers, { roleId: senior.roleId })).toEqual([]);
  expect(await offeredIn(roles.members, roles.removeMembers, { roleId: junior.roleId })).toEqual([junior.userName]);
  expect(await offeredIn(roles.candidates, roles.addMembers, { roleId: senior.roleId })).toEqual([]);
  expect(await offeredIn(roles.candidates, roles.addMembers, { roleId: junior.roleId })).toEqual([lead.userName]);
  expect((await admin.call(users.list, {})).rows.flatMap(({ withheld }) => withheld)).toEqual([]);

  for (const [{ id: userId }, may] of [
    [senior, false],
    [outsider, false],
    [admin, false],
    [junior, true],
  ] as const) {
    const [row] = (await lead.call(users.list, { userId })).rows;
    for (const [route, input] of [
      [users.edit, row],
      [users.setRoles, { userId, roleIds: row.roles.map(({ roleId }) => roleId) }],
      [users.resetPassword, { userId, password: 'a new password' }],
      [badges.issue, { userIds: [userId], withBadges: true, withPins: false, replace: true }],
      [users.changeStatus, { userId, status: '1' }],
      [users.remove, { ids: [userId] }],
    ] as const)
      expect([isOffered(row, route), await accepts(route, input)], route.path).toEqual([may, may]);
  }
});
