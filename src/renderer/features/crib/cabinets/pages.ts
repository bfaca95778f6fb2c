export const cabinetPages = {
  'crib/cabinets/index': () => import('./CabinetsPage'),
  'crib/inventory/index': () => import('./InventoryPage'),
  'crib/slots/index': () => import('./SlotsPage'),
};
