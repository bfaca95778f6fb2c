// A month of the factory's or a machine's calendar: each day's hours, and why.
import type { Parsed } from '@shared/core/api/route';
import { hour } from '@shared/core/time';
import { daysBetween, workCalendar } from '@shared/plant/calendar';
import { addDays, periodOn, productionDay, productionDayAt } from '@shared/plant/production-day';
import { everyWeekday, lengthOutside, weekdayOf, weekOn, workingDay } from '@shared/plant/working-time';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { naturally } from '@server/core/db/text-search';
import { read } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { calendarOf, firstChangeableDay } from './calendar';
import { downUntil } from './down-machines';
import { shiftMonth } from './months';
import { workRulesOf } from './work-calendar';

/** From the Monday on or before the month's first day to the Sunday on or after its last. */
function weeksAround(month: string) {
  const [first, last] = [`${month}-01`, addDays(`${shiftMonth(month, 1)}-01`, -1)];
  return [addDays(first, 1 - weekdayOf(first)), addDays(last, 7 - weekdayOf(last))] as const;
}

async function monthOf(reading: Reading, input: Parsed<typeof workCalendar.month>) {
  const { db, scope, settings, now } = reading;
  const machineId = input.machineId ?? null;
  if (machineId !== null) scope.require(found(await findRow(db, 'machine', machineId)));
  const calendar = await calendarOf(reading);
  const today = productionDayAt(calendar, now).day;
  const month = (input.day ?? today).slice(0, 7);
  const [firstDay, lastDay] = weeksAround(month);
  const rules = await workRulesOf(reading, Date.parse(firstDay));

  const machines = await db
    .selectFrom('machine')
    .select(['id', 'name'])
    .where((eb) => scope.filter(eb.ref('orgId')))
    .orderBy((eb) => naturally(eb.ref('code')))
    .orderBy('id')
    .execute();
  const others = machineId === null ? machines : [];
  const downtimes = await db
    .selectFrom('downtime')
    .innerJoin('machine', 'machine.id', 'downtime.machineId')
    .select(['machine.name', 'reason', 'startAt as from', downUntil(now).as('until')])
    .where((eb) => (machineId === null ? scope.filter(eb.ref('orgId')) : eb('machineId', '=', machineId)))
    .where('startAt', '<', productionDay(calendar, addDays(lastDay, 1)).until)
    .where(downUntil(now), '>', productionDay(calendar, firstDay).from)
    .orderBy('startAt')
    .orderBy('downtime.id')
    .execute();

  function described(day: string) {
    const { kind, entry, shifts, overtime, spans } = workingDay(rules, machineId, day);
    const hasEntry = (id: number) =>
      !!rules.entries.get(day)?.some((one) => one.machineId === id && one.removedOn === null);
    const { from, until } = productionDay(calendar, day);
    return {
      day,
      kind,
      hours: Number((lengthOutside(spans, machineId === null ? [] : downtimes) / hour).toFixed(2)),
      note: entry?.note ?? '',
      shifts: shifts.map(({ name }) => name),
      overtime,
      machines: others.filter(({ id }) => hasEntry(id)).map(({ name }) => name),
      downtimes: downtimes
        .filter((down) => down.from < until && down.until > from)
        .map(({ name, reason }) => (machineId === null ? `${name} · ${reason}` : reason)),
    };
  }

  const first = firstChangeableDay(calendar, now, settings.timeZone).day;
  const factoryWeekdays = weekOn(rules.weeks, null, first)?.weekdays ?? everyWeekday;
  function weeksFromNow(id: number | null) {
    const { weekdays = null, shiftIds = null } = weekOn(rules.weeks, id, first) ?? {};
    const coming = rules.weeks.filter((week) => week.machineId === id && week.firstDay > first);
    return [{ id: null, firstDay: first, weekdays, shiftIds }, ...coming];
  }
  const periods = [periodOn(calendar, first), ...calendar.filter((period) => period.firstDay > first)];
  const shifts = new Map(periods.flatMap((period) => period.shifts).map(({ id = 0, name }) => [id, { id, name }]));
  return {
    today,
    month,
    days: Array.from({ length: daysBetween(firstDay, lastDay) }, (_, index) => described(addDays(firstDay, index))),
    weeks: weeksFromNow(machineId),
    factoryWeekdays,
    shifts: [...shifts.values()],
    ownWeeks: others.filter(({ id }) => weeksFromNow(id).some((week) => week.weekdays ?? week.shiftIds)),
  };
}

export const calendarMonthEndpoint = read(workCalendar.month, monthOf);
