import { sql } from 'kysely';
import type { Db } from '@server/core/db/schema';
import { usableStock } from '@server/stock/ledger/minimums';
import { isOpenSlot, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { slotAvailable } from '@server/stock/slots/slot-figures';
import { storyProducts } from './cabinets';

/** The public slots of unmarked tools that no story needs, and that nobody is about to fill. */
export const everydaySlots = (db: Db) =>
  slotsWithCabinet(db)
    .innerJoin('product', 'product.id', 'slot.productId')
    .where(isOpenSlot)
    .where((eb) =>
      eb.and({ 'cabinet.usage': 'public', 'slot.purpose': 'stock', 'slot.planned': 0, 'slot.reserved': 0 }),
    )
    .where((eb) => eb.and({ 'product.enabled': 1, 'product.marked': 0 }))
    .where('product.specification', 'not in', Object.values(storyProducts));

const [inSlot, inFactory] = [sql`${slotAvailable} - slot.threshold - 1`, sql`${usableStock} - product."minStock"`];

/** How many pieces can go before the slot is low or the product is below its minimum. Negative once either is so. */
export const spare = sql<number>`(case when ${inSlot} < ${inFactory} then ${inSlot} else ${inFactory} end)`;
