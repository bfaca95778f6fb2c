import { page, type Module } from '@renderer/kit/module';
import { portalPages } from './portal/pages';

const pages = {
  purchase: page(
    'crib/purchase/index',
    '/stock/purchase',
    'cutter:purchase:list',
    () => import('./proposal/PurchasePage'),
  ),
  purchaseOrders: page(
    'purchasing/orders/index',
    '/stock/purchaseOrders',
    'cutter:purchaseOrder:list',
    () => import('./orders/OrdersPage'),
  ),
  purchaseOrder: page(
    'purchasing/orders/page',
    '/stock/purchaseOrder/:id',
    'cutter:purchaseOrder:list',
    () => import('./orders/OrderPage'),
  ),
  ...portalPages,
  receipts: page(
    'purchasing/receipts/index',
    '/stock/receipts',
    'cutter:movement:list',
    () => import('./receipts/ReceiptsPage'),
  ),
  supplierStatements: page(
    'purchasing/statements/index',
    '/stock/supplierStatements',
    'cutter:supplierStatement:list',
    () => import('./statements/StatementsPage'),
  ),
  consignment: page(
    'purchasing/consignment/index',
    '/stock/consignment',
    'cutter:consignment:list',
    () => import('./consignment/ConsignmentPage'),
  ),
  stillStock: page(
    'purchasing/still/index',
    '/stock/still',
    'cutter:inventory:list',
    () => import('./still/StillPage'),
  ),
  betterLevels: page(
    'purchasing/levels/index',
    '/stock/levels',
    'cutter:purchase:list',
    () => import('./levels/LevelsPage'),
  ),
};

declare module '@renderer/kit/module' {
  interface RecordKinds {
    purchaseOrder: true;
  }
  interface ModulePages {
    purchasing: typeof pages;
  }
}

export const purchasing: Module = {
  pages,
  staticRoutes: { purchaseOrder: 'purchaseOrder' },
  records: { purchaseOrder: { to: 'purchaseOrder', roles: ['purchaseOrder'] } },
  found: { purchaseOrder: { all: (code) => ({ to: 'purchaseOrders', filters: { code } }) } },
  extensions: {
    purchaseOrderSections: async () => (await import('./receipts/OrderReceipts')).OrderReceipts,
    productFigures: async () => (await import('./orders/elsewhere')).OnOrderFigure,
    supplierSections: async () => (await import('./SupplierSections')).SupplierSections,
  },
};
