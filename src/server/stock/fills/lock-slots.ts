import type { Work } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { lockSlot, visibleSlot, type Slot } from '../slots/slot-access';

/** Locks several slots within scope: first their products and any further ones, then the slots, each in id order. */
export async function lockSlots(work: Work, ids: readonly number[], productIds: readonly number[] = []) {
  const seen: Slot[] = [];
  for (const id of [...new Set(ids)].sort((a, b) => a - b)) seen.push(await visibleSlot(work, id));
  await lockRows(work.tx, 'product', [...productIds, ...seen.flatMap(({ productId }) => productId ?? [])]);

  const locked: Slot[] = [];
  for (const { id, version } of seen) {
    const slot = await lockSlot(work.tx, id);
    if (slot.version !== version) throw new Refusal('common.error.stale');
    locked.push(slot);
  }
  return locked;
}
