import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { money, nothing, rowId } from '../core/api/values';

const { route } = contractsOf('dashboard');

export const cribFigures = z.object({
  onHand: z.int(),
  inUse: z.int(),
  takenToday: z.int(),
  returnedToday: z.int(),
  lowCount: z.int(),
  inStorerooms: z.int(),
  /** How many products are below their minimum, and those that have the smallest share of it. */
  belowMinimum: z.int(),
  shortages: z.array(z.object({ productId: rowId, name: z.string(), inStock: z.int(), minStock: z.int() })),
  /** Without any, the pages leave out what is about cabinets. */
  hasCabinets: z.boolean(),
});

export const dashboard = route({
  method: 'GET',
  path: '/cutter-tool/dashboard',
  permission: 'cutter:dashboard:view',
  scope: 'organization',
  watches: ['stock', 'cabinet', 'product', 'category', 'brand', 'org', 'storeroom'],
  input: nothing,
  output: cribFigures.extend({
    /** In slots and storerooms together. */
    stockValue: money,
    /** Which of a new factory's first steps are done. */
    steps: z.object({
      org: z.boolean(),
      category: z.boolean(),
      brand: z.boolean(),
      product: z.boolean(),
      storeroom: z.boolean(),
      receipt: z.boolean(),
      cabinet: z.boolean(),
      binding: z.boolean(),
      fill: z.boolean(),
      recipient: z.boolean(),
    }),
  }),
});
