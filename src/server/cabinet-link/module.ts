import type { Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';
import type { Words } from '@server/system/alarms';
import { anyCabinet } from '@server/stock/lookups';
import { page } from '@server/system/declarations';
import { openDoors } from './cabinets/doors';
import { revokeSecret } from './cabinets/linked';
import { cabinetLinkEndpoints } from './endpoints';
import { purgeCabinetLog } from './events/journal';

const names = {
  permissions: {
    'cutter:cabinetEvent': ['list', 'export'],
    'cutter:discrepancy': ['list', 'export', 'resolve'],
  },
  topics: ['cabinetEvent', 'discrepancy', 'link', 'opening'],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    cabinetLink: typeof names;
  }
}

declare module '@server/system/alarms' {
  interface AlarmFacts {
    cabinetOffline: { since: number };
    cabinetFault: { cause: Words };
  }
}

export const cabinetLink: Module = {
  ...names,
  endpoints: [...cabinetLinkEndpoints],
  menu: [
    page(
      'discrepancies',
      ['counting', 20],
      '/stock/discrepancies',
      'crib/discrepancies/index',
      'cutter:discrepancy:list',
      { listedIf: anyCabinet },
    ),
    page(
      'cabinetEvents',
      ['atCabinets', 40],
      '/monitor/cabinetEvents',
      'crib/cabinetEvents/index',
      'cutter:cabinetEvent:list',
      { listedIf: anyCabinet },
    ),
  ],
  grants: {
    supervisor: ['cutter:discrepancy', 'cutter:cabinetEvent'],
    attendant: ['cutter:discrepancy'],
  },
  tasks: [
    {
      name: 'purgeCabinetLog',
      sort: 100,
      run: purgeCabinetLog,
      permission: 'cutter:cabinet:link',
      cron: '0 0 4 * * ?',
      days: { usual: 90, least: 30 },
    },
  ],
  hooks: { afterBook: openDoors, afterMadeAuxiliary: revokeSecret },
  restore: {
    access: ['cabinetSecret'],
    review: {
      cabinets: 'select name from main.cabinet where id in (select cabinetId from main.cabinetSecret) order by id',
    },
  },
  upkeepTopics: ['link'],
};
