// How receipts, returns and their voids change an order's lines. Always ordered = received + open + closed short.
import { sql } from 'kysely';
import { unitPricesPerFen } from '@shared/core/unit-prices';
import { withMerged } from '@server/catalogue/merged';
import { termsOf } from '@server/catalogue/prices/terms';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import type { Booked, Tool } from '@server/stock/ledger/position';
import { keptTaxRate } from '../orders/lines';
import { settleOrder } from '../orders/order';
import type { OrderLine } from '../orders/tables';

declare module '@server/core/db/schema' {
  interface Tables {
    /** A receipt, a return or a void of either, with what it added to the figures of its order's line. */
    orderBooking: {
      movementId: number;
      purchaseOrderId: number;
      quantity: number;
      received: number;
      closedShort: number;
    };
  }
}

type Change = Pick<Row<'orderBooking'>, 'quantity' | 'received' | 'closedShort'>;
/** `surplus` is how far deliveries have raised the line beyond what was ordered. */
type Figures = Change & { surplus: number };
type Rule = (line: Figures, pieces: number) => Change;

export const openOf = ({ quantity, received, closedShort }: Change) => quantity - received - closedShort;

/** Pieces fill what is open, then what was given up, and only then raise the line. */
export const arrive: Rule = (line, pieces) => {
  const beyond = Math.max(0, pieces - openOf(line));
  const revived = Math.min(beyond, line.closedShort);
  return { quantity: beyond - revived, received: pieces, closedShort: 0 - revived };
};

export const awaitAgain: Rule = (_line, pieces) => ({ quantity: 0, received: -pieces, closedShort: 0 });

/** What came beyond the order was never asked for, so it leaves the order without being short. */
export const giveUp: Rule = ({ surplus }, pieces) => {
  const unasked = Math.min(surplus, pieces);
  return { quantity: 0 - unasked, received: -pieces, closedShort: pieces - unasked };
};

/** Later bookings and edits may have changed the line, so a void cannot simply subtract what its movement added. */
function undo(booking: Change, staysClosed: boolean, raisedSince: number): Rule {
  if (booking.received > 0)
    return (line, pieces) => {
      // What an earlier delivery raised the line by stays: these pieces may have replaced some of it.
      const change = giveUp({ ...line, surplus: Math.min(line.surplus, raisedSince) }, pieces);
      return staysClosed ? change : { ...change, closedShort: Math.min(change.closedShort, 0 - booking.closedShort) };
    };
  return (line, pieces) => {
    const revived = Math.min(booking.closedShort, line.closedShort);
    const rest = arrive(
      { ...line, closedShort: line.closedShort - revived, quantity: line.quantity - revived },
      pieces - revived + booking.quantity,
    );
    return { quantity: rest.quantity - booking.quantity, received: pieces, closedShort: rest.closedShort - revived };
  };
}

async function surplusOf(
  { tx }: Work,
  { purchaseOrderId, productId }: Pick<OrderLine, 'purchaseOrderId' | 'productId'>,
  fromMovementId = 0,
) {
  const { surplus } = await tx
    .selectFrom('orderBooking as booking')
    .innerJoin('movement', 'movement.id', 'booking.movementId')
    .select(sql<number>`coalesce(sum(booking.quantity), 0)`.as('surplus'))
    .where('booking.purchaseOrderId', '=', purchaseOrderId)
    .where('booking.movementId', '>=', fromMovementId)
    .where('movement.productId', 'in', await withMerged(tx, [productId]))
    .executeTakeFirstOrThrow();
  return Math.max(0, surplus);
}

/** A product that was not ordered gets a line, at the price that it came at. */
async function lineFor(work: Work, purchaseOrderId: number, tools: readonly Tool[]) {
  const { productId, supplierId } = found(tools[0]);
  const lines = work.tx.selectFrom('purchaseOrderLine').selectAll();
  const line = await lines.where((eb) => eb.and({ purchaseOrderId, productId })).executeTakeFirst();
  if (line) return line;
  const terms = await termsOf(work, { productIds: [productId], supplierId: supplierId ?? undefined });
  const price = Math.round((tools.reduce((sum, { cost }) => sum + cost, 0) * unitPricesPerFen) / tools.length);
  const taxRate = await keptTaxRate(work, found(terms.get(productId)).taxRate);
  return work.tx
    .insertInto('purchaseOrderLine')
    .values({ purchaseOrderId, productId, quantity: 0, price, taxRate })
    .returningAll()
    .executeTakeFirstOrThrow();
}

async function countMovement(work: Work, purchaseOrderId: number, movementId: number, tools: Tool[], rule: Rule) {
  const { tx } = work;
  const line = await lineFor(work, purchaseOrderId, tools);
  const change = rule({ ...line, surplus: await surplusOf(work, line) }, tools.length);
  const figures = {
    quantity: line.quantity + change.quantity,
    received: line.received + change.received,
    closedShort: line.closedShort + change.closedShort,
  };
  if (figures.quantity === 0) await tx.deleteFrom('purchaseOrderLine').where('id', '=', line.id).execute();
  else await tx.updateTable('purchaseOrderLine').set(figures).where('id', '=', line.id).execute();
  await tx
    .insertInto('orderBooking')
    .values({ movementId, purchaseOrderId, ...change })
    .execute();
}

/** Counts tools that have just been booked against an order, which the caller has locked. */
export async function countTools(work: Work, purchaseOrderId: number, tools: readonly Tool[], rule: Rule) {
  for (const [movementId, moved] of Map.groupBy(tools, (tool) => tool.lastMovementId ?? 0))
    await countMovement(work, purchaseOrderId, movementId, moved, rule);
  await settleOrder(work, purchaseOrderId);
}

/** The buyer has said that nothing more will come, and has not taken that back. */
async function isClosedByHand({ tx }: Work, { id, status }: Row<'purchaseOrder'>) {
  const latest = await tx
    .selectFrom('purchaseOrderEvent')
    .select('action')
    .where('purchaseOrderId', '=', id)
    .where('action', 'in', ['closeShort', 'reopen'])
    .orderBy('id', 'desc')
    .executeTakeFirst();
  return status === 'closedShort' && latest?.action === 'closeShort';
}

export async function followVoid(work: Work, { id, action, tools }: Booked) {
  if (action !== 'void') return;
  const { reversesId } = found(await findRow(work.tx, 'movement', id));
  const bookings = work.tx.selectFrom('orderBooking').selectAll();
  const booking = await bookings.where('movementId', '=', reversesId ?? 0).executeTakeFirst();
  if (!booking) return;
  const order = await lockRow(work.tx, 'purchaseOrder', booking.purchaseOrderId);
  const raisedSince = await surplusOf(work, { ...booking, productId: found(tools[0]).productId }, booking.movementId);
  await countMovement(work, order.id, id, tools, undo(booking, await isClosedByHand(work, order), raisedSince));
  await settleOrder(work, order.id);
}
