// Works out from the ledger where some takes' tools went, and how they came back.
import { sql } from 'kysely';
import type { ToolCondition } from '@shared/stock/tool-flow';
import { survivorOf } from '@server/catalogue/merged';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { chargedTo } from '@server/stock/ledger/charged-to';
import { notVoided } from '@server/stock/ledger/movements';
import { attribute } from './attribute';
import { evidenceFor, type Source } from './evidence';
import type { Taken } from './tables';

const takesOf = (db: Db, ids: number[]) =>
  db
    .selectFrom('movement')
    .select(['id', 'holderId', 'wear', 'occurredAt as at', survivorOf('movement.productId').as('productId')])
    .select([chargedTo('orderId').as('orderId'), chargedTo('machineId').as('machineId')])
    .select(
      sql<number | null>`(select "operationId" from "orderStep" where id = ${chargedTo('stepId')})`.as('operationId'),
    )
    .select(sql<number>`(select count(*) from "chargeAssignment" where "movementId" = movement.id)`.as('isAssigned'))
    .where('id', 'in', ids)
    .where('lent', '=', 0)
    .where(notVoided)
    .orderBy('id')
    .execute();

const toolsOf = (db: Db, takeIds: number[]) =>
  db
    .selectFrom('movementTool as line')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .select(['line.movementId as takeId', 'line.toolId', 'tool.condition', 'tool.lastMovementId'])
    .where('line.movementId', 'in', takeIds)
    .orderBy('line.movementId')
    .orderBy('line.toolId')
    .execute();

const movesOf = (db: Db, toolIds: number[]) =>
  db
    .selectFrom('movementTool as line')
    .innerJoin('movement', 'movement.id', 'line.movementId')
    .select(['line.toolId', 'movement.id', 'action', 'fromStatus', 'reason', 'movement.wear', 'occurredAt'])
    .where('line.toolId', 'in', toolIds)
    // As an expression, so that no index on the action is preferred to the tool's.
    .where(sql`action || ''`, 'in', ['take', 'return', 'recall', 'auditPass', 'putBack', 'receiveBack'])
    .where(notVoided)
    .orderBy('movement.id')
    .execute();

type Move = Awaited<ReturnType<typeof movesOf>>[number];
type Fate = Pick<Taken, 'condition' | 'wear' | 'returnedAt' | 'toolId'>;

function conditionAfter({ action, fromStatus }: Move): ToolCondition | undefined {
  if (action === 'receiveBack') return 'reground';
  return action === 'putBack' && fromStatus === 'changeLine' ? 'used' : undefined;
}

/** Nothing for a wrong take, whose tool never cut. An audit's word counts for more than the returner's. */
function fateOf(tool: { takeId: number; toolId: number; condition: ToolCondition }, moves: readonly Move[]): Fate[] {
  const changes = moves.filter(conditionAfter);
  const before = changes.findLast(({ id }) => id < tool.takeId);
  const condition = (before && conditionAfter(before)) ?? (changes.length > 0 ? 'new' : tool.condition);

  const nextTake = moves.find(({ id, action }) => id > tool.takeId && action === 'take')?.id ?? Infinity;
  const after = moves.filter(({ id }) => id > tool.takeId && id < nextTake);
  const back = after.find(({ action }) => action === 'return' || action === 'recall');
  const said = after.findLast(({ action }) => action === 'auditPass') ?? back;
  if (said?.reason === 'wrongTake') return [];
  const wear = said?.reason === 'changeLine' ? 'good' : (said?.wear ?? null);
  const toolId = wear === 'good' || condition === 'used' ? tool.toolId : null;
  return [{ condition, wear, returnedAt: back?.occurredAt ?? null, toolId }];
}

async function fatesOf(db: Db, takeIds: readonly number[]) {
  const tools = [];
  for (const ids of batches(takeIds)) tools.push(await toolsOf(db, ids));
  // A tool that has not moved since its take has no history to read.
  const moved = tools.flat().filter((tool) => tool.lastMovementId !== tool.takeId);
  const moves = [];
  for (const ids of batches([...new Set(moved.map(({ toolId }) => toolId))])) moves.push(await movesOf(db, ids));
  const history = Map.groupBy(moves.flat(), ({ toolId }) => toolId);
  const byTake = Map.groupBy(tools.flat(), ({ takeId }) => takeId);
  return (takeId: number) => {
    const fates = (byTake.get(takeId) ?? []).flatMap((tool) => fateOf(tool, history.get(tool.toolId) ?? []));
    const alike = [...Map.groupBy(fates, (fate) => JSON.stringify(fate)).values()];
    return alike.map((same) => ({ ...(same[0] as Fate), tools: same.length }));
  };
}

/** A take that is voided, lent or for no known operation gives nothing. */
async function takenBy(source: Source, takeIds: readonly number[]): Promise<Taken[]> {
  const found = [];
  for (const ids of batches(takeIds)) found.push(await takesOf(source.db, ids));
  const takes = found.flat();
  const evidence = await evidenceFor(source, takes);
  const placed = takes
    .map((take) => ({ take, places: attribute(take, evidence(take)) }))
    .filter(({ places }) => places.length > 0);
  const fates = await fatesOf(
    source.db,
    placed.map(({ take }) => take.id),
  );
  return placed.flatMap(({ take: { id, productId, at, wear }, places }) =>
    fates(id).flatMap((fate, index) => {
      const replacesBroken = Number(wear === 'broken' && index === 0);
      return places.map((place) => ({ takeId: id, productId, at, replacesBroken, ...place, ...fate }));
    }),
  );
}

/** Equal for rows that say the same. */
const keyOfTaken = (row: Taken) =>
  [row.takeId, row.operationId, row.machineId, row.productId, row.at, row.tools, row.share, row.inferred]
    .map(String)
    .concat([row.condition, row.replacesBroken, row.wear, row.returnedAt, row.toolId].map(String))
    .join();

/** These takes as they are now, and the operations for which that differs from what is stored. */
export async function reviewTakes(source: Source, takeIds: readonly number[]) {
  const taken = await takenBy(source, takeIds);
  const found = [];
  for (const ids of batches(takeIds))
    found.push(await source.db.selectFrom('usageTake').selectAll().where('takeId', 'in', ids).execute());
  const stored = found.flat();
  const [now, before] = [new Set(taken.map(keyOfTaken)), new Set(stored.map(keyOfTaken))];
  const added = taken.filter((row) => !before.has(keyOfTaken(row)));
  const gone = stored.filter((row) => !now.has(keyOfTaken(row)));
  return { taken, added, gone, operationIds: new Set([...added, ...gone].map((row) => row.operationId)) };
}
