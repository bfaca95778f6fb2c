// Every event is written here once, with what became of it.
import type { Insertable } from 'kysely';
import { discrepancyStatuses, eventTypes } from '@shared/cabinet-link/cabinet-events';
import type { CabinetEvent } from '@shared/cabinet-link/protocol';
import type { Message } from '@shared/core/i18n/messages';
import { day } from '@shared/core/time';
import { withoutBadgeCodes } from '@shared/system/badges';
import { raiseAlarm } from '@server/alarms/episodes';
import type { Work, Reading } from '@server/core/context';
import { insertRow } from '@server/core/db/rows';
import type { Db, Tables } from '@server/core/db/schema';
import { slotsWithCabinet, stockOrg } from '@server/stock/slots/slot-access';
import type { Task } from '@server/system/declarations';
import { deleteInBatches, purgeLog } from '@server/system/jobs/purge';
import type { Sender } from '../cabinets/linked';
import { findOwnSlot, findPerson } from './subjects';

export type Entry = Omit<Insertable<Tables['cabinetEvent']>, 'cabinetId' | 'status' | 'cause' | 'at'>;

/** The columns by which people look for an event. */
export async function describeEvent(reading: Reading, cabinet: Sender, event: CabinetEvent) {
  const slot = 'slot' in event && event.slot ? await findOwnSlot(reading.db, cabinet.id, event.slot) : undefined;
  const about = { type: event.type, slotId: slot?.id ?? null };
  if (!('quantity' in event)) return about;
  return { ...about, quantity: event.quantity, userId: (await findPerson(reading, event))?.id ?? null };
}

export async function writeEntry(
  work: Work,
  cabinet: Sender,
  entry: Entry,
  status: Insertable<Tables['cabinetEvent']>['status'],
  cause?: Message,
) {
  work.changed('cabinetEvent');
  const stored = cause ? JSON.stringify({ key: cause.key, params: cause.params }) : '';
  const payload = withoutBadgeCodes(entry.payload ?? '');
  const id = await insertRow(work.tx, 'cabinetEvent', {
    ...entry,
    payload,
    cabinetId: cabinet.id,
    status,
    cause: stored,
    at: work.now,
  });
  return id;
}

/** An event belongs where its slot's stock does. */
export async function ownerOfEvent(db: Db, cabinet: Sender, slotId: number | null | undefined) {
  const slots = slotsWithCabinet(db).select(stockOrg.as('orgId'));
  return (
    (slotId ? await slots.where('slot.id', '=', slotId).executeTakeFirst() : undefined) ?? { orgId: cabinet.orgId }
  );
}

export const alarmSubject = (eventId: number) => `event/${eventId}`;

export async function keepDiscrepancy(work: Work, cabinet: Sender, entry: Entry, { key, params }: Message) {
  const id = await writeEntry(work, cabinet, entry, 'open', { key, params });
  const owner = await ownerOfEvent(work.tx, cabinet, entry.slotId);
  await raiseAlarm(work, {
    kind: 'discrepancy',
    subject: alarmSubject(id),
    objectName: cabinet.name,
    ...owner,
    cabinetId: cabinet.id,
    facts: { event: { key: eventTypes.label(entry.type) }, cause: { key, params } },
  });
  work.changed('discrepancy', owner);
  return id;
}

/** Discrepancies stay for good, resolved or not. */
export const purgeCabinetLog: Task['run'] = async (context) => {
  const { now, days } = context;
  const before = now - days * day;
  await purgeLog('slotOpening')(context);
  const removed = await deleteInBatches(context, (tx) => {
    const old = tx.selectFrom('cabinetEvent').select('id').where('at', '<', before);
    const plain = old.where('status', 'not in', discrepancyStatuses.values).limit(1000);
    return tx.deleteFrom('cabinetEvent').where('id', 'in', plain).executeTakeFirstOrThrow();
  });
  return { key: 'job.result.entriesPurged', params: { removed, days } };
};
