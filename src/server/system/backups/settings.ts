// Kept in a file beside the database: it is needed when that cannot be opened, and a restore must not change it.
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import * as z from 'zod';
import { retryWhileHeld } from '@shared/core/held-files.mjs';
import { backupSettings } from '@shared/system/backups';
import { isInProgramFolder } from '@server/core/disks/this-computer';
import { Refusal } from '@server/core/refusal';

const stored = backupSettings.extend({ version: z.literal(1) });
type BackupSettings = z.output<typeof backupSettings>;

const fileOf = (databaseFile: string) => `${databaseFile}.backups.json`;
export const usualFolder = (databaseFile: string) => join(dirname(databaseFile), 'backups');

/** A file that is missing or unreadable gives the usual settings, so that backups go on. */
export async function readBackupSettings(databaseFile: string): Promise<BackupSettings> {
  try {
    const { folder, days } = stored.parse(JSON.parse(await readFile(fileOf(databaseFile), 'utf8')));
    return { folder, days };
  } catch {
    return { folder: '', days: 14 };
  }
}

export async function saveBackupSettings(databaseFile: string, settings: BackupSettings) {
  const file = fileOf(databaseFile);
  await writeFile(`${file}.new`, JSON.stringify({ version: 1, ...settings }), { flush: true });
  await retryWhileHeld(() => rename(`${file}.new`, file));
}

export async function requireBackupFolder(folder: string) {
  const field = 'folder';
  if (!isAbsolute(folder)) throw new Refusal('backup.error.notAbsolute', {}, { field });
  if (isInProgramFolder(folder)) throw new Refusal('desktop.error.programFolder', { folder }, { field });
  const probe = join(folder, `.write-test-${crypto.randomUUID()}`);
  try {
    await writeFile(probe, 'toolcrib', { flag: 'wx' });
    await retryWhileHeld(() => rm(probe));
  } catch (error) {
    throw new Refusal(
      'backup.error.folderNotWritable',
      { folder, cause: (error as { code?: string }).code ?? '' },
      { field },
    );
  }
}
