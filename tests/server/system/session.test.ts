import { expect, test } from 'vitest';
import { wall } from '@shared/boards/wall';
import { session } from '@shared/system/session';
import { hour, minute } from '@shared/core/time';
import { clientOver } from '../../support/client';
import { password, startShop, type Shop } from '../../support/shop';

const signIn = (shop: Shop, username, typed = password, more = {}) =>
  shop.anonymous.attempt(session.signIn, { username, password: typed, ...more });

test('people sign in by name in any case, or by phone, and the token is stored only as a hash', async () => {
  const shop = await startShop();
  await shop.given.user({ role: 'operator', userName: 'Wang', phone: '13800001234' });

  for (const name of [' wANG ', '13800001234']) {
    const { data } = await signIn(shop, name);
    const info = await clientOver(shop.send, data.access_token).call(session.info, {});

    expect(data.expires_in).toBe(43_200);
    expect(info).toMatchObject({
      user: { userName: 'Wang' },
      roles: ['operator'],
      permissions: expect.arrayContaining(['cutter:tool:take']),
    });
    expect(JSON.stringify(info)).not.toContain('scrypt');
    expect(JSON.stringify(await shop.db.selectFrom('session').selectAll().execute())).not.toContain(data.access_token);
  }
});

test('a verification code is needed, lasts two minutes and works once', async () => {
  const shop = await startShop({ captcha: true });
  async function issue() {
    const { uuid = '', img = '' } = await shop.anonymous.call(session.captcha, {});
    expect(Buffer.from(img, 'base64').toString('latin1', 1, 4)).toBe('PNG');
    return {
      uuid,
      code: (await shop.db.selectFrom('captcha').select('answer').where('uuid', '=', uuid).executeTakeFirstOrThrow())
        .answer,
    };
  }
  const attempt = (verification) => signIn(shop, shop.admin.userName, password, verification);

  expect(await attempt({})).toMatchObject({ error: 'account.error.captchaMissing' });
  const guessed = await issue();
  expect(await attempt({ ...guessed, code: 'x' })).toMatchObject({
    fields: { code: expect.stringContaining('code is wrong') },
  });
  expect(await attempt(guessed)).toMatchObject({ error: 'account.error.captchaExpired' });
  const old = await issue();
  shop.clock.advance(2 * minute + 1);
  expect(await attempt(old)).toMatchObject({ error: 'account.error.captchaExpired' });
  expect(await attempt(await issue())).toMatchObject({ code: 200 });
});

test('five wrong passwords lock a name for ten minutes, and the replies do not show whether it exists', async () => {
  const shop = await startShop();
  const { userName } = await shop.given.user();
  const replies = async (name) => {
    const seen: unknown[] = [];
    for (let tries = 0; tries < 5; tries += 1) seen.push(await signIn(shop, name, 'wrong'));
    return [...seen, await signIn(shop, name)];
  };

  const known = await replies(userName);

  expect(known[3]).toMatchObject({ msg: 'The name or password is wrong. Tries left: 1.' });
  expect(known[5]).toMatchObject({ msg: 'Too many wrong passwords. Try again in 10 min.' });
  expect(await replies('nobody')).toEqual(known);
  shop.clock.advance(10 * minute);
  expect(await signIn(shop, userName)).toMatchObject({ code: 200 });
});

test('simultaneous guesses are counted one by one, and simultaneous sign-ins lock nobody out', async () => {
  const shop = await startShop();
  const { userName } = await shop.given.user();
  const twenty = (typed) => Promise.all(Array.from({ length: 20 }, () => signIn(shop, userName, typed)));

  expect((await twenty(password)).filter(({ code }) => code === 200)).toHaveLength(20);
  expect((await twenty('wrong')).filter(({ error }) => error === 'account.error.wrongPassword')).toHaveLength(4);
});

test('a disabled user cannot sign in, and their session ends at the next request', async () => {
  const shop = await startShop();
  const user = await shop.given.user();

  await shop.db.updateTable('user').set({ enabled: 0 }).where('id', '=', user.id).execute();

  expect(await user.attempt(session.info)).toMatchObject({ code: 401 });
  expect(await signIn(shop, user.userName)).toMatchObject({ error: 'account.error.disabled' });
});

test('use keeps a session alive for twelve more hours, and polling does not', async () => {
  const shop = await startShop();
  const [working, refreshing, polling] = [
    await shop.as(shop.admin.id),
    await shop.as(shop.admin.id),
    await shop.as(shop.admin.id),
  ];

  shop.clock.advance(11 * hour);
  await working.call(session.info, {});
  expect(await refreshing.call(session.refresh, {})).toBe(43_200);
  await polling.call(wall, {});
  await polling.call(session.info, {}, { 'x-background': '1' });
  shop.clock.advance(2 * hour);

  const codes = await Promise.all(
    [working, refreshing, polling].map(async (client) => (await client.attempt(session.info)).code),
  );
  expect(codes).toEqual([200, 200, 401]);
});

test('signing out ends the token, is logged, and succeeds without one too', async () => {
  const shop = await startShop();

  await shop.admin.call(session.signOut, {});

  expect(await shop.admin.attempt(session.info)).toMatchObject({ code: 401 });
  expect(await shop.anonymous.attempt(session.signOut)).toMatchObject({ code: 200 });
  expect(await shop.db.selectFrom('signInLog').select('event').execute()).toEqual([
    { event: 'account.event.signedOut' },
  ]);
});

test("the menu holds only what is granted, in the caller's language", async () => {
  const shop = await startShop();
  const user = await shop.given.user({ permissions: ['cutter:product:list'] });

  const menu = await user.call(session.menu, {}, { 'accept-language': 'zh-TW' });

  expect(menu).toMatchObject([
    {
      path: '/catalogue',
      component: 'Layout',
      meta: { title: '基本資料' },
      children: [{ path: 'products', component: 'crib/products/index' }],
    },
  ]);
});

test('asking for a personal code replaces the one before', async () => {
  const shop = await startShop();

  const [first, second] = [
    await shop.admin.call(session.personalCode, {}),
    await shop.admin.call(session.personalCode, {}),
  ];

  expect(second.code).not.toBe(first.code);
  expect(await shop.db.selectFrom('personalCode').select('expiresAt').execute()).toEqual([
    { expiresAt: shop.clock.now + second.expires_in * 1000 },
  ]);
});
