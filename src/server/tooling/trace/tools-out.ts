// Which tools were out on a machine while it did some work, read from the ledger. Voided movements count for nothing.
//
// A returnable tool is on the machine that its take names until it is returned, parked or lost. Taken again from
// parking, it is on the machine named then; if none is and the same person takes it, it is back on its last one.
// Handed to a colleague, it is theirs from then on, and on their machine; it may also have stayed on the one before.
// A consumable is never handed back, so it counts if it was taken during the work, or belongs to the last take of its
// product for that machine in the `consumableDays` before. One that was returned as a wrong take ends like any other.
// When in doubt a tool is listed: a trace that misses the culprit is worse than one with a row too many.
import { sql } from 'kysely';
import { day } from '@shared/core/time';
import { consumableDays, type ToolEnding } from '@shared/tooling/trace';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { chargedTo, isChargedTo } from '@server/stock/ledger/charged-to';
import { notVoided } from '@server/stock/ledger/movements';

interface Run {
  machineId: number;
  machineName: string;
  startAt: number;
  endAt: number;
}

const lookBack = consumableDays * day;

/** Narrows the ledger down. A returnable tool that is not out now, and has not moved since, was back before the work. */
async function candidates({ db }: Reading, machineId: number, runs: readonly Run[]) {
  const from = Math.min(...runs.map(({ startAt }) => startAt));
  const mayMatter = sql`(movement."occurredAt" >= ${from - lookBack} or movement."toStatus" = 'inUse')`;
  const rows = await db
    .selectFrom('movement')
    .innerJoin('movementTool as line', 'line.movementId', 'movement.id')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .select('tool.id')
    .distinct()
    .where(isChargedTo('machineId', machineId, 'movement', mayMatter))
    .where('movement.occurredAt', '<=', Math.max(...runs.map(({ endAt }) => endAt)))
    .where((eb) =>
      eb.or([
        eb('movement.occurredAt', '>=', from - lookBack),
        eb('movement.toStatus', '=', 'inUse').and(eb('tool.status', '=', 'inUse').or('tool.movedAt', '>=', from)),
      ]),
    )
    .orderBy('tool.id')
    .execute();
  return rows.map(({ id }) => id);
}

const movesOf = ({ db }: Reading, toolIds: number[]) =>
  db
    .selectFrom('movementTool as line')
    .innerJoin('movement', 'movement.id', 'line.movementId')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .innerJoin('product', 'product.id', 'tool.productId')
    .leftJoin('user as holder', 'holder.id', 'movement.holderId')
    .select(['line.toolId', 'tool.code', 'movement.id', 'movement.action', 'movement.toStatus', 'movement.reason'])
    .select([
      chargedTo('machineId').as('machineId'),
      'movement.holderId',
      'holder.nickName as holderName',
      'movement.occurredAt',
    ])
    .select(['tool.productId', ...productNameColumns, 'product.marked'])
    .where('line.toolId', 'in', toolIds)
    .where(notVoided)
    .orderBy('movement.id')
    .orderBy('line.toolId')
    .execute();

type Move = Awaited<ReturnType<typeof movesOf>>[number];

/** One tool's time on a machine. */
interface ToolUse {
  machineId: number | null;
  take: Move;
  end: Move | undefined;
  /** Its holder works on another machine, and may have left it here. */
  leftBehind?: boolean;
}

function usesOf(moves: readonly Move[]) {
  const uses: ToolUse[] = [];
  for (const [index, take] of moves.entries()) {
    const [before, end] = [uses.at(-1), moves[index + 1]];
    if (take.action === 'handOver') {
      const machineId = take.machineId ?? before?.machineId ?? null;
      const others = uses.filter((use) => use.end === take && use.machineId !== machineId);
      uses.push(...others.map((use) => ({ machineId: use.machineId, take, end, leftBehind: true })));
      uses.push({ machineId, take, end });
    }
    if (take.action !== 'take' && take.action !== 'takeAgain') continue;
    const resumed = take.action === 'takeAgain' && before?.take.holderId === take.holderId ? before.machineId : null;
    uses.push({ machineId: take.machineId ?? resumed, take, end });
  }
  return uses;
}

function during({ machineId, startAt, endAt }: Run, uses: readonly ToolUse[]) {
  const there = uses.filter(
    (use) => use.machineId === machineId && use.take.occurredAt <= endAt && (use.end?.occurredAt ?? Infinity) > startAt,
  );
  const isEarlierConsumable = ({ take }: ToolUse) => take.toStatus === 'consumed' && take.occurredAt < startAt;
  const lastTaken = new Map<number, number>();
  // A wrong take replaced nothing.
  for (const { take } of there.filter((use) => isEarlierConsumable(use) && !use.end))
    lastTaken.set(take.productId, Math.max(take.occurredAt, lastTaken.get(take.productId) ?? 0));
  return there.filter(
    (use) =>
      !isEarlierConsumable(use) ||
      use.take.occurredAt >= Math.max(lastTaken.get(use.take.productId) ?? 0, startAt - lookBack),
  );
}

function endingOf({ take, end }: ToolUse): ToolEnding {
  if (!end) return take.toStatus === 'consumed' ? 'consumed' : 'out';
  if (end.action === 'park') return 'parked';
  if (end.action === 'handOver') return 'handedOver';
  if (end.action === 'lose') return 'lost';
  return end.reason === 'wrongTake' ? 'wrongTake' : 'returned';
}

function asRow(id: string, machineId: number, machineName: string, alike: readonly ToolUse[]) {
  const [use] = alike as [ToolUse];
  const { take, end } = use;
  return {
    id,
    movementId: take.id,
    machineId,
    machineName,
    productId: take.productId,
    productName: take.productName,
    specification: take.specification,
    brandName: take.brandName,
    quantity: alike.length,
    codes: take.marked ? alike.map((one) => one.take.code) : [],
    holderId: take.holderId,
    holderName: take.holderName ?? '',
    takenAt: take.occurredAt,
    until: end?.occurredAt ?? null,
    ending: endingOf(use),
  };
}

async function usesOn(reading: Reading, machineId: number, runs: readonly Run[]) {
  const uses: ToolUse[] = [];
  for (const ids of batches(await candidates(reading, machineId, runs)))
    for (const moves of Map.groupBy(await movesOf(reading, ids), ({ toolId }) => toolId).values())
      uses.push(...usesOf(moves));
  return uses;
}

/** A tool runs on one machine at a time, so this leaves out where it may only have been left. */
export const toolsOnMachine = async (reading: Reading, run: Run) =>
  during(run, await usesOn(reading, run.machineId, [run])).flatMap(({ take, leftBehind }) =>
    leftBehind ? [] : [take],
  );

/** Whoever may trace a lot sees all its tools, whichever organization they were charged to. */
export async function toolsOutDuring(reading: Reading, allRuns: readonly Run[]) {
  const rows: ReturnType<typeof asRow>[] = [];
  for (const [machineId, runs] of Map.groupBy(allRuns, (run) => run.machineId)) {
    const uses = await usesOn(reading, machineId, runs);
    const out = [...new Set(runs.flatMap((run) => during(run, uses)))].sort(
      (a, b) =>
        a.take.occurredAt - b.take.occurredAt ||
        a.take.id - b.take.id ||
        (a.end?.id ?? 0) - (b.end?.id ?? 0) ||
        a.take.toolId - b.take.toolId,
    );
    for (const [id, alike] of Map.groupBy(out, ({ take, end }) => `${machineId}-${take.id}-${end?.id ?? 0}`))
      rows.push(asRow(id, machineId, runs[0]?.machineName ?? '', alike));
  }
  return rows;
}
