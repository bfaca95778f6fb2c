// What the rest of the crib tells the alarms.
import type { Work } from '@server/core/context';
import type { Booked } from '../ledger/position';

/** After every movement, voids too, with the slots already counted. */
export async function afterMove(_work: Work, _booked: Booked) {}

/** After slots were bound, enabled or disabled. */
export async function reviewSlots(_work: Work, _slotIds: readonly number[]) {}

/** After a cabinet was saved, and before one is deleted. */
export async function reviewCabinet(_work: Work, _cabinetId: number, _options: { removed?: boolean } = {}) {}
