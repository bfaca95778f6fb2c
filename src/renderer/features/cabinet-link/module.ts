import { page, type Module } from '@renderer/kit/module';

const pages = {
  cabinetEvents: page(
    'crib/cabinetEvents/index',
    '/monitor/cabinetEvents',
    'cutter:cabinetEvent:list',
    () => import('./CabinetLogPage'),
  ),
  discrepancies: page(
    'crib/discrepancies/index',
    '/stock/discrepancies',
    'cutter:discrepancy:list',
    () => import('./DiscrepanciesPage'),
  ),
};

declare module '@renderer/kit/module' {
  interface ModulePages {
    cabinetLink: typeof pages;
  }
}

export const cabinetLink: Module = {
  pages,
  extensions: {
    cabinetActions: async () => (await import('./LinkDialog')).cabinetActions,
    slotActions: async () => (await import('./LinkDialog')).slotActions,
  },
};
