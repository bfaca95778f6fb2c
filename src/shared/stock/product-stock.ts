import * as z from 'zod';
import { productColumns, productFields, productFilters } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { flag, money } from '../core/api/values';

const sums = {
  onOrder: z.int(),
  inSlots: z.int(),
  inStorerooms: z.int(),
  quantity: z.int(),
  consigned: z.int(),
  value: money,
};

/** What the crib holds and has not charged to anyone, valued at what each piece cost. `consigned` pieces add no value. */
export const productStock = reportOf(
  contractsOf('inventory').list({
    name: 'productStock',
    path: '/cutter-tool/inventory/list',
    permission: 'cutter:inventory:list',
    scope: 'organization',
    watches: ['stock', 'product', 'category', 'cabinet', 'storeroom', 'purchaseOrder'],
    row: z.object({ ...productFields, ...sums, minStock: z.int(), inStock: flag }),
    filters: productFilters,
    columns: (col) => [
      ...productColumns(col, { brief: false, width: 140 }),
      col.number('inSlots'),
      col.number('inStorerooms'),
      col.number('quantity'),
      col.number('consigned', { sparse: true }),
      col.number('onOrder', { width: 84, sparse: true }),
      col.number('minStock'),
      col.money('value', { width: 130 }),
      col.flag('inStock', { search: true, hidden: true }),
    ],
  }),
  'cutter:inventory:export',
  sums,
);
