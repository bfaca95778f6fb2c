import { renameEpisodes } from '@server/alarms/episodes';
import type { Pair } from '@server/catalogue/merge';
import type { Work } from '@server/core/context';
import type { Booked } from '@server/stock/ledger/position';
import { reviewBookedBreakage } from './breakage';
import { followToolChange } from './tool-change';

declare module '@server/system/alarms' {
  interface AlarmFacts {
    repeatedBreakage: { product: string; quantity: number; days: number };
    lifeFall: { product: string; established: number; lately: number; tools: number };
  }
}

export async function followWear(work: Work, booked: Booked) {
  await followToolChange(work, booked);
  await reviewBookedBreakage(work, booked);
}

/** Both kinds' subjects begin with the product's id. */
export async function mergeWearAlarms(work: Work, { into }: Pair) {
  for (const kind of ['repeatedBreakage', 'lifeFall'] as const)
    await renameEpisodes(work, kind, into.id, (subject) => subject.replace(/^\d+/, String(into.id)));
}
