import { Socket } from 'node:net';
import { PostgresDialect, sql, type Dialect } from 'kysely';
import type { CustomTypesConfig } from 'pg';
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
        // Compiling a list's query to machine code takes PostgreSQL many times longer than running it.
        options: `${process.env.PGOPTIONS ?? ''} -c jit=off`,
        // A replica that loses power in a transaction would otherwise keep its row locks from the others for hours.
        idle_in_transaction_session_timeout: 60_000,
      });
      // The pool repeats its clients' errors, with the whole client attached.
      pool.on('error', () => undefined);
      pool.on('connect', (client) => client.on('error', (error) => onError(new Error(error.message))));
      return pool;
    },
  });
}
