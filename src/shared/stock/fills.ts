import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { flag, instant, optionalId, optionalText, quantity, rowId, rowIds } from '../core/api/values';
import { cabinets } from './cabinets';

const { route, list, exportOf } = contractsOf('plan');

const fillStatuses = choices('plan.status', { open: 'blue', done: 'green', dropped: 'default' });

const fillList = list({
  name: 'plan',
  path: '/cutter-tool/plan/list',
  permission: 'cutter:plan:list',
  scope: 'organization',
  watches: ['stock', 'cabinet', 'product', 'storeroom'],
  row: z.object({
    id: rowId,
    slotId: rowId,
    cabinetId: rowId,
    cabinetName: z.string(),
    position: z.string(),
    ...namedProduct,
    status: fillStatuses.schema,
    isOpen: flag,
    quantity: z.int(),
    setAside: z.int(),
    loaded: z.int(),
    awaited: z.int(),
    storeroomId: rowId.nullable(),
    storeroomName: z.string().nullable(),
    /** The product's bins there, while the fill is open. */
    bins: z.string(),
    workOrderId: rowId.nullable(),
    workOrderCode: z.string().nullable(),
    note: z.string(),
    creatorName: z.string(),
    createdAt: instant,
    closedAt: instant.nullable(),
  }),
  filters: { slotId: rowId },
  columns: (col) => [
    col.text('cabinetName', { search: true, width: 120, pick: { field: 'cabinetId', from: cabinets.options } }),
    col.text('position', { width: 64 }),
    col.text('productName', { search: true, width: 110, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 120 }),
    col.choice('status', fillStatuses, { search: true, width: 76 }),
    col.number('quantity', { width: 64 }),
    col.number('setAside', { width: 64 }),
    col.number('loaded', { width: 64 }),
    col.number('awaited', { hidden: true }),
    col.text('storeroomName', { width: 100, below: 'bins' }),
    col.text('bins', { hidden: true, sparse: true, unsorted: true, width: 80 }),
    col.text('workOrderCode', { search: true, width: 130 }),
    col.text('creatorName', { hidden: true }),
    col.time('createdAt', { search: true, hidden: true }),
    col.time('closedAt', { hidden: true }),
    col.text('note', { hidden: true }),
  ],
});

export const fills = {
  list: fillList,
  export: exportOf(fillList, 'cutter:plan:export'),
  /** Without a quantity, each slot is filled up. Without a storeroom, each draws on the one that has most. */
  add: route({
    method: 'POST',
    path: '/cutter-tool/plan',
    permission: 'cutter:plan:add',
    scope: 'organization',
    input: z.object({
      slotIds: rowIds,
      quantity: quantity.nullish(),
      storeroomId: optionalId,
      note: optionalText(200),
    }),
    output: z.object({ ids: z.array(rowId), quantity: z.int(), setAside: z.int() }),
    log: 'add',
  }),
  drop: route({
    method: 'POST',
    path: '/cutter-tool/plan/drop',
    permission: 'cutter:plan:drop',
    scope: 'organization',
    input: z.object({ ids: rowIds }),
    output: z.void(),
  }),
};
