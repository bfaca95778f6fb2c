import * as z from 'zod';
import type { ColumnBuilder } from '../core/api/columns';
import { contractsOf } from '../core/api/contracts';
import { byId, rowId, searchText } from '../core/api/values';
import type { FieldName } from '../core/i18n/messages';
import { lookups } from '../system/lookups';
import { demandFields, timeline } from './demand';
import { priorities, partRequestStatuses } from './flow';
import { productionLookups } from './lookups';

const { list, exportOf, route } = contractsOf('productionWorkOrder');

const base = '/produce/workOrder';
const common = { scope: 'organization', watches: ['production', 'part'] } as const;

const row = z.object({
  ...demandFields,
  status: partRequestStatuses.schema,
  sendBackReason: z.string(),
  orderId: rowId.nullable(),
  orderCode: z.string().nullable(),
});
export type PartRequestRow = z.input<typeof row>;

type Columns = ColumnBuilder<keyof PartRequestRow & FieldName<'productionWorkOrder'>>;

const leading = (col: Columns) => [
  col.text('code', { search: true, width: 136 }),
  col.text('partName', { search: true, width: 215, pick: { field: 'partId', from: productionLookups.parts } }),
];
const demanded = (col: Columns) => [
  col.text('drawingNumber', { hidden: true }),
  col.text('revision', { hidden: true }),
  col.text('customer', { search: true, width: 120 }),
  col.text('customerReference', { search: true, hidden: true }),
  col.number('quantity', { width: 80 }),
  col.date('dueDate', { search: true, width: 170 }),
  col.choice('priority', priorities, { search: true, hidden: true, unsorted: true }),
];
const origin = (col: Columns, hidden: boolean) => [
  col.text('orgName', { search: true, hidden, width: 120, pick: { field: 'orgId', from: lookups.orgs } }),
  col.text('originatorName', { hidden, width: 100 }),
  col.time('createdAt', { hidden: true }),
  col.text('note', { hidden: true }),
];

const all = list({
  ...common,
  name: 'productionWorkOrder',
  path: `${base}/list`,
  permission: 'workorder:workorder:list',
  row,
  columns: (col) => [
    ...leading(col),
    col.choice('status', partRequestStatuses, { search: true, width: 90 }),
    ...demanded(col),
    col.text('orderCode', { unsorted: true, width: 140 }),
    col.text('sendBackReason', { hidden: true }),
    ...origin(col, true),
  ],
});

const waiting = list({
  ...common,
  name: 'workOrderToAccept',
  title: 'productionWorkOrder.waiting',
  path: `${base}/wait`,
  permission: 'workorder:wait:list',
  row,
  columns: (col) => [...leading(col), ...demanded(col), ...origin(col, false)],
});

export const partRequests = {
  list: all,
  export: exportOf(all, 'workorder:workorder:export'),
  waiting,
  exportWaiting: exportOf(waiting, 'workorder:wait:export'),
  get: route({
    ...common,
    method: 'GET',
    path: `${base}/:id`,
    permission: ['workorder:workorder:list', 'workorder:wait:list'],
    input: byId,
    output: row.extend({ timeline }),
  }),
  /** The customers of earlier part requests, the latest first. */
  customers: route({
    ...common,
    method: 'GET',
    path: `${base}/customers`,
    permission: ['workorder:workorder:add', 'workorder:workorder:edit'],
    input: z.object({ keyword: searchText }),
    output: z.array(z.string()),
  }),
};
