import { wallPath } from '@shared/boards/wall-path';
import { page, type Module } from '@renderer/kit/module';

const pages = {
  board: page('boards/main/index', '/kanban/main', 'kanban:board:view', () => import('./main/BoardPage')),
  dashboard: page(
    'crib/dashboard/index',
    '/cutlerycabinet/index',
    'cutter:dashboard:view',
    () => import('./dashboard/DashboardPage'),
  ),
  overview: page(
    'boards/overview/index',
    '/index',
    'production:overview:view',
    () => import('./overview/OverviewPage'),
  ),
  wall: page('boards/wall/index', wallPath, 'kanban:wall:view', () => import('./wall/WallPage')),
};

declare module '@renderer/kit/module' {
  interface ModulePages {
    boards: typeof pages;
  }
}

export const boards: Module = { pages, staticRoutes: { wall: 'wall', board: 'board' } };
