import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { date, flag, instant, nothing, optionalText, rowId, version } from '../core/api/values';
import { piecesOrNone } from '../production/quantities';
import { scrapReasonOptions } from '../production/reporting';

const { route } = contractsOf('ownOutput');

/** `rejected` of the good pieces were scrapped at inspection. */
const sums = { good: z.int(), scrap: z.int(), rejected: z.int() };

const report = z.object({
  id: rowId,
  version: z.int(),
  orderCode: z.string(),
  partName: z.string(),
  operation: z.string(),
  endAt: instant,
  good: z.int(),
  scrap: z.int(),
  scrapReason: z.string(),
  scrapReasonName: z.string(),
  canCorrect: flag,
});

const ofOperator = {
  permission: 'production:output:report',
  openTo: ['worker'],
  scope: 'factory',
  internal: true,
} as const;

export const ownOutput = {
  get: route({
    ...ofOperator,
    method: 'GET',
    path: '/terminal/output',
    watches: ['production', 'dictionary'],
    input: nothing,
    output: z.object({
      shift: z.object({ day: date, name: z.string(), ...sums }),
      month: z.object({ name: z.string(), ...sums }),
      /** The month's, by part and operation. */
      work: z.array(z.object({ partName: z.string(), operation: z.string(), ...sums })),
      /** The latest first. */
      reports: z.array(report),
      scrapReasons: scrapReasonOptions,
    }),
  }),
  /** With no pieces at all, it voids the report. */
  correct: route({
    ...ofOperator,
    method: 'POST',
    path: '/terminal/output/:id/correct',
    input: z.object({ id: rowId, version, good: piecesOrNone, scrap: piecesOrNone, scrapReason: optionalText(100) }),
    output: z.void(),
  }),
};
