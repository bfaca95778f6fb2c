import { permissionsOf, type Access } from '@shared/core/api/route';
import { administratorRole, everyPermission, type Permission } from '@shared/core/permissions';
import { Refusal } from '../refusal';

/** A module adds its own kinds with `declare module`. */
export interface ActorKinds {
  user: true;
  job: true;
}
export type ActorKind = keyof ActorKinds;

/** All; the listed organizations; one's own; one's own and those below; one's own rows. */
export type DataScope = '1' | '2' | '3' | '4' | '5';

export interface HeldRole {
  id: number;
  key: string;
  name: string;
  dataScope: DataScope;
  permissions: ReadonlySet<string>;
}

/** Whoever acts: a user, a job or a device. */
export interface Actor {
  kind: ActorKind;
  id: number;
  /** As records show it. */
  name: string;
  /** As the logs show it. */
  userName: string;
  orgId: number | null;
  roles: readonly HeldRole[];
}

const grants = (role: HeldRole, permission: string) =>
  role.permissions.has(everyPermission) || role.permissions.has(permission);

/** The actor's roles that open a route. For one that needs no permission, that is all of them. */
export function rolesFor(actor: Actor, access: Access) {
  const needed = permissionsOf(access);
  return actor.roles.filter((role) => needed.length === 0 || needed.some((permission) => grants(role, permission)));
}

export const can = (actor: Actor, access: Access) =>
  permissionsOf(access).length === 0 || rolesFor(actor, access).length > 0;

export function requirePermission(actor: Actor, access: Access) {
  const permission: Permission | undefined = permissionsOf(access)[0];
  if (permission && !can(actor, access)) throw new Refusal('common.error.forbidden', { permission }, { code: 403 });
}

export const isAdministrator = (actor: Actor) => actor.roles.some((role) => role.permissions.has(everyPermission));

/** The program itself: set-up and scheduled jobs. */
export const jobActor = (name: string): Actor => ({
  kind: 'job',
  id: 0,
  name,
  userName: name,
  orgId: null,
  roles: [{ id: 0, key: administratorRole, name, dataScope: '1', permissions: new Set([everyPermission]) }],
});
