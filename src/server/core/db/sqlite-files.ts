// Copying and checking a SQLite file. Both read all of it without a pause, so a server leaves them to its worker.
import { DatabaseSync } from 'node:sqlite';
import { Refusal } from '../refusal';
import { databaseFailure } from './failures';
import { createPrivate } from './private-files';

/** The migrations that a database has had: how many, and which. */
export interface Format {
  version: number;
  names?: string[];
}

/** From the `version` and `migrations` rows of `meta`. */
export const formatOf = (version: unknown, names: unknown): Format => ({
  version: Number(version ?? 0),
  names: typeof names === 'string' ? names.split(',') : undefined,
});

/** What a whole factory database says of itself. Anything else is refused. */
export function checkDatabaseFile(file: string) {
  try {
    using database = new DatabaseSync(file, { readOnly: true, timeout: 5000 });
    const verdict = database.prepare('pragma integrity_check(1)').get()?.integrity_check;
    if (verdict !== 'ok') throw new Error(String(verdict));
    if (database.prepare('pragma foreign_key_check').get()) throw new Error('FOREIGN KEY constraint failed');
    const meta = (key: string) => database.prepare('select value from meta where key = ?').get(key)?.value;
    return { isDemo: meta('kind') === 'demo', format: formatOf(meta('version'), meta('migrations')) };
  } catch (error) {
    throw new Refusal('backup.error.notSound', { file, cause: (error as Error).message });
  }
}

/** Looks at every page, though not at whether the indexes agree. It writes nothing. */
export function hasDamagedPages(file: string) {
  try {
    using database = new DatabaseSync(file, { readOnly: true, timeout: 5000 });
    return database.prepare('pragma quick_check(1)').get()?.quick_check !== 'ok';
  } catch (error) {
    return databaseFailure(error) === 'damaged';
  }
}

/** Writes the database as it is at one moment, whoever is writing to it, and checks the copy. */
export function copyDatabase(from: string, to: string) {
  try {
    using database = new DatabaseSync(from, { readOnly: true, timeout: 5000 });
    createPrivate(to);
    database.prepare('vacuum into ?').run(to);
  } catch (error) {
    throw new Refusal('backup.error.notWritten', { file: to, cause: (error as Error).message });
  }
  return checkDatabaseFile(to);
}
