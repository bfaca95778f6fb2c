// The checklist that leads a new factory. What is skipped or dismissed holds for everyone in it.
import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { nothing } from '../core/api/values';

const { route } = contractsOf('firstSteps');

export const mainSteps = ['stock', 'people', 'machines', 'parts', 'issue', 'return'] as const;
export const laterSteps = ['cabinet', 'recipient', 'order'] as const;
/** A crib works without these. */
export const skippableSteps = ['machines', 'parts', ...laterSteps] as const;

const step = z.enum([...mainSteps, ...laterSteps]);
export type FirstStep = z.output<typeof step>;

const path = '/system/first-steps';
const common = { permission: ['cutter:product:add', 'system:user:add'], scope: 'factory', internal: true } as const;
const change = { ...common, method: 'POST', anyClock: true, output: z.void() } as const;

export const firstSteps = {
  get: route({
    ...common,
    method: 'GET',
    path,
    watches: [
      'firstSteps',
      'product',
      'storeroom',
      'stock',
      'user',
      'machine',
      'part',
      'cabinet',
      'message',
      'production',
    ],
    input: nothing,
    output: z.object({
      /** False in the demo, once the list is dismissed, and when no step is left. */
      shown: z.boolean(),
      done: z.array(step),
      skipped: z.array(step),
      /** What exists of the steps that take more than one page. */
      begun: z.array(z.enum(['product', 'storeroom', 'workOrder'])),
    }),
  }),
  skip: route({ ...change, path: `${path}/skip`, input: z.object({ step: z.enum(skippableSteps) }) }),
  dismiss: route({ ...change, path: `${path}/dismiss`, input: nothing }),
};
