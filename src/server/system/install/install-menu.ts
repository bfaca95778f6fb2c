import type { Insertable } from 'kysely';
import type { MessageKey } from '@shared/core/i18n/messages';
import { permissionActions, type Subject } from '@shared/core/permissions';
import type { Tables, Tx } from '@server/core/db/schema';
import { inEveryLanguage } from '@server/core/translate';
import { builtInMenu, type MenuEntry } from '../rights/built-in-menu';
import { rolesGranting } from '../rights/ready-roles';

type NewMenu = Omit<Insertable<Tables['menu']>, 'createdAt'> & { builtInKey: string };

/** Adds the built-in entries that the database lacks, and grants those to the ready roles. Existing ones keep any edits. */
export async function installMenu(tx: Tx, now: number) {
  const ids = new Map(
    (await tx.selectFrom('menu').select(['builtInKey', 'id']).execute()).map((row) => [row.builtInKey, row.id]),
  );
  const roles = await tx.selectFrom('role').select(['id', 'key']).execute();
  const pagePermissions = new Set<string | undefined>(builtInMenu.flatMap(pagesOf).map((entry) => entry.permission));

  async function ensure(menu: NewMenu, grantedWith: readonly string[]): Promise<number> {
    const known = ids.get(menu.builtInKey);
    if (known) return known;
    const { id } = await tx
      .insertInto('menu')
      .values({ ...menu, createdAt: now })
      .returning('id')
      .executeTakeFirstOrThrow();
    ids.set(menu.builtInKey, id);
    const keys = grantedWith.flatMap(rolesGranting);
    const grants = roles.filter((role) => keys.includes(role.key)).map((role) => ({ roleId: role.id, menuId: id }));
    if (grants.length > 0) await tx.insertInto('roleMenu').values(grants).execute();
    return id;
  }

  async function installButtons(parentId: number, subjects: readonly Subject[]) {
    const buttons = subjects.flatMap((subject) =>
      permissionActions[subject].map((action) => ({ action, permission: `${subject}:${action}` })),
    );
    for (const [index, { action, permission }] of buttons.entries()) {
      if (pagePermissions.has(permission)) continue;
      const names = inEveryLanguage(`action.${action}` satisfies MessageKey);
      await ensure(
        { builtInKey: permission, parentId, type: 'F', ...names, sort: index + 1, permissions: permission },
        [permission],
      );
    }
  }

  async function installLevel(entries: readonly MenuEntry[], parentId: number | null) {
    for (const [index, entry] of entries.entries()) {
      const { key, path, icon, component, permission, buttons = [], hidden, children } = entry;
      const type = children ? 'M' : 'C';
      const menu = {
        builtInKey: key,
        parentId,
        type,
        path,
        icon,
        component,
        permissions: permission,
        visible: Number(!hidden),
      } as const;
      const id = await ensure(
        { ...menu, ...inEveryLanguage(`menu.${key}`), sort: (index + 1) * 10 },
        pagesOf(entry).flatMap((page) => page.permission ?? []),
      );
      if (children) await installLevel(children, id);
      if (permission) await installButtons(id, [permission.replace(/:\w+$/, '') as Subject, ...buttons]);
    }
  }

  await installLevel(builtInMenu, null);
}

function pagesOf(entry: MenuEntry): MenuEntry[] {
  return entry.children ? entry.children.flatMap(pagesOf) : [entry];
}
