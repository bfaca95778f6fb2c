import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { suppliers } from '../catalogue/suppliers';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { flag, instant, money, rangeEnd, rangeStart, rowId, shownUnitPrice } from '../core/api/values';

export const receiptKinds = choices('receipt.kind', { receipt: 'green', return: 'orange' });

/** Both are negative for a return. */
const sums = { quantity: z.int(), amount: money };

/** One movement's pieces of one supplier. */
const row = z.object({
  key: z.string(),
  movementId: rowId,
  occurredAt: instant,
  kind: receiptKinds.schema,
  supplierId: rowId.nullable(),
  supplierName: z.string().nullable(),
  purchaseOrderId: rowId.nullable(),
  purchaseOrderCode: z.string().nullable(),
  ...namedProduct,
  materialCode: z.string(),
  ...sums,
  price: shownUnitPrice,
  /** The pieces were the supplier's at the time. */
  consigned: flag,
  /** A receipt's delivery note, or a return's reason. */
  note: z.string(),
  batch: z.string(),
  placeName: z.string(),
  actorName: z.string(),
  /** How many of a receipt's pieces could still be sent back. */
  returnable: z.int(),
});
export type ReceiptRow = z.input<typeof row>;

/** What suppliers delivered and got back, without what was voided. */
export const receipts = reportOf(
  contractsOf('receipt').list({
    name: 'receipt',
    path: '/cutter-tool/receipt/list',
    permission: 'cutter:movement:list',
    scope: 'organization',
    watches: ['stock', 'supplier'],
    row,
    rowKey: 'key',
    filters: {
      /** Without dates, of any time. */
      purchaseOrderId: rowId,
      beginTime: rangeStart,
      endTime: rangeEnd,
    },
    columns: (col) => [
      col.text('supplierName', { search: true, width: 170, pick: { field: 'supplierId', from: suppliers.options } }),
      col.time('occurredAt', { search: true, history: true, width: 104 }),
      col.choice('kind', receiptKinds, { search: true, width: 80 }),
      col.text('productName', { search: true, width: 110, pick: { field: 'productId', from: products.options } }),
      ...specificationColumns(col, { width: 130 }),
      col.text('materialCode', { hidden: true }),
      col.number('quantity', { width: 70 }),
      col.unitPrice('price', { hidden: true }),
      col.money('amount', { width: 96 }),
      col.flag('consigned', { search: true, hidden: true }),
      col.text('purchaseOrderCode', { search: true, sparse: true, width: 120 }),
      col.text('note', { search: true, width: 110 }),
      col.text('batch', { hidden: true }),
      col.text('placeName', { hidden: true, computed: true }),
      col.text('actorName', { hidden: true }),
    ],
  }),
  'cutter:movement:export',
  sums,
);
