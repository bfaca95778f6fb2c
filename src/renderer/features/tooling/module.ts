import { page, type Module } from '@renderer/kit/module';

const pages = {
  cost: page('crib/cost/index', '/reports/cost', 'cutter:cost:list', () => import('./cost/CostPage')),
  trace: page(
    'production/trace/index',
    '/production/trace',
    'production:trace:view',
    () => import('./trace/TracePage'),
  ),
};

declare module '@renderer/kit/module' {
  interface ModulePages {
    tooling: typeof pages;
  }
}

export const tooling: Module = {
  pages,
  extensions: {
    productSections: async () => (await import('./cost/ProductCost')).ProductCost,
    machineFigures: async () => (await import('./cost/MonthlyCost')).MachineCostFigures,
    machineSections: async () => (await import('./cost/MonthlyCost')).MachineCost,
    personFigures: async () => (await import('./cost/MonthlyCost')).PersonCostFigures,
    personSections: async () => (await import('./cost/MonthlyCost')).PersonCost,
    orderPanels: async () => (await import('./cost/ToolCost')).ToolCost,
  },
};
