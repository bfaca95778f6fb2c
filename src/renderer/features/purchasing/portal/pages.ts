import { page } from '@renderer/kit/module';

const portalPage = <Load>(name: string, load: Load) =>
  page(`portal/${name}/index`, `/portal/${name}`, 'cutter:portal:list', load);

export const portalPages = {
  portalStock: portalPage('stock', () => import('./PortalStockPage')),
  portalUse: portalPage('use', () => import('./PortalUsePage')),
  portalRefills: portalPage('refills', () => import('./PortalRefillsPage')),
  portalOrders: portalPage('orders', () => import('./PortalOrdersPage')),
  portalStatement: portalPage('statement', () => import('./PortalStatementPage')),
};
