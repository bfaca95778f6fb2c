// What every action on a purchase order shares: its lock, the state table, its status and its timeline.
import { sql, type Updateable } from 'kysely';
import { amountOf } from '@shared/core/unit-prices';
import { orderAllows, purchaseOrderStatuses, unplacedStatuses } from '@shared/purchasing/order-flow';
import type { PurchaseOrderAction, PurchaseOrderEvent, PurchaseOrderStatus } from '@shared/purchasing/order-flow';
import type { LineChange } from '@shared/purchasing/orders';
import type { Work } from '@server/core/context';
import { findRow, insertRow, lockRow, requireVersion } from '@server/core/db/rows';
import type { Db, Tables } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { reviewOrderAlarms } from './alarms';
import type { OrderLine } from './tables';

export const linesOf = (db: Db, orderId: number) =>
  db.selectFrom('purchaseOrderLine').selectAll().where('purchaseOrderId', '=', orderId).orderBy('id').execute();

export const totalOf = (lines: readonly Pick<OrderLine, 'quantity' | 'price'>[]) =>
  lines.reduce((sum, { quantity, price }) => sum + amountOf(quantity, price), 0);

/** Locks an order, before any product. One whose status does not allow the action is refused. */
export async function lockOrder(
  work: Work,
  seen: { id: number; version?: number | null },
  action: PurchaseOrderAction,
) {
  const order = await lockRow(work.tx, 'purchaseOrder', seen.id);
  if (!orderAllows(order, action)) {
    throw new Refusal('purchaseOrder.error.wrongStatus', {
      code: order.code,
      status: { key: purchaseOrderStatuses.label(order.status) },
      action: { key: `purchaseOrder.refused.${action}` },
    });
  }
  requireVersion(order, seen.version);
  return order;
}

export async function requireEnabledSupplier({ tx }: Work, id: number) {
  const supplier = await findRow(tx, 'supplier', id);
  const details = { field: 'supplierId' };
  if (!supplier) throw new Refusal('common.error.choiceGone', {}, details);
  if (!supplier.enabled) throw new Refusal('supplier.error.disabled', { name: supplier.name }, details);
}

export const saveOrder = ({ tx }: Work, id: number, changes: Updateable<Tables['purchaseOrder']>) =>
  tx
    .updateTable('purchaseOrder')
    .set({ ...changes, version: sql`version + 1` })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();

export async function recordEvent(
  { tx, actor, now }: Work,
  purchaseOrderId: number,
  action: PurchaseOrderEvent,
  { note = '', changes = [] }: { note?: string; changes?: readonly LineChange[] } = {},
) {
  const amount = totalOf(await linesOf(tx, purchaseOrderId));
  const event = { purchaseOrderId, action, amount, note, changes: JSON.stringify(changes) };
  await insertRow(tx, 'purchaseOrderEvent', { ...event, actorName: actor.name, at: now });
}

function statusBy(lines: readonly OrderLine[], before: PurchaseOrderStatus): PurchaseOrderStatus {
  if (unplacedStatuses.includes(before)) return before;
  const hasReceived = lines.some(({ received }) => received > 0);
  if (lines.some(({ quantity, received, closedShort }) => quantity > received + closedShort))
    return hasReceived ? 'partlyReceived' : 'placed';
  if (before === 'cancelled' && !hasReceived) return before;
  return lines.some(({ closedShort }) => closedShort > 0) ? 'closedShort' : 'received';
}

/** Ends every change of a locked order or its lines: it sets the status from the lines, and reviews the alarms. */
export async function settleOrder(work: Work, orderId: number) {
  const { status } = found(await findRow(work.tx, 'purchaseOrder', orderId));
  const order = await saveOrder(work, orderId, { status: statusBy(await linesOf(work.tx, orderId), status) });
  await reviewOrderAlarms(work, order);
  work.changed('purchaseOrder');
  return order;
}
