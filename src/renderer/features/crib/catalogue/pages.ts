export const cataloguePages = {
  'crib/brands/index': () => import('./BrandsPage'),
  'crib/categories/index': () => import('./CategoriesPage'),
  'crib/machines/index': () => import('./MachinesPage'),
  'crib/products/index': () => import('./ProductsPage'),
  'crib/shifts/index': () => import('./ShiftsPage'),
};
