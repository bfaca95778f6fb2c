import type { Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';
import { page } from '@server/system/declarations';
import { dashboardEndpoint } from './dashboard';
import { firstStepEndpoints } from './first-steps';
import { overviewEndpoints } from './overview';
import { statisticsEndpoint } from './statistics';
import { wallEndpoints } from './wall';

const names = {
  permissions: {
    'cutter:dashboard': ['view'],
    'kanban:board': ['view'],
    'kanban:wall': ['view', 'configure'],
    'production:overview': ['view'],
  },
  topics: ['firstSteps'],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    boards: typeof names;
  }
}

export const boards: Module = {
  ...names,
  endpoints: [dashboardEndpoint, statisticsEndpoint, ...firstStepEndpoints, ...overviewEndpoints, ...wallEndpoints],
  menu: [
    page('overview', ['home', 10], '/index', 'boards/overview/index', 'production:overview:view', { icon: 'home' }),
    page('dashboard', ['crib', 10], '/cutlerycabinet/index', 'crib/dashboard/index', 'cutter:dashboard:view', {
      icon: 'dashboard',
    }),
    page('board', ['home', 20], '/kanban/main', 'boards/main/index', 'kanban:board:view'),
    page('wall', ['home', 30], '/kanban/bigScreen', 'boards/wall/index', 'kanban:wall:view'),
  ],
  grants: {
    supervisor: ['kanban:board', 'production:overview', 'kanban:wall', 'cutter:dashboard'],
    attendant: ['cutter:dashboard', 'kanban:wall:view'],
    operator: ['production:overview', 'kanban:wall:view'],
    planner: ['kanban:board', 'production:overview', 'kanban:wall:view'],
    inspector: ['kanban:board', 'production:overview', 'kanban:wall:view'],
    storekeeper: ['kanban:board', 'production:overview', 'kanban:wall:view'],
  },
  pairedGrants: { screen: ['kanban:wall:view'] },
  // The overview comes with any part in production, which answering calls is not.
  // Without it a role's menu has no root path, and so no reminders.
  impliedPermissions: [{ permission: 'production:overview:view', by: /^(production:(?!call:)|workorder:)/ }],
};
