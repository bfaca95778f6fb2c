import { sql } from 'kysely';
import { withAncestors } from '@shared/core/tree';
import { slots, slotViews, type SlotRow } from '@shared/stock/slots';
import { toolStatuses } from '@shared/stock/tool-flow';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found, notFound } from '@server/core/refusal';
import { orgTree } from '@server/system/access/data-scope';
import { withLifeLeft } from '../ledger/life-left';
import { pilesOf, toolsAt } from '../ledger/piles';
import { totalIsStock } from '../ledger/totals';
import { slotCode } from '../scan-codes';
import { serves, slotInScope, slotsWithCabinet, visibleSlot } from '../slots/slot-access';
import { isLow, slotAvailable, slotState } from '../slots/slot-figures';
import { banksOf, describedCabinets } from './cabinet-list';

export const visibleSlots = ({ db, scope }: Reading) =>
  slotsWithCabinet(db)
    .leftJoin('product', 'product.id', 'slot.productId')
    .leftJoin('org', 'org.id', 'slot.orgId')
    .leftJoin('user', 'user.id', 'slot.occupantId')
    .selectAll('slot')
    .select(['cabinet.name as cabinetName', 'cabinet.usage', 'org.name as orgName', 'user.nickName as occupantName'])
    .select([...productNameColumns, 'product.materialCode', 'product.kind as productKind'])
    .select([slotState.as('state'), slotCode.as('code')])
    .select(sql<number>`case when ${isLow} then 1 else 0 end`.as('needsRefill'))
    .select(slotAvailable.as('available'))
    .where('slot.retired', '=', 0)
    .where(slotInScope(scope));

/** Take slots, bank by bank and row by row, and then return slots. */
export const inGridOrder = (query: ReturnType<typeof visibleSlots>) =>
  query.orderBy('slot.side', 'desc').orderBy('slot.bank').orderBy('slot.y').orderBy('slot.x').execute();

/** Says of each slot whether the caller is among those who may take from it. */
async function withServesMe<Slot extends Pick<SlotRow, 'usage' | 'orgId' | 'occupantId'>>(
  rows: Slot[],
  { db, actor }: Reading,
) {
  const orgIds = actor.orgId === null ? [] : withAncestors(await orgTree(db), actor.orgId);
  return rows.map((slot) => Object.assign(slot, { servesMe: Number(serves(slot, actor.id, orgIds)) }));
}

const stockValue = sql<number>`(select coalesce(sum(total.value), 0) from "toolTotal" as total
  where total.place = 'slot' and total."placeId" = slot.id and ${totalIsStock})`;

const valuedTakeSlots = (reading: Reading) =>
  visibleSlots(reading).select(stockValue.as('value')).where('slot.side', '=', 'take');

const takeSlots = listing(
  slots.list,
  {
    query: valuedTakeSlots,
    narrow: true,
    natural: ['cabinetName'],
    order: ['cabinetId', 'bank', 'y', 'x'],
  },
  withServesMe,
);

export const slotEndpoints = [
  ...takeSlots.endpoints(slots.export),

  read(slotViews.totals, (reading, query) =>
    takeSlots.sums(reading, query, ['onHand', 'available', 'planned', 'needsRefill', 'value']),
  ),
];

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
    piles: await withLifeLeft(
      reading,
      await pilesOf(reading, toolStatuses.values, { byHolder: true, byOwner: true })
        .where('tool.place', '=', 'slot')
        .where('tool.placeId', '=', id)
        .orderBy(({ fn }) => fn.min('tool.id'))
        .execute(),
    ),
  })),

  read(slots.contents, async (reading, { id }) => {
    const { productId } = await visibleSlot(reading, id);
    const product = productId ? await findRow(reading.db, 'product', productId) : undefined;
    return {
      marked: product?.marked ?? 0,
      consumable: Number(product?.kind === 'consumable'),
      tools: await toolsAt(reading.db, { place: 'slot', placeId: id }, 'unused').execute(),
    };
  }),
];
