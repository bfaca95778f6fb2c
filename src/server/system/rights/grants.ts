// Nobody can grant what they do not hold, and a factory always keeps an administrator.
import { administratorRole, type Permission } from '@shared/core/permissions';
import { withAncestors, withDescendants } from '@shared/core/tree';
import { can, isAdministrator, type Actor, type DataScope } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db, Tx, Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import { orgTree, scopeFor } from '../access/data-scope';
import { dropFormerAdministratorsCopies } from '../access/pin-key';
import { shownRoleName } from './role-names';

export type Entry = Row<'menu'>;

export const allEntries = (db: Db): Promise<Entry[]> =>
  db.selectFrom('menu').selectAll().orderBy('sort').orderBy('id').execute();

export const permissionsOn = ({ permissions }: Pick<Entry, 'permissions'>) =>
  permissions.split(',').filter(Boolean) as Permission[];

/** The entries that grant nothing for now: the disabled ones, and all below those. */
export const dormantIds = (entries: readonly Entry[]) =>
  new Set(entries.filter(({ enabled }) => !enabled).flatMap(({ id }) => withDescendants(entries, id)));

/** What a role gives. */
export interface Grant {
  id?: number;
  key: string;
  name: string;
  /** Only people in or below it may hold the role. */
  companyId?: number | null;
  dataScope: DataScope;
  menuIds: readonly number[];
  /** For the scope "2". */
  orgIds: readonly number[];
}

export async function grantOf(db: Db, roleId: number): Promise<Grant> {
  const role = found(await findRow(db, 'role', roleId));
  const menus = await db.selectFrom('roleMenu').select('menuId').where('roleId', '=', roleId).execute();
  const orgs = await db.selectFrom('roleOrg').select('orgId').where('roleId', '=', roleId).execute();
  return { ...role, menuIds: menus.map(({ menuId }) => menuId), orgIds: orgs.map(({ orgId }) => orgId) };
}

export const holdersOf = (db: Db, roleId: number) =>
  db
    .selectFrom('userRole')
    .innerJoin('user', 'user.id', 'userRole.userId')
    .select(['user.id as ownerId', 'user.orgId'])
    .where('roleId', '=', roleId)
    .execute();

/**
 * Locks the administrator's role, and returns its id, so that changes to rights run one at a time.
 * Otherwise two changes that each pass their check could together break a rule.
 */
export async function lockRights(tx: Tx): Promise<number> {
  const role = tx.selectFrom('role').select('id').where('key', '=', administratorRole);
  return (await role.forNoKeyUpdate().executeTakeFirstOrThrow()).id;
}

/** The actor as they would be if no menu entry were disabled. */
export async function withDormantRights(db: Db, actor: Actor, entries: readonly Entry[]): Promise<Actor> {
  const granted = await db
    .selectFrom('roleMenu')
    .selectAll()
    .where('roleId', 'in', [0, ...actor.roles.map(({ id }) => id)])
    .execute();
  const roles = actor.roles.map((role) => {
    const ids = new Set(granted.filter(({ roleId }) => roleId === role.id).map(({ menuId }) => menuId));
    const listed = entries.filter(({ id }) => ids.has(id)).flatMap(permissionsOn);
    return { ...role, permissions: new Set([...role.permissions, ...listed]) };
  });
  return { ...actor, roles };
}

/** The organizations that a role opens to holders in `holderOrgIds`. Null is all of them. */
async function reachOf(db: Db, { dataScope, orgIds }: Grant, holderOrgIds: readonly number[]) {
  if (dataScope === '1') return null;
  if (dataScope === '2') return orgIds;
  if (dataScope !== '4') return holderOrgIds;
  const tree = await orgTree(db);
  return [...new Set(holderOrgIds)].flatMap((orgId) => withDescendants(tree, orgId));
}

async function shownName({ db, t }: Reading, { id = 0, name }: Grant) {
  const role = db.selectFrom('role').select(shownRoleName(t).as('shown')).where('id', '=', id).where('name', '=', name);
  return (await role.executeTakeFirst())?.shown ?? name;
}

/** Why the actor may not let a role's holders in `holderOrgIds` have `permissions`. Undefined if they may. */
export async function permissionRefusal(
  reading: Reading,
  grant: Grant,
  holderOrgIds: readonly number[],
  permissions: readonly Permission[],
): Promise<Refusal | undefined> {
  const { db, actor } = reading;
  const refusal = async (key: 'permission' | 'scope', permission: Permission) =>
    new Refusal(`grant.error.${key}`, { role: await shownName(reading, grant), permission }, { code: 403 });

  const reach = await reachOf(db, grant, holderOrgIds);
  // A permission's scope depends only on which of the actor's roles hold it.
  const checked = new Set<string>();
  for (const permission of permissions) {
    if (!can(actor, permission)) return refusal('permission', permission);
    const through = actor.roles.map((role) => role.permissions.has(permission)).join();
    if (checked.has(through)) continue;
    checked.add(through);
    const scope = await scopeFor(db, actor, permission);
    if (!scope.isEverything && !reach?.every((orgId) => scope.covers({ orgId }))) return refusal('scope', permission);
  }
  return undefined;
}

/** Why a role, held in `holderOrgIds`, is more than the actor holds. Undefined if it is not. */
export async function rightsRefusal(reading: Reading, grant: Grant, holderOrgIds: readonly number[]) {
  const { db, actor } = reading;
  if (isAdministrator(actor)) return undefined;
  if (grant.key === administratorRole) return new Refusal('grant.error.administrator', {}, { code: 403 });

  const entries = await allEntries(db);
  const dormant = dormantIds(entries);
  const granted = entries.filter(({ id }) => grant.menuIds.includes(id));
  const live = granted.filter(({ id }) => !dormant.has(id)).flatMap(permissionsOn);
  const later = granted.filter(({ id }) => dormant.has(id)).flatMap(permissionsOn);
  const refusal = await permissionRefusal(reading, grant, holderOrgIds, live);
  if (refusal || later.length === 0) return refusal;
  // A disabled entry may be enabled again, so it counts too, against what the actor would then hold.
  const then = { ...reading, actor: await withDormantRights(db, actor, entries) };
  return permissionRefusal(then, grant, holderOrgIds, later);
}

async function companyRefusal(reading: Reading, grant: Grant, holderOrgIds: readonly number[]) {
  const { companyId } = grant;
  if (!companyId) return undefined;
  const tree = await reading.db.selectFrom('org').select(['id', 'parentId', 'name']).execute();
  if (holderOrgIds.every((orgId) => withAncestors(tree, orgId).includes(companyId))) return undefined;
  const company = found(tree.find(({ id }) => id === companyId)).name;
  return new Refusal('grant.error.company', { role: await shownName(reading, grant), company });
}

/** Why the actor may not give a role to people in `holderOrgIds`. Undefined if they may. */
export const grantRefusal = async (reading: Reading, grant: Grant, holderOrgIds: readonly number[]) =>
  (await rightsRefusal(reading, grant, holderOrgIds)) ?? companyRefusal(reading, grant, holderOrgIds);

async function requireMayGrant(reading: Reading, grant: Grant, holderOrgIds: readonly number[]) {
  const refusal = await grantRefusal(reading, grant, holderOrgIds);
  if (refusal) throw refusal;
}

export async function requireMayGrantRoles(context: Reading | Work, roleIds: readonly number[], holderOrgId: number) {
  if ('tx' in context && roleIds.length > 0) await lockRights(context.tx);
  for (const roleId of roleIds) await requireMayGrant(context, await grantOf(context.db, roleId), [holderOrgId]);
}

/** Resetting a password is as good as holding that person's roles, so only someone who could grant them all may manage them. */
export async function requireMayManage(reading: Reading, user: { id: number; orgId: number; nickName: string }) {
  const { db, actor } = reading;
  if (isAdministrator(actor) || (actor.kind === 'user' && actor.id === user.id)) return;
  const held = await db.selectFrom('userRole').select('roleId').where('userId', '=', user.id).execute();
  for (const { roleId } of held) {
    if (await rightsRefusal(reading, await grantOf(db, roleId), [user.orgId])) {
      throw new Refusal('grant.error.outranked', { name: user.nickName }, { code: 403 });
    }
  }
}

/** Runs a change to users or their roles, and refuses it if it leaves no enabled administrator. */
export async function keepingAnAdministrator<T>({ tx }: Work, change: () => Promise<T>): Promise<T> {
  const roleId = await lockRights(tx);
  const result = await change();
  const holders = tx.selectFrom('userRole').innerJoin('user', 'user.id', 'userRole.userId').select('user.id');
  const staff = holders.where('supplierId', 'is', null);
  if (!(await staff.where('roleId', '=', roleId).where('enabled', '=', 1).executeTakeFirst()))
    throw new Refusal('grant.error.lastAdministrator');
  await dropFormerAdministratorsCopies(tx);
  return result;
}
