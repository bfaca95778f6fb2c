import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, date, optionalText, orKept, rowId, rule, timeOfDay, whole } from '../core/api/values';
import { day } from '../core/time';
import { machineOptions } from './machines';

const { route, list, exportOf } = contractsOf('calendar');

const base = '/cutter-tool/calendar';
const common = { scope: 'organization', internal: true } as const;
const reading = { ...common, permission: 'cutter:calendar:list', watches: ['shift', 'machine'] } as const;
const changing = { ...common, permission: 'cutter:calendar:edit', output: z.void() } as const;

export const entryKinds = choices('calendar.kind', { holiday: 'red', working: 'blue', overtime: 'orange' });

const longestRange = 366;
const mostEntries = 10_000;

export const daysBetween = (firstDay: string, lastDay: string) =>
  (Date.parse(lastDay) - Date.parse(firstDay)) / day + 1;

/** None is the whole factory. */
const machineIds = z
  .array(rowId)
  .max(200)
  .nullish()
  .transform((ids) => [...new Set(ids)]);

const days = z
  .object({ firstDay: date, lastDay: date, machineIds })
  .refine((form) => form.firstDay <= form.lastDay, rule('common.error.rangeBackwards', { field: 'lastDay' }))
  .refine(
    (form) => !(daysBetween(form.firstDay, form.lastDay) > longestRange),
    rule('calendar.error.tooLong', { field: 'lastDay', params: { days: longestRange } }),
  )
  .refine(
    (form) => !(daysBetween(form.firstDay, form.lastDay) * (form.machineIds?.length ?? 0) > mostEntries),
    rule('calendar.error.tooMany', { field: 'machineIds', params: { most: mostEntries } }),
  );

const times = z.object({ startTime: z.string(), endTime: z.string() });

const entries = list({
  ...reading,
  name: 'calendarDay',
  path: `${base}/list`,
  row: z.object({
    id: rowId,
    day: date,
    kind: entryKinds.schema,
    /** Null, with an empty name, for the whole factory. */
    machineId: rowId.nullable(),
    machineName: z.string(),
    /** Not `endTime`, which is the end of a list's period. */
    overtimeFrom: z.string(),
    overtimeUntil: z.string(),
    note: z.string(),
  }),
  columns: (col) => [
    col.date('day', { search: true }),
    col.choice('kind', entryKinds, { search: true }),
    col.text('machineName', { search: true, pick: { field: 'machineId', from: machineOptions }, width: 160 }),
    col.text('overtimeFrom', { width: 130 }),
    col.text('overtimeUntil', { width: 130 }),
    col.text('note', { width: 220 }),
  ],
});

export const workCalendar = {
  list: entries,
  export: exportOf(entries, 'cutter:calendar:export'),
  /** The whole weeks around the month of `day`, or of today, for the factory or one machine. */
  month: route({
    ...reading,
    method: 'GET',
    path: `${base}/month`,
    input: z.object({ day: date.optional(), machineId: rowId.optional() }),
    output: z.object({
      today: date,
      /** Such as `2026-10`. */
      month: z.string(),
      days: z.array(
        z.object({
          day: date,
          kind: z.enum(['usual', 'rest', 'holiday', 'working']),
          hours: z.number(),
          note: z.string(),
          shifts: z.array(z.string()),
          overtime: z.array(times.extend({ note: z.string() })),
          /** In the factory's month, the machines with an entry of their own. */
          machines: z.array(z.string()),
          /** The reasons of the machine's downtime. In the factory's month each comes with its machine's name. */
          downtimes: z.array(z.string()),
        }),
      ),
      /** The week that holds today, which has no id, and then those to come. Null follows the factory, or runs every shift. */
      weeks: z.array(
        z.object({
          id: rowId.nullable(),
          firstDay: date,
          weekdays: z.array(z.int()).nullable(),
          shiftIds: z.array(rowId).nullable(),
        }),
      ),
      factoryWeekdays: z.array(z.int()),
      /** Those that hold now or are to come. */
      shifts: z.array(z.object({ id: rowId, name: z.string() })),
      /** In the factory's month, the machines whose week differs or is going to. */
      ownWeeks: z.array(z.object({ id: rowId, name: z.string() })),
    }),
  }),
  /** Makes days holidays or working days, in place of what they were. A holiday drops their overtime. */
  mark: route({
    ...changing,
    method: 'POST',
    path: `${base}/days`,
    input: days.safeExtend({ kind: z.enum(['holiday', 'working']), note: optionalText(50) }),
  }),
  /** Adds hours to each of the days, in place of overtime that they overlap. An end before the start is on the next day. */
  overtime: route({
    ...changing,
    method: 'POST',
    path: `${base}/overtime`,
    input: days
      .safeExtend({
        startTime: timeOfDay.refine((time) => time !== '24:00', rule('calendar.error.startsAtDayEnd')),
        endTime: timeOfDay,
        note: optionalText(50),
      })
      .refine((form) => form.startTime !== form.endTime, rule('shift.error.noLength', { field: 'endTime' })),
  }),
  remove: route({ ...changing, method: 'DELETE', path: `${base}/days/:id`, input: byId }),
  /** Takes back all the entries of these days. */
  reset: route({
    ...changing,
    method: 'POST',
    path: `${base}/reset`,
    input: days,
  }),
  setWeek: route({
    ...changing,
    method: 'PUT',
    path: `${base}/week`,
    input: z
      .object({
        machineIds,
        /** 1 is Monday. Without them, machines follow the factory. */
        weekdays: z
          .array(whole(1, 7))
          .max(7)
          .refine((chosen) => chosen.length > 0, rule('calendar.error.noWeekday'))
          .nullish(),
        /** Without them, machines run every shift. */
        shiftIds: z
          .array(rowId)
          .max(100)
          .refine((chosen) => chosen.length > 0, rule('calendar.error.noShift'))
          .nullish(),
        /** Left out, it is today. */
        appliesFrom: orKept(date),
      })
      .refine(
        (form) => form.machineIds?.length > 0 || !!form.weekdays,
        rule('calendar.error.noWeekday', { field: 'weekdays' }),
      )
      .refine(
        (form) => form.machineIds?.length > 0 || !form.shiftIds,
        rule('calendar.error.factoryShifts', { field: 'shiftIds' }),
      ),
  }),
  withdrawWeek: route({ ...changing, method: 'DELETE', path: `${base}/week/:id`, input: byId }),
};
