import { sql } from 'kysely';
import { locksRows } from './rows';
import type { Db } from './schema';

/** For each table, its columns, and whether each always has a value. */
export type TableShapes = ReadonlyMap<string, ReadonlyMap<string, boolean>>;

type Described = { tableName: string; name: string; required: number };

const onPostgres = sql<Described>`
  select table_name as "tableName", column_name as name, case is_nullable when 'NO' then 1 else 0 end as required
  from information_schema.columns where table_schema = current_schema()`;
const onSqlite = sql<Described>`
  select owner.name as "tableName", field.name, field."notnull" or field.pk as required
  from sqlite_schema as owner, pragma_table_info(owner.name) as field where owner.type = 'table'`;

let known: TableShapes | undefined;

/** Read once, since every database that this program opens has the same schema. */
export async function tableShapes(db: Db): Promise<TableShapes> {
  if (known) return known;
  const { rows } = await (locksRows(db) ? onPostgres : onSqlite).execute(db);
  const tables = [...Map.groupBy(rows, ({ tableName }) => tableName)];
  return (known = new Map(
    tables.map(([table, all]) => [table, new Map(all.map((one) => [one.name, !!one.required]))]),
  ));
}
