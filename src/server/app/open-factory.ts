import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Logger } from 'pino';
import { megabyte } from '@shared/core/files';
import { retryWhileHeld } from '@shared/core/held-files.mjs';
import { createClockGuard } from '@server/core/clock-guard';
import type { Services } from '@server/core/context';
import { openDatabase, type DatabaseLocation } from '@server/core/db/database';
import { databaseFailure } from '@server/core/db/failures';
import { exclusively, readMeta } from '@server/core/db/meta';
import { allowIdling } from '@server/core/db/postgres';
import {
  hasDamagedPages,
  checkDatabaseFile,
  createPrivate,
  makePrivate,
  lockDatabase,
  checkWithProgress,
  type CheckProgress,
} from '@server/core/db/sqlite-files';
import { whyUnfitForData, isInProgramFolder } from '@server/core/disks/this-computer';
import { EventHub } from '@server/core/events';
import { topicsOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { joinReplicas } from '@server/core/replicas';
import { secretKeyOf, type KeySource } from '@server/core/secret-key';
import { translators } from '@server/core/translate';
import { closeEarlierMonths } from '@server/plant/closing';
import { freezeEarlierStatements } from '@server/purchasing/statements/freezing';
import { listBackups } from '@server/system/backups/files';
import { noteFactory, notedFactory } from '@server/system/backups/identity';
import { reviewDataPlace } from '@server/system/backups/places';
import { startBooksTime } from '@server/system/clock/watch';
import { install } from '@server/system/install';
import { installJobs } from '@server/system/jobs/plan';
import { settingsCache } from '@server/system/settings/cache';
import { migrate, isNewer } from './database/migrate';
import { modules } from './modules';
import { noticeRestore } from './restore/postgres';

/** The demo has a file of its own, so it can never mix with real data. */
export const inDataFolder = (folder: string, demo: boolean) => ({
  kind: 'sqlite' as const,
  file: join(folder, demo ? 'demo.sqlite' : 'factory.sqlite'),
});

/** No factory is founded there. One that is there already must still open, and gets an alarm. */
async function requireLocal(file: string, log: Logger) {
  const folder = dirname(file);
  const unfit = await whyUnfitForData(folder);
  if (!unfit) return;
  const key = `desktop.error.${unfit}Folder` as const;
  if (!existsSync(file)) throw new Refusal(key, { folder });
  log.warn(translators.en(key, { folder }));
}

/** Writes a real file, since permission bits say nothing of a read-only share or a full disk. */
async function requireWritable(folder: string) {
  if (isInProgramFolder(folder)) throw new Refusal('desktop.error.programFolder', { folder });
  const probe = join(folder, `.write-test-${process.pid}`);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(probe, 'toolcrib');
    await retryWhileHeld(() => rm(probe));
  } catch (error) {
    throw new Refusal('desktop.error.folderNotWritable', { folder, cause: (error as { code?: string }).code ?? '' });
  }
}

async function requireFitFolder({ location, log }: FactoryOptions) {
  if (location.kind !== 'sqlite') return;
  await requireLocal(location.file, log);
  await requireWritable(dirname(location.file));
}

/** A larger file would delay every start, so it is checked only after an unclean stop, and by its daily backup. */
const alwaysChecked = 64 * megabyte;

/** The newest backup that is still whole, and this factory's if there is one. */
export async function lastGoodBackup(databaseFile: string) {
  const ownFirst = (await listBackups(databaseFile)).sort((a, b) => Number(b.isOwn) - Number(a.isOwn));
  return ownFirst.find(({ path }) => {
    try {
      return !isNewer(checkDatabaseFile(path).format);
    } catch {
      return false;
    }
  });
}

const heldFactory = async (file: string) => !!(await notedFactory(file)) || (await listBackups(file)).length > 0;

/** Where the database is missing from a folder that held a factory, an empty one must not take its place. */
export async function requireNoLostFactory(file: string) {
  if (!(await heldFactory(file))) return;
  const backup = await lastGoodBackup(file);
  const advice = backup
    ? ({ key: 'desktop.error.restoreThis', params: { backup: backup.path } } as const)
    : ({ key: 'desktop.error.restoreAny' } as const);
  throw new Refusal('desktop.error.databaseMissing', { file, advice });
}

async function requireUndamaged(file: string, demo: boolean, onChecking?: CheckProgress) {
  const size = (await stat(file).catch(() => undefined))?.size;
  // Deleting the demo starts it afresh.
  if (size === undefined) return demo ? undefined : requireNoLostFactory(file);
  const check = () => hasDamagedPages(file);
  const checkAtLength = async () => (onChecking ? checkWithProgress(file, size, onChecking, check) : check());
  // SQLite takes an empty file for a new database.
  const isDamaged =
    size === 0
      ? await heldFactory(file)
      : size < alwaysChecked
        ? check()
        : existsSync(`${file}-wal`) && (await checkAtLength());
  if (isDamaged) throw new Refusal('desktop.error.databaseDamaged', { file });
}

/** Also the copies that an earlier version left beside it. */
async function keepPrivate(file: string) {
  createPrivate(file);
  const names = (await readdir(dirname(file))).filter((name) => name.startsWith(`${basename(file, '.sqlite')}.`));
  for (const name of names.filter((one) => one.includes('.sqlite'))) makePrivate(join(dirname(file), name));
}

export function explain(error: unknown, location: DatabaseLocation): unknown {
  if (error instanceof Refusal || !(error instanceof Error)) return error;
  if (location.kind === 'postgres')
    return new Refusal('desktop.error.postgres', { cause: error.message || ((error as { code?: string }).code ?? '') });
  const failure = databaseFailure(error);
  if (failure === 'damaged') return new Refusal('desktop.error.databaseDamaged', { file: location.file });
  return failure
    ? new Refusal('desktop.error.databaseNotOpened', { file: location.file, cause: error.message })
    : error;
}

async function fillDemoOnce(services: Services) {
  const { database } = services;
  async function fill() {
    if (!(await readMeta(database.reader, 'demoFilled'))) await (await import('./demo/fill')).fillDemo(services);
  }
  if (database.location.kind === 'sqlite') return fill();
  // This transaction only keeps other starting replicas waiting. The demo is written in its own.
  return exclusively(database, (tx) => allowIdling(tx).then(fill));
}

export interface FactoryOptions {
  location: DatabaseLocation;
  demo: boolean;
  log: Logger;
  clock?: () => number;
  uptime?: () => number;
  /** By default the key is a file beside the SQLite database. */
  keySource?: KeySource;
  /** Hears of the check of a large file after an unclean stop. */
  onChecking?: CheckProgress;
}

export const keySourceOf = ({ location, keySource }: FactoryOptions): KeySource =>
  keySource ?? { folder: location.kind === 'sqlite' ? dirname(location.file) : 'data' };

async function openInFitFolder(options: FactoryOptions): Promise<Services> {
  const { location, demo, log, clock = Date.now, uptime = () => performance.now(), onChecking } = options;
  if (location.kind === 'sqlite') {
    await requireUndamaged(location.file, demo, onChecking);
    await keepPrivate(location.file);
  }
  const opened = openDatabase(location, ({ message }) => log.warn({ cause: message }, 'a database connection broke'));
  // Before the replicas' watchdog starts: a merge blocks this thread, which would look like a silent database.
  if (location.kind === 'postgres')
    await noticeRestore(opened, clock(), log).catch(async (error: unknown) => {
      await opened.close();
      throw explain(error, location);
    });
  const events = new EventHub();
  const database = await joinReplicas(opened, events, topicsOf({ modules }), log).catch((error: unknown) => {
    throw explain(error, location);
  });
  const [clockGuard, settings] = [createClockGuard(clock, uptime, { modules }), settingsCache(database.reader, events)];
  const secretKey = secretKeyOf(keySourceOf(options));
  const services = { modules, database, clock, uptime, clockGuard, events, log, settings, secretKey };
  try {
    await migrate(database);
    await install(services, demo, clock());
    if (location.kind === 'sqlite') await noteFactory(location.file);
    await startBooksTime(services, demo);
    // Notes the start, from which this server sees time pass.
    await clockGuard.read(database.reader);
    if (demo) await fillDemoOnce(services);
    await installJobs(services);
    await freezeEarlierStatements(services);
    await closeEarlierMonths(services);
    await reviewDataPlace(services);
    return services;
  } catch (error) {
    await database.close();
    throw explain(error, location);
  }
}

/** Opens a factory's database, ready for use: created or upgraded, and with the demo filled in if it is one. */
export async function openFactory(options: FactoryOptions): Promise<Services> {
  await requireFitFolder(options);
  return openInFitFolder(options);
}

/** As `openFactory`, for the one server that a SQLite database may have. Commands that only pass by need no lock. */
export async function openFactoryToServe(options: FactoryOptions): Promise<Services> {
  const { location } = options;
  if (location.kind !== 'sqlite') return openFactory(options);
  await requireFitFolder(options);
  const lock = lockDatabase(location.file, 'desktop.error.secondServer');
  const unlock = () => lock[Symbol.dispose]();
  try {
    const services = await openInFitFolder(options);
    const { database } = services;
    return { ...services, database: { ...database, close: () => database.close().finally(unlock) } };
  } catch (error) {
    unlock();
    throw error;
  }
}
