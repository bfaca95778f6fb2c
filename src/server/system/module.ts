import { resourceActions, type Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';
import type { Words } from './alarms';
import { backUpDaily } from './backups/back-up';
import { backupEndpoints } from './backups/endpoints';
import { reviewSecondPlace, reviewDataPlace } from './backups/places';
import { clockEndpoints } from './clock/remedies';
import { clashEndpoints, reviewClashes } from './codes/clashes';
import { personCodes } from './codes/owners';
import { tableEndpoints } from './columns/endpoints';
import { columnSettings } from './columns/stored-choices';
import { page } from './declarations';
import { findEndpoints } from './find/endpoints';
import { peopleFinders, workshopOfPerson } from './find/people';
import { imageEndpoints } from './images';
import { jobLogEndpoints } from './jobs/job-log';
import { jobResourceEndpoints } from './jobs/jobs';
import { replanJobs } from './jobs/plan';
import { purgeExpired, purgeLog, purgePictures } from './jobs/purge';
import { onlineEndpoints } from './logs/online';
import { operationLogEndpoints } from './logs/operations';
import { signInLogEndpoints } from './logs/sign-ins';
import { numberRuleEndpoints } from './numbering/rule-endpoints';
import { numberSegmentEndpoints } from './numbering/segment-endpoints';
import { orgEndpoints } from './orgs/orgs';
import { deviceEndpoints } from './pairing/endpoints';
import { issueBadgesEndpoint } from './pairing/issue-badges';
import { restore } from './restore';
import { choiceTreeEndpoints } from './rights/choice-trees';
import { memberEndpoints } from './rights/members';
import { menuEndpoints } from './rights/menus';
import { roleEndpoints } from './rights/roles';
import { captchaEndpoint } from './session/captcha';
import { registerEndpoint } from './session/register';
import { signInEndpoints } from './session/sign-in';
import { signedInEndpoints } from './session/signed-in';
import { dictionaryEndpoints } from './settings/dictionaries';
import { parameterEndpoints } from './settings/parameters';
import { apiKeyEndpoints } from './users/api-keys';
import { userEndpoints } from './users/endpoints';
import { profileEndpoints } from './users/profile';
import { savedViewEndpoints } from './users/saved-views';

const names = {
  permissions: {
    'monitor:job': [...resourceActions, 'changeStatus'],
    'monitor:online': ['list', 'export', 'forceLogout'],
    'system:apiKey': ['list', 'export', 'add', 'remove'],
    'system:backup': ['view', 'backUp', 'configure', 'restore', 'export'],
    'system:clock': ['confirmDate'],
    'system:config': resourceActions,
    'system:dept': resourceActions,
    'system:device': ['list', 'export', 'pair', 'revoke'],
    'system:dict': resourceActions,
    'system:logininfor': ['list', 'export', 'remove', 'unlock'],
    'system:menu': resourceActions,
    'system:operlog': ['list', 'export', 'remove'],
    'system:role': resourceActions,
    'system:scanCode': ['list', 'export'],
    'system:syscode': [...resourceActions, 'assign'],
    'system:user': [...resourceActions, 'resetPwd', 'import'],
    'tool:gen': ['list', 'edit', 'export'],
  },
  topics: [
    'backup',
    'clock',
    'device',
    'dictionary',
    'job',
    'log',
    'numbering',
    'org',
    'parameter',
    'rights',
    'savedView',
    'session',
    'table',
    'user',
    'wall',
  ],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    system: typeof names;
  }
}

declare module './alarms' {
  interface AlarmFacts {
    backupFailed: { cause: Words };
    noSecondBackup: { days: number };
    dataNotLocal: { folder: string; cause: Words };
    codeClash: { found: number };
    pinsLocked: { found: number };
  }
}

export const system: Module = {
  ...names,
  endpoints: [
    ...backupEndpoints,
    ...clockEndpoints,
    ...clashEndpoints,
    ...tableEndpoints,
    ...findEndpoints,
    ...imageEndpoints,
    ...jobLogEndpoints,
    ...jobResourceEndpoints,
    ...onlineEndpoints,
    ...operationLogEndpoints,
    ...signInLogEndpoints,
    ...numberRuleEndpoints,
    ...numberSegmentEndpoints,
    ...deviceEndpoints,
    issueBadgesEndpoint,
    ...choiceTreeEndpoints,
    ...memberEndpoints,
    ...menuEndpoints,
    ...roleEndpoints,
    captchaEndpoint,
    registerEndpoint,
    ...signInEndpoints,
    ...signedInEndpoints,
    ...dictionaryEndpoints,
    ...parameterEndpoints,
    ...apiKeyEndpoints,
    ...userEndpoints,
    ...orgEndpoints,
    ...profileEndpoints,
    ...savedViewEndpoints,
  ],
  menu: [
    page('devices', ['system', 40], '/kanban/devices', 'system/device/index', 'system:device:list', {
      icon: 'monitor',
    }),
    page('users', ['people', 10], '/system/user', 'system/user/index', 'system:user:list'),
    page('roles', ['system', 20], '/system/role', 'system/role/index', 'system:role:list', { icon: 'post' }),
    page('orgs', ['people', 20], '/system/dept', 'system/dept/index', 'system:dept:list'),
    page('menus', ['advanced', 10], '/system/menu', 'system/menu/index', 'system:menu:list'),
    page('dictionaries', ['settings', 30], '/system/dict', 'system/dict/index', 'system:dict:list'),
    page('parameters', ['settings', 10], '/system/config', 'system/config/index', 'system:config:list', {
      buttons: ['system:clock'],
    }),
    page('numbering', ['settings', 20], '/system/syscode', 'system/syscode/index', 'system:syscode:list', {
      buttons: ['system:scanCode'],
    }),
    page('apiKeys', ['settings', 40], '/system/apiKeys', 'system/apiKeys/index', 'system:apiKey:list'),
    page('backups', ['system', 50], '/system/backup', 'system/backup/index', 'system:backup:view', { icon: 'backup' }),
    page('tables', ['advanced', 20], '/system/tables', 'tool/gen/index', 'tool:gen:list'),
    page('online', ['advanced', 40], '/monitor/online', 'monitor/online/index', 'monitor:online:list'),
    page('jobs', ['advanced', 30], '/monitor/job', 'monitor/job/index', 'monitor:job:list'),
    page('operationLog', ['advanced', 50], '/monitor/operlog', 'system/operlog/index', 'system:operlog:list'),
    page('signInLog', ['advanced', 60], '/monitor/logininfor', 'system/logininfor/index', 'system:logininfor:list'),
  ],
  grants: {
    supervisor: ['system:device', 'system:dept:list', 'system:dept:query', 'system:user:list', 'system:user:query'],
  },
  // The audit logs keep a month at least, so that a job cannot be used to cover tracks.
  tasks: [
    { name: 'backUp', sort: 20, run: backUpDaily, permission: 'system:backup:backUp', cron: '0 30 * * * ?' },
    { name: 'purgeExpired', sort: 40, run: purgeExpired, cron: '0 0 3 * * ?' },
    { name: 'purgePictures', sort: 50, run: purgePictures, cron: '0 10 3 ? * SUN', days: { usual: 7, least: 1 } },
    {
      name: 'purgeOperationLog',
      sort: 60,
      run: purgeLog('operationLog'),
      permission: 'system:operlog:remove',
      cron: '0 20 3 * * ?',
      days: { usual: 365, least: 30 },
    },
    {
      name: 'purgeSignInLog',
      sort: 70,
      run: purgeLog('signInLog'),
      permission: 'system:logininfor:remove',
      cron: '0 30 3 * * ?',
      days: { usual: 365, least: 30 },
    },
    {
      name: 'purgeJobLog',
      sort: 80,
      run: purgeLog('jobLog'),
      permission: 'monitor:job:remove',
      cron: '0 40 3 * * ?',
      days: { usual: 90, least: 1 },
    },
  ],
  times: { upkeep: ['device', 'jobLog', 'operationLog', 'signInLog', 'user'] },
  hooks: { redate: replanJobs, columnSettings },
  restore,
  finders: peopleFinders,
  foundFacts: [workshopOfPerson],
  scanCodes: personCodes,
  alarmReviews: [reviewClashes, reviewSecondPlace, reviewDataPlace],
  upkeepTopics: ['backup', 'job'],
  references: [
    { table: 'user', column: 'orgId', to: 'org', refusal: 'org.error.hasUsers', sort: -50 },
    { table: 'user', column: 'supplierId', to: 'supplier', refusal: 'user.error.supplierHasUsers' },
    { table: 'role', column: 'companyId', to: 'org', refusal: 'org.error.hasRoles', sort: 10 },
  ],
};
