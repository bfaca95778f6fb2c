import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { date, flag, instant, optionalText, orKept, rowId, rule, text, unitPrice, version } from '../core/api/values';
import { pieces, piecesOrNone } from './quantities';

const { route } = contractsOf('outsource');

const base = '/produce/outsource';
const common = { method: 'POST', internal: true, scope: 'organization' } as const;
const withReason = z.object({ id: rowId, reason: text(200) });
const count = piecesOrNone.nullish().transform((given) => given ?? 0);

/** `reason` is needed for any loss. */
const returned = {
  good: count,
  scrap: count,
  lost: count,
  unworked: count,
  reason: optionalText(200),
  supplierNote: optionalText(50),
};

export const outcomeNames = ['good', 'scrap', 'lost', 'unworked'] as const;
export type Outcomes = Record<(typeof outcomeNames)[number], number>;
export const piecesIn = ({ good, scrap, lost, unworked }: Outcomes) => good + scrap + lost + unworked;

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
        .max(100)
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
      ...returned,
      /** The rest will not come, and counts as lost. */
      closeShort: flag.prefault(false),
      returnedAt: orKept(instant),
      note: optionalText(200),
    }),
    /** The last operation's good pieces form a lot. */
    output: z.object({ id: rowId, piecesOut: z.int(), lotId: rowId.nullable(), lotCode: z.string().nullable() }),
  }),
  /** A return's figures as they should have been. `correction` says why. */
  correct: route({
    ...common,
    path: `${base}/return/:id/correct`,
    permission: 'production:outsource:edit',
    input: z.object({ id: rowId, ...returned, correction: text(200) }),
    output: z.void(),
  }),
  voidReturn: route({
    ...common,
    path: `${base}/return/:id/void`,
    permission: 'production:outsource:void',
    input: withReason,
    output: z.void(),
  }),
};
