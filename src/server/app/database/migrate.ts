import { sql } from 'kysely';
import { Refusal } from '@server/core/refusal';
import type { Database, DatabaseLocation } from '@server/core/db/database';
import { ddlOf, type Migration } from './ddl';
import { createPrivate } from '@server/core/db/private-files';
import type { Db, Tx } from '@server/core/db/schema';
import { copyIntoSchema, exclusively, readMeta, writeMeta } from '@server/core/db/meta';

const files = import.meta.glob<Migration>('./migrations/*.ts', { eager: true, import: 'migrate' });

/** In the order of their numbers. A database's version is how many of them it has had. */
export const migrations = Object.entries(files)
  .sort(([a], [b]) => a.localeCompare(b))
  .map(([, migration]) => migration);

export const versionOf = async (db: Db) => Number((await readMeta(db, 'version')) ?? 0);

export function requireKnownVersion(found: number, known = migrations.length) {
  if (found > known) throw new Refusal('desktop.error.newerDatabase', { found, known });
}

export const createMeta = (tx: Tx, kind: DatabaseLocation['kind']) =>
  ddlOf(tx, kind).run('create table if not exists meta (key text primary key, value text not null)');

/** Runs those of `steps` that the database has not had. */
export async function applySteps(tx: Tx, kind: DatabaseLocation['kind'], steps: readonly Migration[]) {
  for (const step of steps.slice(await versionOf(tx))) await step(ddlOf(tx, kind));
  await writeMeta(tx, 'version', String(steps.length));
}

/** Brings the database up to date, all or nothing, after a backup: a file beside SQLite, a schema inside PostgreSQL. */
export async function migrate(database: Database, steps: readonly Migration[] = migrations) {
  const { location } = database;
  const version = await exclusively(database, async (tx) => {
    await createMeta(tx, location.kind);
    return versionOf(tx);
  });
  requireKnownVersion(version, steps.length);
  if (version === steps.length) return;
  const backup = `before_upgrade_v${version}_${Date.now()}`;
  if (version > 0 && location.kind === 'sqlite') {
    const copy = `${location.file}.${backup}`;
    createPrivate(copy);
    await sql`vacuum into ${copy}`.execute(database.writer);
  }

  await exclusively(database, async (tx) => {
    // Another replica may have upgraded it meanwhile.
    const current = await versionOf(tx);
    requireKnownVersion(current, steps.length);
    if (current === steps.length) return;
    if (current > 0 && location.kind === 'postgres') await copyIntoSchema(tx, backup);
    await applySteps(tx, location.kind, steps);
  });
}
