// Turns a copy of a backup into the factory's next database: the backup's books, with today's numbers and access.
import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { AccessToReview } from '@shared/system/backups';
import { openDatabase } from '@server/core/db/database';
import { databaseFailure } from '@server/core/db/failures';
import { openMergeDb, type MergeDb } from '@server/core/db/merge-db';
import { timeInName } from '@server/system/backups/files';
import { factoryIn, timeZoneIn } from '@server/system/backups/identity';
import { keepTodaysNumbers, leaveGaps } from '@server/system/numbering/restore';
import { applySteps, isNewer, pendingIn, readFormat } from '../database/migrate';
import { modules } from '../modules';
import { accessToReview, keepTodaysAccess } from './access';
import { keepEarlierLists, listingSteps } from './lost-bookings';

export interface Preparation {
  backupPath: string;
  /** The backup's copy. */
  ready: string;
  databaseFile: string;
  /** Where the database may be copied to, since it is itself left as it is. */
  scratch: string;
  actorName: string;
  now: number;
}

async function upgrade(file: string) {
  const database = openDatabase({ kind: 'sqlite', file }, () => undefined);
  await database
    .write(async (tx) => {
      const format = await readFormat(tx);
      if (!isNewer(format) && pendingIn(format).length > 0) await applySteps(tx, 'sqlite');
    })
    .finally(() => database.close());
}

/** The replaced file may be damaged anywhere, and is used as far as it can be read. A full disk is no such damage. */
function rethrowIfDiskFull(error: unknown) {
  if (databaseFailure(error) === 'full' || (error as NodeJS.ErrnoException).code === 'ENOSPC') throw error;
  return false;
}

/** `none` where there is nothing to compare with: no file, a ruined one, or another factory's. */
async function attachToday(merge: MergeDb, { ready, databaseFile, scratch }: Preparation) {
  try {
    for (const part of ['', '-wal'].filter((one) => existsSync(databaseFile + one)))
      await copyFile(databaseFile + part, scratch + part);
    if (factoryIn(scratch) !== factoryIn(ready)) return 'none';
    await upgrade(scratch);
    merge.run('attach ? as today', scratch);
    return merge.barDamagedTables() ? 'whole' : 'damaged';
  } catch (error) {
    rethrowIfDiskFull(error);
    return 'none';
  }
}

/** The time of a backup whose name does not give it. */
const lastActivity = `select max(at) from (${modules.flatMap(({ restore }) => restore?.lastActivity ?? []).join(' union all ')})`;

/** Throws if the replaced file is itself an older copy, or came from an older backup while the database was lost. */
function requireTodayIsLater(merge: MergeDb, backupAt: number) {
  const logged = (schema: string) =>
    merge.number(`select seq from ${schema}.sqlite_sequence where name = 'operationLog'`);
  const missed = merge.number(
    `select count(*) from today.restore where toReview <> '' and ? > backupAt and ? < at`,
    backupAt,
    backupAt,
  );
  if (missed > 0 || logged('today') < logged('main')) throw new Error('The backup knows more than the replaced file');
}

export async function mergeBackup(
  preparation: Preparation,
): Promise<{ lost: number | null; review: AccessToReview | null }> {
  const { backupPath, ready, actorName, now } = preparation;
  await upgrade(ready);
  const timeZone = timeZoneIn(ready);
  using merge = openMergeDb(ready);
  const backupAt = timeInName(basename(backupPath)) ?? merge.number(lastActivity);
  const today = await attachToday(merge, preparation);
  const isAttached = today !== 'none';
  function fromToday(change: () => void) {
    try {
      if (isAttached) merge.atomically(change);
      return isAttached;
    } catch (error) {
      return rethrowIfDiskFull(error);
    }
  }

  const isLater = fromToday(() => requireTodayIsLater(merge, backupAt));
  const accessKept = isLater && fromToday(() => keepTodaysAccess(merge));
  for (const log of modules.flatMap(({ restore }) => restore?.logs ?? [])) fromToday(() => merge.copyRows(log));
  fromToday(() => keepEarlierLists(merge, backupAt));
  // A damaged file may have lost its last writes too.
  if (!fromToday(() => keepTodaysNumbers(merge)) || !isLater || today === 'damaged')
    merge.atomically(() => leaveGaps({ modules }, merge, { backupAt, now, timeZone }));
  for (const table of modules.flatMap(({ restore }) => restore?.emptied ?? [])) merge.run(`delete from main.${table}`);

  const review = accessKept ? null : accessToReview(merge);
  merge.run('update main.restore set reviewedAt = ? where reviewedAt is null and ?', now, Number(!accessKept));
  const id = merge.number(
    'insert into main.restore (at, backupAt, actorName, toReview) values (?, ?, ?, ?) returning id',
    now,
    backupAt,
    actorName,
    review ? JSON.stringify(review) : '',
  );
  const isListed = listingSteps(merge, id).map(fromToday).every(Boolean) && isLater;
  merge.run('update main.restore set bookingsListed = ? where id = ?', Number(isListed), id);
  const lost = isListed ? merge.number('select count(*) from main.lostBooking where restoreId = ?', id) : null;

  merge.run(
    `insert into main.operationLog (area, action, kind, method, url, userName, input, ok, at)
    values ('backup', 'restore', 'other', 'POST', 'restore', ?, ?, 1, ?)`,
    actorName,
    JSON.stringify({ backup: backupPath, accessKept, lostBookings: lost }),
    now,
  );
  return { lost, review };
}
