// The figures of `@shared/stock/slot-figures` in SQL, for a query that has `slot` and `cabinet`.
import { sql } from 'kysely';
import { slotSums, type SlotSum } from '@shared/stock/slot-figures';
import type { SlotState } from '@shared/stock/slots';

/** Gauges that lie in the slot and may not be lent. They keep their room. Only the few slots that have any are counted. */
const outOfCalibration = sql`(case when slot.id in (select "placeId" from tool where "outOfCalibration" = 1)
  then (select count(*) from tool as gauge
  where gauge."outOfCalibration" = 1 and gauge."placeId" = slot.id and gauge.place = 'slot'
    and gauge.status = 'unused' and gauge.frozen = 0
    and (select kind."calibrationMonths" from product as kind where kind.id = gauge."productId") > 0)
  else 0 end)`;

function figure({ plus, minus }: SlotSum, less = sql`0`) {
  const total = (columns: readonly string[]) => sql.raw(columns.map((column) => `slot."${column}"`).join(' + '));
  const sum = sql`${total(plus)} - (${total(minus)}) - ${less}`;
  return sql<number>`(case when ${sum} > 0 then ${sum} else 0 end)`;
}

export const slotAvailable = figure(slotSums.available, outOfCalibration);
export const slotRoom = figure(slotSums.room);
export const slotRoomToLoad = figure(slotSums.roomToLoad);

export const hasRoomFor = (quantity: number) => sql<boolean>`${slotRoom} >= ${quantity}`;

export const slotState = sql<SlotState>`case
  when slot.enabled = 0 or cabinet.enabled = 0 then 'disabled'
  when slot.blocked = 1 then 'blocked'
  when slot.side = 'return' or slot.purpose <> 'stock' then
    case when ${slotRoomToLoad} = 0 then 'full' when slot.held = 0 then 'unused' else 'normal' end
  when slot."productId" is null then 'unused'
  when ${slotAvailable} = 0 then 'empty'
  when ${figure(slotSums.aboveThreshold, outOfCalibration)} = 0 then 'low'
  else 'normal' end`;

/** A stock slot in service that is at or under its threshold. */
export const isLow = sql<boolean>`${slotState} in ('low', 'empty')`;
