import { day } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { everyLot, standingBookings } from './lot-rows';

/** Where each of these parts was last put. */
export async function lastLocations(reading: Reading, partIds: readonly number[]) {
  const last = new Map<number, string>();
  for (const ids of batches([...new Set(partIds)])) {
    const latest = standingBookings(reading, 'stockIn')
      .select((eb) => eb.fn.max('booking.id').as('id'))
      .where('productionOrder.partId', 'in', ids)
      .groupBy('productionOrder.partId');
    const rows = await standingBookings(reading, 'stockIn')
      .select(['productionOrder.partId', 'booking.location'])
      .where('booking.id', 'in', latest)
      .execute();
    for (const { partId, location } of rows) last.set(partId, location);
  }
  return last;
}

export async function suggestLocations(reading: Reading, { lotId }: { lotId: number }) {
  const { partId } = found(
    await everyLot(reading).select('productionOrder.partId').where('lot.id', '=', lotId).executeTakeFirst(),
  );
  const recent = await standingBookings(reading, 'stockIn')
    .select('booking.location')
    .where('booking.bookedAt', '>', reading.now - 183 * day)
    .groupBy('booking.location')
    .orderBy((eb) => eb.fn.max('booking.id'), 'desc')
    .limit(50)
    .execute();
  return {
    last: (await lastLocations(reading, [partId])).get(partId) ?? '',
    recent: recent.map(({ location }) => location),
  };
}
