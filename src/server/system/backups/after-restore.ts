// What a restore leaves for people to do: bookings to enter again, and access to review.
import type { MessageKey, Translate } from '@shared/core/i18n/messages';
import { backups, lostBookings, type AccessToReview } from '@shared/system/backups';
import type { Db } from '@server/core/db/schema';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';

const toReview = (db: Db) => db.selectFrom('restore').where('toReview', '<>', '').where('reviewedAt', 'is', null);

export async function lastRestore(db: Db) {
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

const rows = listing(
  lostBookings.list,
  {
    query: ({ db }) =>
      db
        .selectFrom('lostBooking')
        .innerJoin('restore', 'restore.id', 'restoreId')
        .select(['lostBooking.id', 'lostBooking.at as happenedAt', 'restore.at as restoredAt', 'lostBooking.actorName'])
        .select(['what', 'subject', 'quantity', 'fromName', 'toName', 'personName', 'details', 'entered'])
        .select(['fields', 'sourceId']),
    order: [
      ['entered', 'asc'],
      ['happenedAt', 'asc'],
      ['id', 'asc'],
    ],
  },
  async (found, { t }) =>
    found.map(({ fields, sourceId, ...row }) => {
      const what = t(row.what as MessageKey);
      if (!fields) return { ...row, what };
      const how = sourceId === null ? 'edited' : 'added';
      return { ...row, happenedAt: null, what: t(`backup.lost.${how}`, { what }), details: inWords(t, fields) };
    }),
);

export const afterRestoreEndpoints = [
  ...rows.endpoints(lostBookings.export),
  write(lostBookings.tick, async ({ tx, changed }, { ids, entered }) => {
    await tx.updateTable('lostBooking').set({ entered }).where('id', 'in', ids).execute();
    changed('backup');
  }),
  write(backups.reviewed, async ({ tx, now, changed }) => {
    await tx.updateTable('restore').set({ reviewedAt: now }).where('id', 'in', toReview(tx).select('id')).execute();
    changed('backup');
  }),
];
