import type { Parsed } from '@shared/core/api/route';
import type { tools } from '@shared/crib/tools';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { purposeOfTake } from '@server/production/plans/running-plan';
import { lockSlot, requireOpen, requireServes } from '@server/stock/slots/slot-access';
import { pickPiles } from '@server/stock/ledger/piles';
import type { Circumstances, Tool } from '@server/stock/ledger/position';
import { findHeld } from './hand-in';
import { inChosenHoldingSlot, inFreeHoldingSlots } from './holding-slots';
import { park, takeAgain } from '../loans/loans';
import { takerActedFor } from '@server/system/users/person';
import { placesOf } from './free-slots';

export async function parkTools(work: Work, input: Parsed<typeof tools.park>) {
  const { slotId, occurredAt } = input;
  const { product, person, held } = await findHeld(work, input);
  const parking = { person, personal: input.storage === 'personal' };
  const deposits = slotId
    ? await inChosenHoldingSlot(work, slotId, held, parking)
    : await inFreeHoldingSlots(work, held, parking);

  const moved: Tool[] = [];
  for (const { slot, tools: parked } of deposits)
    moved.push(...(await park(work, parked, { ...parking, product, slotId: slot.id, occurredAt })));
  return { tools: moved, place: placesOf(deposits) };
}

export async function takeToolsAgain(
  work: Work,
  { userId, machineId: named, occurredAt, ...pile }: Parsed<typeof tools.takeAgain> & Circumstances,
) {
  const person = await takerActedFor(work, userId);
  const personal = pile.status === 'personalStorage';
  const { machineId } = await purposeOfTake(work, person.id, { machineId: named, occurredAt });
  const holderId = pile.holderId ?? (personal && !pile.codes?.length ? person.id : null);
  const picked = await pickPiles(work, [{ ...pile, holderId }], { occurredAt });
  if (personal && picked.some((tool) => tool.holderId !== person.id))
    throw new Refusal('tool.error.parkedByAnother', { person: person.nickName });

  if (pile.place === 'slot' && pile.placeId !== null) {
    const slot = await lockSlot(work.tx, pile.placeId);
    requireOpen(slot);
    // An owner who has moved to another workshop still gets their own tools back.
    if (!personal) await requireServes(work.tx, slot, person);
  }
  const product = await lockRow(work.tx, 'product', pile.productId);
  return { tools: await takeAgain(work, picked, { product, person, machineId, occurredAt }), place: person.nickName };
}
