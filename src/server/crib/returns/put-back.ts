import type { Parsed } from '@shared/core/api/route';
import type { returns } from '@shared/crib/returns';
import type { Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { requireOpen, slotLabel, visibleSlot } from '@server/stock/slots/slot-access';
import { moveTools } from '@server/stock/ledger/move';
import { destination, pickPiles } from '@server/stock/ledger/piles';
import { inSlot, slotIdOf, type Place, type Tool } from '@server/stock/ledger/position';
import { releaseSurplus } from '@server/stock/fills/fills';
import { openFillOf } from '@server/stock/ledger/slot-quantities';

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

async function intoStock(work: Work, tools: readonly Tool[], where: Place | undefined, note: string) {
  const move = { action: 'putBack', to: { status: 'unused', ...where }, note } as const;
  const used = tools.filter(({ status }) => status === 'changeLine');
  const untouched = tools.filter(({ status }) => status !== 'changeLine');
  return [
    ...(await moveTools(work, untouched, move)),
    // Its first taker has paid for it.
    ...(await moveTools(work, used, { ...move, cost: 0, changes: () => ({ condition: 'used' }) })),
  ];
}

async function intoSlot(work: Work, tools: readonly Tool[], slotId: number, note: string) {
  const slot = await visibleSlot(work, slotId);
  const blockers = new Set((await blockersOf(work.tx, slotId).execute()).map(({ id }) => id));
  // A slot's block does not keep out the very items that caused it.
  requireOpen(tools.every(({ id }) => blockers.has(id)) ? { ...slot, blocked: 0 } : slot);

  // The room for what was set aside belongs to the plan, and only a load uses it.
  const plan = await openFillOf(work.tx, slotId);
  const isPlanned = (tool: Tool) => tool.planId === plan?.id && slotIdOf(tool) === null;
  const others = tools.filter((tool) => !isPlanned(tool));
  const cleared = await intoStock(work, tools.filter(isPlanned), undefined, note);
  const moved = [
    ...(await moveTools(work, cleared, { action: 'load', to: { status: 'unused', ...inSlot(slotId) }, note })),
    ...(await intoStock(work, others, inSlot(slotId), note)),
  ];
  if (plan && cleared.length > 0) await releaseSurplus(work, plan.id);
  return { tools: moved, place: slotLabel(slot) };
}

/** Makes stock again of wrong takes, of tools from a changeover, and of wrong items that turned out right. */
export async function putBack(work: Work, { piles, slotId, storeroomId, note }: Parsed<typeof returns.putBack>) {
  const tools = await pickPiles(work, piles);
  if (slotId) return intoSlot(work, tools, slotId, note);
  const { place, name } = await destination(work, { storeroomId });
  return { tools: await intoStock(work, tools, place, note), place: name };
}
