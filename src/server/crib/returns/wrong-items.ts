import type { Parsed } from '@shared/core/api/route';
import type { wrongItems } from '@shared/crib/wrong-items';
import { can } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { Refusal, found } from '@server/core/refusal';
import { lockSlot, requireServes, slotLabel, visibleSlot, type Slot } from '@server/stock/slots/slot-access';
import { productLabel } from '@server/catalogue/products';
import { moveTools } from '@server/stock/ledger/move';
import { inSlot } from '@server/stock/ledger/position';
import { toolsAt } from '@server/stock/ledger/tools-at';
import { setAsideFor } from '@server/stock/fills/fills';
import { openFillOf } from '@server/stock/ledger/slot-quantities';
import { takersSinceLoad } from './takers';

type Report = Parsed<typeof wrongItems.report>;

async function suspects(work: Work, slot: Slot, source: Report['source']) {
  const { tx, scope } = work;
  if (source === 'slot') return toolsAt(tx, inSlot(slot.id), 'unused');
  const plan = await openFillOf(tx, slot.id);
  if (!plan?.storeroomId)
    throw new Refusal('returns.error.nothingSetAside', { slot: slotLabel(slot) }, { field: 'source' });
  scope.require(found(await findRow(tx, 'storeroom', plan.storeroomId)));
  return setAsideFor(tx, plan.id).where('frozen', '=', 0).where('reservedFor', 'is', null);
}

/** The ledger then blocks the slot. Its plan stays open, and can be loaded once the block is lifted. */
export async function reportWrong(work: Work, { slotId, source, quantity, codes, note }: Report) {
  const seen = await visibleSlot(work, slotId);
  const place = slotLabel(seen);
  if (seen.productId === null) throw new Refusal('slot.error.unbound', { slot: place });
  // A report blocks the slot, so it is for those who use it and those who mind the crib.
  if (work.actor.kind === 'user' && !can(work.actor, 'cutter:tool:onBehalf'))
    await requireServes(work.tx, seen, found(await findRow(work.tx, 'user', work.actor.id)));
  const product = await lockRow(work.tx, 'product', seen.productId);
  const slot = await lockSlot(work.tx, slotId);
  if (slot.productId !== product.id) throw new Refusal('common.error.stale');

  const query = await suspects(work, slot, source);
  const all = await query.clearOrderBy().orderBy('lastMovementId', 'desc').orderBy('id', 'desc').execute();
  const missing = codes?.find((code) => !all.some((tool) => tool.code === code));
  if (missing) throw new Refusal('tool.error.notInSlot', { code: missing, slot: place }, { field: 'codes' });
  if (all.length < quantity)
    throw new Refusal('returns.error.fewerThere', { available: all.length, wanted: quantity }, { field: 'quantity' });
  if (product.marked && !codes?.length && all.length > quantity)
    throw new Refusal('returns.error.needsCodes', { product: productLabel(product) }, { field: 'codes' });

  const wrong = codes?.length ? all.filter(({ code }) => codes.includes(code)) : all.slice(0, quantity);
  const tools = await moveTools(work, wrong, { action: 'reportWrong', to: { status: 'replenishmentMistake' }, note });
  return { tools, place, takers: await takersSinceLoad(work, slotId) };
}
