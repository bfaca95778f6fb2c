import type { InferResult } from 'kysely';
import { administratorRole } from '@shared/core/permissions';
import { withAncestors } from '@shared/core/tree';
import { roles } from '@shared/system/roles';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { orgTree } from '../access/data-scope';
import { shownRoleName } from './role-names';
import { withheldOnRole } from './withheld';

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
  async (rows, reading) => {
    const { db } = reading;
    const ids = [0, ...rows.map(({ roleId }) => roleId)];
    const menus = await db.selectFrom('roleMenu').selectAll().where('roleId', 'in', ids).orderBy('menuId').execute();
    const orgs = await db.selectFrom('roleOrg').selectAll().where('roleId', 'in', ids).orderBy('orgId').execute();
    const withheld = new Map<number, string[]>();
    for (const { roleId } of rows) withheld.set(roleId, await withheldOnRole(reading, roleId));
    return rows.map((row) => ({
      ...row,
      withheld: withheld.get(row.roleId) ?? [],
      admin: row.roleKey === administratorRole,
      delFlag: '0',
      menuIds: menus.filter(({ roleId }) => roleId === row.roleId).map(({ menuId }) => menuId),
      deptIds: orgs.filter(({ roleId }) => roleId === row.roleId).map(({ orgId }) => orgId),
    }));
  },
);
