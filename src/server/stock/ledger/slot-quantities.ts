// The only code that changes a slot's quantities.
import { sql } from 'kysely';
import { roomIn } from '@shared/stock/slot-figures';
import { slotAccepts } from '@shared/stock/slots';
import { isStock, toolStatuses } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { Refusal, found } from '@server/core/refusal';
import { lockSlot, ownerOfSlot, slotLabel, type Slot } from '../slots/slot-access';
import { endOfSecond, lowestBalance } from './backdating';
import { slotIdOf, type Position, type Way } from './position';
import { updateRows } from './writes';
import { lockRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';

type Counts = Partial<Pick<Slot, 'held' | 'onHand' | 'frozen' | 'planned' | 'reserved'>>;

export async function saveCounts({ tx, changed }: Work, slot: Slot, counts: Counts) {
  await updateRows(tx, 'slot', [slot.id], counts);
  changed('stock', ownerOfSlot(slot));
}

export function requireRoom(slot: Slot, wanted: number) {
  const room = roomIn(slot);
  if (wanted > room) throw new Refusal('slot.error.noRoom', { slot: slotLabel(slot), room, wanted });
}

/** Raises or lowers what a slot awaits. The plan's own row is the caller's to keep in step. */
export async function changePlanned(work: Work, slotId: number, change: number) {
  const slot = await lockSlot(work.tx, slotId);
  requireRoom(slot, change);
  await saveCounts(work, slot, { planned: slot.planned + change });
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

/** A load that a count has seen is in the figure that a later plan was made from, so it leaves that plan alone. */
async function servesPlan({ tx }: Work, slot: Slot, { isLoad, wasCounted, occurredAt }: Flow) {
  if (!isLoad || slot.planned === 0) return false;
  if (!wasCounted || occurredAt == null) return true;
  return found(await openFillOf(tx, slot.id)).createdAt <= endOfSecond(occurredAt);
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

/** After a voided load, the slot awaits those tools again, unless its plan was given up or has a successor. */
export async function reopenFill(work: Work, planId: number, unloaded: number): Promise<boolean> {
  const { tx } = work;
  const plan = await lockRow(tx, 'fillPlan', planId);
  const revives = plan.status === 'done' && plan.workOrderId === null && !(await openFillOf(tx, plan.slotId));
  if (plan.status !== 'open' && !revives) return false;
  await changePlanned(work, plan.slotId, unloaded);
  const reopened = { status: 'open', closedAt: null, loaded: plan.loaded - unloaded } as const;
  await tx.updateTable('fillPlan').set(reopened).where('id', '=', planId).execute();
  return true;
}

interface Flow extends Way {
  quantity: number;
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

/** Stores what the latest count found in a slot. It changes no stock. */
export async function recordLastCount({ tx }: Work, slotId: number, count: { counted: number; countedAt: number }) {
  await tx.updateTable('slot').set(count).where('id', '=', slotId).execute();
}
