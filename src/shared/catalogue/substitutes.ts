import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { flag, rowId, rule } from '../core/api/values';
import { namedProduct } from './products';

const { route } = contractsOf('substitute');

const base = '/cutter-tool/product/substitute';
const editing = { permission: 'cutter:product:edit', scope: 'factory', output: z.void() } as const;
const pair = z.object({ productId: rowId, substituteId: rowId });

/** The products that the counter offers when another is out. */
export const substitutes = {
  /** The other product of each pair that this one is in. */
  ofProduct: route({
    method: 'GET',
    path: `${base}/list`,
    internal: true,
    permission: 'cutter:product:query',
    scope: 'factory',
    watches: ['product', 'brand'],
    input: z.object({ productId: rowId }),
    output: z.array(
      z.object({
        ...namedProduct,
        /** It is offered when this product is out. */
        replaces: flag,
        /** This product is offered when it is out. */
        isReplaced: flag,
      }),
    ),
  }),
  /** For a pair that exists, it sets the direction. */
  add: route({
    ...editing,
    method: 'POST',
    path: base,
    internal: true,
    input: pair
      .extend({ bothWays: flag.prefault(true) })
      .refine((one) => one.productId !== one.substituteId, rule('substitute.error.itself', { field: 'substituteId' })),
  }),
  /** Both ways. */
  remove: route({ ...editing, method: 'POST', path: `${base}/remove`, internal: true, input: pair }),
};
