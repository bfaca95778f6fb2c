import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { flag, optionalId, rowId, text } from '../core/api/values';
import { pileRow } from '../stock/piles';
import { holding } from './tools';

const { route } = contractsOf('counter');

export const counterModes = choices('counter.mode', { take: 'blue', return: 'gold', park: 'geekblue' });
export type CounterMode = ValueOf<typeof counterModes>;

const named = z.object({ id: rowId, name: z.string() });
export type Named = z.input<typeof named>;

/** The `data` of a refused scan that is known to be no badge. After any other refusal, nobody is at the counter. */
export const notABadge = z.object({ notABadge: z.literal(true) });

/** The `data` of a refused scan of a product that is out, and has substitutes. */
export const hasSubstitutes = z.object({ substitutesFor: rowId });

const serving = { permission: 'cutter:counter:view', scope: 'serving' } as const;

export const counter = {
  /** Says what a scanned text means. It moves no tool, but uses a personal code up. */
  scan: route({
    ...serving,
    method: 'POST',
    path: '/cutter-tool/counter/scan',
    openTo: ['worker'],
    // The text may be a badge.
    log: 'none',
    input: z.object({ text: text(200), mode: counterModes.schema, userId: optionalId }),
    output: z.object({
      /** Also the holder of a scanned tool, while nobody is at the counter. */
      person: named.optional(),
      machine: named.optional(),
      /** A production order. */
      order: named.optional(),
      /** Only for a return: an order that is finished or cancelled, whose tools may still be out. */
      closedOrder: named.optional(),
      /** The slot that returned or parked tools go into. */
      into: named.extend({ mode: counterModes.schema }).optional(),
      /** The tools meant. Of several piles, the person chooses one. */
      piles: z.array(pileRow).optional(),
      /** How many pieces a maker's barcode stands for. */
      pack: z.int().optional(),
    }),
  }),
  /** Whose a scan is, where no counter is open to read it. It uses nothing up. */
  whose: route({
    method: 'POST',
    path: '/cutter-tool/counter/whose',
    openTo: ['worker'],
    internal: true,
    permission: ['cutter:counter:view', 'production:output:report'],
    scope: 'factory',
    log: 'none',
    input: z.object({ text: text(200) }),
    output: z.enum(['own', 'anotherPerson', 'thing', 'unknown']),
  }),
  /** What a person can get in place of a product: the same from another place, then its substitutes. */
  substitutes: route({
    ...serving,
    method: 'GET',
    path: '/cutter-tool/counter/substitutes',
    openTo: ['worker'],
    internal: true,
    input: z.object({ productId: rowId, userId: optionalId }),
    output: z.array(pileRow),
  }),
  /** What a person holds and has parked. */
  held: route({
    ...serving,
    method: 'GET',
    path: '/cutter-tool/counter/held',
    openTo: ['worker'],
    watches: ['stock'],
    input: z.object({ userId: rowId }),
    output: z.object({
      held: z.array(holding),
      parked: z.array(pileRow),
      /** Whether the caller may audit what this person returns. */
      mayAudit: flag,
    }),
  }),
};
