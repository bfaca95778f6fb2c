import { saveWallLayout, wall } from '@shared/boards/wall';
import { withAncestors, withDescendants } from '@shared/core/tree';
import { Scope } from '@server/core/auth/scope';
import type { Reading } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { Refusal, found } from '@server/core/refusal';
import { cribOnWall } from './wall-crib';
import { layoutOf, saveLayout } from './wall-layout';
import { productionOnWall } from './wall-production';

/**
 * Whose wall it is, and the rows on it: the organization's and those below it, as far as the viewer may see them.
 * With none asked for, it is the lowest organization that holds the viewer's whole scope.
 */
async function subjectOf({ db, scope }: Reading, orgId: number | undefined) {
  const tree = await db.selectFrom('org').select(['id', 'parentId', 'name']).execute();
  const lineOf = (id: number) => withAncestors(tree, id).flatMap((one) => tree.find((org) => org.id === one) ?? []);

  if (orgId === undefined) {
    const seen = scope.isEverything ? [] : (scope.orgIds ?? []);
    const line = lineOf(seen[0] ?? found(tree.find(({ parentId }) => parentId === null)).id);
    const lines = seen.map((id) => withAncestors(tree, id));
    return { scope, line: line.filter(({ id }) => lines.every((other) => other.includes(id))) };
  }
  scope.require({ orgId });
  const line = lineOf(orgId);
  if (line.length === 0) throw new Refusal('wall.error.noOrg', {}, { code: 404 });
  return { scope: new Scope(withDescendants(tree, orgId).filter((id) => scope.covers({ orgId: id }))), line };
}

async function showWall(reading: Reading, { orgId }: { orgId?: number }) {
  const { db, now, settings } = reading;
  const { scope, line } = await subjectOf(reading, orgId);
  const [org, company] = [found(line[0]), found(line.at(-1))];
  const factoryName = settings.shortName || company.name;
  return {
    at: now,
    timeZone: settings.timeZone,
    orgId: org.id,
    title: org === company ? factoryName : `${factoryName} · ${org.name}`,
    layout: await layoutOf(
      db,
      line.map(({ id }) => id),
    ),
    production: await productionOnWall({ ...reading, scope }),
    ...(await cribOnWall({ ...reading, scope })),
  };
}

export const wallEndpoints = [read(wall, showWall, { shared: true }), write(saveWallLayout, saveLayout)];
