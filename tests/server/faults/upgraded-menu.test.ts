import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { withAncestors } from '@shared/core/tree';
import { menus } from '@shared/system/menus';
import type { Db, Row } from '@server/core/db/schema';
import { unpackFactory } from '../../fixtures/stored';
import { onPostgres } from '../../support/databases';
import { routedPages } from '../../support/routers';
import { startShop } from '../../support/shop';
import { copiedToPostgres } from './stored-factory';

interface Stored {
  menu: Row<'menu'>[];
  grants: Row<'roleMenu'>[];
}

const storedIn = async (db: Db): Promise<Stored> => ({
  menu: await db.selectFrom('menu').selectAll().orderBy('id').execute(),
  grants: await db.selectFrom('roleMenu').selectAll().execute(),
});

/** The released factory after `edits`, before and after its upgrade. */
async function upgrade(edits = '') {
  const stored = unpackFactory('factory-v012.sqlite.br');
  const database = new DatabaseSync(stored.file);
  database.exec(edits);
  const all = (table: string) => database.prepare(`select * from ${table} order by 1, 2`).all();
  const before = { menu: all('menu'), grants: all('roleMenu') } as unknown as Stored;
  database.close();
  const shop = await startShop({
    location: onPostgres() ? await copiedToPostgres(stored.file) : stored,
    adminName: 'reader',
  });
  return { ...shop, before, after: await storedIn(shop.db) };
}

/** What each page and button among `ids` opens and gives, where, and to whom. */
function effects({ menu, grants }: Stored, ids: readonly number[]) {
  return menu
    .filter(({ id, type }) => type !== 'M' && ids.includes(id))
    .map(({ id, builtInKey, type, component, permissions, query, cached, affix }) => {
      const line = withAncestors(menu, id).flatMap((one) => menu.filter((row) => row.id === one));
      const address = line.reduceRight((above, { path }) => (path.startsWith('/') ? path : `${above}/${path}`), '');
      return {
        id,
        builtInKey,
        type,
        component,
        permissions,
        query,
        cached,
        affix,
        address,
        enabled: line.every(({ enabled }) => enabled),
        visible: line.every(({ visible }) => visible),
        roles: grants
          .filter(({ menuId }) => menuId === id)
          .map(({ roleId }) => roleId)
          .sort((a, b) => a - b),
      };
    });
}

function expectSameRights({ before, after }: { before: Stored; after: Stored }) {
  const ids = before.menu.map(({ id }) => id);
  expect(effects(before, ids).length).toBeGreaterThan(200);
  expect(effects(after, ids)).toEqual(effects(before, ids));

  // A role's form may take a granted directory with nothing granted in it for all of its pages.
  const directories = after.menu.filter(({ type, builtInKey }) => type === 'M' && builtInKey).map(({ id }) => id);
  const needed = after.grants.flatMap(({ roleId, menuId }) =>
    withAncestors(after.menu, menuId)
      .slice(1)
      .filter((id) => directories.includes(id))
      .map((id) => `${roleId} ${id}`),
  );
  const granted = after.grants.filter(({ menuId }) => directories.includes(menuId));
  expect(new Set(granted.map(({ roleId, menuId }) => `${roleId} ${menuId}`))).toEqual(new Set(needed));
}

const tree = ({ menu }: Stored) =>
  Object.fromEntries(
    menu
      .filter(({ type }) => type !== 'F')
      .map(({ builtInKey, parentId, sort, path, icon, nameEn, nameZh, nameTw }) => [
        builtInKey,
        [menu.find(({ id }) => id === parentId)?.builtInKey, sort, path, icon, nameEn, nameZh, nameTw],
      ]),
  );

test("a released factory gets a new one's menu, with every address and every role's rights as they were", async () => {
  const upgraded = await upgrade();

  expectSameRights(upgraded);
  expect(tree(upgraded.after)).toEqual(tree(await storedIn((await startShop()).db)));
});

const idOf = (key: string) => `(select id from menu where builtInKey = '${key}')`;
const ownPage = (id: number, under: string, path: string) => `
  insert into menu (id, parentId, type, nameZh, sort, path, component, permissions, createdAt)
  values (${id}, ${idOf(under)}, 'C', '${path}', 999, '${path}', 'crib/ledger/index', 'cutter:movement:list', 0);
  insert into roleMenu (roleId, menuId) values (90, ${id}), (90, ${idOf(under)});`;

test("the upgrade keeps a factory's own names, order and entries, and whatever it had disabled or hidden", async () => {
  const upgraded = await upgrade(`
    insert into role (id, key, name, sort, dataScope, createdAt) values (90, 'own', 'Own', 1, '1', 0);
    ${ownPage(900, 'tools', 'mine')} ${ownPage(901, 'crib', 'ours')} ${ownPage(902, 'monitor', 'watch')}
    ${ownPage(903, 'system', 'settings')}
    insert into roleMenu (roleId, menuId) select 90, id from menu where builtInKey in ('kanban', 'wall', 'reports', 'toolBoard');
    insert into roleMenu (roleId, menuId) select 90, id from menu where builtInKey in ('catalogue', 'shifts', 'cutter:shift:edit');
    update menu set enabled = 0 where builtInKey in ('crib', 'kanban', 'production', 'scrap');
    update menu set visible = 0 where builtInKey in ('monitor', 'reports', 'categories');
    update menu set nameEn = 'Basics' where builtInKey = 'catalogue';
    update menu set nameEn = 'Tracking' where builtInKey = 'tools';
    update menu set nameEn = 'To order', icon = 'guide' where builtInKey = 'purchase';
    update menu set sort = 1 where builtInKey in ('shifts', 'catalogue');
    update menu set sort = 2 where builtInKey = 'brands';`);

  expectSameRights(upgraded);
  const pages = await routedPages(upgraded.admin);
  expect(
    pages
      .filter(({ group }) => group === 'Basics')
      .map(({ title }) => title)
      .slice(0, 6),
  ).toEqual(['Shifts', 'Working days', 'Downtime', 'Brands', 'Products', 'Categories']);
  expect(pages[0].group).toBe('Basics');
  expect(pages.find(({ address }) => address === '/tools/mine')).toMatchObject({ group: 'Tracking', hidden: false });
  const stored = (key: string) => upgraded.after.menu.find(({ builtInKey }) => builtInKey === key);
  expect(stored('purchase')).toMatchObject({ nameEn: 'To order', nameZh: '采购建议', icon: 'guide' });
  // Whoever kept the shifts keeps the calendar, with the same actions.
  const isGranted = (key: string) =>
    upgraded.after.grants.some(({ roleId, menuId }) => roleId === 90 && menuId === stored(key)?.id);
  const inherited = ['calendarDays', 'cutter:calendar:edit', 'downtime', 'cutter:downtime:edit'];
  expect([...inherited, 'cutter:downtime:remove'].filter(isGranted)).toEqual(inherited);
  // One switch still brings the whole group back.
  expect([stored('production'), stored('orders'), stored('quality')].map((row) => row?.enabled)).toEqual([0, 1, 1]);

  // The new entry Settings has the same path as this page.
  const own = await upgraded.admin.call(menus.get, { id: 903 });
  await upgraded.admin.call(menus.edit, { ...own, menuNameEn: 'Our settings' });
  expect((await routedPages(upgraded.admin)).filter(({ address }) => address === '/system/settings')).toMatchObject([
    { title: 'Our settings' },
  ]);
});
