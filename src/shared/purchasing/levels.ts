import * as z from 'zod';
import {
  namedProduct,
  productColumns,
  productFields,
  productFilters,
  products,
  specificationColumns,
} from '../catalogue/products';
import { choices } from '../core/api/choices';
import type { ColumnBuilder } from '../core/api/columns';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { money, nothing, rowId, whole } from '../core/api/values';
import { cabinets } from '../stock/cabinets';

const { list, route } = contractsOf('level');

export const levelAdvice = choices('level.advice', {
  raise: 'orange',
  lower: 'green',
  unused: 'purple',
  fits: 'blue',
  tooLittleHistory: 'default',
});

/** What kept a slot's suggested size from following its use. */
export const slotLimits = choices('level.limit', { capacity: 'orange', contents: 'gold' });

/** The difference in pieces, at today's price. Nothing for a product that is usually consigned. */
const sums = { freed: money, tiedUp: money };

const reasoning = {
  ...sums,
  version: z.int(),
  /** The money at stake, in fen, or -1 where nothing is suggested. */
  weight: z.int(),
  advice: levelAdvice.schema,
  /** Taken in the last `days`. */
  used: z.int(),
  days: z.int(),
  dailyUse: z.number(),
  leadDays: z.int(),
  leadUse: z.int(),
  safetyStock: z.int(),
  packSize: z.int(),
};

const reasonColumns = (col: ColumnBuilder<Exclude<keyof typeof reasoning, 'version' | 'weight'>>) => [
  col.money('freed', { width: 90 }),
  col.money('tiedUp', { width: 90 }),
  ...(['used', 'days', 'leadDays', 'leadUse', 'safetyStock', 'packSize'] as const).map((key) =>
    col.number(key, { hidden: true }),
  ),
];

const reading = { internal: true, permission: 'cutter:purchase:list' } as const;

/** A minimum holds for the whole factory. */
export const betterMinimums = reportOf(
  list({
    ...reading,
    name: 'betterMinimums',
    title: 'level.minimums',
    path: '/cutter-tool/better-minimum/list',
    scope: 'factory',
    watches: ['stock', 'product', 'category', 'supplier', 'parameter'],
    row: z.object({ ...productFields, ...reasoning, minStock: z.int(), newMinimum: z.int().nullable() }),
    filters: productFilters,
    columns: (col) => [
      ...productColumns(col, { width: 120 }),
      col.choice('advice', levelAdvice, { search: true, width: 130 }),
      col.number('minStock', { width: 80 }),
      col.number('newMinimum', { width: 90 }),
      col.number('dailyUse', { width: 260 }),
      ...reasonColumns(col),
    ],
  }),
  'cutter:purchase:export',
  sums,
);

export const setMinimum = route({
  internal: true,
  method: 'PUT',
  path: '/cutter-tool/better-minimum',
  permission: 'cutter:product:edit',
  scope: 'factory',
  input: z.object({ id: rowId, version: z.int32(), minStock: whole() }),
  output: nothing,
});

/** A row has all that `slots.bind` takes, which is how it is accepted. */
export const betterSlots = reportOf(
  list({
    ...reading,
    name: 'betterSlots',
    title: 'level.slots',
    path: '/cutter-tool/better-slot/list',
    scope: 'organization',
    watches: ['stock', 'cabinet', 'product', 'supplier', 'parameter'],
    row: z.object({
      id: rowId,
      cabinetId: rowId,
      cabinetName: z.string(),
      position: z.string(),
      orgId: rowId.nullable(),
      occupantId: rowId.nullable(),
      ...namedProduct,
      ...reasoning,
      threshold: z.int(),
      maxQty: z.int(),
      newThreshold: z.int().nullable(),
      newMaxQty: z.int().nullable(),
      limitedBy: slotLimits.schema.nullable(),
    }),
    columns: (col) => [
      col.text('cabinetName', {
        search: true,
        width: 100,
        below: 'position',
        pick: { field: 'cabinetId', from: cabinets.options },
      }),
      col.text('position', { hidden: true }),
      col.text('productName', { search: true, width: 100, pick: { field: 'productId', from: products.options } }),
      ...specificationColumns(col, { width: 110 }),
      col.choice('advice', levelAdvice, { search: true, width: 120 }),
      col.number('threshold', { hidden: true }),
      col.number('newThreshold', { width: 90 }),
      col.number('maxQty', { hidden: true }),
      col.number('newMaxQty', { width: 90 }),
      col.number('dailyUse', { width: 230 }),
      col.choice('limitedBy', slotLimits, { hidden: true }),
      ...reasonColumns(col),
    ],
  }),
  'cutter:purchase:export',
  sums,
);
