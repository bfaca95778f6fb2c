import type { Parsed } from '@shared/core/api/route';
import { maxQuantity } from '@shared/core/api/values';
import type { stores } from '@shared/stock/stores';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { moveTools } from '../ledger/move';
import { destination } from '../ledger/piles';
import { dropByHand } from '../fills/by-hand';
import { lockSlots } from '../fills/lock-slots';
import { openFillOf } from '../ledger/slot-quantities';

/** Clears slots, so that they can be rebound or removed. A frozen or reserved tool stops it, by name. */
export async function unloadSlots(work: Work, { slotIds, storeroomId, note }: Parsed<typeof stores.unload>) {
  const unused = work.tx
    .selectFrom('tool')
    .where((eb) => eb.and({ place: 'slot', status: 'unused' }))
    .where('placeId', 'in', slotIds);
  // A work order's slot is bound to no product, so its tools say which ones to lock.
  const inside = (await unused.select('productId').distinct().execute()).map(({ productId }) => productId);
  const slots = await lockSlots(work, slotIds, inside);

  const total = (figure: 'held' | 'onHand' | 'planned') => slots.reduce((sum, slot) => sum + slot[figure], 0);
  if (total('onHand') + total('planned') === 0) throw new Refusal('stores.error.nothingToUnload');
  if (total('onHand') > maxQuantity) throw new Refusal('tool.error.tooMany', { limit: maxQuantity });

  let dropped = 0;
  for (const slot of slots) {
    const plan = slot.planned > 0 && (await openFillOf(work.tx, slot.id));
    if (!plan) continue;
    requirePermission(work.actor, 'cutter:plan:drop');
    await dropByHand(work, plan, slot);
    dropped += 1;
  }
  const outcome = { dropped, left: total('held') - total('onHand') };

  const tools = await unused.selectAll().orderBy('id').execute();
  if (tools.length === 0) return { ...outcome, tools, place: '' };
  const locked = new Set([...inside, ...slots.map(({ productId }) => productId)]);
  if (tools.some(({ productId }) => !locked.has(productId))) throw new Refusal('common.error.stale');
  if (!storeroomId) throw new Refusal('stores.error.needsStoreroom', {}, { field: 'storeroomId' });
  const { place, name } = await destination(work, { storeroomId });
  const moved = await moveTools(work, tools, { action: 'transfer', to: { status: 'unused', ...place }, note });
  return { ...outcome, tools: moved, place: name };
}
