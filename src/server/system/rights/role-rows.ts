import { sql, type InferResult } from 'kysely';
import { defaultLanguage } from '@shared/core/i18n/languages';
import type { Translate } from '@shared/core/i18n/messages';
import { administratorRole } from '@shared/core/permissions';
import { withAncestors } from '@shared/core/tree';
import { roles } from '@shared/system/roles';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { translators } from '@server/core/translate';
import { orgTree } from '../access/data-scope';
import { readyRoles } from '../declarations';

/** The name to show for a row of `role`. A ready role is named in the reader's language until it is renamed. */
export function shownRoleName(t: Translate) {
  const cases = readyRoles.map((key) => {
    const message = `role.ready.${key}` as const;
    return sql`when role.key = ${key} and role.name = ${translators[defaultLanguage](message)} then ${t(message)}`;
  });
  return sql<string>`case ${sql.join(cases, sql` `)} else role.name end`;
}

/** The caller's own organization, those in their data scope, and all above these. Null is every one. */
export async function visibleOrgIds({ db, actor, scope }: Reading): Promise<number[] | null> {
  if (scope.isEverything) return null;
  const tree = await orgTree(db);
  const reached = [...(scope.orgIds ?? []), ...(actor.orgId === null ? [] : [actor.orgId])];
  return [...new Set(reached.flatMap((id) => withAncestors(tree, id)))];
}

/** The roles that someone in the caller's data scope could hold: the shared ones, and those of their companies. */
async function visibleRoles(reading: Reading) {
  const { db, scope, t } = reading;
  const companies = await visibleOrgIds(reading);
  const query = db
    .selectFrom('role')
    .leftJoin('org', 'org.id', 'role.companyId')
    .select(['role.id as roleId', 'role.key as roleKey', 'role.sort as roleSort', 'role.enabled as status'])
    .select(['companyId', 'org.name as companyName', 'dataScope', 'remark', 'role.version'])
    .select(['menusLinked as menuCheckStrictly', 'orgsLinked as deptCheckStrictly', 'role.createdAt as createTime'])
    .select((eb) => [
      shownRoleName(t).as('roleName'),
      eb
        .selectFrom('userRole')
        .innerJoin('user', 'user.id', 'userRole.userId')
        .select((held) => held.fn.countAll<number>().as('count'))
        .whereRef('userRole.roleId', '=', 'role.id')
        .where((held) => scope.filter(held.ref('user.orgId'), held.ref('user.id')))
        .$asScalar()
        .$notNull()
        .as('memberCount'),
    ]);
  return companies
    ? query.where((eb) => eb.or([eb('companyId', 'is', null), eb('companyId', 'in', [0, ...companies])]))
    : query;
}

type Selected = InferResult<Awaited<ReturnType<typeof visibleRoles>>>[number];

export const roleRows = listing<typeof roles.list, Selected>(
  roles.list,
  {
    query: visibleRoles,
    order: ['roleSort', 'roleId'],
  },
  async (rows, { db }) => {
    const ids = [0, ...rows.map(({ roleId }) => roleId)];
    const menus = await db.selectFrom('roleMenu').selectAll().where('roleId', 'in', ids).orderBy('menuId').execute();
    const orgs = await db.selectFrom('roleOrg').selectAll().where('roleId', 'in', ids).orderBy('orgId').execute();
    return rows.map((row) => ({
      ...row,
      admin: row.roleKey === administratorRole,
      delFlag: '0',
      menuIds: menus.filter(({ roleId }) => roleId === row.roleId).map(({ menuId }) => menuId),
      deptIds: orgs.filter(({ roleId }) => roleId === row.roleId).map(({ orgId }) => orgId),
    }));
  },
);
