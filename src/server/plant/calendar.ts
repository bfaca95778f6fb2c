// The shifts and the time zone through time. Today's are the `shift` table and the parameter. Earlier ones are copied
// to `pastCalendar` when they are replaced.
import { formatDate, day as oneDay } from '@shared/core/time';
import {
  addDays,
  periodAt,
  productionDay,
  productionDayAt,
  type Calendar,
  type Shift,
} from '@shared/plant/production-day';
import type { Reading, Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import type { TimeMap } from '@server/system/clock/time-map';

export const enabledShifts = (db: Db) =>
  db.selectFrom('shift').selectAll().where('enabled', '=', 1).orderBy('startTime').execute();

export async function calendarOf({ db, settings }: Pick<Reading, 'db' | 'settings'>): Promise<Calendar> {
  const past = await db.selectFrom('pastCalendar').selectAll().orderBy('untilDay').execute();
  const present = { shifts: await enabledShifts(db), timeZone: settings.timeZone };
  function rulesOf(index: number) {
    const row = past[index];
    return row ? { shifts: JSON.parse(row.shifts) as Shift[], timeZone: row.timeZone } : present;
  }
  return [
    { firstDay: '', from: -Infinity, ...rulesOf(0) },
    ...past.map(({ untilDay, until }, index) => Object.assign({ firstDay: untilDay, from: until }, rulesOf(index + 1))),
  ];
}

async function hasWorkBefore(db: Db, { day, from }: { day: string; from: number }) {
  const reported = db.selectFrom('outputReport').select('id').where('day', '<', day);
  const planned = db.selectFrom('productionPlan').select('id').where('startAt', '<', from);
  return !!((await reported.limit(1).executeTakeFirst()) ?? (await planned.limit(1).executeTakeFirst()));
}

/**
 * Call it before a shift or the time zone changes. The change then applies from the start of this production day, or of
 * the next if the date is already that day's, as in a night shift after midnight. A factory with no earlier plan or
 * output is still being set up, so there it applies to earlier days too.
 */
export async function keepPastDays(work: Work, nextTimeZone = work.settings.timeZone) {
  const { tx, now } = work;
  const calendar = await calendarOf(work);
  const today = productionDayAt(calendar, now);
  const first = formatDate(now, nextTimeZone) > today.day ? productionDay(calendar, addDays(today.day, 1)) : today;
  if (!(await hasWorkBefore(tx, first))) return;

  const { shifts, timeZone } = periodAt(calendar, first.from - 1);
  const times = shifts.map(({ name, startTime, endTime }) => ({ name, startTime, endTime }));
  // A later row was made under a clock that ran ahead, and would hold this change back until then.
  await tx.deleteFrom('pastCalendar').where('untilDay', '>', first.day).execute();
  await tx
    .insertInto('pastCalendar')
    .values({ untilDay: first.day, until: first.from, timeZone, shifts: JSON.stringify(times) })
    .onConflict((conflict) => conflict.column('untilDay').doNothing())
    .execute();
}

/** After a wrong clock. Otherwise the shifts that were replaced would go on applying until the wrong date. */
export async function redateShiftChanges(work: Work, { trueTime }: TimeMap) {
  const { tx, now } = work;
  const changes = tx
    .selectFrom('pastCalendar')
    .selectAll()
    .where('until', '>', now + oneDay)
    .orderBy('until');
  for (const { id, until, ...rules } of await changes.execute()) {
    const first = productionDayAt(await calendarOf(work), trueTime(until));
    await tx.deleteFrom('pastCalendar').where('id', '=', id).execute();
    await tx
      .insertInto('pastCalendar')
      .values({ ...rules, untilDay: first.day, until: first.from })
      .onConflict((conflict) => conflict.column('untilDay').doNothing())
      .execute();
  }
}
