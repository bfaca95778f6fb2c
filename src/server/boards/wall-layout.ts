import type { Parsed } from '@shared/core/api/route';
import type { saveWallLayout } from '@shared/boards/wall';
import { standardLayout, type WallLayout } from '@shared/boards/wall-layout';
import type { Work } from '@server/core/context';
import { lockRow, requireVersion } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';

/** The nearest layout along `line`: an organization and those above it. `version` is 0 until it has one of its own. */
export async function layoutOf(db: Db, line: readonly number[]) {
  const saved = await db.selectFrom('wallLayout').selectAll().where('orgId', 'in', line).execute();
  const [nearest] = line.flatMap((id) => saved.find(({ orgId }) => orgId === id) ?? []);
  if (!nearest) return { ...standardLayout, version: 0 };
  return { ...(JSON.parse(nearest.layout) as WallLayout), version: nearest.orgId === line[0] ? nearest.version : 0 };
}

export async function saveLayout(work: Work, { orgId, version, figures, panels }: Parsed<typeof saveWallLayout>) {
  const { tx } = work;
  work.scope.require({ orgId });
  // A first layout has no row to lock yet, so those who save one take turns on the organization's.
  await lockRow(tx, 'org', orgId);
  const before = await layoutOf(tx, [orgId]);
  requireVersion(before, version);
  const values = { layout: JSON.stringify({ figures, panels }), version: before.version + 1 };
  await tx
    .insertInto('wallLayout')
    .values({ orgId, ...values })
    .onConflict((conflict) => conflict.column('orgId').doUpdateSet(values))
    .execute();
  // Everyone is told, since the walls below follow this one.
  work.changed('wall');
}
