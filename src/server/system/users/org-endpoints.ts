import { orgs } from '@shared/system/orgs';
import { withDescendants } from '@shared/core/tree';
import { orgTree, routeScope } from '../access/data-scope';
import { read, write, type Endpoint } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { addOrg, editOrg, removeOrg } from '../orgs/orgs';
import { orgNodes, orgRows } from './org-rows';

export const orgEndpoints: Endpoint[] = [
  ...orgRows.endpoints(orgs.export),
  read(orgs.get, (reading, { id }) => orgRows.one(reading, id)),
  read(orgs.listExcluding, async (reading, { id }) => {
    const branch = withDescendants(await orgTree(reading.db), id);
    return (await orgRows.all(reading)).filter(({ deptId }) => !branch.includes(deptId));
  }),
  read(orgs.tree, orgNodes),
  read(orgs.userTree, orgNodes),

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
