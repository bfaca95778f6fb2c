// A backup is one SQLite file, pictures included.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { retryWhileHeld } from '@shared/core/held-files.mjs';
import { day, formatDate } from '@shared/core/time';
import { copyDatabase, makePrivate } from '@server/core/db/sqlite-files';
import { Refusal } from '@server/core/refusal';
import { factoryIn, factoryOf, timeZoneIn } from './identity';
import { readBackupSettings, usualFolder } from './settings';

interface Backup {
  name: string;
  path: string;
  at: number;
  size: number;
  /** Of this factory. The data folder's own `backups` may hold another's. */
  isOwn: boolean;
}

/** Kept whatever their day, so that backing up by hand does not push out the one from before a mistake. */
const latestKept = 5;

export const kindOf = (databaseFile: string) => basename(databaseFile, '.sqlite');
export const stampOf = (at: number) => new Date(at).toISOString().replace(/[-:]|\.\d+/g, '');
const digest = (text: string, length: number) => createHash('sha256').update(text).digest('hex').slice(0, length);

/** Factories that share a folder must not rotate each other's backups, or be offered them. */
const markOf = (factory = '') => digest(factory, 8);

export function timeInName(name: string) {
  const at = Date.parse(/-(\d{8}T\d{6}Z)-/.exec(name)?.[1]?.replace(/(....)(..)(..T..)(..)/, '$1-$2-$3:$4:') ?? '');
  return Number.isNaN(at) ? undefined : at;
}

/** A backup never changes, and opening one on a share is slow. */
const factoriesIn = new Map<string, string | undefined>();

/** The first release's shorter mark came from the PC and the path. It misses a moved factory, so the file itself is asked. */
function isEarlierOwn(path: string, mark: string, databaseFile: string, factory: string | undefined) {
  if (!factory) return mark === digest(`${hostname()} ${resolve(databaseFile)}`, 6);
  if (!factoriesIn.get(path)) factoriesIn.set(path, factoryIn(path));
  return factoriesIn.get(path) === factory;
}

async function backupsIn(folder: string, databaseFile: string): Promise<Backup[]> {
  const factory = await factoryOf(databaseFile);
  const found: Backup[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const [, kind, mark = ''] = /^(\w+)-\d{8}T\d{6}Z-(\w{6}|\w{8})\.sqlite$/.exec(name) ?? [];
    const [path, at] = [join(folder, name), timeInName(name)];
    if (kind !== kindOf(databaseFile) || at === undefined) continue;
    const isOwn = mark.length === 6 ? isEarlierOwn(path, mark, databaseFile, factory) : mark === markOf(factory);
    if (!isOwn && folder !== resolve(usualFolder(databaseFile))) continue;
    const size = (await stat(path).catch(() => undefined))?.size;
    if (size !== undefined) found.push({ name, path, at, size, isOwn });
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

/** Of backups from newest to oldest: all but the latest few, and the last of each of the latest `days` that have one. */
export function outdated<One extends { at: number }>(backups: readonly One[], days: number, timeZone: string): One[] {
  const lastOfDay = [...Map.groupBy(backups, ({ at }) => formatDate(at, timeZone)).values()].map(([last]) => last);
  const kept = new Set([...backups.slice(0, latestKept), ...lastOfDay.slice(0, days)]);
  return backups.filter((backup) => !kept.has(backup));
}

/** What a power cut left of earlier backups. */
async function removePartials(folder: string, mark: string) {
  for (const name of (await readdir(folder)).filter((one) => one.includes(mark) && /\.partial(-journal)?$/.test(one)))
    if ((await stat(join(folder, name))).mtimeMs < Date.now() - day)
      await retryWhileHeld(() => rm(join(folder, name), { force: true }));
}

export async function flush(file: string) {
  await using handle = await open(file, 'r+');
  await handle.sync();
}

export interface BackupOptions {
  copy?: (from: string, to: string) => unknown;
  inUsualFolder?: boolean;
  /** False removes no older backup. */
  rotates?: boolean;
}

/** A file gets a backup's name only once it has been checked, and older ones go only after that. */
export async function makeBackup(
  databaseFile: string,
  now: number,
  { copy = copyDatabase, inUsualFolder, rotates = true }: BackupOptions = {},
): Promise<Backup> {
  const { days, ...settings } = await readBackupSettings(databaseFile);
  const chosen = inUsualFolder ? '' : settings.folder;
  const folder = chosen || usualFolder(databaseFile);
  const mark = markOf(await factoryOf(databaseFile));
  const name = `${kindOf(databaseFile)}-${stampOf(now)}-${mark}.sqlite`;
  const [path, partial] = [join(folder, name), join(folder, `${name}.${crypto.randomUUID().slice(0, 8)}.partial`)];
  // A chosen folder that is gone is a disk or a share that is away. Making it again would hide that.
  if (chosen && !existsSync(chosen)) throw new Refusal('backup.error.folderGone', { folder });
  try {
    if (!chosen) await mkdir(folder, { recursive: true });
    await removePartials(folder, mark);
    await copy(databaseFile, partial);
    await flush(partial);
    await retryWhileHeld(() => rename(partial, path));
  } catch (error) {
    for (const left of [partial, `${partial}-journal`])
      await retryWhileHeld(() => rm(left, { force: true })).catch(() => undefined);
    throw error instanceof Refusal
      ? error
      : new Refusal('backup.error.notWritten', { file: path, cause: (error as Error).message });
  }
  const own = (await backupsIn(folder, databaseFile)).filter(({ isOwn }) => isOwn);
  for (const backup of own) makePrivate(backup.path);
  // Those dated in the future would take the places of the true ones for ever.
  const made = rotates ? own.filter(({ at }) => at <= now) : [];
  for (const old of outdated(made, days, timeZoneIn(databaseFile)))
    if (old.path !== path) await retryWhileHeld(() => rm(old.path, { force: true }));
  return { name, path, at: now, size: (await stat(path)).size, isOwn: true };
}

/** Renames the backups that are dated after `now`, in their order, since they would be offered as the newest. */
export async function redateBackups(databaseFile: string, now: number, trueTime: (was: number) => number) {
  let at = now;
  for (const backup of (await listBackups(databaseFile)).filter((one) => one.at > now)) {
    const pathAt = (time: number) => join(dirname(backup.path), backup.name.replace(stampOf(backup.at), stampOf(time)));
    at = Math.min(trueTime(backup.at), at - 1000);
    while (existsSync(pathAt(at))) at -= 1000;
    await retryWhileHeld(() => rename(backup.path, pathAt(at)));
  }
}
