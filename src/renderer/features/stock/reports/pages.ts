export const reportPages = {
  'crib/toolBoard/index': () => import('./ToolBoardPage'),
  'crib/cost/index': () => import('@renderer/features/tooling/cost/CostPage'),
  'crib/statement/index': () => import('./StatementPage'),
  'crib/productStock/index': () => import('./ProductStockPage'),
  'crib/purchase/index': () => import('./PurchasePage'),
};
