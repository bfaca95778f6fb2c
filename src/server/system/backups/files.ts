// A backup is one SQLite file, pictures included.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { day } from '@shared/time';
import { checkDatabaseFile, copyDatabase } from '@server/core/db/copy';
import { databaseFailure } from '@server/core/db/failures';
import { migrations } from '@server/core/db/migrate';
import { Refusal } from '@server/core/refusal';
import { readBackupSettings, usualFolder } from './settings';

export interface Backup {
  name: string;
  path: string;
  at: number;
  size: number;
}

/** Kept whatever their day, so that backing up by hand does not push out the one from before a mistake. */
const latestKept = 5;

const kindOf = (databaseFile: string) => basename(databaseFile, '.sqlite');
const stampOf = (at: number) => new Date(at).toISOString().replace(/[-:]|\.\d+/g, '');
/** Factories that share a folder must not rotate each other's backups, or be offered them. */
const markOf = (databaseFile: string) =>
  createHash('sha256')
    .update(`${hostname()} ${resolve(databaseFile)}`)
    .digest('hex')
    .slice(0, 6);

async function backupsIn(folder: string, databaseFile: string): Promise<Backup[]> {
  const anyMark = folder === usualFolder(databaseFile);
  const found: Backup[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const [, kind, stamp = '', mark] = /^(\w+)-(\d{8}T\d{6}Z)-(\w{6})\.sqlite$/.exec(name) ?? [];
    if (kind !== kindOf(databaseFile) || !(anyMark || mark === markOf(databaseFile))) continue;
    const path = join(folder, name);
    const at = Date.parse(stamp.replace(/(....)(..)(..T..)(..)/, '$1-$2-$3:$4:'));
    const size = (await stat(path).catch(() => undefined))?.size;
    if (size !== undefined) found.push({ name, path, at, size });
  }
  return found.sort((a, b) => b.at - a.at);
}

/** Newest first, from the chosen folder and from the usual one. */
export async function listBackups(databaseFile: string): Promise<Backup[]> {
  const usual = usualFolder(databaseFile);
  const folders = new Set([resolve((await readBackupSettings(databaseFile)).folder || usual), resolve(usual)]);
  const all = await Promise.all([...folders].map((folder) => backupsIn(folder, databaseFile)));
  return all.flat().sort((a, b) => b.at - a.at);
}

/** The newest that is still whole. */
export async function lastGoodBackup(databaseFile: string): Promise<Backup | undefined> {
  return (await listBackups(databaseFile)).find(({ path }) => {
    try {
      return checkDatabaseFile(path).version <= migrations.length;
    } catch {
      return false;
    }
  });
}

/** Of backups from newest to oldest: all but the latest few, and the last of each of the latest `days` that have one. */
export function outdated<One extends { at: number }>(backups: readonly One[], days: number): One[] {
  const lastOfDay = [...Map.groupBy(backups, ({ at }) => Math.floor(at / day)).values()].map(([last]) => last);
  const kept = new Set([...backups.slice(0, latestKept), ...lastOfDay.slice(0, days)]);
  return backups.filter((backup) => !kept.has(backup));
}

async function flush(file: string) {
  await using handle = await open(file, 'r+');
  await handle.sync();
}

type Copier = (from: string, to: string) => unknown;

/** A file gets a backup's name only once it has been checked, and older ones go only after that. */
export async function makeBackup(databaseFile: string, now: number, copy: Copier = copyDatabase): Promise<Backup> {
  const { folder: chosen, days } = await readBackupSettings(databaseFile);
  const folder = chosen || usualFolder(databaseFile);
  const name = `${kindOf(databaseFile)}-${stampOf(now)}-${markOf(databaseFile)}.sqlite`;
  const [path, partial] = [join(folder, name), join(folder, `${name}.${crypto.randomUUID().slice(0, 8)}.partial`)];
  // A chosen folder that is gone is a disk or a share that is away. Making it again would hide that.
  if (chosen && !existsSync(chosen)) throw new Refusal('backup.error.folderGone', { folder });
  try {
    if (!chosen) await mkdir(folder, { recursive: true });
    await copy(databaseFile, partial);
    await flush(partial);
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw error instanceof Refusal
      ? error
      : new Refusal('backup.error.notWritten', { file: path, cause: (error as Error).message });
  }
  for (const old of outdated(await backupsIn(folder, databaseFile), days))
    if (old.path !== path) await rm(old.path, { force: true });
  return { name, path, at: now, size: (await stat(path)).size };
}

/** An exclusive lock cannot be had while a server has the file open. Any other failure is damage, which a restore is for. */
function requireUnused(file: string) {
  try {
    using database = new DatabaseSync(file);
    database.exec('pragma locking_mode = exclusive; begin exclusive; rollback');
  } catch (error) {
    if (databaseFailure(error) === 'busy') throw new Refusal('backup.error.inUse', { file });
  }
}

/** Puts a backup in the database's place, and keeps what was there under another name. */
export async function restoreBackup(databaseFile: string, backupPath: string): Promise<{ kept: string | null }> {
  const { isDemo, version } = checkDatabaseFile(backupPath);
  if (isDemo !== (kindOf(databaseFile) === 'demo'))
    throw new Refusal(isDemo ? 'backup.error.demoOverFactory' : 'backup.error.factoryOverDemo');
  if (version > migrations.length)
    throw new Refusal('desktop.error.newerDatabase', { found: version, known: migrations.length });
  const exists = existsSync(databaseFile);
  if (exists) requireUnused(databaseFile);

  const ready = `${databaseFile}.restoring`;
  await mkdir(resolve(databaseFile, '..'), { recursive: true });
  await rm(ready, { force: true });
  copyDatabase(backupPath, ready);
  {
    // Whoever was signed in then may have been signed out for good since.
    using database = new DatabaseSync(ready);
    database.exec('delete from session');
  }
  await flush(ready);

  const kept = databaseFile.replace(
    /\.sqlite$/,
    `.replaced-${stampOf(Date.now())}-${crypto.randomUUID().slice(0, 4)}.sqlite`,
  );
  // A log that stayed behind would be played into the restored file.
  for (const part of ['-wal', '-shm', ''])
    if (existsSync(databaseFile + part)) await rename(databaseFile + part, kept + part);
  await rename(ready, databaseFile);
  return { kept: exists ? kept : null };
}
