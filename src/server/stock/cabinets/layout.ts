import * as z from 'zod';
import type { BankForm } from '@shared/stock/cabinets';
import { occupiedSlots, slotPosition, type SlotSide } from '@shared/stock/slots';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { heldOrAwaited, slotLabel, type Slot } from '../slots/slot-access';
import { banksOf } from './cabinet-list';
import { inGridOrder, visibleSlots } from './slot-list';

type Filled = Pick<Slot, 'id' | 'cabinetName' | 'position' | 'held' | 'planned' | 'reserved'>;

const mostNamed = 5;
const mostOffered = 200;

/** Refuses while any of these slots holds or awaits a tool. The refusal lists them, so that they can be unloaded. */
export async function requireAllEmpty(work: Work, slots: readonly Filled[]) {
  const occupied = slots.filter((slot) => heldOrAwaited(slot) > 0);
  if (occupied.length === 0) return;

  const held = occupied.reduce((total, slot) => total + slot.held, 0);
  const planned = occupied.reduce((total, slot) => total + heldOrAwaited(slot), 0) - held;
  const names = occupied
    .slice(0, mostNamed)
    .map((slot, index) => (slot.cabinetName === occupied[index - 1]?.cabinetName ? slot.position : slotLabel(slot)));
  const slot = names.join(', ') + (occupied.length > mostNamed ? '…' : '');

  const ids = occupied.slice(0, mostOffered).map(({ id }) => id);
  const rows = await inGridOrder(visibleSlots(work).where('slot.id', 'in', ids));
  throw new Refusal('slot.error.notEmpty', { slot, held, planned }, { data: z.encode(occupiedSlots, { slots: rows }) });
}

/** Replaces a cabinet's banks. A new one never takes the number, and so the slots, of one that goes in the same edit. */
export async function saveBanks(tx: Tx, cabinetId: number, wanted: readonly BankForm[]) {
  const before = await tx.deleteFrom('bank').where('cabinetId', '=', cabinetId).returning('number').execute();
  const taken = new Set([...before, ...wanted].map(({ number }) => number));
  let last = 0;
  function nextNumber() {
    do last += 1;
    while (taken.has(last));
    return last;
  }

  const banks = wanted.map(({ number, name, x, y }) => ({ cabinetId, number: number ?? nextNumber(), name, x, y }));
  if (banks.length > 0) await tx.insertInto('bank').values(banks).execute();
}

function grid(side: SlotSide, bank: number, columns: number, rows: number) {
  return Array.from({ length: columns * rows }, (_, index) => {
    const cell = { side, bank, x: (index % columns) + 1, y: Math.floor(index / columns) + 1 };
    return { ...cell, position: slotPosition(cell) };
  });
}

export const lockSlotsOf = async (tx: Tx, cabinet: Row<'cabinet'>) =>
  (
    await tx.selectFrom('slot').selectAll().where('cabinetId', '=', cabinet.id).orderBy('id').forNoKeyUpdate().execute()
  ).map((slot) => ({
    ...slot,
    cabinetName: cabinet.name,
  }));

const unbound = {
  purpose: 'stock',
  productId: null,
  orgId: null,
  occupantId: null,
  maxQty: 0,
  threshold: 0,
  enabled: 1,
  blocked: 0,
  counted: null,
  countedAt: null,
} as const;

/** Makes a cabinet's slots match its sizes and capacities. It refuses to drop or shrink a slot that is in use. */
export async function layOutSlots(work: Work, cabinet: Row<'cabinet'>) {
  const { tx } = work;
  const banks = await banksOf(tx, [cabinet.id]);
  const wanted = [
    ...grid('take', 0, cabinet.takeX, cabinet.takeY),
    ...banks.flatMap((bank) => grid('take', bank.number, bank.x, bank.y)),
    ...grid('return', 0, cabinet.returnX, cabinet.returnY),
  ];
  const positions = new Set(wanted.map(({ position }) => position));
  const slots = await lockSlotsOf(tx, cabinet);

  const dropped = slots.filter(({ position }) => !positions.has(position));
  await requireAllEmpty(work, dropped);
  for (const slot of slots.filter(({ position }) => positions.has(position))) {
    const needed = slot.side === 'take' ? slot.maxQty : heldOrAwaited(slot);
    const field = slot.side === 'take' ? 'takeCapacity' : 'returnCapacity';
    if (needed > cabinet[field])
      throw new Refusal('cabinet.error.capacityTooSmall', { slot: slotLabel(slot), needed }, { field });
  }

  for (const retired of [0, 1]) {
    const changing = slots
      .filter((slot) => slot.retired !== retired && positions.has(slot.position) === !retired)
      .map(({ id }) => id);
    for (const ids of batches(changing))
      await tx
        .updateTable('slot')
        .set({ ...unbound, retired })
        .where('id', 'in', ids)
        .execute();
  }
  const known = new Set(slots.map(({ position }) => position));
  const added = wanted
    .filter(({ position }) => !known.has(position))
    .map((cell) => ({ ...cell, cabinetId: cabinet.id }));
  for (const values of batches(added)) await tx.insertInto('slot').values(values).execute();

  await tx
    .updateTable('slot')
    .set({ maxQty: cabinet.returnCapacity })
    .where('cabinetId', '=', cabinet.id)
    .where('side', '=', 'return')
    .execute();
}
