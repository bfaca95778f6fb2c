// The limits that docs/api.md states.
import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { megabyte } from '@shared/core/files';
import { session } from '@shared/system/session';
import { minute } from '@shared/core/time';
import { clientOver } from '../../support/client';
import { password, startShop, type Shop } from '../../support/shop';

const brand = { name: 'Kennametal', contact: '555', sort: 0 };

async function addBrand({ send, admin }: Shop, body: string) {
  const headers = {
    authorization: `Bearer ${admin.token}`,
    'content-type': 'application/json',
    'accept-language': 'en',
  };
  return (await send(`/api${brands.add.path}`, { method: 'POST', headers, body })).json();
}

test('a body may be 1 MB and 16 levels deep, an address 16 KB, and a page 1,000 rows', async () => {
  const shop = await startShop();
  const nested = (levels: number, field: string) =>
    JSON.stringify({ ...brand, [field]: 'here' }).replace('"here"', '['.repeat(levels - 1) + ']'.repeat(levels - 1));
  const tooDeep = { code: 400, msg: expect.stringContaining('more than 16 levels') };

  expect(await addBrand(shop, JSON.stringify(brand).padEnd(megabyte + 1))).toMatchObject({
    error: 'common.error.bodyTooLarge',
  });
  expect(await addBrand(shop, nested(17, 'unknown'))).toMatchObject(tooDeep);
  expect(await addBrand(shop, nested(100_000, 'name'))).toMatchObject(tooDeep);
  expect(await addBrand(shop, nested(16, 'unknown').padEnd(megabyte))).toMatchObject({ code: 200 });

  const listing = (query: object) => shop.admin.request(brands.list, query);
  expect((await listing({ unknown: 'x'.repeat(15_000) })).status).toBe(200);
  expect((await listing({ unknown: 'x'.repeat(16_384) })).status).toBe(431);
  expect(await (await listing({ pageSize: 1000 })).json()).toMatchObject({ code: 200, total: 1 });
  expect(await (await listing({ pageSize: 1001 })).json()).toMatchObject({
    fields: { pageSize: expect.stringContaining('at most 1000') },
  });
});

/** Stands for the attempts that are too slow to make. */
const haveAttempted = ({ db }: Shop, attempts: number) => db.updateTable('addressAttempts').set({ attempts }).execute();
const tooMany = { code: 400, error: 'account.error.tooManyAttempts' };

test('an address has 300 sign-ins a minute, however many servers it asks at once', async () => {
  const shop = await startShop();
  const replica = await startShop({ location: shop.database.location });
  const credentials = { username: shop.admin.userName, password };
  const signIn = ({ anonymous }: Shop) => anonymous.attempt(session.signIn, credentials);
  await signIn(shop);
  await haveAttempted(shop, 297);

  const answers = await Promise.all([shop, replica, shop, replica, shop, replica, shop, replica].map(signIn));

  expect(answers.filter(({ code }) => code === 200)).toHaveLength(3);
  expect(answers.filter(({ error }) => error === tooMany.error)).toHaveLength(5);
  expect(await shop.admin.attempt(brands.list)).toMatchObject({ code: 200 });
  replica.clock.advance(minute - 1000);
  expect(await signIn(replica)).toMatchObject({ ...tooMany, msg: expect.stringContaining('in 1 s') });
  replica.clock.advance(1000);
  expect(await signIn(replica)).toMatchObject({ code: 200 });
});

test("another address's count, or one from before the clock was set back, keeps nobody out", async () => {
  const { db, clock, admin, anonymous } = await startShop();
  const full = { kind: 'password', attempts: 300 };
  const counts = [
    { ...full, ip: '192.0.2.1', since: clock.now },
    { ...full, ip: '127.0.0.1', since: clock.now + 60 * minute },
  ];
  await db.insertInto('addressAttempts').values(counts).execute();

  expect(await anonymous.attempt(session.signIn, { username: admin.userName, password })).toMatchObject({ code: 200 });
});

test('an address has 600 verification codes a minute, and 300 badge scans', async () => {
  const shop = await startShop({ captcha: true });
  const { code, token } = await shop.anonymous.call(deviceSession.newCode, { kind: 'counter' });
  await shop.admin.call(pairedDevices.pair, {
    name: 'Counter',
    orgId: shop.companyId,
    kind: 'counter',
    pairingSecret: code,
  });
  const limits = [
    [600, () => shop.anonymous.attempt(session.captcha)],
    [300, () => clientOver(shop.send, token).attempt(deviceSession.signIn, { badge: 'unknown' })],
  ] as const;

  for (const [limit, attempt] of limits) {
    await attempt();
    await haveAttempted(shop, limit - 1);
    expect(await attempt()).not.toMatchObject(tooMany);
    expect(await attempt()).toMatchObject(tooMany);
  }
});
