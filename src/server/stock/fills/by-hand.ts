// The plans that people make and drop themselves. A work order looks after its own.
import type { Parsed } from '@shared/core/api/route';
import { maxQuantity } from '@shared/core/api/values';
import type { fills } from '@shared/stock/fills';
import { roomIn } from '@shared/stock/slot-figures';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import { Refusal, notFound } from '@server/core/refusal';
import { slotLabel, type Slot } from '../slots/slot-access';
import { lockSlots } from './lock-slots';
import { dropFill, addFill, type Fill } from './fills';

/** All of the slots, or none. */
export async function addFills(work: Work, { slotIds, quantity, storeroomId, note }: Parsed<typeof fills.add>) {
  const made: Fill[] = [];
  for (const slot of await lockSlots(work, slotIds)) {
    // At least one, so that a full slot is refused for being full.
    const wanted = quantity ?? Math.min(Math.max(roomIn(slot), 1), maxQuantity);
    made.push(await addFill(work, { slotId: slot.id, quantity: wanted, storeroomId, note }));
  }
  const ids = made.map(({ id }) => id);
  const { setAside } = await work.tx
    .selectFrom('tool')
    .select(({ fn }) => fn.countAll<number>().as('setAside'))
    .where('planId', 'in', ids)
    .executeTakeFirstOrThrow();
  return { ids, quantity: made.reduce((total, plan) => total + plan.quantity, 0), setAside };
}

export async function dropByHand(work: Work, plan: Fill, slot: Slot) {
  if (plan.status !== 'open') throw new Refusal('plan.error.closed', { slot: slotLabel(slot) });
  if (plan.workOrderId !== null) throw new Refusal('plan.error.belongsToOrder', { slot: slotLabel(slot) });
  await dropFill(work, plan.id);
}

export async function dropFills(work: Work, { ids }: Parsed<typeof fills.drop>) {
  const named = await work.tx.selectFrom('fillPlan').select(['id', 'slotId']).where('id', 'in', ids).execute();
  if (named.length < new Set(ids).size) throw notFound();
  const bySlot = Map.groupBy(named, ({ slotId }) => slotId);
  for (const slot of await lockSlots(work, [...bySlot.keys()]))
    for (const { id } of bySlot.get(slot.id) ?? [])
      await dropByHand(work, await lockRow(work.tx, 'fillPlan', id), slot);
}
