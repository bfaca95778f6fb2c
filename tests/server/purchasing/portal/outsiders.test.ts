import { expect, test } from 'vitest';
import { recipients } from '@shared/alarms/recipients';
import { supplierPrices } from '@shared/catalogue/prices';
import { suppliers } from '@shared/catalogue/suppliers';
import { pathFields, routeKey, type Route } from '@shared/core/api/route';
import { newOrders } from '@shared/crib/new-orders';
import { tools } from '@shared/crib/tools';
import { purchaseOrders } from '@shared/purchasing/orders';
import {
  portalDays,
  portalMonths,
  portalOrders,
  portalPlaces,
  portalStatement,
  portalStock,
} from '@shared/purchasing/portal';
import { supplierStatements } from '@shared/purchasing/statements';
import { slots } from '@shared/stock/slots';
import { stores } from '@shared/stock/stores';
import { lookups } from '@shared/system/lookups';
import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { endpoints } from '@server/app/modules';
import { draftOrders } from '@server/purchasing/orders/write-orders';
import { clientOver, type Client } from '../../../support/client';
import { givenSupplier } from '../../../support/portal';
import { productionOf } from '../../../support/production';
import { routedPages } from '../../../support/routers';
import { readSheet } from '../../../support/sheets';
import { password, startShop } from '../../../support/shop';

const routes: Route[] = [...endpoints.map(({ route }) => route), session.events];

/** An answer as text, whether it is an envelope or a workbook. */
async function answerTo(client: Client, route: Route, input: object) {
  const response = await client.request(route, input);
  if (response.headers.get('content-type')?.includes('json')) return response.text();
  if (route.reply === 'stream') return String(await response.body?.cancel());
  const sheet = readSheet(new Uint8Array(await response.arrayBuffer()));
  return JSON.stringify([response.headers.get('content-disposition'), sheet]);
}

test(
  "a supplier's user, even as an administrator, is refused by every route but their own, and those tell nothing of others",
  { timeout: 120_000 },
  async () => {
    const shop = await startShop({ adminName: 'hush-admin' });
    const { admin, given } = shop;
    const consigned = { terms: { consigned: true } };
    const rival = await givenSupplier(shop, 'hush-rival', {
      ...consigned,
      slot: { cabinet: { name: 'hush-cabinet' } },
      product: { productName: 'hush-drill', price: 7654.25 },
    });
    const own = await givenSupplier(shop, 'Acme', {
      ...consigned,
      product: { productName: 'Acme mill' },
      roleIds: [admin.roleId],
    });
    await productionOf(shop).part(['hush-turning'], { name: 'hush-part', drawingNumber: 'hush-drawing' });
    const worker = await given.user({
      role: 'operator',
      userName: 'hush-worker',
      orgId: await given.org('hush-workshop'),
    });
    for (const { id, slotId, productId, refill } of [rival, own]) {
      await admin.call(tools.take, { slotId, quantity: 2, userId: worker.id });
      await admin.call(purchaseOrders.add, { supplierId: id, note: 'hush-note', lines: [{ productId, quantity: 10 }] });
      await refill(3);
    }
    // Acme's product also has the rival's price, and a refill order that a worker was given.
    await admin.call(purchaseOrders.add, {
      supplierId: rival.id,
      lines: [{ productId: own.productId, quantity: 1, price: 7654.25 }],
    });
    await admin.call(supplierPrices.save, { supplierId: rival.id, productId: own.productId, price: 7654.25 });
    await admin.call(slots.bind, { slotIds: [own.takeSlots[1].id], productId: own.productId, maxQty: 9, threshold: 1 });
    await own.refill(1, {
      receiverId: worker.id,
      note: 'hush-note',
      lines: [{ slotId: own.takeSlots[1].id, quantity: 1 }],
    });

    const { month, lines } = await admin.call(supplierStatements.sheet, { supplierId: own.id });
    const decision = { month, supplierId: own.id, keys: [lines[0].key], theirGross: 1, note: 'hush-remark' };
    await admin.call(supplierStatements.decide, { ...decision, status: 'differing' });

    const told: string[] = [];
    for (const route of routes.filter(({ permission }) => permission !== 'public')) {
      const inPath = (id: number) => Object.fromEntries(pathFields(route).map((name) => [name, id]));
      if (!route.openTo?.includes('supplier')) {
        expect
          .soft(await own.user.attempt(route, inPath(1)), routeKey(route))
          .toMatchObject({ code: 403, error: 'user.error.notForSuppliers' });
        continue;
      }
      const asked = { supplierId: rival.id, productId: rival.productId, token: rival.account.badge };
      const inputs = [
        inPath(1),
        ...(pathFields(route).length > 0
          ? [inPath(2), inPath(3)]
          : [{ supplierId: own.id }, { supplierId: rival.id }, asked]),
      ];
      for (const input of inputs) {
        const answer = await answerTo(own.user, route, input);
        expect.soft(answer, `${routeKey(route)} ${JSON.stringify(input)}`).not.toMatch(/hush|7654\.25|"code":500/i);
        told.push(answer);
      }
      // An empty list would prove nothing.
      if ('table' in route) expect.soft((await own.user.attempt(route)).total, routeKey(route)).toBeGreaterThan(0);
    }
    expect((await own.user.call(portalStatement.sheet, { supplierId: rival.id })).totals).toEqual(
      (await admin.call(supplierStatements.sheet, { supplierId: own.id })).totals,
    );
    expect(told.join()).toContain('Acme mill');
    expect(await answerTo(admin, portalOrders.export, {})).toMatch(/hush.*7654\.25/);

    // Beside their own pages and refill orders, only what any console needs.
    const others = routes.filter(
      ({ openTo, path }) => openTo?.includes('supplier') && !path.startsWith('/cutter-tool/portal/'),
    );
    expect(others.map(routeKey).sort()).toEqual([
      'GET /auth/refresh/qr-code',
      'GET /events',
      'GET /file/progress/:key',
      'GET /system/menu/getRouters',
      'GET /system/user/getInfo',
      'GET /system/user/profile',
      'POST /auth/refresh',
      ...[':id/accept', ':id/finish', ':id/load', ':id/renew-code', ':id/start', 'scan'].map(
        (step) => `POST /cutter-tool/work-order/${step}`,
      ),
      'PUT /system/user/profile/updatePwd',
    ]);
    expect((await routedPages(own.user)).map(({ title, hidden }) => !hidden && title)).toEqual([
      'Our stock',
      'Use',
      'Refill orders',
      'Orders placed with us',
      'Our statement',
    ]);
  },
);

test('they see what is low, what was used by day and month, and only the purchase orders that were placed', async () => {
  const shop = await startShop();
  const { admin, given, clock } = shop;
  const { id, user, slotId, productId } = await givenSupplier(shop, 'Acme', { terms: { consigned: true } });
  const storeroom = await given.storeroom();
  await admin.call(stores.receive, { storeroomId: storeroom.id, lines: [{ productId, quantity: 7 }] });
  await admin.call(tools.take, { slotId, quantity: 1 });
  clock.now += 60_000;
  await admin.call(tools.take, { slotId, quantity: 2 });
  const placed = await admin.call(purchaseOrders.add, { supplierId: id, lines: [{ productId, quantity: 10 }] });
  await shop.act((work) => draftOrders(work, [{ supplierId: id, productId, quantity: 30 }]));

  const rowsOf = async ({ list }) => (await user.call(list, {})).rows;
  expect(await rowsOf(portalStock)).toMatchObject([
    { inSlots: 2, inStorerooms: 7, quantity: 9, consigned: 7, lowSlots: 1, low: true },
  ]);
  expect(await rowsOf(portalPlaces)).toMatchObject([
    { quantity: 2, state: 'low', threshold: 2, maxQty: 20 },
    { placeName: storeroom.name, quantity: 7, state: null },
  ]);
  const [today] = await rowsOf(portalDays);
  expect(today).toMatchObject({ taken: 3, used: 3 });
  expect(await rowsOf(portalMonths)).toMatchObject([{ month: today.day.slice(0, 7), used: 3 }]);
  expect(await rowsOf(portalOrders)).toMatchObject([{ code: placed.code, ordered: 10, toCome: 10, amount: 125 }]);
});

test("they are none of the factory's people, and disabling the supplier ends their access at once", async () => {
  const shop = await startShop();
  const { admin, anonymous, given, send, companyId } = shop;
  const acme = await givenSupplier(shop, 'Acme', { roleIds: [admin.roleId] });
  const { user, slotId, account } = acme;
  const offered = async (picker) => (await admin.call(picker, {})).some(({ value }) => value === user.id);
  expect([
    await offered(lookups.users),
    await offered(newOrders.receivers),
    await offered(newOrders.refillers),
  ]).toEqual([false, false, true]);

  const { code, token } = await anonymous.call(deviceSession.newCode, { kind: 'counter' });
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret: code, name: 'Counter', orgId: companyId });
  for (const refused of [
    await admin.attempt(tools.take, { slotId, quantity: 1, userId: user.id }),
    await admin.attempt(newOrders.replace, { name: 'Swap', receiverId: user.id, newSlotId: slotId }),
    await admin.attempt(recipients.add, {
      notifier: 'Rep',
      phone: '13800001234',
      userId: user.id,
      kinds: ['belowMinimum'],
      ways: ['console'],
    }),
    await clientOver(send, token).attempt(deviceSession.signIn, { badge: account.badge }),
  ])
    expect.soft(refused).toMatchObject({ error: 'user.error.outsider' });

  // Their stored role makes no administrator, and whoever manages users cannot see through them.
  expect(await admin.attempt(users.setRoles, { userId: admin.id, roleIds: [] })).toMatchObject({
    error: 'grant.error.lastAdministrator',
  });
  const clerk = await given.user({ permissions: ['system:user:add', 'system:user:resetPwd'] });
  const second = { userName: 'second', nickName: 'Second', deptId: companyId, password, supplierId: acme.id };
  expect(await clerk.attempt(users.add, second)).toMatchObject({ error: 'user.error.cannotAddOutsider' });
  const { userId } = await admin.call(users.add, second);
  expect(await clerk.attempt(users.resetPassword, { userId, password })).toMatchObject({
    error: 'grant.error.outranked',
  });

  const signIn = () => anonymous.attempt(session.signIn, { username: account.userName, password });
  expect(await signIn()).toMatchObject({ code: 200 });
  await acme.change({ enabled: false });
  expect(await user.attempt(portalStock.list)).toMatchObject({ code: 401, data: { cause: 'disabled' } });
  await admin.call(users.changeStatus, { userId: user.id, status: '0' });
  expect(await signIn()).toMatchObject({ error: 'account.error.disabled' });
  await acme.change({ enabled: true });
  expect(await signIn()).toMatchObject({ code: 200 });

  const idle = await admin.call(suppliers.add, { name: 'Idle' });
  await admin.call(users.add, { ...second, userName: 'third', supplierId: idle.id });
  expect(await admin.attempt(suppliers.remove, { ids: [idle.id] })).toMatchObject({
    error: 'user.error.supplierHasUsers',
  });
});
