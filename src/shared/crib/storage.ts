import * as z from 'zod';
import { products, specificationColumns } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { optionalText, rowId } from '../core/api/values';
import { cabinets } from '../stock/cabinets';
import { stockLookups } from '../stock/lookups';
import { movedTools, pileRow, piles } from '../stock/piles';
import { returnReasons, toolConditions } from '../stock/tool-flow';
import { wearAgrees, wearColumns, wearContradicts, wears } from '../stock/wear';
import { lookups } from '../system/lookups';
import { storageKinds } from './tools';

const { route, list, exportOf } = contractsOf('storage');

const parked = list({
  name: 'storage',
  path: '/cutter-tool/storage/list',
  permission: 'cutter:storage:list',
  scope: 'organization',
  watches: ['stock'],
  /** What is parked in a storeroom has the cabinet 0, with an empty name. */
  row: pileRow.extend({ storage: storageKinds.schema, cabinetId: z.int(), cabinetName: z.string() }),
  columns: (col) => [
    col.text('productName', { search: true, width: 130, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 130 }),
    col.number('quantity', { width: 70 }),
    col.choice('storage', storageKinds, { search: true, width: 96 }),
    col.text('holderName', { search: true, width: 90, pick: { field: 'holderId', from: lookups.users } }),
    col.text('placeName', { search: true, width: 130, pick: { field: 'placeId', from: stockLookups.slots.parked } }),
    col.text('cabinetName', { search: true, hidden: true, pick: { field: 'cabinetId', from: cabinets.options } }),
    col.time('since', { width: 160 }),
    col.text('code', { search: true, hidden: true }),
    col.choice('condition', toolConditions, { hidden: true }),
    ...wearColumns(col),
    col.flag('claimed', { hidden: true }),
    col.money('value', { hidden: true }),
  ],
});

/** Tools that are parked in holding slots, or in a storeroom. */
export const storage = {
  list: parked,
  export: exportOf(parked, 'cutter:storage:export'),
  /** Into a storeroom, where they await audit as if their holder had returned them. */
  recall: route({
    method: 'POST',
    path: '/cutter-tool/storage/recall',
    permission: 'cutter:storage:recall',
    scope: 'organization',
    input: z
      .object({
        piles,
        storeroomId: rowId,
        reason: returnReasons.schema,
        wear: wears.schema.nullish(),
        note: optionalText(200),
      })
      .refine(wearAgrees, wearContradicts),
    output: movedTools,
  }),
  /** Makes personal storage public. */
  release: route({
    method: 'POST',
    path: '/cutter-tool/storage/release',
    permission: 'cutter:storage:release',
    scope: 'organization',
    input: z.object({ piles }),
    output: movedTools.pick({ tools: true }),
  }),
};
