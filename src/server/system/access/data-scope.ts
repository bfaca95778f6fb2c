import type { Access, Route } from '@shared/core/api/route';
import { withAncestors, withDescendants } from '@shared/core/tree';
import { rolesFor, type Actor, type DataScope } from '@server/core/auth/actor';
import { Scope, everything } from '@server/core/auth/scope';
import type { Db } from '@server/core/db/schema';

export const orgTree = (db: Db) => db.selectFrom('org').select(['id', 'parentId']).execute();

/** The union of the data scopes of the roles that grant `access`. A role without the permission widens nothing. */
export async function scopeFor(db: Db, actor: Actor, access: Access): Promise<Scope> {
  const roles = rolesFor(actor, access);
  const having = (dataScope: DataScope) => roles.filter((role) => role.dataScope === dataScope).map((role) => role.id);
  if (having('1').length > 0) return everything();

  const orgIds = new Set<number>();
  if (having('2').length > 0) {
    const listed = await db.selectFrom('roleOrg').select('orgId').where('roleId', 'in', having('2')).execute();
    for (const { orgId } of listed) orgIds.add(orgId);
  }
  if (actor.orgId !== null && having('3').length > 0) orgIds.add(actor.orgId);
  if (actor.orgId !== null && having('4').length > 0)
    for (const id of withDescendants(await orgTree(db), actor.orgId)) orgIds.add(id);
  return new Scope(
    [...orgIds].sort((a, b) => a - b),
    having('5').length > 0 ? actor.id : null,
  );
}

/** The rows that a route opens to the actor. */
export async function routeScope(db: Db, actor: Actor, route: Pick<Route, 'permission' | 'scope'>): Promise<Scope> {
  if (route.scope === 'factory') return everything();
  const scope = await scopeFor(db, actor, route.permission);
  if (route.scope === 'organization' || !scope.orgIds || actor.orgId === null) return scope;
  return new Scope([...new Set([...scope.orgIds, ...withAncestors(await orgTree(db), actor.orgId)])], actor.id);
}

/** The root of the organization tree. */
export async function companyOf(db: Db): Promise<number> {
  return (await db.selectFrom('org').select('id').where('parentId', 'is', null).orderBy('id').executeTakeFirstOrThrow())
    .id;
}

/** Whether a sum over a scope is the whole factory's. */
export const coversFactory = async (db: Db, scope: Scope) =>
  scope.isEverything || (await orgTree(db)).every(({ id }) => scope.covers({ orgId: id }));
