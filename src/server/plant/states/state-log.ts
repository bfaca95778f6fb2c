// Writes a machine's log of states. A machine has at most one open span: the last thing that was said of it.
import { sql, type Insertable, type SqlBool } from 'kysely';
import { day, hour } from '@shared/core/time';
import { workingTimeOf } from '@shared/plant/working-time';
import type { Reading, Work } from '@server/core/context';
import { saveEdit } from '@server/core/db/rows';
import type { Tables } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import type { TimeMap } from '@server/system/clock/time-map';
import { downUntil } from '../down-machines';
import { workRulesOf } from '../work-calendar';

/** A gap in the working time up to this long is a break, which a state outlasts. */
const longestBreak = 2 * hour;
/** For a machine that works round the clock. */
const longestUnconfirmed = 12 * hour;
/** For work that the calendar does not know of. */
const outsideWorkingTime = 4 * hour;

/** When the machine's work that goes on at `at` ends, or null if that is no working time. */
async function endOfWork(reading: Reading, machineId: number, at: number) {
  const spansOf = workingTimeOf(await workRulesOf(reading, at - day));
  let until = at;
  for (const span of spansOf(machineId, { from: at, until: at + longestUnconfirmed }))
    if (span.from - until <= longestBreak) until = span.until;
  return until > at ? until : null;
}

/** Of the query's `machineState`: it is open, has not lapsed, and no downtime has come since it was last confirmed. */
export const holdsAt = (now: number) => sql<SqlBool>`("machineState"."endAt" is null
  and ("machineState"."lapsesAt" is null or "machineState"."lapsesAt" > ${now})
  and not ${isInterrupted(now)})`;

/** The downtimes that have come since the query's `machineState` was last confirmed. */
export const downtimeSince = (now: number) => sql`from downtime
  where downtime."machineId" = "machineState"."machineId" and downtime."startAt" <= ${now}
    and ${downUntil(now)} > coalesce("machineState"."confirmedAt", "machineState"."startAt")`;

export const isInterrupted = (now: number) => sql<SqlBool>`exists (select 1 ${downtimeSince(now)})`;

/** The last thing said of each machine. Unless it `holds`, the state is unknown, though its job is still on the machine. */
export const lastStates = ({ db, now }: Pick<Reading, 'db' | 'now'>) =>
  db
    .selectFrom('machineState')
    .selectAll('machineState')
    .select(sql<number>`case when ${holdsAt(now)} then 1 else 0 end`.as('holds'))
    .where('machineState.endAt', 'is', null);

/** Whoever changes a machine's state holds its row first. Production locks its order before that. */
export async function lockState(work: Work, machineId: number) {
  const row = work.tx.selectFrom('machine').selectAll().where('id', '=', machineId);
  const machine = found(await row.forNoKeyUpdate().executeTakeFirst());
  return { machine, last: await lastStates(work).where('machineId', '=', machineId).executeTakeFirst() };
}

type NewState = Pick<
  Insertable<Tables['machineState']>,
  'state' | 'source' | 'reason' | 'note' | 'cause' | 'planId' | 'operatorId'
>;

/** Ends what was last said of the machine, and begins the new state at `at`. A job stays on it only if it is named again. */
export async function setState(work: Work, machineId: number, next: NewState, at = work.now) {
  const { tx, actor } = work;
  const { machine, last } = await lockState(work, machineId);
  const startAt = Math.max(at, last?.startAt ?? at);
  if (last) {
    const endAt = Math.min(startAt, last.lapsesAt ?? startAt);
    await saveEdit(tx, 'machineState', { id: last.id }, { endAt, ...(last.holds === 1 && { confirmedAt: endAt }) });
  }
  const lapsesAt =
    next.source === 'machine' ? null : ((await endOfWork(work, machineId, startAt)) ?? startAt + outsideWorkingTime);
  await tx
    .insertInto('machineState')
    .values({ ...next, machineId, startAt, lapsesAt, actorName: actor.name })
    .execute();
  work.changed('machine', machine);
}

/** Someone vouches for the last state from `from` to `until`, as a report of output does. It cannot bridge a gap. */
export async function confirmState(work: Work, machineId: number, from: number, until: number) {
  const { tx, now } = work;
  const { machine, last } = await lockState(work, machineId);
  if (!last?.lapsesAt || from > last.lapsesAt || until <= (last.confirmedAt ?? last.startAt)) return;
  const lapsesAt = Math.max(last.lapsesAt, (await endOfWork(work, machineId, until)) ?? until);
  await tx
    .updateTable('machineState')
    .set({ confirmedAt: until, lapsesAt })
    .where('id', '=', last.id)
    .where((eb) => eb.not(isInterrupted(now)))
    .execute();
  if (!last.holds) work.changed('machine', machine);
}

/** After a wrong clock, a state lapses as long after its last confirmation as it would have. */
export async function redateStates({ tx, now }: Work, { trueTime }: TimeMap) {
  const heardAt = sql<number>`coalesce("confirmedAt", "startAt")`;
  const ahead = tx
    .selectFrom('machineState')
    .select(['id', heardAt.as('at')])
    .where(heardAt, '>', now);
  for (const { id, at } of await ahead.execute())
    await tx
      .updateTable('machineState')
      .set((eb) => ({ lapsesAt: eb('lapsesAt', '-', at - trueTime(at)) }))
      .where('id', '=', id)
      .execute();
}
