import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { instant, money, nothing, rowId } from '../core/api/values';
import { machineOptions } from '../plant/machines';
import { productionLookups } from '../production/lookups';
import { lookups } from '../system/lookups';

const { route, list, exportOf, options } = contractsOf('charge');

/** A take is unassigned while it has no order. */
export const chargeStates = choices('charge.state', { unassigned: 'orange', assigned: 'blue', booked: 'green' });
export type ChargeState = ValueOf<typeof chargeStates>;

/** Why a job is the likely one. Of those that name one job, the strongest is first. */
export const chargeHints = choices('charge.hint', {
  reportedListed: 'green',
  plannedListed: 'green',
  machineListed: 'green',
  reported: 'blue',
  planned: 'blue',
  machine: 'blue',
  listed: 'blue',
  several: 'orange',
});
export type ChargeHint = ValueOf<typeof chargeHints>;

const name = z.string().nullable();

const charge = z.object({
  /** The take's movement. */
  id: rowId,
  occurredAt: instant,
  holderId: rowId,
  holderName: z.string(),
  ...namedProduct,
  quantity: z.int(),
  charge: money,
  state: chargeStates.schema,
  orderId: rowId.nullable(),
  orderCode: name,
  stepId: rowId.nullable(),
  operation: name,
  machineId: rowId.nullable(),
  machineName: name,
  assignedBy: name,
  assignedAt: instant.nullable(),
  /** Of an unassigned take: its likely job, or the few that are equally likely. */
  likely: z.array(z.object({ stepId: rowId, machineId: rowId, name: z.string() })),
  likelyJob: z.string(),
  hint: chargeHints.schema.nullable(),
});
export type ChargeRow = z.input<typeof charge>;

/** The takes of the open months that were neither lent, voided nor wholly refunded. */
const takes = list({
  name: 'charge',
  title: 'menu.unassigned',
  path: '/cutter-tool/cost/charge/list',
  internal: true,
  permission: 'cutter:cost:list',
  scope: 'organization',
  watches: ['stock', 'production', 'part', 'month'],
  row: charge,
  filters: { state: chargeStates.schema, productId: rowId, orderId: rowId },
  columns: (col) => [
    col.time('occurredAt', { search: true, history: true, width: 160 }),
    col.text('holderName', {
      search: true,
      width: 84,
      unsorted: true,
      pick: { field: 'holderId', from: lookups.users },
    }),
    col.text('productName', {
      search: true,
      width: 110,
      unsorted: true,
      pick: { field: 'productId', from: products.options },
    }),
    ...specificationColumns(col, { width: 130, unsorted: true }),
    col.number('quantity', { width: 60, unsorted: true }),
    col.money('charge', { width: 90 }),
    col.text('likelyJob', { computed: true, sparse: true, width: 220 }),
    col.choice('hint', chargeHints, { computed: true, sparse: true, width: 150 }),
    col.text('orderCode', {
      search: true,
      sparse: true,
      unsorted: true,
      below: 'operation',
      pick: { field: 'orderId', from: productionLookups.orders },
    }),
    col.text('operation', { hidden: true, unsorted: true }),
    col.text('machineName', {
      search: true,
      sparse: true,
      width: 100,
      unsorted: true,
      pick: { field: 'machineId', from: machineOptions },
    }),
    col.text('assignedBy', { sparse: true, width: 100, unsorted: true }),
    col.time('assignedAt', { sparse: true, width: 160, unsorted: true }),
    col.choice('state', chargeStates, { hidden: true, unsorted: true }),
    col.number('id', { hidden: true }),
  ],
});

const assigning = { permission: 'cutter:cost:reassign', scope: 'organization', internal: true } as const;

export const charges = {
  list: takes,
  export: exportOf(takes, 'cutter:cost:export'),
  /** The operations of the orders that are open, or were closed in an open month. */
  jobs: options({ ...assigning, path: '/cutter-tool/cost/charge/job/options', watches: ['production', 'month'] }),
  /** Moves a take's charge, with its refunds. Without a machine, it is the one that the operation was planned on. */
  assign: route({
    ...assigning,
    method: 'POST',
    path: '/cutter-tool/cost/charge/assign',
    input: z.object({ id: rowId, stepId: rowId, machineId: rowId.nullish() }),
    output: nothing,
  }),
  /** Takes a charge off its order. The machine stays. */
  unassign: route({
    ...assigning,
    method: 'POST',
    path: '/cutter-tool/cost/charge/unassign',
    input: z.object({ id: rowId }),
    output: nothing,
  }),
};
