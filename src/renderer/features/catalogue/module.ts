import { page, type Module } from '@renderer/kit/module';

const pages = {
  brands: page('crib/brands/index', '/catalogue/brands', 'cutter:brand:list', () => import('./BrandsPage')),
  categories: page(
    'crib/categories/index',
    '/catalogue/categories',
    'cutter:category:list',
    () => import('./CategoriesPage'),
  ),
  products: page('crib/products/index', '/catalogue/products', 'cutter:product:list', () => import('./ProductsPage')),
  suppliers: page(
    'crib/suppliers/index',
    '/catalogue/suppliers',
    'cutter:supplier:list',
    () => import('./SuppliersPage'),
  ),
};

declare module '@renderer/kit/module' {
  interface RecordKinds {
    product: true;
  }
  interface ModulePages {
    catalogue: typeof pages;
  }
}

export const catalogue: Module = { pages, records: { product: { to: 'products', roles: ['product'] } } };
