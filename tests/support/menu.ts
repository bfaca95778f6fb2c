// The built-in menu in English, written out so that tests hold the product against it.

/** Groups, their entries, and each entry's views with their addresses. The first entry has no group. */
const wholeMenu: Record<string, Record<string, Record<string, string>>> = {
  '': { Overview: { Overview: '/index', 'Production board': '/kanban/main', 'Wall screen': '/kanban/bigScreen' } },
  Production: {
    Orders: {
      'Part work orders': '/production/workOrders',
      'Waiting to accept': '/workorder/workorder/wait',
      'Production orders': '/production/order/order',
      Outsourced: '/production/outsourced',
    },
    Schedule: { Schedule: '/production/plans' },
    Output: { Output: '/production/output' },
    Quality: { Quality: '/production/quality/addQuality' },
    'Finished goods': { 'Stock-in': '/production/stock/addStock', 'Finished goods': '/production/goods' },
    'Lot trace': { 'Lot trace': '/production/trace' },
  },
  'Tool crib': {
    Dashboard: { Dashboard: '/cutlerycabinet/index' },
    Counter: {
      Counter: '/cutlerycabinet/counter',
      'Jobs about to start': '/cutlerycabinet/kits',
      'Tools due': '/cutlerycabinet/due',
      'To come back': '/cutlerycabinet/dueBack',
    },
    Cabinets: {
      'Slot grid': '/cutlerycabinet/slots',
      'Stock by slot': '/stock/inventory',
      'Cabinet orders': '/cutlerycabinet/workOrders',
      'Cabinet log': '/monitor/cabinetEvents',
    },
    'Tools out': {
      'Tools in use': '/cutlerycabinet/holdings',
      'Parked tools': '/tools/storage',
      'Tool records': '/tools/records',
    },
    Returns: { 'Returned tools': '/tools/returns', Regrinding: '/tools/regrinding', Scrap: '/tools/scrap' },
    Approvals: {
      Approvals: '/cutlerycabinet/approvals',
      Limits: '/cutlerycabinet/limits',
      'Limit log': '/cutlerycabinet/limitLog',
    },
    Alarms: { Alarms: '/cutlerycabinet/alarms' },
  },
  Stock: {
    'On hand': {
      'Stock by product': '/stock/products',
      'Storeroom stock': '/stock/stores',
      'Tool board': '/reports/toolBoard',
    },
    Refill: { 'Refill proposal': '/stock/refill', 'Planned fills': '/stock/plans' },
    Buying: {
      'What to buy': '/stock/purchase',
      'Tool shortages': '/stock/shortages',
      'Purchase orders': '/stock/purchaseOrders',
      Receipts: '/stock/receipts',
      Consignment: '/stock/consignment',
      Statements: '/stock/supplierStatements',
      'Lying still': '/stock/still',
      'Better minimums': '/stock/levels',
    },
    Counts: { 'Stock counts': '/stock/counts', Discrepancies: '/stock/discrepancies' },
    Ledger: { Ledger: '/stock/ledger', 'Stock check': '/stock/check' },
  },
  Reports: {
    'Tool cost and life': {
      'Tool cost': '/reports/cost',
      'Cost per piece': '/reports/cost/perPiece',
      'Tool life': '/reports/cost/life',
      'Compare tools': '/reports/cost/compare',
      'Unassigned takes': '/reports/cost/unassigned',
    },
    Machines: {
      OEE: '/reports/machines',
      'Day by day': '/reports/machines/days',
      Stops: '/reports/machines/stops',
      'Calls for help': '/reports/machines/calls',
    },
    'Month end': { 'Month end': '/reports/statement' },
  },
  'Set-up': {
    Products: { Products: '/catalogue/products', Categories: '/catalogue/categories', Brands: '/catalogue/brands' },
    Suppliers: { Suppliers: '/catalogue/suppliers', Prices: '/catalogue/prices' },
    Parts: { Parts: '/catalogue/parts', 'Tool lists': '/catalogue/toolLists' },
    Machines: { Machines: '/catalogue/machines' },
    Places: { Storerooms: '/catalogue/storerooms', Cabinets: '/catalogue/cabinets' },
    Calendar: { 'Working days': '/catalogue/calendar', Shifts: '/catalogue/shifts', Downtime: '/catalogue/downtime' },
  },
  Administration: {
    People: { Users: '/system/user', Organizations: '/system/dept' },
    Roles: { Roles: '/system/role' },
    Messages: { Messages: '/system/messages', 'Delivery log': '/monitor/deliveries' },
    'Paired devices': { 'Paired devices': '/kanban/devices' },
    Backups: { Backups: '/system/backup' },
    Settings: {
      Parameters: '/system/config',
      'Numbering rules': '/system/syscode',
      Dictionaries: '/system/dict',
      'API keys': '/system/apiKeys',
    },
    Advanced: {
      Menus: '/system/menu',
      'Table definitions': '/system/tables',
      'Scheduled jobs': '/monitor/job',
      'Online users': '/monitor/online',
      'Operation log': '/monitor/operlog',
      'Sign-in log': '/monitor/logininfor',
    },
  },
};

export const menuPages = Object.entries(wholeMenu).flatMap(([group, entries]) =>
  Object.entries(entries).flatMap(([entry, views]) =>
    Object.entries(views).map(([title, address]) => ({ group, entry, title, address, siblings: Object.values(views) })),
  ),
);
