// How messages leave the outbox. Each step is one conditional update, so of several servers only one takes it.
import type { ChannelWay, DeliveryWay } from '@shared/alarms/delivery-ways';
import { minute } from '@shared/core/time';
import type { Work } from '@server/core/context';
import type { Db, Row } from '@server/core/db/schema';
import type { Failure } from './letter';
import { announceDelivery, failed } from './queue';

export type Delivery = Row<'delivery'>;

/** Minutes to wait after each failed try: about a day in all. */
const waits = [1, 2, 5, 15, 30, 60, 120, 240, 480, 480];
/** Well over a try's time-out. A try that has not been settled by then died with its server. */
const lease = 2 * minute;
/** Both take twenty messages a minute, and DingTalk punishes more with ten minutes' silence. */
const groupMessagesPerMinute = 18;
/** Providers do not publish their limits. This is slow enough for a mailbox, and clears a bad morning's alarms in minutes. */
const mailsPerMinute = 10;
/** After a provider has said "too many", since more tries prolong its ban. */
const mailPause = 5 * minute;

export const due = (db: Db, now: number) => db.selectFrom('delivery').where('nextAt', '<=', now);

async function groupIsBusy(db: Db, way: DeliveryWay, now: number) {
  const recent = await db
    .selectFrom('delivery')
    .select(['alarmId', 'triedAt'])
    .distinct()
    .where('way', '=', way)
    .where((eb) => eb.between('triedAt', now - minute + 1, now))
    .execute();
  return recent.length >= groupMessagesPerMinute;
}

/** Whether mail has to wait its turn, and whether a provider has asked for a rest. */
async function mailPace(db: Db, now: number) {
  const recent = await db
    .selectFrom('delivery')
    .select(['triedAt', 'cause'])
    .where('way', '=', 'email')
    .where((eb) => eb.between('triedAt', now - mailPause + 1, now))
    .execute();
  return {
    busy: recent.filter(({ triedAt }) => (triedAt ?? 0) > now - minute).length >= mailsPerMinute,
    resting: recent.some(({ cause }) => cause.includes('delivery.cause.throttled')),
  };
}

/** The delivery to try next. Tests go first, since someone is waiting for the answer. */
export async function nextDue(db: Db, way: ChannelWay, now: number) {
  const { busy, resting } =
    way === 'email' ? await mailPace(db, now) : { busy: await groupIsBusy(db, way, now), resting: false };
  if (busy) return undefined;
  return due(db, now)
    .select(['id', 'alarmId'])
    .where('way', '=', way)
    .$if(resting, (query) => query.where('alarmId', 'is', null))
    .orderBy((eb) => eb('alarmId', 'is', null), 'desc')
    .orderBy('nextAt')
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
}

/** Takes one message's deliveries. A group gets one message for an alarm, which mentions everyone. */
export async function claim(work: Work, way: ChannelWay): Promise<Delivery[]> {
  const { tx, now } = work;
  // Servers take turns, so that they neither split a group's message nor outrun its limit together.
  await tx.selectFrom('channel').select('id').where('way', '=', way).forNoKeyUpdate().execute();
  const next = await nextDue(tx, way, now);
  if (!next) return [];
  const { id, alarmId } = next;
  const claimed = await tx
    .updateTable('delivery')
    .set((eb) => ({ status: 'sending', attempts: eb('attempts', '+', 1), triedAt: now, nextAt: now + lease }))
    .where((eb) => eb.and(way === 'email' || alarmId === null ? { id } : { way, alarmId }))
    .where('nextAt', '<=', now)
    .returningAll()
    .execute();
  for (const delivery of claimed) announceDelivery(work, delivery);
  return claimed.sort((a, b) => a.id - b.id);
}

function stateAfter({ alarmId, attempts }: Delivery, now: number, failure?: Failure) {
  if (!failure) return { status: 'sent', sentAt: now, nextAt: null, cause: '' } as const;
  const wait = failure.lasting || alarmId === null ? undefined : waits[attempts - 1];
  if (wait === undefined) return failed(failure.cause);
  return { status: 'waiting', nextAt: now + wait * minute, cause: JSON.stringify(failure.cause) } as const;
}

/** Records how a try went, unless another server has given up on it and taken it over. */
export async function settle(work: Work, delivery: Delivery, failure?: Failure) {
  const { id, attempts, address } = delivery;
  await work.tx
    .updateTable('delivery')
    .set({ ...stateAfter(delivery, work.now, failure), address })
    .where((eb) => eb.and({ id, attempts, status: 'sending' }))
    .execute();
  announceDelivery(work, delivery);
}

export async function expireUncollected(work: Work) {
  const expired = await work.tx
    .updateTable('delivery')
    .set(failed({ key: 'delivery.cause.notCollected' }))
    .where('way', '=', 'desktop')
    .where('nextAt', '<=', work.now)
    .returning(['orgId', 'userId'])
    .execute();
  for (const delivery of expired) announceDelivery(work, delivery);
}
