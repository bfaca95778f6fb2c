import type { Parsed } from '@shared/core/api/route';
import { defaultLanguage } from '@shared/core/i18n/languages';
import { withAncestors } from '@shared/core/tree';
import { roles } from '@shared/system/roles';
import { isAdministrator } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { batches, chosenRow, insertRow, lockRow, requireUnique, requireVersion, saveEdit } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { fieldLabel } from '@server/core/field-labels';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { translators } from '@server/core/translate';
import { orgTree } from '../access/data-scope';
import { readyRoles } from '../declarations';
import { grantOf, grantRefusal, holdersOf, rightsRefusal, lockRights, type Grant } from './grants';
import { shownRoleName } from './role-names';
import { visibleOrgIds, roleRows } from './role-rows';

type Changes = Partial<Parsed<typeof roles.add>>;
type Values = Omit<Row<'role'>, 'id' | 'version' | 'createdAt'>;
type Draft = Values & Grant;

/** A company or a factory: the top two levels of the organization tree. */
const companyLevels = 2;

function drafted(role: Draft, form: Changes): Draft {
  const dataScope = form.dataScope ?? role.dataScope;
  return {
    id: role.id,
    key: form.roleKey ?? role.key,
    name: form.roleName ?? role.name,
    sort: form.roleSort ?? role.sort,
    companyId: form.companyId === undefined ? role.companyId : form.companyId,
    dataScope,
    menusLinked: form.menuCheckStrictly ?? role.menusLinked,
    orgsLinked: form.deptCheckStrictly ?? role.orgsLinked,
    enabled: form.status ?? role.enabled,
    remark: form.remark ?? role.remark,
    menuIds: [...new Set(form.menuIds ?? role.menuIds)],
    orgIds: dataScope === '2' ? [...new Set(form.deptIds ?? role.orgIds)] : [],
  };
}

async function requireFreeName(work: Work, { id = 0, name }: Draft) {
  const namesake = work.tx
    .selectFrom('role')
    .select('id')
    .where('id', '!=', id)
    .where((eb) => eb.or(Object.values(translators).map((reader) => eb(shownRoleName(reader), '=', name))));
  if (await namesake.executeTakeFirst())
    throw new Refusal(
      'common.error.taken',
      { field: fieldLabel(work, 'role', 'roleName'), value: name },
      { field: 'roleName' },
    );
}

async function requireFreeKey(work: Work, { id, key }: Draft) {
  await requireUnique(work, { area: 'role', table: 'role', except: id, fields: { key: 'roleKey' } }, { key });
  // An upgrade grants its new pages to the ready roles, which it knows by their codes.
  if (readyRoles.some((ready) => ready === key) && !isAdministrator(work.actor))
    throw new Refusal('role.error.reservedKey', { key }, { field: 'roleKey' });
}

async function requireCompany(work: Work, companyId: number) {
  const field = 'companyId';
  await chosenRow(work.tx, 'org', companyId, field);
  if ((await visibleOrgIds(work))?.includes(companyId) === false)
    throw new Refusal('common.error.outOfScope', {}, { code: 403, field });
  if (withAncestors(await orgTree(work.tx), companyId).length > companyLevels)
    throw new Refusal('role.error.notACompany', {}, { field });
}

async function requireExisting(tx: Tx, table: 'menu' | 'org', ids: readonly number[], field: string) {
  const known = new Set((await tx.selectFrom(table).select('id').execute()).map(({ id }) => id));
  if (!ids.every((id) => known.has(id))) throw new Refusal('common.error.choiceGone', {}, { field });
}

async function requireValid(work: Work, before: Draft, after: Draft, holderOrgIds: readonly number[]) {
  if (after.name !== before.name) await requireFreeName(work, after);
  if (after.key !== before.key) await requireFreeKey(work, after);
  if (after.companyId && after.companyId !== before.companyId) await requireCompany(work, after.companyId);
  await requireExisting(work.tx, 'menu', after.menuIds, 'menuIds');
  await requireExisting(work.tx, 'org', after.orgIds, 'deptIds');
  if (after.dataScope === '2' && after.orgIds.length === 0 && (before.dataScope !== '2' || before.orgIds.length > 0))
    throw new Refusal('role.error.noOrgs', {}, { field: 'deptIds' });
  for (const orgId of after.orgIds) if (!before.orgIds.includes(orgId)) work.scope.require({ orgId });

  // Reorganizing may have moved a holder out of the role's company. That must not stop its other edits.
  const refusalOf = after.companyId === before.companyId ? rightsRefusal : grantRefusal;
  const refusal = await refusalOf(work, after, holderOrgIds);
  if (refusal) throw refusal;
}

const valuesOf = ({ id: _id, menuIds: _menuIds, orgIds: _orgIds, ...values }: Draft): Values => values;

async function saveGrants({ tx, changed }: Work, roleId: number, { menuIds, orgIds }: Draft) {
  await tx.deleteFrom('roleMenu').where('roleId', '=', roleId).execute();
  await tx.deleteFrom('roleOrg').where('roleId', '=', roleId).execute();
  for (const rows of batches(menuIds.map((menuId) => ({ roleId, menuId }))))
    await tx.insertInto('roleMenu').values(rows).execute();
  for (const rows of batches(orgIds.map((orgId) => ({ roleId, orgId }))))
    await tx.insertInto('roleOrg').values(rows).execute();
  changed('rights');
}

/** A role that the actor may change: it gives no more than they hold, and only to people in their data scope. */
async function ownedRole(work: Work, id: number) {
  const { tx, scope } = work;
  await lockRights(tx);
  const { admin, roleName } = await roleRows.one(work, id);
  if (admin) throw new Refusal('role.error.immutable');

  const role = { ...(await grantOf(tx, id)), ...(await lockRow(tx, 'role', id)) };
  const holders = await holdersOf(tx, id);
  const holderOrgIds = [...new Set(holders.map(({ orgId }) => orgId))];
  if (!holders.every((holder) => scope.covers(holder)))
    throw new Refusal('role.error.heldElsewhere', { name: roleName }, { code: 403 });
  if (await rightsRefusal(work, role, holderOrgIds))
    throw new Refusal('role.error.outranks', { name: roleName }, { code: 403 });
  return { role, roleName, holders, holderOrgIds };
}

async function addRole(work: Work, form: Changes) {
  await lockRights(work.tx);
  const blank: Draft = {
    key: '',
    name: '',
    sort: 0,
    companyId: null,
    // Other clients set the scope in a second call. Until then it is one that the caller can grant.
    dataScope: work.scope.isEverything ? '1' : '5',
    menusLinked: 1,
    orgsLinked: 1,
    enabled: 1,
    remark: '',
    menuIds: [],
    orgIds: [],
  };
  const role = drafted(blank, form);
  await requireValid(work, blank, role, []);
  const id = await insertRow(work.tx, 'role', { ...valuesOf(role), createdAt: work.now });
  await saveGrants(work, id, role);
  return id;
}

/** A ready role that is called by its own name, in any language, goes on following the reader's. */
function nameToStore({ key }: Draft, sent: string | undefined) {
  const ready = readyRoles.find((one) => one === key);
  const isOwn = ready && Object.values(translators).some((t) => t(`role.ready.${ready}`) === sent);
  return isOwn ? translators[defaultLanguage](`role.ready.${ready}`) : sent;
}

async function editRole(
  work: Work,
  { roleId: id, version, ...form }: Changes & { roleId: number; version?: number | null },
) {
  const { role, holderOrgIds } = await ownedRole(work, id);
  requireVersion(role, version);
  const after = drafted(role, { ...form, roleName: nameToStore(role, form.roleName) });
  await requireValid(work, role, after, holderOrgIds);
  await saveEdit(work.tx, 'role', { id }, valuesOf(after));
  await saveGrants(work, id, after);
}

async function removeRole(work: Work, id: number) {
  const { roleName, holders } = await ownedRole(work, id);
  if (holders.length > 0) throw new Refusal('role.error.assigned', { name: roleName, total: holders.length });
  await work.tx.deleteFrom('role').where('id', '=', id).execute();
  work.changed('rights');
}

export const roleEndpoints = [
  ...serveResource(roles, roleRows, { add: addRole, edit: editRole, remove: removeRole }),
  read(roles.all, (reading) => roleRows.all(reading)),
  write(roles.changeStatus, editRole),
  write(roles.changeScope, editRole),
];
