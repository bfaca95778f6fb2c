import { sql } from 'kysely';
import type { MessageKey, Translate } from '@shared/core/i18n/messages';
import { backups, lostBookings, type AccessToReview } from '@shared/system/backups';
import { locksRows } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { preparedWrite, read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { Refusal } from '@server/core/refusal';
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

/** A restore may bring back access that had been taken away, so someone has to look it through. */
const toReview = (db: Db) => db.selectFrom('restore').where('toReview', '<>', '').where('reviewedAt', 'is', null);

async function lastRestore(db: Db) {
  const last = await db.selectFrom('restore').selectAll().orderBy('id', 'desc').limit(1).executeTakeFirst();
  if (!last) return null;
  const open = await toReview(db).select('toReview').orderBy('id', 'desc').limit(1).executeTakeFirst();
  return { ...last, review: open ? (JSON.parse(open.toReview) as AccessToReview) : null };
}

function inWords(t: Translate, fields: string) {
  const all = Object.entries(JSON.parse(fields) as Record<string, string | number | true | null>);
  return all
    .filter(([, value]) => value !== null && value !== '')
    .map(([key, value]) => [t(key as MessageKey), value] as const)
    .map(([label, value]) => (value === true ? label : t('backup.lost.field', { label, value: String(value) })))
    .join(' · ');
}

const lostRows = listing(
  lostBookings.list,
  {
    query: ({ db }) =>
      db
        .selectFrom('lostBooking')
        .innerJoin('restore', 'restore.id', 'restoreId')
        .select(['lostBooking.id', 'lostBooking.at as happenedAt', 'restore.at as restoredAt', 'lostBooking.actorName'])
        .select(['what', 'subject', 'quantity', 'fromName', 'toName', 'personName', 'details', 'entered'])
        .select(['fields', 'sourceId']),
    order: ['entered', 'happenedAt', 'id'],
  },
  async (found, { t }) =>
    found.map(({ fields, sourceId, ...row }) => {
      const what = t(row.what as MessageKey);
      if (!fields) return { ...row, what };
      const how = sourceId === null ? 'edited' : 'added';
      return { ...row, happenedAt: null, what: t(`backup.lost.${how}`, { what }), details: inWords(t, fields) };
    }),
);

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
  ...lostRows.endpoints(lostBookings.export),
  write(lostBookings.tick, async ({ tx, changed }, { ids, entered }) => {
    await tx.updateTable('lostBooking').set({ entered }).where('id', 'in', ids).execute();
    changed('backup');
  }),
  write(backups.reviewed, async ({ tx, now, changed }) => {
    await tx.updateTable('restore').set({ reviewedAt: now }).where('id', 'in', toReview(tx).select('id')).execute();
    changed('backup');
  }),
];
