import type { Parsed } from '@shared/core/api/route';
import type { newOrders } from '@shared/crib/new-orders';
import { openCabinetOrderStatuses } from '@shared/crib/order-flow';
import type { orderSteps } from '@shared/crib/order-steps';
import { roomIn } from '@shared/stock/slot-figures';
import type { Work } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { reserveRoom } from '@server/stock/ledger/claims';
import { moveTools } from '@server/stock/ledger/move';
import { chosenStoreroom } from '@server/stock/ledger/piles';
import { inSlot, inStoreroom, type Place, type Tool } from '@server/stock/ledger/position';
import { holdsReturns, lockSlot, lockVisibleSlot, slotLabel, type Slot } from '@server/stock/slots/slot-access';
import {
  addLines,
  advance,
  chosenReturnSlot,
  documentOf,
  lineOf,
  openOrder,
  requireInCabinet,
  requireLines,
  requireReturnSlot,
  saveLine,
  stateOf,
  withOrderAuthority,
  type CabinetOrder,
} from './order';

/** The slots that an open collection has yet to empty. */
export const awaitingCollection = (db: Db) =>
  db
    .selectFrom('workOrderLine as line')
    .innerJoin('workOrder', 'workOrder.id', 'line.workOrderId')
    .where('workOrder.type', '=', 'collect')
    .where('workOrder.status', 'in', openCabinetOrderStatuses)
    .where('line.done', '=', 0)
    .select('line.slotId');

const toolsIn = (db: Db, slotIds: number[]) =>
  db.selectFrom('tool').where('place', '=', 'slot').where('placeId', 'in', slotIds);

async function lockFullSlot(work: Work, id: number) {
  const field = 'lines';
  const slot = await lockVisibleSlot(work, id);
  requireReturnSlot(slot, field);
  const params = { slot: slotLabel(slot) };
  if (slot.held === 0) throw new Refusal('workOrder.error.nothingToCollect', params, { field });
  const other = await awaitingCollection(work.tx).select('code').where('line.slotId', '=', id).executeTakeFirst();
  if (other) throw new Refusal('workOrder.error.alreadyOnOrder', { ...params, code: other.code }, { field });
  return slot;
}

async function reserveForScrap(work: Work, order: CabinetOrder, scrapSlotId: number, slotIds: number[]) {
  const { count } = await toolsIn(work.tx, slotIds)
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('status', '=', 'scrap')
    .executeTakeFirstOrThrow();
  await reserveRoom(work, order.id, scrapSlotId, count);
}

export async function orderCollection(work: Work, { cabinetId, lines, ...heading }: Parsed<typeof newOrders.collect>) {
  requireLines(lines);
  await chosenStoreroom(work, heading.storeroomId);
  const { scrapSlotId } = heading;
  const slotIds = lines.map(({ slotId }) => slotId).sort((a, b) => a - b);
  const slots: Slot[] = [];
  for (const id of slotIds) slots.push(await lockFullSlot(work, id));
  requireInCabinet(slots, cabinetId);
  const field = 'scrapSlotId';
  if (scrapSlotId && slotIds.includes(scrapSlotId)) throw new Refusal('workOrder.error.slotTwice', {}, { field });
  if (scrapSlotId) await chosenReturnSlot(work, scrapSlotId, field);

  const order = await openOrder(work, slots, { ...heading, type: 'collect' });
  if (scrapSlotId) await reserveForScrap(work, order, scrapSlotId, slotIds);
  await addLines(
    work,
    order,
    slots.map(({ id, held }) => ({ slotId: id, quantity: held })),
  );
  return stateOf(order);
}

async function lockContents({ tx }: Work, slotId: number) {
  const present = await toolsIn(tx, [slotId]).select('productId').distinct().execute();
  const productIds = present.map(({ productId }) => productId);
  await lockRows(tx, 'product', productIds);
  const tools = await toolsIn(tx, [slotId]).selectAll().orderBy('id').execute();
  // A tool of another product that has just come in is not locked, so it waits for the next round.
  return tools.filter((tool) => productIds.includes(tool.productId) && !tool.frozen);
}

/** What the order has reserved in its scrap slot, and what is free there. A closed slot takes nothing. */
async function roomForScrap({ tx }: Work, { id, scrapSlotId }: CabinetOrder) {
  if (scrapSlotId === null) return 0;
  const usable = await tx
    .selectFrom('slot')
    .innerJoin('cabinet', 'cabinet.id', 'slot.cabinetId')
    .select('slot.id')
    .where((eb) => eb.and({ 'slot.id': scrapSlotId, 'slot.enabled': 1, 'slot.retired': 0, 'cabinet.enabled': 1 }))
    .where(holdsReturns)
    .executeTakeFirst();
  if (!usable) return 0;
  const slot = await lockSlot(tx, scrapSlotId);
  const kept = await tx
    .selectFrom('slotReservation')
    .select('quantity')
    .where((eb) => eb.and({ slotId: scrapSlotId, workOrderId: id }))
    .executeTakeFirst();
  return roomIn({ ...slot, reserved: slot.reserved - (kept?.quantity ?? 0) });
}

async function carry(work: Work, order: CabinetOrder, tools: readonly Tool[], place: Place) {
  for (const [status, alike] of Map.groupBy(tools, (tool) => tool.status))
    await moveTools(work, alike, { action: 'collect', to: { status, ...place }, document: documentOf(order) });
}

/** Takes all that is in the slot now, also what came after the order was made. A frozen tool stays. */
export const collectLine = (work: Work, { id, lineId, counted, storeroomId }: Parsed<typeof orderSteps.collect>) =>
  advance(work, id, 'collect', async (order) => {
    const line = await lineOf(work.tx, order, lineId);
    const storeroom =
      storeroomId && storeroomId !== order.storeroomId
        ? await chosenStoreroom(work, storeroomId)
        : await chosenStoreroom(withOrderAuthority(work), order.storeroomId ?? 0);
    const tools = await lockContents(work, line.slotId);
    const slot = await lockSlot(work.tx, line.slotId);
    const subject = slotLabel(slot);
    requireReturnSlot(slot, 'lineId');
    if (tools.length === 0) throw new Refusal('workOrder.error.nothingToCollect', { slot: subject });

    const scrap = tools.filter(({ status }) => status === 'scrap').slice(0, await roomForScrap(work, order));
    const rest = tools.filter((tool) => !scrap.includes(tool));
    await carry(work, order, scrap, inSlot(order.scrapSlotId ?? 0));
    await carry(work, order, rest, inStoreroom(storeroom.id));
    await saveLine(work, line, { done: line.done + tools.length });

    const differs = counted != null && counted !== slot.held;
    const mismatch = differs && ({ cause: 'miscount', note: `${subject}: ${counted} / ${slot.held}` } as const);
    return { subject, quantity: tools.length, mismatch };
  });
