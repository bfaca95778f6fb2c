import { dirname, resolve } from 'node:path';
import { startOfDay } from '@shared/core/time';
import { jobActor } from '@server/core/auth/actor';
import { booksAt, type ClockReading } from '@server/core/clock-guard';
import type { Services } from '@server/core/context';
import { toRefusal } from '@server/core/http/to-refusal';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import type { Job } from '@server/core/worker/job';
import { setAlarms } from '../alarms';
import type { Task } from '../declarations';
import { listBackups, makeBackup, type BackupOptions } from './files';
import { isSecondPlace } from './places';
import { readBackupSettings, usualFolder } from './settings';

type RunJob = (job: Job) => Promise<unknown>;

export const copierOf = (runInWorker: RunJob) => (copyFrom: string, copyTo: string) =>
  runInWorker({ copyFrom, copyTo });

/** While the clock is in doubt, a backup bears the books' time, and no older one is removed. */
export const backUpAt = (file: string, reading: ClockReading, options?: BackupOptions) =>
  reading.trouble
    ? makeBackup(file, booksAt(reading), { ...options, rotates: false })
    : makeBackup(file, reading.clock, options);

/** Makes a backup in the worker process. A failure raises the alarm, and the next success ends it. */
export async function backUp(services: Services, runInWorker: RunJob) {
  const { location } = services.database;
  if (location.kind !== 'sqlite') throw new Refusal('backup.error.postgres');
  const asJob = { actor: jobActor('backUp'), anyClock: true };
  try {
    const reading = await services.clockGuard.read(services.database.reader);
    const backup = await backUpAt(location.file, reading, { copy: copierOf(runInWorker) });
    const isOffDisk = await isSecondPlace(dirname(backup.path), location.file);
    await transact(services, asJob, async (work) => {
      if (isOffDisk) await setAlarms(work, 'noSecondBackup', []);
      await setAlarms(work, 'backupFailed', []);
      work.changed('backup');
    });
    return backup;
  } catch (error) {
    const { key, params } = toRefusal(error);
    // On a full disk the alarm cannot be stored either, which must not hide why the backup failed.
    if (key !== 'common.error.cancelled')
      await transact(services, asJob, (work) =>
        setAlarms(work, 'backupFailed', [{ facts: { cause: { key, params } } }]),
      ).catch((failure: unknown) => services.log.warn(failure, 'could not raise the alarm for a failed backup'));
    throw error;
  }
}

/** Runs every hour until the day has its backup, since a network folder is often not there yet when a PC starts. */
export const backUpDaily: Task['run'] = async ({ services, now, runInWorker, signal }) => {
  const { location } = services.database;
  if (location.kind !== 'sqlite') return { key: 'backup.error.postgres' };
  const { file } = location;
  const { folder } = await readBackupSettings(file);
  const midnight = startOfDay(now, (await services.settings()).timeZone);
  const todays = (await listBackups(file)).filter(({ at, isOwn }) => isOwn && at >= midnight && at <= now);
  const made = todays.find(({ path }) => dirname(path) === resolve(folder || usualFolder(file)));
  if (made) return { key: 'backup.madeAlready', params: { file: made.path } };

  const untilStopped: RunJob = (job) => runInWorker(job, signal);
  try {
    return { key: 'backup.done', params: { file: (await backUp(services, untilStopped)).path } };
  } catch (error) {
    // The alarm stays, but a copy on this disk is better than none.
    if (folder && todays.length === 0)
      await makeBackup(file, now, { copy: copierOf(untilStopped), inUsualFolder: true });
    throw error;
  }
};
