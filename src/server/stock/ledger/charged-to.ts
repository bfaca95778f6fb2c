// The job that a movement counts for: the one it was booked with, unless its take was assigned to another since.
import { sql, type Expression, type SqlBool } from 'kysely';
import type { Db, Identified } from '@server/core/db/schema';

/** `stepId` is the order's operation. Older takes, and those that named only an order, may have none. */
export interface Job {
  orderId: number | null;
  stepId: number | null;
  machineId: number | null;
}

declare module '@server/core/db/schema' {
  interface Tables {
    /** Append-only, and a movement's latest row holds. A take's refunds and voids each get a row along with it. */
    chargeAssignment: Identified & Job & { movementId: number; takeId: number; actorName: string; at: number };
  }
}

/** The effective order, step or machine of the query's movement. It cannot use an index: filter with `isChargedTo`. */
export function chargedTo(field: keyof Job, alias = 'movement') {
  const movement = sql.table(alias);
  return sql<number | null>`(case when ${movement}.id in (select "movementId" from "chargeAssignment")
    then (select assigned.${sql.id(field)} from "chargeAssignment" as assigned
      where assigned."movementId" = ${movement}.id order by assigned.id desc limit 1)
    else ${movement}.${sql.id(field)} end)`;
}

/**
 * Finds the movements of some orders or machines by index. `ids` is one id, or a subquery in brackets. `within` repeats
 * the query's condition on the time of `movement`, so that a machine's earlier years are not read.
 */
export function isChargedTo(
  field: 'orderId' | 'machineId',
  ids: number | Expression<unknown>,
  alias = 'movement',
  within: Expression<unknown> = sql`1 = 1`,
) {
  const among = typeof ids === 'number' ? sql`= ${ids}` : sql`in ${ids}`;
  return sql<SqlBool>`(${sql.table(alias)}.id in (
      select movement.id from movement where movement.${sql.id(field)} ${among} and ${within}
      union all select "movementId" from "chargeAssignment" as assigned where assigned.${sql.id(field)} ${among})
    and ${chargedTo(field, alias)} ${among})`;
}

/** For the refund or the void that follows a movement. */
export async function jobOf(db: Db, movement: Job & { id: number }): Promise<Job> {
  const latest = sql<Job>`select "orderId", "stepId", "machineId" from "chargeAssignment"
    where "movementId" = ${movement.id} order by id desc limit 1`;
  const { orderId, stepId, machineId } = (await latest.execute(db)).rows[0] ?? movement;
  return { orderId, stepId, machineId };
}
