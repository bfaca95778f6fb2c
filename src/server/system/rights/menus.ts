import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { inLanguage } from '@shared/core/i18n/languages';
import { isLink, menus } from '@shared/system/menus';
import { can, isAdministrator } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { insertRow, isReferenced, lockRow, requireVersion, saveEdit } from '@server/core/db/rows';
import { matchesWords } from '@server/core/db/text-search';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { Refusal, found } from '@server/core/refusal';
import {
  grantOf,
  holdersOf,
  permissionRefusal,
  lockRights,
  allEntries,
  dormantIds,
  permissionsOn,
  type Entry,
} from './grants';
import { requireBuiltInKept, requireValidEntry } from './menu-rules';
import { shownRoleName } from './role-names';

const menuRows = listing(
  menus.list,
  {
    query: ({ db }, { menuName = '', withoutButtons }) =>
      db
        .selectFrom('menu')
        .select(['id as menuId', 'type as menuType', 'sort as orderNum', 'permissions as perms', 'enabled as status'])
        .select(['nameZh as menuName', 'nameTw as menuNameTw', 'nameEn as menuNameEn', 'createdAt as createTime'])
        .select(['path', 'component', 'query', 'icon', 'visible', 'cached as isCache', 'affix'])
        .select(['builtInKey', 'version'])
        .select(sql<number>`coalesce("parentId", 0)`.as('parentId'))
        .where(({ ref }) => matchesWords([ref('nameZh'), ref('nameTw'), ref('nameEn')], menuName))
        .$if(!!withoutButtons, (query) => query.where('type', '!=', 'F')),
    order: ['orderNum', 'menuId'],
  },
  async (selected) => selected.map((row) => ({ ...row, builtIn: !!row.builtInKey, isFrame: Number(isLink(row.path)) })),
);

type Form = Parsed<typeof menus.add>;

const blank: Omit<Entry, 'createdAt'> = {
  id: 0,
  version: 0,
  builtInKey: null,
  parentId: null,
  type: 'M',
  nameZh: '',
  nameTw: '',
  nameEn: '',
  sort: 0,
  path: '',
  component: '',
  query: '',
  icon: '',
  permissions: '',
  visible: 1,
  cached: 1,
  affix: 0,
  enabled: 1,
};

/** What does not apply to the entry's type is dropped, so that it cannot act unseen. */
function drafted(entry: Entry, form: Form): Entry {
  const type = form.menuType;
  const path = type === 'F' ? '' : (form.path ?? entry.path);
  const isPage = type === 'C' && !isLink(path);
  const permissions = (form.perms ?? entry.permissions).split(',').map((permission) => permission.trim());
  return {
    ...entry,
    parentId: (form.parentId ?? entry.parentId) || null,
    type,
    nameZh: form.menuName,
    nameTw: form.menuNameTw ?? entry.nameTw,
    nameEn: form.menuNameEn ?? entry.nameEn,
    sort: form.orderNum,
    path,
    component: isPage ? (form.component ?? entry.component) : '',
    query: isPage ? (form.query ?? entry.query) : '',
    icon: form.icon ?? entry.icon,
    permissions: isPage || type === 'F' ? [...new Set(permissions)].filter(Boolean).join(',') : '',
    visible: form.visible ?? entry.visible,
    cached: form.isCache ?? entry.cached,
    affix: form.affix ?? entry.affix,
    enabled: form.status ?? entry.enabled,
  };
}

/**
 * A change to an entry's permissions, or to whether it is in force, changes every role that has the entry.
 * So the actor must hold each permission that it touches, over all the data that those roles reach.
 */
async function requireMayChangeRights(work: Work, before: readonly Entry[], after: readonly Entry[]) {
  const { tx, actor } = work;
  if (isAdministrator(actor)) return;
  const [wasDormant, isDormant] = [dormantIds(before), dormantIds(after)];
  for (const entry of after) {
    const old = before.find(({ id }) => id === entry.id);
    if (old?.permissions === entry.permissions && wasDormant.has(entry.id) === isDormant.has(entry.id)) continue;

    const touched = [...permissionsOn(entry), ...(old ? permissionsOn(old) : [])];
    const permission = touched.find((one) => !can(actor, one));
    if (permission) throw new Refusal('grant.error.menu', { permission }, { code: 403 });
    const granted = tx.selectFrom('roleMenu').select('roleId').where('menuId', '=', entry.id);
    for (const { roleId } of await granted.orderBy('roleId').execute()) {
      const holderOrgIds = (await holdersOf(tx, roleId)).map(({ orgId }) => orgId);
      const refusal = await permissionRefusal(work, await grantOf(tx, roleId), holderOrgIds, touched);
      if (refusal) throw refusal;
    }
  }
}

async function lockedMenu({ tx, changed }: Work) {
  await lockRights(tx);
  changed('rights');
  return allEntries(tx);
}

const valuesOf = ({ id: _id, version: _version, ...values }: Entry) => values;

async function addEntry(work: Work, form: Form) {
  const before = await lockedMenu(work);
  const entry = drafted({ ...blank, createdAt: work.now }, form);
  const after = [...before, entry];
  requireValidEntry(work, after, entry);
  await requireMayChangeRights(work, before, after);
  return insertRow(work.tx, 'menu', valuesOf(entry));
}

async function editEntry(work: Work, { menuId: id, version, ...form }: Parsed<typeof menus.edit>) {
  const before = await lockedMenu(work);
  const old = found(before.find((entry) => entry.id === id));
  requireVersion(old, version);
  const entry = drafted(old, form);
  const after = before.map((other) => (other === old ? entry : other));
  requireBuiltInKept(old, entry);
  requireValidEntry(work, after, entry, old);
  await requireMayChangeRights(work, before, after);
  await saveEdit(work.tx, 'menu', { id }, valuesOf(entry));
}

async function removeEntry({ tx, t, language, changed }: Work, id: number) {
  await lockRights(tx);
  const { builtInKey, nameZh, nameTw, nameEn } = await lockRow(tx, 'menu', id);
  const name = inLanguage(language, nameZh, nameTw, nameEn);
  if (builtInKey) throw new Refusal('menuEntry.error.builtIn', { name });
  if (await isReferenced(tx, 'menu', 'parentId', id)) throw new Refusal('common.error.hasChildren', { name });
  const granted = await tx
    .selectFrom('roleMenu')
    .innerJoin('role', 'role.id', 'roleMenu.roleId')
    .select(shownRoleName(t).as('role'))
    .where('menuId', '=', id)
    .orderBy('role.id')
    .executeTakeFirst();
  if (granted) throw new Refusal('menuEntry.error.granted', { name, role: granted.role });
  await tx.deleteFrom('menu').where('id', '=', id).execute();
  changed('rights');
}

export const menuEndpoints = [
  ...serveResource(menus, menuRows, { add: addEntry, edit: editEntry, remove: removeEntry }),
  write(menus.reorder, async ({ tx, changed }, { menuIds, orderNums }) => {
    await lockRights(tx);
    for (const [index, id] of menuIds.entries()) await saveEdit(tx, 'menu', { id }, { sort: orderNums[index] });
    changed('rights');
  }),
];
