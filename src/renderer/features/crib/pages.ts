export const cribPages = {
  'crib/brands/index': () => import('./catalogue/BrandsPage'),
  'crib/cabinets/index': () => import('./cabinets/CabinetsPage'),
  'crib/categories/index': () => import('./catalogue/CategoriesPage'),
  'crib/dashboard/index': () => import('./dashboard/DashboardPage'),
  'crib/holdings/index': () => import('./tools/HoldingsPage'),
  'crib/inventory/index': () => import('./cabinets/InventoryPage'),
  'crib/ledger/index': () => import('./ledger/LedgerPage'),
  'crib/products/index': () => import('./catalogue/ProductsPage'),
  'crib/slots/index': () => import('./cabinets/SlotsPage'),
  'crib/stockCheck/index': () => import('./ledger/StockCheckPage'),
};
