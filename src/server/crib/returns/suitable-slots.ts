import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { returns } from '@shared/crib/returns';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { slotInScope, slotLabel, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { slotRoom, slotRoomToLoad } from '@server/stock/slots/slot-figures';
import { toolInScope, toolsWithPlace } from '@server/stock/ledger/piles';
import { slotIdOf, type Tool } from '@server/stock/ledger/position';

const mostOffered = 50;
const bound = sql<number>`case when slot.purpose = 'stock' then 1 else 0 end`;

async function slotBlockedBy({ db }: Reading, tool: Tool) {
  if (tool.status !== 'replenishmentMistake') return null;
  return tool.planId === null ? slotIdOf(tool) : found(await findRow(db, 'fillPlan', tool.planId)).slotId;
}

export async function suitableSlots(reading: Reading, { toolId }: Parsed<typeof returns.suitableSlots>) {
  const { db, scope } = reading;
  const tool = found(
    await toolsWithPlace(db)
      .selectAll('tool')
      .where('tool.id', '=', toolId)
      .where(toolInScope(scope))
      .executeTakeFirst(),
  );
  const ownId = (await slotBlockedBy(reading, tool)) ?? 0;
  const slots = await slotsWithCabinet(db)
    .select(['slot.id', 'slot.position', 'slot.planned', 'cabinet.name as cabinetName'])
    .select([slotRoom.as('room'), bound.as('bound')])
    .where((eb) => eb.and({ 'slot.side': 'take', 'slot.enabled': 1, 'slot.retired': 0, 'cabinet.enabled': 1 }))
    .where((eb) => eb.or([eb('slot.productId', '=', tool.productId), eb('slot.purpose', '=', 'newTool')]))
    .where((eb) => eb.or([eb('slot.id', '=', ownId), eb.and([eb('slot.blocked', '=', 0), eb(slotRoomToLoad, '>', 0)])]))
    .where(slotInScope(scope))
    .orderBy((eb) => eb('slot.id', '=', ownId || (tool.takeSlotId ?? 0)), 'desc')
    .orderBy(bound, 'desc')
    .orderBy(slotRoom, 'desc')
    .orderBy('slot.id')
    .limit(mostOffered)
    .execute();
  return slots.map((slot) => Object.assign(slot, { name: slotLabel(slot), own: Number(slot.id === ownId) }));
}
