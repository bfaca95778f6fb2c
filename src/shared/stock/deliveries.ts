// What the dialogs that receive and send back need to know of purchase orders. The purchasing module answers.
import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { date, flag, instant, nothing, rowId, rowIds, shownUnitPrice, text } from '../core/api/values';
import { namedProduct } from '../catalogue/products';
import { pileRow } from './piles';

const { route } = contractsOf('receipt');

/** Each says yes to one way in which a delivery differs from its order. The refusal names it as its field. */
export const acceptances = ['acceptUnordered', 'acceptMore', 'acceptPrice'] as const;
export type Acceptance = (typeof acceptances)[number];

export const orderedFields = {
  /** The supplier, and the price of a line that gives none, are then the order's. */
  purchaseOrderId: rowId.nullish(),
  /** Adds a product that is not on the order to it. */
  acceptUnordered: flag.nullish(),
  /** Raises the order by what comes beyond it. */
  acceptMore: flag.nullish(),
  /** Books the price that is given. The order keeps its own. */
  acceptPrice: flag.nullish(),
};

const awaitedOrder = z.object({
  id: rowId,
  code: z.string(),
  supplierName: z.string(),
  promisedOn: date.nullable(),
  /** `isUsual`: a delivery that names no supplier would be this one's. */
  lines: z.array(z.object({ productId: rowId, open: z.int(), price: shownUnitPrice, isUsual: flag })),
});
export type AwaitedOrder = z.input<typeof awaitedOrder>;

/** The part of a pile that came with one receipt. */
const deliveredPile = pileRow.extend({
  receiptId: rowId,
  receivedAt: instant,
  supplierName: z.string().nullable(),
  purchaseOrderCode: z.string().nullable(),
});
export type DeliveredPile = z.input<typeof deliveredPile>;

const noteLine = z.object({
  key: z.string(),
  ...namedProduct,
  materialCode: z.string(),
  purchaseOrderCode: z.string().nullable(),
  /** Null where the pieces were on no order. */
  awaitsReplacement: z.boolean().nullable(),
  batches: z.array(z.string()),
  /** Of marked pieces. */
  codes: z.array(z.string()),
  quantity: z.int(),
});

const base = '/cutter-tool/receipt';
const reading = { method: 'GET', internal: true, scope: 'organization', watches: ['stock'] } as const;

export const deliveries = {
  /** The orders that still await something, the oldest first. */
  awaited: route({
    ...reading,
    path: `${base}/awaited`,
    permission: ['cutter:stores:receive', 'cutter:tool:load'],
    scope: 'factory',
    watches: ['purchaseOrder'],
    input: nothing,
    output: z.array(awaitedOrder),
  }),
  /** A box's barcode, a material code, or the number of an order that can be received. */
  scan: route({
    method: 'POST',
    internal: true,
    path: `${base}/scan`,
    permission: 'cutter:stores:receive',
    scope: 'factory',
    // The text may be a badge.
    log: 'none',
    input: z.object({ text: text(200) }),
    output: z.object({
      box: z.object({ productId: rowId, quantity: z.int(), batch: z.string() }).optional(),
      order: awaitedOrder.optional(),
    }),
  }),
  /** What can be sent back of one receipt, or of the piles that have these ids. The newest delivery comes first. */
  returnable: route({
    ...reading,
    path: `${base}/returnable`,
    permission: 'cutter:stores:sendBack',
    input: z.object({ receiptId: rowId.optional(), pileIds: rowIds.optional() }),
    output: z.array(deliveredPile),
  }),
  /** Everything that was sent back together with this movement, on one sheet for each supplier. */
  returnNote: route({
    ...reading,
    path: `${base}/return-note`,
    permission: ['cutter:stores:sendBack', 'cutter:movement:list'],
    input: z.object({ movementId: rowId }),
    output: z.object({
      reason: z.string(),
      senderName: z.string(),
      sentAt: instant,
      sheets: z.array(z.object({ number: z.int(), supplierName: z.string(), lines: z.array(noteLine) })),
    }),
  }),
};
