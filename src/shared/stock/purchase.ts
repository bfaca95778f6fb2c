import * as z from 'zod';
import { productColumns, productFields, productFilters } from '../catalogue/products';
import { suppliers } from '../catalogue/suppliers';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { money, rowId, shownUnitPrice } from '../core/api/values';

const sums = { packs: z.int(), quantity: z.int(), cost: money };

/** A minimum holds for the whole factory, so one workshop's stock is never set against it. */
export const purchaseList = reportOf(
  contractsOf('purchase').list({
    name: 'purchase',
    path: '/cutter-tool/purchase/list',
    permission: 'cutter:purchase:list',
    scope: 'factory',
    watches: ['stock', 'product', 'category', 'supplier'],
    row: z.object({
      ...productFields,
      ...sums,
      supplierId: rowId.nullable(),
      supplierName: z.string(),
      supplierContact: z.string(),
      minStock: z.int(),
      inStock: z.int(),
      lacking: z.int(),
      packSize: z.int(),
      packUnit: z.string(),
      pieceUnit: z.string(),
      price: shownUnitPrice,
    }),
    filters: productFilters,
    columns: (col) => [
      col.text('supplierName', { search: true, width: 215, pick: { field: 'supplierId', from: suppliers.options } }),
      col.text('supplierContact', { hidden: true, width: 160 }),
      ...productColumns(col, { width: 120 }),
      col.number('minStock', { width: 70, unsorted: true }),
      col.number('inStock', { width: 70, unsorted: true }),
      col.number('lacking', { width: 70 }),
      col.number('packSize', { width: 70, unsorted: true }),
      col.number('packs', { width: 70, unsorted: true }),
      col.text('packUnit', { hidden: true, width: 80 }),
      col.number('quantity', { width: 70 }),
      col.text('pieceUnit', { hidden: true, width: 80 }),
      col.unitPrice('price', { width: 90, unsorted: true }),
      col.money('cost', { width: 116 }),
    ],
  }),
  'cutter:purchase:export',
  sums,
);
