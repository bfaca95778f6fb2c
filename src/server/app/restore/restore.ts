import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { retryWhileHeld } from '@shared/core/held-files.mjs';
import type { Restored } from '@shared/system/desktop/ipc';
import { databaseFailure } from '@server/core/db/failures';
import { checkDatabaseFile, copyDatabase, lockDatabase } from '@server/core/db/sqlite-files';
import { Refusal } from '@server/core/refusal';
import { flush, kindOf, stampOf } from '@server/system/backups/files';
import { requireKnownFormat } from '../database/migrate';
import { mergeBackup } from './merge';

/** An exclusive lock cannot be had while a server has the file open. Any other failure is damage, which a restore is for. */
function requireUnused(file: string) {
  try {
    using database = new DatabaseSync(file);
    database.exec('pragma locking_mode = exclusive; begin exclusive; rollback');
  } catch (error) {
    if (databaseFailure(error) === 'busy') throw new Refusal('backup.error.inUse', { file });
  }
}

const removeWithLogs = (file: string) =>
  Promise.all(['', '-wal', '-shm', '-journal'].map((part) => retryWhileHeld(() => rm(file + part, { force: true }))));

/** Puts a backup's books in the database's place, and keeps what was there under another name. */
export async function restoreBackup(
  databaseFile: string,
  backupPath: string,
  { actorName = 'command line', now = Date.now() } = {},
): Promise<Restored> {
  const { isDemo, format } = checkDatabaseFile(backupPath);
  if (isDemo !== (kindOf(databaseFile) === 'demo'))
    throw new Refusal(isDemo ? 'backup.error.demoOverFactory' : 'backup.error.factoryOverDemo');
  requireKnownFormat(format);
  await mkdir(dirname(databaseFile), { recursive: true });
  using _lock = lockDatabase(databaseFile, 'backup.error.inUse');
  if (existsSync(databaseFile)) requireUnused(databaseFile);

  const [ready, scratch] = [`${databaseFile}.restoring`, `${databaseFile}.comparing`];
  const clearAway = () => Promise.all([ready, scratch].map(removeWithLogs));
  await clearAway();
  try {
    copyDatabase(backupPath, ready);
    const outcome = await mergeBackup({ backupPath, ready, databaseFile, scratch, actorName, now });
    checkDatabaseFile(ready);
    await flush(ready);
    const kept = await putInPlace(ready, databaseFile);
    return { kept, ...outcome };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal('backup.error.notWritten', { file: databaseFile, cause: (error as Error).message });
  } finally {
    await clearAway();
  }
}

async function putInPlace(ready: string, databaseFile: string) {
  const kept = databaseFile.replace(
    /\.sqlite$/,
    `.replaced-${stampOf(Date.now())}-${crypto.randomUUID().slice(0, 4)}.sqlite`,
  );
  const moved: string[] = [];
  try {
    // A log that stayed behind would be played into the restored file.
    for (const part of ['-wal', '-shm', ''].filter((one) => existsSync(databaseFile + one))) {
      await retryWhileHeld(() => rename(databaseFile + part, kept + part));
      moved.push(part);
    }
    await retryWhileHeld(() => rename(ready, databaseFile));
  } catch (error) {
    for (const part of moved) await retryWhileHeld(() => rename(kept + part, databaseFile + part));
    throw error;
  }
  return moved.includes('') ? kept : null;
}
