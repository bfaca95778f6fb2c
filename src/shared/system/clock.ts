import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { date, instant, nothing } from '../core/api/values';
import { clockTroubles } from '../core/time';

const { route } = contractsOf('clock');

const common = { scope: 'factory' } as const;
/** Both write their own entry in the operation log, as the command line does. */
const remedy = {
  ...common,
  method: 'POST',
  permission: 'system:clock:confirmDate',
  log: 'none',
  anyClock: true,
  internal: true,
} as const;

export const serverClock = {
  /** `booksAt` is the time that the clock is in conflict with. `epoch` is `now` in Unix milliseconds. */
  state: route({
    ...common,
    method: 'GET',
    path: '/system/clock',
    permission: 'signedIn',
    watches: ['clock'],
    passive: true,
    input: nothing,
    output: z.object({ trouble: z.enum(clockTroubles).nullable(), now: instant, epoch: z.number(), booksAt: instant }),
  }),
  /** Accepts a leap forward. `today` must be the server's date too, so that nobody can confirm a wrong clock unseen. */
  confirm: route({ ...remedy, path: '/system/clock/confirm', input: z.object({ today: date }), output: z.void() }),
  /** Moves the records that are dated after the present to before it. `present` must agree with the server's clock. */
  bringBack: route({
    ...remedy,
    path: '/system/clock/bring-back',
    slow: true,
    input: z.object({ present: instant }),
    /** `backup` is a file, or on PostgreSQL a schema. */
    output: z.object({ movements: z.int(), backup: z.string() }),
  }),
};
