import type { Parsed } from '@shared/core/api/route';
import { maxQuantity } from '@shared/core/api/values';
import type { stores } from '@shared/stock/stores';
import { placeKinds } from '@shared/stock/tool-flow';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { hooksOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { dropByHand } from '../fills/fills';
import { moveTools } from '../ledger/move';
import { destination, pickPiles } from '../ledger/piles';
import { gone, inSlot } from '../ledger/position';
import { openFillOf } from '../ledger/slot-quantities';
import { lockSlots, slotLabel, visibleSlot } from '../slots/slot-access';

/** Unlike a load, a transfer into a slot leaves its fill, and the room kept for that, as they are. */
export async function transferTools(work: Work, { piles, note, occurredAt, ...to }: Parsed<typeof stores.transfer>) {
  const picked = await pickPiles(work, piles, { occurredAt });
  const { place, name } = await destination(work, to);
  if (picked.some((tool) => tool.place === place.place && tool.placeId === place.placeId))
    throw new Refusal('stores.error.alreadyThere', { place: name }, { field: to.slotId ? 'slotId' : 'storeroomId' });
  const move = { action: 'transfer', to: { status: 'unused', ...place }, note, occurredAt } as const;
  return { tools: await moveTools(work, picked, move), place: name };
}

export async function transferFromSlot(work: Work, input: Parsed<typeof stores.transferFromSlot>) {
  const { fromSlotId, quantity, condition, codes, ...transfer } = input;
  const slot = await visibleSlot(work, fromSlotId);
  const { productId } = slot;
  if (productId === null) throw new Refusal('slot.error.unbound', { slot: slotLabel(slot) }, { field: 'fromSlotId' });
  const pile = { productId, status: 'unused', ...inSlot(fromSlotId), quantity, condition, codes } as const;
  return transferTools(work, { ...transfer, piles: [pile] });
}

export async function sendBack(work: Work, { piles, reason, occurredAt, ...input }: Parsed<typeof stores.sendBack>) {
  const picked = await pickPiles(work, piles, { occurredAt });
  const ordered = await hooksOf(work, 'beforeSendBack')[0]?.(work, picked);
  const slip = { note: reason, occurredAt, documentOf: ordered?.documentOf };
  const tools = await moveTools(work, picked, { action: 'sendBack', to: { status: 'sentBack', ...gone }, ...slip });
  await ordered?.count(tools, !!input.awaitsReplacement);
  return { tools, place: work.t(placeKinds.label('gone')), movementId: tools[0]?.lastMovementId ?? 0 };
}

/** Clears slots, so that they can be rebound or removed. A frozen or reserved tool stops it, by name. */
export async function unloadSlots(work: Work, { slotIds, storeroomId, note }: Parsed<typeof stores.unload>) {
  const unused = work.tx
    .selectFrom('tool')
    .where((eb) => eb.and({ place: 'slot', status: 'unused' }))
    .where('placeId', 'in', slotIds);
  // A cabinet order's slot is bound to no product, so its tools say which ones to lock.
  const inside = (await unused.select('productId').distinct().execute()).map(({ productId }) => productId);
  const slots = await lockSlots(work, slotIds, inside);

  const total = (figure: 'held' | 'onHand' | 'planned') => slots.reduce((sum, slot) => sum + slot[figure], 0);
  if (total('onHand') + total('planned') === 0) throw new Refusal('stores.error.nothingToUnload');
  if (total('onHand') > maxQuantity) throw new Refusal('tool.error.tooMany', { limit: maxQuantity });

  let dropped = 0;
  for (const slot of slots) {
    const fill = slot.planned > 0 && (await openFillOf(work.tx, slot.id));
    if (!fill) continue;
    requirePermission(work.actor, 'cutter:plan:drop');
    await dropByHand(work, fill, slot);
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
