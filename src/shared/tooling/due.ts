import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { instant, rowId } from '../core/api/values';
import { machineOptions } from '../plant/machines';

const { list, exportOf } = contractsOf('due');

/** The most urgent first. */
export const dueStates = choices('due.state', {
  overdue: 'red',
  soon: 'orange',
  later: 'blue',
  lasts: 'green',
  noLife: 'default',
  notIssued: 'default',
});
export type DueState = ValueOf<typeof dueStates>;

/** One line of a running job's tool list. The figures are as of the job's last report. */
const row = z.object({
  key: z.string(),
  machineId: rowId,
  machineName: z.string(),
  orderId: rowId,
  orderCode: z.string(),
  operation: z.string(),
  /** Such as `T3`. */
  station: z.string(),
  ...namedProduct,
  state: dueStates.schema,
  issuedAt: instant.nullable(),
  sets: z.number().nullable(),
  /** Good and scrap, since `issuedAt`. */
  made: z.int().nullable(),
  /** What those sets should make. */
  expected: z.int().nullable(),
  /** Negative once the tool is overdue. */
  piecesLeft: z.int().nullable(),
  /** Of working time, at the job's pace. */
  minutesLeft: z.int().nullable(),
  /** The same in words. */
  timeLeft: z.string(),
});
export type DueRow = z.input<typeof row>;

const fixed = { unsorted: true };

const rows = list({
  name: 'due',
  path: '/cutter-tool/due/list',
  internal: true,
  permission: 'cutter:due:list',
  scope: 'organization',
  watches: ['stock', 'production', 'part'],
  row,
  rowKey: 'key',
  columns: (col) => [
    col.text('machineName', { ...fixed, search: true, width: 110, pick: { field: 'machineId', from: machineOptions } }),
    col.text('station', { computed: true, width: 56 }),
    col.text('productName', {
      ...fixed,
      search: true,
      width: 120,
      pick: { field: 'productId', from: products.options },
    }),
    ...specificationColumns(col, { ...fixed, width: 130 }),
    col.choice('state', dueStates, { ...fixed, search: true, width: 130 }),
    col.number('sets', { computed: true, width: 54 }),
    col.number('made', { computed: true, width: 66 }),
    col.number('expected', { computed: true, width: 86 }),
    col.number('piecesLeft', { computed: true, width: 90 }),
    col.text('timeLeft', { computed: true, width: 90 }),
    col.number('minutesLeft', { computed: true, hidden: true }),
    col.text('orderCode', { computed: true, width: 114, below: 'operation' }),
    col.text('operation', { computed: true, hidden: true }),
    col.time('issuedAt', { computed: true, hidden: true }),
  ],
});

export const toolsDue = { list: rows, export: exportOf(rows, 'cutter:due:export') };
