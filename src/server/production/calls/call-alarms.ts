// A call is an alarm until somebody answers it, and gets a second one if that takes too long.
import { alarmKinds, isCall } from '@shared/alarms/alarm-flow';
import { minute } from '@shared/core/time';
import { callKinds } from '@shared/production/calls';
import { endAlarm, ongoing, raiseAlarm, restateAlarm } from '@server/alarms/episodes';
import type { Actor } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import type { AlarmDeadline, Words } from '@server/system/alarms';
import { peopleFor, rulesOf } from './rules';

interface Facts {
  caller: string;
  note: Words;
}

declare module '@server/system/alarms' {
  interface AlarmFacts {
    faultCall: Facts;
    materialCall: Facts;
    toolCall: Facts;
    qualityCall: Facts;
    callUnanswered: Facts & { kind: Words; minutes: number };
  }
}

type Call = Row<'helpCall'>;

const about = (call: Call, machine: Row<'machine'>, people: readonly Actor[]) => ({
  subject: call.id,
  objectName: `${machine.code} ${machine.name}`,
  orgId: machine.orgId,
  ownerId: call.callerId,
  alsoForUsers: people.map(({ id }) => id).join(),
});

const factsOf = ({ callerName, note }: Call): Facts => ({
  caller: callerName,
  note: note && { key: 'call.withNote', params: { note } },
});

/** Resolves to the names of those who are told. */
export async function announceCall(work: Work, call: Call, machine: Row<'machine'>) {
  const { first } = await peopleFor(work, { ...call, orgId: machine.orgId });
  const { language } = work;
  await raiseAlarm(work, { ...about(call, machine, first), language, kind: `${call.kind}Call`, facts: factsOf(call) });
  return first.map(({ name }) => name);
}

export const restateCall = (work: Work, call: Call, machine: Row<'machine'>) =>
  restateAlarm(work, { ...about(call, machine, []), kind: `${call.kind}Call`, facts: factsOf(call) });

/** The ids of the unanswered calls that this user was told of. */
export async function callsWaitingFor(db: Db, userId: number) {
  const kinds = alarmKinds.values.filter(isCall);
  const alarms = await ongoing(db).select(['subject', 'alsoForUsers']).where('kind', 'in', kinds).execute();
  return alarms.filter((one) => one.alsoForUsers.split(',').includes(String(userId))).map((one) => Number(one.subject));
}

export async function endCallAlarms(work: Work, { id, kind }: Call) {
  await endAlarm(work, `${kind}Call`, id);
  await endAlarm(work, 'callUnanswered', id);
}

async function overdueCalls(db: Db, now: number) {
  const waiting = await db
    .selectFrom('helpCall')
    .select(['id', 'kind', 'calledAt'])
    .where('closedAt', 'is', null)
    .where('answeredAt', 'is', null)
    .where('escalatedAt', 'is', null)
    .execute();
  if (waiting.length === 0) return [];
  const ruleOf = await rulesOf(db);
  return waiting
    .filter(({ kind, calledAt }) => calledAt + ruleOf(kind).minutes * minute <= now)
    .map(({ id }) => id)
    .sort((a, b) => a - b);
}

/** The update is conditional, so of several servers only one sends the call higher. Those called first hear again. */
async function escalate(work: Work, id: number) {
  const { tx, now } = work;
  const call = await tx
    .updateTable('helpCall')
    .set({ escalatedAt: now })
    .where('id', '=', id)
    .where('status', '=', 'waiting')
    .where('escalatedAt', 'is', null)
    .returningAll()
    .executeTakeFirst();
  if (!call) return;
  const machine = found(await findRow(tx, 'machine', call.machineId));
  const { first, higher } = await peopleFor(work, { ...call, orgId: machine.orgId });
  const earlier = await tx
    .selectFrom('alarm')
    .select('language')
    .where('kind', '=', `${call.kind}Call`)
    .where('subject', '=', String(id))
    .executeTakeFirst();
  await raiseAlarm(work, {
    ...about(call, machine, [...higher, ...first]),
    language: earlier?.language,
    kind: 'callUnanswered',
    facts: {
      ...factsOf(call),
      kind: { key: callKinds.label(call.kind) },
      minutes: Math.floor((now - call.calledAt) / minute),
    },
  });
  work.changed('call', { orgId: machine.orgId, ownerId: call.callerId });
}

export const unansweredCalls: AlarmDeadline = { overdue: overdueCalls, raise: escalate };
