import { isOpenOrder } from '@shared/crib/order-flow';
import type { Work } from '@server/core/context';
import { findRow, lockRows } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { flagMismatch } from './order';

/**
 * An open order rests on its movements, and on any load that used its plan, so those cannot be voided.
 * Any other is flagged, since it no longer says what happened.
 */
export async function clearWithOrders(work: Work, { documentKind, documentId, planId }: Row<'movement'>, note: string) {
  const plan = planId === null ? undefined : await findRow(work.tx, 'fillPlan', planId);
  const ids = [documentKind === 'workOrder' ? documentId : null, plan?.workOrderId].filter((id) => id != null);
  for (const order of await lockRows(work.tx, 'workOrder', ids)) {
    if (isOpenOrder(order.status)) throw new Refusal('workOrder.error.notVoidable', { code: order.code });
    await flagMismatch(work, order, { cause: 'voided', note });
  }
}
