import { sql } from 'kysely';
import { startOfDay } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import { slotInScope, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { isLow } from '@server/stock/slots/slot-figures';
import { notVoided, visibleMovements } from '@server/stock/ledger/movements';
import { inUseTotals } from '@server/stock/ledger/totals';

export const stockSlots = ({ db, scope }: Reading) =>
  slotsWithCabinet(db).where('slot.productId', 'is not', null).where(slotInScope(scope));

const total = (amount: ReturnType<typeof sql>) => sql<number>`coalesce(sum(${amount}), 0)`;

export const slotTotals = [
  total(sql`slot."onHand"`).as('onHand'),
  total(sql`slot."maxQty"`).as('maxQty'),
  total(sql`case when ${isLow} then 1 else 0 end`).as('low'),
] as const;

/** The crib's headline figures, within the caller's scope. */
export async function cribFigures(reading: Reading) {
  const { now, settings } = reading;
  const { onHand, low } = await stockSlots(reading).select(slotTotals).executeTakeFirstOrThrow();
  const { inUse } = await inUseTotals(reading)
    .select(total(sql`quantity`).as('inUse'))
    .executeTakeFirstOrThrow();
  const today = await visibleMovements(reading)
    .select(total(sql`case when action = 'take' then quantity end`).as('takenToday'))
    .select(total(sql`case when action = 'return' then quantity end`).as('returnedToday'))
    .where(notVoided)
    .where('occurredAt', '>=', startOfDay(now, settings.timeZone))
    .executeTakeFirstOrThrow();
  return { onHand, inUse, lowCount: low, ...today };
}
