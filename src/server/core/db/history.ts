// Whether a row may be deleted follows from the foreign keys, so a new table protects what it refers to by itself.
import { sql, type RawBuilder } from 'kysely';
import type { MessageParams, RefusalKey } from '@shared/core/i18n/messages';
import type { Reading } from '../context';
import { Refusal } from '../refusal';
import { locksRows } from './rows';
import type { Db, Row, Tables, TableWithId } from './schema';

interface Reference {
  table: string;
  column: string;
  to: string;
  /** For a column whose target depends on another column. */
  where?: object;
  /** Said instead of "has history". It is given the row's `name`. */
  refusal?: RefusalKey;
  /** Looks for the referring row itself, and gives what the refusal says of it. */
  find?: (db: Db, id: number) => Promise<MessageParams | undefined>;
  /** The lowest is reported first. History counts as 0. */
  sort?: number;
}

type DeclaredReference = {
  [T in keyof Tables]: Reference & { table: T; column: keyof Row<T>; to: TableWithId; where?: Partial<Row<T>> };
}[keyof Tables];

declare module '../module' {
  interface Module {
    /** Columns that keep a row from being deleted and either have no foreign key or have a refusal of their own. */
    references?: readonly DeclaredReference[];
  }
}

type ForeignKey = Reference & { cascades: number };

const onPostgres = sql<ForeignKey>`
  select child.relname as "table", attname as "column", parent.relname as "to", (confdeltype = 'c')::int as cascades
  from pg_constraint
  join pg_class as child on child.oid = conrelid join pg_class as parent on parent.oid = confrelid
  join pg_attribute on attrelid = conrelid and attnum = conkey[1]
  where contype = 'f' and confdeltype <> 'n'
    and connamespace = (select oid from pg_namespace where nspname = current_schema())`;
const onSqlite = sql<ForeignKey>`
  select child.name as "table", fk."from" as "column", fk."table" as "to", fk.on_delete = 'CASCADE' as cascades
  from sqlite_schema as child, pragma_foreign_key_list(child.name) as fk
  where child.type = 'table' and fk.on_delete <> 'SET NULL'`;

/** The first reference to a row, or to the rows that would be deleted with it. */
export async function findReference({ db, modules }: Reading, target: TableWithId, id: number) {
  const declared: Reference[] = modules.flatMap(({ references = [] }) => references);
  const { rows: keys } = await (locksRows(db) ? onPostgres : onSqlite).execute(db);
  const undeclared = keys.filter(
    (key) => !declared.some((one) => one.table === key.table && one.column === key.column),
  );
  const all: (Reference & Partial<ForeignKey>)[] = [...declared, ...undeclared];

  const referringTo = (to: string, ids: RawBuilder<unknown>): (Reference & { rows: RawBuilder<unknown> })[] =>
    all
      .filter((reference) => reference.to === to)
      .flatMap(({ cascades, ...reference }) => {
        const { table, column, where = {} } = reference;
        const also = Object.entries(where).map(([name, value]) => sql` and ${sql.id(name)} = ${value}`);
        const rows = sql`from ${sql.id(table)} where ${sql.id(column)} in (${ids})${sql.join(also, sql``)}`;
        return cascades ? referringTo(table, sql`select id ${rows}`) : [{ ...reference, rows }];
      });

  for (const { rows, find, refusal } of referringTo(target, sql`${id}`).sort((a, b) => (a.sort ?? 0) - (b.sort ?? 0))) {
    const facts = find ? await find(db, id) : (await sql`select 1 ${rows} limit 1`.execute(db)).rows.length > 0 && {};
    if (facts) return { refusal, facts };
  }
  return undefined;
}

/** Refuses, by name, to delete a row that anything refers to. */
export async function requireNoHistory(
  reading: Reading,
  table: TableWithId,
  { id, name }: { id: number; name: string },
) {
  const reference = await findReference(reading, table, id);
  if (reference) throw new Refusal(reference.refusal ?? 'common.error.hasHistory', { ...reference.facts, name });
}
