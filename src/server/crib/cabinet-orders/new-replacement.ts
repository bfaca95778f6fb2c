import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { newOrders } from '@shared/crib/new-orders';
import type { Work } from '@server/core/context';
import { chosenRow, findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import {
  ownerOfSlot,
  requireOpen,
  requireServes,
  slotLabel,
  slotsWithCabinet,
  visibleSlot,
  type Slot,
} from '@server/stock/slots/slot-access';
import { hasRoomFor } from '@server/stock/slots/slot-figures';
import { productLabel } from '@server/catalogue/products';
import { inSlot } from '@server/stock/ledger/position';
import { reserveRoom, reserveTools } from '@server/stock/ledger/claims';
import { toolsAt } from '@server/stock/ledger/tools-at';
import { personActedFor } from '@server/system/users/person';
import { addLines, chosenPerson, chosenReturnSlot, openOrder } from './open-order';
import { stateOf } from './order';
import { unpromised } from './promised';

type Replacement = Parsed<typeof newOrders.replace>;

/** A work order's new-tool slot is bound to no product, so there it is that of the oldest tool unless one is named. */
async function newToolIn({ tx }: Work, slot: Slot, productId: number | null) {
  const free = toolsAt(tx, inSlot(slot.id), 'unused').limit(1);
  const none = new Refusal('workOrder.error.noNewTool', { slot: slotLabel(slot) }, { field: 'newSlotId' });
  const wanted = productId ?? slot.productId ?? (await free.executeTakeFirst())?.productId;
  if (!wanted) throw none;
  const product = await lockRow(tx, 'product', wanted);
  if (!product.enabled) throw new Refusal('product.error.disabled', { name: productLabel(product) });
  const tool = await free.where('productId', '=', wanted).executeTakeFirst();
  if (!tool) throw none;
  return { product, tool };
}

/** A consumable left the books when it was taken, so there is nothing to bring back. */
async function oldToolOf({ tx }: Work, holder: Row<'user'>, product: Row<'product'>, id: number | null) {
  if (!id && product.kind === 'consumable') return undefined;
  const field = 'oldToolId';
  const none = new Refusal('workOrder.error.noOldTool', { person: holder.nickName }, { field });
  const named = id ? await findRow(tx, 'tool', id) : undefined;
  if (id && (named?.status !== 'inUse' || named.placeId !== holder.id)) throw none;
  const old = named ? await lockRow(tx, 'product', named.productId) : product;
  const [tool] = await unpromised(tx, { holder, product: old, quantity: 1, toolIds: named && [named.id], field });
  if (!tool) throw none;
  return tool;
}

/** In the new tool's cabinet or those joined to it: a slot set apart for such tools, else a return slot. */
async function roomForOld(work: Work, near: Slot, { oldSlotId, reason }: Replacement) {
  if (oldSlotId) return (await chosenReturnSlot(work, oldSlotId, 'oldSlotId')).id;
  const cabinet = found(await findRow(work.tx, 'cabinet', near.cabinetId));
  const purposes = reason === 'scrap' ? (['scrap', 'oldTool'] as const) : (['oldTool'] as const);
  const slot = await slotsWithCabinet(work.tx)
    .select('slot.id')
    .where(sql`coalesce(cabinet."mainCabinetId", cabinet.id)`, '=', cabinet.mainCabinetId ?? cabinet.id)
    .where((eb) => eb.and({ 'slot.enabled': 1, 'slot.retired': 0, 'cabinet.enabled': 1 }))
    .where((eb) => eb.or([eb('slot.side', '=', 'return'), eb('slot.purpose', 'in', purposes)]))
    .where(hasRoomFor(1))
    .orderBy((eb) => eb('slot.purpose', '=', purposes[0]), 'desc')
    .orderBy((eb) => eb('slot.side', '=', 'return'))
    .orderBy('slot.id')
    .executeTakeFirst();
  if (!slot) throw new Refusal('tool.error.noReturnRoom', { wanted: 1 }, { field: 'oldSlotId' });
  return slot.id;
}

export async function orderReplacement(work: Work, form: Replacement) {
  const { tx } = work;
  const { name, note, receiverId, reason, machineId } = form;
  const holderId = form.holderId ?? receiverId;
  const holder = await chosenPerson(work, holderId, form.holderId ? 'holderId' : 'receiverId');
  if (holderId !== receiverId) await personActedFor(work, holderId);
  if (machineId) work.scope.require(await chosenRow(tx, 'machine', machineId, 'machineId'));
  const slot = await visibleSlot(work, form.newSlotId);
  requireOpen(slot);
  await requireServes(tx, slot, holder);

  const { product, tool } = await newToolIn(work, slot, form.productId);
  const old = await oldToolOf(work, holder, product, form.oldToolId);
  const oldSlotId = old ? await roomForOld(work, slot, form) : null;

  const order = await openOrder(work, [slot], { type: 'replace', name, note, receiverId, holderId, reason, machineId });
  await reserveTools(work, order.id, [tool]);
  work.changed('stock', ownerOfSlot(slot));
  if (oldSlotId) await reserveRoom(work, order.id, oldSlotId, 1);
  await addLines(work, order, [
    { slotId: slot.id, productId: product.id, quantity: 1, newToolId: tool.id, oldToolId: old?.id, oldSlotId },
  ]);
  return stateOf(order);
}
