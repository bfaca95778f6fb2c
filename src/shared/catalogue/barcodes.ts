import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, quantity, rowId, text } from '../core/api/values';

const { route } = contractsOf('barcode');

const base = '/cutter-tool/product/barcode';

/** Makers' barcodes. Each stands for some pieces of one product. */
export const barcodes = {
  ofProduct: route({
    method: 'GET',
    path: `${base}/list`,
    internal: true,
    permission: 'cutter:product:query',
    scope: 'factory',
    watches: ['product'],
    input: z.object({ productId: rowId }),
    output: z.array(z.object({ id: rowId, code: z.string(), quantity: z.int() })),
  }),
  /** Of a GS1 code, only the article number is kept. A code that the product has already gets the new quantity. */
  attach: route({
    method: 'POST',
    path: base,
    internal: true,
    permission: 'cutter:product:edit',
    scope: 'factory',
    input: z.object({ productId: rowId, code: text(200), quantity: quantity.default(1) }),
    output: z.void(),
  }),
  detach: route({
    method: 'DELETE',
    path: `${base}/:id`,
    internal: true,
    permission: 'cutter:product:edit',
    scope: 'factory',
    input: byId,
    output: z.void(),
  }),
  /** What a scanned barcode or material code stands for. */
  read: route({
    method: 'POST',
    path: `${base}/read`,
    internal: true,
    permission: 'signedIn',
    scope: 'factory',
    // The text may be a badge.
    log: 'none',
    input: z.object({ text: text(200) }),
    output: z.object({ productId: rowId, quantity: z.int(), batch: z.string() }),
  }),
};
