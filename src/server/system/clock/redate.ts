// Gives the records that are dated in the future their true times. No quantity or amount changes.
import { sql } from 'kysely';
import type { Work } from '@server/core/context';
import { batches, locksRows } from '@server/core/db/rows';
import type { Tx } from '@server/core/db/schema';
import { hooksOf } from '@server/core/module';
import { pastTimeColumns, type TimeColumn } from './time-columns';
import { timeMapOf, type TimeMap } from './time-map';

declare module '@server/core/module' {
  interface Hooks {
    /**
     * Mends what a module worked out from wrong times, such as a due date. The plain time columns need no code: they are
     * moved afterwards, and still hold the wrong times while this runs.
     */
    redate: (work: Work, map: TimeMap) => Promise<void>;
  }
}

async function moveColumns({ tx, now }: Work, columns: readonly TimeColumn[], { moves }: TimeMap) {
  await sql`create temporary table "trueTime" (was bigint primary key, at bigint not null)`.execute(tx);
  for (const some of batches([...moves]))
    await sql`insert into "trueTime" values ${sql.join(some.map((move) => sql`(${sql.join(move)})`))}`.execute(tx);
  for (const [table, column] of columns) {
    const [stored, own] = [sql.id(table, column), sql.id(column)];
    const moved = sql`coalesce((select "trueTime".at from "trueTime" where was = ${stored}), ${stored})`;
    await sql`update ${sql.id(table)} set ${own} = ${moved} where ${own} > ${now}`.execute(tx);
  }
  await sql`drop table "trueTime"`.execute(tx);
}

/** The statements that take each append-only trigger off, and put it back. Nobody else sees the time between. */
async function appendOnlyTriggers(tx: Tx) {
  const onPostgres = sql<{ off: string; on: string }>`
    select format('alter table %s disable trigger append_only', tgrelid::regclass) as off,
      format('alter table %s enable trigger append_only', tgrelid::regclass) as "on"
    from pg_trigger where tgname = 'append_only' and pg_table_is_visible(tgrelid)`;
  const onSqlite = sql<{ off: string; on: string }>`
    select 'drop trigger "' || name || '"' as off, sql as "on"
    from sqlite_schema where type = 'trigger' and name glob '*_no_update'`;
  return (await (locksRows(tx) ? onPostgres : onSqlite).execute(tx)).rows;
}

export async function redateRecords(work: Work): Promise<TimeMap> {
  const { tx } = work;
  const columns = await pastTimeColumns(work);
  const map = await timeMapOf(work, columns);
  const triggers = await appendOnlyTriggers(tx);
  for (const { off } of triggers) await sql.raw(off).execute(tx);
  for (const hook of hooksOf(work, 'redate')) await hook(work, map);
  await moveColumns(work, columns, map);
  for (const { on } of triggers) await sql.raw(on).execute(tx);
  return map;
}
