// The trees of menu entries and of organizations that a role's form ticks.
import { inLanguage } from '@shared/core/i18n/languages';
import { toTree, withAncestors } from '@shared/core/tree';
import { menus, type ChoiceNode } from '@shared/system/menus';
import { roles } from '@shared/system/roles';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { withDormantRights, allEntries, dormantIds, permissionsOn } from './grants';
import { visibleOrgIds, roleRows } from './role-rows';

type Flat = ChoiceNode & { parentId: number | null };

const nested = (nodes: readonly Flat[]): ChoiceNode[] =>
  toTree(
    nodes,
    ({ id }) => id,
    ({ parentId }) => parentId,
  );

/** With linkage on, a client's tree works the parents out from their children. */
function checkedKeys(nodes: readonly Flat[], granted: readonly number[], linked: number) {
  const ticked = nodes.filter(({ id }) => granted.includes(id));
  const parents = new Set(linked ? ticked.map(({ parentId }) => parentId) : []);
  return ticked.map(({ id }) => id).filter((id) => !parents.has(id));
}

/** The entries that the actor could grant and those in `granted`, with all above them. */
async function menuChoices({ db, actor, language }: Reading, granted: readonly number[] = []): Promise<Flat[]> {
  const entries = await allEntries(db);
  const dormant = dormantIds(entries);
  const later = await withDormantRights(db, actor, entries);
  const directories = new Set(entries.filter(({ type }) => type === 'M').map(({ id }) => id));
  const filled = new Set(entries.map(({ parentId }) => parentId).filter((id) => directories.has(id ?? 0)));
  const offered = entries.filter(
    (entry) =>
      granted.includes(entry.id) ||
      (!filled.has(entry.id) && permissionsOn(entry).every((one) => can(dormant.has(entry.id) ? later : actor, one))),
  );
  const shown = new Set(offered.flatMap(({ id }) => withAncestors(entries, id)));
  return entries
    .filter(({ id }) => shown.has(id))
    .map(({ id, parentId, type, nameZh, nameTw, nameEn }) => {
      return { id, parentId, menuType: type, label: inLanguage(language, nameZh, nameTw, nameEn) };
    });
}

async function orgChoices(reading: Reading, { roleId }: { roleId: number }) {
  const visible = await visibleOrgIds(reading);
  const role = roleId ? await roleRows.one(reading, roleId) : undefined;
  const orgs = await reading.db
    .selectFrom('org')
    .select(['id', 'parentId', 'name as label'])
    .orderBy('sort')
    .orderBy('id')
    .execute();
  const nodes = orgs.filter(({ id }) => !visible || visible.includes(id));
  return { depts: nested(nodes), checkedKeys: role ? checkedKeys(nodes, role.deptIds, role.deptCheckStrictly) : [] };
}

export const choiceTreeEndpoints = [
  read(menus.tree, async (reading) => nested(await menuChoices(reading))),
  read(menus.treeOfRole, async (reading, { roleId }) => {
    const role = await roleRows.one(reading, roleId);
    const nodes = await menuChoices(reading, role.menuIds);
    const granted = role.admin ? nodes.map(({ id }) => id) : role.menuIds;
    return { menus: nested(nodes), checkedKeys: checkedKeys(nodes, granted, role.menuCheckStrictly) };
  }),
  read(roles.orgTree, orgChoices),
  read(roles.newerOrgTree, orgChoices),
];
