export const cabinetPages = {
  'crib/cabinets/index': () => import('./CabinetsPage'),
  'crib/inventory/index': () => import('@renderer/features/crib/slots/InventoryPage'),
  'crib/slots/index': () => import('@renderer/features/crib/slots/SlotsPage'),
};
