// Replaces the `check` constraints of a table that mention a column.
import { sql } from 'kysely';
import type { Tx } from '@server/core/db/schema';

export async function replaceChecksOnPostgres(tx: Tx, table: string, column: string, checks: readonly string[]) {
  const { rows } = await sql<{ name: string }>`
    select conname as name from pg_constraint
    where contype = 'c' and conrelid = cast(${`"${table}"`} as regclass)
      and strpos(pg_get_constraintdef(oid), ${column}) > 0`.execute(tx);
  for (const { name } of rows) await sql`alter table ${sql.id(table)} drop constraint ${sql.id(name)}`.execute(tx);
  for (const check of checks) await sql`alter table ${sql.id(table)} add check (${sql.raw(check)})`.execute(tx);
}

/**
 * SQLite cannot alter a constraint, so the table is dropped and made again. Inside a transaction foreign keys can only
 * be deferred, not turned off, so the rows that are deleted in cascade are put back too. They must have no such rows
 * of their own, and the checks that go no brackets.
 */
export async function replaceChecksOnSqlite(tx: Tx, table: string, column: string, checks: readonly string[]) {
  const run = async <Row>(statement: string) => (await sql.raw<Row>(statement).execute(tx)).rows;
  const definitions = await run<{ sql: string }>(
    `select sql from sqlite_schema where tbl_name = '${table}' and sql is not null order by type <> 'table', name`,
  );
  const references = await run<{ child: string; key: string; onDelete: string }>(
    `select child.name as child, link."from" as key, link.on_delete as "onDelete"
    from sqlite_schema as child, pragma_foreign_key_list(child.name) as link
    where child.type = 'table' and link."table" = '${table}'`,
  );
  const emptied = new Set([
    table,
    ...references.flatMap(({ child, onDelete }) => (onDelete === 'CASCADE' ? child : [])),
  ]);
  const [sequence] = await run<{ seq: number }>(`select seq from sqlite_sequence where name = '${table}'`);

  await run('pragma defer_foreign_keys = on');
  // Without these, each row of the table would cost a scan of every table that refers to it.
  for (const { child, key } of references) await run(`create index "rebuild_${child}_${key}" on "${child}" ("${key}")`);
  for (const name of emptied) await run(`create table "rebuild_${name}" as select * from "${name}"`);
  await run(`drop table "${table}"`);

  const [definition = '', ...indexes] = definitions.map((row) => row.sql);
  const added = checks.map((check) => `, check (${check})`).join('');
  const withoutOld = definition.replace(/, check \([^()]*\)/g, (check) => (check.includes(column) ? '' : check));
  await run(withoutOld.replace(/\) strict$/, `${added}) strict`));
  for (const index of indexes) await run(index);
  if (sequence) await run(`insert into sqlite_sequence values ('${table}', ${sequence.seq})`);
  for (const name of emptied) {
    await run(`insert into "${name}" select * from "rebuild_${name}"`);
    await run(`drop table "rebuild_${name}"`);
  }
  for (const { child, key } of references) await run(`drop index "rebuild_${child}_${key}"`);
}
