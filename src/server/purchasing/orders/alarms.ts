// An order has an alarm while it awaits approval, and while a promised day has passed with pieces still open.
import { sql } from 'kysely';
import { endAlarm, ongoing, raiseAlarm, restateAlarm, type Condition } from '@server/alarms/episodes';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import type { AlarmReview } from '@server/system/alarms';
import { isOverdue, openPieces, orderLines, promisedDay } from './on-order';
import type { PurchaseOrder } from './tables';

declare module '@server/system/alarms' {
  interface AlarmFacts {
    orderToApprove: { supplier: string; buyer: string };
    deliveryOverdue: { supplier: string; pieces: number; promisedOn: string };
  }
}

export async function reviewOrderAlarms(work: Work, { id, code, status, supplierId, buyerName }: PurchaseOrder) {
  const { name: supplier } = found(await findRow(work.tx, 'supplier', supplierId));
  const { pieces, promisedOn } = await orderLines(work.tx)
    .select([sql<number>`sum(${openPieces})`.as('pieces'), sql<string | null>`min(${promisedDay})`.as('promisedOn')])
    .where('purchaseOrder.id', '=', id)
    .where(isOverdue(work))
    .executeTakeFirstOrThrow();

  async function follow(condition: Condition, holds: boolean) {
    if (!holds) return endAlarm(work, condition.kind, id);
    const named = { ...condition, subject: id, objectName: code };
    await raiseAlarm(work, named);
    await restateAlarm(work, named);
  }
  await follow({ kind: 'orderToApprove', facts: { supplier, buyer: buyerName } }, status === 'awaitingApproval');
  await follow({ kind: 'deliveryOverdue', facts: { supplier, pieces, promisedOn: promisedOn ?? '' } }, !!promisedOn);
}

export const reviewDeliveries: AlarmReview = async (services, step) => {
  const db = services.database.reader;
  const present = { now: services.clock(), settings: await services.settings() };
  const late = await orderLines(db).select('purchaseOrder.id').where(isOverdue(present)).orderBy('line.id').execute();
  const alarmed = await ongoing(db).select('subject').where('kind', '=', 'deliveryOverdue').execute();
  for (const id of new Set([...late.map((one) => one.id), ...alarmed.map(({ subject }) => Number(subject))]))
    await step(async (work) => reviewOrderAlarms(work, await lockRow(work.tx, 'purchaseOrder', id)));
};
