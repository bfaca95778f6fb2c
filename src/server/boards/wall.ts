import { saveWallLayout, wall, wallTools } from '@shared/boards/wall';
import { standardLayout, type WallLayout } from '@shared/boards/wall-layout';
import { standardScenes, type WallDisplay } from '@shared/boards/wall-scenes';
import type { Parsed } from '@shared/core/api/route';
import { withAncestors, withDescendants } from '@shared/core/tree';
import { Scope } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { lockRow, requireVersion } from '@server/core/db/rows';
import type { Db, Editable } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { openCalls } from '@server/production/calls/call-rows';
import { cribOnWall, productionOnWall } from './wall-panels';
import { toolsOnWall } from './wall-tools';

declare module '@server/core/db/schema' {
  interface Tables {
    /** What an organization's wall screen shows, as JSON. One without a `style` is dense. */
    wallLayout: Editable & { orgId: number; layout: string };
  }
}

/** The nearest layout along `line`: an organization and those above it. `version` is 0 until it has one of its own. */
async function layoutOf(db: Db, line: readonly number[]) {
  const saved = await db.selectFrom('wallLayout').selectAll().where('orgId', 'in', line).execute();
  const [nearest] = line.flatMap((id) => saved.find(({ orgId }) => orgId === id) ?? []);
  const stored: WallLayout & Partial<WallDisplay> = nearest
    ? (JSON.parse(nearest.layout) as WallLayout)
    : { ...standardLayout, style: 'scenes' };
  const { figures, panels, style = 'dense', scenes = standardScenes } = stored;
  const version = nearest && nearest.orgId === line[0] ? nearest.version : 0;
  return { layout: { figures, panels, version }, display: { style, scenes } };
}

async function saveLayout(
  work: Work,
  { orgId, version, figures, panels, style, scenes }: Parsed<typeof saveWallLayout>,
) {
  const { tx } = work;
  work.scope.require({ orgId });
  // A first layout has no row to lock yet, so the organization's row is locked.
  await lockRow(tx, 'org', orgId);
  const before = await layoutOf(tx, [orgId]);
  requireVersion(before.layout, version);
  const layout = JSON.stringify({ figures, panels, style, scenes: scenes ?? before.display.scenes });
  const values = { layout, version: before.layout.version + 1 };
  await tx
    .insertInto('wallLayout')
    .values({ orgId, ...values })
    .onConflict((conflict) => conflict.column('orgId').doUpdateSet(values))
    .execute();
  // Everyone is told, since the walls below follow this one.
  work.changed('wall');
}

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
    ...(await layoutOf(
      db,
      line.map(({ id }) => id),
    )),
    calls: await openCalls({ ...reading, scope }),
    production: await productionOnWall({ ...reading, scope }),
    hasProduction: !!(await db.selectFrom('productionOrder').select('id').limit(1).executeTakeFirst()),
    hasTools: !!(await db.selectFrom('product').select('id').limit(1).executeTakeFirst()),
    ...(await cribOnWall({ ...reading, scope })),
  };
}

const showTools = async (reading: Reading, { orgId }: { orgId?: number }) =>
  toolsOnWall({ ...reading, scope: (await subjectOf(reading, orgId)).scope });

export const wallEndpoints = [
  read(wall, showWall, { shared: true }),
  read(wallTools, showTools, { shared: true }),
  write(saveWallLayout, saveLayout),
];
