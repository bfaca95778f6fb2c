export const stockPages = {
  'crib/cabinets/index': () => import('./cabinets/CabinetsPage'),
  'crib/plans/index': () => import('./stores/FillsPage'),
  'crib/productStock/index': () => import('./reports/ProductStockPage'),
  'crib/purchase/index': () => import('./reports/PurchasePage'),
  'crib/refill/index': () => import('./stores/RefillPage'),
  'crib/statement/index': () => import('./reports/StatementPage'),
  'crib/stockCheck/index': () => import('./stores/StockCheckPage'),
  'crib/storerooms/index': () => import('./stores/StoreroomsPage'),
  'crib/stores/index': () => import('./stores/StoresPage'),
  'crib/toolBoard/index': () => import('./reports/ToolBoardPage'),
};
