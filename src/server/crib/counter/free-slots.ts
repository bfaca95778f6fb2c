import { sql, type SqlBool } from 'kysely';
import { roomIn } from '@shared/stock/slot-figures';
import type { Work } from '@server/core/context';
import type { Db, Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import {
  lockSlot,
  lockVisibleSlot,
  requireOpen,
  slotInScope,
  slotLabel,
  slotsWithCabinet,
  type Slot,
} from '@server/stock/slots/slot-access';
import { hasRoomFor } from '@server/stock/slots/slot-figures';
import type { Tool } from '@server/stock/ledger/position';

export interface Deposit {
  slot: Slot;
  tools: Tool[];
}

/** Fills the slots in the order given. Nothing, if they cannot take all the tools. */
export async function spreadOver(tx: Tx, slots: readonly { id: number }[], tools: readonly Tool[]) {
  const waiting = [...tools];
  const deposits: Deposit[] = [];
  for (const { id } of slots) {
    // Its room is read again under the lock, since someone else may have used it meanwhile.
    const slot = await lockSlot(tx, id);
    if (roomIn(slot) > 0) deposits.push({ slot, tools: waiting.splice(0, roomIn(slot)) });
    if (waiting.length === 0) return deposits;
  }
  return undefined;
}

/** Where to put the tools, in words. */
export const placesOf = (deposits: readonly Deposit[]) =>
  deposits.map(({ slot, tools }) => slotLabel(slot) + (deposits.length > 1 ? ` × ${tools.length}` : '')).join(', ');

const mainId = sql<number>`coalesce(cabinet."mainCabinetId", cabinet.id)`;
const mainCabinetOf = (db: Db, slotId: number) =>
  slotsWithCabinet(db).select(mainId.as('mainId')).where('slot.id', '=', slotId).execute();

/** Whether a slot is in the cabinet that a tool came from, or in one that is joined to it. */
export async function besideOrigin(tx: Tx, tool: Tool | undefined) {
  const [origin] = await mainCabinetOf(tx, tool?.takeSlotId ?? 0);
  return sql<SqlBool>`${mainId} = ${origin?.mainId ?? 0}`;
}

export async function inChosenSlot(work: Work, slotId: number, tools: Tool[]): Promise<Deposit[]> {
  const slot = await lockVisibleSlot(work, slotId);
  if (slot.side !== 'return')
    throw new Refusal('slot.error.notAReturnSlot', { slot: slotLabel(slot) }, { field: 'slotId' });
  requireOpen(slot);
  return [{ slot, tools }];
}

/**
 * Finds room in return slots: in the cabinet that the tools came from if possible, else in public ones within scope.
 * One slot that takes them all is preferred to several.
 */
export async function inFreeSlots({ tx, scope }: Work, tools: readonly Tool[]): Promise<Deposit[]> {
  const atOrigin = await besideOrigin(tx, tools[0]);
  const candidates = await slotsWithCabinet(tx)
    .select('slot.id')
    .where((eb) => eb.and({ 'slot.side': 'return', 'slot.enabled': 1, 'slot.retired': 0, 'cabinet.enabled': 1 }))
    .where(hasRoomFor(1))
    .where((eb) => eb.or([atOrigin, eb.and([eb('cabinet.usage', '=', 'public'), slotInScope(scope)])]))
    .orderBy(atOrigin, 'desc')
    .orderBy(hasRoomFor(tools.length), 'desc')
    .orderBy('slot.id')
    .limit(tools.length + 20)
    .execute();

  const deposits = await spreadOver(tx, candidates, tools);
  if (!deposits) throw new Refusal('tool.error.noReturnRoom', { wanted: tools.length });
  return deposits;
}
