import type { HostedData, HostInput } from '@shared/system/desktop/embedded';
import type { BackupName, Restored } from '@shared/system/desktop/ipc';
import type { Services } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { inDataFolder, lastGoodBackup } from '../open-factory';
import { hasAdministrator } from '@server/system/administrator';
import { listBackups } from '@server/system/backups/files';
import { restoreBackup } from '../restore/restore';
import { findSecondPlace, isSecondPlace, setBackupFolder } from '@server/system/backups/places';

export async function findLastGoodBackup({ dataFolder, demo }: HostedData): Promise<BackupName | null> {
  const backup = await lastGoodBackup(inDataFolder(dataFolder, demo).file);
  return backup ? { name: backup.name, at: backup.at } : null;
}

export async function restore({ dataFolder, demo, backup, actorName }: HostInput<'restore'>): Promise<Restored> {
  const { file } = inDataFolder(dataFolder, demo);
  if ('path' in backup) return restoreBackup(file, backup.path, { actorName });

  // A name comes from a page, so it is looked up and never joined to a path.
  const listed = (await listBackups(file)).find(({ name }) => name === backup.name);
  if (!listed) throw new Refusal('desktop.error.backupGone', backup);
  return restoreBackup(file, listed.path, { actorName });
}

/** Nobody can be signed in yet. Later the folder is changed on the Backups page, with its permission. */
export async function secondPlace({ database: { location, reader } }: Services, chosen: string | null) {
  if (location.kind !== 'sqlite' || (await hasAdministrator(reader)))
    throw new Refusal('desktop.error.hasAdministrator');
  if (!chosen) return findSecondPlace(location.file);
  if (!(await isSecondPlace(chosen, location.file))) throw new Refusal('backup.error.sameDisk', { folder: chosen });
  return setBackupFolder(location.file, chosen);
}
