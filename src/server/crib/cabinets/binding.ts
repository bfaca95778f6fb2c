import type { Parsed } from '@shared/api/route';
import { slots } from '@shared/crib/slots';
import type { Work } from '@server/core/context';
import { chosenRow, saveEdit } from '@server/core/db/rows';
import { write } from '@server/core/http/endpoint';
import { Refusal } from '@server/core/refusal';
import { reviewSlots } from '../alarms/watch';
import { lockVisibleSlot, ownerOfSlot, requireEmpty, slotLabel, spokenFor, type Slot } from './slot-access';

type Binding = Omit<Parsed<typeof slots.bind>, 'slotIds' | 'versions'>;

function requireFits(slot: Slot, { purpose, productId, maxQty, occupantId }: Binding) {
  const name = slotLabel(slot);
  if (slot.side !== 'take') throw new Refusal('slot.error.notATakeSlot', { slot: name });
  if (productId !== slot.productId || purpose !== slot.purpose) requireEmpty(slot);

  const field = 'maxQty';
  const needed = spokenFor(slot);
  if (maxQty > slot.takeCapacity)
    throw new Refusal('slot.error.aboveCapacity', { capacity: slot.takeCapacity }, { field });
  if (maxQty < needed) throw new Refusal('slot.error.belowContents', { slot: name, needed }, { field });
  if (slot.usage === 'personal' && maxQty > 0 && !occupantId)
    throw new Refusal('slot.error.needsOccupant', {}, { field: 'occupantId' });
}

export async function bindSlots(work: Work, { slotIds, versions, ...form }: Parsed<typeof slots.bind>) {
  const { tx, scope } = work;
  const productId = form.purpose === 'stock' ? form.productId : null;
  const isUnbound = form.purpose === 'stock' && productId === null;
  const binding = { ...form, productId, ...(isUnbound && { maxQty: 0 }), ...(!productId && { threshold: 0 }) };

  if (productId) await chosenRow(tx, 'product', productId, 'productId');
  if (form.orgId) scope.require({ orgId: (await chosenRow(tx, 'org', form.orgId, 'orgId')).id });
  if (form.occupantId)
    scope.require({ ...(await chosenRow(tx, 'user', form.occupantId, 'occupantId')), ownerId: form.occupantId });

  for (const id of [...new Set(slotIds)].sort((a, b) => a - b)) {
    const slot = await lockVisibleSlot(work, id);
    requireFits(slot, binding);
    const occupantId = slot.usage === 'personal' ? binding.occupantId : null;
    await saveEdit(tx, 'slot', { id, version: versions?.[slotIds.indexOf(id)] }, { ...binding, occupantId });
    work.changed('stock', ownerOfSlot(slot));
    // The slot may now be another organization's, and the caller may not give it to one that they cannot reach.
    work.changed('stock', ownerOfSlot(await lockVisibleSlot(work, id)));
  }
  await reviewSlots(work, slotIds);
}

export const bindingEndpoints = [
  write(slots.bind, bindSlots),
  write(slots.changeStatus, async (work, { slotIds, enabled }) => {
    for (const id of [...new Set(slotIds)].sort((a, b) => a - b)) {
      work.changed('stock', ownerOfSlot(await lockVisibleSlot(work, id)));
      await saveEdit(work.tx, 'slot', { id }, { enabled });
    }
    await reviewSlots(work, slotIds);
  }),
];
