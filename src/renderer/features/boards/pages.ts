export const boardsPages = {
  'boards/main/index': () => import('./main/BoardPage'),
  'boards/overview/index': () => import('./overview/OverviewPage'),
  'boards/wall/index': () => import('./wall/WallPage'),
  'crib/dashboard/index': () => import('./dashboard/DashboardPage'),
};
