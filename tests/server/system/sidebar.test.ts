import { expect, test } from 'vitest';
import { menus } from '@shared/system/menus';
import { roles } from '@shared/system/roles';
import { session, type MenuNode } from '@shared/system/session';
import { jobRuns } from '@shared/production/job-runs';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { tools } from '@shared/crib/tools';
import { limits } from '@shared/tooling/limits';
import type { Client } from '../../support/client';
import { menuPages } from '../../support/menu';
import { outsourcingOf } from '../../support/outsourcing';
import { productionOf } from '../../support/production';
import { startRightsShop } from '../../support/rights';
import { routedPages } from '../../support/routers';
import { listTools } from '../../support/tool-lists';

const listed = async (client: Client) => (await routedPages(client)).filter(({ hidden }) => !hidden);
const startOf = async (client: Client) => (await routedPages(client)).find(({ start }) => start)?.title;
const everyNode = (nodes: readonly MenuNode[]): MenuNode[] =>
  nodes.flatMap((node) => [node, ...everyNode(node.children ?? [])]);

test("a page joins the menu with the first cabinet or outsourced operation that needs it, and each ready role's menu is short", async () => {
  const shop = await startRightsShop();
  const { admin, given } = shop;
  expect((await routedPages(admin)).filter(({ hidden }) => hidden).map(({ title }) => title)).toEqual([
    'Outsourced',
    'Jobs about to start',
    'Tools due',
    'To come back',
    'Slot grid',
    'Stock by slot',
    'Cabinet orders',
    'Cabinet log',
    'Limit log',
    'Refill proposal',
    'Planned fills',
    'Tool shortages',
    'Purchase orders',
    'Receipts',
    'Consignment',
    'Statements',
    'Lying still',
    'Better minimums',
    'Discrepancies',
    'Cost per piece',
    'Tool life',
    'Compare tools',
    'Unassigned takes',
    'OEE',
    'Day by day',
    'Stops',
    'Prices',
    'Tool lists',
    'Our stock',
    'Use',
    'Refill orders',
    'Orders placed with us',
    'Our statement',
  ]);

  const { slotId, productId } = await given.stockedSlot();
  await admin.call(limits.add, { kind: 'oldForNew' });
  const { id: storeroomId } = await admin.call(storerooms.add, { name: 'Shelf', orgId: shop.companyId });
  const consigned = { storeroomId, supplierName: 'Owner', consigned: true };
  await admin.call(stores.receive, { ...consigned, lines: [{ productId, quantity: 1 }] });
  await admin.call(tools.take, { slotId, quantity: 2 });
  await (await outsourcingOf(shop)).order(['out:Anodise']);
  await listTools(shop, (await productionOf(shop).part(['Turn'], { name: 'Listed', drawingNumber: 'L-1' })).id, [
    { productId },
  ]);

  await admin.call(jobRuns.ready, { machineId: (await given.machine()).id });

  expect(await listed(admin)).toMatchObject(menuPages.map(({ siblings: _siblings, ...page }) => page));
  const counts: Record<string, number> = {};
  for (const role of ['supervisor', 'attendant', 'operator', 'planner', 'inspector', 'storekeeper'] as const)
    counts[role] = new Set(
      (await listed(await given.user({ role }))).map(({ group, entry }) => `${group} ${entry}`),
    ).size;
  expect(counts).toEqual({ supervisor: 31, attendant: 18, operator: 5, planner: 12, inspector: 6, storekeeper: 17 });
});

test('each person starts where their work is: by their first role, or by the ready role that it is most like', async () => {
  const { admin, given, db, readyRole, entryOf } = await startRightsShop();
  const starts: Record<string, string | undefined> = { admin: await startOf(admin) };
  for (const role of ['supervisor', 'attendant', 'operator', 'planner', 'inspector', 'storekeeper'] as const)
    starts[role] = await startOf(await given.user({ role }));
  expect(starts).toEqual({
    admin: undefined,
    supervisor: undefined,
    attendant: 'Counter',
    // Nothing has been planned here, so there is no output to report.
    operator: 'Counter',
    planner: 'Production orders',
    inspector: 'Quality',
    storekeeper: 'Storeroom stock',
  });

  const own = await given.user({ permissions: ['cutter:brand:list'] });
  expect(await startOf(own)).toBeUndefined();
  const { menuIds } = await readyRole('inspector');
  const role = await admin.call(roles.get, { id: own.roleId });
  await admin.call(roles.edit, { ...role, roleSort: 50, menuIds: [...menuIds, ...role.menuIds] });
  expect(await startOf(own)).toBe('Quality');

  const { userId } = (await own.call(session.info, {})).user;
  await db
    .insertInto('userRole')
    .values({ userId, roleId: (await readyRole('attendant')).roleId })
    .execute();
  expect(await startOf(own)).toBe('Counter');
  await admin.call(menus.edit, { ...entryOf('cutter:counter:view'), visible: '1' });
  expect(await startOf(own)).toBeUndefined();
});

test("route names are unique and none is Index, also with a factory's own entries, which keep their addresses", async () => {
  const { admin, entryOf } = await startRightsShop();
  const page = { menuType: 'C', orderNum: 99, component: 'crib/ledger/index' } as const;
  const { menuId } = await admin.call(menus.add, { menuType: 'M', menuName: 'Own', orderNum: 99, path: 'own' });
  for (const path of ['index', 'user', 'a/user', 'https://example.invalid/a', 'https://example.invalid/b'])
    await admin.call(menus.add, { ...page, parentId: menuId, menuName: path, path });
  await admin.call(menus.add, {
    ...page,
    parentId: entryOf('cutter:movement:list').parentId,
    menuName: 'Takes',
    path: 'takes',
  });

  const nodes = everyNode(await admin.call(session.menu, {}));

  const names = nodes.map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);
  expect(names.filter((name) => !name || name === 'Index')).toEqual([]);
  expect(nodes.find(({ component }) => component === 'system/user/index')).toMatchObject({
    name: 'User',
    path: 'user',
  });
  // The stock console would put such a directory's path before its pages' whole addresses.
  expect(nodes.filter(({ component, children }) => component === 'ParentView' && children)).toEqual([]);
  expect(await routedPages(admin)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ address: '/own/a/user' }),
      expect.objectContaining({ address: '/stock/books/takes', entry: 'Ledger' }),
    ]),
  );
});
