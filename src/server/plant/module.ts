import { sql } from 'kysely';
import { resourceActions, type Names } from '@shared/core/permissions';
import { faultReason, stopReasons } from '@shared/plant/machine-states';
import type { Module } from '@server/core/module';
import { page } from '@server/system/declarations';
import { keepPastDays, redateCalendar } from './calendar';
import { dayEndpoints } from './calendar-days';
import { calendarMonthEndpoint } from './calendar-month';
import { closeMonths, storeEndedMonths, redateMonths } from './closing';
import { downtimeEndpoints, redateBreakdowns } from './downtime';
import { machineFinder, workshopOfMachine } from './find';
import { machineGroupEndpoints } from './machine-groups';
import { machineImportEndpoints } from './machine-import';
import { machineEndpoints } from './machines';
import { monthEndpoints } from './month-endpoints';
import { restore } from './restore';
import { shiftEndpoints } from './shifts';
import { machineStateEndpoints } from './states/endpoints';
import { redateStates } from './states/state-log';
import { weekEndpoints } from './work-weeks';

const names = {
  permissions: {
    'cutter:calendar': ['list', 'edit', 'export'],
    'cutter:downtime': resourceActions,
    'cutter:machine': [...resourceActions, 'import'],
    'cutter:shift': resourceActions,
  },
  topics: ['machine', 'month', 'shift'],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    plant: typeof names;
  }
}

const stops = [
  'toolChange',
  'material',
  'tool',
  'inspection',
  'adjusting',
  'cleaning',
  'break',
  faultReason,
  'other',
] as const;

export const plant: Module = {
  ...names,
  endpoints: [
    ...monthEndpoints,
    ...machineImportEndpoints,
    ...machineEndpoints,
    ...machineGroupEndpoints,
    ...shiftEndpoints,
    calendarMonthEndpoint,
    ...dayEndpoints,
    ...weekEndpoints,
    ...downtimeEndpoints,
    ...machineStateEndpoints,
  ],
  menu: [
    page('machines', ['catalogue', 40], '/catalogue/machines', 'crib/machines/index', 'cutter:machine:list', {
      icon: 'machine',
    }),
    page('calendarDays', ['calendar', 10], '/catalogue/calendar', 'plant/calendar/index', 'cutter:calendar:list'),
    page('shifts', ['calendar', 20], '/catalogue/shifts', 'crib/shifts/index', 'cutter:shift:list'),
    page('downtime', ['calendar', 30], '/catalogue/downtime', 'plant/downtime/index', 'cutter:downtime:list'),
  ],
  grants: {
    supervisor: ['cutter:machine', 'cutter:shift', 'cutter:calendar', 'cutter:downtime'],
    planner: ['cutter:machine', 'cutter:shift', 'cutter:calendar', 'cutter:downtime'],
  },
  inheritedGrants: { 'cutter:calendar': 'cutter:shift', 'cutter:downtime': 'cutter:shift' },
  tasks: [
    { name: 'closeMonths', sort: 110, run: closeMonths, permission: 'cutter:statement:close', cron: '0 15 * * * ?' },
  ],
  times: {
    planned: [
      ['downtime', 'startAt'],
      ['downtime', 'endAt'],
      ['machineState', 'lapsesAt'],
      ['month', 'beginAt'],
      ['month', 'endAt'],
      ['pastCalendar', 'until'],
    ],
  },
  hooks: {
    async beforeTimeZoneSaved(work, from, to) {
      if (to !== from) await storeEndedMonths(work);
      await keepPastDays(work, to);
    },
    async redate(work, map) {
      await redateMonths(work, map);
      await redateCalendar(work, map);
      await redateBreakdowns(work, map);
      await redateStates(work, map);
    },
  },
  restore,
  dictionaries: { [stopReasons]: stops.map((stop) => [stop, `dictionary.stop.${stop}`]) },
  dictionaryUses: {
    [stopReasons]: {
      required: true,
      holders: (db, { value }) => db.selectFrom('machineState').select('id').where('reason', '=', value),
    },
  },
  finders: [machineFinder],
  foundFacts: [workshopOfMachine],
  scanCodes: [
    { kind: 'machine', column: ['machine', 'code'], records: sql`select id, code, name, "orgId" from machine` },
  ],
  references: [{ table: 'machine', column: 'orgId', to: 'org', refusal: 'org.error.hasMachines', sort: -20 }],
};
