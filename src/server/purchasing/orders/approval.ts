// Placing an order, and who must agree to it.
import type { Parsed } from '@shared/core/api/route';
import { needsApproval } from '@shared/purchasing/order-flow';
import { purchaseOrders, type LineChange } from '@shared/purchasing/orders';
import { termsOf } from '@server/catalogue/prices/terms';
import { can, requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { found, Refusal } from '@server/core/refusal';
import { dayAfterLead, keptTaxRate } from './lines';
import { linesOf, lockOrder, recordEvent, requireEnabledSupplier, saveOrder, totalOf } from './order';
import type { PurchaseOrder } from './tables';

const mayApprove = ({ actor }: Work) => can(actor, purchaseOrders.approve.permission);

async function isAboveLimit({ tx, settings }: Work, { id }: PurchaseOrder) {
  const lines = await linesOf(tx, id);
  const prices = lines.map(({ price }) => price);
  return needsApproval(totalOf(lines), prices, settings.approvalAbove);
}

/** The lines get today's tax rate, and the day that their lead time leads to. */
async function place(work: Work, { id, supplierId }: PurchaseOrder, action: 'place' | 'approve') {
  const lines = await linesOf(work.tx, id);
  const terms = await termsOf(work, { productIds: lines.map(({ productId }) => productId), supplierId });
  for (const line of lines) {
    const { taxRate, leadDays } = found(terms.get(line.productId));
    const values = { taxRate: await keptTaxRate(work, taxRate), expectedOn: dayAfterLead(work, leadDays) };
    await work.tx.updateTable('purchaseOrderLine').set(values).where('id', '=', line.id).execute();
  }
  const approverName = action === 'approve' ? work.actor.name : '';
  await saveOrder(work, id, { status: 'placed', placedAt: work.now, approverName });
  await recordEvent(work, id, action);
}

/** Places a locked order, or passes it on for approval if it needs one that the actor cannot give. */
export async function submit(work: Work, order: PurchaseOrder) {
  requirePermission(work.actor, purchaseOrders.place.permission);
  await requireEnabledSupplier(work, order.supplierId);
  if (order.status === 'draft') await saveOrder(work, order.id, { buyerName: work.actor.name });
  if (!(await isAboveLimit(work, order))) return place(work, order, 'place');
  if (mayApprove(work)) return place(work, order, 'approve');
  await saveOrder(work, order.id, { status: 'awaitingApproval' });
  await recordEvent(work, order.id, 'submit');
}

export async function approveOrder(work: Work, seen: Parsed<typeof purchaseOrders.approve>) {
  const order = await lockOrder(work, seen, 'approve');
  await requireEnabledSupplier(work, order.supplierId);
  await place(work, order, 'approve');
}

/** It becomes a draft again, so that its buyer can change it. */
export async function rejectOrder(work: Work, { reason, ...seen }: Parsed<typeof purchaseOrders.reject>) {
  const { id } = await lockOrder(work, seen, 'reject');
  await saveOrder(work, id, { status: 'draft' });
  await recordEvent(work, id, 'reject', { note: reason });
}

/** A price that is wiped hides the line's amount, so that counts too. */
const buysMore = ({ before, after }: LineChange) =>
  !!after &&
  (!before ||
    after.quantity > before.quantity ||
    after.price > before.price ||
    (after.price === 0 && before.price > 0));

/**
 * An approval is for these products, quantities and prices. So on a placed order above the limit only an approver may
 * add or raise any, even if the total falls.
 */
export async function requireApprovedChange(work: Work, order: PurchaseOrder, changes: readonly LineChange[]) {
  const raised = changes.find(buysMore);
  if (!raised) return;
  await requireEnabledSupplier(work, order.supplierId);
  if (!(await isAboveLimit(work, order))) return;
  if (!mayApprove(work))
    throw new Refusal('purchaseOrder.error.needsApproval', { product: raised.product }, { field: 'lines' });
  await saveOrder(work, order.id, { approverName: work.actor.name });
}
