import { PostgresDialect, type Dialect } from 'kysely';
import type { CustomTypesConfig } from 'pg';

/** `onError` hears of connections that break between queries, which would otherwise end the process. */
export function postgresDialect(url: string, onError: (error: Error) => void): Dialect {
  return new PostgresDialect({
    pool: async () => {
      const { default: pg } = await import('pg');
      // Times, money, counts and sums arrive as strings by default. All of ours fit a number exactly.
      const types: CustomTypesConfig = new pg.TypeOverrides();
      for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) {
        (types as InstanceType<typeof pg.TypeOverrides>).setTypeParser(type, Number);
      }
      const pool = new pg.Pool({
        connectionString: url,
        types,
        max: 12,
        connectionTimeoutMillis: 10_000,
        keepAlive: true,
      });
      pool.on('error', onError).on('connect', (client) => client.on('error', onError));
      return pool;
    },
  });
}
