import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { maxPageSize } from '../core/api/list';
import { rowId, text } from '../core/api/values';
import { withheld } from './withheld';

const { list, exportOf, route } = contractsOf('online');

const sessions = list({
  name: 'online',
  path: '/system/online/list',
  permission: 'monitor:online:list',
  scope: 'organization',
  watches: ['session', 'user', 'rights'],
  rowKey: 'tokenId',
  row: z.object({
    /** Names the session, and is of no use for signing in. */
    tokenId: z.string(),
    userId: rowId,
    userName: z.string(),
    nickName: z.string(),
    deptName: z.string(),
    ipaddr: z.string(),
    loginLocation: z.string(),
    browser: z.string(),
    os: z.string(),
    /** Milliseconds since 1970, unlike every other time on the wire. */
    loginTime: z.number(),
    withheld,
  }),
  columns: (col) => [
    col.text('userName', { search: true }),
    col.text('nickName', { width: 120 }),
    col.text('deptName', { width: 150 }),
    col.text('ipaddr', { search: true }),
    col.text('loginLocation', { computed: true, hidden: true }),
    col.text('browser', { computed: true, width: 140 }),
    col.text('os', { computed: true, width: 110 }),
    col.time('loginTime'),
  ],
});

// Other consoles ask for no page, and expect everyone.
const everyone = sessions.input.extend({ pageSize: z.int().min(1).max(maxPageSize).default(maxPageSize) });

export const online = {
  list: { ...sessions, input: everyone },
  export: exportOf(sessions, 'monitor:online:export'),
  signOut: route({
    method: 'DELETE',
    path: '/system/online/:tokenId',
    permission: 'monitor:online:forceLogout',
    scope: 'organization',
    input: z.object({ tokenId: text(100) }),
    output: z.void(),
    log: 'signOut',
  }),
};
