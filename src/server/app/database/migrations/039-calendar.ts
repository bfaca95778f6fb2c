import type { Migration } from '../ddl';

export const migrate: Migration = async ({ table, index, unique, types: c }) => {
  await table('downtime', {
    ...c.editable,
    machineId: c.ref('machine'),
    kind: c.key,
    startAt: c.time,
    endAt: c.time,
    backAt: c.maybeTime,
    reason: c.key,
    actorName: c.key,
  });
  await index('downtime', 'machineId, startAt');

  /** Null is the whole factory. */
  const machineId = `${c.maybeRef('machine')} on delete cascade`;
  await table('workWeek', {
    ...c.editable,
    machineId,
    firstDay: c.key,
    weekdays: c.maybeText,
    shiftIds: c.maybeText,
    enteredOn: c.key,
  });
  await table('calendarDay', {
    ...c.editable,
    machineId,
    day: c.key,
    kind: c.key,
    startTime: c.text,
    endTime: c.text,
    note: c.text,
    enteredOn: c.key,
    removedOn: c.maybeText,
  });
  await index('calendarDay', 'day');

  await table('shiftChange', {
    ...c.editable,
    shiftId: c.partOf('shift'),
    firstDay: c.key,
    startTime: c.key,
    endTime: c.key,
    enabled: c.on,
    addsShift: c.int,
  });
  await unique('shiftChange', 'shiftId, firstDay');
};
