import { seeingPeople } from '@shared/system/people';
import { page, type Module } from '@renderer/kit/module';

const pages = {
  apiKeys: page('system/apiKeys/index', '/system/apiKeys', 'system:apiKey:list', () => import('./users/ApiKeysPage')),
  backups: page('system/backup/index', '/system/backup', 'system:backup:view', () => import('./backups/BackupsPage')),
  customColumns: page(
    'system/columns/index',
    '/production/equaccset',
    'signedIn',
    () => import('./columns/ColumnsPage'),
  ),
  dictionaries: page(
    'system/dict/index',
    '/system/dict',
    'system:dict:list',
    () => import('./settings/DictionariesPage'),
  ),
  dictionaryData: page(
    'system/dict/data',
    '/dict/type/data/:dictId',
    'system:dict:list',
    () => import('./settings/DictionaryDataPage'),
  ),
  jobLog: page('monitor/job/log', '/job/log', 'monitor:job:list', () => import('./jobs/JobLogPage')),
  jobs: page('monitor/job/index', '/monitor/job', 'monitor:job:list', () => import('./jobs/JobsPage')),
  menus: page('system/menu/index', '/system/menu', 'system:menu:list', () => import('./rights/MenusPage')),
  numberSegments: page(
    'system/syscode/detail',
    '/code/detl/:id',
    'system:syscode:list',
    () => import('./settings/NumberSegmentsPage'),
  ),
  numbering: page(
    'system/syscode/index',
    '/system/syscode',
    'system:syscode:list',
    () => import('./settings/NumberRulesPage'),
  ),
  online: page('monitor/online/index', '/monitor/online', 'monitor:online:list', () => import('./logs/OnlinePage')),
  operationLog: page(
    'system/operlog/index',
    '/monitor/operlog',
    'system:operlog:list',
    () => import('./logs/OperationLogPage'),
  ),
  orgs: page('system/dept/index', '/system/dept', 'system:dept:list', () => import('./users/OrgsPage')),
  pairedDevices: page(
    'system/device/index',
    '/kanban/devices',
    'system:device:list',
    () => import('./pairing/DevicesPage'),
  ),
  parameters: page(
    'system/config/index',
    '/system/config',
    'system:config:list',
    () => import('./settings/ParametersPage'),
  ),
  person: page('system/user/person', '/people/:id', 'signedIn', () => import('./users/PersonPage')),
  profile: page('account/profile', '/user/profile', 'signedIn', () => import('./account/profile/ProfilePage')),
  roles: page('system/role/index', '/system/role', 'system:role:list', () => import('./rights/RolesPage')),
  signInLog: page(
    'system/logininfor/index',
    '/monitor/logininfor',
    'system:logininfor:list',
    () => import('./logs/SignInLogPage'),
  ),
  tableDefinition: page(
    'tool/gen/editTable',
    '/gen/edit/:tableId',
    'tool:gen:edit',
    () => import('./columns/DefinitionPage'),
  ),
  tables: page('tool/gen/index', '/system/tables', 'tool:gen:list', () => import('./columns/TablesPage')),
  users: page('system/user/index', '/system/user', 'system:user:list', () => import('./users/UsersPage')),
};

declare module '@renderer/kit/module' {
  interface RecordKinds {
    person: true;
  }
  interface ModulePages {
    system: typeof pages;
  }
}

const peopleInRows = [
  'actor',
  'answerer',
  'approver',
  'auditor',
  'buyer',
  'caller',
  'closer',
  'confirmer',
  'counter',
  'creator',
  'decider',
  'foreman',
  'handler',
  'holder',
  'occupant',
  'operator',
  'originator',
  'pairer',
  'person',
  'receiver',
  'resolver',
  'returner',
];

export const system: Module = {
  pages,
  found: { person: { all: (nickName) => ({ to: 'users', filters: { nickName } }) } },
  records: { person: { to: 'person', permission: seeingPeople, roles: peopleInRows } },
  staticRoutes: {
    person: 'person',
    profile: 'profile',
    dictionaryData: 'dictionaryData',
    numberSegments: 'numberSegments',
    customColumns: 'customColumns',
    jobLog: 'jobLog',
    tableDefinition: 'tableDefinition',
  },
};
