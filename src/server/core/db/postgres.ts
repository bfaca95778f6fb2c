import { Socket } from 'node:net';
import { PostgresDialect, sql, type Dialect } from 'kysely';
import type { ClientBase, CustomTypesConfig } from 'pg';
import { Refusal } from '../refusal';
import type { Db } from './schema';

/** Keeps hold of the sockets, since pg itself waits without end on a server that has stopped answering. */
export function socketKeeper() {
  const sockets = new Set<Socket>();
  return {
    open: () => {
      const socket = new Socket().once('close', () => sockets.delete(socket));
      sockets.add(socket);
      return socket;
    },
    cutAll: () => sockets.forEach((socket) => socket.destroy()),
  };
}

export const connectionTo = (url: string, stream: () => Socket) => ({
  connectionString: url,
  stream,
  fallback_application_name: 'toolcrib',
  connectionTimeoutMillis: 10_000,
  keepAlive: true,
  keepAliveInitialDelayMillis: 10_000,
});

/** Frees a transaction from the limit on idling, because it has long work to do between its statements. */
export const allowIdling = (tx: Db) => sql`set local idle_in_transaction_session_timeout = 0`.execute(tx);

/** The first with `idle_session_timeout`, which `leaderLock` relies on. */
const leastVersion = 14;

/** The settings are statements, since PgBouncer refuses a connection that brings them as start-up parameters. */
async function prepare(client: ClientBase) {
  const { rows } = await client.query<{ version: string }>(`select current_setting('server_version_num') as version`);
  const found = Math.floor(Number(rows[0]?.version) / 10_000);
  if (found < leastVersion) throw new Refusal('desktop.error.postgresTooOld', { found, least: leastVersion });
  // Compiling a list's query to machine code takes PostgreSQL many times longer than running it. And a replica that
  // loses power in a transaction would keep its row locks from the others for hours.
  await client.query(`set jit = off; set idle_in_transaction_session_timeout = '60s'`);
}

/** `onError` hears of connections that break between queries, which would otherwise end the process. */
export function postgresDialect(url: string, stream: () => Socket, onError: (error: Error) => void): Dialect {
  return new PostgresDialect({
    pool: async () => {
      const { default: pg } = await import('pg');
      // Times, money, counts and sums arrive as strings by default. All of ours fit a number exactly.
      const types: CustomTypesConfig = new pg.TypeOverrides();
      for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) {
        (types as InstanceType<typeof pg.TypeOverrides>).setTypeParser(type, Number);
      }
      const pool = new pg.Pool({
        ...connectionTo(url, stream),
        types,
        max: 12,
        // The pool waits for the promise, though its types do not say so.
        onConnect: (client): unknown => prepare(client.on('error', (error) => onError(new Error(error.message)))),
      });
      // The pool repeats its clients' errors, with the whole client attached.
      pool.on('error', () => undefined);
      return pool;
    },
  });
}
