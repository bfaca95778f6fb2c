export const ledgerPages = {
  'crib/ledger/index': () => import('./LedgerPage'),
  'crib/stockCheck/index': () => import('@renderer/features/stock/stores/StockCheckPage'),
};
