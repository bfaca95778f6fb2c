import { sql } from 'kysely';
import { resourceActions, type Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';
import { page } from '@server/system/declarations';
import { keepPastDays, redateShiftChanges } from './calendar';
import { closeMonths, storeEndedMonths, redateMonths } from './closing';
import { downtimeEndpoints } from './downtime';
import { machineFinder, workshopOfMachine } from './find';
import { machineImportEndpoints } from './machine-import';
import { machineEndpoints } from './machines';
import { monthEndpoints } from './month-endpoints';
import { restore } from './restore';
import { shiftEndpoints } from './shifts';

const names = {
  permissions: {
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

export const plant: Module = {
  ...names,
  endpoints: [
    ...monthEndpoints,
    ...machineImportEndpoints,
    ...machineEndpoints,
    ...shiftEndpoints,
    ...downtimeEndpoints,
  ],
  menu: [
    page('machines', ['catalogue', 40], '/catalogue/machines', 'crib/machines/index', 'cutter:machine:list', {
      icon: 'machine',
    }),
    page('shifts', ['catalogue', 60], '/catalogue/shifts', 'crib/shifts/index', 'cutter:shift:list', {
      icon: 'job',
      buttons: ['cutter:downtime'],
    }),
  ],
  grants: {
    supervisor: ['cutter:machine', 'cutter:shift', 'cutter:downtime'],
    planner: ['cutter:machine', 'cutter:shift', 'cutter:downtime'],
  },
  inheritedGrants: { 'cutter:downtime': 'cutter:shift' },
  tasks: [
    { name: 'closeMonths', sort: 110, run: closeMonths, permission: 'cutter:statement:close', cron: '0 15 * * * ?' },
  ],
  times: {
    planned: [
      ['downtime', 'startAt'],
      ['downtime', 'endAt'],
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
      await redateShiftChanges(work, map);
    },
  },
  restore,
  finders: [machineFinder],
  foundFacts: [workshopOfMachine],
  scanCodes: [
    { kind: 'machine', column: ['machine', 'code'], records: sql`select id, code, name, "orgId" from machine` },
  ],
  references: [{ table: 'machine', column: 'orgId', to: 'org', refusal: 'org.error.hasMachines', sort: -20 }],
};
