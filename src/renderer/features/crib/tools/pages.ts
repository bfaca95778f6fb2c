export const toolPages = {
  'crib/holdings/index': () => import('./HoldingsPage'),
};
