import { machineHeading } from '@shared/plant/machines';
import { page, type Module } from '@renderer/kit/module';

const pages = {
  machine: page('crib/machines/detail', '/catalogue/machine/:id', 'signedIn', () => import('./MachinePage')),
  machines: page('crib/machines/index', '/catalogue/machines', 'cutter:machine:list', () => import('./MachinesPage')),
  calendar: page(
    'plant/calendar/index',
    '/catalogue/calendar',
    'cutter:calendar:list',
    () => import('./calendar/CalendarPage'),
  ),
  downtime: page(
    'plant/downtime/index',
    '/catalogue/downtime',
    'cutter:downtime:list',
    () => import('./downtime/DowntimePage'),
  ),
  machineStates: page(
    'plant/states/index',
    '/catalogue/machine-states',
    'cutter:downtime:list',
    () => import('./states/StatesPage'),
  ),
  shifts: page('crib/shifts/index', '/catalogue/shifts', 'cutter:shift:list', () => import('./ShiftsPage')),
};

declare module '@renderer/kit/module' {
  interface RecordKinds {
    machine: true;
  }
  interface ModulePages {
    plant: typeof pages;
  }
}

export const plant: Module = {
  pages,
  found: { machine: { all: (keyword) => ({ to: 'machines', filters: { keyword } }) } },
  staticRoutes: { machine: 'machine', machineStates: 'machineStates' },
  records: { machine: { to: 'machine', permission: machineHeading.permission, roles: ['machine'] } },
};
