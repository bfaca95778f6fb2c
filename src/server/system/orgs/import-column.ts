// The column that names an organization in an imported sheet.
import { anyText } from '@shared/core/api/values';
import type { Db, Row } from '@server/core/db/schema';
import { column, type Options } from '@server/core/imports/columns';
import { lookupOf } from '@server/core/imports/lookup';

const orgAliases = ['组织', '部门', '部门名称', '车间', '組織', '部門', 'Organization', 'Department', 'Workshop'];

export const orgColumn = <const O extends Options>(options: O) =>
  column.text(anyText(300), { hint: 'org', aliases: orgAliases, ...options });

/** By name, or with those above it where names repeat: `Plant 2/Milling`. */
export async function orgLookup(db: Db) {
  const orgs = await db.selectFrom('org').selectAll().execute();
  const byId = new Map(orgs.map((org) => [org.id, org]));
  function pathsOf({ name, parentId }: Row<'org'>): string[] {
    const parent = byId.get(parentId ?? 0);
    return [name, ...(parent ? pathsOf(parent).map((above) => `${above}/${name}`) : [])];
  }
  return lookupOf(orgs, pathsOf);
}
