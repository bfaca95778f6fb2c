// A replenishment that a supplier's own user carries out. It has only their products, and they bring the tools.
import type { Work } from '@server/core/context';
import { batches, findRow, lockRows } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { dropSetAside } from '@server/stock/fills/fills';
import { slotLabel, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { shortList } from '@server/system/users/user-changes';
import { linesOf, type CabinetOrder } from './order';

/** An order that mixes suppliers is refused whole, with the slots that need another. */
export async function requireOwnProducts(work: Work, supplierId: number, slotIds: readonly number[], field?: string) {
  const others: string[] = [];
  for (const ids of batches([...slotIds])) {
    const slots = await slotsWithCabinet(work.tx)
      .innerJoin('product', 'product.id', 'slot.productId')
      .selectAll('slot')
      .select(['cabinet.name as cabinetName', 'product.supplierId'])
      .where('slot.id', 'in', ids)
      .orderBy('slot.id')
      .execute();
    others.push(...slots.filter((slot) => slot.supplierId !== supplierId).map(slotLabel));
  }
  if (others.length === 0) return;
  const supplier = found(await findRow(work.tx, 'supplier', supplierId)).name;
  throw new Refusal('workOrder.error.otherSupplier', { supplier, slots: shortList(work, others) }, { field });
}

/** What a storeroom had set aside for the order is free again. */
export async function passToSupplier(work: Work, order: CabinetOrder, supplierId: number) {
  const lines = await linesOf(work.tx, order);
  await lockRows(
    work.tx,
    'product',
    lines.flatMap(({ productId }) => productId ?? []),
  );
  await requireOwnProducts(
    work,
    supplierId,
    lines.map(({ slotId }) => slotId),
    'receiverId',
  );
  for (const { planId } of lines) if (planId !== null) await dropSetAside(work, planId);
}
