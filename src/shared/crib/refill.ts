import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { flag, rowId } from '../core/api/values';
import { cabinets } from '../stock/cabinets';

const { list, exportOf } = contractsOf('refill');

/** How many days of takes the forecast looks back on. */
export const forecastWindow = 30;

export const refillCauses = choices('refill.cause', { empty: 'red', low: 'orange', forecast: 'gold' });

const row = z.object({
  /** The slot. */
  id: rowId,
  cabinetId: rowId,
  cabinetName: z.string(),
  position: z.string(),
  ...namedProduct,
  cause: refillCauses.schema,
  maxQty: z.int(),
  onHand: z.int(),
  /** On hand and not frozen. */
  available: z.int(),
  /** What the slot awaits, from a fill or a cabinet order. */
  planned: z.int(),
  threshold: z.int(),
  proposed: z.int(),
  /** The takes that are not voided, over the last `days`. */
  taken: z.int(),
  days: z.int(),
  dailyUse: z.number(),
  /** Null when it has tools and nobody takes any. */
  daysLeft: z.number().nullable(),
  /** The most urgent is the lowest. */
  urgency: z.number(),
  /** Free to load, in the storerooms within scope. */
  inStores: z.int(),
  /** The one of them that has most, how many that is, and the product's bins there. */
  storeroomName: z.string().nullable(),
  inStoreroom: z.int(),
  bins: z.string(),
  /** On an open replenishment, so it cannot be ordered again. */
  underway: flag,
});
export type RefillRow = z.input<typeof row>;

const proposal = list({
  name: 'refill',
  path: '/cutter-tool/refill/list',
  permission: 'cutter:refill:list',
  scope: 'organization',
  watches: ['stock', 'cabinet', 'product', 'parameter', 'workOrder'],
  row,
  columns: (col) => [
    col.text('cabinetName', { search: true, width: 110, pick: { field: 'cabinetId', from: cabinets.options } }),
    col.text('position', { width: 64 }),
    col.text('productName', { search: true, width: 110, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 120 }),
    col.choice('cause', refillCauses, { search: true, width: 90 }),
    col.number('proposed', { width: 124 }),
    col.number('dailyUse', { width: 176 }),
    col.number('daysLeft', { width: 80 }),
    col.number('inStores', { width: 80 }),
    col.text('storeroomName', { computed: true, hidden: true }),
    col.text('bins', { computed: true, sparse: true, width: 80 }),
    col.flag('underway', { search: true, hidden: true }),
    col.number('maxQty', { hidden: true }),
    col.number('onHand', { hidden: true }),
    col.number('available', { hidden: true }),
    col.number('planned', { hidden: true }),
    col.number('threshold', { hidden: true }),
    col.number('taken', { hidden: true }),
    col.number('days', { hidden: true }),
  ],
});

export const refill = { list: proposal, export: exportOf(proposal, 'cutter:refill:export') };
