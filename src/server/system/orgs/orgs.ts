import type { Parsed } from '@shared/core/api/route';
import { noParent, orgs } from '@shared/system/orgs';
import { withAncestors, withDescendants } from '@shared/core/tree';
import type { Work } from '@server/core/context';
import { chosenRow, lockRow, requireVersion, saveEdit } from '@server/core/db/rows';
import { requireNoHistory } from '@server/core/db/history';
import type { Row, Tx } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { Refusal, found } from '@server/core/refusal';
import { grantOf, grantRefusal } from '../rights/grants';
import { companyOf } from '../users/accounts';

type Org = Row<'org'>;
type OrgForm = Parsed<typeof orgs.add>;

const atParent = { field: 'parentId' };

/** Changes to the tree take turns, or two moves that are each sound could close a circle together. */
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

async function columnsOf({ t }: Work, tree: Org[], form: OrgForm, except?: number) {
  const { deptName: name, orderNum: sort, leader, phone, email } = form;
  const parentId = form.parentId === noParent ? null : form.parentId;
  if (tree.some((org) => org.parentId === parentId && org.name === name && org.id !== except)) {
    throw new Refusal('common.error.taken', { field: t.field('org', 'deptName'), value: name }, { field: 'deptName' });
  }
  return { parentId, name, initials: await initialsOf(name), sort, leader, phone, email };
}

export async function addOrg(work: Work, form: OrgForm): Promise<number> {
  const { tx, now } = work;
  const tree = await lockTree(tx);
  await requireParent(work, form.parentId);
  const { id } = await tx
    .insertInto('org')
    .values({ ...(await columnsOf(work, tree, form)), enabled: form.status ?? 1, createdAt: now })
    .returning('id')
    .executeTakeFirstOrThrow();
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

export async function editOrg(work: Work, { deptId: id, version, ...form }: Parsed<typeof orgs.edit>) {
  const tree = await lockTree(work.tx);
  const org = orgInScope(work, tree, id);
  requireVersion(org, version);

  if (form.parentId !== (org.parentId ?? noParent)) {
    await requireMayMove(work, tree, org, form.parentId);
    work.changed('org', { orgId: org.parentId });
    work.changed('rights');
  }
  const enabled = form.status ?? org.enabled;
  requireStatusFits(tree, org, form.parentId, enabled);
  await saveEdit(work.tx, 'org', org, { ...(await columnsOf(work, tree, form, id)), enabled });
  work.changed('org', { orgId: id });
}

export async function removeOrg(work: Work, id: number) {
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
