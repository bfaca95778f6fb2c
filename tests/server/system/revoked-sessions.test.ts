import { expect, test } from 'vitest';
import { day } from '@shared/core/time';
import { brands } from '@shared/catalogue/brands';
import { online } from '@shared/system/online';
import { orgs } from '@shared/system/orgs';
import { profile } from '@shared/system/profile';
import { roles } from '@shared/system/roles';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { clientOver, type Client } from '../../support/client';
import { listenTo } from '../../support/events';
import { password, startShop } from '../../support/shop';

async function causeFor(client: Client) {
  const { code, error, data } = await client.attempt(session.info);
  expect({ code, error }).toEqual({ code: 401, error: 'common.error.signedOut' });
  return data?.cause;
}

test('whoever holds a session that someone ended is told why, and nobody else is', async () => {
  const { admin, anonymous, send, given, as, clock } = await startShop();
  const hire = () => given.user();
  const [disabled, deleted, forced, reset, changed, left, idle] = await Promise.all(Array.from({ length: 7 }, hire));
  const next = await listenTo(disabled);

  await admin.call(users.changeStatus, { userId: disabled.id, status: '1' });
  expect(await next()).toBeNull();
  await admin.call(users.remove, { ids: [deleted.id] });
  const [{ tokenId }] = (await admin.call(online.list, { userName: forced.userName })).rows;
  const [spared, changer] = [await as(forced.id), await as(changed.id)];
  await admin.call(online.signOut, { tokenId });
  await admin.call(users.resetPassword, { userId: reset.id, password: 'a new password' });
  await changer.call(profile.changePassword, { oldPassword: password, newPassword: 'a new password' });
  await left.call(session.signOut);

  const causes = ['disabled', 'deleted', 'forcedOut', 'passwordReset', 'passwordChanged'];
  expect(await Promise.all([disabled, deleted, forced, reset, changed].map(causeFor))).toEqual(causes);
  expect(await disabled.attempt(session.events)).toMatchObject({ code: 401, data: { cause: 'disabled' } });
  for (const client of [spared, changer]) expect(await client.attempt(session.info)).toMatchObject({ code: 200 });

  clock.advance(3 * day);
  await as(admin.id);
  expect(await causeFor(disabled)).toBe('disabled');
  for (const client of [left, idle, anonymous, clientOver(send, 'made-up')])
    expect(await causeFor(client)).toBeUndefined();
});

test("a user's console hears of each change to what they may read, and other edits leave it alone", async () => {
  const { admin, given, companyId } = await startShop();
  const [milling, turning] = [await given.org('Milling'), await given.org('Turning')];
  const lead = await given.user({ orgId: milling, permissions: ['system:user:list'] });
  const version = async () => (await lead.call(session.info, {})).accessVersion;
  const scope = (dataScope, deptIds?) => admin.call(roles.changeScope, { roleId: lead.roleId, dataScope, deptIds });
  const person = { userId: lead.id, userName: lead.userName, nickName: 'Lead', deptId: turning };
  const org = { deptId: milling, deptName: 'Milling', parentId: turning, orderNum: 1 };
  const next = await listenTo(lead);

  for (const change of [
    () => scope('2', [milling, turning]),
    () => scope('2', [turning]),
    () => scope('4'),
    () => admin.call(users.edit, person),
    () => admin.call(orgs.edit, org),
    () => admin.call(orgs.edit, { ...org, deptName: 'Mills' }),
    () => admin.call(orgs.add, { deptName: 'Night shift', parentId: turning, orderNum: 2 }),
  ]) {
    const before = await version();
    await change();
    expect((await next())?.some((topic) => session.info.watches?.some((watched) => watched === topic))).toBe(true);
    expect(await version()).not.toBe(before);
  }

  const before = await version();
  await admin.call(brands.add, { name: 'Sandvik', contact: '555', sort: 0 });
  await admin.call(users.edit, { ...person, nickName: 'Renamed' });
  await admin.call(roles.changeScope, { roleId: await given.role({}), dataScope: '2', deptIds: [companyId] });
  expect(await version()).toBe(before);
});
