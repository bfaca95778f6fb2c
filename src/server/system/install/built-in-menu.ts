import type { KeysUnder } from '@shared/i18n/messages';
import type { Permission, Subject } from '@shared/permissions';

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
  {
    key: 'crib',
    path: 'cutlerycabinet',
    icon: 'cabinet',
    children: [
      page('dashboard', 'index', 'crib/dashboard/index', 'cutter:dashboard:view'),
      page('slots', 'slots', 'crib/slots/index', 'cutter:slot:list', { buttons: ['cutter:tool'] }),
      page('holdings', 'holdings', 'crib/holdings/index', 'cutter:holding:list'),
    ],
  },
  {
    key: 'stock',
    path: 'stock',
    icon: 'stock',
    children: [
      page('inventory', 'inventory', 'crib/inventory/index', 'cutter:slot:list'),
      page('ledger', 'ledger', 'crib/ledger/index', 'cutter:movement:list'),
      page('stockCheck', 'check', 'crib/stockCheck/index', 'cutter:stock:verify'),
    ],
  },
  {
    key: 'catalogue',
    path: 'catalogue',
    icon: 'tool',
    children: [
      page('products', 'products', 'crib/products/index', 'cutter:product:list'),
      page('categories', 'categories', 'crib/categories/index', 'cutter:category:list'),
      page('brands', 'brands', 'crib/brands/index', 'cutter:brand:list'),
      page('cabinets', 'cabinets', 'crib/cabinets/index', 'cutter:cabinet:list'),
    ],
  },
  {
    key: 'kanban',
    path: 'kanban',
    icon: 'monitor',
    children: [page('wall', 'bigScreen', 'boards/wall/index', 'kanban:wall:view')],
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
      page('parameters', 'config', 'system/config/index', 'system:config:list'),
      page('numbering', 'syscode', 'system/syscode/index', 'system:syscode:list'),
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
      page('operationLog', 'operlog', 'system/operlog/index', 'system:operlog:list'),
      page('signInLog', 'logininfor', 'system/logininfor/index', 'system:logininfor:list'),
    ],
  },
];
