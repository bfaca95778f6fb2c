export const plantPages = {
  'crib/machines/index': () => import('./MachinesPage'),
  'crib/shifts/index': () => import('./ShiftsPage'),
};
