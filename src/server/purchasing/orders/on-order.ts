// What is on order. The SQL is for a query that has `purchaseOrder`, and its lines as `line`.
import { sql, type SqlBool } from 'kysely';
import { formatDate } from '@shared/core/time';
import { unitPricesPerFen } from '@shared/core/unit-prices';
import { awaitedStatuses, unfinishedStatuses } from '@shared/purchasing/order-flow';
import type { Reading, RequestContext } from '@server/core/context';
import type { Db } from '@server/core/db/schema';

export const orderLines = (db: Db) =>
  db.selectFrom('purchaseOrderLine as line').innerJoin('purchaseOrder', 'purchaseOrder.id', 'line.purchaseOrderId');

export const openPieces = sql<number>`(line.quantity - line.received - line."closedShort")`;
/** As `amountOf` rounds it. */
export const lineAmount = sql<number>`((line.quantity * line.price + ${sql.lit(unitPricesPerFen / 2)}) / ${sql.lit(unitPricesPerFen)})`;
export const promisedDay = sql<string | null>`coalesce(line."promisedOn", "purchaseOrder"."promisedOn")`;
export const isAwaited = sql<SqlBool>`("purchaseOrder".status in (${sql.join(awaitedStatuses.map((one) => sql.lit(one)))}) and ${openPieces} > 0)`;

/** From the day after the promised one. */
export const isOverdue = ({ now, settings }: Pick<RequestContext, 'now' | 'settings'>) =>
  sql<SqlBool>`(${isAwaited} and ${promisedDay} < ${formatDate(now, settings.timeZone)})`;

/** By product: what placed orders still await, and what is in drafts or awaits approval. */
export async function onOrderOf(db: Db) {
  const rows = await orderLines(db)
    .select([
      'line.productId',
      sql<number>`sum(case when ${isAwaited} then ${openPieces} else 0 end)`.as('onOrder'),
      sql<number>`sum(case when ${isAwaited} then 0 else ${openPieces} end)`.as('drafted'),
    ])
    .where('purchaseOrder.status', 'in', unfinishedStatuses)
    .groupBy('line.productId')
    .execute();
  return new Map(rows.map(({ productId, ...pieces }) => [productId, pieces]));
}

/** The same `onOrder`, for the query's `product`. */
export const piecesOnOrder = () => sql<number>`(select coalesce(sum(${openPieces}), 0)
  from "purchaseOrderLine" as line join "purchaseOrder" on "purchaseOrder".id = line."purchaseOrderId"
  where line."productId" = product.id and ${isAwaited})`;

export async function awaitedDeliveries({ db, now, settings }: Reading, productIds: readonly number[]) {
  // A line that a delivery added has no day at all, when a replacement for it is awaited.
  const dueOn = sql<string>`coalesce(${promisedDay}, line."expectedOn", ${formatDate(now, settings.timeZone)})`;
  const rows = await orderLines(db)
    .select(['line.productId', 'line.purchaseOrderId', 'code as purchaseOrderCode', openPieces.as('quantity')])
    .select([promisedDay.as('promisedOn'), dueOn.as('dueOn')])
    .where(isAwaited)
    .where(sql<SqlBool>`line."productId" in (${sql.join(productIds.map((id) => sql.lit(id)))})`)
    .orderBy('dueOn')
    .orderBy('line.id')
    .execute();
  return rows.map(({ promisedOn, ...row }) => Object.assign(row, { promised: promisedOn !== null }));
}
