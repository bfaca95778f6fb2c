import type { Parsed } from '@shared/core/api/route';
import { slots } from '@shared/stock/slots';
import { holdProducts } from '@server/catalogue/merged';
import type { Work } from '@server/core/context';
import { chosenRow, saveEdit } from '@server/core/db/rows';
import { write } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { chosenStaff } from '@server/system/users/outsiders';
import { reviewSlots } from '../ledger/slot-alarms';
import { heldOrAwaited, lockVisibleSlot, ownerOfSlot, slotLabel, type Slot } from '../slots/slot-access';
import { requireAllEmpty } from './layout';

type Binding = Omit<Parsed<typeof slots.bind>, 'slotIds' | 'versions'>;

async function lockVisibleSlots(work: Work, ids: readonly number[]) {
  const locked: Slot[] = [];
  for (const id of [...new Set(ids)].sort((a, b) => a - b)) locked.push(await lockVisibleSlot(work, id));
  for (const slot of locked) for (const topic of ['stock', 'cabinet'] as const) work.changed(topic, ownerOfSlot(slot));
  return locked;
}

/** Stock can pass to a new occupant. What the old one has parked or deposited cannot. */
const rebinds = (slot: Slot, { purpose, productId, occupantId }: Binding) =>
  productId !== slot.productId ||
  purpose !== slot.purpose ||
  (purpose !== 'stock' && slot.usage === 'personal' && occupantId !== slot.occupantId);

function requireFits(slot: Slot, { maxQty, occupantId }: Binding) {
  const field = 'maxQty';
  const needed = heldOrAwaited(slot);
  if (maxQty > slot.takeCapacity)
    throw new Refusal('slot.error.aboveCapacity', { capacity: slot.takeCapacity }, { field });
  // A slot that is over its maximum already can still be changed in other ways.
  if (maxQty < Math.min(needed, slot.maxQty))
    throw new Refusal('slot.error.belowContents', { slot: slotLabel(slot), needed }, { field });
  if (slot.usage === 'personal' && maxQty > 0 && !occupantId)
    throw new Refusal('slot.error.needsOccupant', {}, { field: 'occupantId' });
}

/** A choice that every slot has already may have been disabled since, and stays. */
async function checkChoices({ tx, scope }: Work, chosen: readonly Slot[], binding: Binding) {
  const { productId, orgId, occupantId } = binding;
  const isNew = (field: 'productId' | 'orgId' | 'occupantId') => chosen.some((slot) => slot[field] !== binding[field]);
  if (productId && isNew('productId')) {
    await holdProducts(tx, [productId]);
    await chosenRow(tx, 'product', productId, 'productId');
  }
  if (orgId && isNew('orgId')) scope.require({ orgId: (await chosenRow(tx, 'org', orgId, 'orgId')).id });
  if (occupantId && isNew('occupantId'))
    scope.require({ ...(await chosenStaff(tx, occupantId, 'occupantId')), ownerId: occupantId });
}

export async function bindSlots(work: Work, { slotIds, versions, ...form }: Parsed<typeof slots.bind>) {
  const productId = form.purpose === 'stock' ? form.productId : null;
  const isUnbound = form.purpose === 'stock' && productId === null;
  const binding = { ...form, productId, ...(isUnbound && { maxQty: 0 }), ...(!productId && { threshold: 0 }) };

  const chosen = await lockVisibleSlots(work, slotIds);
  const returnSlot = chosen.find(({ side }) => side !== 'take');
  if (returnSlot) throw new Refusal('slot.error.notATakeSlot', { slot: slotLabel(returnSlot) });
  await checkChoices(work, chosen, binding);
  const rebound = chosen.filter((slot) => rebinds(slot, binding));
  await requireAllEmpty(work, rebound);

  for (const slot of chosen) {
    const { id } = slot;
    requireFits(slot, binding);
    const occupantId = slot.usage === 'personal' ? binding.occupantId : null;
    // The last count was of what the slot held before.
    const values = { ...binding, occupantId, ...(rebinds(slot, binding) && { counted: null, countedAt: null }) };
    await saveEdit(work.tx, 'slot', { id, version: versions?.[slotIds.indexOf(id)] }, values);
  }
  // The slots may now be another organization's, and the caller may not give them to one that they cannot reach.
  await lockVisibleSlots(work, slotIds);
  await reviewSlots(work, slotIds);
}

async function changeSlotStatus(work: Work, { slotIds, enabled }: Parsed<typeof slots.changeStatus>) {
  for (const { id } of await lockVisibleSlots(work, slotIds)) await saveEdit(work.tx, 'slot', { id }, { enabled });
  await reviewSlots(work, slotIds);
}

export const bindingEndpoints = [write(slots.bind, bindSlots), write(slots.changeStatus, changeSlotStatus)];
