import type { DeliveryWay } from '@shared/alarms/deliveries';
import { inbox } from '@shared/alarms/inbox';
import type { Reading } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { contentOf, titleOf } from '../wording';
import { announceDelivery, waysOf } from './outbox';

const mostShown = 30;

const userIdOf = ({ actor }: Reading) => (actor.kind === 'user' ? actor.id : 0);

const own = (reading: Reading, way: DeliveryWay) =>
  reading.db.selectFrom('delivery').where('userId', '=', userIdOf(reading)).where('way', '=', way);

async function newest(reading: Reading, deliveries: ReturnType<typeof own>) {
  const rows = await deliveries
    .leftJoin('alarm', 'alarm.id', 'delivery.alarmId')
    .select(['delivery.id', 'alarmId', 'at', 'readAt', 'kind', 'objectName', 'facts', 'otherAlarms'])
    .orderBy('delivery.id', 'desc')
    .limit(mostShown)
    .execute();
  return rows.map((row) => ({
    ...row,
    title: titleOf(reading.t, row),
    content: contentOf(reading, row),
    read: row.readAt !== null,
  }));
}

export const inboxEndpoints = [
  read(inbox.latest, async (reading) => {
    const named = await reading.db
      .selectFrom('recipient')
      .select('ways')
      .where((eb) => eb.and({ userId: userIdOf(reading), enabled: 1 }))
      .execute();
    const ways = named.flatMap(waysOf);
    const { unread } = await own(reading, 'console')
      .select(({ fn }) => fn.countAll<number>().as('unread'))
      .where('readAt', 'is', null)
      .executeTakeFirstOrThrow();
    const { waitingId } = await own(reading, 'desktop')
      .select(({ fn }) => fn.max<number | null>('id').as('waitingId'))
      .where('status', '=', 'waiting')
      .executeTakeFirstOrThrow();
    const messages = await newest(reading, own(reading, 'console'));
    return { console: ways.includes('console'), desktop: ways.includes('desktop'), unread, messages, waitingId };
  }),

  write(inbox.markRead, async (work, { id, andEarlier }) => {
    await work.tx
      .updateTable('delivery')
      .set({ readAt: work.now })
      .where((eb) => eb.and({ userId: userIdOf(work), way: 'console' }))
      .where('id', andEarlier ? '<=' : '=', id)
      .where('readAt', 'is', null)
      .execute();
    work.changed('message', { orgId: null, ownerId: userIdOf(work) });
  }),

  write(inbox.collect, async (work) => {
    const collected = await work.tx
      .updateTable('delivery')
      .set({ status: 'sent', attempts: 1, sentAt: work.now, nextAt: null })
      .where((eb) => eb.and({ userId: userIdOf(work), way: 'desktop', status: 'waiting' }))
      .returning(['id', 'orgId', 'userId'])
      .execute();
    for (const delivery of collected) announceDelivery(work, delivery);
    const ids = collected.map(({ id }) => id).sort((a, b) => b - a);
    if (ids.length === 0) return { total: 0, messages: [] };
    const latest = own(work, 'desktop').where('delivery.id', 'in', ids.slice(0, mostShown));
    return { total: ids.length, messages: await newest(work, latest) };
  }),
];
