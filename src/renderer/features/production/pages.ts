export const productionPages = {
  'production/goods/index': () => import('./lots/GoodsPage'),
  'production/orders/detail': () => import('./orders/OrderPage'),
  'production/orders/index': () => import('./orders/OrdersPage'),
  'production/output/index': () => import('./plans/OutputPage'),
  'production/parts/index': () => import('./parts/PartsPage'),
  'production/plans/index': () => import('./plans/PlansPage'),
  'production/quality/index': () => import('./lots/QualityPage'),
  'production/stock/index': () => import('./lots/StockInPage'),
  'production/workOrders/index': () => import('./orders/PartRequestsPage'),
  'production/workOrders/waiting': () => import('./orders/WaitingPage'),
};
