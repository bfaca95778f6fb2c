// What the terminal shows of the work. A job is a plan, as its operator sees it.
import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, date, flag, instant, nothing, rowId, text } from '../core/api/values';
import { machineStates } from '../plant/machine-states';
import { scrapReasonOptions } from '../production/reporting';

const { route } = contractsOf('terminalJob');

/** The last thing said of a machine. Once that has lapsed, its state is `unknown`. */
const machineState = z.object({
  state: machineStates.schema,
  reason: z.string(),
  since: instant,
  operatorName: z.string(),
  /** The caller is its operator. */
  isOwn: flag,
});

const card = z.object({
  /** The plan's. */
  id: rowId,
  orderId: rowId,
  orderCode: z.string(),
  partName: z.string(),
  stepId: rowId,
  operation: z.string(),
  firstPiece: flag,
  machineId: rowId,
  machineName: z.string(),
  startAt: instant,
  dueDate: date,
  quantity: z.int(),
  made: z.int(),
  /** Good pieces still to make, with those that make up for scrap. */
  left: z.int(),
  /** Null unless it is on its machine. */
  run: machineState.nullable(),
});
export type JobCard = z.input<typeof card>;

const job = card.extend({
  scrap: z.int(),
  /** Why nothing can be started or reported, in the caller's language. Mostly empty. */
  closedBecause: z.string(),
  /** Why its machine is down. */
  downFor: z.string().nullable(),
  /** What starting it most likely means: the machine is not yet set up for it, or is. */
  goesOnWith: z.enum(['setup', 'running']),
  /** How many more good pieces the order and its allowance take. */
  room: z.int(),
  /** The operation before: the pieces that it has passed on, and those that await inspection or rework. */
  before: z.object({ name: z.string(), waiting: z.int(), held: z.int() }).nullable(),
  materialBatch: z.string(),
  /** The times that the next report most likely has. Without an end, the work is going on. */
  unreportedFrom: instant,
  unreportedUntil: instant.nullable(),
  scrapReasons: scrapReasonOptions,
  /** The caller's latest report of it, while they can put that right. */
  lastReport: z.object({ id: rowId, good: z.int(), scrap: z.int() }).nullable(),
});
export type TerminalJob = z.input<typeof job>;

const ofOperator = { permission: 'production:output:report', openTo: ['worker'], internal: true } as const;
const reading = { ...ofOperator, method: 'GET', scope: 'organization', watches: ['production', 'machine'] } as const;

export const terminalJobs = {
  /** The jobs that the caller has on a machine, the latest first, and then those that they are offered to report on. */
  mine: route({
    ...reading,
    path: '/terminal/job/mine',
    scope: 'factory',
    input: nothing,
    output: z.object({ currentId: rowId.nullable(), jobs: z.array(card) }),
  }),
  get: route({
    ...reading,
    watches: ['production', 'machine', 'dictionary'],
    path: '/terminal/job/:id',
    input: byId,
    output: job,
  }),
  /** The job that is on it, and its next ones. */
  ofMachine: route({
    ...reading,
    path: '/terminal/job/ofMachine/:id',
    input: byId,
    output: z.object({
      name: z.string(),
      downFor: z.string().nullable(),
      state: machineState.nullable(),
      hasJob: flag,
      jobs: z.array(card),
    }),
  }),
  ofOrder: route({
    ...reading,
    path: '/terminal/job/ofOrder/:id',
    input: byId,
    output: z.object({ jobs: z.array(card) }),
  }),
  /** What a machine's label or a traveller leads to. `planId` is null unless one job is clearly meant. */
  scan: route({
    ...reading,
    path: '/terminal/job/scan',
    // The most that a QR code holds.
    input: z.object({ text: text(7089) }),
    output: z.object({ kind: z.enum(['machine', 'order']), id: rowId, planId: rowId.nullable() }),
  }),
};
