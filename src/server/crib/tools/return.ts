import type { Parsed } from '@shared/api/route';
import { toolStatuses } from '@shared/crib/tool-flow';
import type { tools } from '@shared/crib/tools';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { slotLabel } from '../cabinets/slot-access';
import { productLabel } from '../catalogue/products';
import { inSlot, type Tool } from '../ledger/position';
import { deposit } from './loans';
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
    .where('reservedFor', 'is', null)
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
  const { code, reason, slotId } = input;
  const { product, person, returned } = code ? await findByCode(work, code, input) : await findByProduct(work, input);
  const deposits = slotId ? await inChosenSlot(work, slotId, returned) : await inFreeSlots(work, returned);

  const moved: Tool[] = [];
  for (const { slot, tools: deposited } of deposits) {
    const to = inSlot(slot.id);
    moved.push(...(await deposit(work, deposited, { action: 'return', to, reason, person, product })));
  }
  const places = deposits.map(
    ({ slot, tools: deposited }) => slotLabel(slot) + (deposits.length > 1 ? ` × ${deposited.length}` : ''),
  );
  return { tools: moved, place: places.join(', ') };
}
