export const ledgerPages = {
  'crib/ledger/index': () => import('./LedgerPage'),
  'crib/stockCheck/index': () => import('./StockCheckPage'),
};
