import { sql, type InferResult } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { administratorRole } from '@shared/core/permissions';
import { users } from '@shared/system/users';
import { withDescendants } from '@shared/core/tree';
import { orgTree } from '../access/data-scope';
import type { Reading } from '@server/core/context';
import { matchesWords } from '@server/core/db/text-search';
import { listing } from '@server/core/lists/listing';
import { describedRoles } from './user-roles';

const roleIds = sql<string | null>`(
  select string_agg(cast("roleId" as text), ',') from "userRole" where "userId" = "user".id)`;

const pending = sql<number>`case when "user".enabled = 0 and "lastSignInAt" is null
  and not exists (select 1 from "userRole" where "userId" = "user".id) then 1 else 0 end`;

const isSet = (column: 'badgeHash' | 'pinHash') => sql<number>`case when ${sql.ref(column)} = '' then 0 else 1 end`;

async function query({ db, scope }: Reading, { userId, deptId, nickName }: Partial<Parsed<typeof users.list>>) {
  const branch = deptId === undefined ? undefined : withDescendants(await orgTree(db), deptId);
  return db
    .selectFrom('user')
    .innerJoin('org', 'org.id', 'user.orgId')
    .select(['user.id as userId', 'userName', 'nickName', 'user.phone as phonenumber', 'user.email', 'sex'])
    .select(['avatar', 'badge', 'user.enabled as status', 'remark', 'user.createdAt as createTime', 'user.version'])
    .select(['lastSignInIp as loginIp', 'lastSignInAt as loginDate', pending.as('pending'), roleIds.as('roleIds')])
    .select([isSet('badgeHash').as('hasPrintedBadge'), isSet('pinHash').as('hasPin')])
    .select(['org.id as deptId', 'org.name as deptName', 'org.leader'])
    .where((eb) =>
      eb.and([
        scope.filter(eb.ref('user.orgId'), eb.ref('user.id')),
        matchesWords([eb.ref('nickName'), eb.ref('user.initials')], nickName),
        ...(userId === undefined ? [] : [eb('user.id', '=', userId)]),
        ...(branch ? [eb('user.orgId', 'in', branch)] : []),
      ]),
    );
}

export const userRows = listing(
  users.list,
  { query, order: [['userId', 'asc']] },
  async (rows: InferResult<Awaited<ReturnType<typeof query>>>, reading) => {
    const allRoles = await describedRoles(reading);
    return rows.map((row) => {
      const held = row.roleIds?.split(',').map(Number) ?? [];
      const roles = allRoles.filter(({ roleId }) => held.includes(roleId));
      return {
        ...row,
        dept: row,
        roles,
        roleNames: roles.map(({ roleName }) => roleName).join(reading.t('user.nameSeparator')),
        admin: roles.some(({ roleKey }) => roleKey === administratorRole),
        delFlag: '0',
      };
    });
  },
);
