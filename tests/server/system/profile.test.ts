import { expect, test } from 'vitest';
import { profile } from '@shared/system/profile';
import { session } from '@shared/system/session';
import { minute } from '@shared/core/time';
import { listenTo } from '../../support/events';
import { password, startShop, type Shop } from '../../support/shop';

const signIn = (shop: Shop, username, typed) => shop.anonymous.attempt(session.signIn, { username, password: typed });

test('people edit their own details and nothing else, and their other windows are told', async () => {
  const shop = await startShop();
  const other = await shop.given.user({ phone: '13800000001' });
  const me = await shop.given.user({ role: 'operator' });
  const nextEvent = await listenTo(await shop.as(me.id));
  const details = { nickName: '王芳', phonenumber: '13800000002', email: 'fang@example.com', sex: '1' };

  await me.attempt(profile.edit, { ...details, userId: other.id, userName: 'boss', status: '1' });
  expect(await nextEvent()).toContain('rights');
  await me.call(profile.edit, { nickName: '王小芳', email: '' });

  const { data, roleGroup } = await me.call(profile.get, {});
  expect(data).toMatchObject({ ...details, nickName: '王小芳', email: '', userName: me.userName, status: '0' });
  expect(roleGroup).toBe('Operator');
  expect((await other.call(profile.get, {})).data.nickName).toBe(other.userName);
  expect(await me.attempt(profile.edit, { ...details, phonenumber: '13800000001' })).toMatchObject({
    fields: { phonenumber: expect.stringContaining('already in use') },
  });
  const { fields } = await me.attempt(profile.edit, { nickName: ' ', phonenumber: '1', email: 'x', sex: '9' });
  expect(Object.keys(fields)).toEqual(['nickName', 'email', 'sex']);
});

test('a new password ends the other sessions, in either form of the call, and reaches no log', async () => {
  const shop = await startShop();
  const me = await shop.given.user();
  const elsewhere = await shop.as(me.id);
  const change = { oldPassword: password, newPassword: 'battery staple' };

  expect(await shop.anonymous.attempt(profile.changePassword, change)).toMatchObject({ code: 401 });
  expect(await me.attempt(profile.changePassword, { ...change, newPassword: password })).toMatchObject({
    fields: { newPassword: 'The new password must differ from the current one' },
  });
  await me.call(profile.changePassword, change);

  expect(await elsewhere.attempt(session.info)).toMatchObject({ code: 401 });
  expect(await shop.admin.attempt(session.info)).toMatchObject({ code: 200 });
  expect(await signIn(shop, me.userName, password)).toMatchObject({ error: 'account.error.wrongPassword' });

  const inQuery = { ...profile.changePassword, body: 'query' as const };
  await me.call(inQuery, { oldPassword: 'battery staple', newPassword: 'a&b=staple' });
  expect(await signIn(shop, me.userName, 'a&b=staple')).toMatchObject({ code: 200 });

  const log = await shop.db.selectFrom('operationLog').selectAll().orderBy('id').execute();
  expect(log).toMatchObject([0, 1, 1].map((ok) => ({ area: 'profile', userName: me.userName, ok })));
  expect(JSON.stringify(log)).not.toMatch(/horse|staple/);
});

test('wrong current passwords count toward the same lockout as signing in', async () => {
  const shop = await startShop();
  const me = await shop.given.user({ userName: 'Wang' });
  const change = (oldPassword) => me.attempt(profile.changePassword, { oldPassword, newPassword: 'battery staple' });

  await signIn(shop, 'wang', 'guess');
  expect(await change('guess')).toMatchObject({ fields: { oldPassword: expect.stringContaining('Tries left: 3') } });
  for (let more = 0; more < 3; more += 1) await change('guess');

  expect(await change(password)).toMatchObject({ error: 'account.error.locked' });
  expect(await signIn(shop, 'wang', password)).toMatchObject({ error: 'account.error.locked' });
  shop.clock.advance(10 * minute);
  expect(await change(password)).toMatchObject({ code: 200 });
});

test('an avatar must be a picture, and replaces the one before', async () => {
  const shop = await startShop();
  const png = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
  const upload = (bytes) => shop.admin.attempt(profile.changeAvatar, { avatarfile: new File([bytes], 'me.png') });

  await upload(png);
  const { imgUrl } = await upload(png);
  expect(await upload('not a picture')).toMatchObject({ error: 'kit.error.notAnImage' });

  expect((await shop.admin.call(session.info, {})).user.avatar).toBe(imgUrl);
  expect(Buffer.from(await (await shop.send(imgUrl, {})).arrayBuffer())).toEqual(png);
  expect(await shop.db.selectFrom('image').select('key').execute()).toHaveLength(1);
});
