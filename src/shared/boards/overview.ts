// The factory overview. Each part takes the permission of the list behind it, and so counts in that list's scope.
import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { date, nothing, rangeEnd, rangeStart, rowId } from '../core/api/values';
import { orderStatusNumber } from '../production/flow';
import { machineAtWork, machineJob } from './wall';

const { route } = contractsOf('overview');

const base = '/produce/prdAnalyse';
const common = { method: 'GET', scope: 'organization', watches: ['production'] } as const;

/** Six months at most. Without dates, the month so far. */
const period = z.object({ beginTime: rangeStart.optional(), endTime: rangeEnd.optional() });

const made = z.object({
  /** The good pieces of last operations. */
  output: z.int(),
  /** Null for a caller who may not see plans. */
  planned: z.int().nullable(),
  /** Null if nothing was worked. */
  yieldPercent: z.number().nullable(),
});

/** The shares of a list of these add up to 100. */
const counted = { count: z.int(), share: z.number() };

export const overview = {
  /** Which of a new factory's first steps are done. */
  steps: route({
    ...common,
    path: `${base}/steps`,
    permission: 'production:overview:view',
    scope: 'factory',
    watches: ['production', 'part', 'machine'],
    input: nothing,
    output: z.object({ part: z.boolean(), machine: z.boolean(), workOrder: z.boolean(), plan: z.boolean() }),
  }),
  /** The production day that is running, which a night shift carries past midnight. */
  today: route({
    ...common,
    path: `${base}/today`,
    permission: 'production:output:list',
    watches: ['production', 'shift'],
    input: nothing,
    output: made.extend({ day: date, plannedByNow: z.int().nullable() }),
  }),
  output: route({
    ...common,
    path: `${base}/output`,
    permission: 'production:output:list',
    watches: ['production', 'shift'],
    input: period,
    output: made.extend({ days: z.array(made.extend({ day: date })) }),
  }),
  /** The orders that are open now, and those that were finished or cancelled in the period. */
  statuses: route({
    ...common,
    path: `${base}/statuses`,
    permission: 'production:order:list',
    input: period,
    output: z.array(z.object({ status: orderStatusNumber, ...counted })),
  }),
  /** How many of the period's inspections named each reason, the commonest first. A deleted reason has no id. */
  defects: route({
    ...common,
    path: `${base}/defects`,
    permission: 'production:addQuality:list',
    watches: ['production', 'dictionary'],
    input: period,
    /** `between` of the count are inspections between operations, and the rest are those of lots. */
    output: z.array(
      z.object({ defect: z.string(), defectId: rowId.nullable(), name: z.string(), ...counted, between: z.int() }),
    ),
  }),
  machines: route({
    ...common,
    path: `${base}/machines`,
    permission: 'production:plan:list',
    watches: ['production', 'machine'],
    input: nothing,
    output: z.array(machineAtWork.extend({ job: machineJob.extend({ orderId: rowId }).nullable() })),
  }),
};
