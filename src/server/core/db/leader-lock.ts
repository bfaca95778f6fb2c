import type { Client } from 'pg';
import type { DatabaseLocation } from './database';

/** PostgreSQL ends a session that is silent for this long, which frees the lock of a server that lost power. */
const longestIdle = '20s';

/**
 * Leader election among a database's servers: an advisory lock, on a connection of its own. `claim` must be called every
 * few seconds, and says whether this server holds the lock now.
 */
export function leaderLock(location: DatabaseLocation, key: number) {
  let session: { client: Client; holds: boolean } | undefined;

  async function release() {
    const ending = session;
    session = undefined;
    // Not awaited: on a dead connection the goodbye would never be answered.
    ending?.client.end().catch(() => undefined);
  }

  async function connect(connectionString: string) {
    const { default: pg } = await import('pg');
    const client = new pg.Client({ connectionString, connectionTimeoutMillis: 5000, query_timeout: 5000 });
    // The next claim's query reports it.
    client.on('error', () => undefined);
    const opened = (session = { client, holds: false });
    await client.connect();
    await client.query(`set idle_session_timeout = '${longestIdle}'`);
    return opened;
  }

  async function claim() {
    if (location.kind !== 'postgres') return true;
    try {
      const own = session ?? (await connect(location.url));
      const question = own.holds ? 'select true as holds' : `select pg_try_advisory_lock(${key}) as holds`;
      own.holds = (await own.client.query<{ holds: boolean }>(question)).rows[0]?.holds ?? false;
      return own.holds;
    } catch (error) {
      await release();
      throw error;
    }
  }

  return { claim, release };
}
