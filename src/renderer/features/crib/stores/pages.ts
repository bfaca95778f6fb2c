export const storesPages = {
  'crib/plans/index': () => import('./PlansPage'),
  'crib/refill/index': () => import('./RefillPage'),
  'crib/storerooms/index': () => import('./StoreroomsPage'),
  'crib/stores/index': () => import('./StoresPage'),
};
