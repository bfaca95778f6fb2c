// Builds the `Actor` of a user, an API key or a paired device.
import { sql } from 'kysely';
import type { Logger } from 'pino';
import type { Route } from '@shared/core/api/route';
import { administratorRole, everyPermission, holds } from '@shared/core/permissions';
import { minute } from '@shared/core/time';
import type { PairedCaller } from '@shared/system/pairing';
import { can, requirePermission, type Actor, type HeldRole } from '@server/core/auth/actor';
import { digest } from '@server/core/auth/secrets';
import type { Services } from '@server/core/context';
import type { Db, Row } from '@server/core/db/schema';
import type { HasModules } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { withTimeout } from '@server/core/with-timeout';
import { impliedPermissionsOf, pairedGrantsOf } from '../declarations';

declare module '@server/core/auth/actor' {
  interface ActorKinds {
    screen: true;
  }
  interface Actor {
    /** Set when a program acts for the user. */
    apiKeyName?: string;
    /** It may call only the routes that are `openTo` it. */
    pairedAs?: PairedCaller;
    /** Set for a supplier's own user, who may call only the routes that are `openTo` suppliers. */
    supplierId?: number;
  }
}

const isOpenTo = ({ pairedAs, supplierId }: Actor, { openTo = [] }: Route) =>
  (!pairedAs || openTo.includes(pairedAs)) && (!supplierId || openTo.includes('supplier'));

export const mayCall = (actor: Actor, route: Route) => isOpenTo(actor, route) && can(actor, route.permission);

export function requireMayCall(actor: Actor, route: Route) {
  if (!isOpenTo(actor, route))
    throw new Refusal(actor.supplierId ? 'user.error.notForSuppliers' : 'common.error.confined', {}, { code: 403 });
  requirePermission(actor, route.permission);
}

const enabledUser = (id: number) => sql<Pick<Row<'user'>, 'nickName' | 'userName' | 'orgId' | 'supplierId'>>`
  select "nickName", "userName", "orgId", "supplierId" from "user" where id = ${id} and enabled = 1
    and ("supplierId" is null or "supplierId" in (select id from supplier where enabled = 1))`;

/** It is not stored, so nobody can widen it. Its scope is the user's own rows. */
const supplierRole = (program: HasModules): HeldRole => {
  const permissions = new Set<string>(pairedGrantsOf(program, 'supplier'));
  return { id: 0, key: 'supplier', name: 'supplier', dataScope: '5', permissions };
};

/** A disabled menu entry grants nothing, and nor does anything below it. */
const rolesOf = (id: number) => sql<Omit<HeldRole, 'permissions'> & { permissions: string | null }>`
  with recursive dormant(id) as (
    select id from menu where enabled = 0 union select menu.id from menu join dormant on dormant.id = menu."parentId")
  select role.id, role.key, role.name, role."dataScope",
    (select string_agg(menu.permissions, ',') from "roleMenu" join menu on menu.id = "roleMenu"."menuId"
      where "roleMenu"."roleId" = role.id and menu.id not in (select id from dormant)) as permissions
  from "userRole" join role on role.id = "userRole"."roleId"
  where "userRole"."userId" = ${id} and role.enabled = 1 order by role.sort, role.id`;

/** A user with the rights that they have now. Undefined if they are gone or disabled, or their supplier is. */
export async function loadUser({ db, modules }: { db: Db } & HasModules, id: number): Promise<Actor | undefined> {
  const [user] = (await enabledUser(id).execute(db)).rows;
  if (!user) return undefined;
  const person = { kind: 'user', id, name: user.nickName, userName: user.userName, orgId: user.orgId } as const;
  if (user.supplierId) return { ...person, supplierId: user.supplierId, roles: [supplierRole({ modules })] };

  const roles = (await rolesOf(id).execute(db)).rows.map((role): HeldRole => {
    if (role.key === administratorRole) return { ...role, dataScope: '1', permissions: new Set([everyPermission]) };
    const listed = (role.permissions ?? '')
      .split(',')
      .filter((permission) => permission && permission !== everyPermission);
    const implied = impliedPermissionsOf({ modules }).filter(({ by }) => listed.some((held) => by.test(held)));
    return { ...role, permissions: new Set([...listed, ...implied.map(({ permission }) => permission)]) };
  });
  return { ...person, roles };
}

const longestWait = 250;

/** A note that a request makes on its way in. Reads go on without it while the database is locked or its disk is full. */
export const bestEffortWrite = (log: Logger, failure: string, write: Promise<unknown>) =>
  withTimeout(
    longestWait,
    write.catch((error: unknown) => log.warn(error, failure)),
    () => undefined,
  );

/** Tells a key from a session's token, also to someone who finds one in a file. */
export const apiKeyPrefix = 'toolcrib.';

/** The user that a key acts as. The key is noted as used, at most once a minute. */
export async function actorOfKey({ database, clock, log, modules }: Services, token: string, ip?: string) {
  const key = await database.reader
    .selectFrom('apiKey')
    .selectAll()
    .where('keyHash', '=', digest(token))
    .executeTakeFirst();
  const user = key && (await loadUser({ db: database.reader, modules }, key.userId));
  if (!user) return undefined;
  const now = clock();
  if (Math.abs(now - (key.lastUsedAt ?? 0)) >= minute) {
    const noted = database.write((tx) =>
      tx.updateTable('apiKey').set({ lastUsedAt: now, ip }).where('id', '=', key.id).execute(),
    );
    await bestEffortWrite(log, 'could not note an API key as used', noted);
  }
  return { ...user, apiKeyName: key.name } satisfies Actor;
}

/** The device that a token belongs to. It is noted as seen, at most once a minute. */
export async function findDevice({ database, clock, events, log }: Services, token: string, ip?: string) {
  const device = await database.reader
    .selectFrom('device')
    .selectAll()
    .where('tokenHash', '=', digest(token))
    .executeTakeFirst();
  const now = clock();
  if (device && Math.abs(now - (device.lastSeenAt ?? 0)) >= minute) {
    const noted = database
      .write((tx) => tx.updateTable('device').set({ lastSeenAt: now, ip }).where('id', '=', device.id).execute())
      .then(() => events.publish([{ topic: 'device', owner: { orgId: device.orgId } }]));
    await bestEffortWrite(log, 'could not note a device as seen', noted);
  }
  return device;
}

/** Its scope is its organization and those below. */
export function deviceActor(program: HasModules, { id, kind, name, orgId }: Row<'device'>): Actor {
  const permissions = new Set<string>(pairedGrantsOf(program, kind));
  const role = { id: 0, key: kind, name, dataScope: '4', permissions } as const;
  return { kind: 'screen', id, name, userName: name, orgId, roles: [role], pairedAs: kind };
}

/** A user as they are at a self-service counter, where even an administrator is only a worker. */
export function atCounter(program: HasModules, user: Actor): Actor {
  const allowed = pairedGrantsOf(program, 'worker');
  const roles = user.roles.map((role) => {
    const held = [...role.permissions];
    return { ...role, permissions: new Set<string>(allowed.filter((permission) => holds(held, permission))) };
  });
  return { ...user, roles, pairedAs: 'worker' };
}

/** The ids of the users who hold the administrator's role, enabled or not. */
export const administrators = (db: Db) =>
  db
    .selectFrom('user')
    .innerJoin('userRole', 'userRole.userId', 'user.id')
    .innerJoin('role', 'role.id', 'userRole.roleId')
    .select('user.id')
    .where('user.supplierId', 'is', null)
    .where('role.key', '=', administratorRole);
