import { page, type Module } from '@renderer/kit/module';

const pages = {
  calls: page(
    'production/calls/index',
    '/reports/machines/calls',
    'production:call:list',
    () => import('./calls/CallsPage'),
  ),
  goods: page('production/goods/index', '/production/goods', 'production:goods:list', () => import('./lots/GoodsPage')),
  machineDays: page(
    'production/machineDays/index',
    '/reports/machines/days',
    'production:oee:list',
    () => import('./oee/DaysPage'),
  ),
  machineStops: page(
    'production/machineStops/index',
    '/reports/machines/stops',
    'production:oee:list',
    () => import('./oee/StopsPage'),
  ),
  oee: page('production/oee/index', '/reports/machines', 'production:oee:list', () => import('./oee/OeePage')),
  output: page(
    'production/output/index',
    '/production/output',
    'production:output:list',
    () => import('./output/OutputPage'),
  ),
  outsourced: page(
    'production/outsourced/index',
    '/production/outsourced',
    'production:outsource:list',
    () => import('./outsourcing/OutsourcedPage'),
  ),
  partRequests: page(
    'production/workOrders/index',
    '/production/workOrders',
    'workorder:workorder:list',
    () => import('./part-requests/PartRequestsPage'),
  ),
  parts: page('production/parts/index', '/catalogue/parts', 'production:part:list', () => import('./parts/PartsPage')),
  plans: page(
    'production/plans/index',
    '/production/plans',
    'production:plan:list',
    () => import('./timeline/PlansPage'),
  ),
  productionOrder: page(
    'production/orders/detail',
    '/production/order/detail/:id',
    'production:order:list',
    () => import('./orders/OrderPage'),
  ),
  productionOrders: page(
    'production/orders/index',
    '/production/order/order',
    'production:order:list',
    () => import('./orders/OrdersPage'),
  ),
  quality: page(
    'production/quality/index',
    '/production/quality/addQuality',
    'production:addQuality:list',
    () => import('./lots/QualityPage'),
  ),
  stockIn: page(
    'production/stock/index',
    '/production/stock/addStock',
    'production:addStock:list',
    () => import('./lots/StockInPage'),
  ),
  toAccept: page(
    'production/workOrders/waiting',
    '/workorder/workorder/wait',
    'workorder:wait:list',
    () => import('./part-requests/WaitingPage'),
  ),
};

declare module '@renderer/kit/module' {
  interface RecordKinds {
    order: true;
  }
  interface ModulePages {
    production: typeof pages;
  }
}

const dispatchesMatching = (keyword: string) => ({ to: 'outsourced', filters: { view: 'all', keyword } }) as const;

export const production: Module = {
  pages,
  found: {
    dispatchNote: { one: ({ code }) => dispatchesMatching(code), all: dispatchesMatching },
    order: { all: (keyword) => ({ to: 'productionOrders', filters: { keyword } }) },
    partRequest: { one: ({ code }) => ({ to: 'partRequests', filters: { code } }) },
  },
  records: { order: { to: 'productionOrder', roles: ['order'] } },
  extensions: {
    downtimePreview: async () => (await import('./schedule/of-downtime')).downtimePreview,
    machineFigures: async () => (await import('./work/of-machine')).MachineFigures,
    machineSections: async () => (await import('./work/of-machine')).MachineSections,
    personFigures: async () => (await import('./work/of-person')).PersonFigures,
    personSections: async () => (await import('./work/of-person')).PersonSections,
  },
  staticRoutes: {
    toAccept: 'toAccept',
    productionOrders: 'productionOrders',
    productionOrder: 'productionOrder',
    quality: 'toInspect',
    stockIn: 'toStockIn',
  },
};
