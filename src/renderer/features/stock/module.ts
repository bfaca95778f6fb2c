import { page, type Module } from '@renderer/kit/module';

const pages = {
  cabinets: page(
    'crib/cabinets/index',
    '/catalogue/cabinets',
    'cutter:cabinet:list',
    () => import('./cabinets/CabinetsPage'),
  ),
  fills: page('crib/plans/index', '/stock/plans', 'cutter:plan:list', () => import('./fills/FillsPage')),
  productStock: page(
    'crib/productStock/index',
    '/stock/products',
    'cutter:inventory:list',
    () => import('./reports/ProductStockPage'),
  ),
  statement: page(
    'crib/statement/index',
    '/reports/statement',
    'cutter:statement:list',
    () => import('./reports/StatementPage'),
  ),
  stockCheck: page(
    'crib/stockCheck/index',
    '/stock/check',
    'cutter:stock:verify',
    () => import('./check/StockCheckPage'),
  ),
  storerooms: page(
    'crib/storerooms/index',
    '/catalogue/storerooms',
    'cutter:storeroom:list',
    () => import('./stores/StoreroomsPage'),
  ),
  stores: page('crib/stores/index', '/stock/stores', 'cutter:stores:list', () => import('./stores/StoresPage')),
  toolBoard: page(
    'crib/toolBoard/index',
    '/reports/toolBoard',
    'cutter:board:list',
    () => import('./reports/ToolBoardPage'),
  ),
};

declare module '@renderer/kit/module' {
  interface ModulePages {
    stock: typeof pages;
  }
}

export const stock: Module = {
  pages,
  found: { bin: { one: ({ code }) => ({ to: 'stores', filters: { view: 'bins', code } }) } },
  extensions: { productSetUp: async () => (await import('./stores/placing')).ProductBins },
};
