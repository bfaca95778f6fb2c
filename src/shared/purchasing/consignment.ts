import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices } from '../core/api/choices';
import type { ColumnBuilder } from '../core/api/columns';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { instant, money, rangeEnd, rangeStart, rowId } from '../core/api/values';
import { toolActions } from '../stock/tool-flow';

export const owedKinds = choices('consignment.kind', { used: 'blue', lost: 'red' });

const { list } = contractsOf('consignment');

const reading = {
  permission: 'cutter:consignment:list',
  scope: 'factory',
  internal: true,
  watches: ['stock', 'product', 'supplier', 'month'],
} as const;

/** Without dates, the month so far. */
const filters = { beginTime: rangeStart, endTime: rangeEnd, supplierId: rowId, productId: rowId };

const names = { supplierId: rowId, supplierName: z.string(), ...namedProduct };
const nameColumns = (col: ColumnBuilder<'supplierName' | 'productName' | 'specification' | 'brandName'>) => [
  col.text('supplierName', { width: 150 }),
  col.text('productName', { search: true, width: 120, pick: { field: 'productId', from: products.options } }),
  ...specificationColumns(col, { width: 130 }),
];

/** `onHand` and its value are as of now. The others are the period's, net of what was undone in it. */
const sums = {
  onHand: z.int(),
  onHandValue: money,
  received: z.int(),
  sentBack: z.int(),
  used: z.int(),
  usedAmount: money,
  lost: z.int(),
  lostAmount: money,
  owed: money,
};

export const consignment = reportOf(
  list({
    ...reading,
    name: 'consignment',
    path: '/cutter-tool/consignment/list',
    row: z.object({ id: z.int(), ...names, ...sums }),
    filters,
    columns: (col) => [
      ...nameColumns(col),
      col.number('onHand', { width: 76 }),
      col.money('onHandValue', { width: 104 }),
      col.number('received', { width: 80 }),
      col.number('sentBack', { width: 80, sparse: true }),
      col.number('used', { width: 64 }),
      col.money('usedAmount', { width: 96 }),
      col.number('lost', { width: 64 }),
      col.money('lostAmount', { width: 96 }),
      col.money('owed', { width: 96 }),
    ],
  }),
  'cutter:consignment:export',
  sums,
);

const entrySums = { quantity: z.int(), amount: money };

/** Each booking that made consigned pieces owed or, with a negative quantity, undid that. */
export const consignmentEntries = reportOf(
  list({
    ...reading,
    name: 'consignmentEntries',
    title: 'consignment.entriesTitle',
    path: '/cutter-tool/consignment/entry/list',
    row: z.object({
      id: rowId,
      movementId: rowId,
      occurredAt: instant,
      ...names,
      kind: owedKinds.schema,
      action: toolActions.schema,
      ...entrySums,
    }),
    filters: { ...filters, kind: owedKinds.schema },
    columns: (col) => [
      col.time('occurredAt'),
      ...nameColumns(col),
      col.choice('kind', owedKinds, { width: 84 }),
      col.choice('action', toolActions),
      col.number('quantity', { width: 76 }),
      col.money('amount'),
      col.number('movementId'),
    ],
  }),
  'cutter:consignment:export',
  entrySums,
);
