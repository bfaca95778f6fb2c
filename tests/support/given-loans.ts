import { expect } from 'vitest';
import { movements } from '@shared/crib/movements';
import { slots } from '@shared/stock/slots';
import { stockCheck } from '@shared/stock/stock-check';
import { startShop } from './shop';

/** A stocked slot with a holding slot for three beside it, and an operator. */
export async function startLoanShop(stock = {}) {
  const shop = await startShop();
  const { admin, given } = shop;
  const stocked = await given.stockedSlot(stock);
  const holdingId = stocked.takeSlots[1].id;
  await admin.call(slots.bind, { slotIds: [holdingId], purpose: 'holding', maxQty: 3, threshold: 0 });
  return {
    ...shop,
    ...stocked,
    holdingId,
    operator: await given.user({ role: 'operator' }),
    latest: async (filters = {}) => (await admin.call(movements.list, filters)).rows[0],
    expectCleanStock: async () => expect((await admin.call(stockCheck, {})).differences).toEqual([]),
  };
}
