// What has been booked since usage was last stored. It is found from the journals' ids, so a booking pays nothing for it.
import { sql } from 'kysely';
import { batches } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { reach } from './attribute';
import { joined, type Span } from './evidence';

export type Marks = Record<Row<'usageMark'>['journal'], number>;

/** Undefined until history has been read once. */
export async function marksOf(db: Db) {
  const rows = await db.selectFrom('usageMark').selectAll().execute();
  return rows.length > 0 ? (Object.fromEntries(rows.map((row) => [row.journal, row.lastId])) as Marks) : undefined;
}

const idsOf = async (db: Db, query: ReturnType<typeof sql<{ id: number | null }>>) =>
  (await query.execute(db)).rows.flatMap(({ id }) => id ?? []);

/** The takes before one, the latest first. */
export const takesBefore = (db: Db, id: number, most: number) =>
  idsOf(db, sql`select id from movement where id < ${id} and action || '' = 'take' order by id desc limit ${most}`);

/** New takes, and for each tool that has come back or had a movement voided, the take before. */
const movedTakes = (db: Db, { movement, chargeAssignment }: Marks) =>
  idsOf(
    db,
    sql`select id from movement where id > ${movement} and action || '' = 'take'
      union select "reversesId" from movement as reversal where id > ${movement} and action || '' = 'void'
        and (select action from movement where id = reversal."reversesId") = 'take'
      union select "takeId" from "chargeAssignment" where id > ${chargeAssignment}
      union select (select max(earlier."movementId") from "movementTool" as earlier
          where earlier."toolId" = line."toolId" and earlier."movementId" < coalesce(later."reversesId", later.id)
            and exists (select 1 from movement where id = earlier."movementId" and action || '' = 'take'))
        from movement as later join "movementTool" as line on line."movementId" = later.id
        where later.id > ${movement} and line."movementId" > ${movement}
          and later.action || '' in ('return', 'recall', 'auditPass', 'void')`,
  );

/** The takes around some work that name no operation, or one whose list lacks their product. */
export async function doubtfulTakesAround(db: Db, work: readonly Span[]) {
  const ids = [];
  for (const { from, until } of joined(work, 2 * reach)) {
    const query = sql<{ id: number }>`select id from movement
      where "occurredAt" >= ${from - reach} and "occurredAt" <= ${until + reach} and action = 'take' and lent = 0
        and ("stepId" is null or (select min(case when line."productId" = movement."productId" then 0 else 1 end)
          from "orderStep" as step join "toolLine" as line on line."operationId" = step."operationId"
          where step.id = movement."stepId") = 1)`;
    ids.push(await idsOf(db, query));
  }
  return ids.flat();
}

/** Every report, void and correction, and every order's end, leaves an event. */
async function changedOutput(db: Db, { productionEvent }: Marks) {
  const orders = await db
    .selectFrom('productionEvent as event')
    .innerJoin('productionOrder as made', 'made.workOrderId', 'event.workOrderId')
    .select(({ fn }) => ['made.id', 'made.createdAt', fn.min<number>('event.at').as('since')])
    .select(sql<number>`max(case when event.kind = 'reportCorrected' then 1 else 0 end)`.as('isCorrected'))
    .where('event.id', 'in', db.selectFrom('productionEvent').select('id').where('id', '>', productionEvent))
    .groupBy(['made.id', 'made.createdAt'])
    .execute();
  const [operationIds, work, takeIds] = [new Set<number>(), [] as Span[], [] as number[]];
  for (const some of batches(orders)) {
    const byId = new Map(some.map((order) => [order.id, order]));
    const steps = db.selectFrom('orderStep').select(['orderId', 'operationId']);
    for (const { orderId, operationId } of await steps.where('orderId', 'in', [...byId.keys()]).execute()) {
      if (operationId === null) continue;
      operationIds.add(operationId);
      // A corrected report no longer says when it was, but the takes that it explained do.
      const order = byId.get(orderId);
      if (order?.isCorrected) {
        const inferred = sql<{ id: number }>`select "takeId" as id from "usageTake"
          where "operationId" = ${operationId} and at >= ${order.createdAt - reach} and inferred = 1`;
        takeIds.push(...(await idsOf(db, inferred)));
      }
    }
    const reports = await db
      .selectFrom('outputReport')
      .select(['orderId', 'startAt as from', 'endAt as until', 'bookedAt', 'voidedAt', 'version'])
      .where('orderId', 'in', [...byId.keys()])
      .where('dispatchId', 'is', null)
      .execute();
    for (const report of reports) {
      const { since = 0, isCorrected } = byId.get(report.orderId) ?? {};
      if ((report.voidedAt ?? report.bookedAt) >= since || (isCorrected && report.version > 0)) work.push(report);
    }
  }
  return { operationIds, takeIds: [...takeIds, ...(await doubtfulTakesAround(db, work))] };
}

/** The takes to look at again, and the operations whose output has changed. */
export async function bookedSince(db: Db, marks: Marks) {
  const { operationIds, takeIds } = await changedOutput(db, marks);
  return { operationIds, takeIds: [...new Set([...takeIds, ...(await movedTakes(db, marks))])].sort((a, b) => a - b) };
}
