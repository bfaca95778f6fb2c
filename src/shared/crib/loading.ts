import * as z from 'zod';
import { contractsOf } from '../api/contracts';
import { optionalId, optionalText, price, quantity, rowId } from '../api/values';
import { codesMatchQuantity, movedTools, occurredAt, toolCodes, wrongCodeCount } from './piles';
import { toolConditions } from './tool-flow';

const { route } = contractsOf('tool');

export const loading = {
  /** From a storeroom, by `condition` or `codes` if given. Without one, a supplier's new tools at `price`. */
  load: route({
    method: 'POST',
    path: '/cutter-tool/tool/load',
    permission: 'cutter:tool:load',
    scope: 'organization',
    input: z
      .object({
        slotId: rowId,
        quantity,
        storeroomId: optionalId,
        condition: toolConditions.schema.nullish(),
        codes: toolCodes,
        price: price.nullish(),
        batch: optionalText(50),
        occurredAt,
      })
      .refine(codesMatchQuantity, wrongCodeCount),
    output: movedTools,
  }),
};
