// Finds the slots that returned or parked tools go into.
import { sql, type SqlBool } from 'kysely';
import { withAncestors } from '@shared/core/tree';
import { roomIn } from '@shared/stock/slot-figures';
import type { Work } from '@server/core/context';
import type { Db, Row, Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { inSlot, type Place, type Tool } from '@server/stock/ledger/position';
import {
  isOpenSlot,
  lockSlot,
  lockVisibleSlot,
  requireOpen,
  requireServes,
  slotInScope,
  slotLabel,
  slotsWithCabinet,
  stockOrg,
  type Slot,
} from '@server/stock/slots/slot-access';
import { hasRoomFor } from '@server/stock/slots/slot-figures';
import { orgTree } from '@server/system/access/data-scope';

export interface Deposit {
  to: Place;
  name: string;
  tools: Tool[];
}

const into = (slot: Slot, tools: Tool[]): Deposit => ({ to: inSlot(slot.id), name: slotLabel(slot), tools });

/** Fills the slots in the order given. Nothing, if they cannot take all the tools. */
async function spreadOver(tx: Tx, slots: readonly { id: number }[], tools: readonly Tool[]) {
  const waiting = [...tools];
  const deposits: Deposit[] = [];
  for (const { id } of slots) {
    // Its room is read again under the lock, since someone else may have used it meanwhile.
    const slot = await lockSlot(tx, id);
    if (roomIn(slot) > 0) deposits.push(into(slot, waiting.splice(0, roomIn(slot))));
    if (waiting.length === 0) return deposits;
  }
  return undefined;
}

const mainId = sql<number>`coalesce(cabinet."mainCabinetId", cabinet.id)`;

/** Whether a slot is in the cabinet that a tool came from, or in one that is joined to it. */
async function inOriginCabinet(tx: Tx, tool: Tool | undefined) {
  const origin = await slotsWithCabinet(tx)
    .select(mainId.as('mainId'))
    .where('slot.id', '=', tool?.takeSlotId ?? 0)
    .executeTakeFirst();
  return sql<SqlBool>`${mainId} = ${origin?.mainId ?? 0}`;
}

export async function inChosenSlot(work: Work, slotId: number, tools: Tool[]): Promise<Deposit[]> {
  const slot = await lockVisibleSlot(work, slotId);
  if (slot.side !== 'return')
    throw new Refusal('slot.error.notAReturnSlot', { slot: slotLabel(slot) }, { field: 'slotId' });
  requireOpen(slot);
  return [into(slot, tools)];
}

/**
 * Finds room in return slots: in the cabinet that the tools came from if possible, else in public ones within scope.
 * One slot that takes them all is preferred to several.
 */
export async function inFreeSlots({ tx, scope }: Work, tools: readonly Tool[]): Promise<Deposit[]> {
  const atOrigin = await inOriginCabinet(tx, tools[0]);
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

interface Parking {
  person: Row<'user'>;
  personal: boolean;
}

/** For a query of slots: the open ones that serve a person, and those that belong to their own workshop. */
export async function slotsServing(db: Db, person: { id: number; orgId: number }) {
  const orgIds = sql.join(withAncestors(await orgTree(db), person.orgId));
  return {
    serves: sql<SqlBool>`(${isOpenSlot} and
      case when cabinet.usage = 'personal' then slot."occupantId" = ${person.id}
      else slot."orgId" is null or slot."orgId" in (${orgIds}) end)`,
    isNear: sql<SqlBool>`${stockOrg} in (${orgIds})`,
  };
}

/** Nobody else could reach what is made public in a personal cabinet. */
export function requirePublicCabinet(slot: Slot) {
  if (slot.usage === 'personal')
    throw new Refusal('tool.error.personalCabinet', { slot: slotLabel(slot) }, { field: 'slotId' });
}

export async function inChosenHoldingSlot(
  work: Work,
  slotId: number,
  tools: Tool[],
  { person, personal }: Parking,
): Promise<Deposit[]> {
  const slot = await lockVisibleSlot(work, slotId);
  if (slot.side !== 'take' || slot.purpose !== 'holding')
    throw new Refusal('tool.error.notAHoldingSlot', { slot: slotLabel(slot) }, { field: 'slotId' });
  requireOpen(slot);
  await requireServes(work.tx, slot, person);
  if (!personal) requirePublicCabinet(slot);
  return [into(slot, tools)];
}

/** Prefers the person's own slot, then the cabinet that the tools came from, then their workshop's. */
export async function inFreeHoldingSlots({ tx, scope }: Work, tools: readonly Tool[], { person, personal }: Parking) {
  const { serves, isNear } = await slotsServing(tx, person);
  const candidates = await slotsWithCabinet(tx)
    .select('slot.id')
    .where((eb) => eb.and({ 'slot.side': 'take', 'slot.purpose': 'holding' }))
    .where((eb) => eb.and([serves, hasRoomFor(1), slotInScope(scope)]))
    .$if(!personal, (query) => query.where('cabinet.usage', '=', 'public'))
    .orderBy((eb) => eb('cabinet.usage', '=', 'personal'), 'desc')
    .orderBy(await inOriginCabinet(tx, tools[0]), 'desc')
    .orderBy(isNear, 'desc')
    .orderBy(hasRoomFor(tools.length), 'desc')
    .orderBy('slot.id')
    .limit(tools.length + 20)
    .execute();

  const deposits = await spreadOver(tx, candidates, tools);
  if (!deposits) throw new Refusal('tool.error.noHoldingRoom', { wanted: tools.length });
  return deposits;
}
