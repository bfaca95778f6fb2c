// A cutting tool's sizes as fields, beside the specification that people type.
import * as z from 'zod';
import type { ColumnBuilder } from '../core/api/columns';
import { anyText, rule, whole } from '../core/api/values';

/** Four decimals hold a sixteenth of an inch. */
const millimetres = z
  .number()
  .min(0)
  .max(9999)
  .refine((value) => Number(value.toFixed(4)) === value, rule('product.error.sizeDecimals'));

export const lengthKeys = ['diameter', 'cornerRadius', 'cuttingLength', 'overallLength'] as const;
export const sizeKeys = [...lengthKeys, 'flutes', 'cuttingEdges', 'thread'] as const;
export type SizeKey = (typeof sizeKeys)[number];

export const sizeFields = {
  diameter: millimetres.nullable(),
  cornerRadius: millimetres.nullable(),
  cuttingLength: millimetres.nullable(),
  overallLength: millimetres.nullable(),
  flutes: whole(1, 999).nullable(),
  /** How many edges of an insert can be used in turn. */
  cuttingEdges: whole(1, 99).nullable(),
  thread: anyText(30),
};
const sizes = z.object(sizeFields);
export type Sizes = z.output<typeof sizes>;

/** A size that is left out follows the specification. Null empties it. */
export const sizeForm = sizes
  .extend({
    thread: anyText(30)
      .nullable()
      .transform((text) => text ?? ''),
  })
  .partial().shape;

export const sizeColumns = (col: ColumnBuilder<SizeKey>) => [
  ...sizeKeys
    .filter((key) => key !== 'thread')
    .map((key) => col.number(key, { search: true, between: true, hidden: true, width: 110 })),
  col.text('thread', { search: true, hidden: true, width: 100 }),
];
