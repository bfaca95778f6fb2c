import { disabled, joined, note, org, type RestoreRules } from '@server/system/backups/restore-rules';

export const restore: RestoreRules = {
  sort: 50,
  records: [
    {
      table: 'machine',
      what: 'machine.title',
      subject: joined('it.code', 'it.name'),
      fields: { 'machine.field.model': 'it.model', ...org, ...note, ...disabled },
    },
    {
      table: 'shift',
      what: 'shift.title',
      subject: 'it.name',
      fields: { 'shift.field.startTime': 'it.startTime', 'shift.field.endTime': 'it.endTime', ...note, ...disabled },
    },
  ],
};
