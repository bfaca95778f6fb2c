import { sql } from 'kysely';
import type * as z from 'zod';
import type { ValueOf } from '@shared/core/api/choices';
import type { Parsed } from '@shared/core/api/route';
import { day, formatTime, hour, minute } from '@shared/core/time';
import {
  downtimes,
  endDowntime,
  longestDowntimeDays,
  type downtimeForm,
  type downtimeStatuses,
} from '@shared/plant/downtime';
import type { Reading, Work } from '@server/core/context';
import { chosenRow, findRow, insertRow, lockRow, lockRows, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { found, Refusal } from '@server/core/refusal';
import type { TimeMap } from '@server/system/clock/time-map';
import { downUntil, isDownAt, isOpenBreakdown, overrunUntil } from './down-machines';

type Form = z.output<typeof downtimeForm>;

const statusAt = (now: number) => sql<ValueOf<typeof downtimeStatuses>>`case
  when downtime."startAt" > ${now} then 'coming'
  when not ${isDownAt(now)} then 'over'
  when downtime."endAt" <= ${now} then 'overdue'
  else 'down' end`;

const rows = listing(
  downtimes.list,
  {
    query: ({ db, scope, now }) =>
      db
        .selectFrom('downtime')
        .innerJoin('machine', 'machine.id', 'downtime.machineId')
        .select(['downtime.id', 'machineId', 'kind', 'startAt', 'reason', 'actorName', 'downtime.version'])
        .select(['machine.code as machineCode', 'machine.name as machineName', statusAt(now).as('status')])
        .select((eb) => eb.fn.coalesce('backAt', 'endAt').as('endAt'))
        .where((eb) => scope.filter(eb.ref('machine.orgId'))),
    order: ['startAt desc', 'id desc'],
  },
  async (listed, { now }) =>
    listed.map((row) => {
      const until = row.status === 'overdue' ? now : row.endAt;
      return Object.assign(row, { hours: Number(((until - row.startAt) / hour).toFixed(1)) });
    }),
);

/** A form's clock may be a little ahead of the server's. */
const clockSlack = 5 * minute;

/** The wire has whole seconds, so a time that a form sends back unchanged may have lost its milliseconds. */
const isSameSecond = (a: number, b: number) => Math.floor(a / 1000) === Math.floor(b / 1000);

function valuesOf({ now }: Reading, form: Form, before?: Row<'downtime'>) {
  const { machineId, endAt, reason } = form;
  const asked = form.startAt ?? before?.startAt ?? now;
  const kind = form.kind ?? before?.kind ?? (asked > now + clockSlack ? 'planned' : 'breakdown');
  if (kind === 'breakdown' && asked > now + clockSlack)
    throw new Refusal('downtime.error.futureBreakdown', {}, { field: 'startAt' });
  const startAt = kind === 'breakdown' ? Math.min(asked, now) : asked;
  if (endAt <= startAt) throw new Refusal('downtime.error.endsFirst', {}, { field: 'endAt' });
  if (endAt - startAt > longestDowntimeDays * day)
    throw new Refusal('downtime.error.tooLong', { days: longestDowntimeDays }, { field: 'endAt' });

  // A breakdown that is entered afterwards is over. One that overruns stays open while its end is left as it is.
  const overruns = before?.kind === 'breakdown' && before.backAt === null && isSameSecond(before.endAt, endAt);
  const isOver = kind === 'breakdown' && endAt <= now && !overruns;
  return { machineId, kind, startAt, endAt, backAt: isOver ? endAt : null, reason };
}

/** Refuses a downtime that cannot be stored, or else gives the time that it takes. It changes nothing. */
export async function checkDowntime(reading: Reading, form: Form, before?: Row<'downtime'>) {
  const { db, scope, settings, now } = reading;
  if (form.machineId !== before?.machineId) scope.require(await chosenRow(db, 'machine', form.machineId, 'machineId'));
  const { kind, startAt: from, endAt, backAt } = valuesOf(reading, form, before);
  const isOpen = kind === 'breakdown' && backAt === null;
  const until = isOpen && endAt <= now ? overrunUntil(now) : endAt;

  // A machine may break down just before its maintenance, so only two of one kind clash.
  const other = await db
    .selectFrom('downtime')
    .select(['startAt', 'reason', isOpenBreakdown.as('isOpen')])
    .where('machineId', '=', form.machineId)
    .where('kind', '=', kind)
    .where('id', '!=', before?.id ?? 0)
    .where('startAt', '<', until)
    .where(downUntil(now), '>', from)
    .orderBy('startAt')
    .executeTakeFirst();
  if (other) {
    const said = { reason: other.reason, time: formatTime(other.startAt, settings.timeZone).slice(0, 16) };
    throw new Refusal(other.isOpen ? 'downtime.error.alreadyDown' : 'downtime.error.overlap', said);
  }
  return { from, until };
}

/** Resolves to the new downtime's id. */
export async function addDowntime(work: Work, form: Form) {
  const { tx, actor } = work;
  await tx.selectFrom('machine').select('id').where('id', '=', form.machineId).forNoKeyUpdate().execute();
  await checkDowntime(work, form);
  work.changed('machine', await findRow(tx, 'machine', form.machineId));
  return insertRow(tx, 'downtime', { ...valuesOf(work, form), actorName: actor.name });
}

/** Its machine is locked first, as when one is added. */
async function lockDowntime({ tx, scope, changed }: Work, id: number, movedTo: number[] = []) {
  const { machineId } = found(await findRow(tx, 'downtime', id));
  for (const machine of await lockRows(tx, 'machine', [machineId, ...movedTo])) {
    scope.require(machine);
    changed('machine', machine);
  }
  return lockRow(tx, 'downtime', id);
}

async function backInService(work: Work, { id, backAt = work.now }: Parsed<typeof endDowntime>) {
  const { startAt } = await lockDowntime(work, id);
  const { status } = await rows.one(work, id);
  if (status === 'coming') throw new Refusal('downtime.error.notBegun');
  if (status === 'over') throw new Refusal('downtime.error.over');
  if (backAt > work.now + clockSlack) throw new Refusal('downtime.error.backLater', {}, { field: 'backAt' });
  if (backAt < startAt && !isSameSecond(backAt, startAt))
    throw new Refusal('downtime.error.endsFirst', {}, { field: 'backAt' });
  await saveEdit(work.tx, 'downtime', { id }, { backAt: Math.max(startAt, Math.min(backAt, work.now)) });
}

/** After a wrong clock. A breakdown cannot lie ahead, so it moves back whole. Planned downtime keeps its dates. */
export async function redateBreakdowns({ tx, now }: Work, { trueTime }: TimeMap) {
  const ahead = tx.selectFrom('downtime').selectAll().where('kind', '=', 'breakdown').where('startAt', '>', now);
  for (const { id, startAt, endAt, backAt } of await ahead.execute()) {
    const start = Math.min(trueTime(startAt), trueTime(backAt ?? now));
    await tx
      .updateTable('downtime')
      .set({ startAt: start, endAt: start + endAt - startAt })
      .where('id', '=', id)
      .execute();
  }
}

export const downtimeEndpoints = [
  write(endDowntime, backInService),
  ...serveResource(downtimes, rows, {
    add: addDowntime,
    async edit(work, { id, version, ...form }) {
      const before = await lockDowntime(work, id, [form.machineId]);
      await checkDowntime(work, form, before);
      await saveEdit(work.tx, 'downtime', { id, version }, valuesOf(work, form, before));
    },
    async remove(work, id) {
      await lockDowntime(work, id);
      await work.tx.deleteFrom('downtime').where('id', '=', id).execute();
    },
  }),
];
