import { sql } from 'kysely';
import { backups } from '@shared/system/backups';
import { locksRows } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { preparedWrite, read, write } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { afterRestoreEndpoints, lastRestore } from './after-restore';
import { backUp } from './back-up';
import { listBackups } from './files';
import { isSecondPlace } from './places';
import { readBackupSettings, requireBackupFolder, saveBackupSettings, usualFolder } from './settings';

/** None on PostgreSQL. */
async function fileOf(db: Db) {
  if (locksRows(db)) return undefined;
  return (await sql<{ file: string }>`select file from pragma_database_list where name = 'main'`.execute(db)).rows[0]
    ?.file;
}

export const backupEndpoints = [
  read(backups.state, async ({ db }) => {
    const file = await fileOf(db);
    if (!file) return { sqlite: null, lastRestore: await lastRestore(db) };
    const settings = await readBackupSettings(file);
    const offDisk = await isSecondPlace(settings.folder || usualFolder(file), file);
    const sqlite = { ...settings, offDisk, usualFolder: usualFolder(file), backups: await listBackups(file) };
    return { sqlite, lastRestore: await lastRestore(db) };
  }),
  preparedWrite(
    backups.create,
    ({ services, runInWorker }) => backUp(services, runInWorker).then((backup) => ({ backup })),
    async (_, { backup }) => backup,
  ),
  write(backups.configure, async ({ tx, changed }, settings) => {
    const file = await fileOf(tx);
    if (!file) throw new Refusal('backup.error.postgres');
    if (settings.folder) await requireBackupFolder(settings.folder);
    await saveBackupSettings(file, settings);
    changed('backup');
  }),
  ...afterRestoreEndpoints,
];
