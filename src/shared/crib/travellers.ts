// What a traveller brings to the counter's list. Tooling answers, since it has the tool lists.
import * as z from 'zod';
import { namedProduct } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { flag, nothing, optionalId, rowId } from '../core/api/values';
import { pileRow } from '../stock/piles';
import { counter } from './counter';

const { route } = contractsOf('counter');

const { permission, scope, openTo } = counter.scan;
const asking = { permission, scope, openTo, method: 'GET', internal: true } as const;

const counted = z.object({ ...namedProduct, quantity: z.int() });

/** One take or one return. `tNumbers` is as in "T1 T4". */
const line = z.object({ pile: pileRow, quantity: z.int(), tNumbers: z.string() });

/** `most` is how many one take can have. */
const substitute = pileRow.extend({ most: z.int() });

export const kitContents = z.object({
  /** In the order of their places. */
  lines: z.array(line),
  short: z.array(counted.extend({ tNumbers: z.string(), substitutes: z.array(substitute) })),
  /** Left on the machine by the job before, and so not issued again. */
  kept: z.array(counted),
  /** Set where the job is so long that the kit is for only this many of its pieces. */
  forPieces: z.int().nullable(),
});

const job = z.object({
  /** Null for an operation that has no plan yet. */
  planId: rowId.nullable(),
  stepId: rowId,
  operation: z.string(),
  partName: z.string(),
  machineId: rowId.nullable(),
  machineName: z.string().nullable(),
  operatorName: z.string().nullable(),
  chosen: flag,
});
export type KitJob = z.input<typeof job>;

export const travellers = {
  /** No jobs for an order without a tool list. Where none of several is `chosen`, the person has to say which. */
  kit: route({
    ...asking,
    path: '/cutter-tool/counter/kit',
    input: z.object({
      orderId: rowId,
      userId: optionalId,
      machineId: optionalId,
      stepId: optionalId,
      planId: optionalId,
    }),
    output: kitContents.extend({ jobs: z.array(job) }),
  }),
  /** The tools still out for the order's ended jobs, or for any of its jobs while none has ended. */
  dueBack: route({
    ...asking,
    path: '/cutter-tool/counter/due-back',
    input: z.object({ orderId: rowId, userId: optionalId }),
    output: z.object({
      /** What this person holds of them, with the order that each was taken for. */
      lines: z.array(line.extend({ orderId: rowId })),
      keep: z.array(counted.extend({ orderCode: z.string() })),
      withOthers: z.array(counted.extend({ holderName: z.string() })),
    }),
  }),
};

/** Whether any operation has a tool list. Until one has, takes and returns do not ask for the wear. */
export const hasToolLists = route({
  ...asking,
  path: '/cutter-tool/any-tool-list',
  permission: 'signedIn',
  scope: 'factory',
  watches: ['part'],
  input: nothing,
  output: flag,
});
