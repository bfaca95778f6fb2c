import { page, type Module } from '@renderer/kit/module';
import { portalPages } from './portal/pages';

const pages = {
  ...portalPages,
  receipts: page(
    'purchasing/receipts/index',
    '/stock/receipts',
    'cutter:movement:list',
    () => import('./receipts/ReceiptsPage'),
  ),
  stillStock: page(
    'purchasing/still/index',
    '/stock/still',
    'cutter:inventory:list',
    () => import('./still/StillPage'),
  ),
  betterLevels: page(
    'purchasing/levels/index',
    '/stock/levels',
    'cutter:purchase:list',
    () => import('./levels/LevelsPage'),
  ),
};

declare module '@renderer/kit/module' {
  interface ModulePages {
    purchasing: typeof pages;
  }
}

export const purchasing: Module = {
  pages,
};
