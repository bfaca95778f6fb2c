import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { withAncestors, withDescendants, toTree } from '@shared/core/tree';
import { lookups } from '@shared/system/lookups';
import { noParent, orgs, type OrgNode } from '@shared/system/orgs';
import type { Work, Reading } from '@server/core/context';
import { requireNoHistory } from '@server/core/db/history';
import { chosenRow, insertRow, lockRow, requireVersion, saveEdit } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import { initialsOf, matchesWords } from '@server/core/db/text-search';
import { read, write, type Endpoint } from '@server/core/endpoint';
import { fieldLabel } from '@server/core/field-labels';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { Refusal, found } from '@server/core/refusal';
import { companyOf, orgTree, routeScope } from '../access/data-scope';
import { grantOf, grantRefusal } from '../rights/grants';

const orgRows = listing(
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
    order: ['parentId', 'orderNum', 'deptId'],
  },
  async (rows, { db }) => {
    const tree = await orgTree(db);
    const above = (id: number) => [noParent, ...withAncestors(tree, id).slice(1).reverse()];
    return rows.map((row) => ({ ...row, ancestors: above(row.deptId).join(','), delFlag: '0' }));
  },
);

/** The organizations within the caller's scope, nested. */
async function orgNodes({ db, scope }: Reading): Promise<OrgNode[]> {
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

type Org = Row<'org'>;
type OrgForm = Parsed<typeof orgs.add>;

const atParent = { field: 'parentId' };

/** Changes to the tree run one at a time, or two moves that are each valid could form a cycle together. */
async function lockTree(tx: Tx): Promise<Org[]> {
  await lockRow(tx, 'org', await companyOf(tx));
  return tx.selectFrom('org').selectAll().execute();
}

function orgInScope({ scope }: Work, tree: Org[], id: number): Org {
  scope.require({ orgId: id });
  return found(tree.find((org) => org.id === id));
}

async function requireParent({ tx, scope }: Work, parentId: number) {
  if (parentId === noParent) throw new Refusal('org.error.needsParent', {}, atParent);
  scope.require({ orgId: parentId });
  await chosenRow(tx, 'org', parentId, 'parentId');
}

async function columnsOf(work: Work, tree: Org[], form: OrgForm, except?: number) {
  const { deptName: name, orderNum: sort, leader, phone, email } = form;
  const parentId = form.parentId === noParent ? null : form.parentId;
  if (tree.some((org) => org.parentId === parentId && org.name === name && org.id !== except)) {
    throw new Refusal(
      'common.error.taken',
      { field: fieldLabel(work, 'org', 'deptName'), value: name },
      { field: 'deptName' },
    );
  }
  return { parentId, name, initials: await initialsOf(name), sort, leader, phone, email };
}

export async function addOrg(work: Work, form: OrgForm): Promise<number> {
  const { tx, now } = work;
  const tree = await lockTree(tx);
  await requireParent(work, form.parentId);
  const id = await insertRow(tx, 'org', {
    ...(await columnsOf(work, tree, form)),
    enabled: form.status ?? 1,
    createdAt: now,
  });
  work.changed('org', { orgId: id });
  return id;
}

/** A move hands the branch to everyone above its new place whose role reaches downwards, so it counts as a grant. */
async function requireMayMove(work: Work, tree: Org[], org: Org, parentId: number) {
  const branch = withDescendants(tree, org.id);
  if (branch.includes(parentId)) throw new Refusal('common.error.cycle', {}, atParent);
  await requireParent(work, parentId);
  for (const orgId of branch) work.scope.require({ orgId });

  const aboveNow = withAncestors(tree, org.id);
  const gaining = withAncestors(tree, parentId).filter((id) => !aboveNow.includes(id));
  if (gaining.length === 0) return;
  const roles = await work.tx
    .selectFrom('role')
    .innerJoin('userRole', 'userRole.roleId', 'role.id')
    .innerJoin('user', 'user.id', 'userRole.userId')
    .select('role.id')
    .distinct()
    .where('role.dataScope', '=', '4')
    .where('user.orgId', 'in', gaining)
    .orderBy('role.id')
    .execute();
  for (const { id } of roles) {
    const grant = await grantOf(work.tx, id);
    if (await grantRefusal(work, grant, [org.id]))
      throw new Refusal('org.error.widens', { name: org.name, role: grant.name }, { ...atParent, code: 403 });
  }
}

/** Nothing enabled stands below something disabled. */
function requireStatusFits(tree: Org[], { id, name }: Org, parentId: number, enabled: number) {
  const refusal = (key: Refusal['key']) => new Refusal(key, { name }, { field: 'status' });
  if (enabled) {
    if (tree.some((org) => org.id === parentId && !org.enabled)) throw refusal('org.error.parentDisabled');
  } else if (parentId === noParent) throw refusal('org.error.company');
  else if (tree.some((org) => org.parentId === id && org.enabled)) throw refusal('org.error.enabledBelow');
}

async function editOrg(work: Work, { deptId: id, version, ...form }: Parsed<typeof orgs.edit>) {
  const tree = await lockTree(work.tx);
  const org = orgInScope(work, tree, id);
  requireVersion(org, version);

  if (form.parentId !== (org.parentId ?? noParent)) {
    await requireMayMove(work, tree, org, form.parentId);
    work.changed('org', { orgId: org.parentId });
    work.changed('rights');
  }
  // Lists of every kind show its name, also to people whose scope does not reach it.
  if (form.deptName !== org.name) work.changed('rights');
  const enabled = form.status ?? org.enabled;
  requireStatusFits(tree, org, form.parentId, enabled);
  await saveEdit(work.tx, 'org', org, { ...(await columnsOf(work, tree, form, id)), enabled });
  work.changed('org', { orgId: id });
}

async function removeOrg(work: Work, id: number) {
  const { tx } = work;
  const tree = await lockTree(tx);
  const { name, parentId } = orgInScope(work, tree, id);
  if (parentId === null) throw new Refusal('org.error.company', { name });
  if (tree.some((org) => org.parentId === id)) throw new Refusal('common.error.hasChildren', { name });
  await requireNoHistory(work, 'org', { id, name });
  const stranded = await tx
    .selectFrom('role')
    .innerJoin('roleOrg', 'roleOrg.roleId', 'role.id')
    .select('role.name')
    .where('role.dataScope', '=', '2')
    .groupBy('role.id')
    .having(({ and, eb, fn }) => and([eb(fn.min('orgId'), '=', id), eb(fn.max('orgId'), '=', id)]))
    .executeTakeFirst();
  if (stranded) throw new Refusal('org.error.onlyScope', { name, role: stranded.name });

  // Once it is gone no scope covers it, so those who had it in their own list are told by name.
  const listing = await tx
    .selectFrom('roleOrg')
    .innerJoin('userRole', 'userRole.roleId', 'roleOrg.roleId')
    .select('userId')
    .where('orgId', '=', id)
    .execute();
  await tx.deleteFrom('org').where('id', '=', id).execute();
  for (const { userId } of listing) work.changed('org', { orgId: null, ownerId: userId });
  work.changed('org', { orgId: parentId });
}

export const orgEndpoints: Endpoint[] = [
  ...orgRows.endpoints(orgs.export),
  read(orgs.get, (reading, { id }) => orgRows.one(reading, id)),
  read(orgs.listExcluding, async (reading, { id }) => {
    const branch = withDescendants(await orgTree(reading.db), id);
    return (await orgRows.all(reading)).filter(({ deptId }) => !branch.includes(deptId));
  }),
  read(orgs.tree, orgNodes),
  read(orgs.userTree, orgNodes),
  serveOptions(lookups.orgs, ({ db, scope }) =>
    db
      .selectFrom('org')
      .leftJoin('org as parent', 'parent.id', 'org.parentId')
      .select(['org.id as value', 'org.name as label', 'org.initials as terms', 'org.enabled'])
      .select(sql<string>`coalesce(parent.name, '')`.as('hint'))
      .where((eb) => scope.filter(eb.ref('org.id'))),
  ),

  write(orgs.add, async (work, form) => {
    const id = await addOrg(work, form);
    // The request's scope was worked out before the new organization existed.
    const scope = await routeScope(work.tx, work.actor, orgs.add);
    if (!scope.covers({ orgId: id })) throw new Refusal('org.error.outOfReach', {}, { code: 403 });
    return orgRows.one({ ...work, scope }, id);
  }),
  write(orgs.edit, async (work, form) => {
    await editOrg(work, form);
    return orgRows.one(work, form.deptId);
  }),
  write(orgs.remove, async (work, { ids }) => {
    for (const id of new Set(ids)) await removeOrg(work, id);
  }),
];
