// The steps that all four types share.
import type { Parsed } from '@shared/core/api/route';
import type { orderSteps } from '@shared/crib/order-steps';
import type { Work } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { dropFill } from '@server/stock/fills/fills';
import { releaseReservations } from '@server/stock/ledger/claims';
import { moveTools } from '@server/stock/ledger/move';
import { personActedFor } from '@server/system/users/person';
import { requireTwoPeople } from './hand-over';
import { advance, announce, chosenReceiver, documentOf, linesOf, newQrCode, type CabinetOrder } from './order';
import { lineDone, linesWithFills } from './order-list';
import { passToSupplier } from './supplier-refills';

/** Leaves nothing planned or reserved. It refuses nothing, so an order can always be closed. */
async function releaseOrder(work: Work, order: CabinetOrder) {
  const { tx } = work;
  const lines = await linesOf(tx, order);
  const productIds = lines.flatMap(({ productId }) => productId ?? []);
  await lockRows(tx, 'product', productIds);
  for (const { planId } of lines) if (planId !== null) await dropFill(work, planId);

  // A frozen deposit cannot move. It stays the giver's.
  const deposits = await tx
    .selectFrom('tool')
    .selectAll()
    .where((eb) => eb.and({ reservedFor: order.id, status: 'personalStorage', frozen: 0 }))
    .orderBy('id')
    .execute();
  const to = { status: 'publicStorage' } as const;
  await moveTools(work, deposits, { action: 'release', to, holderId: order.holderId, document: documentOf(order) });
  await releaseReservations(work, order.id);
  work.changed('stock', { orgId: order.orgId });
}

type Input<Step extends keyof typeof orderSteps> = Parsed<(typeof orderSteps)[Step]>;

export const acceptOrder = (work: Work, { id }: Input<'accept'>) => advance(work, id, 'accept');
export const startOrder = (work: Work, { id }: Input<'start'>) => advance(work, id, 'start');

/** The new receiver has to accept it or pick its deposit up, and the former one's pick list no longer opens it. */
export const reassignOrder = (work: Work, { id, receiverId }: Input<'reassign'>) =>
  advance(work, id, 'reassign', async (order) => {
    const { nickName: person, supplierId } = await chosenReceiver(work, receiverId, order.type);
    if (receiverId === order.receiverId)
      throw new Refusal('workOrder.error.sameReceiver', { person }, { field: 'receiverId' });
    if (order.type === 'handOver') requireTwoPeople(order.holderId, receiverId);
    if (order.type === 'replace' && order.holderId !== receiverId) await personActedFor(work, order.holderId);
    if (supplierId) await passToSupplier(work, order, supplierId);
    announce(work, order);
    return { subject: person, changes: { receiverId, ...newQrCode(work) } };
  });

/** A replacement or a handover was flagged at the step where it fell short. */
async function fellShort({ tx }: Work, { id, type }: CabinetOrder) {
  if (type === 'replace' || type === 'handOver') return false;
  const lines = linesWithFills(tx).select('line.id').where('line.workOrderId', '=', id);
  return !!(await lines.whereRef('line.quantity', '>', lineDone).executeTakeFirst());
}

export const finishOrder = (work: Work, { id }: Input<'finish'>) =>
  advance(work, id, 'finish', async (order) => {
    await releaseOrder(work, order);
    return { mismatch: (await fellShort(work, order)) && { cause: 'shortfall' } };
  });

export const cancelOrder = (work: Work, { id }: Input<'cancel'>) =>
  advance(work, id, 'cancel', async (order) => {
    await releaseOrder(work, order);
    return {};
  });

export const terminateOrder = (work: Work, { id, reason }: Input<'terminate'>) =>
  advance(work, id, 'terminate', async (order) => {
    await releaseOrder(work, order);
    return { note: reason };
  });

export const settleOrder = (work: Work, { id }: Input<'settle'>) =>
  advance(work, id, 'settle', ({ code, abnormalCause }) => {
    if (abnormalCause) throw new Refusal('workOrder.error.abnormal', { code });
    return { changes: { settledAt: work.now } };
  });

export const flagOrder = (work: Work, { id, reason }: Input<'flag'>) =>
  advance(work, id, 'flag', ({ code, abnormalCause }) => {
    if (abnormalCause) throw new Refusal('workOrder.error.alreadyFlagged', { code });
    return { cause: 'byHand', note: reason, changes: { abnormalCause: 'byHand', abnormalNote: reason } };
  });

export const clearOrderFlag = (work: Work, { id, note }: Input<'clearFlag'>) =>
  advance(work, id, 'clearFlag', ({ code, abnormalCause }) => {
    if (!abnormalCause) throw new Refusal('workOrder.error.notFlagged', { code });
    return { note, changes: { abnormalCause: null, abnormalNote: '' } };
  });

export const renewOrderCode = (work: Work, { id }: Input<'renewCode'>) =>
  advance(work, id, 'renewCode', () => ({ changes: newQrCode(work) }));
