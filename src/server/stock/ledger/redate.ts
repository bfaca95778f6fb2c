// After a wrong clock, mends what the ledger worked out from times.
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { monthCalendarOf } from '@server/plant/months';
import { isTime } from '@server/system/clock/time-columns';
import type { TimeMap } from '@server/system/clock/time-map';

const linesOf = ({ tx }: Work, toolIds: number[]) =>
  tx
    .selectFrom('movementTool as line')
    .innerJoin('movement', 'movement.id', 'line.movementId')
    .leftJoin('movement as reversal', 'reversal.reversesId', 'movement.id')
    .select(['line.toolId', 'line.movementId', 'line.before', 'movement.occurredAt'])
    .select(['movement.fromStatus', 'movement.toStatus'])
    .where('line.toolId', 'in', toolIds)
    .where('movement.reversesId', 'is', null)
    .where('reversal.id', 'is', null)
    .orderBy('line.movementId')
    .execute();

type Line = Awaited<ReturnType<typeof linesOf>>[number];

/** Mends when a tool is due, how long it was used, and what a void would restore. Its `lines` come oldest first. */
async function mendTool({ tx }: Work, { trueTime }: TimeMap, toolId: number, lines: readonly Line[]) {
  let [takenAt, excess] = [0, 0];
  const loanShift = () => takenAt - trueTime(takenAt);

  for (const { movementId, occurredAt, fromStatus, toStatus, before } of lines) {
    const kept = JSON.parse(before) as Record<string, unknown>;
    for (const [name, value] of Object.entries(kept)) {
      if (typeof value !== 'number') continue;
      if (name === 'usageTime') kept[name] = Math.max(value - excess, 0);
      else if (name === 'dueAt') kept[name] = value - loanShift();
      else if (isTime(name)) kept[name] = trueTime(value);
    }
    const mended = JSON.stringify(kept);
    if (mended !== before)
      await tx
        .updateTable('movementTool')
        .set({ before: mended })
        .where((eb) => eb.and({ movementId, toolId }))
        .execute();

    if (fromStatus === 'inUse' && 'usageTime' in kept)
      excess += Math.max(occurredAt - takenAt, 0) - Math.max(trueTime(occurredAt) - trueTime(takenAt), 0);
    if (toStatus === 'inUse' && (fromStatus !== 'inUse' || 'takenAt' in kept)) takenAt = occurredAt;
  }

  if (excess === 0 && loanShift() === 0) return;
  await tx
    .updateTable('tool')
    .set((eb) => ({ usageTime: eb('usageTime', '-', excess), dueAt: eb('dueAt', '-', loanShift()) }))
    .where('id', '=', toolId)
    .execute();
}

/** What goes back into a month that stays closed counts when it was entered, as a late slip does. */
async function postAfterClosedMonths(work: Work, { trueTime }: TimeMap) {
  const { tx, now } = work;
  const closedUntil = (await monthCalendarOf(work)).lastClosed?.endAt ?? 0;
  const ahead = tx
    .selectFrom('movement')
    .select(['id', 'occurredAt', 'recordedAt', 'postedAt'])
    .where((eb) => eb(eb.fn.coalesce('postedAt', 'occurredAt'), '>', now));
  for (const { id, occurredAt, recordedAt, postedAt } of await ahead.execute())
    if (trueTime(postedAt ?? occurredAt) < closedUntil)
      await tx
        .updateTable('movement')
        .set({ postedAt: Math.max(trueTime(recordedAt), closedUntil) })
        .where('id', '=', id)
        .execute();
}

export async function redateLedger(work: Work, map: TimeMap) {
  await postAfterClosedMonths(work, map);
  const tools = await work.tx
    .selectFrom('movementTool as line')
    .innerJoin('movement', 'movement.id', 'line.movementId')
    .select('line.toolId')
    .distinct()
    .where('movement.recordedAt', '>', work.now)
    .execute();
  for (const ids of batches(tools.map(({ toolId }) => toolId)))
    for (const [toolId, lines] of Map.groupBy(await linesOf(work, ids), (line) => line.toolId))
      await mendTool(work, map, toolId, lines);
}
