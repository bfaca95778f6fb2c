import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { nothing } from '../core/api/values';
import { minute } from '../core/time';

const { route } = contractsOf('reminder');

export const reminderTotals = route({
  method: 'GET',
  path: '/produce/prdAnalyse/getRemindTotal',
  permission: 'signedIn',
  scope: 'factory',
  watches: ['production'],
  passive: true,
  input: nothing,
  output: z.object({ djdQty: z.int(), djhQty: z.int(), dzjQty: z.int(), drkQty: z.int() }),
});

export const reminderInterval = 2 * minute;

/** Each queue of waiting work: its field on the wire, who sees it, and the list behind it. */
export const reminderCategories = [
  { name: 'toAccept', field: 'djdQty', permission: 'workorder:wait:list', path: '/workorder/workorder/wait' },
  { name: 'toPlan', field: 'djhQty', permission: 'production:order:list', path: '/production/order/order?status=1' },
  {
    name: 'toInspect',
    field: 'dzjQty',
    permission: 'production:addQuality:list',
    path: '/production/quality/addQuality',
  },
  { name: 'toStockIn', field: 'drkQty', permission: 'production:addStock:list', path: '/production/stock/addStock' },
] as const;

/** Whoever plans is also reminded of the orders that scrap has left short, while there are any. */
export const shortOrders = { name: 'short', path: '/production/order/order?short=true' } as const;

/** And of the machines with a fault that the schedule does not know of. */
export const faultsToPlan = { name: 'faults', path: '/production/plans' } as const;
