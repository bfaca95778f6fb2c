import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { date, flag, instant, optionalText, orKept, rowId, rule, text, unitPrice, version } from '../core/api/values';
import { pieces, piecesOrNone } from './quantities';

const { route } = contractsOf('outsource');

const base = '/produce/outsource';
const common = { method: 'POST', internal: true, scope: 'organization' } as const;
const withReason = z.object({ id: rowId, reason: text(200) });
const count = piecesOrNone.nullish().transform((given) => given ?? 0);

export const mostDispatchLines = 100;

/** Giving a price takes `production:outsource:price`. */
export const dispatching = {
  /** One dispatch note. What is left out is taken from the operations, and the time is now. */
  send: route({
    ...common,
    path: `${base}/send`,
    permission: 'production:outsource:dispatch',
    input: z.object({
      supplierId: orKept(rowId),
      sentAt: orKept(instant),
      note: optionalText(200),
      lines: z
        .array(z.object({ stepId: rowId, quantity: pieces, price: orKept(unitPrice), promisedOn: orKept(date) }))
        .min(1)
        .max(mostDispatchLines)
        .refine(
          (lines) => new Set(lines.map(({ stepId }) => stepId)).size === lines.length,
          rule('outsource.error.lineTwice'),
        ),
    }),
    /** `id` is the note's, and `ids` are its dispatches'. */
    output: z.object({ id: rowId, code: z.string(), ids: z.array(rowId) }),
  }),
  /** A new price also holds for what has come back already. */
  change: route({
    ...common,
    path: `${base}/:id/change`,
    permission: 'production:outsource:edit',
    input: withReason.extend({ version, promisedOn: orKept(date), price: orKept(unitPrice) }),
    output: z.void(),
  }),
  void: route({
    ...common,
    path: `${base}/:id/void`,
    permission: 'production:outsource:void',
    input: withReason,
    output: z.void(),
  }),
  receive: route({
    ...common,
    path: `${base}/:id/receive`,
    permission: 'production:outsource:receive',
    input: z.object({
      id: rowId,
      version,
      good: count,
      scrap: count,
      lost: count,
      unworked: count,
      /** The rest will not come, and counts as lost. */
      closeShort: flag.prefault(false),
      /** Needed for any loss. */
      reason: optionalText(200),
      supplierNote: optionalText(50),
      returnedAt: orKept(instant),
      note: optionalText(200),
    }),
    /** The last operation's good pieces form a lot. */
    output: z.object({ id: rowId, piecesOut: z.int(), lotId: rowId.nullable(), lotCode: z.string().nullable() }),
  }),
  voidReturn: route({
    ...common,
    path: `${base}/return/:id/void`,
    permission: 'production:outsource:void',
    input: withReason,
    output: z.void(),
  }),
};
