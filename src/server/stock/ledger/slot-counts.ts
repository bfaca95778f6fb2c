// The only code that changes a slot's quantities.
import { sql } from 'kysely';
import { roomIn } from '@shared/stock/slot-figures';
import { slotAccepts } from '@shared/stock/slots';
import { isStock, toolStatuses } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { lockSlot, ownerOfSlot, slotLabel, type Slot } from '../slots/slot-access';
import { endOfSecond, lowestBalance } from './balance';
import { slotIdOf, type Position } from './position';
import { updateRows } from './writes';

type Counts = Partial<Pick<Slot, 'held' | 'onHand' | 'frozen' | 'planned' | 'reserved'>>;

async function saveCounts({ tx, changed }: Work, slot: Slot, counts: Counts) {
  await updateRows(tx, 'slot', [slot.id], counts);
  changed('stock', ownerOfSlot(slot));
}

function requireRoom(slot: Slot, wanted: number) {
  const room = roomIn(slot);
  if (wanted > room) throw new Refusal('slot.error.noRoom', { slot: slotLabel(slot), room, wanted });
}

/** Raises or lowers what a slot awaits. The plan's own row is the caller's to keep in step. */
export async function changePlanned(work: Work, slotId: number, change: number) {
  const slot = await lockSlot(work.tx, slotId);
  requireRoom(slot, change);
  await saveCounts(work, slot, { planned: slot.planned + change });
}

/** Raises or lowers how many of a slot's unused tools are frozen. */
export async function changeFrozen(work: Work, slotId: number, change: number) {
  const slot = await lockSlot(work.tx, slotId);
  await saveCounts(work, slot, { frozen: slot.frozen + change });
}

/** Keeps room in a slot for a work order. That order's moves into the slot use it up. */
export async function reserveRoom(work: Work, workOrderId: number, slotId: number, quantity: number) {
  const slot = await lockSlot(work.tx, slotId);
  requireRoom(slot, quantity);
  await work.tx
    .insertInto('slotReservation')
    .values({ slotId, workOrderId, quantity })
    .onConflict((conflict) =>
      conflict
        .columns(['slotId', 'workOrderId'])
        .doUpdateSet({ quantity: sql`"slotReservation".quantity + ${quantity}` }),
    )
    .execute();
  await saveCounts(work, slot, { reserved: slot.reserved + quantity });
}

/** Gives up whatever room and tools a work order still has reserved. */
export async function releaseReservations(work: Work, workOrderId: number) {
  const { tx } = work;
  await tx.updateTable('tool').set({ reservedFor: null }).where('reservedFor', '=', workOrderId).execute();
  const rooms = await tx.deleteFrom('slotReservation').where('workOrderId', '=', workOrderId).returningAll().execute();
  for (const { slotId, quantity } of rooms.filter((room) => room.quantity > 0).sort((a, b) => a.slotId - b.slotId)) {
    const slot = await lockSlot(tx, slotId);
    await saveCounts(work, slot, { reserved: slot.reserved - quantity });
  }
}

async function consumeReservation({ tx }: Work, slot: Slot, workOrderId: number | null, wanted: number) {
  if (workOrderId === null || slot.reserved === 0) return 0;
  const key = { slotId: slot.id, workOrderId };
  const kept = await tx
    .selectFrom('slotReservation')
    .select('quantity')
    .where((eb) => eb.and(key))
    .executeTakeFirst();
  if (!kept) return 0;
  const used = Math.min(kept.quantity, wanted);
  await tx
    .updateTable('slotReservation')
    .set({ quantity: kept.quantity - used })
    .where((eb) => eb.and(key))
    .execute();
  return used;
}

/** A load that a count has seen is in the figure that a later plan was made from, so it leaves that plan alone. */
async function servesPlan({ tx }: Work, slot: Slot, { isLoad, wasCounted, occurredAt }: Flow) {
  if (!isLoad || slot.planned === 0) return false;
  if (!wasCounted || occurredAt == null) return true;
  const { createdAt } = await tx
    .selectFrom('fillPlan')
    .select('createdAt')
    .where((eb) => eb.and({ slotId: slot.id, status: 'open' }))
    .executeTakeFirstOrThrow();
  return createdAt <= endOfSecond(occurredAt);
}

async function consumePlan({ tx, now }: Work, slot: Slot, wanted: number) {
  const planUsed = Math.min(slot.planned, wanted);
  const plan = await tx
    .updateTable('fillPlan')
    .set((eb) => ({ loaded: eb('loaded', '+', planUsed) }))
    .set(planUsed === slot.planned ? { status: 'done', closedAt: now } : { status: 'open' })
    .where((eb) => eb.and({ slotId: slot.id, status: 'open' }))
    .returning('id')
    .executeTakeFirstOrThrow();
  return { planId: plan.id, planUsed };
}

interface Flow {
  productId: number;
  quantity: number;
  from: Position | undefined;
  to: Position;
  /** A load uses up the slot's plan first. */
  isLoad: boolean;
  workOrderId: number | null;
  wasCounted?: boolean;
  /** A slip's time. */
  occurredAt?: number | null;
}

/** The slot may have been refilled since, and is then over its maximum until the slips for its takes are entered too. */
async function hadRoomSince({ tx }: Work, slot: Slot, { productId, quantity, to, occurredAt }: Flow) {
  if (occurredAt == null || !isStock(to.status) || quantity <= roomIn(slot)) return false;
  const lowest = await lowestBalance(tx, productId, to, occurredAt);
  return lowest + quantity + slot.planned + slot.reserved <= slot.maxQty;
}

/** Counts tools out of one slot and into another, if that one is meant for them and has room. */
export async function countInSlots(work: Work, flow: Flow) {
  const { productId, quantity, from, to, workOrderId, wasCounted } = flow;
  const unused = (position: Position | undefined) => (position?.status === 'unused' ? quantity : 0);
  const [fromId, toId] = [slotIdOf(from), slotIdOf(to)];
  const stays = fromId !== null && fromId === toId;
  const locked = new Map<number | null, Slot>();
  for (const id of [...new Set([fromId, toId])].filter((one) => one !== null).sort((a, b) => a - b))
    locked.set(id, await lockSlot(work.tx, id));
  const [source, target] = [locked.get(fromId), locked.get(toId)];
  let plan: { planId: number | null; planUsed: number } = { planId: null, planUsed: 0 };

  if (target && !wasCounted && !slotAccepts(target, productId, to.status)) {
    const status = { key: toolStatuses.label(to.status) };
    throw new Refusal('slot.error.unsuitable', { slot: slotLabel(target), status });
  }
  if (source) {
    const onHand = source.onHand - unused(from) + (stays ? unused(to) : 0);
    await saveCounts(work, source, { held: source.held - (stays ? 0 : quantity), onHand });
  }
  if (target && !stays) {
    if (await servesPlan(work, target, flow)) plan = await consumePlan(work, target, quantity);
    const reservedUsed = await consumeReservation(work, target, workOrderId, quantity - plan.planUsed);
    const awaited = { planned: target.planned - plan.planUsed, reserved: target.reserved - reservedUsed };
    const filled = { ...target, ...awaited };
    if (!wasCounted && !(await hadRoomSince(work, filled, flow))) requireRoom(filled, quantity);
    await saveCounts(work, target, { held: target.held + quantity, onHand: target.onHand + unused(to), ...awaited });
  }
  return { ...plan, stockOrgId: (target ?? source)?.stockOrgId };
}

/** A slot is blocked for as long as a wrong item lies in it, or is set aside for it. */
export async function reviewBlocks({ tx, changed }: Work, slotIds: (number | null)[], planIds: (number | null)[]) {
  const plans = [...new Set(planIds)].filter((id) => id !== null);
  const planned =
    plans.length > 0 ? await tx.selectFrom('fillPlan').select('slotId').where('id', 'in', plans).execute() : [];
  const ids = [...new Set([...slotIds, ...planned.map(({ slotId }) => slotId)])].filter((id) => id !== null);
  if (ids.length === 0) return;
  const blocked = sql<number>`case when exists (
    select 1 from tool left join "fillPlan" on "fillPlan".id = tool."planId"
    where tool.status = 'replenishmentMistake'
      and ((tool.place = 'slot' and tool."placeId" = slot.id) or "fillPlan"."slotId" = slot.id)
  ) then 1 else 0 end`;
  await tx.updateTable('slot').set({ blocked }).where('id', 'in', ids).execute();
  changed('stock');
}
