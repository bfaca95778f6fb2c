import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, instant, optionalText, quantity, rowId } from '../core/api/values';
import { codesMatchQuantity, movedTools, toolCodes, wrongCodeCount } from '../stock/piles';

const { route } = contractsOf('returns');

/** In the slot, or set aside for it in a storeroom. */
export const wrongItemSources = choices('returns.source', { slot: 'blue', prefill: 'cyan' });

const taker = z.object({
  /** The take's place in the ledger. */
  id: rowId,
  holderId: rowId,
  holderName: z.string(),
  machineName: z.string().nullable(),
  quantity: z.int(),
  /** How many of them have not come back. */
  stillOut: z.int(),
  takenAt: instant,
});
export type Taker = z.input<typeof taker>;

export const wrongItems = {
  /** Without codes, the pieces that were loaded last are meant. */
  report: route({
    method: 'POST',
    path: '/cutter-tool/tool/report-wrong',
    permission: 'cutter:tool:reportWrong',
    scope: 'serving',
    input: z
      .object({
        slotId: rowId,
        source: wrongItemSources.schema.default('slot'),
        quantity,
        codes: toolCodes,
        note: optionalText(200),
      })
      .refine(codesMatchQuantity, wrongCodeCount),
    output: movedTools.extend({ takers: z.array(taker) }),
  }),
  /** Who took from a slot since the wrong items that lie in it were loaded. */
  takers: route({
    method: 'GET',
    path: '/cutter-tool/take-tool-grid/:id/takers',
    permission: ['cutter:returns:list', 'cutter:tool:reportWrong'],
    scope: 'serving',
    watches: ['stock'],
    input: byId,
    output: z.array(taker),
  }),
};
