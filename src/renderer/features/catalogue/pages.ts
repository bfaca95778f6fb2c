export const cataloguePages = {
  'crib/brands/index': () => import('./BrandsPage'),
  'crib/categories/index': () => import('./CategoriesPage'),
  'crib/products/index': () => import('./ProductsPage'),
};
