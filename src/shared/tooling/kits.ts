import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, instant, rowId, whole } from '../core/api/values';
import { kitContents } from '../crib/travellers';
import { machineOptions } from '../plant/machines';
import { needTopics } from './tool-need';

const { route, list, exportOf } = contractsOf('toolKit');

const kitStates = choices('toolKit.state', { toPick: 'blue', partly: 'gold', issued: 'green', short: 'red' });
export type KitState = ValueOf<typeof kitStates>;

export const usualHours = 24;
export const mostPickLists = 50;

const job = z.object({
  /** The plan's. */
  id: rowId,
  /** By the forecast. */
  startAt: instant,
  started: flag,
  orderId: rowId,
  orderCode: z.string(),
  partName: z.string(),
  operation: z.string(),
  machineId: rowId,
  machineName: z.string(),
  operatorId: rowId.nullable(),
  operatorName: z.string().nullable(),
  state: kitStates.schema,
  /** What is short, in words. */
  shortOf: z.string(),
});

const starting = list({
  name: 'jobStarting',
  title: 'menu.jobsStarting',
  path: '/cutter-tool/kit/list',
  permission: 'cutter:kit:list',
  scope: 'organization',
  watches: needTopics,
  internal: true,
  row: job,
  /** Jobs that should start within so many hours. */
  filters: { hours: whole(1, 31 * 24) },
  columns: (col) => [
    col.time('startAt', { width: 110 }),
    col.text('orderCode', { search: true, width: 140 }),
    col.text('partName', { width: 150, below: 'operation' }),
    col.text('operation', { hidden: true }),
    col.text('machineName', { search: true, width: 120, pick: { field: 'machineId', from: machineOptions } }),
    col.text('operatorName', { width: 90 }),
    col.choice('state', kitStates, { search: true, width: 110 }),
    col.text('shortOf', { computed: true, sparse: true, width: 220 }),
  ],
});

const toolOut = z.object({
  /** The oldest of the tools that the row stands for. */
  id: rowId,
  ...namedProduct,
  /** Set for a marked product, whose pieces are listed one by one. */
  code: z.string().nullable(),
  quantity: z.int(),
  holderId: rowId,
  holderName: z.string(),
  orderId: rowId,
  orderCode: z.string(),
  partName: z.string(),
  operation: z.string().nullable(),
  machineId: rowId.nullable(),
  machineName: z.string().nullable(),
  /** The job's last output, or else when its order was closed. */
  endedAt: instant.nullable(),
  /** The order of the machine's next job, if that lists these tools too. */
  keepFor: z.string().nullable(),
});
export type ToolOut = z.input<typeof toolOut>;

const backTopics = ['production', 'stock', 'part'] as const;

const dueBack = list({
  name: 'toolDueBack',
  title: 'menu.toolsDueBack',
  path: '/cutter-tool/kit/due-back/list',
  permission: 'cutter:kit:list',
  scope: 'organization',
  watches: backTopics,
  internal: true,
  row: toolOut,
  columns: (col) => [
    col.time('endedAt', { width: 110 }),
    col.text('orderCode', { search: true, width: 140, below: 'partName' }),
    col.text('partName', { hidden: true }),
    col.text('operation', { hidden: true }),
    col.text('machineName', { width: 110 }),
    col.text('holderName', { search: true, width: 90 }),
    col.text('productName', { search: true, width: 120, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 130 }),
    col.text('code', { sparse: true, width: 120 }),
    col.number('quantity', { width: 70 }),
    col.text('keepFor', { sparse: true, width: 140 }),
  ],
});

const reading = { method: 'GET', internal: true, watches: backTopics } as const;

export const kits = {
  starting,
  exportStarting: exportOf(starting, 'cutter:kit:export'),
  /** In the order given. No piece is on two of them. */
  pickLists: route({
    ...reading,
    path: '/cutter-tool/kit/pick-lists',
    permission: 'cutter:kit:list',
    scope: 'organization',
    watches: needTopics,
    input: z.object({ ids: z.array(rowId).min(1).max(mostPickLists) }),
    output: z.array(job.omit({ shortOf: true }).extend(kitContents.shape)),
  }),
  dueBack,
  exportDueBack: exportOf(dueBack, 'cutter:kit:export'),
  /** Of the order's ended jobs. With `finishing`, what would be due if the order were finished now. */
  dueOfOrder: route({
    ...reading,
    path: '/produce/prdOrder/:id/toolsOut',
    permission: 'production:order:list',
    scope: 'organization',
    input: byId.extend({ finishing: flag.optional() }),
    output: z.array(toolOut),
  }),
  /** What the caller holds for jobs that have ended. */
  dueOfMine: route({
    ...reading,
    path: '/cutter-tool/kit/due-back/mine',
    openTo: ['worker'],
    permission: 'production:output:report',
    scope: 'factory',
    input: z.object({}),
    output: z.array(toolOut),
  }),
};
