// An event that names a cabinet order is that order's next step, taken by the person at the cabinet.
import type { SlotEvent } from '@shared/cabinet-link/protocol';
import { orderSteps, replaceReason } from '@shared/crib/order-steps';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { depositForHandOver, pickUpHandOver } from '@server/crib/cabinet-orders/hand-over';
import { linesOf, type CabinetOrder } from '@server/crib/cabinet-orders/order';
import { depositOldTool, takeNewTool } from '@server/crib/cabinet-orders/replace';
import { loadLine } from '@server/crib/cabinet-orders/replenish';
import { slotLabel } from '@server/stock/slots/slot-access';
import { requireSomeone, type EventContext } from './stock-events';
import { asPerson } from './subjects';

async function loadOrderLine(work: Work, order: CabinetOrder, event: Extract<SlotEvent, { type: 'load' }>) {
  const line = (await linesOf(work.tx, order)).find(({ slotId }) => slotId === event.slot);
  if (!line) return;
  const storeroomId = event.storeroom ?? (await findRow(work.tx, 'fillPlan', line.planId ?? 0))?.storeroomId ?? null;
  const { quantity, codes, batch } = event;
  const source = storeroomId ? 'storeroom' : 'supplier';
  await loadLine(work, { id: order.id, lineId: line.id, quantity, codes, source, storeroomId, batch: batch ?? '' });
}

/** An old tool that was used up has no slot to go into, and so no event. */
async function takeReplacement(work: Work, order: CabinetOrder) {
  await takeNewTool(work, order);
  const [line] = await linesOf(work.tx, order);
  if (line?.oldSlotId === null) await depositOldTool(work, { id: order.id, missing: false });
}

function takeStep(work: Work, order: CabinetOrder, event: SlotEvent) {
  if (event.type === 'load') return loadOrderLine(work, order, event);
  if (event.type === 'park') return depositForHandOver(work, order);
  if (event.type === 'take') return (order.type === 'handOver' ? pickUpHandOver : takeReplacement)(work, order);
  const reason = replaceReason.safeParse(event.reason).data;
  return depositOldTool(work, { id: order.id, reason, oldCode: event.codes?.[0], missing: false });
}

/** How many tools the order has moved into or out of a slot so far. */
async function movedAt({ tx }: Work, orderId: number, slotId: number) {
  const { moved } = await tx
    .selectFrom('movement')
    .select(({ fn }) => fn.sum<number | null>('quantity').as('moved'))
    .where((eb) => eb.and({ documentKind: 'workOrder', documentId: orderId }))
    .where('action', 'in', ['take', 'takeAgain', 'return', 'park', 'load'])
    .where((eb) =>
      eb.and({ fromPlace: 'slot', fromPlaceId: slotId }).or(eb.and({ toPlace: 'slot', toPlaceId: slotId })),
    )
    .executeTakeFirstOrThrow();
  return moved ?? 0;
}

export async function bookOrderEvent(
  work: Work,
  orderId: number,
  event: SlotEvent,
  { slot, userId, occurredAt }: EventContext,
) {
  if (!(await findRow(work.tx, 'workOrder', orderId))) throw new Refusal('workOrder.error.codeUnknown');
  const order = await lockRow(work.tx, 'workOrder', orderId);
  const before = await movedAt(work, orderId, slot.id);
  // The steps take no time argument, so a late event runs them with `now` set to when it occurred.
  const then =
    occurredAt === null ? work : { ...work, now: occurredAt, late: { happenedAt: occurredAt, enteredAt: work.now } };
  await takeStep(await asPerson(then, requireSomeone(userId), orderSteps.load), order, event);
  const expected = (await movedAt(work, orderId, slot.id)) - before;
  if (expected !== event.quantity) {
    const facts = { code: order.code, slot: slotLabel(slot), expected, quantity: event.quantity };
    throw new Refusal('cabinetEvent.error.notAsOrdered', facts);
  }
}
