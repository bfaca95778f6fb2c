import type { Parsed } from '@shared/core/api/route';
import { workCalendar } from '@shared/plant/calendar';
import type { Work } from '@server/core/context';
import { findRow, insertRow, lockRow } from '@server/core/db/rows';
import { write } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { chosenMachines, dayOfChange, lockCalendar, requireWorkingTime } from './calendar-changes';

const asList = (numbers: number[] | null | undefined) =>
  numbers ? [...new Set(numbers)].sort((a, b) => a - b).join() : null;

async function setWeek(work: Work, form: Parsed<typeof workCalendar.setWeek>) {
  const { tx } = work;
  await lockCalendar(work);
  const machineIds = await chosenMachines(work, form.machineIds);
  for (const id of form.shiftIds ?? [])
    if (!(await findRow(tx, 'shift', id))) throw new Refusal('common.error.choiceGone', {}, { field: 'shiftIds' });
  const { firstDay } = await dayOfChange(work, form.appliesFrom);
  const { firstDay: enteredOn } = await dayOfChange(work, undefined);

  const week = { firstDay, enteredOn, weekdays: asList(form.weekdays), shiftIds: asList(form.shiftIds) };
  for (const machineId of machineIds) {
    await tx
      .deleteFrom('workWeek')
      .where('firstDay', '=', firstDay)
      .where('machineId', machineId === null ? 'is' : '=', machineId)
      .execute();
    await insertRow(tx, 'workWeek', { machineId, ...week });
  }
  await requireWorkingTime(work);
}

async function withdrawWeek(work: Work, { id }: { id: number }) {
  await lockCalendar(work);
  const { machineId, firstDay } = await lockRow(work.tx, 'workWeek', id);
  await chosenMachines(work, machineId === null ? [] : [machineId]);
  if (firstDay <= (await dayOfChange(work, undefined)).firstDay) throw new Refusal('calendar.error.inForce');
  await work.tx.deleteFrom('workWeek').where('id', '=', id).execute();
  await requireWorkingTime(work);
}

export const weekEndpoints = [write(workCalendar.setWeek, setWeek), write(workCalendar.withdrawWeek, withdrawWeek)];
