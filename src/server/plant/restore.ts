import { entryKinds } from '@shared/plant/calendar';
import {
  chosen,
  disabled,
  joined,
  note,
  of,
  org,
  ticked,
  worded,
  type RestoreRules,
} from '@server/system/backups/restore-rules';

const machine = of('machine', 'it.machineId');
const times = { 'shift.field.startTime': 'it.startTime', 'shift.field.endTime': 'it.endTime' };

export const restore: RestoreRules = {
  sort: 50,
  records: [
    { table: 'machineGroup', what: 'machineGroup.title', subject: 'it.name', fields: note },
    {
      table: 'machine',
      what: 'machine.title',
      subject: joined('it.code', 'it.name'),
      fields: {
        'machine.field.model': 'it.model',
        'machine.field.hourlyRate': 'nullif(it.hourlyRate, 0) / 100.0',
        'machine.field.groupName': of('machineGroup', 'it.groupId'),
        ...org,
        ...note,
        ...disabled,
      },
    },
    {
      table: 'shift',
      what: 'shift.title',
      subject: 'it.name',
      fields: { ...times, ...note, ...disabled },
    },
    {
      table: 'shiftChange',
      what: 'shift.coming',
      subject: of('shift', 'it.shiftId'),
      fields: { 'shift.field.appliesFrom': 'it.firstDay', ...times, ...disabled },
    },
    {
      table: 'workWeek',
      what: 'calendar.week.title',
      subject: joined('it.firstDay', machine),
      fields: {
        'calendar.field.weekdays': 'it.weekdays',
        'calendar.field.shiftIds': `(select group_concat(name, ', ') from today.shift
          where instr(',' || it.shiftIds || ',', ',' || id || ','))`,
      },
    },
    {
      table: 'calendarDay',
      what: 'calendar.title',
      subject: joined('it.day', machine),
      fields: {
        ...chosen(entryKinds, 'it.kind'),
        ...times,
        ...note,
        'calendar.takenBack': ticked('it.removedOn is not null'),
      },
      added: 'it.removedOn is null',
    },
  ],
  bookings: [
    {
      table: 'downtime',
      at: 'it.startAt',
      what: `iif(it.kind = 'breakdown', ${worded('downtime.kind.breakdown')}, ${worded('downtime.title')})`,
      subject: machine,
      actorName: 'it.actorName',
      details: 'it.reason',
    },
    {
      table: 'downtime',
      changed: 'it.backAt is not null and it.backAt is not (select backAt from main.downtime where id = it.id)',
      at: 'it.backAt',
      what: worded('downtime.back'),
      subject: machine,
      details: 'it.reason',
    },
  ],
};
