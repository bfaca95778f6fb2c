// Which of the caller's permissions would be refused on a row, so that a list does not offer them there.
import { administratorRole, type Permission } from '@shared/core/permissions';
import { can, isAdministrator } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { scopeFor } from '../access/data-scope';
import { grantOf, holdersOf, rightsRefusal } from './grants';

/** A wide role does not widen another's permissions, so each has a scope of its own. */
async function heldWithScopes({ db, actor }: Reading, permissions: readonly Permission[]) {
  const held = [];
  for (const permission of permissions)
    if (can(actor, permission)) held.push({ permission, scope: await scopeFor(db, actor, permission) });
  return held;
}

/** The ids of those who hold more than the caller. Each role is judged once for each organization. */
async function outranking(reading: Reading, people: readonly { userId: number; deptId: number }[]) {
  const { db, actor } = reading;
  const held = [];
  for (const userIds of batches(people.map(({ userId }) => userId)))
    held.push(...(await db.selectFrom('userRole').selectAll().where('userId', 'in', userIds).execute()));
  const rolesOf = Map.groupBy(held, ({ userId }) => userId);
  const verdicts = new Map<string, boolean>();
  const ids = new Set<number>();
  for (const { userId, deptId } of people) {
    if (actor.kind === 'user' && actor.id === userId) continue;
    for (const { roleId } of rolesOf.get(userId) ?? []) {
      const key = `${roleId} ${deptId}`;
      if (!verdicts.has(key)) verdicts.set(key, !!(await rightsRefusal(reading, await grantOf(db, roleId), [deptId])));
      if (verdicts.get(key)) ids.add(userId);
    }
  }
  return ids;
}

/** Adds `withheld` to rows that each stand for a user. */
export async function withWithheld<Person extends { userId: number; deptId: number }>(
  reading: Reading,
  people: readonly Person[],
  permissions: readonly Permission[],
) {
  const held = isAdministrator(reading.actor) ? [] : await heldWithScopes(reading, permissions);
  const above = held.length > 0 ? await outranking(reading, people) : new Set();
  return people.map((person) => {
    const owner = { orgId: person.deptId, ownerId: person.userId };
    const refused = held.filter(({ scope }) => above.has(person.userId) || !scope.covers(owner));
    return { ...person, withheld: refused.map(({ permission }) => permission) };
  });
}

/** Adding counts too, since a role is copied by adding one. */
export async function withheldOnRole(reading: Reading, roleId: number) {
  const { db, actor } = reading;
  const grant = await grantOf(db, roleId);
  const isFixed = grant.key === administratorRole;
  if (isAdministrator(actor) && !isFixed) return [];

  const holders = await holdersOf(db, roleId);
  const outranks = isFixed || (await rightsRefusal(reading, grant, [...new Set(holders.map(({ orgId }) => orgId))]));
  const withheld = (await heldWithScopes(reading, ['system:role:edit', 'system:role:remove']))
    .filter(({ scope }) => outranks || !holders.every((holder) => scope.covers(holder)))
    .map(({ permission }) => permission);
  const copying = 'system:role:add';
  if (can(actor, copying) && (isFixed || (outranks && (await rightsRefusal(reading, grant, [])))))
    withheld.push(copying);
  return withheld;
}
