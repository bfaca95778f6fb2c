import { page, type Module } from '@renderer/kit/module';

const pages = {
  approvals: page(
    'crib/approvals/index',
    '/cutlerycabinet/approvals',
    'cutter:approval:list',
    () => import('./approvals/ApprovalsPage'),
  ),
  cabinetOrders: page(
    'crib/workOrders/index',
    '/cutlerycabinet/workOrders',
    'cutter:workOrder:list',
    () => import('./cabinet-orders/CabinetOrdersPage'),
  ),
  counter: page(
    'crib/counter/index',
    '/cutlerycabinet/counter',
    'cutter:counter:view',
    () => import('./counter/CounterPage'),
  ),
  counts: page('crib/counts/index', '/stock/counts', 'cutter:count:list', () => import('./counts/CountsPage')),
  holdings: page(
    'crib/holdings/index',
    '/cutlerycabinet/holdings',
    'cutter:holding:list',
    () => import('./loans/HoldingsPage'),
  ),
  inventory: page(
    'crib/inventory/index',
    '/stock/inventory',
    'cutter:slot:list',
    () => import('./slots/InventoryPage'),
  ),
  ledger: page('crib/ledger/index', '/stock/ledger', 'cutter:movement:list', () => import('./ledger/LedgerPage')),
  records: page('crib/records/index', '/tools/records', 'cutter:record:list', () => import('./ledger/RecordsPage')),
  refill: page('crib/refill/index', '/stock/refill', 'cutter:refill:list', () => import('./cabinet-orders/RefillPage')),
  regrinding: page(
    'crib/regrinding/index',
    '/tools/regrinding',
    'cutter:regrind:list',
    () => import('./returns/RegrindingPage'),
  ),
  returns: page('crib/returns/index', '/tools/returns', 'cutter:returns:list', () => import('./returns/ReturnsPage')),
  scrap: page('crib/scrap/index', '/tools/scrap', 'cutter:scrap:list', () => import('./returns/ScrapPage')),
  slots: page('crib/slots/index', '/cutlerycabinet/slots', 'cutter:slot:list', () => import('./slots/SlotsPage')),
  storage: page('crib/storage/index', '/tools/storage', 'cutter:storage:list', () => import('./loans/StoragePage')),
};

declare module '@renderer/kit/module' {
  interface ModulePages {
    crib: typeof pages;
  }
}

const onNote = (deliveryNote: string) => ({ to: 'ledger', filters: { deliveryNote } }) as const;

export const crib: Module = {
  pages,
  found: {
    slot: { one: ({ id }) => ({ to: 'slots', filters: { slotId: id } }) },
    tool: { one: ({ code }) => ({ to: 'records', filters: { code, tool: code } }) },
    cabinetOrder: { one: ({ id }) => ({ to: 'cabinetOrders', filters: { id } }) },
    receipt: { one: ({ code }) => onNote(code), all: onNote },
  },
  extensions: {
    emptyingActions: async () => (await import('./returns/collecting')).collectActions,
    inHand: async () => (await import('./loans/InHand')).inHand,
    productFigures: async () => (await import('./product/ProductFigures')).ProductFigures,
    productSections: async () => (await import('./product/ProductSections')).ProductSections,
    machineSections: async () => (await import('./holders/sections')).MachineSections,
    personHoldings: async () => (await import('./holders/Holdings')).Holdings,
    personSections: async () => (await import('./holders/sections')).PersonSections,
    pileActions: async () => (await import('./loans/IssueDialog')).pileActions,
  },
};
