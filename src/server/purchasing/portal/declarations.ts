import { page, type MenuEntry } from '@server/system/declarations';
import { portalOrderEndpoints } from './orders';
import { portalRefillEndpoints } from './refills';
import { portalStatementEndpoints } from './statement';
import { portalStockEndpoints } from './stock';
import { portalUseEndpoints } from './use';

export const portalEndpoints = [
  ...portalStockEndpoints,
  ...portalUseEndpoints,
  ...portalRefillEndpoints,
  ...portalOrderEndpoints,
  ...portalStatementEndpoints,
];

/** All that a supplier's user holds. Each route must also be `openTo` them. */
export const supplierGrants = [
  'cutter:portal:list',
  'cutter:portal:export',
  'cutter:workOrder:list',
  'cutter:workOrder:accept',
  'cutter:workOrder:start',
  'cutter:workOrder:perform',
  'cutter:workOrder:finish',
] as const;

const portalPage = (key: MenuEntry['key'], sort: number, name: string, icon: string) =>
  page(key, ['portal', sort], `/portal/${name}`, `portal/${name}/index`, 'cutter:portal:list', {
    icon,
    forSuppliers: true,
  });

export const portalMenu = [
  portalPage('portalStock', 10, 'stock', 'stock'),
  portalPage('portalUse', 20, 'use', 'chart'),
  portalPage('portalRefills', 30, 'refills', 'refill'),
  portalPage('portalOrders', 40, 'orders', 'cart'),
  portalPage('portalStatement', 50, 'statement', 'money'),
];
