import { shiftAt } from '@shared/crib/shift-times';
import type { Work } from '@server/core/context';
import { enabledShifts } from '@server/crib/catalogue/shifts';

/** Work belongs to the shift in which its middle falls, so a report that ends as the shift does stays in it. */
export async function shiftOfWork({ tx, settings }: Work, startAt: number, endAt: number) {
  const { shift, productionDay } = shiftAt(await enabledShifts(tx), (startAt + endAt) / 2, settings.timeZone);
  return { day: productionDay, shiftName: shift?.name ?? '' };
}
