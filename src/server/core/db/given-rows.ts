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
  const json = JSON.stringify(rows);
  const columns = Object.entries<keyof typeof postgresTypes>(types);
  const defined = columns.map(([name, type]) => sql`${sql.id(name)} ${sql.raw(postgresTypes[type])}`);
  const extracted = columns.map(([name]) => sql`value ->> ${sql.lit(name)} as ${sql.id(name)}`);
  const source = locksRows(db)
    ? sql`(select * from json_to_recordset(cast(${json} as json)) as given(${sql.join(defined)}))`
    : sql`(select ${sql.join(extracted)} from json_each(${json}))`;
  return db.selectFrom(source.as('given')).selectAll().$castTo<Row>();
}
