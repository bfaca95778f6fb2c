import type { Insertable } from 'kysely';
import type { MessageKey } from '@shared/core/i18n/messages';
import type { Tables, Tx } from '@server/core/db/schema';
import { inEveryLanguage } from '@server/core/translate';
import type { HasModules } from '@server/core/module';
import { builtInMenuOf, declaredPermissions, rolesGranting, type MenuEntry } from '../declarations';

type NewMenu = Omit<Insertable<Tables['menu']>, 'createdAt'> & { builtInKey: string };

/** Adds the built-in entries that the database lacks, and grants those to the ready roles. Existing ones keep any edits. */
export async function installMenu(program: HasModules, tx: Tx, now: number) {
  const ids = new Map(
    (await tx.selectFrom('menu').select(['builtInKey', 'id']).execute()).map((row) => [row.builtInKey, row.id]),
  );
  const roles = await tx.selectFrom('role').select(['id', 'key']).execute();
  const builtIn = builtInMenuOf(program);
  const pagePermissions = new Set<string | undefined>(builtIn.map((entry) => entry.permission));
  const permissions = declaredPermissions(program);

  async function ensure(menu: NewMenu, grantedWith: readonly string[]): Promise<number> {
    const known = ids.get(menu.builtInKey);
    if (known) return known;
    const { id } = await tx
      .insertInto('menu')
      .values({ ...menu, createdAt: now })
      .returning('id')
      .executeTakeFirstOrThrow();
    ids.set(menu.builtInKey, id);
    const keys = grantedWith.flatMap((permission) => rolesGranting(program, permission));
    const grants = roles.filter((role) => keys.includes(role.key)).map((role) => ({ roleId: role.id, menuId: id }));
    if (grants.length > 0) await tx.insertInto('roleMenu').values(grants).execute();
    return id;
  }

  async function installButtons(parentId: number, subjects: readonly string[]) {
    const buttons = subjects.flatMap((subject) => permissions.filter((one) => one.subject === subject));
    for (const [index, { action, permission }] of buttons.entries()) {
      if (pagePermissions.has(permission)) continue;
      const names = inEveryLanguage(`action.${action}` satisfies MessageKey);
      await ensure(
        { builtInKey: permission, parentId, type: 'F', ...names, sort: index + 1, permissions: permission },
        [permission],
      );
    }
  }

  async function installLevel(group: MenuEntry['under'], parentId: number | null) {
    for (const { key, sort, path, icon, component, permission, buttons = [] } of builtIn.filter(
      ({ under }) => under === group,
    )) {
      const menu = { builtInKey: key, parentId, sort, path, icon, component, permissions: permission, visible: 1 };
      const opened = builtIn.filter((entry) => entry.key === key || entry.under === key);
      const id = await ensure(
        { ...menu, type: component ? 'C' : 'M', ...inEveryLanguage(`menu.${key}`) },
        opened.flatMap((page) => page.permission ?? []),
      );
      await installLevel(key, id);
      if (permission) await installButtons(id, [permission.replace(/:\w+$/, ''), ...buttons]);
    }
  }

  await installLevel(null, null);
}
