import { sql } from 'kysely';
import type { ProducedRow } from '@shared/core/api/list';
import { withDescendants } from '@shared/core/tree';
import { roles } from '@shared/system/roles';
import { can } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import { matchesWords } from '@server/core/db/text-search';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { orgTree } from '../access/data-scope';
import {
  grantOf,
  grantRefusal,
  keepingAnAdministrator,
  requireMayGrantRoles,
  requireMayManage,
  lockRights,
} from './grants';
import { roleRows } from './role-rows';
import { withWithheld } from './withheld';

type Person = Omit<ProducedRow<typeof roles.members>, 'withheld'> & { roleId: number };

const editing = 'system:role:edit';

/** A role's reach follows its holder, so the caller may be able to give it in one organization and not in another. */
async function asCandidates(rows: Person[], reading: Reading) {
  const candidates = await withWithheld(reading, rows, [editing]);
  const roleId = rows[0]?.roleId;
  if (!roleId || !can(reading.actor, editing)) return candidates;
  const grant = await grantOf(reading.db, roleId);
  for (const [orgId, colleagues] of Map.groupBy(candidates, ({ deptId }) => deptId))
    if (await grantRefusal(reading, grant, [orgId])) for (const one of colleagues) one.withheld = [editing];
  return candidates;
}

/** The people in the caller's data scope who hold a role, or who could and do not. */
const people = (route: typeof roles.members, holding: boolean) =>
  listing(
    route,
    {
      async query(reading: Reading, { roleId = 0, keyword }) {
        const { db, scope } = reading;
        const companyId = roleId ? (await roleRows.one(reading, roleId)).companyId : null;
        const holders = db.selectFrom('userRole').select('userId').where('roleId', '=', roleId);
        const query = db
          .selectFrom('user')
          .innerJoin('org', 'org.id', 'user.orgId')
          .select(['user.id as userId', 'userName', 'nickName', 'org.id as deptId', 'org.name as deptName'])
          .select(['user.phone as phonenumber', 'user.email', 'user.enabled as status', 'user.createdAt as createTime'])
          .select(sql.lit(roleId).as('roleId'))
          .where((eb) => scope.filter(eb.ref('user.orgId'), eb.ref('user.id')))
          .where(({ ref }) =>
            matchesWords(
              [ref('userName'), ref('nickName'), ref('user.initials'), ref('user.phone'), ref('org.name')],
              keyword,
            ),
          )
          .where('user.id', holding ? 'in' : 'not in', holders);
        return holding || !companyId
          ? query
          : query.where('user.orgId', 'in', withDescendants(await orgTree(db), companyId));
      },
      order: ['userId'],
    },
    (rows: Person[], reading) => (holding ? withWithheld(reading, rows, [editing]) : asCandidates(rows, reading)),
  );

/** The people whose roles are about to change, each of whom the actor must be able to manage. */
async function managed(work: Work, roleId: number, userIds: readonly number[]) {
  await lockRights(work.tx);
  await roleRows.one(work, roleId);
  const users = await lockRows(work.tx, 'user', userIds);
  for (const user of users) {
    const owner = { orgId: user.orgId, ownerId: user.id };
    work.scope.require(owner);
    await requireMayManage(work, user);
    work.changed('user', owner);
    work.changed('rights', owner);
  }
  return users;
}

/** A person's roles are part of their record, so an edit that was opened before this change is stale. */
async function raiseVersions({ tx }: Work, changed: readonly { userId: number }[]) {
  await tx
    .updateTable('user')
    .set((eb) => ({ version: eb('version', '+', 1) }))
    .where('id', 'in', [0, ...changed.map(({ userId }) => userId)])
    .execute();
}

const removeMembers = (work: Work, roleId: number, userIds: readonly number[]) =>
  keepingAnAdministrator(work, async () => {
    await managed(work, roleId, userIds);
    const held = work.tx.deleteFrom('userRole').where('roleId', '=', roleId).where('userId', 'in', userIds);
    await raiseVersions(work, await held.returning('userId').execute());
  });

export const memberEndpoints = [
  ...people(roles.members, true).endpoints(roles.exportMembers),
  ...people(roles.candidates, false).endpoints(),
  write(roles.addMembers, async (work, { roleId, userIds }) => {
    const users = await managed(work, roleId, userIds);
    for (const orgId of new Set(users.map((user) => user.orgId))) await requireMayGrantRoles(work, [roleId], orgId);
    const added = await work.tx
      .insertInto('userRole')
      .values(users.map(({ id }) => ({ userId: id, roleId })))
      .onConflict((conflict) => conflict.doNothing())
      .returning('userId')
      .execute();
    await raiseVersions(work, added);
  }),
  write(roles.removeMembers, (work, { roleId, userIds }) => removeMembers(work, roleId, userIds)),
  write(roles.removeMember, (work, { roleId, userId }) => removeMembers(work, roleId, [userId])),
];
