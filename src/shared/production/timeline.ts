// What the timeline's page reads. Its edits are in schedule.ts.
import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import type { Received } from '../core/api/route';
import { byId, flag, instant, rowId } from '../core/api/values';
import { planStates, productionPlans } from './plans';
import { forecastTopics, missingTools, timeBases } from './schedule';

const { route } = contractsOf('productionPlan');

const span = z.object({ startAt: instant, endAt: instant });

/** A plan's part on one machine. Finished work ends with its last report. */
const bar = span.extend({
  id: rowId,
  version: z.int(),
  orderId: rowId,
  orderCode: z.string(),
  partName: z.string(),
  operation: z.string(),
  operatorName: z.string().nullable(),
  quantity: z.int(),
  made: z.int(),
  state: planStates.schema,
  /** The plan's machine, if this is work that it left behind on another. */
  plannedOn: z.string().nullable(),
  pinned: flag,
  basis: timeBases.schema,
  hasOutput: flag,
  /** Its order's, as predicted. */
  daysLate: z.int(),
  /** Past its end: until when it should go on, or until now if it is overdue and does not. */
  runsUntil: instant.nullable(),
  /** The working time that it would take if it were moved. */
  seconds: z.number(),
  /** When the operation before lets it start, if that is still to come. */
  fedAt: instant.nullable(),
  /** The machines that can do it. Null is any. */
  able: z.array(rowId).nullable(),
  missingTools,
});

const reading = {
  method: 'GET',
  permission: 'production:plan:list',
  scope: 'organization',
  watches: forecastTopics,
  internal: true,
} as const;

export const timeline = {
  board: route({
    ...reading,
    path: '/produce/prdPlan/board',
    input: productionPlans.timeline.input,
    output: z.object({
      now: instant,
      machines: z.array(
        z.object({
          id: rowId,
          name: z.string(),
          code: z.string(),
          enabled: flag,
          orgId: rowId,
          orgName: z.string(),
          groupId: rowId.nullable(),
          groupName: z.string().nullable(),
          /** In the caller's data scope. Of another machine they see only some plans, and not why it is down. */
          own: flag,
          /** Downtime is not taken out. */
          working: z.array(span),
          downtimes: z.array(span.extend({ reason: z.string() })),
          bars: z.array(bar),
        }),
      ),
    }),
  }),
  plan: route({
    ...reading,
    path: '/produce/prdPlan/board/:id',
    input: byId,
    output: productionPlans.get.output.extend({
      expectedStart: instant.nullable(),
      basis: timeBases.schema,
      /** Its order's, as predicted. */
      finishAt: instant.nullable(),
      daysLate: z.int(),
      /** The caller's machines in service that can do it. Null is any. */
      able: z.array(z.object({ id: rowId, name: z.string() })).nullable(),
      /** Its order's plans and itself, by operation. */
      ofOrder: z.array(span.extend({ id: rowId, orderId: rowId, machineId: rowId })),
      /** Its order's work that a supplier has, or is still to get. */
      outsourced: z.array(
        z.object({ operation: z.string(), supplierName: z.string(), isOut: flag, backAt: instant.nullable() }),
      ),
    }),
  }),
};

export type Board = Received<typeof timeline.board>;
export type BoardMachine = Board['machines'][number];
export type Bar = BoardMachine['bars'][number];
export type PlanFacts = Received<typeof timeline.plan>;
