// What the changes to shifts, weeks and days have in common.
import { periodOn, productionDayAt } from '@shared/plant/production-day';
import { weekOn } from '@shared/plant/working-time';
import type { Work } from '@server/core/context';
import { chosenRow, findRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { coversFactory } from '@server/system/access/data-scope';
import { calendarOf, firstChangeableDay } from './calendar';
import { weeksOf } from './work-calendar';

/** A new row has nothing to lock yet, so every change locks the company's row. */
export async function lockCalendar({ tx, changed }: Work) {
  await tx.selectFrom('org').select('id').where('parentId', 'is', null).forNoKeyUpdate().execute();
  changed('shift');
}

/** The machines that a form names, or null for the whole factory if it names none. */
export async function chosenMachines({ tx, scope }: Work, machineIds: readonly number[]): Promise<(number | null)[]> {
  if (machineIds.length === 0) {
    if (await coversFactory(tx, scope)) return [null];
    throw new Refusal('calendar.error.wholeFactory', {}, { code: 403, field: 'machineIds' });
  }
  for (const id of machineIds)
    scope.require((await findRow(tx, 'machine', id)) ?? (await chosenRow(tx, 'machine', id, 'machineIds')));
  return [...machineIds];
}

/** The production day from which a change of shifts or of the week applies, and whether that is still to come. */
export async function dayOfChange(work: Work, appliesFrom: string | undefined) {
  const calendar = await calendarOf(work);
  const today = productionDayAt(calendar, work.now).day;
  if (appliesFrom && appliesFrom < today) throw new Refusal('calendar.error.past', { today }, { field: 'appliesFrom' });
  const first = firstChangeableDay(calendar, work.now, work.settings.timeZone).day;
  return appliesFrom && appliesFrom > first
    ? { firstDay: appliesFrom, isLater: true }
    : { firstDay: first, isLater: false };
}

/** Call it after a change. Refuses if a machine is left, now or later, with none of the shifts that it runs. */
export async function requireWorkingTime(work: Work) {
  const [calendar, weeks] = [await calendarOf(work), await weeksOf(work.tx)];
  const first = firstChangeableDay(calendar, work.now, work.settings.timeZone).day;
  const later = [...calendar, ...weeks].map(({ firstDay }) => firstDay).filter((day) => day > first);
  const machineIds = new Set(weeks.flatMap(({ machineId }) => machineId ?? []));
  for (const date of new Set([first, ...later.sort()]))
    for (const machineId of machineIds) {
      const runs = weekOn(weeks, machineId, date)?.shiftIds;
      if (!runs || periodOn(calendar, date).shifts.some(({ id = 0 }) => runs.includes(id))) continue;
      const { name } = found(await findRow(work.tx, 'machine', machineId));
      throw new Refusal('calendar.error.leftWithoutShift', { name, date });
    }
}
