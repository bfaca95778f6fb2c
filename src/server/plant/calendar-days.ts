// Holidays, make-up days and overtime. Each day has a row of its own, so that a part of a holiday can be taken back.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { daysBetween, workCalendar } from '@shared/plant/calendar';
import { addDays, productionDay, productionDayAt, turnOn, type ShiftTimes } from '@shared/plant/production-day';
import { lengthOutside, workingDay, type DayEntry } from '@shared/plant/working-time';
import type { Work } from '@server/core/context';
import { batches, findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found, Refusal } from '@server/core/refusal';
import { calendarOf } from './calendar';
import { chosenMachines, lockCalendar } from './calendar-changes';
import { requireOpenMonth } from './months';
import { workRulesOf } from './work-calendar';

const rows = listing(workCalendar.list, {
  query: ({ db, scope }) =>
    db
      .selectFrom('calendarDay')
      .leftJoin('machine', 'machine.id', 'calendarDay.machineId')
      .select(['calendarDay.id', 'day', 'kind', 'machineId', 'calendarDay.note'])
      .select(['startTime as overtimeFrom', 'endTime as overtimeUntil'])
      .select(sql<string>`coalesce(machine.name, '')`.as('machineName'))
      .where('removedOn', 'is', null)
      .where((eb) => eb.or([eb('machineId', 'is', null), scope.filter(eb.ref('machine.orgId'))])),
  order: ['day desc', 'id desc'],
});

/** The days and machines that a form names, with the two things that can be done to them. */
async function chosenDays(work: Work, form: { firstDay: string; lastDay: string; machineIds: number[] }) {
  const { tx, now } = work;
  const { firstDay, lastDay } = form;
  await lockCalendar(work);
  const machineIds = await chosenMachines(work, form.machineIds);
  const calendar = await calendarOf(work);
  await requireOpenMonth(work, productionDay(calendar, firstDay).from, 'firstDay');
  const today = productionDayAt(calendar, now).day;
  const days = Array.from({ length: daysBetween(firstDay, lastDay) }, (_, index) => addDays(firstDay, index));

  async function remove(isReplaced: (entry: Row<'calendarDay'>) => boolean) {
    const entries = await tx
      .selectFrom('calendarDay')
      .selectAll()
      .where((eb) => eb.between('day', firstDay, lastDay))
      .where('removedOn', 'is', null)
      .where((eb) =>
        form.machineIds.length > 0 ? eb('machineId', 'in', form.machineIds) : eb('machineId', 'is', null),
      )
      .execute();
    for (const batch of batches(entries.filter(isReplaced).map(({ id }) => id))) {
      // Earlier days spread their plans with such an entry in mind, and keep their figures by it.
      await tx
        .updateTable('calendarDay')
        .set({ removedOn: today, version: 1 })
        .where('id', 'in', batch)
        .where((eb) => eb('enteredOn', '<', today).and('day', '>=', today))
        .execute();
      await tx.deleteFrom('calendarDay').where('id', 'in', batch).where('removedOn', 'is', null).execute();
    }
  }

  async function add(entry: Pick<DayEntry, 'kind' | 'note'> & Partial<ShiftTimes>) {
    const added = machineIds.flatMap((machineId) =>
      days.map((day) => ({ ...entry, machineId, day, enteredOn: today })),
    );
    for (const batch of batches(added)) await tx.insertInto('calendarDay').values(batch).execute();
  }

  return { days, machineIds, remove, add };
}

async function mark(work: Work, { kind, note, ...form }: Parsed<typeof workCalendar.mark>) {
  const chosen = await chosenDays(work, form);
  await chosen.remove((entry) => kind === 'holiday' || entry.kind !== 'overtime');
  await chosen.add({ kind, note });
}

async function addOvertime(work: Work, { startTime, endTime, note, ...form }: Parsed<typeof workCalendar.overtime>) {
  const chosen = await chosenDays(work, form);
  const times = { startTime, endTime };
  const turn = (hours: ShiftTimes, day: string) => turnOn(hours, day, work.settings.timeZone);

  const rules = await workRulesOf(work, Date.parse(form.firstDay));
  const addsTime = (machineId: number | null, day: string) =>
    lengthOutside([turn(times, day)], workingDay(rules, machineId, day).regular) > 0;
  if (!chosen.machineIds.some((machineId) => chosen.days.some((day) => addsTime(machineId, day))))
    throw new Refusal('calendar.error.alreadyWorked', {}, { field: 'startTime' });

  await chosen.remove((entry) => {
    if (entry.kind !== 'overtime') return false;
    const [earlier, added] = [turn(entry, entry.day), turn(times, entry.day)];
    return earlier.from < added.until && added.from < earlier.until;
  });
  await chosen.add({ kind: 'overtime', ...times, note });
}

export const dayEndpoints = [
  ...rows.endpoints(workCalendar.export),
  write(workCalendar.mark, mark),
  write(workCalendar.overtime, addOvertime),
  write(workCalendar.reset, async (work, form) => (await chosenDays(work, form)).remove(() => true)),
  write(workCalendar.remove, async (work, { id }) => {
    const { day, machineId } = found(await findRow(work.tx, 'calendarDay', id));
    const chosen = await chosenDays(work, { firstDay: day, lastDay: day, machineIds: machineId ? [machineId] : [] });
    await chosen.remove((entry) => entry.id === id);
  }),
];
