// What is printed to go with goods, or to hang at a machine.
import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { date, flag, instant, rowId, rowIds, text, whole } from '../core/api/values';
import { priorities } from './flow';
import { planStates } from './plans';
import { missingTools } from './schedule';

const reading = { method: 'GET', scope: 'organization', watches: ['production'], internal: true } as const;
const part = { partName: z.string(), drawingNumber: z.string(), revision: z.string() };

/** Without its voided lines. */
export const deliveryNoteSheet = contractsOf('deliveryNote').route({
  ...reading,
  path: '/produce/goods/deliveryNote',
  permission: ['production:goods:list', 'production:goods:ship'],
  input: z.object({ deliveryNote: text(100) }),
  output: z.object({
    companyName: z.string(),
    deliveryNote: z.string(),
    customer: z.string(),
    /** When its last line was booked. */
    shippedAt: instant,
    shippedBy: z.array(z.string()),
    notes: z.array(z.string()),
    /** It has more lines, outside the caller's scope. */
    partial: flag,
    /** One for each lot. */
    lines: z.array(
      z.object({ lotCode: z.string(), partId: rowId, ...part, customerReference: z.string(), quantity: z.int() }),
    ),
  }),
});

export const mostListedJobs = 50;

/** Each machine's unfinished plans, by their start. A machine without any is left out. */
export const jobLists = contractsOf('jobList').route({
  ...reading,
  path: '/produce/prdPlan/jobLists',
  permission: 'production:plan:list',
  input: z.object({ machineIds: rowIds, limit: whole(1, mostListedJobs).default(mostListedJobs) }),
  output: z.object({
    at: instant,
    machines: z.array(
      z.object({
        id: rowId,
        code: z.string(),
        name: z.string(),
        /** The caller sees only some of the plans on this machine. */
        partial: flag,
        /** How many jobs follow beyond `limit`. */
        more: z.int(),
        jobs: z.array(
          z.object({
            id: rowId,
            orderCode: z.string(),
            ...part,
            sequence: z.int(),
            operation: z.string(),
            left: z.int(),
            startAt: instant,
            endAt: instant,
            dueDate: date,
            priority: priorities.schema,
            state: planStates.schema,
            operatorName: z.string().nullable(),
            missingTools,
          }),
        ),
      }),
    ),
  }),
});
