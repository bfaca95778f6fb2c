// The log as a supervisor reads and mends it.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { formatTime, minute } from '@shared/core/time';
import { machineStateLog } from '@shared/plant/state-log';
import type { Reading, Work } from '@server/core/context';
import { findRow, saveEdit } from '@server/core/db/rows';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found, Refusal } from '@server/core/refusal';
import { downtimeSince, holdsAt, isInterrupted, lastStates, lockState } from './state-log';
import { reasonLabel, stopFor, stopReasonsOf } from './stop-reasons';

const saidUntil = (now: number) => sql<number>`coalesce("machineState"."endAt",
  case when "machineState"."lapsesAt" < ${now} then "machineState"."lapsesAt" else ${now} end)`;

/** As `statesOf` ends it. */
const heldUntil = (now: number) => sql<number>`coalesce((
  select case when min(downtime."startAt") < "machineState"."startAt" then "machineState"."startAt" else min(downtime."startAt") end
  ${downtimeSince(now)} and downtime."startAt" < ${saidUntil(now)}), ${saidUntil(now)})`;

const statusAt = (now: number) => sql<'holds' | 'ended' | 'lapsed'>`case
  when ${holdsAt(now)} then 'holds' when "machineState"."endAt" = "machineState"."confirmedAt" then 'ended' else 'lapsed' end`;

const rows = listing(
  machineStateLog.list,
  {
    query(reading) {
      const { db, scope, now } = reading;
      return db
        .selectFrom('machineState')
        .innerJoin('machine', 'machine.id', 'machineState.machineId')
        .leftJoin('productionPlan as plan', 'plan.id', 'machineState.planId')
        .leftJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
        .select(['machineState.id', 'machineState.version', 'machineState.machineId', 'machineState.startAt'])
        .select(['machineState.state', 'machineState.source', 'machineState.cause', 'machineState.note'])
        .select(['machineState.actorName', 'machineState.correctedBy', 'machineState.reason as reasonValue'])
        .select(['machine.name as machineName', 'plan.orderId', 'productionOrder.code as orderCode'])
        .select([reasonLabel(reading).as('label'), statusAt(now).as('status')])
        .select(sql<number | null>`case when ${holdsAt(now)} then null else ${heldUntil(now)} end`.as('endAt'))
        .where('machineState.state', '!=', 'unknown')
        .where((eb) => scope.filter(eb.ref('machine.orgId')));
    },
    order: ['startAt desc', 'id desc'],
  },
  async (spans, { now, t }) =>
    spans.map((span) =>
      Object.assign(span, {
        minutes: Math.round(((span.endAt ?? now) - span.startAt) / minute),
        reason: span.label || (span.cause && t(`machineState.cause.${span.cause}`)),
      }),
    ),
);

async function lockSpan(work: Work, id: number) {
  const { machine } = await lockState(work, found(await findRow(work.tx, 'machineState', id)).machineId);
  work.scope.require(machine);
  work.changed('machine', machine);
  work.changed('production', machine);
  return found(await findRow(work.tx, 'machineState', id));
}

async function giveReason(work: Work, { id, version, reason, note }: Parsed<typeof machineStateLog.giveReason>) {
  const { state } = await lockSpan(work, id);
  if (state !== 'stopped' && state !== 'fault' && state !== 'idle') throw new Refusal('machineState.error.noStop');
  const values = { ...(await stopFor(work, reason)), note, correctedBy: work.actor.name };
  await saveEdit(work.tx, 'machineState', { id, version }, values);
}

/** A form has whole minutes, and its clock may be a little ahead. */
const slack = minute;

async function endSpan(work: Work, { id, version, endAt: asked }: Parsed<typeof machineStateLog.end>) {
  const { tx, now, settings } = work;
  const { machineId, startAt } = await lockSpan(work, id);
  const next = await tx
    .selectFrom('machineState')
    .select('startAt')
    .where('machineId', '=', machineId)
    .where('state', '!=', 'unknown')
    .where('id', '>', id)
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  const latest = next?.startAt ?? now;
  if (asked <= startAt - slack || asked >= latest + slack) {
    const [from = '', until = ''] = [startAt, latest].map((at) => formatTime(at, settings.timeZone).slice(5, 16));
    throw new Refusal('machineState.error.outside', { from, until }, { field: 'endAt' });
  }
  const endAt = Math.min(Math.max(asked, startAt), latest);
  const values = { endAt, confirmedAt: endAt, lapsesAt: endAt, correctedBy: work.actor.name };
  await saveEdit(tx, 'machineState', { id, version }, values);
}

async function faults(reading: Reading) {
  const { scope, now } = reading;
  const open = await lastStates(reading)
    .innerJoin('machine', 'machine.id', 'machineState.machineId')
    .select(['machine.name as machineName', reasonLabel(reading).as('label')])
    .where('machineState.state', '=', 'fault')
    .where('machine.enabled', '=', 1)
    .where((eb) => eb.not(isInterrupted(now)))
    .where((eb) => scope.filter(eb.ref('machine.orgId')))
    .orderBy('machineState.id')
    .execute();
  return open.map((fault) => Object.assign(fault, { reason: fault.note || fault.label }));
}

export const machineStateEndpoints = [
  ...rows.endpoints(machineStateLog.export),
  read(machineStateLog.reasons, stopReasonsOf),
  read(machineStateLog.faults, faults),
  write(machineStateLog.giveReason, giveReason),
  write(machineStateLog.end, endSpan),
];
