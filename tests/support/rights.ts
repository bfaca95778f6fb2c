import { expect } from 'vitest';
import type { Sent } from '@shared/core/api/route';
import { menus } from '@shared/system/menus';
import { roles } from '@shared/system/roles';
import { session } from '@shared/system/session';
import type { Client } from './client';
import { startShop } from './shop';

/** A shop, with ways to name menu entries by permission and to fill in a role's form. */
export async function startRightsShop() {
  const shop = await startShop();
  const entries = (await shop.admin.call(menus.list, {})).rows;
  const entryOf = (permission: string) => entries.filter(({ perms }) => perms === permission)[0];
  let count = 0;

  function roleForm(permissions: string[] = [], more: Partial<Sent<typeof roles.add>> = {}) {
    count += 1;
    const menuIds = permissions.map((permission) => entryOf(permission).menuId);
    return { roleName: `Role ${count}`, roleKey: `role${count}`, roleSort: 20, menuIds, ...more };
  }

  const readyRole = async (key: string) =>
    (await shop.admin.call(roles.all, {})).filter(({ roleKey }) => roleKey === key)[0];
  return { ...shop, entries, entryOf, roleForm, readyRole };
}

export const permissionsHeldBy = async (client: Client) => (await client.call(session.info, {})).permissions.sort();

export const refused = (error: string, field?: string) => ({
  error,
  ...(field && { fields: { [field]: expect.any(String) } }),
});
