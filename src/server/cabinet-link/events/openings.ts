// What a cabinet reports of a door that the console opened.
import type { SlotEvent } from '@shared/cabinet-link/protocol';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { notVoided } from '@server/stock/ledger/movements';

/**
 * Marks the opening as reported. `booked` is the change of its bookings that stand. If they are voided, the event is to
 * be booked in their place, and so takes from them what it does not say itself.
 */
export async function claimOpening({ tx }: Work, cabinetId: number, id: number, event: SlotEvent) {
  const opening = await tx
    .updateTable('slotOpening')
    .set((eb) => ({ reported: eb('reported', '+', 1) }))
    .where((eb) => eb.and({ id, cabinetId, slotId: event.slot }))
    .returningAll()
    .executeTakeFirst();
  if (!opening) throw new Refusal('cabinetEvent.error.unknownOpening', { id });
  const { movementId, lastMovementId, userId, slotId, change } = opening;
  if (movementId === null || lastMovementId === null) return { userId, booked: 0, event };
  if (opening.reported > 1) throw new Refusal('cabinetEvent.error.openingReported', { id });

  const movements = await tx
    .selectFrom('movement')
    .selectAll()
    .select(notVoided.as('stands'))
    .where((eb) => eb.between('id', movementId, lastMovementId))
    .where((eb) =>
      eb.and({ fromPlace: 'slot', fromPlaceId: slotId }).or(eb.and({ toPlace: 'slot', toPlaceId: slotId })),
    )
    .orderBy('id')
    .execute();
  const [first] = movements;
  const standing = movements.filter((movement) => movement.stands && movement.action === first?.action);
  const booked = Math.sign(change) * standing.reduce((total, { quantity }) => total + quantity, 0);
  const implied = first && {
    product: first.productId,
    reason: first.reason,
    storage: first.toStatus === 'publicStorage' ? ('public' as const) : null,
    storeroom: first.fromPlace === 'storeroom' ? first.fromPlaceId : null,
  };
  const said = Object.fromEntries(Object.entries(event).filter(([, value]) => value != null)) as SlotEvent;
  return { userId, booked, event: { ...implied, ...said } as SlotEvent };
}
