import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { importOf } from '../core/api/imports';
import { flag, optionalText, rowId, text } from '../core/api/values';
import { cycleSeconds, routingForm, routingRow } from './routing';

export const operation = routingForm.extend({
  /**
   * The stored operation that this one is, or null for a new one. Left out, it is found by its name, or else by its
   * place. In a new part it names an operation to copy, with its tolerances and tools.
   */
  id: rowId.nullish(),
  name: text(50),
  /** The cycle time of one piece, or 0 if unknown. */
  seconds: cycleSeconds.default(0),
});

export const mostOperations = 50;

const routingColumns = [
  'setupTimes',
  'machineNames',
  'groupNames',
  'batches',
  'supplierNames',
  'leadTimes',
  'prices',
  'firstPieces',
  'inspections',
] as const;

export const parts = contractsOf('part').resource({
  name: 'part',
  base: '/produce/part',
  permissions: 'production:part',
  scope: 'factory',
  watches: ['part', 'machine', 'supplier'],
  row: z.object({
    id: rowId,
    name: z.string(),
    drawingNumber: z.string(),
    revision: z.string(),
    material: z.string(),
    operations: z.array(routingRow),
    /** Empty unless there are several. */
    operationNames: z.string(),
    operationSeconds: z.string(),
    /** Of one piece, through every operation. */
    seconds: z.int(),
    /** As a sheet has them: one entry for each operation, such as `30 → - → 15`. Empty where no operation has any. */
    setupTimes: z.string(),
    machineNames: z.string(),
    groupNames: z.string(),
    batches: z.string(),
    supplierNames: z.string(),
    leadTimes: z.string(),
    prices: z.string(),
    firstPieces: z.string(),
    inspections: z.string(),
    /** Of its drawings and set-up sheets that are in use. */
    fileNames: z.string(),
    note: z.string(),
    enabled: flag,
    version: z.int(),
  }),
  form: z.object({
    name: text(100),
    drawingNumber: text(50),
    revision: optionalText(20),
    material: optionalText(50),
    /** In order. With none, the part gets a single one. */
    operations: z.array(operation).max(mostOperations).default([]),
    note: optionalText(200),
    enabled: flag.default(1),
    /** In an edit: gives what has changed in its operations to the open orders that the caller may change. */
    updateOrders: z.boolean().optional(),
  }),
  columns: (col) => [
    col.text('name', { search: true, width: 300 }),
    col.text('drawingNumber', { search: true }),
    col.text('revision', { width: 80 }),
    col.text('material', { search: true }),
    col.text('operationNames', { computed: true, hidden: true, width: 240 }),
    col.text('operationSeconds', { computed: true, hidden: true, width: 160 }),
    col.number('seconds', { computed: true }),
    ...routingColumns.map((key) => col.text(key, { computed: true, hidden: true, width: 160 })),
    col.flag('enabled', { search: true }),
    col.text('fileNames', { computed: true, hidden: true, width: 240 }),
    col.text('note', { hidden: true }),
  ],
});

export const partImport = importOf('part', {
  path: '/produce/part/import',
  permission: 'production:part:import',
  scope: 'factory',
});
