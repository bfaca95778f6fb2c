// Output reports as a terminal sends them: each under a key of its own, perhaps days after it was made, perhaps twice.
import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { anyText, instant, nothing, optionalId, optionalText, rowId, text } from '../core/api/values';

const { route } = contractsOf('output');

/** They need no permission, so that someone who has lost theirs since is still told what became of their reports. */
const own = { internal: true, openTo: ['worker'], permission: 'signedIn', scope: 'factory' } as const;

const key = text(64);
const milliseconds = z.int().min(-1e15).max(1e15);

/** Only their types are checked here. A wrong count is refused like any other mistake, and so can be corrected. */
const pieces = { good: z.number(), scrap: z.number(), scrapReason: optionalText(100) };

const booked = z.object({ lotCode: z.string().nullable() });

export const terminalOutbox = {
  /**
   * A key is booked at most once, however late it is repeated. The refusal of a `kept` report is recorded for its
   * author, and then has `data.recorded`: only then, or after a success, may the terminal forget the report.
   */
  send: route({
    ...own,
    method: 'POST',
    path: '/terminal/reports',
    input: z.object({
      key,
      authorId: rowId,
      /** Names the job, even if its plan is gone. */
      label: anyText(300),
      /** Its author is no longer waiting for the answer. */
      kept: z.boolean(),
      report: z.object({
        planId: rowId,
        machineId: optionalId,
        ...pieces,
        materialBatch: optionalText(1000),
        note: optionalText(1000),
      }),
      /** The work began no earlier. */
      startAt: instant,
      /** By default, when the report was made. */
      endAt: instant.nullish(),
      /** How long ago it was made, by the terminal's clock. */
      age: milliseconds,
      /** The server's time when the terminal last heard it, and what the terminal reckoned from that as the report was made. */
      clock: z.object({ heard: milliseconds, made: milliseconds }).nullish(),
    }),
    output: booked,
  }),
  /** The caller's refused reports, the oldest first, and the server's time in UTC milliseconds. */
  refused: route({
    ...own,
    method: 'GET',
    path: '/terminal/reports/refused',
    passive: true,
    input: nothing,
    output: z.object({
      now: z.number(),
      timeZone: z.string(),
      reports: z.array(
        z.object({
          key: z.string(),
          label: z.string(),
          good: z.number(),
          scrap: z.number(),
          scrapReason: z.string(),
          madeAt: instant,
          cause: z.string(),
        }),
      ),
    }),
  }),
  /** Books a refused report with these pieces, at the time when it was first made. */
  correct: route({
    ...own,
    method: 'POST',
    path: '/terminal/reports/correct',
    input: z.object({ key, ...pieces }),
    output: booked,
  }),
  /** Also for a key that has not arrived, which then never will be booked. */
  discard: route({
    ...own,
    method: 'POST',
    path: '/terminal/reports/discard',
    input: z.object({ key }),
    output: z.void(),
  }),
};
