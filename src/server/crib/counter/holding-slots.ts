import { sql, type SqlBool } from 'kysely';
import { withAncestors } from '@shared/core/tree';
import { orgTree } from '@server/system/access/data-scope';
import type { Work } from '@server/core/context';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import {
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
import type { Tool } from '@server/stock/ledger/position';
import { besideOrigin, spreadOver, type Deposit } from './free-slots';

interface Parking {
  person: Row<'user'>;
  personal: boolean;
}

/** For a query of slots: the open ones that serve a person, and those that belong to their own workshop. */
export async function slotsServing(db: Db, person: { id: number; orgId: number }) {
  const orgIds = sql.join(withAncestors(await orgTree(db), person.orgId));
  return {
    serves: sql<SqlBool>`(slot.enabled = 1 and slot.retired = 0 and slot.blocked = 0 and cabinet.enabled = 1 and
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
  return [{ slot, tools }];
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
    .orderBy(await besideOrigin(tx, tools[0]), 'desc')
    .orderBy(isNear, 'desc')
    .orderBy(hasRoomFor(tools.length), 'desc')
    .orderBy('slot.id')
    .limit(tools.length + 20)
    .execute();

  const deposits = await spreadOver(tx, candidates, tools);
  if (!deposits) throw new Refusal('tool.error.noHoldingRoom', { wanted: tools.length });
  return deposits;
}
