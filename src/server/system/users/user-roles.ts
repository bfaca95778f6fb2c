import type { Reading, Work } from '@server/core/context';
import { chosenRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { grantOf, grantRefusal, requireMayGrantRoles } from '../rights/grants';
import { shownRoleName } from '../rights/role-names';

export const describedRoles = ({ db, t }: Reading) =>
  db
    .selectFrom('role')
    .select(['id as roleId', shownRoleName(t).as('roleName'), 'key as roleKey', 'enabled as status'])
    .orderBy('sort')
    .orderBy('id')
    .execute();

async function roleIdsOf(db: Db, userId: number): Promise<number[]> {
  const held = await db.selectFrom('userRole').select('roleId').where('userId', '=', userId).execute();
  return held.map(({ roleId }) => roleId);
}

/** The roles that are held already, and those that the caller could give to someone in `orgId`. */
export async function roleChoices(reading: Reading, orgId: number | undefined, held: readonly number[] = []) {
  const mayGrant = async (roleId: number) =>
    !(await grantRefusal(reading, await grantOf(reading.db, roleId), orgId === undefined ? [] : [orgId]));
  const choices = [];
  for (const role of await describedRoles(reading)) {
    const flag = held.includes(role.roleId);
    if (flag || (role.status && (await mayGrant(role.roleId)))) choices.push({ ...role, flag });
  }
  return choices;
}

/** Checks the roles that someone in `orgId` is to get. A refusal shows under the form's roles. */
export async function requireGrantable(work: Work, roleIds: readonly number[], orgId: number) {
  await requireMayGrantRoles(work, roleIds, orgId).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.key, error.params, { ...error.details, field: 'roleIds' });
  });
}

export async function requireUsable({ tx }: Work, roleIds: readonly number[]) {
  for (const roleId of roleIds) await chosenRow(tx, 'role', roleId, 'roleIds');
}

/** Gives a user the roles `wanted`, or leaves them theirs, as a member of `orgId`. */
export async function replaceRoles(
  work: Work,
  user: { id: number; orgId: number },
  wanted: readonly number[] | null | undefined,
  orgId: number,
) {
  const { tx } = work;
  const held = await roleIdsOf(tx, user.id);
  const next = [...new Set(wanted ?? held)];
  const added = next.filter((roleId) => !held.includes(roleId));
  const dropped = held.filter((roleId) => !next.includes(roleId));

  await requireUsable(work, added);
  // A role's reach follows its holder, so a move grants every role anew.
  await requireGrantable(work, orgId === user.orgId ? added : next, orgId);

  if (dropped.length > 0)
    await tx.deleteFrom('userRole').where('userId', '=', user.id).where('roleId', 'in', dropped).execute();
  for (const roleId of added) await tx.insertInto('userRole').values({ userId: user.id, roleId }).execute();
}
