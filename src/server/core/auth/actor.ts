import { permissionsOf, routeKey, type Access, type Route } from '@shared/core/api/route';
import {
  administratorRole,
  everyPermission,
  opensOverview,
  overviewPermission,
  type Permission,
} from '@shared/core/permissions';
import { withAncestors, withDescendants } from '@shared/core/tree';
import { prebuilt } from '../db/prebuilt';
import type { Db } from '../db/schema';
import { Refusal } from '../refusal';
import { Scope, everything } from './scope';

export type ActorKind = 'user' | 'screen' | 'cabinet' | 'job';

/** All; the listed organizations; one's own; one's own and those below; one's own rows. */
export type DataScope = '1' | '2' | '3' | '4' | '5';

export interface HeldRole {
  id: number;
  key: string;
  name: string;
  dataScope: DataScope;
  permissions: ReadonlySet<string>;
}

/** Whoever acts: a user, a paired screen, a cabinet or a job. */
export interface Actor {
  kind: ActorKind;
  id: number;
  /** As the ledger shows it. */
  name: string;
  /** As the logs show it. */
  userName: string;
  orgId: number | null;
  roles: readonly HeldRole[];
  /** The only routes that a paired device, or a worker at one, may call. */
  routes?: ReadonlySet<string>;
  /** Set when a program acts for the user. */
  apiKeyName?: string;
  /** A user who stands at a networked cabinet, which opens its own doors. */
  atCabinet?: boolean;
}

const grants = (role: HeldRole, permission: string) =>
  role.permissions.has(everyPermission) || role.permissions.has(permission);

/** The actor's roles that open a route. For one that needs no permission, that is all of them. */
function rolesFor(actor: Actor, access: Access) {
  const needed = permissionsOf(access);
  return actor.roles.filter((role) => needed.length === 0 || needed.some((permission) => grants(role, permission)));
}

export const can = (actor: Actor, access: Access) =>
  permissionsOf(access).length === 0 || rolesFor(actor, access).length > 0;

export function requirePermission(actor: Actor, access: Access) {
  const permission: Permission | undefined = permissionsOf(access)[0];
  if (permission && !can(actor, access)) throw new Refusal('common.error.forbidden', { permission }, { code: 403 });
}

export const mayCall = (actor: Actor, route: Route) =>
  (actor.routes?.has(routeKey(route)) ?? true) && can(actor, route.permission);

export function requireMayCall(actor: Actor, route: Route) {
  if (actor.routes?.has(routeKey(route)) === false) throw new Refusal('common.error.confined', {}, { code: 403 });
  requirePermission(actor, route.permission);
}

export const isAdministrator = (actor: Actor) => actor.roles.some((role) => role.permissions.has(everyPermission));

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
export async function routeScope(db: Db, actor: Actor, route: Route): Promise<Scope> {
  if (route.scope === 'factory') return everything();
  const scope = await scopeFor(db, actor, route.permission);
  if (route.scope === 'organization' || !scope.orgIds || actor.orgId === null) return scope;
  return new Scope([...new Set([...scope.orgIds, ...withAncestors(await orgTree(db), actor.orgId)])], actor.id);
}

const enabledUser = prebuilt((db, id: number) =>
  db.selectFrom('user').select(['nickName', 'userName', 'orgId']).where('id', '=', id).where('enabled', '=', 1),
);

const rolesOf = prebuilt((db, id: number) =>
  db
    // A disabled menu entry grants nothing, and nor does anything below it.
    .withRecursive('dormant(id)', (query) =>
      query
        .selectFrom('menu')
        .select('id')
        .where('enabled', '=', 0)
        .union(query.selectFrom('menu').innerJoin('dormant', 'dormant.id', 'menu.parentId').select('menu.id')),
    )
    .selectFrom('userRole')
    .innerJoin('role', 'role.id', 'userRole.roleId')
    .select(['role.id', 'role.key', 'role.name', 'role.dataScope'])
    .select((eb) =>
      eb
        .selectFrom('roleMenu')
        .innerJoin('menu', 'menu.id', 'roleMenu.menuId')
        .select((inner) => inner.fn<string>('string_agg', ['menu.permissions', inner.val(',')]).as('permissions'))
        .whereRef('roleMenu.roleId', '=', 'role.id')
        .where('menu.id', 'not in', eb.selectFrom('dormant').select('dormant.id'))
        .as('permissions'),
    )
    .where('userRole.userId', '=', id)
    .where('role.enabled', '=', 1)
    .orderBy('role.sort')
    .orderBy('role.id'),
);

/** A user with the rights that they have now. Undefined if they are gone or disabled. */
export async function loadUser(db: Db, id: number): Promise<Actor | undefined> {
  const [user] = await enabledUser(db, id);
  if (!user) return undefined;

  const roles = (await rolesOf(db, id)).map((role): HeldRole => {
    if (role.key === administratorRole) return { ...role, dataScope: '1', permissions: new Set([everyPermission]) };
    const listed = (role.permissions ?? '')
      .split(',')
      .filter((permission) => permission && permission !== everyPermission);
    return { ...role, permissions: new Set(listed.some(opensOverview) ? [...listed, overviewPermission] : listed) };
  });
  return { kind: 'user', id, name: user.nickName, userName: user.userName, orgId: user.orgId, roles };
}

/** The program itself: set-up and scheduled jobs. */
export const jobActor = (name: string): Actor => ({
  kind: 'job',
  id: 0,
  name,
  userName: name,
  orgId: null,
  roles: [{ id: 0, key: administratorRole, name, dataScope: '1', permissions: new Set([everyPermission]) }],
});
