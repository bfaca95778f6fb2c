// Moving a take's charge to another job. The ledger's own rows stay as they were booked.
import { sql, type Expression, type SqlBool } from 'kysely';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import type { Job } from './charged-to';

const stands = (alias: string) =>
  sql<SqlBool>`not exists (select 1 from movement as reversal where reversal."reversesId" = ${sql.table(alias)}.id)`;

/** From `from` on: a row for each time that a piece of a take passed an `audit` before it was taken anew. */
const auditsOfTake = (takeId: Expression<unknown>, holderId: Expression<unknown>) => sql`from "movementTool" as taken
  join "movementTool" as audited on audited."toolId" = taken."toolId" and audited."movementId" > taken."movementId"
  join movement as audit on audit.id = audited."movementId"
  where taken."movementId" = ${takeId} and audit.action = 'auditPass' and audit."holderId" = ${holderId}
    and not exists (select 1 from "movementTool" as line join movement as anew on anew.id = line."movementId"
      where line."toolId" = taken."toolId" and line."movementId" > taken."movementId" and line."movementId" < audit.id
        and anew.action = 'take' and ${stands('anew')})`;

/** Whether some piece of the query's take was not given back as a wrong take. */
export const isStillCharged = sql<SqlBool>`movement.quantity > (
  select count(distinct taken."toolId") ${auditsOfTake(sql.ref('movement.id'), sql.ref('movement.holderId'))}
    and audit.reason = 'wrongTake' and ${stands('audit')})`;

/** The audits that refund a take or bear its job, and their voids, go along. The caller holds the product's lock. */
export async function assignCharge(work: Work, take: Row<'movement'>, job: Job) {
  const { tx, actor, now } = work;
  const audits = sql`select audit.id ${auditsOfTake(sql.val(take.id), sql.val(take.holderId))}`;
  const followers = sql<{ id: number }>`${audits} union select id from movement where "reversesId" in (${audits})`;
  const ids = [take.id, ...(await followers.execute(tx)).rows.map(({ id }) => id).toSorted((a, b) => a - b)];
  const rows = ids.map((movementId) => ({ ...job, movementId, takeId: take.id, actorName: actor.name, at: now }));
  for (const batch of batches(rows)) await tx.insertInto('chargeAssignment').values(batch).execute();
  work.changed('stock');
}
