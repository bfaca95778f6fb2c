import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { nothing, rowId } from '../core/api/values';

const { route } = contractsOf('tryThis');

/** The demo's records that are worth a look. Each is null if the caller may not see it. A real factory refuses. */
export const tryThis = route({
  method: 'GET',
  path: '/demo/suggestions',
  permission: 'signedIn',
  scope: 'factory',
  internal: true,
  input: nothing,
  output: z.object({
    /** The codes to type at the counter. Whoever takes only for themselves needs no badge. */
    take: z.object({ badge: z.string().nullable(), slot: z.string() }).nullable(),
    product: z.object({ id: rowId, name: z.string() }).nullable(),
    order: z.object({ id: rowId, code: z.string() }).nullable(),
    lot: z.string().nullable(),
  }),
});
