import type { Parsed } from '@shared/api/route';
import { toolStatuses } from '@shared/crib/tool-flow';
import type { tools } from '@shared/crib/tools';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { slotLabel } from '../cabinets/slot-access';
import { productLabel } from '../catalogue/products';
import { moveTools, type Tool } from '../ledger/move';
import { inSlot } from '../ledger/tools-at';
import { passAudit } from './audit';
import { personActedFor } from './person';
import { inChosenSlot, inFreeSlots } from './return-slots';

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

export async function returnTools(work: Work, input: Return) {
  const { now } = work;
  const { code, reason, slotId } = input;
  const { product, person, returned } = code ? await findByCode(work, code, input) : await findByProduct(work, input);
  const deposits = slotId ? await inChosenSlot(work, slotId, returned) : await inFreeSlots(work, returned);

  const moved: Tool[] = [];
  for (const { slot, tools: deposited } of deposits) {
    const changes = (tool: Tool) => ({
      returnedAt: now,
      returnSlotId: slot.id,
      returnerId: person.id,
      returnReason: reason,
      dueAt: null,
      auditedAt: null,
      auditorId: null,
      auditPassed: null,
      usageTime: tool.usageTime + (reason === 'wrongTake' ? 0 : Math.max(now - (tool.takenAt ?? now), 0)),
    });
    const to = { status: 'unconfirmed', ...inSlot(slot.id) } as const;
    moved.push(
      ...(await moveTools(work, deposited, {
        action: 'return',
        to,
        reason,
        holderId: person.id,
        orgId: person.orgId,
        changes,
      })),
    );
  }
  const places = deposits.map(
    ({ slot, tools: deposited }) => slotLabel(slot) + (deposits.length > 1 ? ` × ${deposited.length}` : ''),
  );
  return { tools: product.auditExempt ? await passAudit(work, moved, reason, null) : moved, place: places.join(', ') };
}
