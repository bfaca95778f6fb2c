import { sql } from 'kysely';
import { day } from '@shared/core/time';
import { forecastWindow, refill, type RefillRow } from '@shared/crib/refill';
import { stockStatuses } from '@shared/stock/tool-flow';
import { survivorOf } from '@server/catalogue/merged';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { listing } from '@server/core/lists/listing';
import { loadable } from '@server/stock/fills/fills';
import { binsOf } from '@server/stock/ledger/bin-names';
import { notVoided } from '@server/stock/ledger/movements';
import { dailyUseOf, daysLeftOf } from '@server/stock/ledger/pace';
import { isOpenSlot, slotInScope, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { isLow, slotAvailable, slotRoom, slotState } from '@server/stock/slots/slot-figures';
import { beingReplenished } from './replenish';

interface Use {
  slotId: number;
  productId: number;
  taken: number;
  /** What came in, less what went out. */
  net: number;
  /** Days begun since its first movement in the window. */
  age: number;
}

/** Each slot's traffic in the window, which is all of the ledger that the forecast reads. */
function recentUse(now: number) {
  const recent = sql`"occurredAt" > ${now - forecastWindow * day} and ${notVoided}`;
  const stock = sql.join(stockStatuses.map((status) => sql.lit(status)));
  const productId = survivorOf('movement.productId');
  return sql<Use>`(
    select "slotId", "productId", sum(taken) as taken, sum(change) as net,
      (cast(${now} as bigint) - min("occurredAt") + ${sql.lit(day - 1)}) / ${sql.lit(day)} as age
    from (
      select "fromPlaceId" as "slotId", ${productId} as "productId", "occurredAt", -quantity as change,
        case when action = 'take' then quantity else 0 end as taken
      from movement where "fromPlace" = 'slot' and "fromStatus" in (${stock}) and ${recent}
      union all
      select "toPlaceId", ${productId}, "occurredAt", quantity, 0
      from movement where "toPlace" = 'slot' and "toStatus" in (${stock}) and ${recent}
    ) as flow
    group by "slotId", "productId"
  )`.as('traffic');
}

const taken = sql<number>`coalesce(traffic.taken, 0)`;

/** A slot that was empty when the window began, as a young one is, is judged by the days since it was filled. */
const days = sql<number>`case
  when traffic.net is null or slot.held > traffic.net then ${sql.lit(forecastWindow)}
  when traffic.age < 1 then 1 else traffic.age end`;

const dailyUse = dailyUseOf(taken, days);
const daysLeft = daysLeftOf(slotAvailable, taken, days);

const planned = sql<number>`(slot.planned + slot.reserved)`;

const cause = sql<RefillRow['cause']>`case when ${isLow} then ${slotState} else 'forecast' end`;

function proposal(reading: Reading) {
  const { db, scope, now, settings } = reading;
  const stored = loadable(reading)
    .select(({ fn }) => ['tool.productId', fn.countAll<number>().as('quantity')])
    .groupBy('tool.productId');
  const underway = sql<number>`case when slot.planned > 0 or slot.id in ${beingReplenished(db)} then 1 else 0 end`;
  const runsOut = sql`${slotAvailable} * ${days} <= ${taken} * ${sql.lit(settings.refillDays)}`;

  return slotsWithCabinet(db)
    .innerJoin('product', 'product.id', 'slot.productId')
    .leftJoin(recentUse(now), (join) =>
      join.onRef('traffic.slotId', '=', 'slot.id').onRef('traffic.productId', '=', 'product.id'),
    )
    .leftJoin(stored.as('stored'), 'stored.productId', 'product.id')
    .select(['slot.id', 'slot.cabinetId', 'cabinet.name as cabinetName', 'position', 'maxQty', 'onHand', 'threshold'])
    .select(['product.id as productId', ...productNameColumns, cause.as('cause'), underway.as('underway')])
    .select([planned.as('planned'), slotRoom.as('proposed'), sql<number>`coalesce(stored.quantity, 0)`.as('inStores')])
    .select(slotAvailable.as('available'))
    .select([taken.as('taken'), days.as('days'), dailyUse.as('dailyUse'), daysLeft.as('daysLeft')])
    .select(sql<number>`coalesce(${daysLeft}, 1000000)`.as('urgency'))
    .where(isOpenSlot)
    .where('product.enabled', '=', 1)
    .where(slotInScope(scope))
    .where(slotRoom, '>', 0)
    .where(sql<boolean>`(${isLow} or ${runsOut})`);
}

/** Where to fetch each row's product: the storeroom that has most, as for a fill. */
async function withSources<Row extends { productId: number }>(rows: Row[], reading: Reading) {
  const best = new Map<number, { storeroomName: string; inStoreroom: number; bins: string }>();
  for (const ids of batches([...new Set(rows.map(({ productId }) => productId))])) {
    const sources = await loadable(reading)
      .select([
        'tool.productId',
        'storeroom.name as storeroomName',
        binsOf('storeroom.id', 'tool.productId').as('bins'),
      ])
      .select(({ fn }) => fn.countAll<number>().as('inStoreroom'))
      .where('tool.productId', 'in', ids)
      .groupBy(['tool.productId', 'storeroom.id'])
      .orderBy('inStoreroom', 'desc')
      .orderBy('storeroom.id')
      .execute();
    for (const source of sources) if (!best.has(source.productId)) best.set(source.productId, source);
  }
  return rows.map((row) => ({
    ...row,
    ...(best.get(row.productId) ?? { storeroomName: null, inStoreroom: 0, bins: '' }),
  }));
}

export const refillProposal = listing(
  refill.list,
  { query: proposal, countsInPage: true, order: ['urgency', 'id'] },
  withSources,
);
