import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import {
  acrossRepeatedHour,
  instant,
  anyText,
  nothing,
  optionalId,
  optionalText,
  orKept,
  rowId,
  rule,
  text,
  version,
} from '../core/api/values';
import { day } from '../core/time';
import { piecesOrNone } from './quantities';

const { route } = contractsOf('output');

/** How long before its plan's start reported work may begin. */
export const daysAheadOfPlan = 7;

type Times = { startAt?: number; endAt?: number };
const lengthOf = ({ startAt, endAt }: Times) => (startAt === undefined || endAt === undefined ? 0 : endAt - startAt);
const hasBothOrNeither = ({ startAt, endAt }: Times) => (startAt === undefined) === (endAt === undefined);

const withinADay = <Form extends z.ZodType<Times>>(form: Form) =>
  form
    .overwrite(acrossRepeatedHour)
    .refine((times) => lengthOf(times) >= 0, rule('common.error.rangeBackwards', { field: 'endAt' }))
    .refine((times) => lengthOf(times) <= day, rule('production.error.overADay', { field: 'startAt' }));

export const scrapReasonOptions = z.array(z.object({ value: z.string(), label: z.string() }));

export const reporting = {
  /**
   * Another operator than the caller takes `production:output:onBehalf`. Without a machine, it is the one that the plan
   * was on in the middle of the work.
   */
  report: route({
    method: 'POST',
    path: '/produce/output/report',
    openTo: ['worker'],
    permission: 'production:output:report',
    scope: 'organization',
    input: withinADay(
      z
        .object({
          planId: rowId,
          good: piecesOrNone,
          scrap: piecesOrNone.default(0),
          /** A value of the dictionary `scrap_reason`. Without scrap it is ignored. */
          scrapReason: optionalText(100),
          operatorId: optionalId,
          machineId: optionalId,
          startAt: instant,
          endAt: instant,
          materialBatch: optionalText(50),
          note: optionalText(200),
        })
        .refine(({ good, scrap }) => good + scrap > 0, rule('production.error.noPieces', { field: 'good' })),
    ),
    /** The last operation's good pieces form a lot. */
    output: z.object({ id: rowId, lotId: rowId.nullable(), lotCode: z.string().nullable() }),
  }),
  /** What is left out stays as it is. The two times go together. */
  correct: route({
    method: 'POST',
    path: '/produce/output/:id/correct',
    permission: 'production:output:correct',
    scope: 'organization',
    input: withinADay(
      z
        .object({
          id: rowId,
          version,
          good: piecesOrNone,
          scrap: orKept(piecesOrNone),
          scrapReason: orKept(anyText(100)),
          operatorId: orKept(rowId),
          machineId: orKept(rowId),
          startAt: instant.optional(),
          endAt: instant.optional(),
          materialBatch: orKept(anyText(50)),
          reason: text(200),
        })
        .refine(hasBothOrNeither, rule('production.error.bothTimes', { field: 'endAt' })),
    ),
    output: z.void(),
  }),
  scrapReasons: route({
    method: 'GET',
    path: '/produce/output/scrapReasons',
    internal: true,
    openTo: ['worker'],
    permission: ['production:output:report', 'production:output:correct'],
    scope: 'factory',
    watches: ['dictionary'],
    input: nothing,
    output: scrapReasonOptions,
  }),
  void: route({
    method: 'POST',
    path: '/produce/output/:id/void',
    permission: 'production:output:void',
    scope: 'organization',
    input: z.object({ id: rowId, reason: text(200) }),
    output: z.void(),
  }),
};
