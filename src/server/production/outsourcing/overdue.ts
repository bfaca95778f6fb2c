// A dispatch is overdue from the day after its promised one, for as long as any of its pieces are out.
import { sql, type SqlBool } from 'kysely';
import { endAlarm, ongoing, raiseAlarm, restateAlarm } from '@server/alarms/episodes';
import type { RequestContext, Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { AlarmReview } from '@server/system/alarms';
import { todayOf } from '../figures';
import { ownerOf } from '../order-access';

/** Of the query's `dispatch`. */
export const isOverdue = (present: Pick<RequestContext, 'now' | 'settings'>) =>
  sql<SqlBool>`(dispatch."piecesOut" > 0 and dispatch."promisedOn" < ${todayOf(present)})`;

/** Raises the dispatch's alarm, brings it up to date, or ends it. */
export async function reviewDispatch(work: Work, id: number) {
  const late = await work.tx
    .selectFrom('dispatch')
    .innerJoin('dispatchNote as note', 'note.id', 'dispatch.noteId')
    .innerJoin('supplier', 'supplier.id', 'note.supplierId')
    .innerJoin('productionOrder', 'productionOrder.id', 'dispatch.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .select(['note.code', 'productionOrder.orgId', 'productionOrder.originatorId', 'dispatch.promisedOn'])
    .select(['supplier.name as supplier', 'productionOrder.code as order', 'part.name as part'])
    .select('dispatch.piecesOut as pieces')
    .where('dispatch.id', '=', id)
    .where(isOverdue(work))
    .executeTakeFirst();
  if (!late) return endAlarm(work, 'dispatchOverdue', id);

  const { code, supplier, order, part, pieces, promisedOn } = late;
  const facts = { supplier, order, part, pieces, promisedOn };
  const condition = { kind: 'dispatchOverdue', subject: id, objectName: code, ...ownerOf(late), facts } as const;
  await raiseAlarm(work, condition);
  await restateAlarm(work, condition);
}

export const reviewDispatches: AlarmReview = async (services, step) => {
  const db = services.database.reader;
  const present = { now: services.clock(), settings: await services.settings() };
  const overdue = await db.selectFrom('dispatch').select('id').where(isOverdue(present)).orderBy('id').execute();
  const alarmed = await ongoing(db).select('subject').where('kind', '=', 'dispatchOverdue').execute();
  for (const id of new Set([...overdue.map((one) => one.id), ...alarmed.map(({ subject }) => Number(subject))]))
    await step(async (work) => {
      const dispatch = await findRow(work.tx, 'dispatch', id);
      if (dispatch) await lockRow(work.tx, 'productionOrder', dispatch.orderId);
      await reviewDispatch(work, id);
    });
};
