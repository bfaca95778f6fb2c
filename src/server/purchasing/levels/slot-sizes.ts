import { sql } from 'kysely';
import { day, startOfDay } from '@shared/core/time';
import { betterSlots } from '@shared/purchasing/levels';
import { paceOf, useWindow, type DayOfUse } from '@shared/purchasing/reorder';
import { survivorOf, withMergedIn } from '@server/catalogue/merged';
import { termsOf } from '@server/catalogue/prices/terms';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import type { Db } from '@server/core/db/schema';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { notVoided } from '@server/stock/ledger/movements';
import { heldOrAwaited, isOpenSlot, slotInScope, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { adviseSlot, moneyOf, reasoningTypes } from './advice';

const boundSlots = (db: Db) => slotsWithCabinet(db).innerJoin('product', 'product.id', 'slot.productId');

const firstFill = sql<number | null>`(select "occurredAt" from movement
  where "toPlace" = 'slot' and "toPlaceId" = slot.id and movement."productId" in ${withMergedIn('slot.productId')}
    and ${notVoided} order by movement.id limit 1)`;

/** By slot, the takes of the product that it is bound to now. A wrong take empties a slot as any other does. */
async function takesBySlot(db: Db, tomorrow: number) {
  const { rows } = await sql<DayOfUse & { slotId: number; largest: number }>`
    select slot.id as "slotId", (${sql.lit(tomorrow - 1)} - movement."occurredAt") / ${sql.lit(day)} as "daysAgo",
      sum(movement.quantity) as quantity, max(movement.quantity) as largest
    from movement cross join slot
    where movement."occurredAt" >= ${tomorrow - useWindow * day} and movement."occurredAt" < ${tomorrow}
      and movement.action = 'take' and movement."fromPlace" = 'slot' and ${notVoided}
      and slot.id = movement."fromPlaceId" and slot."productId" = ${survivorOf('movement.productId')}
    group by 1, 2`.execute(db);
  return Map.groupBy(rows, ({ slotId }) => slotId);
}

async function adviceOf(reading: Reading) {
  const { db, scope, now, settings } = reading;
  const tomorrow = startOfDay(now, settings.timeZone) + day;
  const [takes, terms] = [await takesBySlot(db, tomorrow), await termsOf(reading)];
  const slots = await boundSlots(db)
    .select(['slot.id', 'product.id as productId', 'threshold', 'maxQty', 'takeCapacity', 'packSize'])
    .select(['held', 'planned', 'reserved', firstFill.as('firstAt')])
    .where(isOpenSlot)
    .where(slotInScope(scope))
    .where('product.enabled', '=', 1)
    .where('product.kind', '<>', 'lent')
    .execute();
  const leadDays = Math.max(settings.refillDays, 1);
  return slots.map((slot) => {
    const own = takes.get(slot.id) ?? [];
    const history = paceOf(own, Math.ceil((tomorrow - (slot.firstAt ?? now)) / day));
    const { used, days, dailyUse } = history;
    const largestTake = Math.max(0, ...own.map(({ largest }) => largest));
    const advised = adviseSlot(history, leadDays, { ...slot, contents: heldOrAwaited(slot), largestTake });
    const money = moneyOf(slot.maxQty, advised.newMaxQty, terms.get(slot.productId));
    return { ...advised, ...money, adviceFor: slot.id, used, days, dailyUse, leadDays };
  });
}

const types = {
  ...reasoningTypes,
  adviceFor: 'integer',
  newThreshold: 'integer',
  newMaxQty: 'integer',
  limitedBy: 'text',
} as const;

const rows = listing(betterSlots.list, {
  query: async (reading) =>
    boundSlots(reading.db)
      .innerJoin(selectGiven(reading.db, await adviceOf(reading), types).as('advised'), 'adviceFor', 'slot.id')
      .selectAll('advised')
      .select(['slot.id', 'slot.version', 'slot.cabinetId', 'cabinet.name as cabinetName', 'position'])
      .select(['slot.orgId', 'slot.occupantId', 'threshold', 'maxQty'])
      .select(['product.id as productId', ...productNameColumns, 'packSize']),
  countsInPage: true,
  order: ['weight desc', 'id'],
});

export const slotSizeEndpoints = serveReport(betterSlots, rows);
