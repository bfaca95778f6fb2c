export const workOrderPages = {
  'crib/workOrders/index': () => import('./CabinetOrdersPage'),
};
