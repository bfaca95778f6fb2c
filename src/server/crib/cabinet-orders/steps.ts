// The steps that all four types share.
import type { Parsed } from '@shared/core/api/route';
import type { orderSteps } from '@shared/crib/order-steps';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { personActedFor } from '@server/system/users/person';
import { requireTwoPeople } from './hand-over';
import { chosenReceiver } from './open-order';
import { advance, announce, freshCode, type CabinetOrder } from './order';
import { lineDone, linesWithPlans } from './order-list';
import { releaseOrder } from './release';

type Input<Step extends keyof typeof orderSteps> = Parsed<(typeof orderSteps)[Step]>;

export const acceptOrder = (work: Work, { id }: Input<'accept'>) => advance(work, id, 'accept');
export const startOrder = (work: Work, { id }: Input<'start'>) => advance(work, id, 'start');

/** The new receiver has to accept it, and the former one's pick list no longer opens it. */
export const reassignOrder = (work: Work, { id, receiverId }: Input<'reassign'>) =>
  advance(work, id, 'reassign', async (order) => {
    const { nickName: person } = await chosenReceiver(work, receiverId);
    if (receiverId === order.receiverId)
      throw new Refusal('workOrder.error.sameReceiver', { person }, { field: 'receiverId' });
    if (order.type === 'handOver') requireTwoPeople(order.holderId, receiverId);
    if (order.type === 'replace' && order.holderId !== receiverId) await personActedFor(work, order.holderId);
    announce(work, order);
    return { subject: person, changes: { receiverId, ...freshCode(work) } };
  });

/** A replacement or a handover was flagged at the step where it fell short. */
async function fellShort({ tx }: Work, { id, type }: CabinetOrder) {
  if (type === 'replace' || type === 'handOver') return false;
  const lines = linesWithPlans(tx).select('line.id').where('line.workOrderId', '=', id);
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
  advance(work, id, 'renewCode', () => ({ changes: freshCode(work) }));
