import * as z from 'zod';
import { productColumns, productFields, productFilters } from '../catalogue/products';
import { suppliers } from '../catalogue/suppliers';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { date, flag, money, rowId, shownUnitPrice, whole } from '../core/api/values';
import { needTopics } from '../tooling/tool-need';
import { mostOrdered } from './orders';

const { list, route } = contractsOf('purchase');

const sums = { packs: z.int(), quantity: z.int(), cost: money };

export const proposalViews = ['toBuy', 'belowMinimum', 'all'] as const;
export const proposalTopics = [...needTopics, 'category', 'supplier', 'purchaseOrder'] as const;

const row = z.object({
  ...productFields,
  ...sums,
  supplierId: rowId.nullable(),
  supplierName: z.string(),
  supplierContact: z.string(),
  /** It has no supplier, or a disabled one. */
  needsSupplier: flag,
  minStock: z.int(),
  /** Free: in all slots and storerooms, and not frozen. */
  inStock: z.int(),
  atGrinder: z.int(),
  onOrder: z.int(),
  /** In drafts, and in orders that await approval. */
  drafted: z.int(),
  used: z.int(),
  days: z.int(),
  usedRecently: z.int(),
  recentDays: z.int(),
  dailyUse: z.number(),
  weeklySpread: z.number(),
  leadDays: z.int(),
  leadUse: z.int(),
  safetyStock: z.int(),
  /** What the jobs that start soon will draw, and the part of it that is beyond the usual. */
  jobNeed: z.int(),
  extraNeed: z.int(),
  /** What paused and later jobs lack. */
  laterShort: z.int(),
  reorderPoint: z.int(),
  /** What a purchase fills up to. */
  target: z.int(),
  lacking: z.int(),
  /** If nothing arrives. */
  runsOutOn: date.nullable(),
  why: z.string(),
  packSize: z.int(),
  packUnit: z.string(),
  pieceUnit: z.string(),
  price: shownUnitPrice,
});
export type ProposalRow = z.input<typeof row>;

/** A product is bought for the whole factory, so one workshop's stock is never set against its need. */
export const purchaseList = reportOf(
  list({
    name: 'purchase',
    path: '/cutter-tool/purchase/list',
    permission: 'cutter:purchase:list',
    scope: 'factory',
    watches: proposalTopics,
    row,
    filters: { ...productFilters, show: z.enum(proposalViews) },
    columns: (col) => [
      col.text('supplierName', { search: true, width: 170, pick: { field: 'supplierId', from: suppliers.options } }),
      col.text('supplierContact', { hidden: true, width: 160 }),
      ...productColumns(col, { width: 120 }),
      col.number('minStock', { hidden: true, width: 70, unsorted: true }),
      col.number('inStock', { width: 60, unsorted: true }),
      col.number('atGrinder', { hidden: true, width: 70, computed: true }),
      col.number('onOrder', { sparse: true, width: 70, computed: true }),
      col.number('drafted', { hidden: true, width: 70, computed: true }),
      col.number('dailyUse', { hidden: true, width: 70, computed: true }),
      col.number('leadDays', { hidden: true, width: 70, computed: true }),
      col.number('safetyStock', { hidden: true, width: 70, computed: true }),
      col.number('extraNeed', { hidden: true, width: 70, computed: true }),
      col.number('reorderPoint', { hidden: true, width: 70, computed: true }),
      col.date('runsOutOn', { sparse: true, width: 104 }),
      col.number('lacking', { hidden: true, width: 70 }),
      col.number('packSize', { hidden: true, width: 70, unsorted: true }),
      col.number('packs', { width: 70, unsorted: true }),
      col.text('packUnit', { hidden: true, width: 80 }),
      col.number('quantity', { width: 100 }),
      col.text('pieceUnit', { hidden: true, width: 80 }),
      col.unitPrice('price', { width: 84, unsorted: true }),
      col.money('cost', { width: 104 }),
      col.text('why', { hidden: true, width: 400, computed: true }),
    ],
  }),
  'cutter:purchase:export',
  sums,
);

const line = z.object({
  productId: rowId,
  supplierId: rowId,
  quantity: whole(1, mostOrdered),
  /** `onOrder` + `drafted`, as the buyer saw them. What someone else has ordered since comes off `quantity`. */
  seenOnOrder: z.int32().min(0),
});

/** Makes a draft for each supplier, or adds to the one that there is. */
export const acceptProposal = route({
  method: 'POST',
  path: '/cutter-tool/purchase/accept',
  permission: 'cutter:purchaseOrder:add',
  scope: 'factory',
  internal: true,
  log: 'add',
  input: z.object({ lines: z.array(line).min(1).max(5000) }),
  output: z.object({ orderIds: z.array(rowId) }),
});
