import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { date, flag, nothing, optionalText, orKept, rowId, rule, text, timeOfDay } from '../core/api/values';

const { resource, route } = contractsOf('shift');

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
      /** The production day from which the times and `enabled` hold. Left out, it is today. */
      appliesFrom: orKept(date),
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

const coming = { scope: 'factory', internal: true, path: '/cutter-tool/shift/coming' } as const;

export const comingShifts = {
  /** Each later day on which the shifts change, with all that hold from then on and those that stop. */
  list: route({
    ...coming,
    method: 'GET',
    permission: 'cutter:shift:list',
    watches: ['shift'],
    input: nothing,
    output: z.array(
      z.object({
        firstDay: date,
        shifts: z.array(shifts.get.output.omit({ hours: true, overnight: true }).extend({ changed: flag })),
      }),
    ),
  }),
  /** Takes back all the changes of one day. */
  withdraw: route({
    ...coming,
    method: 'POST',
    path: `${coming.path}/withdraw`,
    permission: 'cutter:shift:edit',
    input: z.object({ firstDay: date }),
    output: z.void(),
  }),
};
