export const lotPages = {
  'production/quality/index': () => import('./QualityPage'),
  'production/stock/index': () => import('./StockInPage'),
  'production/goods/index': () => import('./GoodsPage'),
  'production/trace/index': () => import('@renderer/features/tooling/trace/TracePage'),
};
