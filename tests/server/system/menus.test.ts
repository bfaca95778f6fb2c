import { expect, test } from 'vitest';
import { menus } from '@shared/system/menus';
import { roles } from '@shared/system/roles';
import { session } from '@shared/system/session';
import { listenTo } from '../../support/events';
import { permissionsHeldBy, refused, startRightsShop } from '../../support/rights';
import { readSheet } from '../../support/sheets';

const directory = { parentId: 0, menuType: 'M', menuName: '分析', orderNum: 1, path: 'analysis' } as const;
const page = { menuType: 'C', menuName: '领用', orderNum: 1, path: 'takes', component: 'crib/ledger/index' } as const;

test('added directories, pages, buttons and links reach the menu of whoever is granted them', async () => {
  const { admin, given } = await startRightsShop();
  const { menuId: parentId } = await admin.call(menus.add, { ...directory, menuNameEn: 'Analysis', icon: 'log' });
  const query = '{"action":"take"}';
  const options = { query, visible: '1', isCache: '1', affix: true, perms: 'cutter:movement:list' } as const;
  const takes = await admin.call(menus.add, { ...page, ...options, parentId, menuNameTw: '領用' });
  const perms = 'cutter:movement:export, cutter:brand:list';
  const button = await admin.call(menus.add, {
    parentId: takes.menuId,
    menuType: 'F',
    menuName: 'B',
    orderNum: '1',
    perms,
  });
  const path = 'https://example.invalid/manual';
  const link = await admin.call(menus.add, {
    parentId,
    menuType: 'C',
    menuName: 'Manual',
    orderNum: 2,
    path,
    isFrame: '0',
  });
  const user = await given.user();
  const role = await admin.call(roles.get, { id: user.roleId });
  await admin.call(roles.edit, { ...role, menuIds: [parentId, takes.menuId, button.menuId, link.menuId] });

  expect(await user.call(session.menu, {})).toMatchObject([
    {
      path: '/analysis',
      meta: { title: 'Analysis', icon: 'log' },
      children: [
        { path: 'takes', hidden: true, query, meta: { title: '领用', noCache: true, affix: true } },
        { path, meta: { link: path } },
      ],
    },
  ]);
  expect(await permissionsHeldBy(user)).toEqual([
    'cutter:brand:list',
    'cutter:movement:export',
    'cutter:movement:list',
  ]);
  expect(await admin.call(menus.get, { id: link.menuId })).toMatchObject({ isFrame: '0', builtIn: false });
  expect(await admin.attempt(menus.list, { menuName: '領', visible: '1' })).toMatchObject({ data: [takes] });
  expect(readSheet(await admin.download(menus.export, { menuName: 'analysis' })).rows).toMatchObject([
    { Name: '分析', 'English name': 'Analysis', Type: 'Directory' },
  ]);

  await admin.call(menus.reorder, { menuIds: `${takes.menuId},${link.menuId}`, orderNums: '5,4' });
  expect((await user.call(session.menu, {}))[0].children?.map((node) => node.path)).toEqual([path, 'takes']);
  expect(await admin.attempt(menus.reorder, { menuIds: '1,2', orderNums: '5' })).toMatchObject({ code: 400 });

  expect(await admin.attempt(menus.remove, { ids: [parentId] })).toMatchObject(refused('common.error.hasChildren'));
  expect(await admin.attempt(menus.remove, { ids: [link.menuId] })).toMatchObject(refused('menuEntry.error.granted'));
  await admin.call(roles.edit, { ...role, version: null });
  await admin.call(menus.remove, { ids: [link.menuId] });
  expect(await admin.attempt(menus.get, { id: link.menuId })).toMatchObject({ code: 404 });
});

test('a cycle, a clashing path or name, a misplaced entry and a stale edit are each refused with their cause', async () => {
  const { admin } = await startRightsShop();
  const top = await admin.call(menus.add, directory);
  const inner = await admin.call(menus.add, { ...directory, parentId: top.menuId, path: 'inner' });
  const leaf = await admin.call(menus.add, { ...page, parentId: top.menuId });
  await admin.call(menus.add, { ...page, menuName: 'Elsewhere', path: 'other/takes' });

  for (const [input, error, field] of [
    [{ ...top, parentId: top.menuId }, 'common.error.cycle', 'parentId'],
    [{ ...top, parentId: inner.menuId }, 'common.error.cycle', 'parentId'],
    [{ ...leaf, parentId: 9999 }, 'common.error.choiceGone', 'parentId'],
    [{ ...inner, parentId: leaf.menuId }, 'menuEntry.error.needsDirectory', 'parentId'],
    [{ ...leaf, menuType: 'F' }, 'menuEntry.error.needsPage', 'parentId'],
    [{ ...top, menuType: 'C' }, 'menuEntry.error.typeWithChildren', 'menuType'],
    [{ ...leaf, menuName: inner.menuName }, 'menuEntry.error.sameName', 'menuName'],
    [{ ...top, menuNameEn: 'Administration' }, 'menuEntry.error.sameName', 'menuNameEn'],
    [{ ...leaf, path: 'Inner' }, 'menuEntry.error.samePath', 'path'],
    [{ ...leaf, path: '/system/menu' }, 'menuEntry.error.samePath', 'path'],
    [{ ...top, path: 'other' }, 'menuEntry.error.samePath', 'path'],
    [{ ...top, path: 'login' }, 'menuEntry.error.samePath', 'path'],
    [{ ...leaf, path: 'a b' }, 'menuEntry.error.path', 'path'],
    [{ ...leaf, path: 'example.invalid', isFrame: '0' }, 'common.error.invalidInput', 'path'],
    [{ ...leaf, path: 'https://' }, 'menuEntry.error.address', 'path'],
    [{ ...leaf, component: '' }, 'menuEntry.error.noComponent', 'component'],
    [{ ...leaf, query: 'a=1' }, 'common.error.invalidInput', 'query'],
    [{ ...leaf, perms: 'cutter:brand:lsit' }, 'menuEntry.error.unknownPermission', 'perms'],
    [{ ...leaf, version: 7 }, 'common.error.stale'],
  ] as [object, string, string?][])
    expect(await admin.attempt(menus.edit, input), JSON.stringify(input)).toMatchObject(refused(error, field));
});

test('a built-in entry can be renamed, hidden and disabled, but keeps what it opens and cannot be deleted', async () => {
  const { admin, given, entries, entryOf } = await startRightsShop();
  const brands = entryOf('cutter:brand:list');
  const user = await given.user({ permissions: ['cutter:brand:list', 'cutter:brand:add'] });
  const next = await listenTo(user);

  for (const change of [{ component: 'x' }, { perms: '' }, { path: 'x' }, { parentId: 0 }, { menuType: 'M' }])
    expect(await admin.attempt(menus.edit, { ...brands, ...change })).toMatchObject(
      refused('menuEntry.error.fixed', Object.keys(change)[0]),
    );
  expect(await admin.attempt(menus.remove, { ids: [entryOf('cutter:brand:add').menuId] })).toMatchObject(
    refused('menuEntry.error.builtIn'),
  );

  await admin.call(menus.edit, { ...brands, menuNameEn: 'Makers', orderNum: 1, visible: '1' });
  expect(await next()).toContain('rights');
  expect(await user.call(session.menu, {})).toMatchObject([
    { children: [{ hidden: true, meta: { title: 'Makers' } }] },
  ]);

  const [products] = entries.filter(({ menuId }) => menuId === brands.parentId);
  const [catalogue] = entries.filter(({ menuId }) => menuId === products.parentId);
  await admin.call(menus.edit, { ...catalogue, status: '1' });
  expect([await user.call(session.menu, {}), await permissionsHeldBy(user)]).toEqual([[], []]);
});

test('an administrator cannot lock themselves out of the menu page', async () => {
  const { admin, entryOf } = await startRightsShop();
  const menuPage = entryOf('system:menu:list');
  const advanced = await admin.call(menus.get, { id: menuPage.parentId });
  for (const entry of [menuPage, advanced, await admin.call(menus.get, { id: advanced.parentId })])
    for (const field of ['status', 'visible'])
      expect(await admin.attempt(menus.edit, { ...entry, [field]: '1' })).toMatchObject(
        refused('menuEntry.error.lockOut', field),
      );

  const disabled = await admin.call(menus.edit, { ...entryOf('system:menu:edit'), status: '1' });
  expect(await admin.call(menus.edit, { ...disabled, status: '0' })).toMatchObject({ status: '0' });
});
