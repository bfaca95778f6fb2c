import { sql, type InferResult } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { administratorRole } from '@shared/core/permissions';
import { withDescendants } from '@shared/core/tree';
import { lookups } from '@shared/system/lookups';
import { users } from '@shared/system/users';
import { hashPassword } from '@server/core/auth/secrets';
import type { Reading } from '@server/core/context';
import { matchesWords } from '@server/core/db/text-search';
import { preparedWrite, read, write, type Endpoint } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { orgTree } from '../access/data-scope';
import { withWithheld } from '../rights/withheld';
import { personHeadingEndpoint } from './heading';
import { removeUser, addUserWithHash, changeStatus, editUser, resetPassword, setRoles } from './user-changes';
import { userImportEndpoints } from './user-import';
import { roleChoices, describedRoles } from './user-roles';

const roleIds = sql<string | null>`(
  select string_agg(cast("roleId" as text), ',') from "userRole" where "userId" = "user".id)`;

const pending = sql<number>`case when "user".enabled = 0 and "awaitsApproval" = 1
  and not exists (select 1 from "userRole" where "userId" = "user".id) then 1 else 0 end`;

const isSet = (column: 'badgeHash' | 'pinHash') => sql<number>`case when ${sql.ref(column)} = '' then 0 else 1 end`;

async function query(
  { db, scope }: Reading,
  { userId, deptId, nickName, supplierId }: Partial<Parsed<typeof users.list>>,
) {
  const branch = deptId === undefined ? undefined : withDescendants(await orgTree(db), deptId);
  return db
    .selectFrom('user')
    .innerJoin('org', 'org.id', 'user.orgId')
    .leftJoin('supplier', 'supplier.id', 'user.supplierId')
    .select(['user.supplierId', 'supplier.name as supplierName'])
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
        ...(supplierId === undefined ? [] : [eb('user.supplierId', '=', supplierId)]),
        ...(branch ? [eb('user.orgId', 'in', branch)] : []),
      ]),
    );
}

const userRows = listing(
  users.list,
  { query, order: ['userId'] },
  async (rows: InferResult<Awaited<ReturnType<typeof query>>>, reading) => {
    const allRoles = await describedRoles(reading);
    const changes = ['system:user:edit', 'system:user:resetPwd', 'system:user:remove'] as const;
    return (await withWithheld(reading, rows, changes)).map((row) => {
      // Stored roles give a supplier's user nothing.
      const held = (row.supplierId ? null : row.roleIds)?.split(',').map(Number) ?? [];
      const roles = allRoles.filter(({ roleId }) => held.includes(roleId));
      return {
        ...row,
        dept: row,
        roles,
        roleNames: row.supplierId
          ? reading.t('user.supplierRole')
          : roles.map(({ roleName }) => roleName).join(reading.t('user.nameSeparator')),
        admin: roles.some(({ roleKey }) => roleKey === administratorRole),
        delFlag: '0',
      };
    });
  },
);

async function withRoles(reading: Reading, id: number) {
  const user = await userRows.one(reading, id);
  const roleIds = user.roles.map(({ roleId }) => roleId);
  return { user, roleIds, roles: await roleChoices(reading, user.deptId, roleIds) };
}

/** Hashing takes a while, and every booking would wait for a transaction that did it. */
const withHash = async <Input extends { password: string }>(_: unknown, input: Input) => ({
  ...input,
  passwordHash: await hashPassword(input.password),
});

export const userEndpoints: Endpoint[] = [
  ...userRows.endpoints(users.export),
  read(users.get, async (reading, { id }) => {
    const { user, ...roles } = await withRoles(reading, id);
    return { data: user, ...roles, posts: [], postIds: [] };
  }),
  read(users.choices, async (reading, { deptId }) => ({ roles: await roleChoices(reading, deptId), posts: [] })),
  read(users.roles, (reading, { id }) => withRoles(reading, id)),
  personHeadingEndpoint,
  serveOptions(lookups.users, ({ db, scope }) =>
    db
      .selectFrom('user')
      .select(['id as value', 'nickName as label', 'userName as hint', 'initials as terms'])
      // A supplier's user is not offered, but is named where a list is filtered by them.
      .select(sql<number>`case when "supplierId" is null then enabled else 0 end`.as('enabled'))
      .where((eb) => scope.filter(eb.ref('orgId'), eb.ref('id'))),
  ),

  preparedWrite(users.add, withHash, async (work, form) =>
    userRows.one(work, await addUserWithHash(work, form, form.passwordHash)),
  ),
  write(users.edit, async (work, form) => {
    await editUser(work, form);
    return userRows.one(work, form.userId);
  }),
  ...userImportEndpoints,
  write(users.changeStatus, changeStatus),
  preparedWrite(users.resetPassword, withHash, resetPassword),
  write(users.setRoles, setRoles),
  write(users.turnDown, (work, { userId, version }) => removeUser(work, userId, version)),
  write(users.remove, async (work, { ids }) => {
    for (const id of new Set(ids)) await removeUser(work, id);
  }),
];
