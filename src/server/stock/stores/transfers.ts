import type { Parsed } from '@shared/core/api/route';
import type { stores } from '@shared/stock/stores';
import { placeKinds } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { slotLabel, visibleSlot } from '../slots/slot-access';
import { moveTools } from '../ledger/move';
import { destination, pickPiles } from '../ledger/piles';
import { gone, inSlot } from '../ledger/position';

/** Unlike a load, a transfer into a slot leaves its plan, and the room kept for that, as they are. */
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

export async function sendBack(work: Work, { piles, reason, occurredAt }: Parsed<typeof stores.sendBack>) {
  const move = { action: 'sendBack', to: { status: 'sentBack', ...gone }, note: reason, occurredAt } as const;
  return {
    tools: await moveTools(work, await pickPiles(work, piles, { occurredAt }), move),
    place: work.t(placeKinds.label('gone')),
  };
}
