import { basename } from 'node:path';
import { sql } from 'kysely';
import type { Database, DatabaseLocation } from '@server/core/db/database';
import { copyIntoSchema, exclusively, readMeta, writeMeta } from '@server/core/db/meta';
import type { Db, Tx } from '@server/core/db/schema';
import { formatOf, createPrivate, type Format } from '@server/core/db/sqlite-files';
import { Refusal } from '@server/core/refusal';
import { ddlOf, type Migration } from './ddl';

const files = import.meta.glob<Migration>('./migrations/*.ts', { eager: true, import: 'migrate' });

/** In the order of their file names. A database records those names, so a released file is never renamed. */
export const migrations = Object.entries(files)
  .map(([path, apply]) => ({ name: basename(path, '.ts'), apply }))
  .sort((a, b) => a.name.localeCompare(b.name));

export const readFormat = async (db: Db) => formatOf(await readMeta(db, 'version'), await readMeta(db, 'migrations'));

/** The first release recorded no names, only how many of its migrations had run. */
export const appliedIn = ({ version, names }: Format, steps = migrations) =>
  names ? steps.filter(({ name }) => names.includes(name)) : steps.slice(0, version);

export const pendingIn = (format: Format, steps = migrations) =>
  steps.filter((step) => !appliedIn(format, steps).includes(step));

/** Whether it has had a migration that this program does not know. */
export const isNewer = (format: Format, steps = migrations) => appliedIn(format, steps).length < format.version;

export function requireKnownFormat(format: Format, steps = migrations) {
  if (isNewer(format, steps))
    throw new Refusal('desktop.error.newerDatabase', { found: format.version, known: steps.length });
}

export const createMeta = (tx: Tx, kind: DatabaseLocation['kind']) =>
  ddlOf(tx, kind).run('create table if not exists meta (key text primary key, value text not null)');

/** Runs those of `steps` that the database has not had. */
export async function applySteps(tx: Tx, kind: DatabaseLocation['kind'], steps = migrations) {
  for (const { apply } of pendingIn(await readFormat(tx), steps)) await apply(ddlOf(tx, kind));
  await writeMeta(tx, 'migrations', steps.map(({ name }) => name).join());
  // The first release refuses a newer database by this count.
  await writeMeta(tx, 'version', String(steps.length));
}

/** Brings the database up to date, all or nothing, after a backup: a file beside SQLite, a schema inside PostgreSQL. */
export async function migrate(database: Database, steps = migrations) {
  const { location } = database;
  /** Undefined if there is nothing to do. */
  async function outdatedVersion(tx: Tx) {
    await createMeta(tx, location.kind);
    const format = await readFormat(tx);
    requireKnownFormat(format, steps);
    return pendingIn(format, steps).length > 0 ? format.version : undefined;
  }

  const version = await exclusively(database, outdatedVersion);
  if (version === undefined) return;
  const backup = `before_upgrade_v${version}_${Date.now()}`;
  if (version > 0 && location.kind === 'sqlite') {
    const copy = `${location.file}.${backup}`;
    createPrivate(copy);
    await sql`vacuum into ${copy}`.execute(database.writer);
  }

  await exclusively(database, async (tx) => {
    // Another replica may have upgraded it meanwhile.
    const current = await outdatedVersion(tx);
    if (current === undefined) return;
    if (current > 0 && location.kind === 'postgres') await copyIntoSchema(tx, backup);
    await applySteps(tx, location.kind, steps);
  });
}
