import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { calls } from '@shared/production/calls';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { callsWaitingFor } from './call-alarms';

const visibleCalls = ({ db, scope }: Pick<Reading, 'db' | 'scope'>) =>
  db
    .selectFrom('helpCall')
    .innerJoin('machine', 'machine.id', 'helpCall.machineId')
    .selectAll('helpCall')
    .select(['machine.code as machineCode', 'machine.name as machineName', 'machine.orgId'])
    .where((eb) => scope.filter(eb.ref('machine.orgId'), eb.ref('helpCall.callerId')));

/** The calls in scope that are neither resolved nor withdrawn: the unanswered first, and of those the oldest. */
export async function openCalls(reading: Pick<Reading, 'db' | 'scope' | 'now'>) {
  const open = await visibleCalls(reading).where('closedAt', 'is', null).execute();
  return open
    .map((call) => Object.assign(call, { minutes: Math.max(0, Math.floor((reading.now - call.calledAt) / minute)) }))
    .sort((a, b) => Number(a.status === 'answered') - Number(b.status === 'answered') || a.id - b.id);
}

/** To a tenth, and in the query, so that the list is filtered by what it shows. */
const minutesUntil = (column: 'answeredAt' | 'closedAt') =>
  sql<number | null>`cast((${sql.ref(column)} - "calledAt" + 3000) / 6000 as double precision) / 10`;

const rows = listing(calls.list, {
  query: (reading) =>
    visibleCalls(reading)
      .innerJoin('org', 'org.id', 'machine.orgId')
      .select([
        'org.name as orgName',
        minutesUntil('answeredAt').as('minutesToAnswer'),
        sql<number | null>`case when "helpCall".status = 'resolved' then ${minutesUntil('closedAt')} end`.as(
          'minutesToResolve',
        ),
      ]),
  order: ['calledAt desc', 'id desc'],
});

async function figuresOf(reading: Reading, query: Parsed<typeof calls.figures>) {
  const listed = await rows.all(reading, query);
  function meanOf(field: 'minutesToAnswer' | 'minutesToResolve') {
    const known = listed.flatMap((call) => (call.status === 'withdrawn' ? [] : (call[field] ?? [])));
    return known.length === 0 ? null : Number((known.reduce((sum, one) => sum + one) / known.length).toFixed(1));
  }
  return {
    count: listed.length,
    escalated: listed.filter(({ escalatedAt }) => escalatedAt !== null).length,
    minutesToAnswer: meanOf('minutesToAnswer'),
    minutesToResolve: meanOf('minutesToResolve'),
  };
}

export const callListEndpoints = [
  ...rows.endpoints(calls.export),
  read(calls.figures, figuresOf),
  read(calls.open, async (reading) => {
    const { actor, db } = reading;
    const waiting = await callsWaitingFor(db, actor.id);
    return {
      mayAnswer: can(actor, calls.answer.permission),
      calls: (await openCalls(reading)).map((call) =>
        Object.assign(call, {
          isForMe: waiting.includes(call.id),
          isMine: call.callerId === actor.id,
          answeredByMe: call.answererId === actor.id,
        }),
      ),
    };
  }),
];
