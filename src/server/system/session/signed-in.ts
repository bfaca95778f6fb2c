import { inLanguage, type Language } from '@shared/core/i18n/languages';
import { everyPermission } from '@shared/core/permissions';
import { toTree, withAncestors, type Branch } from '@shared/core/tree';
import { isLink } from '@shared/system/menus';
import { session, type MenuNode } from '@shared/system/session';
import { isAdministrator, can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { issuePersonalCode } from '../access/personal-code';
import { impliedPermissionsOf } from '../declarations';
import { allEntries } from '../rights/grants';
import { describeUser } from '../users/accounts';

function toNode(menu: Branch<Row<'menu'>>, language: Language): MenuNode {
  const { path, parentId, children = [] } = menu;
  const link = isLink(path) ? path : null;
  const title = inLanguage(language, menu.nameZh, menu.nameTw, menu.nameEn);
  const node = {
    name: path.charAt(0).toUpperCase() + path.slice(1),
    path,
    hidden: !menu.visible,
    query: menu.query || undefined,
    meta: { title, icon: menu.icon, noCache: !menu.cached, affix: !!menu.affix, link },
  };
  const frame = parentId === null ? 'Layout' : 'ParentView';

  if (link) return { ...node, component: frame };
  if (menu.type === 'M') {
    const below = children.map((child) => toNode(child, language));
    return {
      ...node,
      path: parentId === null ? `/${path.replace(/^\//, '')}` : path,
      component: frame,
      alwaysShow: true,
      redirect: 'noRedirect',
      children: below,
    };
  }
  const page = { ...node, component: menu.component };
  // A page at the top level is wrapped in the frame, under the root path.
  return parentId === null
    ? { path: '/', hidden: page.hidden, component: frame, children: [{ ...page, hidden: false }] }
    : page;
}

/** The enabled pages that the user's roles are granted, with the directories above them. */
async function menuTree({ db, actor, language, modules }: Reading): Promise<MenuNode[]> {
  const menus = (await allEntries(db)).filter(({ type }) => type !== 'F');
  const roleIds = [0, ...actor.roles.map((role) => role.id)];
  const grants = await db.selectFrom('roleMenu').select('menuId').where('roleId', 'in', roleIds).execute();
  const granted = new Set(grants.map(({ menuId }) => menuId));
  for (const { permission } of impliedPermissionsOf({ modules }))
    if (can(actor, permission)) for (const menu of menus) if (menu.permissions === permission) granted.add(menu.id);
  const disabled = new Set(menus.filter((menu) => !menu.enabled).map((menu) => menu.id));

  const shown = new Set(
    menus
      .filter((menu) => (menu.type === 'C' || isLink(menu.path)) && (isAdministrator(actor) || granted.has(menu.id)))
      .map((menu) => withAncestors(menus, menu.id))
      .filter((line) => !line.some((id) => disabled.has(id)))
      .flat(),
  );
  const tree = toTree(
    menus.filter((menu) => shown.has(menu.id)),
    (menu) => menu.id,
    (menu) => menu.parentId,
  );
  return tree.map((menu) => toNode(menu, language));
}

export const signedInEndpoints = [
  read(session.info, async (reading) => {
    const { actor, settings } = reading;
    const permissions = isAdministrator(actor)
      ? [everyPermission]
      : [...new Set(actor.roles.flatMap((role) => [...role.permissions]))].sort();
    return {
      user: await describeUser(reading),
      roles: actor.roles.map((role) => role.key),
      permissions,
      factory: settings,
    };
  }),

  read(session.menu, menuTree),

  write(session.personalCode, issuePersonalCode),
];
