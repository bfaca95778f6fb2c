// Finishes what `pg_restore` began. The restored and the replaced database are written out as SQLite files and merged
// by `mergeBackup`, so that both kinds of database follow one set of rules. The result is then loaded back.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import { retryWhileHeld } from '@shared/core/held-files.mjs';
import { openDatabase, type Database } from '@server/core/db/database';
import { openMergeDb } from '@server/core/db/merge-db';
import { exclusively, writeMeta } from '@server/core/db/meta';
import { allowIdling } from '@server/core/db/postgres';
import type { Db, Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { continueIdsAfter } from '@server/system/numbering/restore';
import { copyTable, differentColumns } from '../copy/copy-factory';
import { openSource } from '../copy/source';
import { lastIdIn, rowsOf, tablesOf, withoutForeignKeys } from '../copy/target';
import { appliedIn, applySteps, createMeta, readFormat, requireKnownFormat } from '../database/migrate';
import { mergeBackup } from './merge';

/**
 * The row holds the id of the transaction that wrote it, which PostgreSQL also keeps as the row's `xmin`. `pg_restore`
 * writes the row anew, so the two then differ. Vacuuming, `pg_upgrade` and a standby keep both.
 */
async function markAsOriginal(tx: Tx) {
  const { rows } = await sql<{ id: string }>`select pg_current_xact_id()::xid::text as id`.execute(tx);
  await writeMeta(tx, 'writtenIn', rows[0]?.id ?? '');
}

/** A database is unmarked until this version of the server has started on it. */
async function originOf(db: Db) {
  const query = sql<{ same: boolean }>`select xmin::text = value as same from meta where key = 'writtenIn'`;
  const [mark] = (await query.execute(db)).rows;
  if (!mark) return 'unmarked';
  return mark.same ? 'original' : 'restored';
}

/** A replica that still runs would go on issuing numbers. */
async function requireUnused(db: Db) {
  const others = sql<{ file: string }>`select datname as file from pg_stat_activity where pid <> pg_backend_pid()
    and datname = current_database() and application_name = current_setting('application_name')`;
  const [other] = (await others.execute(db)).rows;
  if (other) throw new Refusal('backup.error.inUse', other);
}

/** In the format that the database has. Of a newer format, what this program knows. */
async function exportToSqlite(db: Db, file: string) {
  const steps = appliedIn(await readFormat(db));
  const empty = openDatabase({ kind: 'sqlite', file }, () => undefined);
  await empty
    .write((tx) => createMeta(tx, 'sqlite').then(() => applySteps(tx, 'sqlite', steps)))
    .finally(() => empty.close());

  using sqlite = openMergeDb(file);
  sqlite.run('pragma ignore_check_constraints = on');
  sqlite.run('begin');
  for (const { name, columns } of await tablesOf(db)) {
    const known = sqlite.columnsOf(name);
    if (known.length === 0) continue;
    const table = { name, columns: columns.filter((column) => known.includes(column.name)) };
    // Migrations put rows into some tables.
    sqlite.run(`delete from "${name}"`);
    const insert = sqlite.prepare(`insert into "${name}" (${table.columns.map((column) => `"${column.name}"`).join()})
      values (${table.columns.map(() => '?').join()})`);
    for await (const rows of rowsOf(db, table)) for (const row of rows) insert.run(...row);
    const lastId = await lastIdIn(db, table);
    if (lastId) continueIdsAfter(sqlite, name, lastId);
  }
  sqlite.run('commit');
}

async function loadFromSqlite(tx: Tx, file: string) {
  using source = openSource(file);
  const tables = (await tablesOf(tx)).filter(({ name }) => source.tables().includes(name));
  const columns = differentColumns(source, tables);
  if (columns) throw new Refusal('backup.error.otherColumns', { columns });
  await withoutForeignKeys(tx, async () => {
    for (const table of tables) await copyTable(source, tx, table);
  });
}

async function mergeAndLoad(tx: Tx, replaced: Database | undefined, actorName: string, now: number) {
  await allowIdling(tx);
  requireKnownFormat(await readFormat(tx));
  await applySteps(tx, 'postgres');
  // A write between the export and the loading would be lost.
  await sql`lock table ${sql.join((await tablesOf(tx)).map(({ name }) => sql.id(name)))} in exclusive mode`.execute(tx);
  const [database] = (await sql<{ name: string }>`select current_database() as name`.execute(tx)).rows;
  const folder = await mkdtemp(join(tmpdir(), 'toolcrib-restore-'));
  const [ready, databaseFile, scratch] = [join(folder, 'ready'), join(folder, 'replaced'), join(folder, 'scratch')];
  try {
    await replaced?.snapshot(async (db) => {
      await requireUnused(db);
      // Another backup does not say how far the factory has come.
      if ((await originOf(db)) === 'restored') throw new Refusal('backup.error.notJustRestored');
      await exportToSqlite(db, databaseFile);
    });
    await exportToSqlite(tx, ready);
    const outcome = await mergeBackup({
      backupPath: database?.name ?? '',
      ready,
      databaseFile,
      scratch,
      actorName,
      now,
    });
    await loadFromSqlite(tx, ready);
    await markAsOriginal(tx);
    return outcome;
  } finally {
    await retryWhileHeld(() => rm(folder, { recursive: true, force: true }));
  }
}

/** Gives a database that `pg_restore` has just made the numbers and access of the one that it replaces. All or nothing. */
export const finishRestore = (restored: Database, replaced: Database | undefined, now = Date.now()) =>
  exclusively(restored, async (tx) => {
    await requireUnused(tx);
    await createMeta(tx, 'postgres');
    if ((await readFormat(tx)).version === 0 || (await originOf(tx)) === 'original')
      throw new Refusal('backup.error.notJustRestored');
    return mergeAndLoad(tx, replaced, 'command line', now);
  });

/** Runs at every start. Finishes a restore that nobody finished, as if the replaced database were lost. */
export const noticeRestore = (database: Database, now: number, log: Logger) =>
  exclusively(database, async (tx) => {
    await createMeta(tx, 'postgres');
    const origin = await originOf(tx);
    if (origin === 'unmarked') await markAsOriginal(tx);
    if (origin !== 'restored') return;
    log.warn('the database comes from pg_restore: numbers skip ahead, and the Backups page will name whom to review');
    await mergeAndLoad(tx, undefined, 'pg_restore', now);
  });
