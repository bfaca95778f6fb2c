import type { KeysUnder } from '@shared/core/i18n/messages';
import type { Permission, Subject } from '@shared/core/permissions';

export interface MenuEntry {
  /** Also the key of its title. It never changes, since a database knows the entry by it. */
  key: KeysUnder<'menu'>;
  path: string;
  /** One of the names in the sidebar's icon table. */
  icon?: string;
  /** A name in the renderer's page registry. */
  component?: string;
  /** What opens the page. The subject's other actions become its buttons. */
  permission?: Permission;
  /** Further subjects whose actions are buttons on this page. */
  buttons?: Subject[];
  hidden?: boolean;
  children?: MenuEntry[];
}

const page = (
  key: MenuEntry['key'],
  path: string,
  component: string,
  permission: Permission,
  more?: Partial<MenuEntry>,
): MenuEntry => ({
  key,
  path,
  component,
  permission,
  ...more,
});

/** The menu that the program ships. An entry that a database lacks is added when the server starts. */
export const builtInMenu: MenuEntry[] = [
  page('overview', 'index', 'boards/overview/index', 'production:overview:view', { icon: 'home' }),
  {
    key: 'production',
    path: 'production',
    icon: 'build',
    children: [
      page('productionWorkOrders', 'workOrders', 'production/workOrders/index', 'workorder:workorder:list'),
      page('toAccept', '/workorder/workorder/wait', 'production/workOrders/waiting', 'workorder:wait:list'),
      page('productionOrders', 'order/order', 'production/orders/index', 'production:order:list'),
      page('productionPlans', 'plans', 'production/plans/index', 'production:plan:list'),
      page('output', 'output', 'production/output/index', 'production:output:list'),
      page('quality', 'quality/addQuality', 'production/quality/index', 'production:addQuality:list'),
      page('stockIn', 'stock/addStock', 'production/stock/index', 'production:addStock:list'),
      page('goods', 'goods', 'production/goods/index', 'production:goods:list'),
      page('trace', 'trace', 'production/trace/index', 'production:trace:view'),
    ],
  },
  {
    key: 'crib',
    path: 'cutlerycabinet',
    icon: 'cabinet',
    children: [
      page('dashboard', 'index', 'crib/dashboard/index', 'cutter:dashboard:view'),
      page('counter', 'counter', 'crib/counter/index', 'cutter:counter:view'),
      page('slots', 'slots', 'crib/slots/index', 'cutter:slot:list', { buttons: ['cutter:tool'] }),
      page('holdings', 'holdings', 'crib/holdings/index', 'cutter:holding:list'),
      page('workOrders', 'workOrders', 'crib/workOrders/index', 'cutter:workOrder:list'),
      page('approvals', 'approvals', 'crib/approvals/index', 'cutter:approval:list'),
      page('alarms', 'alarms', 'crib/alarms/index', 'cutter:alarm:list'),
    ],
  },
  {
    key: 'stock',
    path: 'stock',
    icon: 'stock',
    children: [
      page('inventory', 'inventory', 'crib/inventory/index', 'cutter:slot:list'),
      page('productStock', 'products', 'crib/productStock/index', 'cutter:inventory:list'),
      page('stores', 'stores', 'crib/stores/index', 'cutter:stores:list'),
      page('plans', 'plans', 'crib/plans/index', 'cutter:plan:list'),
      page('refill', 'refill', 'crib/refill/index', 'cutter:refill:list'),
      page('purchase', 'purchase', 'crib/purchase/index', 'cutter:purchase:list'),
      page('counts', 'counts', 'crib/counts/index', 'cutter:count:list'),
      page('discrepancies', 'discrepancies', 'crib/discrepancies/index', 'cutter:discrepancy:list'),
      page('ledger', 'ledger', 'crib/ledger/index', 'cutter:movement:list'),
      page('stockCheck', 'check', 'crib/stockCheck/index', 'cutter:stock:verify'),
    ],
  },
  {
    key: 'tools',
    path: 'tools',
    icon: 'tool',
    children: [
      page('records', 'records', 'crib/records/index', 'cutter:record:list'),
      page('storage', 'storage', 'crib/storage/index', 'cutter:storage:list'),
      page('returns', 'returns', 'crib/returns/index', 'cutter:returns:list'),
      page('regrinding', 'regrinding', 'crib/regrinding/index', 'cutter:regrind:list'),
      page('scrap', 'scrap', 'crib/scrap/index', 'cutter:scrap:list'),
    ],
  },
  {
    key: 'reports',
    path: 'reports',
    icon: 'chart',
    children: [
      page('toolBoard', 'toolBoard', 'crib/toolBoard/index', 'cutter:board:list'),
      page('cost', 'cost', 'crib/cost/index', 'cutter:cost:list'),
      page('statement', 'statement', 'crib/statement/index', 'cutter:statement:list'),
    ],
  },
  {
    key: 'catalogue',
    path: 'catalogue',
    icon: 'dict',
    children: [
      page('products', 'products', 'crib/products/index', 'cutter:product:list'),
      page('categories', 'categories', 'crib/categories/index', 'cutter:category:list'),
      page('brands', 'brands', 'crib/brands/index', 'cutter:brand:list'),
      page('cabinets', 'cabinets', 'crib/cabinets/index', 'cutter:cabinet:list'),
      page('storerooms', 'storerooms', 'crib/storerooms/index', 'cutter:storeroom:list'),
      page('parts', 'parts', 'production/parts/index', 'production:part:list'),
      page('machines', 'machines', 'crib/machines/index', 'cutter:machine:list'),
      page('shifts', 'shifts', 'crib/shifts/index', 'cutter:shift:list'),
    ],
  },
  {
    key: 'kanban',
    path: 'kanban',
    icon: 'monitor',
    children: [
      page('board', 'main', 'boards/main/index', 'kanban:board:view'),
      page('wall', 'bigScreen', 'boards/wall/index', 'kanban:wall:view'),
      page('devices', 'devices', 'system/device/index', 'system:device:list'),
    ],
  },
  {
    key: 'system',
    path: 'system',
    icon: 'system',
    children: [
      page('users', 'user', 'system/user/index', 'system:user:list'),
      page('roles', 'role', 'system/role/index', 'system:role:list'),
      page('orgs', 'dept', 'system/dept/index', 'system:dept:list'),
      page('menus', 'menu', 'system/menu/index', 'system:menu:list'),
      page('dictionaries', 'dict', 'system/dict/index', 'system:dict:list'),
      page('parameters', 'config', 'system/config/index', 'system:config:list', { buttons: ['system:clock'] }),
      page('numbering', 'syscode', 'system/syscode/index', 'system:syscode:list', { buttons: ['system:scanCode'] }),
      page('messages', 'messages', 'crib/messages/index', 'cutter:recipient:list', { buttons: ['cutter:channel'] }),
      page('apiKeys', 'apiKeys', 'system/apiKeys/index', 'system:apiKey:list'),
      page('backups', 'backup', 'system/backup/index', 'system:backup:view'),
      page('tables', 'tables', 'tool/gen/index', 'tool:gen:list'),
    ],
  },
  {
    key: 'monitor',
    path: 'monitor',
    icon: 'log',
    children: [
      page('online', 'online', 'monitor/online/index', 'monitor:online:list'),
      page('jobs', 'job', 'monitor/job/index', 'monitor:job:list'),
      page('deliveries', 'deliveries', 'crib/deliveries/index', 'cutter:delivery:list'),
      page('cabinetEvents', 'cabinetEvents', 'crib/cabinetEvents/index', 'cutter:cabinetEvent:list'),
      page('operationLog', 'operlog', 'system/operlog/index', 'system:operlog:list'),
      page('signInLog', 'logininfor', 'system/logininfor/index', 'system:logininfor:list'),
    ],
  },
];
