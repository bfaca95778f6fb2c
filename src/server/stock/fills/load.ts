import type { Parsed } from '@shared/core/api/route';
import type { loading } from '@shared/stock/loading';
import { roomToLoad } from '@shared/stock/slot-figures';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { lockStockSlot, slotLabel } from '../slots/slot-access';
import { productLabel } from '@server/catalogue/products';
import { missedFirst, releaseLacking } from '../ledger/late-picks';
import { createTools, moveTools } from '../ledger/move';
import { chosenStoreroom } from '../ledger/piles';
import { inSlot, inStoreroom, type Circumstances } from '../ledger/position';
import { backdatedTo, cameLater } from '../ledger/slips';
import { loadableFrom, loadableStatuses } from './loadable';
import { releaseSurplus } from './fills';
import { openFillOf } from '../ledger/slot-quantities';

export type Load = Pick<Parsed<typeof loading.load>, 'slotId' | 'quantity'> &
  Partial<Parsed<typeof loading.load>> &
  Circumstances;

async function fromStoreroom(work: Work, storeroomId: number, productId: number, planId: number, load: Load) {
  const { quantity, condition, codes, occurredAt } = load;
  const storeroom = await chosenStoreroom(work, storeroomId);
  const last = occurredAt == null ? undefined : cameLater(work, occurredAt);
  let available = loadableFrom(work.tx, storeroomId, productId, planId, last);
  if (condition) available = available.where('condition', '=', condition);
  if (codes?.length) available = available.where('code', 'in', codes);
  const wanted = { ...load, ...inStoreroom(storeroomId), productId, statuses: loadableStatuses };
  const picked = await missedFirst(work, wanted, await available.limit(quantity).execute());
  picked.push(...(await releaseLacking(work, wanted, picked)));
  if (picked.length === quantity) return picked;

  const slot = storeroom.name;
  const code = codes?.find((one) => !picked.some((tool) => tool.code === one));
  if (code) throw new Refusal('tool.error.notInSlot', { code, slot }, { field: 'codes' });
  throw new Refusal(
    'tool.error.insufficientStock',
    { slot, available: picked.length, wanted: quantity },
    { field: 'quantity' },
  );
}

/** Fills a slot from a storeroom, or with a supplier's new tools. Either uses up the slot's plan first. */
export async function loadSlot(work: Work, load: Load) {
  const { slotId, quantity, storeroomId, note, document, occurredAt } = load;
  const { slot, product } = await lockStockSlot(work, slotId);
  const place = slotLabel(slot);
  if (!product.enabled) throw new Refusal('product.error.disabled', { name: productLabel(product) });
  // Whether a late load fits depends on what was counted since, which the ledger looks into.
  const room = backdatedTo(work, occurredAt) === undefined ? roomToLoad(slot) : slot.maxQty;
  if (quantity > room) throw new Refusal('slot.error.noRoom', { slot: place, room, wanted: quantity });

  const plan = slot.planned > 0 ? await openFillOf(work.tx, slotId) : undefined;
  const to = { status: 'unused', ...inSlot(slotId) } as const;
  const move = { action: 'load', to, orgId: slot.stockOrgId, note, document, occurredAt } as const;
  const delivery = {
    productId: product.id,
    quantity,
    cost: load.price ?? product.price,
    supplierName: product.supplierName,
    batch: load.batch ?? '',
    condition: 'new',
  } as const;
  const tools = storeroomId
    ? await moveTools(work, await fromStoreroom(work, storeroomId, product.id, plan?.id ?? 0, load), move)
    : await createTools(work, delivery, move);
  if (plan) await releaseSurplus(work, plan.id);
  return { tools, place };
}
