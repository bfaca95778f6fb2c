// Lists what the replaced database holds and the backup does not, so that it can be entered again.
import type { MergeDb } from '@server/core/db/merge-db';
import type { LostBooking, LostRecord } from '@server/system/backups/restore-rules';
import { modules } from '../modules';

const rules = modules.flatMap(({ restore }) => restore ?? []).sort((a, b) => (a.sort ?? 0) - (b.sort ?? 0));
const recordKinds = rules.flatMap(({ records = [] }) => records);
const bookingKinds = rules.flatMap(({ bookings = [] }) => bookings);

/** These rows carry no time, so they get 0, and come before every booking. */
function listLostRecords(merge: MergeDb, restoreId: number, kind: LostRecord) {
  const { table, what, subject, fields, added = 'true', edited = 'true' } = kind;
  const isEdited = edited && `it.version > was.version and ${edited}`;
  const labelled = Object.entries(fields).map(([label, value]) => `'${label}', ${value}`);
  merge.run(`insert into main.lostBooking (restoreId, source, sourceId, at, what, subject, fields)
    select ${restoreId}, '${table}', iif(was.id is null, it.id, null), 0, '${what}', ${subject}, json_object(${labelled.join()})
    from today.${table} as it left join main.${table} as was on was.id = it.id
    where iif(was.id is null, ${added}, ${isEdited}) order by it.id`);
  // For the search.
  merge.run(
    `update main.lostBooking
    set details = (select coalesce(group_concat(value, ' '), '') from json_each(fields) where type <> 'true')
    where restoreId = ? and source = ?`,
    restoreId,
    table,
  );
}

const texts = ['subject', 'fromName', 'toName', 'personName', 'actorName', 'details'] as const;

function listLostBookings(merge: MergeDb, restoreId: number, kind: LostBooking) {
  const { table, changed, where = 'true', at, what, quantity = 'null' } = kind;
  merge.run(`insert into main.lostBooking (restoreId, source, sourceId, at, what, quantity, ${texts.join()})
    select ${restoreId}, '${table}', ${changed ? 'null' : 'it.id'}, ${at}, ${what}, ${quantity},
      ${texts.map((name) => `coalesce(${kind[name] ?? 'null'}, '')`).join()}
    from today.${table} as it
    where ${changed ?? `it.id not in (select id from main.${table})`} and ${where} order by it.id`);
}

/** One step for each kind, so that a damaged table costs only the kinds that need it. */
export const listingSteps = (merge: MergeDb, restoreId: number) => [
  ...recordKinds.map((kind) => () => listLostRecords(merge, restoreId, kind)),
  ...bookingKinds.map((kind) => () => listLostBookings(merge, restoreId, kind)),
];

/** The earlier restores' lists are no part of the books. */
export function keepEarlierLists(merge: MergeDb, backupAt: number) {
  const known = merge.list<number>('select id from main.restore');
  for (const table of ['restore', 'lostBooking']) merge.replaceRows(table);
  // Restoring a replaced file undoes its restore, and brings the bookings back. Its name drops the milliseconds.
  merge.run(
    `delete from main.lostBooking
    where restoreId in (select id from main.restore where id not in (${known.join()}) and at < ?) and sourceId is null`,
    backupAt + 1000,
  );
  for (const table of new Set([...recordKinds, ...bookingKinds].map((kind) => kind.table)))
    merge.run(`delete from main.lostBooking where source = ? and sourceId in (select id from main.${table})`, table);
}
