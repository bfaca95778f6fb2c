// One operation's stints and figures, from its takes and its output.
import { sql } from 'kysely';
import { openProductionOrderStatuses } from '@shared/production/flow';
import { estimateLife, type Estimate, type Mounting } from '@shared/tooling/life-estimate';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { sumOf } from './draws';
import type { Output } from './lanes';
import { positionsOf, toolingOf, type Position, type Tooling } from './positions';
import { stintsOf } from './stints';
import type { Stint, Taken } from './tables';

/** Of new tools. `tools`, `pieces` and `stints` are what stands behind the figure, and leave out what is still in use. */
export interface Life extends Estimate, Mounting {
  operationId: number;
  productId: number;
  /** Equal for the products that stand in for each other on the operation. */
  position: number;
  /** How many of `tools` came from takes that did not name the operation, and how many came back broken or chipped. */
  inferred: number;
  broken: number;
  chipped: number;
  /** Every tool that was taken, whether it counts or not. */
  taken: number;
  firstTakenAt: number;
  lastTakenAt: number;
  /** Reground tools have a life of their own. Null if none was used up. */
  reground: Estimate | null;
}

export interface Summary {
  /** The products that were taken, and what the lists and the catalogue said of them. */
  productIds: number[];
  basis: string;
  lives: Life[];
  open: Stint[];
}

/** What a stint says of a life. */
export const sampleOf = ({ tools, good, pieces, carried }: Stint) => ({
  tools: tools - good,
  pieces: pieces + carried,
});

export function livesIn(stints: readonly Stint[], positions: ReadonlyMap<number, Position>): Life[] {
  return [...Map.groupBy(stints, (stint) => stint.productId)].map(([productId, own]) => {
    const { key = productId, mounted = 1, edges = 1 } = positions.get(productId) ?? {};
    const counting = (condition: Stint['condition']) => own.filter((one) => one.counts && one.condition === condition);
    const [fresh, reground] = [counting('new'), counting('reground')];
    const total = (some: Stint[], field: 'tools' | 'inferred' | 'broken' | 'chipped') =>
      Math.round(sumOf(some, (stint) => stint[field]) * 100) / 100;
    const last = own.at(-1) as Stint;
    return {
      operationId: last.operationId,
      productId,
      position: key,
      mounted,
      edges,
      ...estimateLife(fresh.map(sampleOf), { mounted, edges }),
      inferred: total(fresh, 'inferred'),
      broken: total(fresh, 'broken'),
      chipped: total(fresh, 'chipped'),
      taken: total(own, 'tools'),
      firstTakenAt: (own[0] ?? last).startAt,
      lastTakenAt: last.startAt,
      reground: reground.length > 0 ? estimateLife(reground.map(sampleOf), { mounted, edges }) : null,
    };
  });
}

const basisOf = (productIds: readonly number[], tooling: Tooling) =>
  JSON.stringify([...positionsOf(productIds, tooling)].sort(([a], [b]) => a - b));

/** The stored summaries, and which of them were made with another list or other substitutes than today's. */
export async function storedSummaries(db: Db, operationIds: readonly number[]) {
  const summaries = new Map<number, Summary>();
  for (const ids of batches(operationIds))
    for (const row of await db.selectFrom('operationLife').selectAll().where('operationId', 'in', ids).execute())
      summaries.set(row.operationId, JSON.parse(row.summary) as Summary);
  const productIds = [...summaries.values()].flatMap((summary) => summary.productIds);
  const tooling = await toolingOf(db, [...summaries.keys()], productIds);
  const outdated = [...summaries].filter(([id, one]) => one.basis !== basisOf(one.productIds, tooling(id)));
  return { summaries, outdated: outdated.map(([id]) => id) };
}

export const outputsOf = (db: Db, operationId: number) =>
  db
    .selectFrom('orderStep as step')
    .innerJoin('productionOrder as made', 'made.id', 'step.orderId')
    .innerJoin('outputReport as report', (join) =>
      join.onRef('report.orderId', '=', 'step.orderId').onRef('report.stepId', '=', 'step.id'),
    )
    .select(['report.stepId', 'report.machineId', 'report.operatorId', 'report.startAt', 'report.endAt'])
    .select(sql<number>`report.good + report.scrap`.as('pieces'))
    .select(
      sql<number>`case when step.good < made.quantity and made.status in (${sql.join(openProductionOrderStatuses)})
        then 0 else 1 end`.as('isComplete'),
    )
    .where('step.operationId', '=', operationId)
    .where('report.voidedAt', 'is', null)
    .where('report.dispatchId', 'is', null)
    .orderBy('report.id')
    .$castTo<Output>()
    .execute();

export const storedTakes = (db: Db, operationId: number) =>
  db.selectFrom('usageTake').selectAll().where('operationId', '=', operationId).orderBy('id').execute();

export async function workOut(db: Db, operationId: number, taken: readonly Taken[]) {
  if (taken.length === 0) return undefined;
  const productIds = [...new Set(taken.map((row) => row.productId))].sort((a, b) => a - b);
  const tooling = (await toolingOf(db, [operationId], productIds))(operationId);
  const positions = positionsOf(productIds, tooling);
  const stints = stintsOf(taken, await outputsOf(db, operationId), positions);
  const open = stints.filter(({ endAt }) => endAt === null);
  const summary: Summary = { productIds, basis: basisOf(productIds, tooling), lives: livesIn(stints, positions), open };
  return { summary, finished: stints.filter(({ endAt }) => endAt !== null) };
}

/** The finished stints that have not been reversed. */
export const standingUsage = (db: Db, operationIds: number[]) =>
  db
    .selectFrom('toolUsage as usage')
    .selectAll()
    .where('operationId', 'in', operationIds)
    .where('reversesId', 'is', null)
    .where(sql<boolean>`not exists (select 1 from "toolUsage" as reversal where reversal."reversesId" = usage.id)`)
    .orderBy('id');
