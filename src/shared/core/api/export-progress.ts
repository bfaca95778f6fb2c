import * as z from 'zod';
import { contractsOf } from './contracts';
import { text } from './values';

/** How far the caller's export has come. `key` is what they sent in its `X-Progress-Key` header. */
export const exportProgress = contractsOf('kit').route({
  method: 'GET',
  path: '/file/progress/:key',
  permission: 'signedIn',
  scope: 'factory',
  passive: true,
  input: z.object({ key: text(64) }),
  /** Null if this server is not running it. */
  output: z.object({ waiting: z.boolean(), fraction: z.number() }).nullable(),
});
