export const linkPages = {
  'crib/cabinetEvents/index': () => import('./CabinetLogPage'),
  'crib/discrepancies/index': () => import('./DiscrepanciesPage'),
};
