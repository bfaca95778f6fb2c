import { slotViews } from '@shared/stock/slot-views';
import { slots } from '@shared/stock/slots';
import { toolStatuses } from '@shared/stock/tool-flow';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { found, notFound } from '@server/core/refusal';
import { pilesOf } from '../ledger/piles';
import { toolsAt } from '../ledger/tools-at';
import { banksOf } from './banks';
import { describedCabinets } from './cabinet-list';
import { visibleSlot } from '../slots/slot-access';
import { inGridOrder, visibleSlots, withServesMe } from './slot-list';

async function slotsOf(reading: Reading, cabinetId: number) {
  const rows = await inGridOrder(visibleSlots(reading).where('slot.cabinetId', '=', cabinetId));
  if (rows.length === 0) throw notFound();
  return rows;
}

export const gridEndpoints = [
  read(slots.grid, async (reading, { id }) => ({
    slots: await withServesMe(await slotsOf(reading, id), reading),
    ...found(await describedCabinets(reading.db).where('cabinet.id', '=', id).executeTakeFirst()),
    banks: await banksOf(reading.db, [id]),
  })),

  read(slotViews.labels, (reading, { id }) => slotsOf(reading, id)),

  read(slotViews.inside, async (reading, { id }) => ({
    cabinetId: (await visibleSlot(reading, id)).cabinetId,
    piles: await pilesOf(reading, toolStatuses.values, { byHolder: true })
      .where('tool.place', '=', 'slot')
      .where('tool.placeId', '=', id)
      .orderBy(({ fn }) => fn.min('tool.id'))
      .execute(),
  })),

  read(slots.contents, async (reading, { id }) => {
    const { productId } = await visibleSlot(reading, id);
    const product = productId ? await findRow(reading.db, 'product', productId) : undefined;
    return {
      marked: product?.marked ?? 0,
      tools: await toolsAt(reading.db, { place: 'slot', placeId: id }, 'unused').execute(),
    };
  }),
];
