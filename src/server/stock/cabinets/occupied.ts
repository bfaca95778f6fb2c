import * as z from 'zod';
import { occupiedSlots } from '@shared/stock/slot-views';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { slotLabel, spokenFor, type Slot } from '../slots/slot-access';
import { inGridOrder, visibleSlots } from './slot-list';

type Filled = Pick<Slot, 'id' | 'cabinetName' | 'position' | 'held' | 'planned' | 'reserved'>;

const mostNamed = 5;
const mostOffered = 200;

/** Refuses while any of these slots holds or awaits a tool. The refusal lists them, so that they can be unloaded. */
export async function requireAllEmpty(work: Work, slots: readonly Filled[]) {
  const occupied = slots.filter((slot) => spokenFor(slot) > 0);
  if (occupied.length === 0) return;

  const held = occupied.reduce((total, slot) => total + slot.held, 0);
  const planned = occupied.reduce((total, slot) => total + spokenFor(slot), 0) - held;
  const names = occupied
    .slice(0, mostNamed)
    .map((slot, index) => (slot.cabinetName === occupied[index - 1]?.cabinetName ? slot.position : slotLabel(slot)));
  const slot = names.join(', ') + (occupied.length > mostNamed ? '…' : '');

  const ids = occupied.slice(0, mostOffered).map(({ id }) => id);
  const rows = await inGridOrder(visibleSlots(work).where('slot.id', 'in', ids));
  throw new Refusal('slot.error.notEmpty', { slot, held, planned }, { data: z.encode(occupiedSlots, { slots: rows }) });
}
