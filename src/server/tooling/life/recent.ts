// Lives for those who ask after every booking: need, and the tools that are due. Working an operation out reads its whole
// history, and a few minutes' takes and reports hardly move a mean of many tools, so these wait for the task. A booking
// that is taken back may have been far out, and counts at once.
import { sql } from 'kysely';
import { minute } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { marksOf, type Marks } from './behind';
import { livesOf, operationsWithTakes } from './lives';
import { storedSummaries } from './summary';

/** Three runs of the task. Beyond this it has been paused or is failing, and nothing waits for it. */
const longestWait = 30 * minute;

async function isOverdue(db: Db, { movement, chargeAssignment, productionEvent }: Marks, now: number) {
  const { rows } = await sql<{ at: number | null }>`
    select (select "recordedAt" from movement where id > ${movement} order by id limit 1) as at
    union all select (select at from "chargeAssignment" where id > ${chargeAssignment} order by id limit 1)
    union all select (select at from "productionEvent" where id > ${productionEvent} order by id limit 1)`.execute(db);
  return rows.some(({ at }) => at !== null && at < now - longestWait);
}

/** The operations that have had a take voided, or a report voided or corrected. */
async function correctedSince(db: Db, { movement, productionEvent }: Marks) {
  const { rows } = await sql<{ id: number | null }>`
    select "operationId" as id from "usageTake"
      where "takeId" in (select "reversesId" from movement where id > ${movement} and action || '' = 'void')
    union select "operationId" from "orderStep" where "orderId" in (
      select id from "productionOrder" where "workOrderId" in (select "workOrderId" from "productionEvent"
        where id > ${productionEvent} and kind in ('reportVoided', 'reportCorrected')))`.execute(db);
  return rows.flatMap(({ id }) => id ?? []);
}

/** As `livesOf`, but without what was booked since the task's last run. */
export async function recentLivesOf(reading: Reading, operationIds: readonly number[]) {
  const { db, now } = reading;
  if (operationIds.length === 0) return [];
  const marks = await marksOf(db);
  if (!marks || (await isOverdue(db, marks, now))) return livesOf(reading, { operationIds });

  const used = await operationsWithTakes(db, operationIds);
  const { summaries, outdated } = await storedSummaries(db, used);
  for (const id of [...outdated, ...(await correctedSince(db, marks))]) summaries.delete(id);
  const afresh = await livesOf(reading, { operationIds: used.filter((id) => !summaries.has(id)) });
  return [...[...summaries.values()].flatMap(({ lives }) => lives), ...afresh];
}
