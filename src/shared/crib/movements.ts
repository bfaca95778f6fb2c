import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, instant, money, rangeEnd, rangeStart, rowId, searchText, text } from '../core/api/values';
import { machineOptions } from '../plant/machines';
import { productionLookups } from '../production/lookups';
import { movedTools } from '../stock/piles';
import { placeKinds, returnReasons, toolActions, toolStatuses } from '../stock/tool-flow';
import { wears } from '../stock/wear';
import { lookups } from '../system/lookups';

const { route, list, exportOf, options } = contractsOf('movement');

export const documentKinds = choices('movement.document', {
  workOrder: 'blue',
  stockCount: 'orange',
  loss: 'red',
  purchaseOrder: 'green',
});

const reading = { permission: 'cutter:movement:list', scope: 'organization', watches: ['stock'] } as const;

/** Every slot that the ledger can name, whatever its purpose. */
const slots = options({ ...reading, path: '/cutter-tool/movement/slot/options', watches: ['cabinet'] });

const movement = z.object({
  /** The sequence, which is the ledger's order. */
  id: rowId,
  action: toolActions.schema,
  ...namedProduct,
  quantity: z.int(),
  fromStatus: toolStatuses.schema.nullable(),
  toStatus: toolStatuses.schema.nullable(),
  fromPlace: placeKinds.schema.nullable(),
  fromPlaceId: rowId.nullable(),
  fromName: z.string(),
  toPlace: placeKinds.schema.nullable(),
  toPlaceId: rowId.nullable(),
  toName: z.string(),
  holderId: rowId.nullable(),
  holderName: z.string().nullable(),
  /** Null where a cabinet or the system booked it. */
  actorId: rowId.nullable(),
  actorName: z.string(),
  orgId: rowId,
  orgName: z.string(),
  reason: returnReasons.schema.nullable(),
  /** Of a return or its audit. On a take, `broken` is said of the piece that it replaced. */
  wear: wears.schema.nullable(),
  value: money,
  /** The part of `value` that is for consigned pieces, and so no part of our stock's value. */
  consignedValue: money,
  charge: money,
  note: z.string(),
  /** A receipt's note. */
  deliveryNote: z.string(),
  occurredAt: instant,
  recordedAt: instant,
  /** When it counts in the statement and the tool cost, if that is in a later month than it happened. */
  postedAt: instant.nullable(),
  machineId: rowId.nullable(),
  machineName: z.string().nullable(),
  orderId: rowId.nullable(),
  orderCode: z.string().nullable(),
  /** The slot that the tools went into, else the one that they left. */
  slotName: z.string(),
  /** The movement that this one voids, and the one that voids this one. */
  reversesId: rowId.nullable(),
  voidedById: rowId.nullable(),
  /** Neither a void nor voided. */
  stands: flag,
  /** It brought bought tools onto the books, in a storeroom or straight into a slot. */
  isReceipt: flag,
  /** Whether the statement and the tool cost count it. As a filter, it also makes dates and actions read as they do there. */
  inReports: flag,
  documentKind: z.string().nullable(),
  documentId: rowId.nullable(),
});
export type MovementRow = z.input<typeof movement>;

const ledger = list({
  ...reading,
  name: 'movement',
  path: '/cutter-tool/movement/list',
  row: movement,
  filters: {
    action: toolActions.schema,
    /** With what was booked under the products that were merged into it. */
    productId: rowId,
    slotId: rowId,
    orderId: rowId,
    machineId: rowId,
    documentKind: documentKinds.schema,
    documentId: rowId,
    /** The receipts with this note or, if there are none, with these words in it. Without dates, of any time. */
    deliveryNote: searchText,
    beginTime: rangeStart,
    endTime: rangeEnd,
  },
  columns: (col) => [
    col.number('id', { hidden: true }),
    col.time('occurredAt', { search: true, history: true, width: 160 }),
    col.choice('action', toolActions, { search: true, width: 150, unsorted: true }),
    col.text('productName', {
      search: true,
      width: 120,
      unsorted: true,
      pick: { field: 'productId', from: products.options },
    }),
    ...specificationColumns(col, { width: 150, unsorted: true }),
    col.number('quantity', { width: 60, unsorted: true }),
    col.text('fromName', { computed: true, width: 120 }),
    col.text('toName', { computed: true, width: 120 }),
    col.money('charge', { width: 90, unsorted: true }),
    col.text('orderCode', {
      search: true,
      width: 114,
      unsorted: true,
      pick: { field: 'orderId', from: productionLookups.orders },
    }),
    col.text('holderName', {
      search: true,
      hidden: true,
      unsorted: true,
      pick: { field: 'holderId', from: lookups.users },
    }),
    col.text('orgName', { search: true, hidden: true, unsorted: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('machineName', {
      search: true,
      hidden: true,
      unsorted: true,
      pick: { field: 'machineId', from: machineOptions },
    }),
    col.text('slotName', { search: true, hidden: true, computed: true, pick: { field: 'slotId', from: slots } }),
    col.text('deliveryNote', { search: true, hidden: true, computed: true }),
    col.flag('stands', { search: true, hidden: true, unsorted: true }),
    col.flag('inReports', { search: true, hidden: true, unsorted: true }),
    col.flag('isReceipt', { search: true, hidden: true, unsorted: true }),
    col.text('actorName', { hidden: true, unsorted: true }),
    col.choice('reason', returnReasons, { hidden: true, unsorted: true }),
    col.choice('wear', wears, { search: true, hidden: true, unsorted: true }),
    col.choice('fromStatus', toolStatuses, { hidden: true, unsorted: true }),
    col.choice('toStatus', toolStatuses, { hidden: true, unsorted: true }),
    col.money('value', { hidden: true, unsorted: true }),
    col.money('consignedValue', { hidden: true, unsorted: true }),
    col.text('note', { hidden: true, unsorted: true }),
    col.time('recordedAt', { hidden: true, unsorted: true }),
    col.time('postedAt', { hidden: true, unsorted: true }),
    col.number('reversesId', { hidden: true, unsorted: true }),
    col.number('voidedById', { hidden: true, computed: true }),
  ],
});

export const movements = {
  list: ledger,
  export: exportOf(ledger, 'cutter:movement:export'),
  slots,
  get: route({
    ...reading,
    method: 'GET',
    path: '/cutter-tool/movement/:id',
    input: byId,
    output: movement.extend({
      documentCode: z.string().nullable(),
      /** Each time that its charge was assigned to another job, or to none. The last one holds. */
      assignments: z.array(
        z.object({
          at: instant,
          actorName: z.string(),
          orderCode: z.string().nullable(),
          operation: z.string().nullable(),
          machineName: z.string().nullable(),
        }),
      ),
      tools: z.array(z.object({ code: z.string(), cost: money, charge: money })),
    }),
  }),
  void: route({
    method: 'POST',
    path: '/cutter-tool/movement/void',
    permission: 'cutter:movement:void',
    scope: 'organization',
    input: z.object({ id: rowId, note: text(200) }),
    output: movedTools.pick({ tools: true }),
  }),
};
