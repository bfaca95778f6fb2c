import type { Parsed } from '@shared/core/api/route';
import type { tools } from '@shared/crib/tools';
import type { Work } from '@server/core/context';
import { inSlot, type Tool } from '@server/stock/ledger/position';
import { findHeld } from './hand-in';
import { deposit } from '../loans/loans';
import { inChosenSlot, inFreeSlots, placesOf } from './free-slots';

export async function returnTools(work: Work, input: Parsed<typeof tools.return>) {
  const { reason, slotId, occurredAt } = input;
  const { product, person, held } = await findHeld(work, input);
  const deposits = slotId ? await inChosenSlot(work, slotId, held) : await inFreeSlots(work, held);

  const moved: Tool[] = [];
  for (const { slot, tools: deposited } of deposits) {
    const to = inSlot(slot.id);
    moved.push(...(await deposit(work, deposited, { action: 'return', to, reason, person, product, occurredAt })));
  }
  return { tools: moved, place: placesOf(deposits) };
}
