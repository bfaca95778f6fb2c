import { expect, test } from 'vitest';
import { builtInParameters } from '@shared/system/parameters';
import { roles } from '@shared/system/roles';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { password, startShop, type Shop } from '../../support/shop';

const form = { username: 'Newcomer', password, nickName: 'New Comer' };

const allowRegistration = (shop: Shop) =>
  shop.act(async ({ tx, changed }) => {
    const { key } = builtInParameters.registerEnabled;
    await tx.updateTable('parameter').set({ value: 'true' }).where('key', '=', key).execute();
    changed('parameter');
  });

test('registration is off until a parameter allows it, and the account then waits, disabled and without roles', async () => {
  const shop = await startShop();
  const { attempt, call } = shop.anonymous;
  expect(await call(session.captcha, {})).toMatchObject({ registerEnabled: false });
  expect(await attempt(session.register, form)).toMatchObject({ error: 'account.error.registerOff' });

  await allowRegistration(shop);
  expect(await call(session.captcha, {})).toMatchObject({ registerEnabled: true });
  expect(await attempt(session.register, { ...form, status: '0', roleIds: [1] })).toMatchObject({ code: 200 });
  expect(await attempt(session.signIn, form)).toMatchObject({ error: 'account.error.disabled' });
  expect(await attempt(session.register, { ...form, username: 'NEWCOMER' })).toMatchObject({
    fields: { username: expect.stringContaining('already in use') },
  });

  const { id } = await shop.db
    .updateTable('user')
    .set({ enabled: 1 })
    .where('userName', '=', form.username)
    .returning('id')
    .executeTakeFirstOrThrow();
  expect(await attempt(session.signIn, form)).toMatchObject({ code: 200 });
  expect(await (await shop.as(id)).call(session.info, {})).toMatchObject({ roles: [], permissions: [] });
});

test('turning registrations down spares those who were let in after the list was shown', async () => {
  const shop = await startShop();
  const { admin, anonymous } = shop;
  await allowRegistration(shop);
  for (const username of ['approved', 'enabled', 'member', 'spam'])
    await anonymous.call(session.register, { username, password });
  const { rows: shown } = await admin.call(users.list, { pending: true });
  const [approved, enabled, member] = shown;
  const [{ roleId }] = (await admin.call(roles.list, { roleKey: 'operator' })).rows;
  await admin.call(users.edit, { ...approved, sex: null, status: '0', roleIds: [roleId] });
  await admin.call(users.changeStatus, { userId: enabled.userId, status: '0' });
  await admin.call(roles.addMembers, { roleId, userIds: [member.userId] });

  const outcomes = [];
  for (const { userId, version } of shown)
    outcomes.push((await admin.attempt(users.turnDown, { userId, version })).error);
  expect(outcomes).toEqual(['common.error.stale', 'common.error.stale', 'common.error.stale', undefined]);
  const left = (await admin.call(users.list, {})).rows.map(({ userName }) => userName);
  expect(left).toEqual([admin.userName, 'approved', 'enabled', 'member']);
});

test('registering needs a verification code', async () => {
  const shop = await startShop({ captcha: true });
  await allowRegistration(shop);
  const { uuid } = await shop.anonymous.call(session.captcha, {});
  const { answer: code } = await shop.db.selectFrom('captcha').select('answer').executeTakeFirstOrThrow();

  expect(await shop.anonymous.attempt(session.register, form)).toMatchObject({ error: 'account.error.captchaMissing' });
  expect(await shop.anonymous.attempt(session.register, { ...form, uuid, code })).toMatchObject({ code: 200 });
});
