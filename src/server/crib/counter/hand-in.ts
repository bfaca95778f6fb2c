// Which of a person's tools a return or a parking means.
import { toolStatuses, type ReturnReason } from '@shared/stock/tool-flow';
import type { FromHeld } from '@shared/crib/tools';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { productLabel } from '@server/catalogue/products';
import { personActedFor } from '@server/system/users/person';
import { cameLater, tooFewAtSlipTime } from '@server/stock/ledger/slips';

type Wanted = FromHeld & { reason?: ReturnReason };

async function findByCode(work: Work, code: string, { userId, reason }: Wanted) {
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
  return { product, person, held: [tool] };
}

async function findByProduct(work: Work, { productId, quantity, condition, userId, reason, occurredAt }: Wanted) {
  const person = await personActedFor(work, userId);
  const product = await lockRow(work.tx, 'product', productId ?? 0);
  const wanted = quantity ?? 1;

  // A wrong take is the latest one; otherwise what has been out longest comes back first.
  const wrongTake = reason === 'wrongTake';
  const direction = wrongTake ? 'desc' : 'asc';
  let candidates = work.tx
    .selectFrom('tool')
    .selectAll()
    .where((eb) => eb.and({ holderId: person.id, productId: product.id, condition: condition ?? undefined, frozen: 0 }))
    .where('status', 'in', wrongTake ? ['inUse', 'consumed'] : ['inUse'])
    .where('reservedFor', 'is', null);
  if (occurredAt != null) {
    // Only an unmarked piece that is still out can stand in for one that was handed in.
    const later = cameLater(work, occurredAt);
    candidates = candidates
      .where((eb) => eb.or([eb(later, '=', 0), ...(product.marked ? [] : [eb('status', '=', 'inUse')])]))
      .orderBy(later);
  }
  const held = await candidates
    .orderBy('takenAt', direction)
    .orderBy('lastMovementId', direction)
    .orderBy('id')
    .limit(wanted + 1)
    .execute();

  if (held.length < wanted) {
    if (product.kind === 'consumable' && !wrongTake) throw new Refusal('tool.error.consumed', {}, { field: 'reason' });
    if (occurredAt != null)
      throw tooFewAtSlipTime(work, occurredAt, { place: person.nickName, available: held.length, wanted });
    throw new Refusal(
      'tool.error.holdsFewer',
      { person: person.nickName, product: productLabel(product), held: held.length },
      { field: 'quantity' },
    );
  }
  if (product.marked && held.length > wanted)
    throw new Refusal('tool.error.needsCode', { product: productLabel(product) }, { field: 'code' });
  return { product, person, held: held.slice(0, wanted) };
}

/** Locks the product, and checks that the actor may act for the holder. */
export const findHeld = (work: Work, wanted: Wanted) =>
  wanted.code ? findByCode(work, wanted.code, wanted) : findByProduct(work, wanted);
