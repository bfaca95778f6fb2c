import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { endsNextDay, productionDayAt, shiftLength, shiftsOverlap } from '@shared/plant/production-day';
import { comingShifts, shifts } from '@shared/plant/shifts';
import type { Reading, Work } from '@server/core/context';
import { insertRow, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { notFound, Refusal } from '@server/core/refusal';
import { calendarOf, firstChangeableDay, keepPastDays } from './calendar';
import { dayOfChange, lockCalendar, requireWorkingTime } from './calendar-changes';

type ShiftForm = Parsed<typeof shifts.add>;

const rows = listing(
  shifts.list,
  {
    async query(reading) {
      const today = productionDayAt(await calendarOf(reading), reading.now).day;
      // A change whose day has come is written to its shift only with the next change.
      const latestDue = sql<string>`(select max("firstDay") from "shiftChange"
        where "shiftId" = shift.id and "firstDay" <= ${today})`;
      return reading.db
        .selectFrom('shift')
        .leftJoin('shiftChange as due', (join) =>
          join.onRef('due.shiftId', '=', 'shift.id').on('due.firstDay', '=', latestDue),
        )
        .select(['shift.id', 'name', 'note', 'shift.version'])
        .select(({ fn }) => [
          fn.coalesce('due.startTime', 'shift.startTime').as('startTime'),
          fn.coalesce('due.endTime', 'shift.endTime').as('endTime'),
          fn.coalesce('due.enabled', 'shift.enabled').as('enabled'),
        ]);
    },
    order: ['startTime', 'id'],
  },
  async (found) =>
    found.map((shift) =>
      Object.assign(shift, {
        hours: Number((shiftLength(shift) / 60).toFixed(2)),
        overnight: Number(endsNextDay(shift)),
      }),
    ),
);

async function beginChange(work: Work) {
  await lockCalendar(work);
  await keepPastDays(work);
}

/** Call it after a change, since one may suit today's shifts and not those that are to come. */
async function requireSoundShifts(work: Work, changedId?: number) {
  const calendar = await calendarOf(work);
  const first = firstChangeableDay(calendar, work.now, work.settings.timeZone).day;
  const present = calendar.findLastIndex(({ firstDay }) => firstDay <= first);
  for (const { firstDay: date, shifts: enabled } of calendar.slice(present)) {
    const other = enabled.find(
      (shift) => shift.id !== changedId && enabled.some((one) => one !== shift && shiftsOverlap(shift, one)),
    );
    if (!other) continue;
    const said = { name: other.name, from: other.startTime, to: other.endTime };
    throw date > first
      ? new Refusal('shift.error.overlapLater', { ...said, date })
      : new Refusal('shift.error.overlap', said);
  }
  await requireWorkingTime(work);
}

/** The name and the note apply at once. The times, and whether it is enabled, may wait for their day. */
async function saveShift(
  work: Work,
  { appliesFrom, ...form }: ShiftForm,
  edited?: { id: number; version?: number | null },
) {
  const { tx } = work;
  const { name, note, ...dated } = form;
  await beginChange(work);
  await requireUnique(work, { area: 'shift', table: 'shift', except: edited?.id }, { name });
  const { firstDay, isLater } = await dayOfChange(work, appliesFrom);

  if (edited) await saveEdit(tx, 'shift', edited, isLater ? { name, note } : form);
  const shiftId = edited?.id ?? (await insertRow(tx, 'shift', isLater ? { ...form, enabled: 0 } : form));
  if (isLater)
    await tx
      .insertInto('shiftChange')
      .values({ shiftId, firstDay, ...dated, addsShift: Number(!edited) })
      .onConflict((conflict) =>
        conflict.columns(['shiftId', 'firstDay']).doUpdateSet({ ...dated, version: sql`"shiftChange".version + 1` }),
      )
      .execute();
  await requireSoundShifts(work, shiftId);
  return shiftId;
}

export const addShift = (work: Work, form: ShiftForm) => saveShift(work, form);

async function comingChanges(reading: Reading) {
  const calendar = await calendarOf(reading);
  const today = productionDayAt(calendar, reading.now).day;
  const stored = await reading.db.selectFrom('shift').select(['id', 'name', 'note', 'version']).execute();
  const changes = await reading.db
    .selectFrom('shiftChange')
    .selectAll()
    .where('firstDay', '>', today)
    .orderBy('firstDay')
    .execute();
  return [...Map.groupBy(changes, ({ firstDay }) => firstDay)].map(([firstDay, changed]) => {
    const enabled = calendar.findLast((period) => period.firstDay === firstDay)?.shifts ?? [];
    const holding = stored.flatMap((shift) => {
      const change = changed.find(({ shiftId }) => shiftId === shift.id);
      const times = change ?? enabled.find(({ id }) => id === shift.id);
      if (!times) return [];
      const { startTime, endTime } = times;
      return { ...shift, startTime, endTime, enabled: change?.enabled ?? 1, changed: Number(!!change) };
    });
    return { firstDay, shifts: holding.sort((a, b) => a.startTime.localeCompare(b.startTime) || a.id - b.id) };
  });
}

async function withdraw(work: Work, { firstDay }: Parsed<typeof comingShifts.withdraw>) {
  const { tx } = work;
  await lockCalendar(work);
  if (firstDay <= productionDayAt(await calendarOf(work), work.now).day) throw new Refusal('calendar.error.inForce');
  const withdrawn = await tx.deleteFrom('shiftChange').where('firstDay', '=', firstDay).returningAll().execute();
  if (withdrawn.length === 0) throw notFound();
  for (const { shiftId } of withdrawn.filter(({ addsShift }) => addsShift))
    await tx
      .deleteFrom('shift')
      .where((eb) => eb.and({ id: shiftId, enabled: 0 }))
      .where('id', 'not in', tx.selectFrom('shiftChange').select('shiftId'))
      .execute();
  await requireSoundShifts(work);
}

export const shiftEndpoints = [
  read(comingShifts.list, comingChanges),
  write(comingShifts.withdraw, withdraw),
  ...serveResource(shifts, rows, {
    add: addShift,
    edit: async (work, { id, version, ...form }) => void (await saveShift(work, form, { id, version })),
    async remove(work, id) {
      await beginChange(work);
      await lockRow(work.tx, 'shift', id);
      await work.tx.deleteFrom('shift').where('id', '=', id).execute();
      await requireWorkingTime(work);
    },
  }),
];
