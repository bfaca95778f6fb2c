import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { flag, instant, money, rowId, searchText } from '../core/api/values';
import { toolCode } from '../stock/piles';
import { placeKinds, returnReasons, toolActions, toolConditions, toolStatuses } from '../stock/tool-flow';
import { wearColumns, wears } from '../stock/wear';
import { lookups } from '../system/lookups';

const { route, list, exportOf } = contractsOf('record');

export const auditStatuses = choices('record.auditStatus', {
  unapproved: 'gold',
  approved: 'green',
  rejected: 'red',
  withoutApproval: 'default',
});

const reading = { permission: 'cutter:record:list', scope: 'organization', watches: ['stock', 'supplier'] } as const;

/** One piece as it is now. The take, the return and the audit are each its latest. */
const record = z.object({
  id: rowId,
  code: z.string(),
  ...namedProduct,
  materialCode: z.string(),
  status: toolStatuses.schema,
  condition: toolConditions.schema,
  frozen: flag,
  place: placeKinds.schema,
  placeId: rowId.nullable(),
  placeName: z.string(),
  holderId: rowId.nullable(),
  holderName: z.string().nullable(),
  takenAt: instant.nullable(),
  takeSlotName: z.string(),
  dueAt: instant.nullable(),
  returnedAt: instant.nullable(),
  returnSlotName: z.string(),
  returnerId: rowId.nullable(),
  returnerName: z.string(),
  returnReason: returnReasons.schema.nullable(),
  wear: wears.schema.nullable(),
  /** In per cent, of a tool that came back still good. Null where that is not known. */
  lifeLeft: z.int().nullable(),
  /** Over all its loans, the running one included. */
  usageHours: z.number(),
  /** The cutting time that machines have reported. */
  runHours: z.number(),
  lastRunAt: instant.nullable(),
  auditedAt: instant.nullable(),
  /** The reason that the audit accepted. */
  auditResult: returnReasons.schema.nullable(),
  auditorId: rowId.nullable(),
  auditorName: z.string(),
  auditStatus: auditStatuses.schema.nullable(),
  regrinds: z.int(),
  regroundSize: z.string(),
  cost: money,
  supplierId: rowId.nullable(),
  supplierName: z.string(),
  batch: z.string(),
  receivedAt: instant,
});
export type ToolRecord = z.input<typeof record>;

const extra = { hidden: true, unsorted: true };
const lookedUp = { hidden: true, computed: true };

const rows = list({
  ...reading,
  name: 'record',
  path: '/cutter-tool/record/list',
  row: record,
  filters: { code: searchText, batch: searchText, auditStatus: auditStatuses.schema },
  columns: (col) => [
    col.text('code', { search: true, width: 130 }),
    col.text('productName', { search: true, unsorted: true, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { unsorted: true }),
    col.choice('status', toolStatuses, { search: true, width: 90, unsorted: true }),
    col.text('placeName', { computed: true }),
    col.text('holderName', {
      search: true,
      width: 90,
      unsorted: true,
      pick: { field: 'holderId', from: lookups.users },
    }),
    col.time('takenAt', { search: true, width: 160 }),
    col.number('usageHours', { computed: true, width: 90 }),
    col.text('takeSlotName', lookedUp),
    col.time('dueAt', extra),
    col.time('returnedAt', extra),
    col.text('returnSlotName', lookedUp),
    col.text('returnerName', lookedUp),
    col.choice('returnReason', returnReasons, extra),
    ...wearColumns(col),
    col.number('runHours', lookedUp),
    col.time('lastRunAt', extra),
    col.choice('auditStatus', auditStatuses, { ...extra, search: true }),
    col.time('auditedAt', extra),
    col.choice('auditResult', returnReasons, extra),
    col.text('auditorName', lookedUp),
    col.choice('condition', toolConditions, extra),
    col.number('regrinds', extra),
    col.text('regroundSize', extra),
    col.text('materialCode', extra),
    col.money('cost', extra),
    col.text('supplierName', extra),
    col.text('batch', { ...extra, search: true }),
    col.time('receivedAt', extra),
  ],
});

const step = z.object({
  id: rowId,
  action: toolActions.schema,
  toStatus: toolStatuses.schema,
  fromPlace: placeKinds.schema.nullable(),
  fromPlaceId: rowId.nullable(),
  fromName: z.string(),
  toPlace: placeKinds.schema.nullable(),
  toPlaceId: rowId.nullable(),
  toName: z.string(),
  actorId: rowId.nullable(),
  actorName: z.string(),
  machineId: rowId.nullable(),
  machineName: z.string().nullable(),
  reason: returnReasons.schema.nullable(),
  wear: wears.schema.nullable(),
  note: z.string(),
  /** This piece's share. */
  charge: money,
  occurredAt: instant,
  voided: flag,
});

export const records = {
  list: rows,
  export: exportOf(rows, 'cutter:record:export'),
  /** With its whole history, newest first. */
  get: route({
    ...reading,
    method: 'GET',
    path: '/cutter-tool/record/detail',
    input: z.object({ code: toolCode }),
    output: record.extend({ history: z.array(step) }),
  }),
};
