export const orderPages = {
  'production/parts/index': () => import('../parts/PartsPage'),
  'production/workOrders/index': () => import('./PartRequestsPage'),
  'production/workOrders/waiting': () => import('./WaitingPage'),
  'production/orders/index': () => import('./OrdersPage'),
  'production/orders/detail': () => import('./OrderPage'),
};
