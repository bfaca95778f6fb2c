import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Logger } from 'pino';
import { reviewedKinds } from '@shared/system/backups';
import { judgeClock, type ClockReading } from '@server/core/clock-guard';
import { openDatabase, type DatabaseLocation } from '@server/core/db/database';
import { Refusal } from '@server/core/refusal';
import { translators } from '@server/core/translate';
import { backUpAt } from '@server/system/backups/back-up';
import { restoreBackup } from '../restore/restore';

function fileOf({ location }: { location: DatabaseLocation }) {
  if (location.kind !== 'sqlite') throw new Refusal('backup.error.postgres');
  return location.file;
}

/** A file that is damaged, or not yet upgraded, cannot say. The backup itself tells the two apart. */
async function readClock(file: string): Promise<ClockReading> {
  const [database, clock] = [openDatabase({ kind: 'sqlite', file }, () => undefined), Date.now()];
  return judgeClock(database.reader, clock)
    .catch(() => ({ clock, bookedAt: 0, seenAt: clock, trouble: null }))
    .finally(() => database.close());
}

/** Works beside a running server. */
export async function runBackup(options: { location: DatabaseLocation }, _log?: Logger) {
  const file = fileOf(options);
  if (!existsSync(file)) throw new Refusal('backup.error.noDatabase', { file });
  console.log(`backed up to ${(await backUpAt(file, await readClock(file))).path}`);
}

export async function runRestore(options: { location: DatabaseLocation }, backupPath: string) {
  const { kept, lost, review } = await restoreBackup(fileOf(options), resolve(backupPath));
  console.log(`restored ${backupPath}${kept ? `; the database that it replaces is kept as ${kept}` : ''}`);
  const t = translators.en;
  if (lost) console.log(t('desktop.restore.lost', { lost }));
  if (lost === null && !review) console.log(t('desktop.restore.partial'));
  if (!review) return;
  console.log(`${t('backup.review.title')}. ${t('backup.review.steps')}`);
  for (const kind of reviewedKinds.filter((one) => review[one].length > 0))
    console.log(t(`backup.review.${kind}`, { names: review[kind].join(', ') }));
}
