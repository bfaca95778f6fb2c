// What sending and receiving share. A dispatch changes only while its order is locked.
import type { Updateable } from 'kysely';
import type { Work } from '@server/core/context';
import { findRow, saveEdit } from '@server/core/db/rows';
import type { Row, Tables } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { lockOrder } from '../order-access';
import { clockSlack } from '../output/report-checks';
import { reviewDispatch } from './overdue';

export type Dispatch = Row<'dispatch'>;

/** A dispatch that is not voided, as it is once its order is locked. `named` is how the order's timeline names it. */
export async function lockDispatch(work: Work, id: number) {
  const { tx } = work;
  const order = await lockOrder(work, found(await findRow(tx, 'dispatch', id)).orderId);
  const dispatch = found(await findRow(tx, 'dispatch', id));
  const { code, sentAt, supplierId } = found(await findRow(tx, 'dispatchNote', dispatch.noteId));
  if (dispatch.voidedAt !== null) throw new Refusal('outsource.error.voided', { code });
  const supplier = found(await findRow(tx, 'supplier', supplierId)).name;
  const operation = found(await findRow(tx, 'orderStep', dispatch.stepId)).name;
  return { order, dispatch, sentAt, named: { code, supplier, operation } };
}

export async function addPiecesOut({ tx }: Work, stepId: number, pieces: number) {
  await tx
    .updateTable('orderStep')
    .set((eb) => ({ piecesOut: eb('piecesOut', '+', pieces) }))
    .where('id', '=', stepId)
    .execute();
}

/** Keeps the operation's pieces out, and the dispatch's alarm, in step with it. */
export async function saveDispatch(work: Work, dispatch: Dispatch, values: Updateable<Tables['dispatch']>) {
  await saveEdit(work.tx, 'dispatch', { id: dispatch.id }, values);
  await addPiecesOut(work, dispatch.stepId, (values.piecesOut ?? dispatch.piecesOut) - dispatch.piecesOut);
  await reviewDispatch(work, dispatch.id);
}

/** Late paper gives its own time, which must have come. */
export function checkedTime(work: Work, given: number | undefined, field: string) {
  const time = given ?? work.now;
  if (time > work.now + clockSlack) throw new Refusal('outsource.error.inFuture', {}, { field });
  return Math.min(time, work.now);
}
