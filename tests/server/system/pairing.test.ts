import { expect, test } from 'vitest';
import { pathFields, routeKey, type Route } from '@shared/core/api/route';
import { wall } from '@shared/boards/wall';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { machines } from '@shared/plant/machines';
import { reporting } from '@shared/production/reporting';
import { badges } from '@shared/system/badges';
import { deviceSession, pairedDevices, pins, type DeviceKind } from '@shared/system/pairing';
import { session } from '@shared/system/session';
import { day, minute } from '@shared/core/time';
import { endpoints } from '@server/app/modules';
import { clientOver, type Client } from '../../support/client';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

async function start() {
  const shop = await startShop();
  const { anonymous, admin, send, db, companyId } = shop;
  async function offer(kind: DeviceKind) {
    const { code, token } = await anonymous.call(deviceSession.newCode, { kind });
    return { ...clientOver(send, token), form: { kind, pairingSecret: code, name: 'Door', orgId: companyId } };
  }
  async function paired(kind: DeviceKind, more = {}) {
    const device = await offer(kind);
    return { ...device, ...(await admin.call(pairedDevices.pair, { ...device.form, ...more })) };
  }
  const giveBadge = (id: number, badge: string) => db.updateTable('user').set({ badge }).where('id', '=', id).execute();
  const printBadge = async (id: number) => (await admin.call(badges.issue, { userIds: [id] })).people[0].code;
  const scan = async (counter: Client, badge: string, pin?: string) =>
    clientOver(send, (await counter.call(deviceSession.signIn, { badge, pin }))?.access_token);
  return { ...shop, offer, paired, giveBadge, printBadge, scan };
}

/** The routes that need a token and do not turn this one away. */
async function reachableBy(client: Client) {
  const reached: string[] = [];
  for (const route of [...endpoints.map((endpoint) => endpoint.route), session.events]) {
    if (route.permission === 'public') continue;
    const reply = await client.request(route, Object.fromEntries(pathFields(route).map((name) => [name, 1])));
    const isStream = reply.headers.get('content-type') === 'text/event-stream';
    if (isStream || (await reply.json()).error !== 'common.error.confined') reached.push(routeKey(route));
    if (isStream) await reply.body?.cancel();
  }
  return reached.toSorted();
}

test('a code pairs one screen once, and its token outlasts every sign-in until it is revoked', async () => {
  const { admin, as, given, clock, db, offer } = await start();
  const orgId = await given.org('Milling');
  await given.stockedSlot();
  await given.stockedSlot({ cabinet: { orgId } });
  const screen = await offer('screen');
  expect([await screen.call(deviceSession.self), (await screen.attempt(wall)).code]).toEqual([null, 401]);

  expect((await admin.attempt(pairedDevices.pair, { ...screen.form, kind: 'counter' })).error).toBe(
    'device.error.otherKind',
  );
  const pair = (key: string) =>
    admin.attempt(pairedDevices.pair, { ...screen.form, orgId }, { 'idempotency-key': key });
  const { data } = await pair('first');
  expect([(await pair('first')).data, (await pair('second')).error]).toEqual([data, 'device.error.wrongCode']);

  await db.deleteFrom('session').execute();
  clock.advance(400 * day);
  expect(await screen.call(wall)).toMatchObject({ orgId, cabinetCount: 1 });
  expect((await screen.attempt(wall, { orgId: 1 })).code).toBe(403);
  const later = await as(admin.id);
  expect((await later.call(pairedDevices.list)).rows).toMatchObject([
    { name: 'Door', orgName: 'Milling', lastSeenAt: '2027-04-14 10:00:00', ip: '127.0.0.1' },
  ]);
  await later.call(pairedDevices.revoke, { ids: [data.id] });
  expect([await screen.call(deviceSession.self), (await screen.attempt(wall)).code]).toEqual([null, 401]);
});

test('a code lasts five minutes, and neither asking for codes nor guessing them is unlimited', async () => {
  const { admin, anonymous, clock, offer } = await start();
  const refusal = async (form) => (await admin.attempt(pairedDevices.pair, form)).error;
  const old = await offer('screen');
  clock.advance(5 * minute);
  expect(await refusal(old.form)).toBe('device.error.wrongCode');

  const offers = await Promise.all(Array.from({ length: 30 }, () => offer('screen')));
  expect((await anonymous.attempt(deviceSession.newCode, { kind: 'screen' })).error).toBe('device.error.tooManyCodes');
  for (let guess = 0; guess < 4; guess += 1) await refusal({ ...old.form, pairingSecret: '000000' });
  expect(await refusal(offers[0].form)).toBe('device.error.locked');
  clock.advance(10 * minute);
  expect(await refusal((await offer('screen')).form)).toBeUndefined();
});

test('nobody pairs a screen to more than they may see', async () => {
  const { given, offer, send, admin } = await start();
  const own = await given.org();
  const below = await given.org('Below', own);
  const refusal = async (options, orgId: number) =>
    (
      await (
        await given.user({ orgId: own, ...options })
      ).attempt(pairedDevices.pair, { ...(await offer('screen')).form, orgId })
    ).error;
  const permissions = ['system:device:pair', 'kanban:wall:view'];

  expect(await refusal({ permissions, dataScope: '3' }, own)).toBe('common.error.outOfScope');
  expect(await refusal({ permissions: ['system:device:pair'] }, own)).toBe('common.error.outOfScope');
  expect(await refusal({ permissions, dataScope: '4' }, below)).toBeUndefined();

  const first = await admin.call(pairedDevices.pairOwn, { name: 'PC', orgId: own });
  const second = await admin.call(pairedDevices.pairOwn, { name: 'PC', orgId: below, oldToken: first.token });
  expect([
    (await clientOver(send, first.token).attempt(wall)).code,
    (await clientOver(send, second.token).call(wall)).orgId,
  ]).toEqual([401, below]);
});

test("a screen's, a counter's and a worker's token are refused on every route but their own", async () => {
  const { admin, paired, printBadge, scan } = await start();
  const [screen, counter] = [await paired('screen'), await paired('counter')];

  expect(await reachableBy(screen)).toEqual(['GET /events', 'GET /kanban/wall', 'GET /kanban/wall/tools']);
  expect(await reachableBy(counter)).toEqual([]);
  expect((await screen.attempt(deviceSession.signIn, { badge: 'B1' })).code).toBe(403);
  expect(await reachableBy(await scan(counter, await printBadge(admin.id)))).toEqual([
    'GET /cutter-tool/any-cabinet',
    'GET /cutter-tool/any-tool-list',
    'GET /cutter-tool/counter/due-back',
    'GET /cutter-tool/counter/held',
    'GET /cutter-tool/counter/kit',
    'GET /cutter-tool/counter/substitutes',
    'GET /cutter-tool/kit/due-back/mine',
    'GET /cutter-tool/machine/options',
    'GET /events',
    'GET /produce/call/open',
    'GET /produce/firstPiece/order/:id',
    'GET /produce/output/scrapReasons',
    'GET /produce/partFile/:id/content',
    'GET /produce/partFile/ofOrder/:id',
    'GET /produce/prdOrder/options',
    'GET /produce/prdPlan/mine',
    'GET /produce/prdPlan/running',
    'GET /produce/prdPlan/sheet/:id',
    'GET /produce/run/stopReasons',
    'GET /produce/toolList/ofOrder/:id',
    'GET /system/user/getInfo',
    'GET /terminal/bench/job/:id/first-piece',
    'GET /terminal/bench/job/:id/tools',
    'GET /terminal/bench/product/:productId',
    'GET /terminal/job/:id',
    'GET /terminal/job/mine',
    'GET /terminal/job/ofMachine/:id',
    'GET /terminal/job/ofOrder/:id',
    'GET /terminal/job/scan',
    'GET /terminal/output',
    'GET /terminal/reports/refused',
    'POST /cutter-tool/counter/choose',
    'POST /cutter-tool/counter/find',
    'POST /cutter-tool/counter/offer',
    'POST /cutter-tool/counter/scan',
    'POST /cutter-tool/counter/take-over',
    'POST /cutter-tool/counter/whose',
    'POST /cutter-tool/limit/override',
    'POST /cutter-tool/tool/issue',
    'POST /cutter-tool/tool/park',
    'POST /cutter-tool/tool/return',
    'POST /cutter-tool/tool/take',
    'POST /cutter-tool/tool/take-again',
    'POST /produce/call',
    'POST /produce/call/:id/answer',
    'POST /produce/call/:id/resolve',
    'POST /produce/call/:id/withdraw',
    'POST /produce/firstPiece/ask',
    'POST /produce/output/report',
    'POST /produce/run/finish',
    'POST /produce/run/ready',
    'POST /produce/run/setUp',
    'POST /produce/run/start',
    'POST /produce/run/stop',
    'POST /terminal/bench/label',
    'POST /terminal/output/:id/correct',
    'POST /terminal/reports',
    'POST /terminal/reports/correct',
    'POST /terminal/reports/discard',
  ]);
});

test('at a counter everyone acts in their own name only, until they idle, the next one scans, or it is revoked', async () => {
  const shop = await start();
  const { admin, given, clock, paired, giveBadge, printBadge, scan } = shop;
  const counter = await paired('counter');
  const operator = await given.user({ role: 'operator' });
  await Promise.all([giveBadge(operator.id, 'B2'), operator.call(pins.own, { pin: '2468' })]);
  const { slotId } = await given.stockedSlot();
  const production = productionOf(shop);
  const { plans } = await production.planned({ operatorId: operator.id });
  const take = async (client: Client, more = {}) =>
    (await client.attempt(tools.take, { slotId, quantity: 1, ...more })).code;

  const boss = await scan(counter, await printBadge(admin.id));
  expect([await take(boss, { userId: operator.id }), await take(boss, { occurredAt: production.at() })]).toEqual([
    403, 403,
  ]);
  expect(
    (await boss.attempt(reporting.report, production.outputForm(plans[0].id, 1, { operatorId: operator.id }))).code,
  ).toBe(403);

  const worker = await scan(counter, 'ｂ２', '2468');
  expect([await take(boss), await take(worker)]).toEqual([401, 200]);
  await worker.call(reporting.report, production.outputForm(plans[0].id, 5));
  expect((await admin.call(movements.list)).rows[0]).toMatchObject({
    actorName: operator.userName,
    holderName: operator.userName,
  });
  clock.advance(70_000);
  expect(await take(worker)).toBe(200);
  clock.advance(80_000);
  expect(await take(worker)).toBe(401);

  const again = await scan(counter, 'B2', '2468');
  await admin.call(pairedDevices.revoke, { ids: [counter.id] });
  expect(await take(again)).toBe(401);
});

test('a tablet knows its machine, signs people in by badge, and keeps them for ten idle minutes', async () => {
  const { admin, given, clock, companyId, offer, paired, printBadge, scan } = await start();
  const machine = await admin.call(machines.add, { code: 'VMC-7', name: 'Mill 7', orgId: companyId });
  const tablet = await paired('terminal', { machineId: machine.id });
  expect(await tablet.call(deviceSession.self)).toEqual({
    kind: 'terminal',
    name: 'Door',
    idleSeconds: 600,
    machine: { id: machine.id, code: 'VMC-7', name: 'Mill 7' },
  });
  expect((await admin.call(pairedDevices.list)).rows).toMatchObject([{ machineName: 'Mill 7' }]);
  expect((await tablet.attempt(session.info)).error).toBe('common.error.confined');

  const worker = await scan(tablet, await printBadge(admin.id));
  expect((await worker.attempt(pairedDevices.list)).error).toBe('common.error.confined');
  const codes = [];
  for (const minutes of [10, 10, 12]) {
    clock.advance(minutes * minute);
    codes.push((await worker.attempt(session.info)).code);
  }
  expect(codes).toEqual([200, 200, 401]);

  const orgId = await given.org();
  const foreman = await given.user({ orgId, permissions: ['system:device:pair'], dataScope: '4' });
  const elsewhere = { ...(await offer('terminal')).form, orgId, machineId: machine.id };
  expect((await foreman.attempt(pairedDevices.pair, elsewhere)).error).toBe('common.error.outOfScope');
  expect(await foreman.call(pairedDevices.machines)).toEqual([]);

  await admin.call(machines.remove, { ids: [machine.id] });
  expect(await tablet.call(deviceSession.self)).toMatchObject({ machine: null });
});

test('the terminal calls only routes that are open to a worker at a tablet, apart from the inspector’s', () => {
  const files = import.meta.glob<Record<string, Route>>('@renderer/features/terminal/**/routes.ts', {
    eager: true,
    import: 'routes',
  });
  const called = Object.values(files).flatMap((routes) => Object.values(routes));
  expect(called).toContain(session.info);
  const closed = called.filter(({ permission, openTo }) => permission !== 'public' && !openTo?.includes('worker'));
  // An inspector signs in on their own phone: a badge at a tablet must not pass a first piece.
  expect(closed.map(routeKey)).toEqual([
    'GET /produce/firstPiece/list',
    'POST /produce/firstPiece/check',
    'GET /produce/dimension/step',
  ]);
});

test('a counter serves its own organization, and asks for a PIN after a badge number', async () => {
  const { admin, given, db, paired, giveBadge, scan } = await start();
  const orgId = await given.org();
  const counter = await paired('counter', { orgId });
  const operator = await given.user({ role: 'operator', orgId });
  const visitor = await given.user({ orgId });
  await Promise.all([giveBadge(operator.id, 'B2'), giveBadge(admin.id, 'B1'), giveBadge(visitor.id, 'B3')]);
  const refusal = async (badge: string, pin?: string) =>
    (await counter.attempt(deviceSession.signIn, { badge, pin })).error;
  expect([await refusal('B1'), await refusal('B3'), await refusal(operator.userName)]).toEqual([
    'device.error.otherOrganization',
    'device.error.nothingAllowed',
    'device.error.unknownBadge',
  ]);

  expect(await refusal('B2')).toBe('device.error.noPin');
  await operator.call(pins.own, { pin: '2468' });
  expect(await counter.call(deviceSession.signIn, { badge: 'B2' })).toBeNull();
  expect((await (await scan(counter, 'B2', '2468')).call(session.info)).user.userId).toBe(operator.id);
  for (let guess = 0; guess < 4; guess += 1) expect(await refusal('B2', '1111')).toBe('device.error.wrongPin');
  expect([await refusal('B2', '1111'), await refusal('B2', '2468')]).toEqual([
    'device.error.locked',
    'device.error.locked',
  ]);

  await admin.call(pins.reset, { userId: operator.id, pin: '1357' });
  expect([await refusal('B2', '1357'), await refusal((await operator.call(session.personalCode)).code)]).toEqual([
    undefined,
    undefined,
  ]);
  expect(JSON.stringify(await db.selectFrom('operationLog').select('input').execute())).not.toMatch(
    /2468|1357|pairingSecret/,
  );
});
