// What a load can draw on, and where it can go.
import { sql, type SqlBool } from 'kysely';
import { maxQuantity } from '@shared/core/api/values';
import { availableIn, roomToLoad } from '@shared/stock/slot-figures';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { Refusal, found } from '@server/core/refusal';
import { slotInScope, slotLabel, slotsWithCabinet, visibleSlot } from '../slots/slot-access';
import { slotAvailable, slotRoomToLoad } from '../slots/slot-figures';
import { loadable } from './loadable';
import { openFillOf } from '../ledger/slot-quantities';

export const takesLoads = sql<SqlBool>`slot.enabled = 1 and cabinet.enabled = 1 and slot.blocked = 0 and slot.retired = 0`;

const total = (amounts: readonly number[]) => amounts.reduce((sum, amount) => sum + amount, 0);

export async function supplyOf(reading: Reading, { id }: { id: number }) {
  const slot = await visibleSlot(reading, id);
  if (slot.productId === null) throw new Refusal('slot.error.unbound', { slot: slotLabel(slot) });
  const product = found(await findRow(reading.db, 'product', slot.productId));
  const tools = loadable(reading, (await openFillOf(reading.db, id))?.id).where('tool.productId', '=', product.id);

  const counts = await tools
    .select(['storeroom.id', 'storeroom.name', 'tool.condition'])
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
      quantity: total(conditions.map(({ quantity }) => quantity)),
      setAside: total(conditions.map(({ setAside }) => setAside)),
      conditions,
      codes: pieces.filter(({ placeId }) => placeId === storeroomId).map(({ code }) => code),
    }))
    .sort((a, b) => b.setAside - a.setAside || b.quantity - a.quantity || a.id - b.id);
  return { ...product, ...slot, available: availableIn(slot), room: roomToLoad(slot), storerooms };
}

export const slotsWithRoom = ({ db, scope }: Reading, { id }: { id: number }) =>
  slotsWithCabinet(db)
    .leftJoin('fillPlan as plan', (join) => join.onRef('plan.slotId', '=', 'slot.id').on('plan.status', '=', 'open'))
    .select(['slot.id', 'cabinet.name as cabinetName', 'position', 'onHand', 'planned', 'maxQty'])
    .select([slotAvailable.as('available'), slotRoomToLoad.as('room')])
    .select('plan.storeroomId as planStoreroomId')
    .where('slot.productId', '=', id)
    .where(takesLoads)
    .where(slotRoomToLoad, '>', 0)
    .where(slotInScope(scope))
    .orderBy(slotAvailable)
    .orderBy('slot.id')
    .limit(maxQuantity)
    .execute();
