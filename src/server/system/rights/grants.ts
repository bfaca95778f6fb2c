// Nobody can grant what they do not hold, and a factory always keeps an administrator.
import { administratorRole, type Permission } from '@shared/permissions';
import { withDescendants } from '@shared/tree';
import { can, isAdministrator, orgTree, scopeFor } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import type { DataScope } from '@server/core/db/tables/system';
import { Refusal, found } from '@server/core/refusal';

/** What a role gives. */
export interface Grant {
  key: string;
  name: string;
  dataScope: DataScope;
  menuIds: readonly number[];
  /** For the scope "2". */
  orgIds: readonly number[];
}

export async function grantOf(db: Db, roleId: number): Promise<Grant> {
  const role = found(
    await db.selectFrom('role').select(['key', 'name', 'dataScope']).where('id', '=', roleId).executeTakeFirst(),
  );
  const menus = await db.selectFrom('roleMenu').select('menuId').where('roleId', '=', roleId).execute();
  const orgs = await db.selectFrom('roleOrg').select('orgId').where('roleId', '=', roleId).execute();
  return { ...role, menuIds: menus.map(({ menuId }) => menuId), orgIds: orgs.map(({ orgId }) => orgId) };
}

async function permissionsIn(db: Db, menuIds: readonly number[]): Promise<Permission[]> {
  const menus = await db.selectFrom('menu').select(['id', 'permissions']).execute();
  const granted = menus.filter(({ id }) => menuIds.includes(id)).flatMap(({ permissions }) => permissions.split(','));
  return [...new Set(granted)].filter(Boolean) as Permission[];
}

/** The organizations that a role opens to holders in `holderOrgIds`. Null is all of them. */
async function reachOf(
  db: Db,
  { dataScope, orgIds }: Grant,
  holderOrgIds: readonly number[],
): Promise<readonly number[] | null> {
  if (dataScope === '1') return null;
  if (dataScope === '2') return orgIds;
  if (dataScope !== '4') return holderOrgIds;
  const tree = await orgTree(db);
  return holderOrgIds.flatMap((orgId) => withDescendants(tree, orgId));
}

/** Why the actor may not give a role to people in `holderOrgIds`. Undefined if they may. */
export async function grantRefusal(
  { db, actor }: Reading,
  grant: Grant,
  holderOrgIds: readonly number[],
): Promise<Refusal | undefined> {
  if (isAdministrator(actor)) return undefined;
  const role = grant.name;
  if (grant.key === administratorRole) return new Refusal('grant.error.administrator', {}, { code: 403 });

  const reach = await reachOf(db, grant, holderOrgIds);
  for (const permission of await permissionsIn(db, grant.menuIds)) {
    if (!can(actor, permission)) return new Refusal('grant.error.permission', { role, permission }, { code: 403 });
    const scope = await scopeFor(db, actor, permission);
    const within = scope.isEverything || !!reach?.every((orgId) => scope.covers({ orgId }));
    if (!within) return new Refusal('grant.error.scope', { role, permission }, { code: 403 });
  }
  return undefined;
}

export async function requireMayGrant(reading: Reading, grant: Grant, holderOrgIds: readonly number[]) {
  const refusal = await grantRefusal(reading, grant, holderOrgIds);
  if (refusal) throw refusal;
}

export async function requireMayGrantRoles(reading: Reading, roleIds: readonly number[], holderOrgId: number) {
  for (const roleId of roleIds) await requireMayGrant(reading, await grantOf(reading.db, roleId), [holderOrgId]);
}

/** Resetting a password is as good as holding that person's roles, so only someone who could grant them all may manage them. */
export async function requireMayManage(reading: Reading, user: { id: number; orgId: number; nickName: string }) {
  const held = await reading.db.selectFrom('userRole').select('roleId').where('userId', '=', user.id).execute();
  for (const { roleId } of held) {
    if (await grantRefusal(reading, await grantOf(reading.db, roleId), [user.orgId])) {
      throw new Refusal('grant.error.outranked', { name: user.nickName }, { code: 403 });
    }
  }
}

/** Runs a change to users or their roles, and refuses it if it leaves no enabled administrator. */
export async function keepingAnAdministrator<T>({ tx }: Work, change: () => Promise<T>): Promise<T> {
  // Such changes take turns, or two administrators could each remove the other.
  const role = await tx
    .selectFrom('role')
    .select('id')
    .where('key', '=', administratorRole)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
  const result = await change();
  const holders = tx.selectFrom('userRole').innerJoin('user', 'user.id', 'userRole.userId').select('user.id');
  if (!(await holders.where('roleId', '=', role.id).where('enabled', '=', 1).executeTakeFirst()))
    throw new Refusal('grant.error.lastAdministrator');
  return result;
}
