import { sql, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/api/route';
import { toolStatuses } from '@shared/crib/tool-flow';
import type { tools } from '@shared/crib/tools';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import {
  lockSlot,
  lockVisibleSlot,
  requireOpen,
  slotInScope,
  slotLabel,
  slotsWithCabinet,
  type Slot,
} from '../cabinets/slot-access';
import { productLabel } from '../catalogue/products';
import { moveTools, type Tool } from '../ledger/move';
import { inSlot } from '../ledger/tools-at';
import { passAudit } from './audit';
import { personActedFor } from './person';

type Return = Parsed<typeof tools.return>;

async function findByCode(work: Work, code: string, { userId, reason }: Return) {
  const seen = await work.tx.selectFrom('tool').select(['id', 'productId']).where('code', '=', code).executeTakeFirst();
  if (!seen) throw new Refusal('tool.error.unknownCode', { code }, { field: 'code' });
  const product = await lockRow(work.tx, 'product', seen.productId);
  const tool = await lockRow(work.tx, 'tool', seen.id);

  if (tool.status !== 'inUse' && tool.status !== 'consumed') {
    throw new Refusal(
      'tool.error.notOut',
      { code, status: { key: toolStatuses.label(tool.status) } },
      { field: 'code' },
    );
  }
  const person = await personActedFor(work, userId ?? tool.holderId);
  if (tool.holderId !== person.id)
    throw new Refusal('tool.error.notHeldBy', { code, person: person.nickName }, { field: 'code' });
  if (tool.status === 'consumed' && reason !== 'wrongTake')
    throw new Refusal('tool.error.consumed', {}, { field: 'reason' });
  return { product, person, returned: [tool] };
}

async function findByProduct(work: Work, { productId, quantity, userId, reason }: Return) {
  const person = await personActedFor(work, userId);
  const product = await lockRow(work.tx, 'product', productId ?? 0);
  const wanted = quantity ?? 1;

  // A wrong take is the latest one; otherwise what has been out longest comes back first.
  const wrongTake = reason === 'wrongTake';
  const held = await work.tx
    .selectFrom('tool')
    .selectAll()
    .where('holderId', '=', person.id)
    .where('productId', '=', product.id)
    .where('status', 'in', wrongTake ? ['inUse', 'consumed'] : ['inUse'])
    .where('frozen', '=', 0)
    .orderBy('takeMovementId', wrongTake ? 'desc' : 'asc')
    .orderBy('id')
    .limit(wanted + 1)
    .execute();

  if (held.length < wanted) {
    if (product.kind === 'consumable' && !wrongTake) throw new Refusal('tool.error.consumed', {}, { field: 'reason' });
    throw new Refusal(
      'tool.error.holdsFewer',
      { person: person.nickName, product: productLabel(product), held: held.length },
      { field: 'quantity' },
    );
  }
  if (product.marked && held.length > wanted)
    throw new Refusal('tool.error.needsCode', { product: productLabel(product) }, { field: 'code' });
  return { product, person, returned: held.slice(0, wanted) };
}

/** A return slot with room: in the cabinet that the tools came from if possible, else in a public one within scope. */
async function chooseReturnSlot({ tx, scope }: Work, returned: readonly Tool[]): Promise<Slot> {
  const origin = await slotsWithCabinet(tx)
    .select(sql<number>`coalesce(cabinet."mainCabinetId", cabinet.id)`.as('mainId'))
    .where('slot.id', '=', returned[0]?.takeSlotId ?? 0)
    .executeTakeFirst();
  const atOrigin = sql<SqlBool>`coalesce(cabinet."mainCabinetId", cabinet.id) = ${origin?.mainId ?? 0}`;
  const candidates = slotsWithCabinet(tx)
    .select('slot.id')
    .where((eb) => eb.and({ 'slot.side': 'return', 'slot.enabled': 1, 'slot.retired': 0, 'cabinet.enabled': 1 }))
    .where(sql<SqlBool>`slot.held + ${returned.length} <= slot."maxQty"`)
    .where((eb) => eb.or([atOrigin, eb.and([eb('cabinet.usage', '=', 'public'), slotInScope(scope)])]))
    .orderBy(atOrigin, 'desc')
    .orderBy('slot.id')
    .limit(1);

  for (;;) {
    const candidate = await candidates.executeTakeFirst();
    if (!candidate) throw new Refusal('tool.error.noReturnRoom', { wanted: returned.length });
    // Someone else may have filled it while we waited for its lock.
    const slot = await lockSlot(tx, candidate.id);
    if (slot.held + returned.length <= slot.maxQty) return slot;
  }
}

export async function returnTools(work: Work, input: Return) {
  const { now } = work;
  const { code, reason, slotId } = input;
  const { product, person, returned } = code ? await findByCode(work, code, input) : await findByProduct(work, input);

  const slot = slotId ? await lockVisibleSlot(work, slotId) : await chooseReturnSlot(work, returned);
  if (slot.side !== 'return')
    throw new Refusal('slot.error.notAReturnSlot', { slot: slotLabel(slot) }, { field: 'slotId' });
  requireOpen(slot);

  const moved = await moveTools(work, returned, {
    action: 'return',
    to: { status: 'unconfirmed', ...inSlot(slot.id) },
    reason,
    holderId: person.id,
    orgId: person.orgId,
    changes: (tool) => ({
      returnedAt: now,
      returnSlotId: slot.id,
      returnerId: person.id,
      returnReason: reason,
      dueAt: null,
      auditedAt: null,
      auditorId: null,
      auditPassed: null,
      usageTime: tool.usageTime + (reason === 'wrongTake' ? 0 : Math.max(now - (tool.takenAt ?? now), 0)),
    }),
  });
  return { tools: product.auditExempt ? await passAudit(work, moved, reason, null) : moved, place: slotLabel(slot) };
}
