// The PostgreSQL side of a copy. Tables, columns and keys all come from its catalogue.
import { sql } from 'kysely';
import type { Db, Tx } from '@server/core/db/schema';
import type { Value } from './source';

export interface Table {
  name: string;
  columns: { name: string; type: string; identity: boolean }[];
}

const ownSchema = sql`(select oid from pg_namespace where nspname = current_schema())`;

export async function tablesOf(db: Db) {
  const { rows } = await sql<Table>`
    select relname as name, json_agg(
      json_build_object('name', attname, 'type', format_type(atttypid, null), 'identity', attidentity <> '') order by attnum
    ) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid and attnum > 0 and not attisdropped
    where relkind = 'r' and relnamespace = ${ownSchema}
    group by relname order by relname`.execute(db);
  return rows;
}

/** Tables refer to each other in circles, so no order of loading would do. Putting the keys back checks every row. */
export async function withoutForeignKeys<T>(tx: Tx, load: () => Promise<T>) {
  const { rows: keys } = await sql<{ table: string; name: string; definition: string }>`
    select relname as table, conname as name, pg_get_constraintdef(pg_constraint.oid) as definition
    from pg_constraint join pg_class on pg_class.oid = conrelid
    where contype = 'f' and connamespace = ${ownSchema} order by pg_constraint.oid`.execute(tx);
  for (const { table, name } of keys)
    await sql`alter table ${sql.id(table)} drop constraint ${sql.id(name)}`.execute(tx);
  const result = await load();
  for (const { table, name, definition } of keys)
    await sql`alter table ${sql.id(table)} add constraint ${sql.id(name)} ${sql.raw(definition)}`.execute(tx);
  return result;
}

const namesOf = ({ columns }: Table) => sql.join(columns.map(({ name }) => sql.id(name)));

export async function insertRows(tx: Tx, table: Table, rows: readonly Value[][]) {
  const arrays = table.columns.map(({ type }, at) => sql`${rows.map((row) => row[at])}::${sql.raw(type)}[]`);
  await sql`insert into ${sql.id(table.name)} (${namesOf(table)}) select * from unnest(${sql.join(arrays)})`.execute(
    tx,
  );
}

export async function* rowsOf(db: Db, table: Table) {
  // A picture may have megabytes.
  const atOnce = table.columns.some(({ type }) => type === 'bytea') ? 4 : 2000;
  await sql`declare copied no scroll cursor for select ${namesOf(table)} from ${sql.id(table.name)}`.execute(db);
  for (;;) {
    const { rows } = await sql<Record<string, Value>>`fetch ${sql.lit(atOnce)} from copied`.execute(db);
    if (rows.length === 0) break;
    yield rows.map((row) => table.columns.map(({ name }) => row[name] ?? null));
  }
  await sql`close copied`.execute(db);
}

/** The highest id ever given, which a deleted row may have had. None for a table without ids. */
export async function lastIdIn(db: Db, table: Table) {
  const id = table.columns.find(({ identity }) => identity);
  if (!id) return undefined;
  const named = sql<{ name: string }>`select pg_get_serial_sequence(quote_ident(${table.name}), ${id.name}) as name`;
  const sequence = sql.raw((await named.execute(db)).rows[0]?.name ?? '');
  const last = sql<{ id: number }>`select last_value - (not is_called)::int as id from ${sequence}`;
  return (await last.execute(db)).rows[0]?.id;
}

export async function continueIdsAfter(tx: Tx, table: Table, lastId: number) {
  for (const { name } of table.columns.filter(({ identity }) => identity)) {
    const sequence = sql`pg_get_serial_sequence(quote_ident(${table.name}), ${name})`;
    const next = sql`greatest(max(${sql.id(name)}), ${lastId}::bigint) + 1`;
    await sql`select setval(${sequence}, ${next}, false) from ${sql.id(table.name)}`.execute(tx);
  }
}
