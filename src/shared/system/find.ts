import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { rowId, text } from '../core/api/values';
import type { KeysUnder } from '../core/i18n/messages';

const { route } = contractsOf('find');

export type FoundKind = KeysUnder<'find.kind'>;
const kind = z.string() as unknown as z.ZodType<FoundKind, FoundKind>;

/** Of each kind. */
export const mostHits = 5;
export const longestSearch = 100;

const hit = z.object({
  id: rowId,
  /** For a page that knows its record by a code. It is never a badge's. */
  code: z.string(),
  title: z.string(),
  detail: z.string(),
});
export type Hit = z.output<typeof hit>;

/** They only read, but the text may be a badge number, and so must stay out of addresses and logs. */
const common = { method: 'POST', permission: 'signedIn', scope: 'factory', log: 'none', internal: true } as const;

/** Each kind is found under the permission and the data scope of the page that shows it. */
export const find = {
  /** The kinds with an exact match come first. */
  search: route({
    ...common,
    path: '/system/find',
    input: z.object({ text: text(longestSearch) }),
    output: z.array(z.object({ kind, hits: z.array(hit), more: z.boolean() })),
  }),
  /**
   * `kinds` has an entry for each record with this code, except a badge that the caller may not read. `hit` is the only
   * one, if the caller may see it.
   */
  scan: route({
    ...common,
    path: '/system/find/scan',
    input: z.object({ text: text(200) }),
    output: z.object({ kinds: z.array(kind), hit: hit.nullable() }),
  }),
};
