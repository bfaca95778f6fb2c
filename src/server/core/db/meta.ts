// What concerns the database as a whole.
import { sql } from 'kysely';
import type { Database } from './database';
import type { Db, Tx } from './schema';

export async function readMeta(db: Db, key: string) {
  return (await db.selectFrom('meta').select('value').where('key', '=', key).executeTakeFirst())?.value;
}

export async function writeMeta(tx: Tx, key: string, value: string) {
  await tx
    .insertInto('meta')
    .values({ key, value })
    .onConflict((conflict) => conflict.column('key').doUpdateSet({ value }))
    .execute();
}

/** A transaction that no other starting server can interleave with. */
export const exclusively = <T>(database: Database, work: (tx: Tx) => Promise<T>) =>
  database.write(async (tx) => {
    if (database.location.kind === 'postgres') await sql`select pg_advisory_xact_lock(7246551)`.execute(tx);
    return work(tx);
  });

/** A backup inside PostgreSQL. */
export async function copyIntoSchema(tx: Tx, name: string) {
  const tables = await sql<{
    name: string;
  }>`select tablename as name from pg_tables where schemaname = current_schema()`.execute(tx);
  await sql`create schema ${sql.id(name)}`.execute(tx);
  for (const table of tables.rows)
    await sql`create table ${sql.id(name, table.name)} as table ${sql.id(table.name)}`.execute(tx);
}
