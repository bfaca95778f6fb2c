import type { Parsed } from '@shared/api/route';
import type { tools } from '@shared/crib/tools';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { lockStockSlot, slotLabel } from '../cabinets/slot-access';
import { productLabel } from '../catalogue/products';
import { createTools } from '../ledger/move';
import { inSlot } from '../ledger/tools-at';

export async function loadSlot(work: Work, { slotId, quantity, price, batch }: Parsed<typeof tools.load>) {
  const { slot, product } = await lockStockSlot(work, slotId);
  if (!product.enabled) throw new Refusal('product.error.disabled', { name: productLabel(product) });

  const delivery = {
    productId: product.id,
    quantity,
    cost: price ?? product.price,
    supplierName: product.supplierName,
    batch,
    condition: 'new',
  } as const;
  const loaded = await createTools(work, delivery, {
    action: 'load',
    to: { status: 'unused', ...inSlot(slotId) },
    orgId: slot.stockOrgId,
  });
  return { tools: loaded, place: slotLabel(slot) };
}
