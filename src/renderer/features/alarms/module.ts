import { page, type Module } from '@renderer/kit/module';

const pages = {
  alarms: page('crib/alarms/index', '/cutlerycabinet/alarms', 'cutter:alarm:list', () => import('./AlarmsPage')),
  deliveries: page(
    'crib/deliveries/index',
    '/monitor/deliveries',
    'cutter:delivery:list',
    () => import('./DeliveriesPage'),
  ),
  messages: page('crib/messages/index', '/system/messages', 'cutter:recipient:list', () => import('./MessagesPage')),
};

declare module '@renderer/kit/module' {
  interface ModulePages {
    alarms: typeof pages;
  }
}

export const alarms: Module = { pages };
