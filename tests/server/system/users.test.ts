import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { tools } from '@shared/crib/tools';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { listenTo } from '../../support/events';
import { password, startShop, type Shop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

const managing = ['list', 'query', 'add', 'edit', 'remove', 'export', 'resetPwd'].map((name) => `system:user:${name}`);
const fetched = async ({ admin }: Shop, id: number) => (await admin.call(users.get, { id })).data;
const signIn = ({ anonymous }: Shop, username: string, typed = password) =>
  anonymous.attempt(session.signIn, { username, password: typed });

test('a user is added, found, read, edited and exported, and no reply or log holds the password or its hash', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const milling = await given.org('Milling');
  const deptId = await given.org('Night shift', milling);
  const offered = await admin.call(users.choices, {});
  const [roleId] = offered.roles.filter(({ roleKey }) => roleKey === 'operator').map((role) => role.roleId);
  const form = { userName: 'Zhang', nickName: '张伟', deptId, password, badge: 'B7', phonenumber: '13800000001' };
  const { userId } = await admin.call(users.add, { ...form, roleIds: [roleId, roleId] });
  expect(await signIn(shop, 'zhang')).toMatchObject({ code: 200 });

  const listed = await admin.call(users.list, { deptId: milling, nickName: 'zw' });
  expect(listed.rows).toMatchObject([{ userId, dept: { deptName: 'Night shift' }, roleNames: 'Operator' }]);
  const read = await admin.call(users.get, { id: userId });
  expect(read).toMatchObject({ data: { badge: 'B7', admin: false }, roleIds: [roleId], posts: [], postIds: [] });

  const edit = { ...read.data, nickName: '李娜', roleIds: null, badge: null, password: 'never stored' };
  expect(await admin.call(users.edit, edit)).toMatchObject({ badge: 'B7', roleNames: 'Operator' });
  expect(await signIn(shop, 'zhang')).toMatchObject({ code: 200 });
  expect(await admin.attempt(users.edit, edit)).toMatchObject({ error: 'common.error.stale' });
  const { rows } = readSheet(await admin.download(users.export, { nickName: 'ln' }));
  expect(rows).toMatchObject([{ 'Full name': '李娜', Roles: 'Operator', 'Badge number': 'B7', Status: 'Enabled' }]);

  for (const [field, value] of Object.entries({ userName: 'ZHANG', badge: 'B7', phonenumber: form.phonenumber })) {
    const reply = await admin.attempt(users.add, { userName: 'new', nickName: 'N', deptId, password, [field]: value });
    expect([reply.error, Object.keys(reply.fields)]).toEqual(['common.error.taken', [field]]);
  }

  await admin.call(users.resetPassword, { userId, password: 'never logged' });
  const logged = await shop.db.selectFrom('operationLog').selectAll().execute();
  expect(JSON.stringify([listed, read, rows, logged])).not.toMatch(/scrypt|correct horse|never (stored|logged)/);
});

test('a new set of roles applies at the next request, and is announced to its user', async () => {
  const { admin, given } = await startShop();
  const user = await given.user();
  const roleId = await given.role({ permissions: ['system:user:list'] });
  const next = await listenTo(user);

  await admin.call(users.setRoles, { userId: user.id, roleIds: [roleId] });
  expect(await next()).toContain('rights');
  expect(await user.attempt(users.list)).toMatchObject({ code: 200 });
  const { roles } = await admin.call(users.roles, { id: user.id });
  expect(roles.filter(({ flag }) => flag)).toMatchObject([{ roleId }]);

  await admin.call(users.setRoles, { userId: user.id, roleIds: [] });
  expect(await user.attempt(users.list)).toMatchObject({ code: 403 });
});

test('disabling or a password reset ends the sessions, and a reset lifts the lockout', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const [switched, edited, reset] = [await given.user(), await given.user(), await given.user()];

  await admin.call(users.changeStatus, { userId: switched.id, status: '1' });
  await admin.call(users.edit, { ...(await fetched(shop, edited.id)), status: '1' });
  for (const { id } of [switched, edited]) await admin.call(users.changeStatus, { userId: id, status: '0' });

  for (let guess = 0; guess < 5; guess += 1) await signIn(shop, reset.userName, 'wrong');
  expect(await signIn(shop, reset.userName)).toMatchObject({ error: 'account.error.locked' });
  await admin.call(users.resetPassword, { userId: reset.id, password: 'a new password' });

  for (const user of [switched, edited, reset]) expect(await user.attempt(session.info)).toMatchObject({ code: 401 });
  expect(await signIn(shop, reset.userName)).toMatchObject({ error: 'account.error.wrongPassword' });
  expect(await signIn(shop, reset.userName, 'a new password')).toMatchObject({ code: 200 });
});

test('nobody disables, deletes or resets themselves, and an administrator always remains', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const userId = admin.id;
  const error = async (...request: Parameters<typeof admin.attempt>) => (await admin.attempt(...request)).error;

  expect(await error(users.changeStatus, { userId, status: '1' })).toBe('user.error.disableSelf');
  expect(await error(users.edit, { ...(await fetched(shop, userId)), status: '1' })).toBe('user.error.disableSelf');
  expect(await error(users.remove, { ids: [userId] })).toBe('user.error.removeSelf');
  expect(await error(users.resetPassword, { userId, password })).toBe('user.error.resetSelf');
  expect(await error(users.setRoles, { userId, roleIds: [] })).toBe('grant.error.lastAdministrator');

  const other = await shop.given.user({ role: 'admin' });
  const replies = await Promise.all([
    admin.attempt(users.changeStatus, { userId: other.id, status: '1' }),
    other.attempt(users.changeStatus, { userId, status: '1' }),
  ]);
  expect(replies.filter(({ code }) => code === 200)).toHaveLength(1);
});

test('a user who holds tools, has history or has a slot is not deleted', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const remove = (id: number) => admin.attempt(users.remove, { ids: [id] });
  const [holder, loader] = [await given.user({ role: 'operator' }), await given.user({ role: 'admin' })];
  const [occupant, unused] = [await given.user(), await given.user()];
  const { slotId, product } = await given.stockedSlot({ product: { specification: 'D10' } });
  await holder.call(tools.take, { slotId, quantity: 2 });
  await loader.call(loading.load, { slotId, quantity: 1 });
  await given.stockedSlot({ onHand: 0, cabinet: { usage: 'personal' }, binding: { occupantId: occupant.id } });

  expect(await remove(holder.id)).toMatchObject({
    msg: expect.stringContaining(`End mill D10 (${product.brandName}) × 2`),
  });
  expect(await remove(loader.id)).toMatchObject({ error: 'common.error.hasHistory' });
  expect(await remove(occupant.id)).toMatchObject({ error: 'user.error.occupiesSlot' });
  expect(await remove(unused.id)).toMatchObject({ code: 200 });
  expect(await unused.attempt(session.info)).toMatchObject({ code: 401 });
  expect(await admin.attempt(users.get, { id: unused.id })).toMatchObject({ code: 404 });
});

test('every submitted id is checked against the data scope', async () => {
  const shop = await startShop();
  const { given } = shop;
  const [milling, turning] = [await given.org(), await given.org()];
  const head = await given.user({ permissions: managing, dataScope: '3', orgId: milling });
  const [ours, theirs] = [await given.user({ orgId: milling }), await given.user({ orgId: turning })];

  expect((await head.call(users.list, { deptId: shop.companyId })).total).toBe(2);
  for (const route of [users.get, users.roles])
    expect(await head.attempt(route, { id: theirs.id })).toMatchObject({ code: 404 });
  for (const [route, input] of [
    [users.add, { userName: 'new', nickName: 'New', deptId: turning, password }],
    [users.edit, { ...(await fetched(shop, theirs.id)), deptId: milling }],
    [users.edit, { ...(await fetched(shop, ours.id)), deptId: turning }],
    [users.changeStatus, { userId: theirs.id, status: '1' }],
    [users.resetPassword, { userId: theirs.id, password }],
    [users.setRoles, { userId: theirs.id, roleIds: [] }],
    [users.remove, { ids: [ours.id, theirs.id] }],
  ] as const) {
    expect(await head.attempt(route, input)).toMatchObject({ code: 403, error: 'common.error.outOfScope' });
  }
  expect(await head.attempt(users.remove, { ids: [ours.id] })).toMatchObject({ code: 200 });
});

test('only roles that the caller holds are offered or granted, and a move grants them anew', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const [milling, turning] = [await given.org(), await given.org()];
  const clerk = await given.user({ permissions: managing, orgId: milling });
  const local = await given.role({ permissions: ['cutter:slot:list'], dataScope: '3' });
  await admin.call(users.setRoles, { userId: clerk.id, roleIds: [clerk.roleId, local] });
  const offered = async (deptId: number) =>
    (await clerk.call(users.choices, { deptId })).roles.map(({ roleId }) => roleId);
  expect([await offered(milling), await offered(turning)]).toEqual([[clerk.roleId, local], [clerk.roleId]]);

  const form = { userName: 'new', nickName: 'New', deptId: milling, password };
  expect(await clerk.attempt(users.add, { ...form, roleIds: [admin.roleId] })).toMatchObject({
    code: 403,
    fields: { roleIds: expect.stringContaining('administrator') },
  });
  expect(await clerk.attempt(users.setRoles, { userId: clerk.id, roleIds: [admin.roleId] })).toMatchObject({
    error: 'grant.error.administrator',
  });
  for (const route of [users.resetPassword, users.changeStatus, users.setRoles]) {
    expect(await clerk.attempt(route, { userId: admin.id, password, status: '1' })).toMatchObject({
      error: 'grant.error.outranked',
    });
  }
  const added = await clerk.call(users.add, { ...form, roleIds: [local] });
  for (const user of [added, await fetched(shop, clerk.id)]) {
    expect(await clerk.attempt(users.edit, { ...user, deptId: turning })).toMatchObject({ error: 'grant.error.scope' });
  }
  expect(await clerk.call(users.edit, { ...added, deptId: turning, roleIds: [] })).toMatchObject({ deptId: turning });
});

test('an account that registered itself is listed as pending until it is approved', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  await shop.db.updateTable('parameter').set({ value: 'true' }).where('key', 'like', '%register%').execute();
  await shop.act(async ({ changed }) => changed('parameter'));
  await shop.anonymous.call(session.register, { username: 'newcomer', password });
  await given.user({ enabled: 0 });
  // Neither someone whom an administrator added without a role, nor a newcomer who was turned down, awaits anything.
  const added = { nickName: 'No role', deptId: shop.companyId, password };
  await admin.call(users.add, { ...added, userName: 'added-off', status: '1' });
  await admin.call(users.add, { ...added, userName: 'switched-off' });
  await shop.anonymous.call(session.register, { username: 'stranger', password });
  for (const userName of ['switched-off', 'stranger']) {
    const [{ userId }] = (await admin.call(users.list, { userName })).rows;
    await admin.call(users.changeStatus, { userId, status: '1' });
    expect((await admin.call(users.get, { id: userId })).data).toMatchObject({ status: '1', pending: false });
  }

  const { rows } = await admin.call(users.list, { pending: true });
  expect(rows).toMatchObject([{ userName: 'newcomer', status: '1' }]);
  await admin.call(users.edit, { ...rows[0], status: '0', roleIds: [await given.role({})] });
  expect((await admin.call(users.list, { pending: true })).total).toBe(0);
  expect(await signIn(shop, 'newcomer')).toMatchObject({ code: 200 });
});
