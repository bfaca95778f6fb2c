import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { instant, nothing, rowId } from '../core/api/values';
import { alarmKinds } from './alarm-flow';

const { route } = contractsOf('delivery');

const message = z.object({
  id: rowId,
  /** Null for a test. */
  alarmId: rowId.nullable(),
  kind: alarmKinds.schema.nullable(),
  title: z.string(),
  content: z.string(),
  at: instant,
  read: z.boolean(),
});
export type InboxMessage = z.input<typeof message>;

const own = { permission: 'signedIn', scope: 'factory' } as const;

/** The caller's own messages. */
export const inbox = {
  latest: route({
    ...own,
    method: 'GET',
    path: '/cutter-tool/inbox',
    watches: ['message'],
    passive: true,
    input: nothing,
    output: z.object({
      /** The ways by which the message configuration reaches this user. */
      console: z.boolean(),
      desktop: z.boolean(),
      unread: z.int(),
      messages: z.array(message),
      /** The newest desktop notification that waits to be collected. */
      waitingId: rowId.nullable(),
    }),
  }),
  markRead: route({
    ...own,
    method: 'POST',
    path: '/cutter-tool/inbox/read',
    anyClock: true,
    log: 'none',
    /** That message, or with `andEarlier` everything up to it. */
    input: z.object({ id: rowId, andEarlier: z.boolean().default(false) }),
    output: z.void(),
  }),
  /** Hands each waiting desktop notification to one window only, however many the user has open. Newest first. */
  collect: route({
    ...own,
    method: 'POST',
    path: '/cutter-tool/inbox/collect',
    anyClock: true,
    passive: true,
    log: 'none',
    input: nothing,
    output: z.object({ total: z.int(), messages: z.array(message) }),
  }),
};
