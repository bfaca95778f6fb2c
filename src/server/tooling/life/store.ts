// The scheduled task that brings the stored usage up to date, in short transactions. Readers do not depend on it for a
// right answer, only for a quick one. It may be stopped anywhere, and run again.
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Message } from '@shared/core/i18n/messages';
import { minute } from '@shared/core/time';
import type { Pair } from '@server/catalogue/merge';
import type { Work } from '@server/core/context';
import { batches, locksRows } from '@server/core/db/rows';
import type { Db, Tx } from '@server/core/db/schema';
import type { TaskContext } from '@server/system/declarations';
import { bookedSince, doubtfulTakesAround, marksOf, takesBefore, type Marks } from './behind';
import { operationsWithTakes } from './lives';
import { outputsOf, standingUsage, storedSummaries, storedTakes, workOut } from './summary';
import type { Stint } from './tables';
import { reviewTakes } from './taken';

const takesAtOnce = 300;

/** On PostgreSQL a row may be committed after one with a higher id, so the marks stay this far behind. */
const longestTransaction = minute;

const enteredAt = { movement: 'recordedAt', chargeAssignment: 'at', productionEvent: 'at' } as const;

async function nextMarks(db: Db, now: number) {
  const settled = locksRows(db) ? now - longestTransaction : Number.MAX_SAFE_INTEGER;
  const rows = [];
  for (const journal of Object.keys(enteredAt) as (keyof Marks)[]) {
    const latest = sql<{ id: number }>`select id from ${sql.table(journal)}
      where ${sql.id(enteredAt[journal])} + 0 <= ${settled} order by id desc limit 1`;
    rows.push({ journal, lastId: (await latest.execute(db)).rows[0]?.id ?? 0 });
  }
  return rows;
}

/** Two runs must not both add the same row, and a merge must not slip between reading and writing. */
async function takeTurn(tx: Tx) {
  if (locksRows(tx)) await sql`lock table "usageMark" in exclusive mode`.execute(tx);
}

async function forget(tx: Tx, operationIds: Iterable<number>) {
  for (const ids of batches([...operationIds]))
    await tx.deleteFrom('operationLife').where('operationId', 'in', ids).execute();
}

const amounts = ['tools', 'pieces', 'carried', 'inferred', 'broken', 'chipped', 'good'] as const;
const fields = ['productId', 'machineId', 'takeId', 'condition', 'startAt', 'endAt', 'counts', ...amounts] as const;
const keyOf = (stint: Stint) => fields.map((field) => stint[field]).join();

/** Resolves to the number of rows added. */
async function storeOperation(tx: Tx, operationId: number) {
  const state = await workOut(tx, operationId, await storedTakes(tx, operationId));
  const [finished, standing] = [state?.finished ?? [], await standingUsage(tx, [operationId]).execute()];
  const [now, before] = [new Set(finished.map(keyOf)), new Set(standing.map(keyOf))];
  const reversals = standing
    .filter((row) => !now.has(keyOf(row)))
    .map(({ id, ...row }) => ({
      ...row,
      ...Object.fromEntries(amounts.map((field) => [field, 0 - row[field]])),
      reversesId: id,
    }));
  const added = finished
    .filter((stint) => !before.has(keyOf(stint)))
    .map((stint) => ({ ...stint, endAt: stint.endAt as number, reversesId: null }));
  const rows = [...reversals, ...added];
  for (const some of batches(rows)) await tx.insertInto('toolUsage').values(some).execute();
  await forget(tx, [operationId]);
  if (state)
    await tx
      .insertInto('operationLife')
      .values({ operationId, summary: JSON.stringify(state.summary) })
      .execute();
  return rows.length;
}

/** The operations that have takes and no summary, or standing stints and no takes any more. */
async function unsummed(db: Db) {
  const { rows } = await sql<{ id: number }>`select id from operation
    where id not in (select "operationId" from "operationLife")
      and (exists (select 1 from "usageTake" where "operationId" = operation.id)
        or (select sum(case when "reversesId" is null then 1 else -1 end) from "toolUsage"
          where "operationId" = operation.id) > 0)
    order by id`.execute(db);
  return rows.map(({ id }) => id);
}

export async function storeUsage({ services, now, signal }: TaskContext): Promise<Message> {
  const { database } = services;
  const [db, settings] = [database.reader, await services.settings()];
  async function step<Result>(change: (tx: Tx) => Promise<Result>) {
    await setImmediate();
    signal.throwIfAborted();
    return database.write(async (tx) => {
      await takeTurn(tx);
      return change(tx);
    });
  }
  const storeTakes = (takeIds: number[]) =>
    step(async (tx) => {
      const { added, gone, operationIds } = await reviewTakes({ db: tx, settings }, takeIds);
      for (const ids of batches(gone.map(({ id }) => id)))
        await tx.deleteFrom('usageTake').where('id', 'in', ids).execute();
      for (const some of batches(added)) await tx.insertInto('usageTake').values(some).execute();
      await forget(tx, operationIds);
    });

  const [marks, next] = [await marksOf(db), await nextMarks(db, now)];
  const { outdated } = await storedSummaries(db, await operationsWithTakes(db));
  const since = marks && (await bookedSince(db, marks));
  if (since) {
    // A changed list may explain takes that nothing explained before.
    const work = [];
    for (const id of outdated) work.push(await outputsOf(db, id));
    const spans = work.flat().map(({ startAt, endAt }) => ({ from: startAt, until: endAt }));
    const takeIds = new Set([...since.takeIds, ...(await doubtfulTakesAround(db, spans))]);
    for (const ids of batches([...takeIds], takesAtOnce)) await storeTakes(ids);
  } else {
    // The latest first, so that what readers find meanwhile has no gap.
    let ids = await takesBefore(db, 2 ** 31 - 1, takesAtOnce);
    for (; ids.length > 0; ids = await takesBefore(db, ids.at(-1) ?? 0, takesAtOnce)) await storeTakes(ids);
  }
  await step(async (tx) => {
    await forget(tx, [...outdated, ...(since?.operationIds ?? [])]);
    await tx.deleteFrom('usageMark').execute();
    await tx.insertInto('usageMark').values(next).execute();
  });

  let count = 0;
  for (const id of await unsummed(db)) count += await step((tx) => storeOperation(tx, id));
  return { key: 'job.result.usageStored', params: { added: count } };
}

/** After a wrong clock, every take is looked at again. */
export async function redateUsage({ tx }: Work) {
  await takeTurn(tx);
  await tx.deleteFrom('usageMark').execute();
  await tx.deleteFrom('operationLife').execute();
}

/** The merged product's stints are reversed, and written for the survivor, by the next run. */
export async function mergeInUsage({ tx }: Work, { from, into }: Pair) {
  await takeTurn(tx);
  const moved = tx.updateTable('usageTake').set({ productId: into.id }).where('productId', '=', from.id);
  await forget(tx, new Set((await moved.returning('operationId').execute()).map((row) => row.operationId)));
}
