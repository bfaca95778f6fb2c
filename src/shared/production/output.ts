import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { date, flag, instant, rowId } from '../core/api/values';
import { machineOptions } from '../plant/machines';
import { lookups } from '../system/lookups';
import { orderStatusNumber } from './flow';
import { productionLookups } from './lookups';

const { list, exportOf } = contractsOf('output');

const reading = { permission: 'production:output:list', scope: 'organization', watches: ['production'] } as const;
const byOperator = { field: 'operatorId', from: lookups.users };

/** `day` is the one on which the shift began. */
const worked = { operatorId: rowId, operatorName: z.string(), day: date, shiftName: z.string() };

const report = z.object({
  id: rowId,
  orderId: rowId,
  orderCode: z.string(),
  orderStatus: orderStatusNumber,
  partName: z.string(),
  /** Set for what a supplier returned. That has no plan, machine or operator, and its `machineName` is the supplier's. */
  dispatchCode: z.string().nullable(),
  planId: rowId.nullable(),
  operation: z.string(),
  machineId: rowId.nullable(),
  machineName: z.string(),
  /** The machine's organization when the work was reported. */
  orgId: rowId,
  orgName: z.string(),
  ...worked,
  operatorId: rowId.nullable(),
  startAt: instant,
  endAt: instant,
  good: z.int(),
  scrap: z.int(),
  /** A value of the dictionary `scrap_reason`, or empty. */
  scrapReason: z.string(),
  scrapReasonName: z.string(),
  materialBatch: z.string(),
  lotCode: z.string().nullable(),
  note: z.string(),
  actorId: rowId.nullable(),
  actorName: z.string(),
  bookedAt: instant,
  voided: flag,
  voidReason: z.string(),
  corrected: flag,
  correctReason: z.string(),
  version: z.int(),
});
export type OutputReportRow = z.input<typeof report>;

const reports = list({
  ...reading,
  name: 'outputReport',
  path: '/produce/output/list',
  row: report,
  /** One operation of an order. `operation` finds every name that holds its words. */
  filters: { stepId: rowId },
  columns: (col) => [
    col.date('day', { search: true, width: 104 }),
    col.text('shiftName', { width: 70 }),
    col.text('orderCode', { search: true, width: 114, pick: { field: 'orderId', from: productionLookups.orders } }),
    col.text('partName', { width: 100 }),
    col.text('operation', { width: 90 }),
    col.text('operatorName', { search: true, width: 80, pick: byOperator }),
    col.text('machineName', { search: true, width: 120, pick: { field: 'machineId', from: machineOptions } }),
    col.number('good', { width: 64 }),
    col.number('scrap', { width: 88, below: 'scrapReasonName' }),
    col.text('scrapReasonName', { search: true, hidden: true }),
    col.text('lotCode', { search: true, width: 140 }),
    col.text('dispatchCode', { hidden: true }),
    col.text('materialBatch', { search: true, hidden: true }),
    col.text('orgName', { search: true, hidden: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.time('startAt', { hidden: true }),
    col.time('endAt', { hidden: true }),
    col.text('note', { hidden: true }),
    col.text('actorName', { hidden: true }),
    col.time('bookedAt', { hidden: true }),
    col.flag('voided', { search: true, hidden: true }),
    col.text('voidReason', { hidden: true }),
    col.flag('corrected', { search: true, hidden: true }),
    col.text('correctReason', { hidden: true }),
  ],
});

export const outputReports = { list: reports, export: exportOf(reports, 'production:output:export') };

/**
 * `finished` is the good pieces of last operations. `rejected` is those of them that inspection scrapped.
 * `yield` is the percentage of the pieces worked that were scrapped neither at the machine nor at inspection.
 * It is null in the totals of no rows.
 */
const sums = {
  reports: z.int(),
  good: z.int(),
  scrap: z.int(),
  rejected: z.int(),
  finished: z.int(),
  yield: z.number().nullable(),
};

/** One row for each operator in each shift. Voided reports count for nothing. */
export const outputSummary = reportOf(
  list({
    ...reading,
    name: 'outputSummary',
    title: 'output.summary',
    path: '/produce/output/summary/list',
    row: z.object({ id: rowId, ...worked, ...sums, yield: z.number() }),
    filters: { machineId: rowId },
    columns: (col) => [
      col.text('operatorName', { search: true, pick: byOperator }),
      col.date('day', { search: true, history: true }),
      col.text('shiftName', { search: true }),
      col.number('reports'),
      col.number('good'),
      col.number('scrap'),
      col.number('rejected'),
      col.number('yield', { computed: true }),
      col.number('finished'),
    ],
  }),
  'production:output:export',
  sums,
);
