// How messages enter and leave the outbox. Each step out is one conditional update, so of several servers only one takes it.
import { alarmKinds, type AlarmKind } from '@shared/alarms/alarm-flow';
import {
  channelWays,
  deliveryWays,
  reachesAccount,
  type ChannelWay,
  type DeliveryWay,
} from '@shared/alarms/deliveries';
import type { Message } from '@shared/core/i18n/messages';
import { minute, day } from '@shared/core/time';
import { withAncestors } from '@shared/core/tree';
import { can } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { loadUser } from '@server/system/access/actors';
import { orgTree } from '@server/system/access/data-scope';
import type { Failure } from './letter';

export const recipientsWithUser = (db: Db) =>
  db
    .selectFrom('recipient')
    .leftJoin('user', 'user.id', 'recipient.userId')
    .selectAll('recipient')
    .select(['user.userName', 'user.enabled as userEnabled']);

type Recipient = Awaited<ReturnType<ReturnType<typeof recipientsWithUser>['executeTakeFirstOrThrow']>>;

export const kindsOf = ({ kinds }: { kinds: string }) =>
  alarmKinds.values.filter((kind) => kinds.split(',').includes(kind));
export const waysOf = ({ ways }: { ways: string }) =>
  deliveryWays.values.filter((way) => ways.split(',').includes(way));

export function addressed({ id, notifier, email, phone, userId, userName, userEnabled }: Recipient, way: DeliveryWay) {
  const to = { recipientId: id, notifier, way };
  if (reachesAccount(way)) return { ...to, address: userName ?? '', userId: userEnabled ? userId : null };
  return { ...to, address: way === 'email' ? email : phone, userId: null };
}

const failed = (cause: Message) => ({ status: 'failed', nextAt: null, cause: JSON.stringify(cause) }) as const;

/** The bell holds a message at once. A desktop notification waits a day for its user. The rest are due now. */
export function firstState({ way, userId }: { way: DeliveryWay; userId: number | null }, now: number) {
  if (reachesAccount(way) && userId === null) return failed({ key: 'delivery.cause.noUser' });
  if (way === 'console') return { status: 'sent', attempts: 1, sentAt: now, nextAt: null, cause: '' } as const;
  return { status: 'waiting', attempts: 0, nextAt: way === 'desktop' ? now + day : now, cause: '' } as const;
}

export function announceDelivery({ changed }: Work, { orgId, userId }: { orgId: number; userId: number | null }) {
  changed('delivery', { orgId });
  if (userId !== null) changed('message', { orgId: null, ownerId: userId });
}

type Addressee = Pick<Row<'delivery'>, 'recipientId' | 'notifier' | 'way' | 'address' | 'userId'>;
type NewDelivery = Addressee & { orgId: number; alarmId?: number; otherAlarms?: number };

export async function queue(work: Work, deliveries: readonly NewDelivery[]) {
  const ids: number[] = [];
  for (const batch of batches(deliveries)) {
    const rows = batch.map((delivery) => ({
      otherAlarms: 0,
      ...delivery,
      attempts: 0,
      ...firstState(delivery, work.now),
      at: work.now,
    }));
    ids.push(...(await work.tx.insertInto('delivery').values(rows).returning('id').execute()).map(({ id }) => id));
  }
  for (const delivery of deliveries) announceDelivery(work, delivery);
  return ids;
}

export const unannounced = (db: Db) =>
  db.selectFrom('alarm').select('id').where('announced', '=', 0).orderBy('id').limit(100);

/** One import or count can put hundreds of products below their minimum. More than this many make a single message. */
const mostShortagesToldSingly = 5;

function summedUp(shortages: readonly NewDelivery[]) {
  return [...Map.groupBy(shortages, ({ way, address }) => `${way} ${address}`).values()].flatMap((toOne) =>
    toOne.length > mostShortagesToldSingly ? { ...found(toOne[0]), otherAlarms: toOne.length - 1 } : toOne,
  );
}

async function decidersOf(work: Work, kind: AlarmKind) {
  const [permission] = work.modules.flatMap(({ alarmDeciders }) => alarmDeciders?.[kind] ?? []);
  if (!permission) return [];
  const deciders: Addressee[] = [];
  for (const { id } of await work.tx.selectFrom('user').select('id').where('enabled', '=', 1).orderBy('id').execute()) {
    const user = await loadUser(work, id);
    if (user && can(user, permission))
      deciders.push({ recipientId: null, notifier: user.name, way: 'console', address: user.userName, userId: id });
  }
  return deciders;
}

/** A user who is no recipient is reached by what their account says. Undefined if it has no e-mail address to mail. */
export function accountAddress({ email, phone }: Pick<Row<'user'>, 'email' | 'phone'>, way: ChannelWay) {
  return way === 'email' ? email || undefined : phone;
}

/** The bell, and every channel that is on. */
async function reachingUsers(db: Db, userIds: string): Promise<Addressee[]> {
  if (!userIds) return [];
  const users = await db
    .selectFrom('user')
    .select(['id', 'nickName', 'userName', 'email', 'phone'])
    .where('id', 'in', userIds.split(',').map(Number))
    .orderBy('id')
    .execute();
  const on = await db.selectFrom('channel').select('way').where('enabled', '=', 1).execute();
  const ways = channelWays.filter((way) => on.some((channel) => channel.way === way));
  return users.flatMap((user) => {
    const to = { recipientId: null, notifier: user.nickName, userId: user.id };
    const reached: Addressee[] = [{ ...to, way: 'console', address: user.userName }];
    for (const way of ways) {
      const address = accountAddress(user, way);
      if (address !== undefined) reached.push({ ...to, way, address });
    }
    return reached;
  });
}

/**
 * Queues the messages of some new alarms. It runs after the action that raised them, so no setting can fail that action.
 * One that has been processed meanwhile is not worth a message.
 */
export async function announceAlarms(work: Work) {
  const { tx } = work;
  const alarms = await tx
    .updateTable('alarm')
    .set({ announced: 1 })
    .where((eb) => eb.or([eb('id', 'in', unannounced(tx)), eb('kind', '=', 'belowMinimum')]))
    .where('announced', '=', 0)
    .returning(['id', 'kind', 'orgId', 'alsoForOrgs', 'alsoForUsers', 'status'])
    .execute();
  const everyone = await recipientsWithUser(tx).where('recipient.enabled', '=', 1).orderBy('recipient.id').execute();
  const orgs = await orgTree(tx);

  const [shortages, others] = [new Map<string, NewDelivery>(), new Map<string, NewDelivery>()];
  const pending = alarms.filter(({ status }) => status === 'pending').sort((a, b) => a.id - b.id);
  const deciders = new Map<AlarmKind, Addressee[]>();
  for (const kind of new Set(pending.map((alarm) => alarm.kind))) deciders.set(kind, await decidersOf(work, kind));
  for (const { id, kind, orgId, alsoForOrgs, alsoForUsers } of pending) {
    const concerned = [orgId, ...alsoForOrgs.split(',').filter(Boolean).map(Number)];
    const above = new Set(concerned.flatMap((one) => withAncestors(orgs, one)));
    const listening = everyone.filter((one) => above.has(one.orgId) && kindsOf(one).includes(kind));
    const deliveries = kind === 'belowMinimum' ? shortages : others;
    const listed = listening.flatMap((one) => waysOf(one).map((way) => addressed(one, way)));
    // Someone who is listed twice still hears once.
    for (const to of [...(deciders.get(kind) ?? []), ...(await reachingUsers(tx, alsoForUsers)), ...listed])
      deliveries.set(`${id} ${to.way} ${to.address}`, { ...to, alarmId: id, orgId });
  }
  await queue(work, [...others.values(), ...summedUp([...shortages.values()])]);
}

export type Delivery = Row<'delivery'>;

/** Minutes to wait after each failed try: about a day in all. */
const backOffMinutes = [1, 2, 5, 15, 30, 60, 120, 240, 480, 480];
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

/** Whether mail has to wait its turn, and whether a provider has said that there were too many. */
async function mailPace(db: Db, now: number) {
  const recent = await db
    .selectFrom('delivery')
    .select(['triedAt', 'cause'])
    .where('way', '=', 'email')
    .where((eb) => eb.between('triedAt', now - mailPause + 1, now))
    .execute();
  return {
    busy: recent.filter(({ triedAt }) => (triedAt ?? 0) > now - minute).length >= mailsPerMinute,
    throttled: recent.some(({ cause }) => cause.includes('delivery.cause.throttled')),
  };
}

/** The delivery to try next. Tests go first and calls for help next, since someone is waiting for the answer. */
export async function nextDue(db: Db, way: ChannelWay, now: number) {
  const { busy, throttled } =
    way === 'email' ? await mailPace(db, now) : { busy: await groupIsBusy(db, way, now), throttled: false };
  if (busy) return undefined;
  return due(db, now)
    .select(['id', 'alarmId'])
    .where('way', '=', way)
    .$if(throttled, (query) => query.where('alarmId', 'is', null))
    .orderBy((eb) => eb('alarmId', 'is', null), 'desc')
    .orderBy(
      (eb) =>
        eb.exists(
          eb
            .selectFrom('alarm')
            .select('alarm.id')
            .whereRef('alarm.id', '=', 'delivery.alarmId')
            .where('alsoForUsers', '!=', ''),
        ),
      'desc',
    )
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
  const wait = failure.permanent || alarmId === null ? undefined : backOffMinutes[attempts - 1];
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
