import { expect, test } from 'vitest';
import { builtInParameters } from '@shared/system/parameters';
import { session } from '@shared/system/session';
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

test('registering needs a verification code', async () => {
  const shop = await startShop({ captcha: true });
  await allowRegistration(shop);
  const { uuid } = await shop.anonymous.call(session.captcha, {});
  const { answer: code } = await shop.db.selectFrom('captcha').select('answer').executeTakeFirstOrThrow();

  expect(await shop.anonymous.attempt(session.register, form)).toMatchObject({ error: 'account.error.captchaMissing' });
  expect(await shop.anonymous.attempt(session.register, { ...form, uuid, code })).toMatchObject({ code: 200 });
});
