// What a person says of the job at their machine. Each step is a line in the machine's log of states.
import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { flag, nothing, optionalText, rowId, text } from '../core/api/values';

const { route } = contractsOf('jobRun');

const atMachine = {
  method: 'POST',
  permission: 'production:output:report',
  openTo: ['worker'],
  scope: 'organization',
  internal: true,
} as const;

/**
 * A machine that someone else is working, or that is on another job, is refused with `data: { canTakeOver: true }`.
 * With `takeOver` it passes to the caller, as at a change of shift.
 */
const onPlan = z.object({ planId: rowId, takeOver: z.boolean().default(false) });

export const jobRuns = {
  setUp: route({ ...atMachine, path: '/produce/run/setUp', input: onPlan, output: z.void() }),
  /** Also resumes after a stop. */
  start: route({ ...atMachine, path: '/produce/run/start', input: onPlan, output: z.void() }),
  /** `reason` is a value of `stopReasons`. The job stays on the machine, and a machine without one can stop too. */
  stop: route({
    ...atMachine,
    path: '/produce/run/stop',
    input: z.object({ machineId: rowId, reason: text(100), note: optionalText(200) }),
    output: z.void(),
  }),
  /** Takes the job off its machine, which is then idle. Pieces that are left stay planned. */
  finish: route({ ...atMachine, path: '/produce/run/finish', input: onPlan, output: z.void() }),
  /** Ends the stop or fault of a machine that has no job on it. */
  ready: route({ ...atMachine, path: '/produce/run/ready', input: z.object({ machineId: rowId }), output: z.void() }),
  stopReasons: route({
    ...atMachine,
    method: 'GET',
    path: '/produce/run/stopReasons',
    scope: 'factory',
    input: nothing,
    output: z.array(z.object({ value: z.string(), label: z.string(), isFault: flag })),
  }),
};
