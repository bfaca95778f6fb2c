import { chosenSupplier } from '@server/catalogue/suppliers';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { hooksOf } from '@server/core/module';
import { endOfSecond } from '../ledger/backdating';
import { loadSlot, type Load } from './load';

async function ordersFor(work: Work, load: Load, productId: number | null) {
  if (load.storeroomId || productId === null) return [];
  const supplierId =
    (await chosenSupplier(work, load))?.id ?? (await findRow(work.tx, 'product', productId))?.supplierId;
  const delivered = {
    ...load,
    productId,
    supplierId: supplierId ?? null,
    occurredAt: endOfSecond(load.occurredAt ?? work.now),
  };
  return (await hooksOf(work, 'ordersAwaiting')[0]?.(work, delivered)) ?? [];
}

/**
 * A load that a cabinet reports, or that carries out a refill order. Nobody there can be asked for a purchase order, so
 * a supplier's new tools count against their open ones. Those would otherwise await tools that have already come.
 */
export async function loadUnasked(work: Work, load: Load, productId: number | null) {
  let { quantity: left, amount } = load;
  for (const { purchaseOrderId, open } of await ordersFor(work, load, productId)) {
    if (open >= left) return loadSlot(work, { ...load, purchaseOrderId, quantity: left, amount, acceptPrice: 1 });
    const part = amount && Math.round((amount * open) / left);
    await loadSlot(work, { ...load, purchaseOrderId, quantity: open, amount: part, acceptPrice: 1 });
    amount &&= amount - (part ?? 0);
    left -= open;
  }
  return loadSlot(work, { ...load, quantity: left, amount });
}
