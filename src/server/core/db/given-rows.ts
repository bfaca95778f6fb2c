import { sql } from 'kysely';
import { locksRows } from './rows';
import type { Db } from './schema';

const postgresTypes = { text: 'text collate "C"', integer: 'bigint', real: 'double precision' };

/** A select over rows that were worked out in memory, so that `listing` can filter, sort, page and export them. */
export function selectGiven<Row extends object>(
  db: Db,
  rows: readonly Row[],
  types: Record<keyof Row & string, keyof typeof postgresTypes>,
) {
  const columns = Object.entries<keyof typeof postgresTypes>(types);
  const defined = columns.map(([name, type]) => sql`${sql.id(name)} ${sql.raw(postgresTypes[type])}`);
  // SQLite finds a value by its place in a third of the time that it takes by its name.
  const extracted = columns.map(([name], index) => sql`value ->> ${sql.lit(index)} as ${sql.id(name)}`);
  const valuesOf = (row: Row) => columns.map(([name]) => row[name as keyof Row]);
  const json = JSON.stringify(locksRows(db) ? rows : rows.map(valuesOf));
  const source = locksRows(db)
    ? sql`(select * from json_to_recordset(cast(${json} as json)) as given(${sql.join(defined)}))`
    : sql`(select ${sql.join(extracted)} from json_each(${json}))`;
  return db.selectFrom(source.as('given')).selectAll().$castTo<Row>();
}
