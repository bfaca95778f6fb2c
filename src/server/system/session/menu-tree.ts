// The menu as `getRouters` gives it.
import { inLanguage } from '@shared/core/i18n/languages';
import { toTree, withAncestors, type Branch } from '@shared/core/tree';
import { isLink } from '@shared/system/menus';
import type { MenuNode } from '@shared/system/session';
import { can, isAdministrator } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import type { HasModules } from '@server/core/module';
import { builtInMenuOf, impliedPermissionsOf } from '../declarations';
import { allEntries, type Entry } from '../rights/grants';
import { startPageOf } from './start-page';

/** The stock RuoYi console's own routes. A route of the same name would replace one. */
const takenNames = ['Index', 'Profile', 'Lock', 'AuthRole', 'AuthUser', 'Data', 'JobLog', 'GenEdit'];

/** The last part of each path, by which that console keeps a page alive. Where it is taken, the id is added. */
function routeNames(menus: readonly Entry[]) {
  const taken = new Set(takenNames);
  return new Map(
    menus
      .toSorted((a, b) => a.id - b.id)
      .map(({ id, path }) => {
        const last = isLink(path) ? 'link' : path.slice(path.lastIndexOf('/') + 1);
        const plain = last.charAt(0).toUpperCase() + last.slice(1);
        const name = taken.has(plain) ? `${plain}.${id}` : plain;
        taken.add(name);
        return [id, name];
      }),
  );
}

const keysForSuppliers = (program: HasModules) =>
  new Set<string | null>(builtInMenuOf(program).flatMap(({ key, forSuppliers }) => (forSuppliers ? key : [])));

/** The enabled pages that the user's roles are granted, with the directories above them. */
async function grantedEntries({ db, actor, modules }: Reading, menus: readonly Entry[]) {
  const roleIds = [0, ...actor.roles.map((role) => role.id)];
  const grants = await db.selectFrom('roleMenu').select('menuId').where('roleId', 'in', roleIds).execute();
  const granted = new Set(grants.map(({ menuId }) => menuId));
  for (const { permission } of impliedPermissionsOf({ modules }))
    if (can(actor, permission)) for (const menu of menus) if (menu.permissions === permission) granted.add(menu.id);
  const forSuppliers = keysForSuppliers({ modules });
  const opens = ({ id, builtInKey }: Entry) =>
    actor.supplierId ? forSuppliers.has(builtInKey) : isAdministrator(actor) || granted.has(id);
  const disabled = new Set(menus.filter((menu) => !menu.enabled).map((menu) => menu.id));

  const shown = new Set(
    menus
      .filter((menu) => (menu.type === 'C' || isLink(menu.path)) && opens(menu))
      .map((menu) => withAncestors(menus, menu.id))
      .filter((line) => !line.some((id) => disabled.has(id)))
      .flat(),
  );
  return menus.filter((menu) => shown.has(menu.id));
}

/** Hides the pages of what the factory has not set up, and from its staff those for suppliers. */
async function withUnusedHidden(reading: Reading, menus: readonly Entry[]) {
  const builtIn = builtInMenuOf(reading);
  const unused = reading.actor.supplierId ? new Set<string | null>() : keysForSuppliers(reading);
  for (const condition of new Set(builtIn.flatMap(({ listedIf }) => listedIf ?? [])))
    if (!(await condition(reading.db)))
      for (const { key, listedIf } of builtIn) if (listedIf === condition) unused.add(key);
  return menus.map((menu) => (unused.has(menu.builtInKey) ? { ...menu, visible: 0 } : menu));
}

/** Where a node goes. */
interface Place {
  /** The address that its stored path is relative to. */
  base: string;
  /** The address of the node above it, if there is one. */
  above?: string;
  /** The entry that it is a view of. */
  entry?: NonNullable<MenuNode['meta']>['entry'];
  hidden?: boolean;
}

export async function menuTree(reading: Reading): Promise<MenuNode[]> {
  const all = (await allEntries(reading.db)).filter(({ type }) => type !== 'F');
  const names = routeNames(all);
  const menus = await withUnusedHidden(reading, await grantedEntries(reading, all));
  const hidden = new Set(menus.filter(({ visible }) => !visible).map(({ id }) => id));
  const listed = menus.filter(({ id }) => !withAncestors(menus, id).some((one) => hidden.has(one)));
  const start = await startPageOf(
    reading,
    listed.map(({ builtInKey }) => builtInKey),
  );
  const withViews = new Set<string | null>(
    builtInMenuOf(reading).flatMap(({ key, hasViews }) => (hasViews ? key : [])),
  );

  function toNodes(menu: Branch<Entry>, place: Place): MenuNode[] {
    const { path, builtInKey, icon, children = [] } = menu;
    const title = inLanguage(reading.language, menu.nameZh, menu.nameTw, menu.nameEn);
    const link = isLink(path) ? path : null;
    const address = path.startsWith('/') ? path : `${place.base}/${path}`;
    const prefix = place.above === '/' ? '/' : `${place.above ?? ''}/`;
    const node = {
      name: names.get(menu.id),
      // What lies outside its directory's address keeps its whole one.
      path: link ?? (address.startsWith(prefix) ? address.slice(prefix.length) : address),
      hidden: !menu.visible || !!place.hidden,
      query: menu.query || undefined,
      meta: { title, icon, noCache: !menu.cached, affix: !!menu.affix, link },
    };
    const frame = place.above ? 'ParentView' : 'Layout';
    if (link) return [{ ...node, component: frame }];

    if (menu.type === 'C') {
      const meta = { ...node.meta, entry: place.entry, start: builtInKey === start || undefined };
      const page = { ...node, meta, component: menu.component };
      // A page at the top level is wrapped in the frame, under the root path.
      return [
        place.above
          ? page
          : { path: '/', hidden: page.hidden, component: frame, children: [{ ...page, hidden: false }] },
      ];
    }

    const entry = builtInKey && withViews.has(builtInKey) ? { key: builtInKey, title, icon } : undefined;
    // The stock console joins a nested directory's path to whole addresses too, so views go directly under their group.
    if (entry && place.above)
      return children.flatMap((child) =>
        toNodes(child, { base: address, above: place.above, entry, hidden: node.hidden }),
      );
    // The overview brings the root path, by which a console chooses its home page.
    const above = children.some((child) => child.builtInKey === 'overview') ? '/' : address;
    return [
      {
        ...node,
        path: place.above ? node.path : above,
        meta: { ...node.meta, entry, group: (!!builtInKey && !entry) || undefined },
        component: frame,
        alwaysShow: true,
        redirect: 'noRedirect',
        children: children.flatMap((child) => toNodes(child, { base: address, above, entry })),
      },
    ];
  }

  return toTree(
    menus,
    ({ id }) => id,
    ({ parentId }) => parentId,
  ).flatMap((menu) => toNodes(menu, { base: '' }));
}
