export const cabinetLinkPages = {
  'crib/cabinetEvents/index': () => import('./CabinetLogPage'),
  'crib/discrepancies/index': () => import('./DiscrepanciesPage'),
};
