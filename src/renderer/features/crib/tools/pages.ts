export const toolPages = {
  'crib/counter/index': () => import('../counter/CounterPage'),
  'crib/holdings/index': () => import('./HoldingsPage'),
  'crib/records/index': () => import('./RecordsPage'),
  'crib/storage/index': () => import('./StoragePage'),
};
