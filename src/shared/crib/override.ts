// What a limit says to a take, and how a foreman lets a stopped one through. The rules themselves are tooling's.
import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { anyText, givenPassword, quantity, rowId, text } from '../core/api/values';

const { route } = contractsOf('override');

/** One for each limit that a booked take has gone beyond. Left out when there is none. */
export const takeWarnings = z.array(z.object({ ruleId: rowId, message: z.string() })).optional();
export type TakeWarnings = z.output<typeof takeWarnings>;

const stoppedTake = z.object({ userId: rowId, productId: rowId, quantity });

/** The `data` of the refusal `limit.error.stopped`. With `mayOverride` the caller is a foreman for this taker. */
export const stoppedByLimit = z.object({ stopped: stoppedTake, mayOverride: z.boolean() });
export type Stop = z.output<typeof stoppedByLimit>;

export const overridePermission = 'cutter:limit:override';

/** Allows a take that was stopped. It books nothing: the take is then sent again, and goes through once. */
export const overrideLimit = route({
  method: 'POST',
  path: '/cutter-tool/limit/override',
  openTo: ['worker'],
  permission: ['cutter:tool:take', 'cutter:workOrder:perform', overridePermission],
  // It is the foreman's scope that counts, and they need not be the caller.
  scope: 'factory',
  secret: true,
  input: stoppedTake.extend({
    reason: text(200),
    /** The foreman's badge, personal QR code or sign-in name. Without it, the foreman is the caller. */
    badge: anyText(200).nullish(),
    /** Their PIN or password, after a sign-in name or a badge number that needs one. */
    password: givenPassword.nullish(),
  }),
  output: z.object({ foremanName: z.string() }),
});
