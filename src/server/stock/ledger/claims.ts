// Claims on tools and on room: frozen for a decision, reserved for a cabinet order, or set aside for a fill.
import { sql } from 'kysely';
import type { Work } from '@server/core/context';
import { batches, findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { lockSlot } from '../slots/slot-access';
import { bookMoves } from './book';
import { noteStockChange } from './minimums';
import { slotIdOf, type Document, type Tool } from './position';
import { reviewSlots } from './slot-alarms';
import { requireRoom, saveQuantities } from './slot-quantities';

/**
 * Freezes or frees tools. It keeps their slots' figures and alarms in step, and resolves to the tools
 * as they then are. The caller has locked their products.
 *
 * Tools that are freed only to be booked out are booked in `beforeAlarms`. A low-stock alarm would otherwise end and
 * begin again, and be announced twice.
 */
export async function setFrozen(
  work: Work,
  tools: readonly Tool[],
  frozen: boolean,
  beforeAlarms?: (tools: Tool[]) => Promise<unknown>,
): Promise<Tool[]> {
  const flag = Number(frozen);
  const changed: Pick<Tool, 'status' | 'place' | 'placeId' | 'orgId'>[] = [];
  for (const ids of batches(tools.map(({ id }) => id))) {
    const update = work.tx.updateTable('tool').set({ frozen: flag }).where('id', 'in', ids).where('frozen', '!=', flag);
    changed.push(...(await update.returning(['status', 'place', 'placeId', 'orgId']).execute()));
  }
  for (const orgId of new Set(changed.map((tool) => tool.orgId))) work.changed('stock', { orgId });
  for (const { productId } of tools) noteStockChange(work, productId);

  const inSlots = changed.flatMap((tool) => (tool.status === 'unused' ? (slotIdOf(tool) ?? []) : []));
  const bySlot = Map.groupBy(
    inSlots.sort((a, b) => a - b),
    (slotId) => slotId,
  );
  for (const [slotId, { length }] of bySlot) {
    const slot = await lockSlot(work.tx, slotId);
    await saveQuantities(work, slot, { frozen: slot.frozen + (frozen ? length : -length) });
  }

  const after = tools.map((tool) => ({ ...tool, frozen: flag }));
  await beforeAlarms?.(after);
  await reviewSlots(work, [...bySlot.keys()]);
  return after;
}

/** From now on only this order may move the tools. The caller has locked their products. */
export async function reserveTools({ tx }: Work, workOrderId: number, tools: readonly Tool[]) {
  const ids = tools.map(({ id }) => id);
  await tx.updateTable('tool').set({ reservedFor: workOrderId }).where('id', 'in', ids).execute();
}

/** Keeps room in a slot for a cabinet order. That order's moves into the slot use it up. */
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
  await saveQuantities(work, slot, { reserved: slot.reserved + quantity });
}

/** Gives up whatever room and tools a cabinet order still has reserved. */
export async function releaseReservations(work: Work, workOrderId: number) {
  const { tx } = work;
  await tx.updateTable('tool').set({ reservedFor: null }).where('reservedFor', '=', workOrderId).execute();
  const rooms = await tx.deleteFrom('slotReservation').where('workOrderId', '=', workOrderId).returningAll().execute();
  for (const { slotId, quantity } of rooms.filter((room) => room.quantity > 0).sort((a, b) => a.slotId - b.slotId)) {
    const slot = await lockSlot(tx, slotId);
    await saveQuantities(work, slot, { reserved: slot.reserved - quantity });
  }
}

export const documentOfFill = ({ workOrderId }: Row<'fillPlan'>): Document | undefined =>
  workOrderId === null ? undefined : { kind: 'workOrder', id: workOrderId };

/** Each goes back to the status that it had. Its latest movement is the one that set it aside. */
export async function releaseSetAside(work: Work, setAside: readonly Tool[]) {
  const freed: Tool[] = [];
  for (const tools of Map.groupBy(setAside, (tool) => tool.lastMovementId).values()) {
    const [{ lastMovementId, planId }] = tools as [Tool];
    const { fromStatus } = found(await findRow(work.tx, 'movement', lastMovementId ?? 0));
    const status = fromStatus === 'repaired' ? fromStatus : 'unused';
    const document = documentOfFill(found(await findRow(work.tx, 'fillPlan', planId ?? 0)));
    freed.push(...(await bookMoves(work, tools, { action: 'dropPlan', to: { status }, document })));
  }
  return freed;
}
