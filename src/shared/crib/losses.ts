import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { optionalText, rowId, text } from '../core/api/values';
import { movedTools, pile, toolCode } from '../stock/piles';
import { returnReasons } from '../stock/tool-flow';

const { route } = contractsOf('loss');

/** The request that now awaits approval. */
export const declaredLoss = z.object({ id: rowId, quantity: z.int() });

export const losses = {
  declare: route({
    method: 'POST',
    path: '/cutter-tool/tool/lose',
    permission: 'cutter:tool:lose',
    scope: 'serving',
    input: pile.safeExtend({ note: text(200) }),
    output: declaredLoss,
  }),
  found: route({
    method: 'POST',
    path: '/cutter-tool/tool/found',
    permission: 'cutter:record:found',
    scope: 'organization',
    input: z.object({ code: toolCode, storeroomId: rowId, reason: returnReasons.schema, note: optionalText(200) }),
    output: movedTools,
  }),
};
