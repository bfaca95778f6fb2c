import { expect, test } from 'vitest';
import { supplierPrices } from '@shared/catalogue/prices';
import { suppliers } from '@shared/catalogue/suppliers';
import { purchaseOrders } from '@shared/purchasing/orders';
import { approvals } from '@shared/crib/approvals';
import { months } from '@shared/plant/months';
import { newOrders } from '@shared/crib/new-orders';
import { refill } from '@shared/crib/refill';
import { tools } from '@shared/crib/tools';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { cabinetLink } from '@shared/cabinet-link/link';
import { gauges } from '@shared/stock/gauges';
import { configuration } from '@shared/system/configuration';
import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { builtInParameters, type ParameterName } from '@shared/system/parameters';
import { session } from '@shared/system/session';
import { comparisons } from '@shared/tooling/comparison';
import { startLink } from '../../support/cabinet';
import { clientOver } from '../../support/client';
import { listenTo } from '../../support/events';
import { freePort } from '../../support/ports';
import { productionOf } from '../../support/production';
import { password, startShop, type Shop } from '../../support/shop';
import { readSheet } from '../../support/sheets';
import { bookTrial } from '../../support/trial';

const rowOf = async ({ admin }: Shop, name: ParameterName) =>
  (await admin.call(configuration.list, { configKey: builtInParameters[name].key })).rows[0];

const attemptSet = async (shop: Shop, name: ParameterName, configValue: string) =>
  shop.admin.attempt(configuration.edit, { ...(await rowOf(shop, name)), configValue });

const set = async (shop: Shop, name: ParameterName, value: string) =>
  expect(await attemptSet(shop, name, value)).toMatchObject({ code: 200 });

const register = ({ anonymous }: Shop, phonenumber = '') =>
  anonymous.attempt(session.register, { username: crypto.randomUUID().slice(0, 8), password, phonenumber });

async function pairedCounter({ anonymous, admin, send, companyId }: Shop, kind: 'counter' | 'terminal' = 'counter') {
  const { code, token } = await anonymous.call(deviceSession.newCode, { kind });
  await admin.call(pairedDevices.pair, { kind, pairingSecret: code, name: 'Counter', orgId: companyId });
  return clientOver(send, token);
}

const reachesConsoles = (name: ParameterName, value: string) => async (shop: Shop) => {
  const operator = await shop.given.user();
  const next = await listenTo(operator);
  await set(shop, name, value);
  expect(await next()).toContain('parameter');
  expect((await operator.call(session.info, {})).factory).toMatchObject({ [name]: value });
};

const proofs: Record<ParameterName, (shop: Shop) => Promise<void>> = {
  shortName: reachesConsoles('shortName', 'Acme'),
  cncAppUrl: reachesConsoles('cncAppUrl', 'https://example.com/cnc.apk'),
  itcAppUrl: reachesConsoles('itcAppUrl', 'https://example.com/itc.apk'),
  async timeZone(shop) {
    expect((await rowOf(shop, 'timeZone')).createTime).toBe('2026-03-10 10:00:00');
    const next = await listenTo(shop.admin);
    await set(shop, 'timeZone', 'Europe/Berlin');
    expect(await next()).toEqual(expect.arrayContaining(['parameter', 'stock']));
    expect((await rowOf(shop, 'timeZone')).createTime).toBe('2026-03-10 03:00:00');
  },
  async phonePattern(shop) {
    await set(shop, 'registerEnabled', 'true');
    await set(shop, 'captchaEnabled', 'false');
    expect((await register(shop, '0912345678')).fields).toHaveProperty('phonenumber');
    await set(shop, 'phonePattern', '09\\d{8}');
    expect(await register(shop, '0912345678')).toMatchObject({ code: 200 });
    for (const phone of ['13800138000', '09123456789'])
      expect((await register(shop, phone)).fields).toHaveProperty('phonenumber');
  },
  async captchaEnabled(shop) {
    const signIn = () => shop.anonymous.attempt(session.signIn, { username: shop.admin.userName, password });
    expect(await signIn()).toMatchObject({ code: 400 });
    await set(shop, 'captchaEnabled', 'false');
    expect(await signIn()).toMatchObject({ code: 200 });
  },
  async percentOver(shop) {
    const { planned, report } = productionOf(shop);
    const [plan] = (await planned({ quantity: 100 })).plans;
    await expect(report(plan.id, 110)).rejects.toThrow('takes 105 good pieces');
    await set(shop, 'percentOver', '10');
    await report(plan.id, 110);
    await expect(report(plan.id, 1)).rejects.toThrow('takes 110 good pieces');
  },
  async registerEnabled(shop) {
    await set(shop, 'captchaEnabled', 'false');
    expect(await register(shop)).toMatchObject({ error: 'account.error.registerOff' });
    await set(shop, 'registerEnabled', 'true');
    expect(await register(shop)).toMatchObject({ code: 200 });
  },
  async selfApproval(shop) {
    const { admin } = shop;
    await shop.given.user({ role: 'attendant' });
    const { slotId, productId } = await shop.given.stockedSlot();
    await admin.call(tools.take, { slotId, quantity: 1 });
    await admin.call(tools.return, { productId, quantity: 1, reason: 'scrap' });
    const entry = async () => (await admin.call(approvals.list, {})).rows[0];
    const keys = [(await entry()).key];
    expect(await admin.attempt(approvals.pass, { keys })).toMatchObject({ error: 'approval.error.own' });
    await set(shop, 'selfApproval', 'true');
    expect(await entry()).toMatchObject({ own: false });
    expect(await admin.attempt(approvals.pass, { keys })).toMatchObject({ code: 200 });
  },
  async refillDays(shop) {
    // Ten left, at two a day.
    const { slotId } = await shop.given.stockedSlot({ onHand: 12 });
    await shop.admin.call(tools.take, { slotId, quantity: 2 });
    const proposal = async () => (await shop.admin.call(refill.list, {})).rows;
    expect(await proposal()).toEqual([]);
    await set(shop, 'refillDays', '30');
    expect(await proposal()).toMatchObject([{ id: slotId, cause: 'forecast' }]);
  },
  async leadDays(shop) {
    await shop.given.product({ supplierName: 'Acme' });
    await set(shop, 'leadDays', '12');
    expect((await shop.admin.call(supplierPrices.list)).rows).toMatchObject([{ leadDays: 12 }]);
  },
  async cabinetPort(shop) {
    const port = await freePort();
    await set(shop, 'cabinetPort', `${port}`);
    await shop.admin.call(cabinetLink.issueSecret, { id: (await shop.given.cabinet()).id });
    expect((await startLink(shop, { port: undefined })).addresses()).toEqual([`mqtt://127.0.0.1:${port}`]);
  },
  async opensOnBooking(shop) {
    const { slotId } = await shop.given.stockedSlot();
    await shop.db.updateTable('cabinet').set({ online: 1 }).execute();
    await shop.admin.call(tools.take, { slotId, quantity: 1 });
    await set(shop, 'opensOnBooking', 'false');
    await shop.admin.call(tools.take, { slotId, quantity: 2 });
    expect(await shop.db.selectFrom('slotOpening').select('change').execute()).toEqual([{ change: -1 }]);
  },
  async counterNeedsPin(shop) {
    const counter = await pairedCounter(shop);
    await shop.db.updateTable('user').set({ badge: 'B1' }).execute();
    expect((await counter.attempt(deviceSession.signIn, { badge: 'B1' })).error).toBe('device.error.noPin');
    await set(shop, 'counterNeedsPin', 'false');
    expect((await counter.attempt(deviceSession.signIn, { badge: 'B1' })).code).toBe(200);
  },
  async counterIdleSeconds(shop) {
    const counter = await pairedCounter(shop);
    await set(shop, 'counterIdleSeconds', '45');
    expect(await counter.call(deviceSession.self)).toMatchObject({ idleSeconds: 45 });
  },
  async tabletIdleMinutes(shop) {
    const tablet = await pairedCounter(shop, 'terminal');
    await set(shop, 'tabletIdleMinutes', '3');
    expect(await tablet.call(deviceSession.self)).toMatchObject({ idleSeconds: 180 });
  },
  async calibrationWarningDays(shop) {
    const { admin } = shop;
    await shop.given.stockedSlot({ onHand: 1, product: { kind: 'lent', calibrationMonths: 1 } });
    const listed = async () => (await admin.call(gauges.list, {})).rows[0];
    await admin.call(gauges.calibrate, {
      toolIds: [(await listed()).id],
      calibratedOn: '2026-03-10',
      result: 'passed',
    });
    expect(await listed()).toMatchObject({ state: 'valid' });
    await set(shop, 'calibrationWarningDays', '31');
    expect(await listed()).toMatchObject({ state: 'dueSoon' });
  },
  async hourlyRate(shop) {
    const { operationId } = await bookTrial(shop.admin, {
      now: shop.clock.now,
      old: { lives: [90] },
      tried: { lives: [90] },
    });
    await set(shop, 'hourlyRate', '82.5');
    expect((await shop.admin.call(comparisons.get, { operationId })).comparison).toMatchObject({ hourlyRate: 82.5 });
  },
  async approvalAbove(shop) {
    const { id: supplierId } = await shop.admin.call(suppliers.add, { name: 'Dealer' });
    const lines = [{ productId: (await shop.given.product()).id, quantity: 2, price: 100 }];
    const buyer = await shop.given.user({ role: 'storekeeper' });
    const statusOfNext = async () => (await buyer.call(purchaseOrders.add, { supplierId, lines })).status;
    expect(await statusOfNext()).toBe('placed');
    await set(shop, 'approvalAbove', '199');
    expect(await statusOfNext()).toBe('awaitingApproval');
  },
  async closingDay(shop) {
    await set(shop, 'closingDay', '12');
    expect((await shop.admin.call(months.get, {})).dueAt).toBe('2026-04-12 00:00:00');
  },
  async orderCodeHours(shop) {
    const { admin } = shop;
    const { slotId } = await shop.given.stockedSlot();
    await set(shop, 'orderCodeHours', '2');
    const form = { name: 'Fill', receiverId: admin.id, lines: [{ slotId, quantity: 1 }] };
    const [{ id }] = (await admin.call(newOrders.replenish, form)).orders;
    expect(await admin.call(cabinetOrders.get, { id })).toMatchObject({ qrExpiresAt: '2026-03-10 12:00:00' });
  },
};

test.each(Object.keys(builtInParameters))('the parameter %s takes effect at once', async (name) =>
  proofs[name](await startShop({ captcha: true })),
);

test('a built-in parameter is named in the language of the caller, keeps its key and type, and cannot be deleted', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const row = await rowOf(shop, 'timeZone');

  expect(row).toMatchObject({ configName: "Factory's time zone", configType: 'Y', defaultValue: 'Asia/Shanghai' });
  await admin.call(configuration.edit, { ...row, configName: 'Mine', valueType: 'text', configValue: 'Asia/Taipei' });
  expect(await admin.call(configuration.get, { id: row.configId }, { 'accept-language': 'zh-TW' })).toMatchObject({
    configName: '工廠時區',
    remark: expect.stringContaining('時區'),
    valueType: 'timeZone',
  });
  expect(await admin.attempt(configuration.edit, row)).toMatchObject({ error: 'common.error.stale' });
  expect((await admin.attempt(configuration.edit, { ...row, configKey: 'mine' })).fields).toHaveProperty('configKey');
  expect(await admin.attempt(configuration.remove, { ids: [row.configId] })).toMatchObject({
    error: 'parameter.error.builtIn',
  });
  for (const [name, value, cause] of [
    ['timeZone', 'Mars/Olympus', 'time zone name'],
    ['captchaEnabled', 'maybe', 'true, false'],
    ['cncAppUrl', 'example.com', 'http://'],
    ['shortName', 'x'.repeat(31), '30 characters'],
    ['phonePattern', '(1', 'regular expression'],
  ] as const)
    expect((await attemptSet(shop, name, value)).fields).toEqual({ configValue: expect.stringContaining(cause) });
});

test('no phone pattern can hang the server', async () => {
  const shop = await startShop();
  const slow = ['(\\d+)+x', '((\\d*))*', '(\\d|\\d|\\d){20}x', '\\d*'.repeat(12), '1?'.repeat(40), '(){99999999}'];

  for (const pattern of slow) expect((await attemptSet(shop, 'phonePattern', pattern)).msg).toContain('too complex');
  for (const pattern of ['^(\\+886|0)9\\d{8}$', '(?:\\(0\\d{1,3}\\) ?)?[\\d(+*-]{7,12}', '\\d*\\d*\\d*x'])
    await set(shop, 'phonePattern', pattern);

  expect((await register(shop, '1'.repeat(500_000))).fields).toHaveProperty('phonenumber');
});

test('an added parameter holds only values of its type, and anyone signed in reads it by key, in msg', async () => {
  const { admin, given } = await startShop();
  const form = { configName: 'Shift hours', configKey: 'mes.hours', configValue: '7.5', valueType: 'number' as const };
  const read = async () => (await given.user()).attempt(configuration.byKey, form);
  const row = await admin.call(configuration.add, form);

  expect(await read()).toEqual({ code: 200, msg: '7.5' });
  expect((await admin.attempt(configuration.add, form)).fields).toHaveProperty('configKey');
  expect((await admin.attempt(configuration.edit, { ...row, valueType: null, configValue: 'long' })).fields).toEqual({
    configValue: 'Value must be a number',
  });
  await admin.call(configuration.edit, { ...row, configValue: '8' });
  expect(readSheet(await admin.download(configuration.export, { configType: 'N' })).rows).toMatchObject([
    { Name: 'Shift hours', Value: '8' },
  ]);
  await admin.call(configuration.remove, { ids: [row.configId] });
  expect(await read()).toEqual({ code: 200, msg: '' });
});

test('clearing the cache picks up a value that was changed in the database itself', async () => {
  const { admin, db } = await startShop();
  const shortName = async () => (await admin.call(session.info, {})).factory.shortName;

  for (const route of [configuration.clearCache, configuration.refreshCache]) {
    const [before, value] = [await shortName(), route.path];
    await db.updateTable('parameter').set({ value }).where('key', '=', builtInParameters.shortName.key).execute();
    expect(await shortName()).toBe(before);
    await admin.call(route, {});
    expect(await shortName()).toBe(value);
  }
});
