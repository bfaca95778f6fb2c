import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { returns } from '@shared/crib/returns';
import type { Reading, Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { releaseExcess } from '@server/stock/fills/fills';
import { moveTools } from '@server/stock/ledger/move';
import { destination, pickPiles, toolInScope, toolsWithPlace } from '@server/stock/ledger/piles';
import { inSlot, slotIdOf, type MoveDetails, type Place, type Tool } from '@server/stock/ledger/position';
import { openFillOf } from '@server/stock/ledger/slot-quantities';
import { requireOpen, slotInScope, slotLabel, slotsWithCabinet, visibleSlot } from '@server/stock/slots/slot-access';
import { slotRoom, slotRoomToLoad } from '@server/stock/slots/slot-figures';

/** The wrong items that block a slot: those that lie in it, and those set aside for it. */
const blockersOf = (db: Db, slotId: number) =>
  db
    .selectFrom('tool')
    .leftJoin('fillPlan', 'fillPlan.id', 'tool.planId')
    .select('tool.id')
    .where('tool.status', '=', 'replenishmentMistake')
    .where((eb) =>
      eb.or([eb.and({ 'tool.place': 'slot', 'tool.placeId': slotId }), eb('fillPlan.slotId', '=', slotId)]),
    );

/** Without a place, they become stock where they lie. */
export async function intoStock(work: Work, tools: readonly Tool[], where: Place | undefined, details: MoveDetails) {
  const move = { ...details, action: 'putBack', to: { status: 'unused', ...where } } as const;
  const used = tools.filter(({ status }) => status === 'changeLine');
  const untouched = tools.filter(({ status }) => status !== 'changeLine');
  return [
    ...(await moveTools(work, untouched, move)),
    // Its first taker has paid for it.
    ...(await moveTools(work, used, { ...move, cost: () => 0, changes: () => ({ condition: 'used' }) })),
  ];
}

async function intoSlot(work: Work, tools: readonly Tool[], slotId: number, note: string) {
  const slot = await visibleSlot(work, slotId);
  const blockers = new Set((await blockersOf(work.tx, slotId).execute()).map(({ id }) => id));
  // A slot's block does not keep out the very items that caused it.
  requireOpen(tools.every(({ id }) => blockers.has(id)) ? { ...slot, blocked: 0 } : slot);

  // The room for what was set aside belongs to the fill, and only a load uses it.
  const fill = await openFillOf(work.tx, slotId);
  const isPlanned = (tool: Tool) => tool.planId === fill?.id && slotIdOf(tool) === null;
  const others = tools.filter((tool) => !isPlanned(tool));
  const cleared = await intoStock(work, tools.filter(isPlanned), undefined, { note });
  const moved = [
    ...(await moveTools(work, cleared, { action: 'load', to: { status: 'unused', ...inSlot(slotId) }, note })),
    ...(await intoStock(work, others, inSlot(slotId), { note })),
  ];
  if (fill && cleared.length > 0) await releaseExcess(work, fill.id);
  return { tools: moved, place: slotLabel(slot) };
}

/** Makes stock again of wrong takes, of tools from a changeover, and of wrong items that turned out right. */
export async function putBack(work: Work, { piles, slotId, storeroomId, note }: Parsed<typeof returns.putBack>) {
  const tools = await pickPiles(work, piles);
  if (slotId) return intoSlot(work, tools, slotId, note);
  const { place, name } = await destination(work, { storeroomId });
  return { tools: await intoStock(work, tools, place, { note }), place: name };
}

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
