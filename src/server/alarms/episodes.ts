// An episode lasts as long as its condition, whatever people do with its alarm meanwhile.
import { nextAlarmState, type AlarmKind } from '@shared/alarms/alarm-flow';
import type { Language } from '@shared/core/i18n/languages';
import type { Message } from '@shared/core/i18n/messages';
import { jobActor } from '@server/core/auth/actor';
import type { Work, Services } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { transact } from '@server/core/transact';
import { companyOf } from '@server/system/access/data-scope';
import type { AlarmFacts } from '@server/system/alarms';
import type { TimeMap } from '@server/system/clock/time-map';

interface About {
  /** Tells the objects of one kind apart: usually an id. None for the factory as a whole. */
  subject?: string | number;
  objectName?: string;
  /** By default the company. */
  orgId?: number;
  alsoForOrgs?: string;
  alsoForUsers?: string;
  language?: Language | null;
  ownerId?: number | null;
  cabinetId?: number;
  slotId?: number;
  productId?: number | null;
}

export type Condition = About & { [Kind in AlarmKind]: { kind: Kind; facts: AlarmFacts[Kind] } }[AlarmKind];

export const ongoing = (db: Db) => db.selectFrom('alarm').where('alarm.endedAt', 'is', null);

/** Begins episodes, except for objects that are already in one of that kind. Their messages go out after the commit. */
export async function raiseAlarms({ tx, now, changed }: Work, conditions: readonly Condition[]) {
  const rows = [];
  for (const condition of conditions) {
    const { facts, subject = '', ...about }: About & { kind: AlarmKind; facts: object } = condition;
    const orgId = about.orgId ?? (await companyOf(tx));
    rows.push({
      objectName: '',
      alsoForOrgs: '',
      alsoForUsers: '',
      ...about,
      orgId,
      subject: String(subject),
      facts: JSON.stringify(facts),
      raisedAt: now,
    });
  }
  const raised = await tx
    .insertInto('alarm')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .returning(['orgId', 'ownerId'])
    .execute();
  for (const owner of raised) changed('alarm', owner);
}

export const raiseAlarm = (work: Work, condition: Condition) => raiseAlarms(work, [condition]);

/** Brings an episode's sentence and owner up to date. It sends no new messages. */
export async function restateAlarm({ tx, changed }: Work, condition: Condition) {
  const { kind, subject = '', orgId, ownerId = null } = condition;
  const facts = JSON.stringify(condition.facts);
  const restated = await tx
    .updateTable('alarm')
    .set({ facts, orgId, ownerId })
    .where((eb) => eb.and({ kind, subject: String(subject) }))
    .where('endedAt', 'is', null)
    .where('facts', '!=', facts)
    .returning('id')
    .executeTakeFirst();
  if (restated) changed('alarm');
}

/** Ends the object's episode, if it is in one. An alarm that is still pending is then processed automatically. */
export async function endAlarm({ tx, now, changed }: Work, kind: AlarmKind, subject: string | number = '') {
  const alarm = await ongoing(tx)
    .selectAll()
    .where('kind', '=', kind)
    .where('subject', '=', String(subject))
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!alarm) return;
  await tx
    .updateTable('alarm')
    .set({ ...nextAlarmState(alarm, 'end'), endedAt: now, handledAt: alarm.handledAt ?? now })
    .where('id', '=', alarm.id)
    .execute();
  changed('alarm', alarm);
}

/** Brings the episodes of a kind in line with the conditions that hold now: all of them, or one product's. */
export async function followConditions<Kind extends AlarmKind>(
  work: Work,
  kind: Kind,
  holding: readonly (About & { facts: AlarmFacts[Kind] })[],
  productId?: number,
) {
  const known = await ongoing(work.tx)
    .select('subject')
    .where((eb) => eb.and({ productId, kind: kind as AlarmKind }))
    .execute();
  const over = new Set(known.map(({ subject }) => subject));
  for (const condition of holding)
    if (!over.delete(String(condition.subject ?? ''))) await raiseAlarm(work, { ...condition, kind } as Condition);
  for (const subject of over) await endAlarm(work, kind, subject);
}

/** When one product becomes part of another. Each module then renames the episodes whose subjects hold its id. */
export async function passAlarms({ tx, changed }: Work, fromId: number, intoId: number) {
  await tx.updateTable('alarm').set({ productId: intoId }).where('productId', '=', fromId).execute();
  changed('alarm');
}

/** A product's episodes go on under new subjects, so that nobody is told twice. Of two that get the same one, one ends. */
export async function renameEpisodes(
  work: Work,
  kind: AlarmKind,
  productId: number,
  subjectAfter: (subject: string) => string,
) {
  const episodes = ongoing(work.tx)
    .select(['id', 'subject'])
    .where('kind', '=', kind)
    .where('productId', '=', productId);
  const all = await episodes.orderBy('id').execute();
  for (const { id, subject } of all) {
    const renamed = subjectAfter(subject);
    if (renamed === subject) continue;
    if (all.some((other) => other.subject === renamed)) await endAlarm(work, kind, subject);
    else await work.tx.updateTable('alarm').set({ subject: renamed }).where('id', '=', id).execute();
  }
}

/** After a wrong clock, mends the times that the alarms' sentences give. */
export async function redateAlarms({ tx, now }: Work, { trueTime }: TimeMap) {
  for (const alarm of await tx.selectFrom('alarm').select(['id', 'facts']).where('raisedAt', '>', now).execute()) {
    const { since, ...others } = JSON.parse(alarm.facts) as { since?: number };
    if (since === undefined) continue;
    const facts = JSON.stringify({ ...others, since: trueTime(since) });
    await tx.updateTable('alarm').set({ facts }).where('id', '=', alarm.id).execute();
  }
}

/** Runs every module's reviews. The highest layer's go first, so that the shop floor's alarms never wait for a slow disk. */
export async function sweepAlarms({ services, signal }: { services: Services; signal: AbortSignal }): Promise<Message> {
  const step = (action: (work: Work) => Promise<void>) => {
    signal.throwIfAborted();
    return transact(services, { actor: jobActor('checkAlarms') }, action);
  };
  for (const { alarmReviews = [] } of services.modules.toReversed())
    for (const review of alarmReviews) await review(services, step);

  const { pending } = await services.database.reader
    .selectFrom('alarm')
    .select(({ fn }) => fn.countAll<number>().as('pending'))
    .where('status', '=', 'pending')
    .executeTakeFirstOrThrow();
  return { key: 'job.result.alarmsChecked', params: { pending } };
}
