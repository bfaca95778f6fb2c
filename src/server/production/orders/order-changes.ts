import type { Updateable } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { productionOrderStatus } from '@shared/production/flow';
import type { orderActions } from '@shared/production/order-actions';
import { betweenOperations, openQueues } from '@shared/production/quantities';
import type { Work } from '@server/core/context';
import { findReference } from '@server/core/db/history';
import { saveEdit } from '@server/core/db/rows';
import type { Row, Tables } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { nextNumber } from '@server/system/numbering/next-numbers';
import {
  announceToWorkshops,
  lockOrder,
  recordEvent,
  requireAllowed,
  stepsOf,
  type ProductionOrder,
} from '../order-access';

type WithReason = Parsed<typeof orderActions.pause>;

const save = ({ tx }: Work, { id }: ProductionOrder, values: Updateable<Tables['productionOrder']>) =>
  saveEdit(tx, 'productionOrder', { id }, values);

async function copyOperations({ tx }: Work, { id: orderId, partId }: ProductionOrder) {
  const operations = await tx
    .selectFrom('operation')
    .selectAll()
    .where('partId', '=', partId)
    .orderBy('sequence')
    .execute();
  await tx
    .insertInto('orderStep')
    .values(operations.map(({ id, partId: _partId, ...operation }) => ({ ...operation, orderId, operationId: id })))
    .execute();
  await tx
    .insertInto('stepMachine')
    .columns(['stepId', 'machineId'])
    .expression(
      tx
        .selectFrom('orderStep')
        .innerJoin('operationMachine', 'operationMachine.operationId', 'orderStep.operationId')
        .select(['orderStep.id', 'machineId'])
        .where('orderId', '=', orderId),
    )
    .execute();
}

/** The production order of a part request that has just been accepted, with the part's operations as they are now. */
export async function createOrder(work: Work, request: Row<'productionWorkOrder'>): Promise<ProductionOrder> {
  const { tx, now } = work;
  const { partId, customer, customerReference, quantity, dueDate, priority, orgId, originatorId, note } = request;
  const demand = { partId, customer, customerReference, quantity, dueDate, priority, orgId, originatorId, note };
  const order = await tx
    .insertInto('productionOrder')
    .values({ ...demand, workOrderId: request.id, code: await nextNumber(work, 'productionOrder'), createdAt: now })
    .returningAll()
    .executeTakeFirstOrThrow();
  await copyOperations(work, order);
  await recordEvent(work, order, 'accepted', { order: order.code });
  // With every operation at a supplier, there is nothing to plan.
  const status = await statusByPlans(work, order);
  if (status !== order.status)
    await tx.updateTable('productionOrder').set({ status }).where('id', '=', order.id).execute();
  return { ...order, status };
}

/**
 * Underway once every operation has a plan. One that a supplier does needs none. An order with output stays underway
 * when an operation is taken back from its supplier, so that the others can go on until that one is planned.
 */
export async function statusByPlans(work: Work, order: ProductionOrder) {
  const [{ tx }, { id }] = [work, order];
  const unplanned = await tx
    .selectFrom('orderStep')
    .select('id')
    .where('orderId', '=', id)
    .where('supplierId', 'is', null)
    .where('id', 'not in', tx.selectFrom('productionPlan').select('stepId').where('orderId', '=', id))
    .executeTakeFirst();
  return unplanned && !(await hasOutput(work, order)) ? productionOrderStatus.toPlan : productionOrderStatus.underway;
}

export const hasOutput = async ({ tx }: Work, { id }: ProductionOrder) =>
  !!(await tx
    .selectFrom('outputReport')
    .select('id')
    .where('orderId', '=', id)
    .where('voidedAt', 'is', null)
    .limit(1)
    .executeTakeFirst());

async function requireNothingOut({ tx }: Work, { id, code }: ProductionOrder) {
  const step = (await stepsOf(tx, id)).find(({ piecesOut }) => piecesOut > 0);
  if (step) throw new Refusal('outsource.error.piecesOut', { code, pieces: step.piecesOut, operation: step.name });
}

export async function finishOrder(work: Work, { id, reason }: Parsed<typeof orderActions.finish>) {
  const order = await lockOrder(work, id);
  requireAllowed(order, 'finish');
  await requireNothingOut(work, order);
  const { code, quantity, stocked } = order;
  const { inspect, reworked, stockIn } = openQueues(order, await stepsOf(work.tx, id));
  if (inspect + reworked + stockIn > 0)
    throw new Refusal('production.error.openQueues', { code, inspect, reworked, stockIn });
  if (!(await hasOutput(work, order))) throw new Refusal('production.error.nothingReported', { code });
  if (stocked < quantity && !reason)
    throw new Refusal('production.error.shortfall', { quantity, stocked }, { field: 'reason' });
  await save(work, order, { status: productionOrderStatus.finished, closedAt: work.now, closingReason: reason });
  const unfinished = betweenOperations(await stepsOf(work.tx, id));
  for (const pieces of unfinished) await recordEvent(work, order, 'leftUnfinished', pieces);
  await recordEvent(work, order, 'finished', { quantity, stocked }, reason);
  return { unfinished };
}

export async function reopenOrder(work: Work, { id, reason }: WithReason) {
  const order = await lockOrder(work, id);
  requireAllowed(order, 'reopen');
  await save(work, order, { status: await statusByPlans(work, order), closedAt: null, closingReason: '' });
  await recordEvent(work, order, 'reopened', {}, reason);
}

export async function pauseOrder(work: Work, { id, reason }: WithReason) {
  const order = await lockOrder(work, id);
  requireAllowed(order, 'pause');
  await save(work, order, { status: productionOrderStatus.paused });
  await recordEvent(work, order, 'paused', {}, reason);
}

export async function resumeOrder(work: Work, { id }: { id: number }) {
  const order = await lockOrder(work, id);
  requireAllowed(order, 'resume');
  await save(work, order, { status: await statusByPlans(work, order) });
  await recordEvent(work, order, 'resumed');
}

export async function cancelOrder(work: Work, { id, reason }: WithReason) {
  const order = await lockOrder(work, id);
  requireAllowed(order, 'cancel');
  await requireNothingOut(work, order);
  if (await hasOutput(work, order)) throw new Refusal('production.error.hasOutput', { code: order.code });
  await save(work, order, { status: productionOrderStatus.cancelled, closedAt: work.now, closingReason: reason });
  await recordEvent(work, order, 'cancelled', {}, reason);
}

export async function removeOrder(work: Work, { id }: { id: number }) {
  const { tx } = work;
  const order = await lockOrder(work, id);
  requireAllowed(order, 'remove');
  await requireNothingOut(work, order);
  if (await findReference(work, 'productionOrder', id))
    throw new Refusal('production.error.hasBookings', { code: order.code });
  await announceToWorkshops(work, order);
  await tx.deleteFrom('productionOrder').where('id', '=', id).execute();
  // A cancelled order is not wanted any more, so its part request does not come back into the queue.
  const status = order.status === productionOrderStatus.cancelled ? 'withdrawn' : 'waiting';
  await saveEdit(tx, 'productionWorkOrder', { id: order.workOrderId }, { status });
  await recordEvent(work, order, 'removed', { order: order.code });
}
