import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { instant, rowId } from '../core/api/values';
import { toolConditions } from '../stock/tool-flow';

const { list, route, exportOf, options } = contractsOf('toolLife');

const reading = {
  internal: true,
  permission: 'cutter:cost:list',
  scope: 'organization',
  watches: ['stock', 'production', 'part', 'product'],
} as const;

const lifeStandings = choices('toolLife.standing', { measured: 'green', tooFew: 'default' });

/** Whether a stint counts towards the life of new tools, or why not. */
export const stintStandings = choices('toolLife.stint', {
  counts: 'green',
  open: 'blue',
  reground: 'purple',
  stillGood: 'cyan',
  used: 'orange',
  doubtful: 'default',
});

/** Lives are in pieces per edge, and null while there are too few tools. */
const figure = z.number().nullable();

const life = z.object({
  id: z.string(),
  partId: rowId,
  partName: z.string(),
  drawingNumber: z.string(),
  revision: z.string(),
  operationId: rowId,
  sequence: z.int(),
  operationName: z.string(),
  ...namedProduct,
  standing: lifeStandings.schema,
  measured: figure,
  spread: figure,
  standardError: figure,
  /** The tool list's figure, and by how many percent the measured one is above it. */
  listed: figure,
  difference: figure,
  mounted: z.int(),
  edges: z.number(),
  /** The new tools that were used up, and what they made. */
  tools: z.number(),
  pieces: z.number(),
  inferred: z.number(),
  /** Null for none. */
  broken: figure,
  reground: figure,
  lastTakenAt: instant,
});

const parts = options({ ...reading, path: '/cutter-tool/life/partOptions', scope: 'factory', watches: ['part'] });

const lives = list({
  ...reading,
  name: 'toolLife',
  path: '/cutter-tool/life/list',
  row: life,
  columns: (col) => [
    col.text('partName', { search: true, width: 130, below: 'drawingNumber', pick: { field: 'partId', from: parts } }),
    col.text('drawingNumber', { hidden: true }),
    col.text('revision', { hidden: true, width: 72 }),
    col.text('operationName', { width: 100 }),
    col.text('productName', { search: true, width: 120, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 130 }),
    col.choice('standing', lifeStandings, { search: true, hidden: true }),
    col.number('measured', { width: 104 }),
    col.number('spread', { width: 80 }),
    col.number('standardError', { hidden: true }),
    col.number('tools', { width: 104 }),
    col.number('listed', { width: 92, sparse: true }),
    col.number('difference', { width: 108, sparse: true }),
    col.number('broken', { width: 80, sparse: true }),
    col.number('reground', { width: 104, sparse: true }),
    col.number('pieces', { hidden: true }),
    col.number('inferred', { hidden: true }),
    col.time('lastTakenAt', { hidden: true }),
  ],
});

export const mostStintsShown = 200;

export const toolLife = {
  list: lives,
  export: exportOf(lives, 'cutter:cost:export'),
  parts,
  /** One life with its latest stints, the latest first. */
  get: route({
    ...reading,
    method: 'GET',
    path: '/cutter-tool/life/stints',
    input: z.object({ operationId: rowId, productId: rowId }),
    output: life.extend({
      regroundTools: z.number(),
      total: z.int(),
      stints: z.array(
        z.object({
          id: z.string(),
          machineId: z.int(),
          machineName: z.string(),
          condition: toolConditions.schema,
          startAt: instant,
          endAt: instant.nullable(),
          tools: z.number(),
          /** With what its still-good tools brought along, and without what they took away. */
          pieces: z.number(),
          inferred: z.number(),
          broken: z.number(),
          piecesPerEdge: figure,
          standing: stintStandings.schema,
        }),
      ),
    }),
  }),
};
