import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { importOf } from '../core/api/imports';
import { anyText, byId, flag, optionalText, rowId, rule, version, whole } from '../core/api/values';
import { largestTNumber } from './t-numbers';

const { route, list, exportOf } = contractsOf('toolList');

export const mostToolLines = 1000;

export const anyLife = z
  .number()
  .max(9_999_999)
  .refine((pieces) => pieces > 0, rule('toolList.error.noLife'));

export const givenLine = z.object({
  /** The operation's place in the part, from 1. */
  sequence: whole(1),
  /** A number, or a text such as `T01`. Left out, it is the one that the product has there already, or else the next. */
  tNumber: z.union([whole(1, largestTNumber), anyText(20)]).nullish(),
  productId: rowId,
  /** How many pieces are in use at once, such as the inserts of one cutter. */
  mounted: whole(1, 999).default(1),
  /** How often one piece can be turned to a fresh edge, counting its first. */
  edges: whole(1, 99).default(1),
  /** Null while it is not known. */
  piecesPerEdge: anyLife
    .refine((pieces) => Number(pieces.toFixed(2)) === pieces, rule('input.decimals'))
    .nullable()
    .default(null),
  note: optionalText(200),
});
export type GivenLine = z.output<typeof givenLine>;

const line = z.object({
  id: rowId,
  sequence: z.int(),
  operationId: rowId,
  operationName: z.string(),
  tNumber: z.int(),
  ...namedProduct,
  materialCode: z.string(),
  mounted: z.int(),
  edges: z.int(),
  piecesPerEdge: z.number().nullable(),
  note: z.string(),
});

/** `version` is the part's. */
const wholeList = z.object({ id: rowId, version: z.int(), lines: z.array(line) });

const reading = ['cutter:toolList:list', 'production:part:list'] as const;
export const editingLists = ['cutter:toolList:edit', 'production:part:edit'] as const;
const watches = ['part', 'product'] as const;

export const toolLists = {
  get: route({
    method: 'GET',
    path: '/produce/part/:id/tools',
    permission: reading,
    scope: 'factory',
    watches,
    input: byId,
    output: wholeList,
  }),
  /** Replaces the lists of all the part's operations. */
  save: route({
    method: 'PUT',
    path: '/produce/part/:id/tools',
    permission: editingLists,
    scope: 'factory',
    input: byId.extend({ version, lines: z.array(givenLine).max(mostToolLines) }),
    output: wholeList,
  }),
  listedParts: route({
    method: 'GET',
    path: '/produce/toolList/listedParts',
    internal: true,
    permission: reading,
    scope: 'factory',
    watches: ['part'],
    input: z.object({}),
    output: z.object({ ids: z.array(rowId) }),
  }),
  /** What a new line of this product starts with. */
  defaults: route({
    method: 'GET',
    path: '/produce/toolList/defaults/:productId',
    internal: true,
    permission: editingLists,
    scope: 'factory',
    input: z.object({ productId: rowId }),
    output: z.object({ edges: z.int(), lent: flag }),
  }),
};

const partOptions = (path: string) =>
  contractsOf('toolList').options({ path, internal: true, permission: reading, scope: 'factory', watches: ['part'] });

export const toolListLookups = {
  parts: partOptions('/produce/toolList/partOptions'),
  /** Those that have a list. */
  listedParts: partOptions('/produce/toolList/listedPartOptions'),
};

const allLines = list({
  name: 'toolLine',
  path: '/produce/toolList/list',
  permission: 'cutter:toolList:list',
  scope: 'factory',
  watches,
  row: line.extend({ partId: rowId, partName: z.string(), drawingNumber: z.string(), revision: z.string() }),
  columns: (col) => [
    col.text('partName', { search: true, width: 130, pick: { field: 'partId', from: toolListLookups.listedParts } }),
    col.text('drawingNumber', { search: true, width: 120 }),
    col.text('revision', { width: 72, sparse: true }),
    col.number('sequence', { hidden: true }),
    col.text('operationName', { width: 100 }),
    col.number('tNumber', { width: 72 }),
    col.text('productName', { search: true, width: 120, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 140 }),
    col.text('materialCode', { hidden: true }),
    col.number('mounted', { width: 80 }),
    col.number('edges', { width: 88 }),
    col.number('piecesPerEdge', { width: 120 }),
    col.text('note', { hidden: true }),
  ],
});

/** The lines of every part. */
export const toolLines = { list: allLines, export: exportOf(allLines, 'cutter:toolList:export') };

export const toolListImport = importOf('toolList', {
  path: '/produce/toolList/import',
  permission: 'cutter:toolList:import',
  scope: 'factory',
});

const sheet = z.object({
  part: z.object({
    id: rowId,
    version: z.int(),
    name: z.string(),
    drawingNumber: z.string(),
    revision: z.string(),
    material: z.string(),
  }),
  order: z.object({ code: z.string(), quantity: z.int(), dueDate: z.string() }).nullable(),
  operations: z.array(
    z.object({
      /** Of the part's operation, or on an order's sheet of the order's. */
      id: rowId,
      sequence: z.int(),
      name: z.string(),
      setupMinutes: z.int(),
      seconds: z.int(),
      outsourced: flag,
      /** `places` are the slots and storerooms that serve the caller, the workshop's own first. */
      lines: z.array(line.extend({ enabled: flag, lent: flag, places: z.array(z.string()) })),
    }),
  ),
});
export type SetupSheet = z.input<typeof sheet>;

const ofSheet = { method: 'GET', internal: true, scope: 'serving', input: byId, output: sheet } as const;

export const setupSheets = {
  /** Read afresh each time, since the editor sends its `version` back. */
  ofPart: route({ ...ofSheet, path: '/produce/toolList/ofPart/:id', permission: [...reading, ...editingLists] }),
  ofOrder: route({
    ...ofSheet,
    path: '/produce/toolList/ofOrder/:id',
    permission: ['production:order:list', 'production:plan:list', 'production:output:report'],
    openTo: ['worker'],
    watches,
  }),
};
