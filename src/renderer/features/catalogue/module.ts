import { productHeading } from '@shared/catalogue/product-page';
import { supplierHeading } from '@shared/catalogue/suppliers';
import { page, type Module } from '@renderer/kit/module';

const pages = {
  brands: page('crib/brands/index', '/catalogue/brands', 'cutter:brand:list', () => import('./BrandsPage')),
  categories: page(
    'crib/categories/index',
    '/catalogue/categories',
    'cutter:category:list',
    () => import('./CategoriesPage'),
  ),
  product: page('crib/products/page', '/catalogue/product/:id', 'signedIn', () => import('./product/ProductPage')),
  products: page('crib/products/index', '/catalogue/products', 'cutter:product:list', () => import('./ProductsPage')),
  supplier: page('crib/suppliers/page', '/catalogue/supplier/:id', 'signedIn', () => import('./supplier/SupplierPage')),
  supplierPrices: page(
    'crib/prices/index',
    '/catalogue/prices',
    'cutter:supplierPrice:list',
    () => import('./prices/PricesPage'),
  ),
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
    supplier: true;
  }
  interface ModulePages {
    catalogue: typeof pages;
  }
}

export const catalogue: Module = {
  pages,
  found: {
    product: { all: (keyword) => ({ to: 'products', filters: { keyword } }) },
    supplier: { all: (name) => ({ to: 'suppliers', filters: { name } }) },
  },
  staticRoutes: { product: 'product', supplier: 'supplier' },
  records: {
    product: { to: 'product', permission: productHeading.permission, roles: ['product'] },
    supplier: { to: 'supplier', permission: supplierHeading.permission, roles: ['supplier', 'consignor'] },
  },
  extensions: {
    userSuppliers: async () => (await import('@shared/catalogue/suppliers')).suppliers.options,
  },
};
