import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { importOf } from '../core/api/imports';
import { flag, optionalText, rowId, text, whole } from '../core/api/values';

/** `seconds` is the cycle time of one piece, or 0 if unknown. */
export const operation = z.object({ name: text(50), seconds: whole(0, 86_400).default(0) });

export const mostOperations = 50;

export const parts = contractsOf('part').resource({
  name: 'part',
  base: '/produce/part',
  permissions: 'production:part',
  scope: 'factory',
  watches: ['part'],
  row: z.object({
    id: rowId,
    name: z.string(),
    drawingNumber: z.string(),
    revision: z.string(),
    material: z.string(),
    operations: z.array(z.object({ name: z.string(), seconds: z.int() })),
    /** Empty unless there are several. */
    operationNames: z.string(),
    operationSeconds: z.string(),
    /** Of one piece, through every operation. */
    seconds: z.int(),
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
  }),
  columns: (col) => [
    col.text('name', { search: true, width: 300 }),
    col.text('drawingNumber', { search: true }),
    col.text('revision', { width: 80 }),
    col.text('material', { search: true }),
    col.text('operationNames', { computed: true, hidden: true, width: 240 }),
    col.text('operationSeconds', { computed: true, hidden: true, width: 160 }),
    col.number('seconds', { computed: true }),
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
