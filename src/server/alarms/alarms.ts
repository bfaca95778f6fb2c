import type { Updateable } from 'kysely';
import { nextAlarmState } from '@shared/alarms/alarm-flow';
import { alarms } from '@shared/alarms/alarms';
import type { Parsed } from '@shared/core/api/route';
import type { Work, Reading } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import type { Row, Tables } from '@server/core/db/schema';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { Refusal } from '@server/core/refusal';
import { personTold } from './messages/deliveries';
import { contentOf, titleOf } from './wording';

const rows = listing(
  alarms.list,
  {
    query: ({ db, scope }, { cabinetId, slotId, productId }) =>
      db
        .selectFrom('alarm')
        .leftJoin('org', 'org.id', 'alarm.orgId')
        .selectAll('alarm')
        .select('org.name as orgName')
        .where((eb) => scope.filter(eb.ref('alarm.orgId'), eb.ref('alarm.ownerId')))
        .where((eb) => eb.and({ cabinetId, slotId, productId })),
    narrow: true,
    order: ['raisedAt desc', 'id desc'],
  },
  async (selected, reading) => selected.map((alarm) => ({ ...alarm, content: contentOf(reading, alarm) })),
);

function refusalFor({ t }: Work, alarm: Row<'alarm'>, action: 'handle' | 'confirm') {
  const params = { alarm: `${titleOf(t, alarm)} ${alarm.objectName}`.trim() };
  if (action === 'confirm' && alarm.status === 'pending') return new Refusal('alarm.error.stillPending', params);
  if (action === 'confirm') return new Refusal('alarm.error.confirmed', { ...params, name: alarm.confirmerName });
  if (alarm.status === 'automatic') return new Refusal('alarm.error.ended', params);
  return new Refusal('alarm.error.handled', { ...params, name: alarm.handlerName });
}

/** All of them or none. */
async function act(work: Work, ids: number[], action: 'handle' | 'confirm', record: Updateable<Tables['alarm']>) {
  for (const alarm of await lockRows(work.tx, 'alarm', ids)) {
    work.scope.require(alarm);
    const next = nextAlarmState(alarm, action);
    if (!next) throw refusalFor(work, alarm, action);
    await work.tx
      .updateTable('alarm')
      .set({ ...next, ...record })
      .where('id', '=', alarm.id)
      .execute();
    work.changed('alarm', alarm);
  }
}

const handleAlarms = (work: Work, { ids, result }: Parsed<typeof alarms.handle>) =>
  act(work, ids, 'handle', { result, handlerName: work.actor.name, handledAt: work.now });

const confirmAlarms = (work: Work, { ids }: Parsed<typeof alarms.confirm>) =>
  act(work, ids, 'confirm', { confirmerName: work.actor.name, confirmedAt: work.now });

/** For `alarms.get`. The crib serves that route, since the answer also names a product, and who took from a wrongly filled slot. */
export async function alarmWithDeliveries(reading: Reading, id: number) {
  const deliveries = reading.db
    .selectFrom('delivery')
    .selectAll()
    .select(personTold)
    .where('alarmId', '=', id)
    .orderBy('id');
  const alarm = await rows.one(reading, id);
  const owner = await reading.db
    .selectFrom('user')
    .select('nickName')
    .where('id', '=', alarm.ownerId ?? 0)
    .executeTakeFirst();
  return { ...alarm, ownerName: owner?.nickName ?? null, deliveries: await deliveries.execute() };
}

export const alarmListEndpoints = [
  ...rows.endpoints(alarms.export),
  write(alarms.handle, handleAlarms),
  write(alarms.confirm, confirmAlarms),
];
