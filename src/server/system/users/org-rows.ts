import { sql } from 'kysely';
import { noParent, orgs, type OrgNode } from '@shared/system/orgs';
import { toTree, withAncestors } from '@shared/core/tree';
import { orgTree } from '../access/data-scope';
import type { Reading } from '@server/core/context';
import { matchesWords } from '@server/core/db/text-search';
import { listing } from '@server/core/lists/listing';

export const orgRows = listing(
  orgs.list,
  {
    query({ db, scope }, { deptId, parentId, deptName }) {
      const parent = sql<number>`coalesce(org."parentId", ${sql.lit(noParent)})`;
      return db
        .selectFrom('org')
        .leftJoin('org as parent', 'parent.id', 'org.parentId')
        .select(['org.id as deptId', parent.as('parentId'), 'parent.name as parentName', 'org.name as deptName'])
        .select(['org.sort as orderNum', 'org.leader', 'org.phone', 'org.email', 'org.enabled as status'])
        .select(['org.createdAt as createTime', 'org.version'])
        .where((eb) =>
          eb.and([
            scope.filter(eb.ref('org.id')),
            matchesWords([eb.ref('org.name'), eb.ref('org.initials')], deptName),
            ...(deptId === undefined ? [] : [eb('org.id', '=', deptId)]),
            ...(parentId === undefined ? [] : [eb(parent, '=', parentId)]),
          ]),
        );
    },
    order: [
      ['parentId', 'asc'],
      ['orderNum', 'asc'],
      ['deptId', 'asc'],
    ],
  },
  async (rows, { db }) => {
    const tree = await orgTree(db);
    const above = (id: number) => [noParent, ...withAncestors(tree, id).slice(1).reverse()];
    return rows.map((row) => ({ ...row, ancestors: above(row.deptId).join(','), delFlag: '0' }));
  },
);

/** The organizations within the caller's scope, nested. */
export async function orgNodes({ db, scope }: Reading): Promise<OrgNode[]> {
  const rows = await db
    .selectFrom('org')
    .select(['id', 'parentId', 'name as label', 'initials as terms', 'enabled'])
    .where((eb) => scope.filter(eb.ref('id')))
    .orderBy('sort')
    .orderBy('id')
    .execute();
  return toTree(
    rows.map((row) => ({ ...row, disabled: !row.enabled })),
    (row) => row.id,
    (row) => row.parentId,
  );
}
