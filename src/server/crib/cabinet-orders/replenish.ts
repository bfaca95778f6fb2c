import type { Parsed } from '@shared/core/api/route';
import type { newOrders } from '@shared/crib/new-orders';
import { openCabinetOrderStatuses } from '@shared/crib/order-flow';
import type { orderSteps } from '@shared/crib/order-steps';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { findRow, lockRow, lockRows } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { addFill, awaitedBy, lockFillableSlot } from '@server/stock/fills/fills';
import { loadUnasked } from '@server/stock/fills/unasked-load';
import { chosenStoreroom } from '@server/stock/ledger/piles';
import { visibleSlot, type Slot } from '@server/stock/slots/slot-access';
import {
  addLines,
  advance,
  documentOf,
  lineOf,
  openOrder,
  requireInCabinet,
  requireLines,
  stateOf,
  withOrderAuthority,
  type NewLine,
} from './order';
import { requireOwnProducts } from './supplier-refills';

/** The slots that are on an open replenishment. One that has loaded its fill is still open until it is finished. */
export const beingReplenished = (db: Db) =>
  db
    .selectFrom('workOrder')
    .innerJoin('workOrderLine as line', 'line.workOrderId', 'workOrder.id')
    .where('workOrder.type', '=', 'replenish')
    .where('workOrder.status', 'in', openCabinetOrderStatuses)
    .select('line.slotId');

async function requireNoOtherOrder(work: Work, slotId: number) {
  const { name } = await lockFillableSlot(work, slotId);
  const other = await beingReplenished(work.tx).select('code').where('line.slotId', '=', slotId).executeTakeFirst();
  if (other) throw new Refusal('plan.error.alreadyOnOrder', { slot: name, code: other.code });
}

export async function orderReplenishment(
  work: Work,
  { lines, cabinetId, storeroomId, ...heading }: Parsed<typeof newOrders.replenish>,
) {
  requireLines(lines);
  const wanted: (Slot & { quantity: number })[] = [];
  for (const { slotId, quantity } of lines) wanted.push({ ...(await visibleSlot(work, slotId)), quantity });
  if (cabinetId) requireInCabinet(wanted, cabinetId);
  const productIds = wanted.flatMap(({ productId }) => productId ?? []);
  await lockRows(work.tx, 'product', productIds);
  const supplierId = (await findRow(work.tx, 'user', heading.receiverId))?.supplierId;
  if (supplierId && storeroomId) throw new Refusal('workOrder.error.supplierBrings', {}, { field: 'storeroomId' });
  if (supplierId)
    await requireOwnProducts(
      work,
      supplierId,
      wanted.map(({ id }) => id),
      'receiverId',
    );

  const orders = [];
  for (const slots of Map.groupBy(wanted, (slot) => slot.cabinetId).values()) {
    const order = await openOrder(work, slots, { ...heading, type: 'replenish' });
    const planned: NewLine[] = [];
    for (const { id: slotId, quantity } of slots) {
      await requireNoOtherOrder(work, slotId);
      const fill = await addFill(work, {
        slotId,
        quantity,
        storeroomId,
        delivered: !!supplierId,
        workOrderId: order.id,
      });
      planned.push({ slotId, quantity, productId: fill.productId, planId: fill.id });
    }
    await addLines(work, order, planned);
    orders.push(stateOf(order));
  }
  return { orders };
}

type Load = Parsed<typeof orderSteps.load>;

/** Any storeroom but the planned one must be within the receiver's own scope. */
async function storeroomFor(work: Work, planned: number | null, { source, storeroomId, codes }: Load) {
  const { supplierId } = work.actor;
  if (supplierId && (storeroomId || codes?.length)) throw new Refusal('workOrder.error.supplierBrings');
  if (supplierId || source === 'supplier') return null;
  if (storeroomId && storeroomId !== planned) return (await chosenStoreroom(work, storeroomId)).id;
  if (planned === null) throw new Refusal('workOrder.error.noStoreroom', {}, { field: 'storeroomId' });
  return planned;
}

export const loadLine = (work: Work, load: Load) =>
  advance(work, load.id, 'load', async (order) => {
    const { quantity, codes, price, amount, supplierName, batch, consigned } = load;
    const { slotId, productId, planId } = await lineOf(work.tx, order, load.lineId);
    await lockRow(work.tx, 'product', productId ?? 0);
    const fill = await lockRow(work.tx, 'fillPlan', planId ?? 0);
    // The product may have gone to another supplier since the order was made.
    if (work.actor.supplierId) await requireOwnProducts(work, work.actor.supplierId, [slotId]);
    const left = awaitedBy(fill);
    if (quantity > left) throw new Refusal('workOrder.error.aboveLine', { left, quantity }, { field: 'quantity' });
    // Carrying out an order gives no say in what stock is worth, or in who is owed for it.
    if ((price ?? amount ?? consigned) != null || supplierName) requirePermission(work.actor, 'cutter:tool:load');

    const storeroomId = await storeroomFor(work, fill.storeroomId, load);
    const delivery = {
      slotId,
      quantity,
      storeroomId,
      codes,
      price,
      amount,
      supplierName,
      batch,
      consigned,
      document: documentOf(order),
    };
    const { place } = await loadUnasked(withOrderAuthority(work), delivery, productId);
    return { subject: place, quantity };
  });
