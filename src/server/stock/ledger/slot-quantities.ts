// The only code that changes a slot's quantities.
import { sql } from 'kysely';
import { roomIn } from '@shared/stock/slot-figures';
import { slotAccepts } from '@shared/stock/slots';
import { isStock, toolStatuses } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { lockSlot, ownerOfSlot, slotLabel, type Slot } from '../slots/slot-access';
import { endOfSecond, lowestBalance } from './backdating';
import { slotIdOf, type Position, type Way } from './position';
import { updateRows } from './writes';

type Quantities = Partial<Pick<Slot, 'held' | 'onHand' | 'frozen' | 'planned' | 'reserved'>>;

export async function saveQuantities({ tx, changed }: Work, slot: Slot, counts: Quantities) {
  await updateRows(tx, 'slot', [slot.id], counts);
  changed('stock', ownerOfSlot(slot));
}

export function requireRoom(slot: Slot, wanted: number) {
  const room = roomIn(slot);
  if (wanted > room) throw new Refusal('slot.error.noRoom', { slot: slotLabel(slot), room, wanted });
}

/** Raises or lowers what a slot awaits. The fill's own row is the caller's to keep in step. */
export async function changePlanned(work: Work, slotId: number, change: number) {
  const slot = await lockSlot(work.tx, slotId);
  requireRoom(slot, change);
  await saveQuantities(work, slot, { planned: slot.planned + change });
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

export const openFillOf = (db: Db, slotId: number) =>
  db.selectFrom('fillPlan').selectAll().where('slotId', '=', slotId).where('status', '=', 'open').executeTakeFirst();

/** A late load does not use up a fill made after it, if a count came between: that fill allowed for the load already. */
async function usesUpFill({ tx }: Work, slot: Slot, { isLoad, wasCounted, occurredAt }: Flow) {
  if (!isLoad || slot.planned === 0) return false;
  if (!wasCounted || occurredAt == null) return true;
  return found(await openFillOf(tx, slot.id)).createdAt <= endOfSecond(occurredAt);
}

async function consumeFill({ tx, now }: Work, slot: Slot, wanted: number) {
  const planUsed = Math.min(slot.planned, wanted);
  const fill = await tx
    .updateTable('fillPlan')
    .set((eb) => ({ loaded: eb('loaded', '+', planUsed) }))
    .set(planUsed === slot.planned ? { status: 'done', closedAt: now } : { status: 'open' })
    .where((eb) => eb.and({ slotId: slot.id, status: 'open' }))
    .returning('id')
    .executeTakeFirstOrThrow();
  return { planId: fill.id, planUsed };
}

/** After a voided load, the slot awaits those tools again, unless its fill was given up or has a successor. */
export async function reopenFill(work: Work, fillId: number, unloaded: number): Promise<boolean> {
  const { tx } = work;
  const fill = await lockRow(tx, 'fillPlan', fillId);
  const revives = fill.status === 'done' && fill.workOrderId === null && !(await openFillOf(tx, fill.slotId));
  if (fill.status !== 'open' && !revives) return false;
  await changePlanned(work, fill.slotId, unloaded);
  const reopened = { status: 'open', closedAt: null, loaded: fill.loaded - unloaded } as const;
  await tx.updateTable('fillPlan').set(reopened).where('id', '=', fillId).execute();
  return true;
}

interface Flow extends Way {
  quantity: number;
  /** A load uses up the slot's fill first. */
  isLoad: boolean;
  workOrderId: number | null;
  wasCounted?: boolean;
  /** A slip's time. */
  occurredAt?: number | null;
}

/**
 * Whether a late load has fitted at some time since it happened. The slot may have been refilled since, and is then
 * over its maximum until the slips for its takes are entered too.
 */
async function hadRoomSince({ tx }: Work, slot: Slot, { productId, quantity, to, occurredAt }: Flow) {
  if (occurredAt == null || !isStock(to.status) || quantity <= roomIn(slot)) return false;
  const lowest = await lowestBalance(tx, productId, to, occurredAt);
  return lowest + quantity + slot.planned + slot.reserved <= slot.maxQty;
}

/** Subtracts tools from one slot and adds them to another, if that one is meant for them and has room. */
export async function updateSlotQuantities(work: Work, flow: Flow) {
  const { productId, quantity, from, to, workOrderId, wasCounted } = flow;
  const unused = (position: Position | undefined) => (position?.status === 'unused' ? quantity : 0);
  const [fromId, toId] = [slotIdOf(from), slotIdOf(to)];
  const stays = fromId !== null && fromId === toId;
  const locked = new Map<number | null, Slot>();
  for (const id of [...new Set([fromId, toId])].filter((one) => one !== null).sort((a, b) => a - b))
    locked.set(id, await lockSlot(work.tx, id));
  const [source, target] = [locked.get(fromId), locked.get(toId)];
  let fill: { planId: number | null; planUsed: number } = { planId: null, planUsed: 0 };

  if (target && !wasCounted && !slotAccepts(target, productId, to.status)) {
    const status = { key: toolStatuses.label(to.status) };
    throw new Refusal('slot.error.unsuitable', { slot: slotLabel(target), status });
  }
  if (source) {
    const onHand = source.onHand - unused(from) + (stays ? unused(to) : 0);
    await saveQuantities(work, source, { held: source.held - (stays ? 0 : quantity), onHand });
  }
  if (target && !stays) {
    if (await usesUpFill(work, target, flow)) fill = await consumeFill(work, target, quantity);
    const reservedUsed = await consumeReservation(work, target, workOrderId, quantity - fill.planUsed);
    const awaited = { planned: target.planned - fill.planUsed, reserved: target.reserved - reservedUsed };
    const filled = { ...target, ...awaited };
    if (!wasCounted && !(await hadRoomSince(work, filled, flow))) requireRoom(filled, quantity);
    await saveQuantities(work, target, {
      held: target.held + quantity,
      onHand: target.onHand + unused(to),
      ...awaited,
    });
  }
  return { ...fill, stockOrgId: (target ?? source)?.stockOrgId };
}

/** A slot is blocked for as long as a wrong item lies in it, or is set aside for it. */
export async function updateBlocked({ tx, changed }: Work, slotIds: (number | null)[], fillIds: (number | null)[]) {
  const fills = [...new Set(fillIds)].filter((id) => id !== null);
  const planned =
    fills.length > 0 ? await tx.selectFrom('fillPlan').select('slotId').where('id', 'in', fills).execute() : [];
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

/** Stores what the latest count found in a slot. It changes no stock. */
export async function recordLastCount({ tx }: Work, slotId: number, count: { counted: number; countedAt: number }) {
  await tx.updateTable('slot').set(count).where('id', '=', slotId).execute();
}
