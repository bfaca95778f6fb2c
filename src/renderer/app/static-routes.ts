import { wallPath } from '@shared/boards/wall-path';
import type { KeysUnder } from '@shared/core/i18n/messages';

export interface StaticRoute {
  /** Its `:name` parts are ids, and match digits only. */
  path: string;
  title: KeysUnder<'route.title'>;
  component: string;
  /** Without it the route leads to /401. */
  permission?: string;
}

const mainBoardPath = '/kanban/main';

/** The pages that may go full screen on a PC. */
export const boardPaths = [wallPath, mainBoardPath];

/** The pages that exist whatever the server's menu holds. A menu entry with the same path takes their place. */
export const staticRoutes: readonly StaticRoute[] = [
  { path: '/user/profile', title: 'profile', component: 'account/profile' },
  {
    path: '/dict/type/data/:dictId',
    title: 'dictionaryData',
    component: 'system/dict/data',
    permission: 'system:dict:list',
  },
  {
    path: '/code/detl/:id',
    title: 'numberSegments',
    component: 'system/syscode/detail',
    permission: 'system:syscode:list',
  },
  { path: '/production/equaccset', title: 'customColumns', component: 'system/columns/index' },
  { path: '/job/log', title: 'jobLog', component: 'monitor/job/log', permission: 'monitor:job:list' },
  {
    path: '/gen/edit/:tableId',
    title: 'tableDefinition',
    component: 'tool/gen/editTable',
    permission: 'tool:gen:edit',
  },
  { path: wallPath, title: 'wall', component: 'boards/wall/index', permission: 'kanban:wall:view' },
  { path: mainBoardPath, title: 'board', component: 'boards/main/index', permission: 'kanban:board:view' },
  {
    path: '/workorder/workorder/wait',
    title: 'toAccept',
    component: 'production/workOrders/waiting',
    permission: 'workorder:wait:list',
  },
  {
    path: '/production/order/order',
    title: 'productionOrders',
    component: 'production/orders/index',
    permission: 'production:order:list',
  },
  {
    path: '/production/order/detail/:id',
    title: 'productionOrder',
    component: 'production/orders/detail',
    permission: 'production:order:list',
  },
  {
    path: '/production/quality/addQuality',
    title: 'toInspect',
    component: 'production/quality/index',
    permission: 'production:addQuality:list',
  },
  {
    path: '/production/stock/addStock',
    title: 'toStockIn',
    component: 'production/stock/index',
    permission: 'production:addStock:list',
  },
];
