// Two products on one operation. docs/tool-life.md gives the rule that names a winner.
import * as z from 'zod';
import { namedProduct } from '../catalogue/products';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { money, nothing, price, rowId, shownUnitPrice, whole } from '../core/api/values';
import { toolLists } from './tool-lists';

const { route } = contractsOf('comparison');

export const verdicts = choices('comparison.verdict', {
  saving: 'green',
  unclear: 'gold',
  tooFew: 'default',
  noPrice: 'default',
});

/** Costs are for each piece made, good or scrap. */
const side = z.object({
  ...namedProduct,
  isListed: z.boolean(),
  mounted: z.number(),
  edges: z.number(),
  /** The new tools that were used up. */
  tools: z.number(),
  piecesPerEdge: z.number().nullable(),
  spread: z.number().nullable(),
  price: shownUnitPrice,
  /** Otherwise it is the catalogue's. */
  isPricePaid: z.boolean(),
  /** How often a tool is reground on average, for how much, and how long it then lasts. */
  regrinding: z.object({ times: z.number(), price: shownUnitPrice, piecesPerEdge: z.number() }).nullable(),
  toolCost: shownUnitPrice.nullable(),
  reports: z.int(),
  seconds: z.number().nullable(),
  machineCost: shownUnitPrice.nullable(),
  total: shownUnitPrice.nullable(),
});

/** With its 95% interval. */
const ranged = <Amount extends z.ZodType>(amount: Amount) => z.object({ amount, least: amount, most: amount });

const comparison = z.object({
  operationId: rowId,
  operationName: z.string(),
  partId: rowId,
  partName: z.string(),
  /** The cheaper one first, once both have a cost. */
  sides: z.tuple([side, side]),
  verdict: verdicts.schema,
  /** Where the totals cannot be told apart: the product that wins on tool cost alone, if one does. */
  cheaperToolId: rowId.nullable(),
  /** Whether the totals include the machine, or why not. */
  cycleTime: z.enum(['counted', 'noRate', 'tooFewReports']),
  hourlyRate: money,
  yearlyPieces: z.int(),
  /** The days of output from which that was scaled up, if there are fewer than a year's. */
  scaledFromDays: z.int().nullable(),
  difference: ranged(shownUnitPrice).nullable(),
  yearlySaving: ranged(money).nullable(),
  /** Of each product. Null where there is a winner, or where no number within reason would settle it. */
  moreTools: z.int().nullable(),
});
export type Comparison = z.output<typeof comparison>;

const reading = {
  method: 'GET',
  permission: 'cutter:cost:list',
  scope: 'organization',
  watches: ['stock', 'production', 'part', 'product', 'machine', 'parameter'],
  internal: true,
} as const;

export const comparisons = {
  /** The products that have served the same purpose, the best saving first. */
  offered: route({ ...reading, path: '/cutter-tool/cost/comparisons', input: nothing, output: z.array(comparison) }),
  /** Without the two products, it chooses them. `comparison` is null until the operation has used two. */
  get: route({
    ...reading,
    path: '/cutter-tool/cost/comparison',
    input: z
      .object({ firstId: rowId, secondId: rowId, yearlyPieces: whole(1, 99_999_999), hourlyRate: price })
      .partial()
      .extend({ operationId: rowId }),
    output: z.object({ products: z.array(z.object(namedProduct)), comparison: comparison.nullable() }),
  }),
  /** Puts a product on the operation's list with its measured life, in place of the other. */
  adopt: route({
    method: 'POST',
    path: '/cutter-tool/cost/comparison/adopt',
    permission: toolLists.save.permission,
    scope: 'factory',
    internal: true,
    input: z.object({ operationId: rowId, productId: rowId, insteadOfId: rowId }),
    output: z.void(),
  }),
};
