// The answer to "will this order be late", and what it rests on.
import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { date, flag, instant, rowId } from '../core/api/values';

/**
 * Only `late` and `made` are facts. `late` is the orders list's flag of that name, and `atRisk` its `predictedLate`.
 * `possible` is on time by a prediction that has a caveat.
 */
export const verdicts = choices('productionOrder.outlook.verdict', {
  late: 'red',
  atRisk: 'orange',
  unknown: 'default',
  possible: 'default',
  onCourse: 'green',
  made: 'green',
});
export type Verdict = ValueOf<typeof verdicts>;

/** What makes a prediction less than sure, the gravest first. */
export const caveats = ['unreported', 'notBack', 'unplanned', 'assumed'] as const;
export type Caveat = (typeof caveats)[number];

/** What every list says of an order's finish. */
export const prediction = {
  /** Whether it will be late. Null once it is finished or cancelled. */
  verdict: verdicts.schema.nullable(),
  /** The day on which its last piece should be made. Null if it is closed, paused or all made, or no time can be found. */
  predictedFinish: date.nullable(),
  /** That day is after its due date, which has not passed yet. */
  predictedLate: flag,
  /** The prediction's caveats in a few words, in the caller's language. Empty if it has none. */
  restsOn: z.string(),
};

const operation = z.object({
  stepId: rowId,
  /** The good pieces that it still has to pass on, with those that were scrapped further on. */
  left: z.int(),
  /** Of those, how many no unfinished plan is for. Outsourced work needs none. */
  unplanned: z.int(),
  /** The end of its last unfinished plan, or the date that its supplier promised. */
  plannedUntil: instant.nullable(),
  /** Null once it has begun, and where `endAt` is. */
  startAt: instant.nullable(),
  /** Null if it is done, or if nothing can be said. */
  endAt: instant.nullable(),
  /** The seconds that a piece takes by its reports, on the slowest of its plans that has a pace. */
  pace: z.number().nullable(),
  /** Sentences in the caller's language. */
  waitsFor: z.array(z.string()),
});

export const outlook = z.object({
  verdict: verdicts.schema,
  finishAt: instant.nullable(),
  /** Negative once the due date has passed. */
  daysToDue: z.int(),
  /** Each with the first operation that it is true of. */
  caveats: z.array(z.object({ kind: z.enum(caveats), stepId: rowId })),
  operations: z.array(operation),
});
export type Outlook = z.input<typeof outlook>;
