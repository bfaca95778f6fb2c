import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { instant, optionalText, rowId, version } from '../core/api/values';
import { products } from './products';

const { route, list, exportOf } = contractsOf('merge');

export const likenesses = choices('merge.likeness', { same: 'red', noBrand: 'orange', similarName: 'gold' });
export type Likeness = ValueOf<typeof likenesses>;

/** What a merge's preview counts, in the order in which it is shown. */
export const movedKinds = [
  'inStorerooms',
  'inSlots',
  'inUse',
  'returned',
  'atGrinder',
  'movements',
  'slots',
  'bins',
  'fills',
  'barcodes',
  'substitutes',
  'countLines',
  'approvals',
  'orders',
  'toolLines',
  'limits',
  'purchaseOrders',
] as const;
export type MovedKind = (typeof movedKinds)[number];

const merger = { permission: 'cutter:product:merge', scope: 'organization', internal: true } as const;
const catalogueTopics = ['product', 'brand'] as const;
const named = z.object({ id: rowId, name: z.string(), materialCode: z.string() });

const pairs = list({
  ...merger,
  name: 'lookAlikes',
  path: '/cutter-tool/lookAlike/list',
  watches: catalogueTopics,
  rowKey: 'key',
  row: z.object({
    key: z.string(),
    likeness: likenesses.schema,
    firstId: rowId,
    firstName: z.string(),
    firstCode: z.string(),
    firstStock: z.int(),
    firstTakenAt: instant.nullable(),
    secondId: rowId,
    secondName: z.string(),
    secondCode: z.string(),
    secondStock: z.int(),
    secondTakenAt: instant.nullable(),
  }),
  columns: (col) => [
    col.choice('likeness', likenesses, { computed: true, width: 112 }),
    ...(['first', 'second'] as const).flatMap((side) => [
      col.text(`${side}Name`, { computed: true, width: 230 }),
      col.text(`${side}Code`, { computed: true, hidden: true }),
      col.number(`${side}Stock`, { computed: true, width: 64 }),
      col.time(`${side}TakenAt`, { computed: true, width: 104 }),
    ]),
  ],
});

export const lookAlikes = {
  list: pairs,
  export: exportOf(pairs, merger.permission),
  count: route({
    ...merger,
    method: 'GET',
    path: '/cutter-tool/lookAlike/count',
    scope: 'factory',
    watches: catalogueTopics,
    input: z.object({}),
    output: z.object({ total: z.int() }),
  }),
  /** The products that a form would repeat. `id` is the one that is being edited. */
  twins: route({
    method: 'GET',
    path: '/cutter-tool/lookAlike/twins',
    permission: ['cutter:product:add', 'cutter:product:edit'],
    scope: 'factory',
    internal: true,
    watches: catalogueTopics,
    input: z.object({
      id: rowId.optional(),
      productName: optionalText(100),
      specification: optionalText(100),
      brandName: optionalText(50),
    }),
    output: z.array(named),
  }),
  /** A product's look-alikes, and those that were merged into it. */
  ofProduct: route({
    method: 'GET',
    path: '/cutter-tool/lookAlike/of/:id',
    permission: 'cutter:product:query',
    scope: 'factory',
    internal: true,
    watches: catalogueTopics,
    input: z.object({ id: rowId }),
    output: z.object({
      alike: z.array(named.extend({ likeness: likenesses.schema })),
      merged: z.array(named.extend({ actorName: z.string(), mergedAt: instant })),
    }),
  }),
  dismiss: route({
    ...merger,
    method: 'POST',
    path: '/cutter-tool/lookAlike/dismiss',
    scope: 'factory',
    input: z.object({ firstId: rowId, secondId: rowId }),
    output: z.void(),
    log: 'edit',
  }),
};

const pair = z.object({ fromId: rowId, intoId: rowId });
const used = products.get.output.extend({ stock: z.int(), lastTakenAt: instant.nullable() });

export const merging = {
  preview: route({
    ...merger,
    method: 'GET',
    path: '/cutter-tool/productMerge/preview',
    watches: [...catalogueTopics, 'stock', 'count'],
    input: pair,
    output: z.object({
      from: used,
      into: used,
      /** The fields in which the product that stays gets the other's value. */
      adopted: z.array(z.string()),
      /** They have two sizes, two real brands or two units, so the merge may be a mistake. */
      mayDiffer: z.boolean(),
      moves: z.array(z.object({ kind: z.enum(movedKinds), quantity: z.int() })),
      /** Why it would be refused, and what to do. */
      obstacles: z.array(z.string()),
    }),
  }),
  merge: route({
    ...merger,
    method: 'POST',
    path: '/cutter-tool/productMerge',
    /** The versions are those that the preview showed. */
    input: pair.extend({ fromVersion: version, intoVersion: version }),
    output: z.void(),
    log: 'edit',
  }),
};
