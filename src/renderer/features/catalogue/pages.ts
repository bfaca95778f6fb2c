export const cataloguePages = {
  'crib/brands/index': () => import('./BrandsPage'),
  'crib/categories/index': () => import('./CategoriesPage'),
  'crib/machines/index': () => import('@renderer/features/plant/MachinesPage'),
  'crib/products/index': () => import('./ProductsPage'),
  'crib/shifts/index': () => import('@renderer/features/plant/ShiftsPage'),
};
