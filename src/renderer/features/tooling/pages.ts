export const toolingPages = {
  'crib/cost/index': () => import('./cost/CostPage'),
  'production/trace/index': () => import('./trace/TracePage'),
};
