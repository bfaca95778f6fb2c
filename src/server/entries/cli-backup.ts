import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Logger } from 'pino';
import type { DatabaseLocation } from '../core/db/database';
import { Refusal } from '../core/refusal';
import { makeBackup } from '../system/backups/files';
import { restoreBackup } from '../system/backups/restore';

function fileOf({ location }: { location: DatabaseLocation }) {
  if (location.kind !== 'sqlite') throw new Refusal('backup.error.postgres');
  return location.file;
}

/** Works beside a running server. */
export async function runBackup(options: { location: DatabaseLocation }, _log?: Logger) {
  const file = fileOf(options);
  if (!existsSync(file)) throw new Refusal('backup.error.noDatabase', { file });
  console.log(`backed up to ${(await makeBackup(file, Date.now())).path}`);
}

export async function runRestore(options: { location: DatabaseLocation }, backupPath: string) {
  const { kept } = await restoreBackup(fileOf(options), resolve(backupPath));
  console.log(`restored ${backupPath}${kept ? `; the database that it replaces is kept as ${kept}` : ''}`);
}
