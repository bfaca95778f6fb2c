// Checks, copies and locks a SQLite file.
import { DatabaseSync } from 'node:sqlite';
import { chmodSync, writeFileSync, createReadStream } from 'node:fs';
import { megabyte } from '@shared/core/files';
import { Refusal } from '../refusal';
import { databaseFailure } from './failures';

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

/** Refuses a file that is damaged or is no factory. It blocks while it reads all of it, so a server leaves it to its worker. */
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

/**
 * Creates an empty file that only the server's account can read. SQLite fills it, and gives its journals the same mode.
 * An existing file is not opened, since closing it would drop its locks. Windows ignores modes, and goes by the folder.
 */
export function createPrivate(file: string) {
  try {
    writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

export function makePrivate(file: string) {
  try {
    chmodSync(file, 0o600);
  } catch {
    // It is gone, or another account's, or on a disk that has no modes.
  }
}

/**
 * Keeps a second server, or a restore, away from a SQLite database. It is the system's lock on a file beside it, so it
 * ends with its process, and a power cut leaves nothing to clear away.
 */
export function lockDatabase(file: string, refusal: 'backup.error.inUse' | 'desktop.error.secondServer'): Disposable {
  createPrivate(`${file}.lock`);
  const lock = new DatabaseSync(`${file}.lock`);
  try {
    lock.exec('pragma journal_mode = memory; begin exclusive');
    return lock;
  } catch (error) {
    lock.close();
    throw databaseFailure(error) === 'busy' ? new Refusal(refusal, { file }) : error;
  }
}

/** Percent of the file that has been read, then null once the check is over. */
export type CheckProgress = (percent: number | null) => void;

/**
 * Runs a check that cannot say how far it is. Most of its time is the disk's, so the file is first read in order into
 * the system's cache, which can be counted. No connection of this process may be open: closing a file drops its locks.
 */
export async function checkWithProgress<Result>(
  file: string,
  size: number,
  report: CheckProgress,
  check: () => Result,
) {
  try {
    report(0);
    const stream = createReadStream(file, { highWaterMark: 8 * megabyte });
    stream.on('data', () => report(Math.ceil((100 * stream.bytesRead) / size)));
    // A part that cannot be read is for the check to find.
    await new Promise<void>((resolve) => stream.on('error', () => undefined).on('close', resolve));
    return check();
  } finally {
    report(null);
  }
}
