import { sql } from 'kysely';
import type { Reading } from '@server/core/context';
import { visibleSlot } from '../cabinets/slot-access';
import { stands } from '../ledger/movements';

/** The earliest of the movements that last brought each of a slot's wrong items into it. */
function suspectLoad({ db }: Reading, slotId: number) {
  return db
    .selectFrom('tool')
    .innerJoin('movementTool as line', 'line.toolId', 'tool.id')
    .innerJoin('movement', 'movement.id', 'line.movementId')
    .select((eb) => ['tool.productId', eb.fn.max('movement.id').as('loadId')])
    .where((eb) => eb.and({ 'tool.place': 'slot', 'tool.placeId': slotId, 'tool.status': 'replenishmentMistake' }))
    .where((eb) => eb.and({ 'movement.toPlace': 'slot', 'movement.toPlaceId': slotId }))
    .where((eb) =>
      eb.or([eb('movement.fromPlace', 'is distinct from', 'slot'), eb('movement.fromPlaceId', '!=', slotId)]),
    )
    .where(stands)
    .groupBy('tool.id')
    .orderBy('loadId')
    .limit(1)
    .executeTakeFirst();
}

const stillOut = sql<number>`(select count(*) from "movementTool" as line join tool on tool.id = line."toolId"
  where line."movementId" = movement.id and tool."takeMovementId" = movement.id
    and tool.status in ('inUse', 'consumed', 'personalStorage', 'publicStorage'))`;

/** Whoever may see the slot may see who took from it, wherever they work: all of them have to be warned. */
export async function takersSinceLoad(reading: Reading, slotId: number) {
  await visibleSlot(reading, slotId);
  const load = await suspectLoad(reading, slotId);
  if (!load) return [];
  return reading.db
    .selectFrom('movement')
    .innerJoin('user', 'user.id', 'movement.holderId')
    .leftJoin('machine', 'machine.id', 'movement.machineId')
    .select(['movement.id', 'user.id as holderId', 'user.nickName as holderName', 'machine.name as machineName'])
    .select(['movement.quantity', 'movement.occurredAt as takenAt', stillOut.as('stillOut')])
    .where((eb) => eb.and({ 'movement.productId': load.productId, action: 'take' }))
    .where((eb) => eb.and({ fromPlace: 'slot', fromPlaceId: slotId }))
    .where('movement.id', '>', load.loadId)
    .where(stands)
    .orderBy('movement.id', 'desc')
    .execute();
}
