// Carries changes between the servers that share one PostgreSQL database, by LISTEN and NOTIFY.
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import * as z from 'zod';
import type { Topic } from '@shared/core/permissions';
import type { Database } from './db/database';
import { listen, type Timeouts } from './db/listen';
import type { Db } from './db/schema';
import { addChange, type Change, type EventHub } from './events';
import { withTimeout } from './with-timeout';

const channel = 'toolcrib_changes';
/** A notification holds under 8,000 bytes, and a change takes at most about 80. */
const changesPerMessage = 80;
const retryInterval = 500;

const id = z.number().nullable();
function messageReader(topics: readonly Topic[], everything: Change[]) {
  const message = z.object({
    from: z.string(),
    changes: z.array(
      z.object({ topic: z.enum(topics), owner: z.object({ orgId: id, ownerId: id.optional() }).optional() }),
    ),
  });
  return (payload: string) => {
    try {
      return message.parse(JSON.parse(payload));
    } catch {
      // From another version, perhaps. Refreshing too much does no harm.
      return { from: '', changes: everything };
    }
  };
}

/** Connects `events` to those of the other replicas, until the database that this resolves to is closed. */
export async function joinReplicas(
  database: Database,
  events: EventHub,
  topics: readonly Topic[],
  log: Logger,
  timeouts?: Timeouts,
) {
  if (database.location.kind !== 'postgres') return database;
  const self = randomUUID();
  const everything = topics.map((topic) => ({ topic }));
  const read = messageReader(topics, everything);

  async function notify(db: Db, changes: readonly Change[]) {
    for (let start = 0; start < changes.length; start += changesPerMessage) {
      const payload = JSON.stringify({ from: self, changes: changes.slice(start, start + changesPerMessage) });
      await sql`select pg_notify(${channel}, ${payload})`.execute(db);
    }
  }

  const unsent = new Map<string, Change>();
  let sending: Promise<void> | undefined;
  let closed = false;

  /** What cannot be sent is kept, since the others may still be listening and would never learn of it. */
  async function sendUnsent() {
    do {
      const changes = [...unsent.values()];
      unsent.clear();
      await notify(database.writer, changes).catch(() => {
        for (const change of changes) addChange(unsent, change);
        return setTimeout(retryInterval);
      });
    } while (unsent.size > 0 && !closed);
    sending = undefined;
  }

  function hear(changes: readonly Change[]) {
    try {
      events.publishHere(changes);
    } catch (error) {
      log.error({ err: error }, 'a listener failed');
    }
  }

  const stopListening = await listen(database.location.url, channel, {
    timeouts,
    onMessage(payload) {
      const { from, changes } = read(payload);
      if (from !== self) hear(changes);
    },
    onLost(cause, hung) {
      log.warn({ cause: String(cause) }, 'lost the database; trying again');
      if (hung) database.dropConnections();
    },
    onBack() {
      log.info('the database is back');
      hear(everything);
    },
  });

  events.relay = {
    sendWith: notify,
    send(changes) {
      for (const change of changes) addChange(unsent, change);
      if (unsent.size > 0 && !closed) sending ??= sendUnsent();
    },
  };

  async function close() {
    await Promise.all([sending && withTimeout(1000, sending, () => undefined), stopListening()]);
    closed = true;
    await database.close();
  }
  return { ...database, close };
}
