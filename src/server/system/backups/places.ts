// Where the data and its backups lie. A backup on the data's own disk is lost with it, so it needs a second place.
import { mkdir, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { day } from '@shared/core/time';
import { jobActor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { realFolder, thisComputer, whyUnfitForData } from '@server/core/disks/this-computer';
import { isOffDisk, isWithin, otherDisks } from '@server/core/disks/volumes';
import { transact } from '@server/core/transact';
import { setAlarms } from '../alarms';
import { kindOf, listBackups, makeBackup } from './files';
import { readBackupSettings, requireBackupFolder, saveBackupSettings } from './settings';

/** Longer than a weekend, or a short holiday, for which the PC is off. */
const recentDays = 7;

export async function isSecondPlace(folder: string, databaseFile: string) {
  const [there, here] = [await realFolder(folder), await realFolder(dirname(databaseFile))];
  const known = isOffDisk(there, here, await thisComputer.volumes());
  if (known !== undefined) return known;
  // Where PowerShell is forbidden, another volume has to pass for another disk.
  const [one, other] = await Promise.all([there, here].map((path) => stat(path).catch(() => undefined)));
  return !!one && one.dev !== other?.dev;
}

export async function setBackupFolder(databaseFile: string, folder: string) {
  await requireBackupFolder(folder);
  await saveBackupSettings(databaseFile, { ...(await readBackupSettings(databaseFile)), folder });
  return folder;
}

/** Gives a new factory a backup folder on another disk. Empty if this computer has none, and someone must be asked. */
export async function findSecondPlace(databaseFile: string) {
  const { folder: chosen } = await readBackupSettings(databaseFile);
  const data = await realFolder(dirname(databaseFile));
  // A factory in the temporary folder is a trial, which should leave nothing behind elsewhere.
  if (chosen || isWithin(data, await realFolder(tmpdir()))) return chosen;
  for (const root of otherDisks(data, await thisComputer.volumes())) {
    const folder = join(root, 'toolcrib-backups');
    try {
      await mkdir(folder, { recursive: true });
      return await setBackupFolder(databaseFile, folder);
    } catch {
      // Read-only, locked or full. The next may do.
    }
  }
  return '';
}

/** The alarm stands while no recent backup is off the data's disk. */
export async function reviewSecondPlace(services: Services) {
  const { location } = services.database;
  if (location.kind !== 'sqlite' || kindOf(location.file) === 'demo') return;
  const since = services.clock() - recentDays * day;
  const recent = (await listBackups(location.file)).filter(({ at, isOwn }) => isOwn && at > since);
  const folders = [...new Set(recent.map(({ path }) => dirname(path)))];
  const isSafe = (await Promise.all(folders.map((folder) => isSecondPlace(folder, location.file)))).includes(true);
  await transact(services, { actor: jobActor('backUp'), anyClock: true }, (work) =>
    setAlarms(work, 'noSecondBackup', isSafe ? [] : [{ facts: { days: recentDays } }]),
  );
}

/** A new factory does not wait for the hourly jobs: its second place gets a first backup, or the alarm stands at once. */
export async function startSecondPlace(services: Services) {
  const { location } = services.database;
  if (location.kind !== 'sqlite') return;
  const { folder } = await readBackupSettings(location.file);
  // The factory is founded by now, so a USB drive that was pulled out must not fail that. The alarm tells of it.
  if (folder)
    await makeBackup(location.file, services.clock()).catch((error: unknown) =>
      services.log.warn(error, 'the first backup failed'),
    );
  await reviewSecondPlace(services);
}

/** The alarm stands while the data is on the network or synced. A move to another such folder begins a new one. */
export async function reviewDataPlace(services: Services) {
  const { location } = services.database;
  const folder = location.kind === 'sqlite' && kindOf(location.file) !== 'demo' ? dirname(location.file) : '';
  const unfit = folder && (await whyUnfitForData(folder));
  const holding = unfit
    ? [{ subject: folder, facts: { folder, cause: { key: `alarm.dataPlace.${unfit}` as const } } }]
    : [];
  await transact(services, { actor: jobActor('checkAlarms'), anyClock: true }, (work) =>
    setAlarms(work, 'dataNotLocal', holding),
  );
}
