// The answer to "will this order be late", and the arithmetic behind it.
import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { date, instant, rowId } from '../core/api/values';

/** Only `late` and `made` are facts. `late` is the orders list's flag of that name. */
export const verdicts = choices('productionOrder.outlook.verdict', {
  late: 'red',
  plannedLate: 'volcano',
  atRisk: 'orange',
  unknown: 'default',
  onCourse: 'green',
  made: 'green',
});
export type Verdict = ValueOf<typeof verdicts>;

/** What each reason lets one say. Of those that apply, the first holds. */
export const verdictOf = {
  pastDue: 'late',
  allMade: 'made',
  planEndsLate: 'plannedLate',
  paused: 'unknown',
  slowPace: 'atRisk',
  outOfOrder: 'atRisk',
  unplanned: 'unknown',
  unreported: 'unknown',
  byPace: 'onCourse',
  byPlan: 'onCourse',
} as const satisfies Record<string, Verdict>;
export type OutlookReason = keyof typeof verdictOf;

/** The pace is that of the reports of this many days, which take in a weekend. */
export const paceDays = 7;

const operation = z.object({
  stepId: rowId,
  /** The good pieces that it still has to pass on, with those that were scrapped further on. */
  left: z.int(),
  /** Of those, how many no unfinished plan is for. */
  unplanned: z.int(),
  /** The end of its last unfinished plan. */
  plannedUntil: instant.nullable(),
  /** `pieces` good ones in the `days` up to now. Null unless its plan has begun and its reports go back a day. */
  pace: z.object({ pieces: z.int(), days: z.number(), perDay: z.number() }).nullable(),
  /** An estimate. Null if it is done, or if nothing can be said. */
  expectedOn: date.nullable(),
});

export const outlook = z.object({
  verdict: verdicts.schema,
  reason: z.enum(Object.keys(verdictOf) as OutlookReason[]),
  /** The operation that the reason is about, if it is about one. */
  stepId: rowId.nullable(),
  /** The day on which the order is planned or expected to end, where the reason names one. */
  endsOn: date.nullable(),
  /** Negative once the due date has passed. */
  daysToDue: z.int(),
  operations: z.array(operation),
});
export type Outlook = z.input<typeof outlook>;
