import { expect, test } from 'vitest';
import { pathFields, permissionsOf, routeKey, type Route } from '@shared/core/api/route';
import { roles } from '@shared/system/roles';
import { session } from '@shared/system/session';
import { endpoints, modules } from '@server/app/modules';
import { declaredPermissions } from '@server/system/declarations';
import { clientOver } from '../../support/client';
import { permissionsHeldBy, startRightsShop } from '../../support/rights';

const routes: Route[] = [...endpoints.map(({ route }) => route), session.events];
const catalogue = declaredPermissions({ modules })
  .map(({ permission }) => permission)
  .sort();

const keysOf = (access: string) =>
  routes
    .filter(({ permission }) => permission === access)
    .map(routeKey)
    .sort();
const inputFor = (route: Route) => Object.fromEntries(pathFields(route).map((name) => [name, 1]));

const open = [
  'DELETE /auth/logout',
  'GET /auth/device',
  'POST /auth/device/badge',
  'POST /auth/device/code',
  'GET /code',
  'GET /file/image/:key',
  'GET /health',
  'POST /auth/login',
  'POST /auth/register',
];

const forAnyUser = [
  // The caller's own session and account.
  'GET /auth/refresh/qr-code',
  'GET /events',
  'GET /system/menu/getRouters',
  'GET /system/user/getInfo',
  'GET /system/user/profile',
  'POST /auth/refresh',
  'POST /file/upload',
  'GET /file/progress/:key',
  'POST /system/user/profile/avatar',
  'PUT /system/user/profile',
  'PUT /system/user/profile/pin',
  'PUT /system/user/profile/updatePwd',
  // One's own, or that of someone whom the caller's lists name.
  'GET /system/user/heading/:id',
  // The caller's own messages.
  'GET /cutter-tool/inbox',
  'POST /cutter-tool/inbox/collect',
  'POST /cutter-tool/inbox/read',
  // Everyone is told why nothing can be booked.
  'GET /system/clock',
  // Only a demo has a simulation.
  'GET /demo/simulation',
  'PUT /demo/simulation',
  // The caller's own door, and the records that their permissions show them.
  'GET /demo/door',
  'GET /demo/suggestions',
  // Each total is 0 without the permission that opens its list.
  'GET /produce/prdAnalyse/getRemindTotal',
  // Each kind of record is found only with the permission of the page that shows it.
  'POST /system/find',
  'POST /system/find/scan',
  // What forms choose from or start with.
  'GET /cutter-tool/brand/options',
  'GET /cutter-tool/category/options',
  'GET /cutter-tool/product/options',
  'GET /cutter-tool/supplier/options',
  'GET /cutter-tool/any-cabinet',
  'GET /cutter-tool/any-tool-list',
  'GET /cutter-tool/any-consignment',
  'GET /cutter-tool/tax-basis',
  'POST /cutter-tool/product/barcode/read',
  'GET /system/dept/treeselect',
  'GET /system/dict/data/type/:dictType',
  'GET /system/dict/type/getAll',
  'GET /system/dict/type/optionselect',
  'GET /system/config/configKey/:configKey',
  'GET /system/syscodedetl/autoDh/:ruleKey/:input',
  'GET /system/syscodedetl/autoDh/:ruleKey',
  // The caller's own reports from a terminal. Booking one takes the permission to report.
  'GET /terminal/reports/refused',
  'POST /terminal/reports',
  'POST /terminal/reports/correct',
  'POST /terminal/reports/discard',
  // The caller's own saved views.
  'DELETE /system/savedView/:id',
  'GET /system/savedView',
  'POST /system/savedView',
  'PUT /system/savedView/name',
  'PUT /system/savedView/search',
  // The caller's own table columns.
  'DELETE /produce/prdTableConf/dynamic-table/:tableId/:view',
  'GET /produce/prdTableConf/choices',
  'GET /produce/prdTableConf/dynamic-table/:tableId/:view',
  'GET /produce/prdTableConf/tables',
  'POST /produce/prdTableConf/dynamic-table/:view',
  'POST /system/sysTable/getByName',
  'PUT /produce/prdTableConf/dynamic-table/:view',
];

test('only these routes need no permission', () => {
  expect({ public: keysOf('public'), signedIn: keysOf('signedIn') }).toEqual({
    public: open.toSorted(),
    signedIn: forAnyUser.toSorted(),
  });
  expect(routes.filter(({ permission }) => permission.length === 0)).toEqual([]);
});

test('every other route answers 401 without a token, and 403 to someone who holds every permission but its own', async () => {
  const { admin, anonymous, send, given, entries } = await startRightsShop();
  const stranger = clientOver(send, 'not-a-token');
  for (const route of routes.filter(({ permission }) => permission !== 'public'))
    for (const client of [anonymous, stranger])
      expect.soft((await client.attempt(route, inputFor(route))).code, routeKey(route)).toBe(401);

  const user = await given.user();
  const role = await admin.call(roles.get, { id: user.roleId });
  const guarded = routes.filter(({ permission }) => permissionsOf(permission).length > 0);
  for (const [needed, group] of Map.groupBy(guarded, ({ permission }) => permissionsOf(permission).join())) {
    const opens = (held: string) =>
      needed
        .split(',')
        .some((one) => one === held || (one === 'production:overview:view' && /^(production|workorder):/.test(held)));
    const others = entries.filter(({ perms }) => !opens(perms));
    await admin.call(roles.edit, { ...role, version: null, menuIds: others.map(({ menuId }) => menuId) });
    for (const route of group)
      expect
        .soft(await user.attempt(route, inputFor(route)), routeKey(route))
        .toMatchObject({ code: 403, error: 'common.error.forbidden' });
  }
}, 120_000);

test('every permission can be granted through a menu entry', async () => {
  const { admin, given, entries } = await startRightsShop();
  const user = await given.user();
  const role = await admin.call(roles.get, { id: user.roleId });

  await admin.call(roles.edit, { ...role, menuIds: entries.map(({ menuId }) => menuId) });

  expect(await permissionsHeldBy(user)).toEqual(catalogue);
});
