export const countPages = {
  'crib/counts/index': () => import('./CountsPage'),
};
