// How messages get into the outbox.
import { alarmKinds } from '@shared/alarms/alarm-flow';
import { deliveryWays, reachesAccount, type DeliveryWay } from '@shared/alarms/delivery-ways';
import type { Message } from '@shared/core/i18n/messages';
import { day } from '@shared/core/time';
import { withAncestors } from '@shared/core/tree';
import { orgTree } from '@server/system/access/data-scope';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';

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

export const failed = (cause: Message) => ({ status: 'failed', nextAt: null, cause: JSON.stringify(cause) }) as const;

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

type Letter = ReturnType<typeof addressed> & { orgId: number; alarmId?: number };

export async function queue(work: Work, letters: readonly Letter[]) {
  const ids: number[] = [];
  for (const batch of batches(letters)) {
    const rows = batch.map((letter) => ({ ...letter, attempts: 0, ...firstState(letter, work.now), at: work.now }));
    ids.push(...(await work.tx.insertInto('delivery').values(rows).returning('id').execute()).map(({ id }) => id));
  }
  for (const letter of letters) announceDelivery(work, letter);
  return ids;
}

export const unannounced = (db: Db) =>
  db.selectFrom('alarm').select('id').where('announced', '=', 0).orderBy('id').limit(100);

/**
 * Queues the messages of some new alarms. It runs after the action that raised them, so no setting can fail that action.
 * One that has been processed meanwhile is not worth a message.
 */
export async function announceAlarms(work: Work) {
  const { tx } = work;
  const alarms = await tx
    .updateTable('alarm')
    .set({ announced: 1 })
    .where('id', 'in', unannounced(tx))
    .where('announced', '=', 0)
    .returning(['id', 'kind', 'orgId', 'status'])
    .execute();
  const everyone = await recipientsWithUser(tx).where('recipient.enabled', '=', 1).orderBy('recipient.id').execute();
  const orgs = await orgTree(tx);

  const letters = new Map<string, Letter>();
  for (const { id, kind, orgId } of alarms.filter(({ status }) => status === 'pending').sort((a, b) => a.id - b.id)) {
    const above = withAncestors(orgs, orgId);
    const listening = everyone.filter((one) => above.includes(one.orgId) && kindsOf(one).includes(kind));
    // Someone who is listed twice still hears once.
    for (const to of listening.flatMap((one) => waysOf(one).map((way) => addressed(one, way))))
      letters.set(`${id} ${to.way} ${to.address}`, { ...to, alarmId: id, orgId });
  }
  await queue(work, [...letters.values()]);
}
