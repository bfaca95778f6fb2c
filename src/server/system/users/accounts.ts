import type { Insertable } from 'kysely';
import * as z from 'zod';
import { phone as phoneRule } from '@shared/core/api/values';
import { isAdministrator } from '@server/core/auth/actor';
import type { Work, Reading } from '@server/core/context';
import { findRow, insertRow, requireUnique } from '@server/core/db/rows';
import type { Tables, Row, Tx } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { parseInput } from '@server/core/http/parse';
import { claimCodes, type Claim } from '../codes/claim';
import { shownRoleName } from '../rights/role-names';

const phoneForm = z.object({ phonenumber: phoneRule.optional() });

interface Identity {
  userName?: string;
  phone?: string;
  email?: string;
  badge?: string;
}

/** People sign in by name or by phone, so one person's name may not be another's phone number either. */
export async function requireFreeIdentity(work: Work, { userName, phone, email, badge }: Identity, except?: number) {
  const unique = { area: 'user', table: 'user', except } as const;
  const signInName = userName?.toLowerCase();
  await requireUnique(
    work,
    { ...unique, fields: { signInName: 'userName', phone: 'phonenumber' } },
    { signInName, phone, email, badge },
  );
  await requireUnique(
    work,
    { ...unique, fields: { signInName: 'phonenumber', phone: 'userName' } },
    { signInName: phone, phone: signInName },
  );

  const stored = except ? await findRow(work.tx, 'user', except) : undefined;
  const claims: Claim[] = [];
  if (signInName)
    claims.push({ kind: 'signInName', code: signInName, before: stored?.signInName, id: except, field: 'userName' });
  if (badge) claims.push({ kind: 'badge', code: badge, before: stored?.badge, id: except, field: 'badge' });
  await claimCodes(work, claims);
}

/** Only a new number is checked, so that a change of the pattern does not block every edit of those who have an old one. */
export function requirePhone(work: Work, phonenumber: string | undefined, stored?: string) {
  if (phonenumber !== stored) parseInput({ area: 'user', input: phoneForm }, { phonenumber }, work);
}

type NewUser = Omit<Insertable<Tables['user']>, 'signInName' | 'initials' | 'createdAt'>;

export async function insertUser(work: Work, user: NewUser, roleIds: readonly number[]): Promise<number> {
  const { tx, now } = work;
  await requireFreeIdentity(work, user);
  const derived = {
    signInName: user.userName.toLowerCase(),
    initials: await initialsOf(user.nickName),
    createdAt: now,
  };
  const id = await insertRow(tx, 'user', { ...user, ...derived });
  if (roleIds.length > 0)
    await tx
      .insertInto('userRole')
      .values(roleIds.map((roleId) => ({ userId: id, roleId })))
      .execute();
  work.changed('user', { orgId: user.orgId, ownerId: id });
  return id;
}

export async function describeUser({ db, actor, t }: Reading) {
  const user = await db
    .selectFrom('user')
    .innerJoin('org', 'org.id', 'user.orgId')
    .select(['user.id as userId', 'userName', 'nickName', 'avatar', 'user.phone as phonenumber', 'user.email', 'sex'])
    .select(['user.enabled as status', 'user.createdAt as createTime', 'org.id as deptId', 'org.name as deptName'])
    .select('user.supplierId')
    .where('user.id', '=', actor.id)
    .executeTakeFirstOrThrow();
  const roles = await db
    .selectFrom('role')
    .select(['id as roleId', 'key as roleKey', shownRoleName(t).as('roleName')])
    .where('id', 'in', [0, ...actor.roles.map(({ id }) => id)])
    .orderBy('sort')
    .orderBy('id')
    .execute();
  return { ...user, dept: user, roles, admin: isAdministrator(actor) };
}

/** Pictures live in the database, so one that is no longer shown would weigh on every backup. */
export const deleteAvatar = (tx: Tx, { id, avatar }: Row<'user'>) =>
  tx
    .deleteFrom('image')
    .where((eb) => eb.and({ key: avatar.split('/').at(-1) ?? '', uploadedBy: id }))
    .execute();
