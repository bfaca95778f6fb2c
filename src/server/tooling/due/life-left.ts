// The share of its life that a still-good tool has left. Reports may come late, so it is worked out on every reading.
import { sql, type SqlBool } from 'kysely';
import { expectedLife } from '@shared/tooling/need';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { notVoided } from '@server/stock/ledger/movements';
import { livesOf, usageOf, type Usage } from '../life/lives';
import { measuredOn } from '../life/measured';
import { toolLinesOf } from '../lists/tool-lines';
import { loansWhere, type Loan } from './loans';

/** Regrinding gives a tool a new life, so a piece's earlier loans do not count after it. */
async function regrindsOf(db: Db, toolIds: number[]) {
  const rows = await db
    .selectFrom('movementTool as line')
    .innerJoin('movement', 'movement.id', 'line.movementId')
    .select(['line.toolId', 'movement.id'])
    .where('line.toolId', 'in', toolIds)
    .where('movement.action', '=', 'receiveBack')
    .where(notVoided)
    .execute();
  return Map.groupBy(rows, ({ toolId }) => toolId);
}

/** Undefined if some take named no operation, and so may have been for any. */
async function operationsOf(db: Db, loans: readonly Loan[]) {
  if (loans.some(({ stepId }) => stepId === null)) return undefined;
  const operationIds: number[] = [];
  for (const ids of batches([...new Set(loans.flatMap(({ stepId }) => stepId ?? []))])) {
    const steps = await db.selectFrom('orderStep').select('operationId').where('id', 'in', ids).execute();
    operationIds.push(...steps.flatMap(({ operationId }) => operationId ?? []));
  }
  return operationIds;
}

function stintOf({ takeId, productId, machineId, takenAt }: Loan, stints: readonly Usage[]) {
  const ofProduct = stints.filter((stint) => stint.productId === productId);
  return (
    ofProduct.find((stint) => stint.takeId === takeId) ??
    ofProduct.findLast(
      (stint) => stint.machineId === machineId && stint.startAt <= takenAt && takenAt < (stint.endAt ?? Infinity),
    )
  );
}

/** A piece's life up to one of its takes, or with `Infinity` up to now. */
export interface Asked {
  toolId: number;
  beforeTakeId: number;
}

/** From 0 to 1, in the order asked. Null where a loan's job, its output or the life on it is not known. */
export async function sharesLeft(reading: Reading, asked: readonly Asked[]): Promise<(number | null)[]> {
  const { db } = reading;
  const histories = new Map<Asked, Loan[]>();
  for (const some of batches(asked)) {
    const toolIds = some.map(({ toolId }) => toolId);
    const ofTools = await loansWhere(db, sql<SqlBool>`line."toolId" in (${sql.join(toolIds)})`);
    const [loans, regrinds] = [Map.groupBy(ofTools, ({ toolId }) => toolId), await regrindsOf(db, toolIds)];
    for (const one of some) {
      const earlier = (regrinds.get(one.toolId) ?? []).map(({ id }) => id).filter((id) => id < one.beforeTakeId);
      const counts = ({ takeId }: Loan) => takeId > Math.max(0, ...earlier) && takeId < one.beforeTakeId;
      histories.set(one, (loans.get(one.toolId) ?? []).filter(counts));
    }
  }
  const loans = [...histories.values()].flat();
  if (loans.length === 0) return asked.map(() => null);

  const productIds = [...new Set(loans.map(({ productId }) => productId))];
  const since = loans.reduce((first, { takenAt }) => Math.min(first, takenAt), Infinity);
  const stints = await usageOf(reading, { productIds, operationIds: await operationsOf(db, loans), since });
  const operationIds = [...new Set(stints.map(({ operationId }) => operationId))];
  const [lines, lives] = [await toolLinesOf(db, operationIds), await livesOf(reading, { operationIds, productIds })];
  const measuredOf = await measuredOn(db, operationIds, lines, async (ids) => [
    ...lives,
    ...(await livesOf(reading, { operationIds: ids.filter((id) => !operationIds.includes(id)), productIds })),
  ]);

  function shareUsed(loan: Loan, index: number, isReground: boolean) {
    const stint = stintOf(loan, stints);
    // A tool that was already used when the books began has a past that nobody knows.
    if (!stint || (index === 0 && stint.condition === 'used')) return Number.NaN;
    const { operationId, productId, position, mounted, edges, pieces, tools, good, endAt } = stint;
    if (loan.backAt !== null && endAt === null && pieces === 0) return Number.NaN;
    const line = lines.find((one) => one.operationId === operationId && one.productId === position);
    const measured = lives.find((one) => one.operationId === operationId && one.productId === productId);
    const life =
      (isReground ? measured?.reground?.piecesPerEdge : null) ??
      expectedLife(line ?? { piecesPerEdge: null }, measuredOf(stint));
    if (!life) return Number.NaN;
    // Of tools that were drawn together, those that came back still good have made what the others did not.
    const worn = (pieces * mounted) / (edges * life);
    return loan.usable && good > 0 ? Math.max(worn - (tools - good), 0) / good : worn / Math.max(tools - good, 1);
  }

  return asked.map((one) => {
    const history = histories.get(one) ?? [];
    const isReground = !!history[0] && stintOf(history[0], stints)?.condition === 'reground';
    const used = history.reduce((sum, loan, index) => sum + shareUsed(loan, index, isReground), 0);
    return history.length === 0 || Number.isNaN(used) ? null : Math.max(1 - used, 0);
  });
}

export async function lifeLeftOf(reading: Reading, toolIds: readonly number[]) {
  const shares = await sharesLeft(
    reading,
    toolIds.map((toolId) => ({ toolId, beforeTakeId: Infinity })),
  );
  return new Map(shares.flatMap((share, index) => (share === null ? [] : [[toolIds[index], Math.round(share * 100)]])));
}
