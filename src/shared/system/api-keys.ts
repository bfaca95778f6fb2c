import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { instant, rowId, rowIds, text } from '../core/api/values';
import { lookups } from './lookups';
import { withheld } from './withheld';

const { route, list, exportOf } = contractsOf('apiKey');

const keys = list({
  name: 'apiKey',
  path: '/system/api-key/list',
  internal: true,
  permission: 'system:apiKey:list',
  scope: 'organization',
  watches: ['user', 'rights'],
  row: z.object({
    id: rowId,
    name: z.string(),
    /** The key's last characters. The rest is not stored. */
    ending: z.string(),
    userId: rowId,
    personName: z.string(),
    lastUsedAt: instant.nullable(),
    ip: z.string(),
    createdAt: instant,
    creatorName: z.string(),
    withheld,
  }),
  columns: (col) => [
    col.text('name', { search: true, width: 180 }),
    col.text('personName', { search: true, pick: { field: 'userId', from: lookups.users } }),
    col.text('ending', { width: 90, unsorted: true }),
    col.time('lastUsedAt'),
    col.text('ip'),
    col.time('createdAt'),
    col.text('creatorName'),
  ],
});

const changing = { scope: 'organization', anyClock: true, internal: true } as const;

export const apiKeys = {
  list: keys,
  export: exportOf(keys, 'system:apiKey:export'),
  /** The key acts with that user's rights, as they are at each call. It is in this answer and nowhere else. */
  add: route({
    ...changing,
    method: 'POST',
    path: '/system/api-key',
    permission: 'system:apiKey:add',
    log: 'add',
    secret: true,
    input: z.object({ name: text(50), userId: rowId }),
    output: z.object({ id: rowId, key: z.string() }),
  }),
  revoke: route({
    ...changing,
    method: 'DELETE',
    path: '/system/api-key/:ids',
    permission: 'system:apiKey:remove',
    input: z.object({ ids: rowIds }),
    output: z.void(),
  }),
};
