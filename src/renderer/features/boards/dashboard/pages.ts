export const dashboardPages = {
  'crib/dashboard/index': () => import('./DashboardPage'),
};
