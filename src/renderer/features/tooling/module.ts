import { page, type Module } from '@renderer/kit/module';

const pages = {
  toolsDue: page('crib/due/index', '/cutlerycabinet/due', 'cutter:due:list', () => import('./due/DuePage')),
  cost: page('crib/cost/index', '/reports/cost', 'cutter:cost:list', () => import('./cost/CostPage')),
  pieceCost: page(
    'tooling/pieceCost/index',
    '/reports/cost/perPiece',
    'cutter:cost:list',
    () => import('./cost/PieceCostPage'),
  ),
  comparison: page(
    'tooling/comparison/index',
    '/reports/cost/compare',
    'cutter:cost:list',
    () => import('./cost/comparison/ComparisonPage'),
  ),
  toolLife: page('tooling/life/index', '/reports/cost/life', 'cutter:cost:list', () => import('./life/LifePage')),
  jobsStarting: page(
    'tooling/kits/index',
    '/cutlerycabinet/kits',
    'cutter:kit:list',
    () => import('./kits/StartingPage'),
  ),
  toolsDueBack: page(
    'tooling/dueBack/index',
    '/cutlerycabinet/dueBack',
    'cutter:kit:list',
    () => import('./kits/DueBackPage'),
  ),
  toolLists: page(
    'tooling/lists/index',
    '/catalogue/toolLists',
    'cutter:toolList:list',
    () => import('./lists/ToolListsPage'),
  ),
  toolShortages: page(
    'tooling/shortages/index',
    '/stock/shortages',
    'cutter:shortage:list',
    () => import('./need/ShortagesPage'),
  ),
  limits: page(
    'tooling/limits/index',
    '/cutlerycabinet/limits',
    'cutter:limit:list',
    () => import('./limits/LimitsPage'),
  ),
  limitLog: page(
    'tooling/limitLog/index',
    '/cutlerycabinet/limitLog',
    'cutter:limitLog:list',
    () => import('./limits/LimitLogPage'),
  ),
  unassigned: page(
    'tooling/charges/index',
    '/reports/cost/unassigned',
    'cutter:cost:list',
    () => import('./charges/ChargesPage'),
  ),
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

const matching = (keyword: string) => ({ to: 'trace', filters: { keyword } }) as const;

export const tooling: Module = {
  pages,
  found: {
    lot: { one: ({ code }) => ({ to: 'trace', filters: { lot: code } }), all: matching },
    shipment: { one: ({ code }) => ({ to: 'trace', filters: { deliveryNote: code } }), all: matching },
  },
  extensions: {
    productSections: async () => (await import('./life/ProductLife')).ProductCostAndLife,
    productSetUp: async () => (await import('./lists/elsewhere')).ProductLists,
    partMarks: async () => (await import('./lists/elsewhere')).PartMark,
    partActions: async () => (await import('./lists/elsewhere')).partActions,
    partFormNotes: async () => (await import('./lists/elsewhere')).ListsAtStake,
    orderLeftovers: async () => (await import('./kits/due-back')).OrderToolsOut,
    aboveOwnPlans: async () => (await import('./kits/due-back')).OwnToolsOut,
    jobPapers: async () => (await import('./lists/elsewhere')).JobTools,
    machineFigures: async () => (await import('./cost/MonthlyCost')).MachineCostFigures,
    machineSections: async () => (await import('./MachineSections')).MachineSections,
    personFigures: async () => (await import('./cost/MonthlyCost')).PersonCostFigures,
    personSections: async () => (await import('./PersonSections')).PersonSections,
    orderOutlook: async () => (await import('./need/OrderNeed')).OrderNeed,
    productDemand: async () => (await import('./need/ProductNeed')).ProductNeed,
    orderPanels: async () => (await import('./cost/ToolCost')).ToolCost,
  },
};
