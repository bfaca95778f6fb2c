import { slotPosition, type SlotSide } from '@shared/stock/slots';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { banksOf } from './banks';
import { requireAllEmpty } from './occupied';
import { slotLabel, spokenFor } from '../slots/slot-access';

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
    const needed = slot.side === 'take' ? slot.maxQty : spokenFor(slot);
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
