export const storesPages = {
  'crib/plans/index': () => import('./FillsPage'),
  'crib/refill/index': () => import('./RefillPage'),
  'crib/storerooms/index': () => import('./StoreroomsPage'),
  'crib/stores/index': () => import('./StoresPage'),
};
