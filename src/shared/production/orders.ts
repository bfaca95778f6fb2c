import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, instant, rowId, searchText, text } from '../core/api/values';
import { lookups } from '../system/lookups';
import { demandFields, timeline } from './demand';
import { orderStatusNumber, productionOrderStatuses, priorities } from './flow';
import { productionLookups } from './lookups';
import { lotRow, pieceCounts } from './lot-rows';
import { outlook, prediction, verdicts } from './outlook';
import { forecastTopics, missingTools } from './schedule';

const { list, exportOf, route } = contractsOf('productionOrder');

const base = '/produce/prdOrder';
const common = { permission: 'production:order:list', scope: 'organization', watches: ['production', 'part'] } as const;
const predicting = { ...common, watches: forecastTopics } as const;

const row = z.object({
  ...demandFields,
  status: orderStatusNumber,
  workOrderId: rowId,
  workOrderCode: z.string(),
  /** In the caller's data scope. Otherwise it is listed because it runs on their machines. */
  own: flag,
  /** To plan, underway or paused. */
  open: flag,
  /** Open after its due date. `daysLate` also tells of an order that was finished late. */
  late: flag,
  /** Open, and due today or within `dueSoonDays`. */
  dueSoon: flag,
  ...prediction,
  /** Output is reported and not voided, or pieces are at a supplier. */
  started: flag,
  /** The last operation's good pieces, less those scrapped at inspection. */
  goodParts: z.int(),
  /** Good parts as a percentage of the quantity, rounded down and at most 100. */
  progress: z.int(),
  /** Open, and scrap has left it `shortBy` pieces short after its first operation made what was planned. */
  short: flag,
  shortBy: z.int(),
  /** Of an order that is underway or paused: the most pieces that any operation has no plan for, as after a raise. */
  unplanned: z.int(),
  /** It is open, and `missingTools` names some. */
  toolShort: flag,
  missingTools,
  ...pieceCounts,
  closedAt: instant.nullable(),
  closingReason: z.string(),
});
export type ProductionOrderRow = z.input<typeof row>;

const worker = { machineId: rowId, machineName: z.string(), operatorId: rowId, operatorName: z.string() };

const step = z.object({
  id: rowId,
  sequence: z.int(),
  name: z.string(),
  seconds: z.int(),
  good: z.int(),
  scrap: z.int(),
  firstPiece: flag,
  /** Its good pieces are inspected before the next operation, which gets only the accepted ones. */
  inspected: flag,
  accepted: z.int(),
  rework: z.int(),
  /** Of its good pieces, at the inspection that follows it. */
  rejected: z.int(),
  /** Set for an outsourced operation, which has no plans. */
  supplierId: rowId.nullable(),
  supplierName: z.string().nullable(),
  leadDays: z.int(),
  piecesOut: z.int(),
  /** Who has reported on it, and on which machine. */
  reporters: z.array(z.object(worker)),
  plans: z.array(
    z.object({
      id: rowId,
      ...worker,
      operatorId: rowId.nullable(),
      operatorName: z.string().nullable(),
      startAt: instant,
      endAt: instant,
      quantity: z.int(),
    }),
  ),
});

const details = row.extend({
  steps: z.array(step),
  /** The prediction behind `verdict`, for each operation. Null once it is finished or cancelled. */
  outlook: outlook.nullable(),
  pauseReason: z.string(),
  timeline,
});
export type ProductionOrderDetails = z.input<typeof details>;

const all = list({
  ...predicting,
  name: 'productionOrder',
  path: `${base}/list`,
  row,
  /** `keyword` is words of its number, its request's number, its part, its customer or their reference. */
  filters: { keyword: searchText, predictedLate: flag, toolShort: flag },
  columns: (col) => [
    col.text('code', { search: true, width: 136 }),
    col.text('partName', { search: true, width: 215, pick: { field: 'partId', from: productionLookups.parts } }),
    col.choice('status', productionOrderStatuses, { search: true, width: 90 }),
    col.text('drawingNumber', { hidden: true }),
    col.text('revision', { hidden: true }),
    col.text('customer', { search: true, width: 116 }),
    col.text('customerReference', { search: true, hidden: true }),
    col.number('quantity', { width: 80 }),
    col.number('progress', { width: 100 }),
    col.number('goodParts', { hidden: true }),
    col.number('shortBy', { hidden: true }),
    col.number('unplanned', { hidden: true }),
    col.number('reported', { hidden: true }),
    col.number('accepted', { hidden: true }),
    col.number('stocked', { hidden: true }),
    col.number('shipped', { hidden: true }),
    col.date('dueDate', { width: 104 }),
    col.date('predictedFinish', { width: 184, computed: true, below: 'restsOn' }),
    col.choice('verdict', verdicts, { hidden: true, computed: true }),
    col.text('restsOn', { hidden: true, computed: true }),
    col.number('daysLate', { hidden: true, computed: true }),
    col.choice('priority', priorities, { search: true, hidden: true, unsorted: true }),
    col.flag('open', { search: true, hidden: true }),
    col.flag('late', { search: true, hidden: true }),
    col.flag('predictedLate', { search: true, hidden: true, unsorted: true }),
    col.flag('dueSoon', { search: true, hidden: true }),
    col.flag('short', { search: true, hidden: true }),
    col.flag('toolShort', { search: true, hidden: true, unsorted: true }),
    col.text('missingTools', { hidden: true, computed: true, width: 220 }),
    col.text('orgName', { search: true, hidden: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('workOrderCode', { hidden: true }),
    col.time('createdAt', { hidden: true }),
    col.time('closedAt', { search: true, hidden: true }),
    col.text('closingReason', { hidden: true }),
    col.text('note', { hidden: true }),
  ],
});

export const productionOrders = {
  list: all,
  export: exportOf(all, 'production:order:export'),
  /** The list, for a caller that must name a status. */
  byStatus: route({
    ...predicting,
    method: 'GET',
    path: `${base}/getByStatus`,
    input: all.input.extend({ status: orderStatusNumber }),
    output: all.output,
    reply: 'top',
  }),
  /** The order whose whole number this is, in any letter case, as a traveller's QR code holds it. */
  byCode: route({
    ...common,
    method: 'GET',
    path: `${base}/getByCode`,
    input: z.object({ code: text(100) }),
    output: z.object({ id: rowId.nullable() }),
  }),
  get: route({ ...predicting, method: 'GET', path: `${base}/:id`, input: byId, output: details }),
  /** The latest first. */
  lots: route({ ...common, method: 'GET', path: `${base}/:id/lots`, input: byId, output: z.array(lotRow) }),
};
