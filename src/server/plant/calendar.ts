// The shifts and the time zone through time. Today's are the `shift` table and the parameter. Earlier ones are copied
// to `pastCalendar` when they are replaced. A `shiftChange` holds from its day on, and is written to its shift with
// the first change after that, so nothing has to run at midnight.
import { formatDate, day as oneDay } from '@shared/core/time';
import {
  addDays,
  periodAt,
  productionDay,
  productionDayAt,
  type Calendar,
  type CalendarPeriod,
  type Shift,
} from '@shared/plant/production-day';
import type { Reading, Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import type { TimeMap } from '@server/system/clock/time-map';

export async function calendarOf({ db, settings }: Pick<Reading, 'db' | 'settings'>): Promise<Calendar> {
  const past = await db.selectFrom('pastCalendar').selectAll().orderBy('untilDay').execute();
  const stored = await db.selectFrom('shift').selectAll().execute();
  const changes = await db.selectFrom('shiftChange').selectAll().orderBy('firstDay').execute();

  function rulesOn(day: string) {
    const shifts = stored.flatMap((shift) => {
      const { id, name } = shift;
      const { startTime, endTime, enabled } =
        changes.findLast((one) => one.shiftId === id && one.firstDay <= day) ?? shift;
      return enabled ? { id, name, startTime, endTime } : [];
    });
    return { shifts: shifts.sort((a, b) => a.startTime.localeCompare(b.startTime)), timeZone: settings.timeZone };
  }
  function rulesOf(index: number) {
    const row = past[index];
    return row ? { shifts: JSON.parse(row.shifts) as Shift[], timeZone: row.timeZone } : rulesOn('');
  }

  const calendar: [CalendarPeriod, ...CalendarPeriod[]] = [
    { firstDay: '', from: -Infinity, ...rulesOf(0) },
    ...past.map(({ untilDay, until }, index) => Object.assign({ firstDay: untilDay, from: until }, rulesOf(index + 1))),
  ];
  for (const firstDay of new Set(changes.map((change) => change.firstDay)))
    calendar.push({ firstDay, from: productionDay(calendar, firstDay).from, ...rulesOn(firstDay) });
  return calendar;
}

/** This production day, or the next if the date is already that day's, as in a night shift after midnight. */
export function firstChangeableDay(calendar: Calendar, now: number, timeZone: string) {
  const today = productionDayAt(calendar, now);
  return formatDate(now, timeZone) > today.day ? productionDay(calendar, addDays(today.day, 1)) : today;
}

async function hasWorkBefore(db: Db, { day, from }: { day: string; from: number }) {
  const reported = db.selectFrom('outputReport').select('id').where('day', '<', day);
  const planned = db.selectFrom('productionPlan').select('id').where('startAt', '<', from);
  return !!((await reported.limit(1).executeTakeFirst()) ?? (await planned.limit(1).executeTakeFirst()));
}

/** Stores the shifts and the time zone that hold just before a day. */
async function keepUntil({ tx }: Work, calendar: Calendar, day: string) {
  const until = productionDay(calendar, day).from;
  const { shifts, timeZone } = periodAt(calendar, until - 1);
  await tx
    .insertInto('pastCalendar')
    .values({ untilDay: day, until, timeZone, shifts: JSON.stringify(shifts) })
    .onConflict((conflict) => conflict.column('untilDay').doNothing())
    .execute();
}

/**
 * Call it before a shift or the time zone changes. The change then applies from the `firstChangeableDay`. A factory with
 * no earlier plan or output is still being set up, so there it applies to earlier days too.
 */
export async function keepPastDays(work: Work, nextTimeZone = work.settings.timeZone) {
  const { tx, now } = work;
  const calendar = await calendarOf(work);
  const first = firstChangeableDay(calendar, now, nextTimeZone);

  const due = tx.selectFrom('shiftChange').selectAll().where('firstDay', '<=', first.day).orderBy('firstDay');
  for (const { id, shiftId, firstDay, startTime, endTime, enabled } of await due.execute()) {
    await keepUntil(work, calendar, firstDay);
    await tx.updateTable('shift').set({ startTime, endTime, enabled }).where('id', '=', shiftId).execute();
    await tx.deleteFrom('shiftChange').where('id', '=', id).execute();
  }

  if (!(await hasWorkBefore(tx, first))) return;
  // A later row was made under a clock that ran ahead, and would hold this change back until then.
  await tx.deleteFrom('pastCalendar').where('untilDay', '>', first.day).execute();
  await keepUntil(work, calendar, first.day);
}

/** After a wrong clock. Otherwise the shifts, weeks and days that were replaced would go on applying until the wrong date. */
export async function redateCalendar(work: Work, { trueTime }: TimeMap) {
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

  const today = firstChangeableDay(await calendarOf(work), now, work.settings.timeZone).day;
  for (const column of ['enteredOn', 'removedOn'] as const)
    await tx.updateTable('calendarDay').set(column, today).where(column, '>', today).execute();
  await tx
    .updateTable('workWeek')
    .set({ firstDay: today, enteredOn: today })
    .where('enteredOn', '>', today)
    .whereRef('firstDay', '=', 'enteredOn')
    .execute();
}
