import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { flag, optionalText, rowId, rule, text, timeOfDay } from '../core/api/values';

const { resource } = contractsOf('shift');

export const shifts = resource({
  name: 'shift',
  base: '/cutter-tool/shift',
  permissions: 'cutter:shift',
  scope: 'factory',
  watches: ['shift'],
  row: z.object({
    id: rowId,
    name: z.string(),
    startTime: z.string(),
    endTime: z.string(),
    hours: z.number(),
    overnight: flag,
    note: z.string(),
    enabled: flag,
    version: z.int(),
  }),
  form: z
    .object({
      name: text(30),
      startTime: timeOfDay.refine((time) => time !== '24:00', rule('shift.error.startsAtDayEnd')),
      endTime: timeOfDay,
      note: optionalText(200),
      enabled: flag.prefault(true),
    })
    .refine((form) => form.startTime !== form.endTime, rule('shift.error.noLength', { field: 'endTime' })),
  columns: (col) => [
    col.text('name', { search: true, width: 160 }),
    col.text('startTime', { width: 100 }),
    col.text('endTime', { width: 100 }),
    col.number('hours', { computed: true }),
    col.flag('overnight', { computed: true }),
    col.text('note', { width: 220 }),
    col.flag('enabled', { search: true }),
  ],
});
