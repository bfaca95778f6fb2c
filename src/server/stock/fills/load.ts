// Loading a slot: what a load can draw on, where it can go, and its booking.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { maxQuantity } from '@shared/core/api/values';
import { amountOf } from '@shared/core/unit-prices';
import type { loading } from '@shared/stock/loading';
import { availableIn, roomToLoad } from '@shared/stock/slot-figures';
import { priceOf } from '@server/catalogue/prices/terms';
import { chosenSupplier } from '@server/catalogue/suppliers';
import type { Reading, Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { arrivedAfter, backdatedTo } from '../ledger/backdating';
import { binsOf } from '../ledger/bin-names';
import { isConsigned } from '../ledger/consignment';
import { missedFirst, releaseLacking } from '../ledger/late-picks';
import { createTools, moveTools } from '../ledger/move';
import { orderedDelivery } from '../ledger/ordered';
import { chosenStoreroom, requireEnabledProduct } from '../ledger/piles';
import { inSlot, inStoreroom, type MoveDetails } from '../ledger/position';
import { openFillOf } from '../ledger/slot-quantities';
import { isOpenSlot, lockStockSlot, slotInScope, slotLabel, slotsWithCabinet, visibleSlot } from '../slots/slot-access';
import { slotAvailable, slotRoomToLoad } from '../slots/slot-figures';
import { loadable, loadableFrom, loadableStatuses, releaseExcess } from './fills';

const total = (amounts: readonly number[]) => amounts.reduce((sum, amount) => sum + amount, 0);

export async function supplyOf(reading: Reading, { id }: { id: number }) {
  const slot = await visibleSlot(reading, id);
  if (slot.productId === null) throw new Refusal('slot.error.unbound', { slot: slotLabel(slot) });
  const product = found(await findRow(reading.db, 'product', slot.productId));
  const tools = loadable(reading, (await openFillOf(reading.db, id))?.id).where('tool.productId', '=', product.id);

  const counts = await tools
    .select([
      'storeroom.id',
      'storeroom.name',
      'tool.condition',
      binsOf('storeroom.id', sql.val(product.id)).as('bins'),
    ])
    .select(({ fn }) => [fn.countAll<number>().as('quantity'), fn.count<number>('tool.planId').as('setAside')])
    .groupBy(['storeroom.id', 'tool.condition'])
    .orderBy('tool.condition')
    .orderBy('storeroom.id')
    .execute();
  const pieces = product.marked
    ? await tools
        .select(['tool.placeId', 'tool.code'])
        .orderBy((eb) => eb('tool.status', '=', 'prefill'), 'desc')
        .orderBy('tool.receivedAt')
        .orderBy('tool.id')
        .limit(maxQuantity)
        .execute()
    : [];

  const storerooms = [...Map.groupBy(counts, (count) => count.id)]
    .map(([storeroomId, conditions]) => ({
      id: storeroomId,
      name: conditions[0]?.name ?? '',
      bins: conditions[0]?.bins ?? '',
      quantity: total(conditions.map(({ quantity }) => quantity)),
      setAside: total(conditions.map(({ setAside }) => setAside)),
      conditions,
      codes: pieces.filter(({ placeId }) => placeId === storeroomId).map(({ code }) => code),
    }))
    .sort((a, b) => b.setAside - a.setAside || b.quantity - a.quantity || a.id - b.id);
  const supplierName = (await findRow(reading.db, 'supplier', product.supplierId ?? 0))?.name ?? '';
  return {
    ...product,
    ...slot,
    productId: product.id,
    brandName: product.brandLabel,
    supplierName,
    available: availableIn(slot),
    room: roomToLoad(slot),
    storerooms,
  };
}

export const slotsWithRoom = ({ db, scope }: Reading, { id }: { id: number }) =>
  slotsWithCabinet(db)
    .leftJoin('fillPlan as fill', (join) => join.onRef('fill.slotId', '=', 'slot.id').on('fill.status', '=', 'open'))
    .select(['slot.id', 'cabinet.name as cabinetName', 'position', 'onHand', 'planned', 'maxQty'])
    .select([slotAvailable.as('available'), slotRoomToLoad.as('room')])
    .select('fill.storeroomId as planStoreroomId')
    .where('slot.productId', '=', id)
    .where(isOpenSlot)
    .where(slotRoomToLoad, '>', 0)
    .where(slotInScope(scope))
    .orderBy(slotAvailable)
    .orderBy('slot.id')
    .limit(maxQuantity)
    .execute();

export type Load = Pick<Parsed<typeof loading.load>, 'slotId' | 'quantity'> &
  Partial<Parsed<typeof loading.load>> &
  MoveDetails;

async function fromStoreroom(work: Work, storeroomId: number, productId: number, fillId: number, load: Load) {
  const { quantity, condition, codes, occurredAt } = load;
  const storeroom = await chosenStoreroom(work, storeroomId);
  const last = occurredAt == null ? undefined : arrivedAfter(work, occurredAt);
  let available = loadableFrom(work.tx, storeroomId, productId, fillId, last);
  if (condition) available = available.where('condition', '=', condition);
  if (codes?.length) available = available.where('code', 'in', codes);
  const wanted = { ...load, ...inStoreroom(storeroomId), productId, statuses: loadableStatuses };
  const picked = await missedFirst(work, wanted, await available.limit(quantity).execute());
  picked.push(...(await releaseLacking(work, wanted, picked)));
  if (picked.length === quantity) return picked;

  const slot = storeroom.name;
  const code = codes?.find((one) => !picked.some((tool) => tool.code === one));
  if (code) throw new Refusal('tool.error.notInSlot', { code, slot }, { field: 'codes' });
  throw new Refusal(
    'tool.error.insufficientStock',
    { slot, available: picked.length, wanted: quantity },
    { field: 'quantity' },
  );
}

/** Fills a slot from a storeroom, or with a supplier's new tools. Either uses up the slot's fill first. */
export async function loadSlot(work: Work, asked: Load) {
  const { slotId, quantity, storeroomId, note, occurredAt } = asked;
  const { slot, product } = await lockStockSlot(work, slotId);
  const line = { ...asked, productId: product.id };
  const ordered = await orderedDelivery(work, asked, [line]);
  const load = ordered ? { ...ordered.priced(line), supplierName: ordered.supplierName } : asked;
  const document = asked.document ?? ordered?.document;
  const place = slotLabel(slot);
  requireEnabledProduct(product);
  // Whether a late load fits depends on what was counted since, which the ledger looks into.
  const room = backdatedTo(work, occurredAt) === undefined ? roomToLoad(slot) : slot.maxQty;
  if (quantity > room) throw new Refusal('slot.error.noRoom', { slot: place, room, wanted: quantity });

  const fill = slot.planned > 0 ? await openFillOf(work.tx, slotId) : undefined;
  const to = { status: 'unused', ...inSlot(slotId) } as const;
  const move = { action: 'load', to, orgId: slot.stockOrgId, note, document, occurredAt } as const;
  const supplier = storeroomId ? undefined : await chosenSupplier(work, load);
  const listed = async () =>
    storeroomId ? 0 : priceOf(work, product.id, { supplierId: supplier?.id, at: occurredAt ?? undefined });
  const delivery = {
    productId: product.id,
    quantity,
    amount: load.amount ?? amountOf(quantity, load.price ?? (await listed())),
    supplierId: supplier?.id ?? product.supplierId,
    consigned: storeroomId ? 0 : await isConsigned(work, product, supplier?.id ?? product.supplierId, load.consigned),
    batch: load.batch ?? '',
    condition: 'new',
  } as const;
  const tools = storeroomId
    ? await moveTools(work, await fromStoreroom(work, storeroomId, product.id, fill?.id ?? 0, load), move)
    : await createTools(work, delivery, move);
  await ordered?.count(tools);
  if (fill) await releaseExcess(work, fill.id);
  return { tools, place };
}
