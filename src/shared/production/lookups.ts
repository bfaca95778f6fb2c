import { contractsOf } from '../core/api/contracts';
import type { Permission } from '../core/permissions';

const inProduction = [
  'production:addQuality:list',
  'production:addStock:list',
  'production:goods:list',
  'production:order:list',
  'production:output:list',
  'production:outsource:list',
  'production:part:list',
  'production:plan:list',
  'production:trace:view',
  'workorder:wait:list',
  'workorder:workorder:list',
] satisfies Permission[];

export const productionLookups = {
  parts: contractsOf('part').options({
    path: '/produce/part/options',
    permission: inProduction,
    scope: 'factory',
    watches: ['part'],
  }),
  defects: contractsOf('quality').options({
    path: '/produce/quality/defect/options',
    permission: 'production:addQuality:list',
    scope: 'factory',
    watches: ['dictionary'],
  }),
  /** Only open orders are offered. */
  orders: contractsOf('productionOrder').options({
    path: '/produce/prdOrder/options',
    openTo: ['worker'],
    permission: [...inProduction, 'cutter:tool:take', 'cutter:movement:list', 'cutter:cost:list'],
    scope: 'serving',
    watches: ['production'],
  }),
  /** The open orders that the caller may plan. Those that wait for a plan come first, the most pressing on top. */
  ordersToPlan: contractsOf('productionOrder').options({
    path: '/produce/prdPlan/orderOptions',
    internal: true,
    permission: 'production:plan:add',
    scope: 'organization',
    watches: ['production'],
  }),
};
