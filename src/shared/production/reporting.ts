import * as z from 'zod';
import { contractsOf } from '../api/contracts';
import { instant, optionalId, optionalText, rowId, rule, text } from '../api/values';
import { day } from '../time';
import { piecesOrNone } from './quantities';

const { route } = contractsOf('output');

export const reporting = {
  /** Another operator than the caller takes `production:output:onBehalf`. */
  report: route({
    method: 'POST',
    path: '/produce/output/report',
    permission: 'production:output:report',
    scope: 'organization',
    input: z
      .object({
        planId: rowId,
        good: piecesOrNone,
        scrap: piecesOrNone.default(0),
        operatorId: optionalId,
        startAt: instant,
        endAt: instant,
        materialBatch: optionalText(50),
        note: optionalText(200),
      })
      .refine(({ good, scrap }) => good + scrap > 0, rule('production.error.noPieces', { field: 'good' }))
      .refine(({ startAt, endAt }) => startAt <= endAt, rule('common.error.rangeBackwards', { field: 'endAt' }))
      .refine(({ startAt, endAt }) => endAt - startAt <= day, rule('production.error.overADay', { field: 'startAt' })),
    /** The last operation's good pieces form a lot. */
    output: z.object({ id: rowId, lotId: rowId.nullable(), lotCode: z.string().nullable() }),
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
