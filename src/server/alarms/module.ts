import { resourceActions, type Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';
import type { Words } from '@server/system/alarms';
import { page } from '@server/system/declarations';
import { purgeLog } from '@server/system/jobs/purge';
import { alarmListEndpoints } from './alarms';
import { sweepAlarms, redateAlarms, followConditions } from './episodes';
import { channelEndpoints } from './messages/channels';
import { deliveryEndpoints } from './messages/deliveries';
import { inboxEndpoints } from './messages/inbox';
import { recipientEndpoints } from './messages/recipients';
import { restore } from './restore';

const names = {
  permissions: {
    'cutter:alarm': ['list', 'export', 'handle', 'confirm'],
    'cutter:channel': ['query', 'edit'],
    'cutter:delivery': ['list', 'export', 'retry'],
    'cutter:recipient': [...resourceActions, 'test'],
  },
  topics: ['alarm', 'delivery', 'message'],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    alarms: typeof names;
  }
}

declare module '@server/system/alarms' {
  interface AlarmFacts {
    channelSecret: { cause: Words };
  }
}

export const alarms: Module = {
  ...names,
  endpoints: [
    ...alarmListEndpoints,
    ...channelEndpoints,
    ...deliveryEndpoints,
    ...inboxEndpoints,
    ...recipientEndpoints,
  ],
  menu: [
    page('alarms', ['crib', 70], '/cutlerycabinet/alarms', 'crib/alarms/index', 'cutter:alarm:list', { icon: 'alarm' }),
    page('messages', ['messaging', 10], '/system/messages', 'crib/messages/index', 'cutter:recipient:list', {
      buttons: ['cutter:channel'],
    }),
    page('deliveries', ['messaging', 20], '/monitor/deliveries', 'crib/deliveries/index', 'cutter:delivery:list'),
  ],
  grants: {
    supervisor: ['cutter:alarm', 'cutter:delivery', 'cutter:recipient'],
    attendant: ['cutter:alarm'],
    storekeeper: ['cutter:alarm:list', 'cutter:alarm:handle'],
  },
  tasks: [
    { name: 'checkAlarms', sort: 30, run: sweepAlarms, permission: 'cutter:alarm:handle', cron: '0 5 * * * ?' },
    {
      name: 'purgeDeliveries',
      sort: 90,
      run: purgeLog('delivery'),
      permission: 'cutter:channel:edit',
      cron: '0 50 3 * * ?',
      days: { usual: 90, least: 7 },
    },
  ],
  times: { upkeep: ['alarm', 'delivery'] },
  restore,
  hooks: {
    setAlarms: followConditions,
    redate: redateAlarms,
  },
  upkeepTopics: ['alarm', 'delivery', 'message'],
};
