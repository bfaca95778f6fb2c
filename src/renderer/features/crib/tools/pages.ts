export const toolPages = {
  'crib/holdings/index': () => import('./HoldingsPage'),
  'crib/records/index': () => import('./RecordsPage'),
  'crib/storage/index': () => import('./StoragePage'),
};
