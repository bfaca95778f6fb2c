export const productionPlanPages = {
  'production/plans/index': () => import('./PlansPage'),
  'production/output/index': () => import('./OutputPage'),
};
